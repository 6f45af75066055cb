"""The base of the page's tests: its pages on a local server, and a player's hands and eyes."""

import functools
import http.server
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path
from typing import Any

from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

from targets.test_targets import CART, INPUT, TICKS
from workspace import CARTWRIGHT, PROJECT

PATIENCE_SECONDS = 60
REPORTER = Path(__file__).with_name("reporter.p8")

# As reporter.p8 has them.
FAIL, SAVE, SET_DEVKIT, SHUT_DOWN, TAKE_SCREENSHOT, RECORD_SOUND, END_SOUND, DRAW_NOISE = range(1, 9)
BUTTONS = "pico8_gpio.slice(2, 5).join()"
MOUSE_BUTTONS = "pico8_gpio[5]"
MOUSE_PLACE = "pico8_gpio.slice(6, 8).join()"

KEEP_PRINTED = "<script>var printed = []; console.log = (line) => printed.push(line);</script>"


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


class Site:
    def __init__(self) -> None:
        self.scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self.scratch.name)
        handler = functools.partial(QuietHandler, directory=self.folder)
        self.server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        self.count = 0

    def close(self) -> None:
        self.server.shutdown()
        self.server.server_close()
        self.scratch.cleanup()

    def publish(self, html: str) -> str:
        self.count += 1
        (self.folder / f"{self.count}.html").write_text(html, encoding="utf-8")
        return f"http://127.0.0.1:{self.server.server_port}/{self.count}.html"


@functools.cache
def page_of(cart: Path, level: str = "-O0") -> str:
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "page.html")
        subprocess.run([CARTWRIGHT, "build", cart, "--target", "web", level, "-o", page], check=True)
        return page.read_text(encoding="utf-8")


@functools.cache
def desktop_trace() -> dict[str, str]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "input").write_text(INPUT, encoding="utf-8")
        command = [CARTWRIGHT, "run", CART, "--headless", "--ticks", str(TICKS), "--input", "input",
                   "--hashes", "hashes"]
        output = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, text=True, check=True).stdout
        return {"output": output, "hashes": Path(folder, "hashes").read_text(encoding="utf-8")}


def source_of(*names: str) -> str:
    return "".join((PROJECT / "runtime/host/web" / name).read_text(encoding="utf-8") for name in names)


class PageTest(unittest.TestCase):
    """A class's tests share a browser, which its `start_browser` gives as a context manager."""

    browser: WebDriver
    site: Site

    @classmethod
    def setUpClass(cls) -> None:
        cls.site = Site()
        cls.addClassCleanup(cls.site.close)
        cls.browser = cls.enterClassContext(cls.start_browser())
        cls.browser.set_script_timeout(PATIENCE_SECONDS)
        cls.blank = cls.site.publish("<!DOCTYPE html><title>blank</title>")

    def setUp(self) -> None:
        self.browser.get(self.blank)
        self.evaluate("localStorage.clear()")

    def reporter(self, addition: str = "") -> str:
        return self.site.publish(page_of(REPORTER) + KEEP_PRINTED + addition)

    def open(self, address: str | None = None) -> None:
        self.browser.get(address or self.reporter())
        self.wait_until_loaded()

    def open_in_frame(self, address: str) -> None:
        """The frame has neither storage nor pointer lock, and the page around it scrolls."""
        self.browser.get(self.site.publish(
            f'<!DOCTYPE html><body style="height: 3000px"><input id="outside"><br>'
            f'<iframe src="{address}" sandbox="allow-scripts" width="450" height="450"></iframe>'))
        self.browser.switch_to.frame(0)
        self.wait_until_loaded()

    def wait_until_loaded(self) -> None:
        self.wait_for("window.pico8_state?.frame_number >= 0")

    def play(self, address: str | None = None) -> None:
        self.open(address)
        self.click_to_play()

    def click_to_play(self) -> None:
        self.find("#cover").click()
        self.let_frames_pass()

    def evaluate(self, expression: str, *arguments: object) -> Any:
        """A promise is waited for."""
        return self.browser.execute_script(f"return {expression}", *arguments)

    def wait_for(self, expression: str, *arguments: object) -> None:
        wait = WebDriverWait(self.browser, PATIENCE_SECONDS, poll_frequency=0.02)
        wait.until(lambda _: self.evaluate(f"Boolean({expression})", *arguments),
                   f"never true: {expression} {arguments}")

    def wait_for_line(self, line: str) -> None:
        self.wait_for("printed.includes(arguments[0])", line)

    def wait_for_text(self, text: str) -> None:
        self.wait_for("document.body.innerText.includes(arguments[0])", text)

    def lines(self, start: str) -> list[str]:
        return [line for line in self.evaluate("printed") if line.startswith(start)]

    def text(self) -> str:
        return self.evaluate("document.body.innerText")

    def let_frames_pass(self, count: int = 3) -> None:
        self.wait_for(f"pico8_state.frame_number >= {self.evaluate('pico8_state.frame_number') + count}")

    def let_refreshes_pass(self, count: int = 6) -> None:
        self.evaluate(f"""(async () => {{
            for (let left = {count}; left > 0; left--) await new Promise(requestAnimationFrame);
        }})()""")

    def order(self, order: int, argument: int = 0) -> None:
        self.evaluate(f"void pico8_gpio.splice(0, 2, {order}, {argument})")
        self.wait_for("pico8_gpio[0] == 0")

    def find(self, selector: str) -> WebElement:
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def choose(self, label: str) -> None:
        self.browser.find_element(By.XPATH, f"//*[@id='notices']//button[.='{label}']").click()

    def hands(self) -> ActionChains:
        return ActionChains(self.browser, duration=0)

    def press(self, key: str, modifier: str | None = None) -> None:
        """The page has seen the key go down and up by the time this returns."""
        hands = self.hands()
        if modifier:
            hands.key_down(modifier).send_keys(key).key_up(modifier)
        else:
            hands.send_keys(key)
        hands.perform()
        self.let_refreshes_pass()

    def pixel(self, x: int, y: int) -> list[int]:
        context = "document.getElementById('screen').getContext('2d')"
        return self.evaluate(f"[...{context}.getImageData({x}, {y}, 1, 1).data.slice(0, 3)]")

    def box(self, selector: str) -> dict[str, float]:
        return self.evaluate("arguments[0].getBoundingClientRect().toJSON()", self.find(selector))

    def assert_apart(self, first: str, second: str) -> None:
        a, b = self.box(first), self.box(second)
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        self.assertLess(min(across, down), 0.5, f"{first} and {second} overlap")
