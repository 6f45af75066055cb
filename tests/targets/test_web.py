"""The web build, opened from a file in real Chromium."""

import gzip
import json

from targets.browser import Browser
from targets.test_targets import CART, INPUT, TICKS, TargetTest
from workspace import PROJECT

ARROW_RIGHT = "\ue014"
PROBE = PROJECT / "tests/cli/probe.p8"


def player_is_at(x: int) -> str:
    pixel = f"document.getElementById('screen').getContext('2d').getImageData({x}, 64, 1, 1)"
    return f"{pixel}.data.join() == '255,0,77,255'"


class Web(TargetTest):
    def open_probe(self, browser: Browser) -> None:
        self.tool("build", PROBE, "--target", "web", "-O0", "-o", "probe.html")
        browser.open(self.folder / "probe.html")
        browser.wait_for(player_is_at(8))

    def test_it_plays_as_the_desktop_does(self) -> None:
        self.tool("build", CART, "-o", "desktop")
        printed, hashes = self.trace("./desktop")
        self.tool("build", CART, "--target", "web", "-o", "page.html")
        browser = self.enterContext(Browser())
        browser.open(self.folder / "page.html")
        result = browser.evaluate("cartwright.then(cart => cart.replay(...arguments))", INPUT, TICKS)
        self.assertEqual(result, {"output": printed, "hashes": hashes.decode(), "error": ""})

    def test_keys_gamepads_saves_gpio_and_errors(self) -> None:
        browser = self.enterContext(Browser())
        self.open_probe(browser)
        browser.press(ARROW_RIGHT)
        browser.wait_for(player_is_at(16))
        browser.evaluate("void (navigator.getGamepads = () => [null, {axes: [1, 0], buttons: []}])")
        browser.wait_for(f"!({player_is_at(16)})")

        browser.evaluate("pico8_gpio[0] = 21")
        browser.wait_for("pico8_gpio[1] == 42 && pico8_gpio[2] == 1")
        browser.send("/refresh", {})
        browser.wait_for("pico8_gpio[2] == 2")

        browser.evaluate("pico8_gpio[0] = 99")
        browser.wait_for("/probe.p8:\\d+: runtime error.*missing/.test(document.body.innerText)")

    def test_the_first_releases_saves_open(self) -> None:
        release = PROJECT / "tests/releases/0.1.0"
        self.tool("build", release / "saver.p8", "--target", "web", "-O0", "-o", "saver.html")
        browser = self.enterContext(Browser())
        browser.open(self.write("blank.html", ""))
        browser.evaluate("void Object.assign(localStorage, arguments[0])",
                         json.loads(gzip.decompress((release / "local_storage.json.gz").read_bytes())))
        browser.open(self.folder / "saver.html")
        browser.wait_for("window.pico8_gpio?.slice(0, 12).join() == '200,255,0,0,0,128,1,0,0,0,254,255'")

    def test_a_phone_has_touch_controls_and_whole_pixels(self) -> None:
        browser = self.enterContext(Browser(phone=(390, 844)))
        self.open_probe(browser)
        browser.tap("cross", 0.9, 0.5)
        browser.wait_for(player_is_at(16))
        width = browser.evaluate("document.getElementById('screen').getBoundingClientRect().width")
        self.assertEqual(width * 3, 9 * 128)
