"""The page under Chromium's imitation of a phone."""

import itertools

from targets.web import browsers, page
from targets.web.page import BUTTONS, FAIL, MOUSE_BUTTONS, MOUSE_PLACE

CONTROLS = ["#cross", "#actions", "#toolbar"]


class Phone(page.PageTest):
    @staticmethod
    def start_browser():
        return browsers.chromium(phone=True)

    def setUp(self):
        super().setUp()
        self.fingers = {}
        self.open()
        self.hold_phone(390, 844, top=47, bottom=34)
        self.wait_for_text("Tap to play")
        self.tap("#cover")
        self.let_frames_pass()

    def hold_phone(self, width, height, **insets):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 3, "mobile": True}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        self.browser.execute_cdp_cmd("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
        self.wait_for(f"innerWidth == {width}")
        self.let_refreshes_pass()

    def send_touch(self, kind, points):
        self.browser.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def touch(self, finger, selector, across=0.5, down=0.5):
        """Puts a finger on a point of the element, given from 0 to 1 each way, or slides it there."""
        box = self.box(selector)
        kind = "touchMove" if finger in self.fingers else "touchStart"
        self.fingers[finger] = {"id": finger, "x": box["x"] + across * box["width"],
                                "y": box["y"] + down * box["height"]}
        self.send_touch(kind, list(self.fingers.values()))

    def lift(self, finger):
        self.send_touch("touchEnd", [self.fingers.pop(finger)])
        self.let_refreshes_pass()

    def tap(self, selector, across=0.5, down=0.5):
        self.touch(9, selector, across, down)
        self.lift(9)

    def test_two_thumbs_hold_and_slide(self):
        self.touch(1, "#cross", 0.9, 0.5)
        self.touch(2, "#button-x")
        self.wait_for(f"{BUTTONS} == '34,0,0'")
        self.touch(1, "#cross", 0.1, 0.1)
        self.touch(2, "#button-o")
        self.wait_for(f"{BUTTONS} == '21,0,0'")
        self.lift(1)
        self.wait_for(f"{BUTTONS} == '16,0,0'")
        self.lift(2)
        self.wait_for(f"{BUTTONS} == '0,0,0'")

    def test_each_control_takes_a_second_finger(self):
        self.touch(1, "#cross")
        self.tap("#pause")
        self.wait_for("pico8_state.is_paused")
        self.tap("#cross", 0.5, 0.9)
        self.tap("#pause")
        self.let_frames_pass()
        self.assertEqual(self.lines("chose"), [])

        self.tap("#mute")
        self.wait_for("pico8_state.sound_volume == 0")
        self.touch(2, "#screen", 0.252, 0.752)
        self.wait_for(f"{MOUSE_BUTTONS} == 1 && {MOUSE_PLACE} == '32,96'")
        self.lift(2)
        self.wait_for(f"{MOUSE_BUTTONS} == 0")
        self.lift(1)

        self.tap("#mute")
        self.assertEqual(self.evaluate("pico8_state.sound_volume"), 256)

    def test_the_layout_has_whole_pixels_and_keeps_to_the_safe_area(self):
        self.assertEqual(self.box("#screen")["width"] * 3, 9 * 128)
        self.order(FAIL)
        for width, height, insets in [(390, 844, {"top": 47, "bottom": 34}), (320, 568, {}),
                                      (844, 390, {"left": 47, "right": 47, "bottom": 21}), (568, 320, {})]:
            with self.subTest(width=width):
                self.hold_phone(width, height, **insets)
                for first, second in itertools.combinations(["#screen", *CONTROLS], 2):
                    self.assert_apart(first, second)
                for selector in ["#screen", *CONTROLS]:
                    box = self.box(selector)
                    margins = {"left": box["left"], "top": box["top"],
                               "right": width - box["right"], "bottom": height - box["bottom"]}
                    for side, margin in margins.items():
                        self.assertGreaterEqual(round(margin), insets.get(side, 0), (selector, side))
                for control in CONTROLS:
                    self.assert_apart(".notice", control)

    def test_an_error_is_answered_with_a_tap(self):
        self.order(FAIL)
        self.tap(".notice button")
        self.wait_for("printed.filter((line) => line == 'start 0').length == 2")
        self.assertNotIn("runtime error", self.text())
