"""The page in a frame, with an author's additions, and under the author's scripts."""

from selenium.webdriver import Keys

from targets.test_targets import CART, INPUT, TICKS
from targets.web.page import BUTTONS, REPORTER, SET_DEVKIT, desktop_trace, page_of
from workspace import PROJECT

FORM = """<form onsubmit="printed.push('submitted'); return false">
<input id="name"><button id="send">Send</button>
</form>"""
TURN_WHEEL = """!document.getElementById('screen').dispatchEvent(
    new WheelEvent('wheel', { deltaY: 100, bubbles: true, cancelable: true }))"""


class Hosting:
    def test_it_plays_from_a_file_as_the_desktop_does(self):
        page = self.site.folder / "workout.html"
        page.write_text(page_of(CART, "-O2"), encoding="utf-8")
        self.browser.get(page.as_uri())
        result = self.evaluate("cartwright.then((cart) => cart.replay(...arguments))", INPUT, TICKS)
        self.assertEqual(result, {**desktop_trace(), "error": ""})

    def test_a_frame_asks_for_a_click_at_first_and_after_losing_the_focus(self):
        self.open_in_frame(self.reporter())
        for _ in range(2):
            self.wait_for_text("Click to play")
            frame = self.evaluate("pico8_state.frame_number")
            self.let_refreshes_pass()
            self.assertEqual(self.evaluate("pico8_state.frame_number"), frame)
            self.click_to_play()
            self.assertEqual(self.evaluate(BUTTONS), "0,0,0")
            self.hands().key_down(Keys.DOWN).perform()
            self.wait_for(f"{BUTTONS} == '8,0,0'")

            self.browser.switch_to.default_content()
            self.assertEqual(self.evaluate("scrollY"), 0)
            self.hands().click(self.find("#outside")).key_up(Keys.DOWN).perform()
            self.browser.switch_to.frame(0)

    def test_the_toolbar_is_in_sight_and_off_the_screen_in_any_frame(self):
        self.open_in_frame(self.reporter())
        for width, height, side in [(256, 296, 256), (512, 512, 384), (512, 552, 512), (640, 384, 384)]:
            self.browser.switch_to.default_content()
            self.evaluate("void Object.assign(document.querySelector('iframe'), arguments[0])",
                          {"width": width, "height": height})
            self.browser.switch_to.frame(0)
            self.wait_for(f"innerHeight == {height} && document.querySelector('canvas').clientWidth == {side}")
            self.assert_apart("#screen", "#toolbar")
            toolbar = self.box("#toolbar")
            self.assertTrue(toolbar["right"] <= width and toolbar["bottom"] <= height, toolbar)

    def test_a_browser_that_cannot_run_the_cart_is_told_so(self):
        refusal = "<script>WebAssembly.instantiate = () => Promise.reject('no SIMD')</script>"
        self.browser.get(self.site.publish(page_of(REPORTER).replace("</head>", refusal + "</head>")))
        self.wait_for("/cannot run.*no SIMD/.test(document.body.innerText)")

    def test_the_wheel_is_kept_from_the_page_only_while_the_cart_reads_it(self):
        self.play()
        self.assertTrue(self.evaluate(TURN_WHEEL))
        self.wait_for_line("wheel -1")
        self.order(SET_DEVKIT, 0)
        self.assertFalse(self.evaluate(TURN_WHEEL))

    def test_a_form_has_its_keys_and_the_game_goes_on(self):
        self.play(self.reporter(FORM))
        self.assert_apart("form", "#game")
        self.find("#name").click()
        self.hands().send_keys("x z", Keys.TAB, Keys.SPACE, Keys.ENTER).perform()
        self.wait_for("printed.filter((line) => line == 'submitted').length == 2")
        self.assertEqual(self.find("#name").get_property("value"), "x z")
        self.let_frames_pass()
        self.assertEqual(self.lines("player") + self.lines("typed"), [])
        self.assertIn("Click here", self.text())
        self.assertEqual(self.evaluate("pico8_state.has_focus"), 0)

        self.find("#screen").click()
        self.press(Keys.TAB)
        self.wait_for_line("player 1 o")
        self.press(Keys.ESCAPE)
        self.wait_for("pico8_state.is_paused")
        self.press(Keys.TAB)
        self.wait_for("document.activeElement.id == 'pause'")

    def test_scripts_have_the_globals_of_the_consoles_export(self):
        self.open()
        self.evaluate("void (window.pico8_buttons = [1, 0, 48])")
        self.wait_for_line("start 0")
        self.wait_for(f"{BUTTONS} == '1,0,48'")
        self.assertEqual(self.lines("site"), ["site string 127.0.0.1"])

    def test_the_game_can_start_unasked(self):
        self.open(self.reporter() + "?autoplay")
        self.wait_for_line("start 0")
        self.open()
        self.evaluate("cartwright.then((cart) => cart.play())")
        self.wait_for_line("start 0")

    def test_a_script_that_uses_the_pins_needs_no_click(self):
        for script in ["var pico8_gpio = new Array(128).fill(0)", "setTimeout(() => pico8_gpio[0], 50)"]:
            self.open(self.reporter(f"<script>{script}</script>"))
            self.wait_for_line("start 0")

    def test_the_gpio_example_works_when_pasted_in(self):
        example = PROJECT / "examples/gpio"
        script = (example / "lamps.js").read_text(encoding="utf-8")
        self.open(self.site.publish(f"{page_of(example / 'lamps.p8')}<script>{script}</script>"))
        self.wait_for_text("lit: 0 2 4 6")
        self.find("option[value='8']").click()
        self.wait_for("pico8_gpio[1] == 8")
        self.let_frames_pass()
        self.assertEqual(self.pixel(11, 60), [255, 0, 77])
        self.press("x")
        self.wait_for_text("lit: 2 4 6")
