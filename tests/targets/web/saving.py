"""Saves in local storage: old, damaged, blocked, out of room, and wanted by two tabs."""

import gzip
import json
import subprocess
import tempfile
import zipfile

from targets.web.page import KEEP_PRINTED, REPORTER, SAVE, page_of
from workspace import CARTWRIGHT, PROJECT

KEY = "cartwright/cdata/reporter.p8d.txt"
FILL_STORAGE = """(() => {
    for (let size = 1 << 22, count = 0; size >= 1; count++) {
        try { localStorage.setItem(count, "x".repeat(size)); } catch { size >>= 1; }
    }
})()"""


class Saving:
    def wait_for_score(self, score, key=KEY):
        self.wait_for("localStorage.getItem(arguments[0])?.startsWith(arguments[1])", key, f"{score:04x}0000")

    def save_in_another_tab(self, address, score):
        first = self.browser.current_window_handle
        self.browser.switch_to.new_window("window")
        try:
            self.play(address)
            self.order(SAVE, score)
            self.wait_for_score(score)
        finally:
            self.browser.close()
            self.browser.switch_to.window(first)

    def test_the_first_releases_saves_open(self):
        release = PROJECT / "tests/releases/0.1.0"
        stored = json.loads(gzip.decompress((release / "local_storage.json.gz").read_bytes()))
        self.evaluate("void Object.assign(localStorage, JSON.parse(arguments[0]))", json.dumps(stored))
        self.play(self.site.publish(page_of(release / "saver.p8")))
        self.wait_for("pico8_gpio.slice(0, 12).join() == '200,255,0,0,0,128,1,0,0,0,254,255'")
        self.assertEqual(json.loads(self.evaluate("JSON.stringify({ ...localStorage })")), stored)

    def test_a_packaged_game_saves_apart_and_finds_what_it_saved_before(self):
        self.evaluate("localStorage.setItem(...arguments)", KEY, f"{7:04x}0000{'0' * 56}\n" + f"{'0' * 64}\n" * 7)
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run([CARTWRIGHT, "package", REPORTER, "-O0", "--target", "web", "--title", "Mine", "-o", folder],
                           check=True, capture_output=True)
            page = zipfile.Path(f"{folder}/reporter-web.zip", "index.html").read_text(encoding="utf-8")
        self.play(self.site.publish(page + KEEP_PRINTED))
        self.wait_for_line("start 7")
        self.order(SAVE, 9)
        self.wait_for_score(9, "cartwright/games/Mine/cdata/reporter.p8d.txt")
        self.wait_for_score(7)

    def test_an_older_tab_overwrites_nothing_until_the_player_chooses(self):
        address = self.reporter()
        self.play(address)
        self.wait_for_score(0)
        self.save_in_another_tab(address, 90)
        self.wait_for_text("saved in another tab")
        self.evaluate("cartwright.then((cart) => cart.play())")
        self.order(SAVE, 5)
        self.wait_for_score(5, KEY + ".other-tab")
        self.wait_for_score(90)
        self.choose("Load the other")
        self.wait_for_line("start 90")

        self.save_in_another_tab(address, 7)
        self.wait_for_text("saved in another tab")
        self.choose("Keep this one")
        self.wait_for_score(90)
        self.wait_for_score(7, KEY + ".other-tab")
        self.assertNotIn("another tab", self.text())

    def test_blocked_storage_is_mentioned_only_by_a_cart_that_saves(self):
        self.open_in_frame(self.reporter() + "?param=no saves")
        self.click_to_play()
        self.assertNotIn("storage", self.text())

        self.open_in_frame(self.reporter())
        self.click_to_play()
        self.wait_for_text("storage is blocked")
        self.choose("Close")
        self.order(SAVE, 5)
        self.find("#restart").click()
        self.wait_for_line("start 5")
        self.assertNotIn("storage", self.text())

    def test_a_save_that_found_no_room_is_written_when_there_is(self):
        self.evaluate(FILL_STORAGE)
        self.play()
        self.order(SAVE, 5)
        self.wait_for_text("storage is full")
        self.evaluate("localStorage.clear()")
        self.wait_for_score(5)
        self.assertNotIn("storage", self.text())

    def test_a_damaged_save_is_mentioned_and_kept(self):
        self.evaluate("localStorage.setItem(arguments[0], 'torn')", KEY)
        self.play()
        self.wait_for_text("A save is damaged")
        self.wait_for_score(0)
        self.assertEqual(self.evaluate("localStorage.getItem(arguments[0])", KEY + ".damaged-1"), "torn")
