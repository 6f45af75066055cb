"""What a player does with keys, the toolbar, the mouse and gamepads."""

from selenium.webdriver import Keys

from targets.web.page import BUTTONS, FAIL, MOUSE_BUTTONS, MOUSE_PLACE, SET_DEVKIT, SHUT_DOWN

GREEN_LABEL = [0, 228, 54]
HIDDEN_BLUE = [6, 90, 181]
DEVKIT_WITH_LOCK = 5

FAKE_PADS = """<script>
var pads = [];
navigator.getGamepads = () => pads;
var pad = (x, mapping = "standard") => ({ mapping, axes: [x, 0], buttons: [] });
</script>"""


class Playing:
    def test_the_start_screen_shows_the_label_and_keys_and_waits(self):
        self.open()
        self.let_refreshes_pass()
        self.assertEqual(self.pixel(0, 0), GREEN_LABEL)
        self.assertRegex(self.text(), r"(?s)Click to play.*Move.*Z.*X.*Pause")
        self.assertEqual(self.lines("start"), [])
        self.assertEqual(self.browser.title, """reporter <b>&"it's"</b>""")
        self.assertEqual(self.evaluate("document.querySelector('h1').textContent"), self.browser.title)

        self.press("x")
        self.let_frames_pass()
        self.assertEqual(self.pixel(0, 0), HIDDEN_BLUE)
        self.assertNotIn("Click to play", self.text())
        self.assertEqual(self.lines("player") + self.lines("typed"), [])
        self.press("x")
        self.press("f")
        for line in ["player 0 x", "typed 120", "player 1 r"]:
            self.wait_for_line(line)

        self.find("#help").click()
        self.wait_for_text("Screenshot")

    def test_pause_toggles_and_only_enter_chooses(self):
        self.play()
        for toggle in [self.find("#pause").click, lambda: self.press(Keys.ESCAPE)]:
            toggle()
            self.wait_for("pico8_state.is_paused")
            self.press(Keys.DOWN)
            toggle()
            self.let_frames_pass()
        self.assertEqual(self.lines("chose"), [])
        self.press(Keys.ENTER)
        self.wait_for("pico8_state.is_paused")
        self.press(Keys.DOWN)
        self.press(Keys.ENTER)
        self.wait_for_line("chose item")

    def test_there_is_one_mute_and_it_is_remembered(self):
        address = self.reporter("<script>navigator.audioSession ??= {}</script>")
        self.play(address)
        self.assertEqual(self.evaluate("navigator.audioSession.type"), "playback")
        self.press("m", Keys.CONTROL)
        self.wait_for("pico8_state.sound_volume == 0")
        self.play(address)
        self.assertEqual(self.find("#mute").get_dom_attribute("aria-pressed"), "true")
        self.assertEqual(self.evaluate("navigator.audioSession.type"), "ambient")

        self.press("p")
        self.wait_for("pico8_state.is_paused")
        for key in [Keys.DOWN, Keys.DOWN, "x"]:
            self.press(key)
        self.wait_for("pico8_state.sound_volume == 256")
        self.find("#mute").click()
        self.wait_for("pico8_state.sound_volume == 0")

    def test_an_error_is_text_that_can_be_dismissed_and_the_game_restarted(self):
        self.play()
        restarts = [lambda: self.choose("Restart"), lambda: self.press("r", Keys.CONTROL),
                    lambda: (self.choose("Close"), self.find("#restart").click())]
        for starts, restart in enumerate(restarts, 2):
            self.order(FAIL)
            self.wait_for("/reporter.p8:\\d+: runtime error.*<img src=x>/.test(document.body.innerText)")
            self.assert_apart(".notice", "#toolbar")
            restart()
            self.wait_for(f"printed.filter((line) => line == 'start 0').length == {starts}")
            self.assertNotIn("runtime error", self.text())

    def test_a_cart_that_shuts_down_can_be_played_again(self):
        self.play()
        self.order(SHUT_DOWN)
        self.wait_for("pico8_state.shutdown_requested")
        self.click_to_play()
        self.assertEqual(len(self.lines("start")), 2)

    def test_the_mouse_reaches_every_corner_and_lets_go_outside(self):
        self.play()
        screen = self.find("#screen")
        reach = screen.size["width"] // 2 - 2
        for x, y, place in [(-1, -1, "0,0"), (1, -1, "127,0"), (1, 1, "127,127"), (-1, 1, "0,127")]:
            self.hands().move_to_element_with_offset(screen, x * reach, y * reach).click_and_hold().perform()
            self.wait_for(f"{MOUSE_BUTTONS} == 1 && {MOUSE_PLACE} == '{place}'")
            self.hands().move_to_element(self.find("#restart")).release().perform()
            self.wait_for(f"{MOUSE_BUTTONS} == 0")
        self.assertEqual(len(self.lines("start")), 1)

    def test_the_mouse_lets_go_outside_when_a_lock_is_refused(self):
        self.open_in_frame(self.reporter())
        self.click_to_play()
        self.order(SET_DEVKIT, DEVKIT_WITH_LOCK)
        self.wait_for("pico8_state.request_pointer_lock")
        self.hands().click_and_hold(self.find("#screen")).perform()
        self.wait_for(f"{MOUSE_BUTTONS} == 1")
        self.hands().move_to_element(self.find("#mute")).release().perform()
        self.wait_for(f"{MOUSE_BUTTONS} == 0")

    def test_gamepads_take_players_in_the_order_that_they_are_used(self):
        self.open(self.reporter(FAKE_PADS))
        headset = "pad(-1, '')"
        for pads, buttons in [(f"{headset}, pad(0), null, pad(1)", "2,0,0"),
                              (f"{headset}, pad(-1), null, pad(1)", "2,1,0"),
                              (f"{headset}, pad(-1), null, null", "1,0,0"),
                              (f"{headset}, pad(-1), pad(1), null", "2,1,0")]:
            self.evaluate(f"void (window.pads = [{pads}])")
            self.wait_for_line("start 0")
            self.wait_for(f"{BUTTONS} == '{buttons}'")
