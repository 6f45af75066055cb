"""The options of a built cart: its files, its saves, its faults and its window."""

import os
import signal
import struct
import subprocess
import tempfile
import time
import wave
from collections.abc import Callable
from pathlib import Path

from workspace import CARTWRIGHT, PROJECT, Result, Workspace

SAVE = "data/cdata/probe.p8d.txt"


class PlayerTest(Workspace):
    program: Path

    @classmethod
    def setUpClass(cls) -> None:
        folder = cls.enterClassContext(tempfile.TemporaryDirectory())
        cls.program = Path(folder, "probe")
        subprocess.run([CARTWRIGHT, "build", PROJECT / "tests/cli/probe.p8", "-O0", "-o", cls.program],
                       env={**os.environ, "XDG_CACHE_HOME": folder}, check=True)

    def headless(self, *options: object, code: int = 0, room: int = 0) -> Result:
        return self.call(self.program, "--headless", *options, code=code, room=room)

    def start(self, *command: object) -> subprocess.Popen[str]:
        process = self.enterContext(subprocess.Popen(
            [str(word) for word in command], cwd=self.folder, env=self.environment,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True))
        self.addCleanup(process.terminate)
        return process

    def wait_until(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + 60
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)


class Outputs(PlayerTest):
    def test_frames_sets_the_length_of_every_file(self) -> None:
        self.headless("--frames", 30, "--hashes", "h", "--wav", "w", "--gif", "g", "--screenshot", "s",
                      "--scale", 2)
        self.assertEqual(self.files(), {"h", "w", "g", "s"})
        lines = [line.split() for line in (self.folder / "h").read_text().splitlines()]
        self.assertEqual([line[0] for line in lines], [str(n) for n in range(1, 31)])
        self.assertEqual(len({line[1] for line in lines}), 30)
        self.assertGreater(len({line[2] for line in lines}), 20)
        with wave.open(str(self.folder / "w")) as sound:
            self.assertEqual(sound.getparams()[:4], (1, 2, 22050, 22050))
        self.assertEqual(struct.unpack_from(">II", (self.folder / "s").read_bytes(), 16), (256, 256))
        gif = (self.folder / "g").read_bytes()
        self.assertEqual(gif[:10], b"GIF89a\0\1\0\1")
        self.assertEqual(gif.count(b"\x21\xf9\x04\x04"), 30)

    def test_a_screenshot_can_be_the_starting_screen(self) -> None:
        self.headless("--frames", 9, "--screenshot", "big.png", "--scale", 3)
        self.headless("--frames", 9, "--screenshot", "small.png")
        self.headless("--param", "idle", "--screen", "big.png", "--screenshot", "again.png")
        self.assertEqual((self.folder / "again.png").read_bytes(), (self.folder / "small.png").read_bytes())

    def test_a_recording_is_the_input(self) -> None:
        text = "4 r\n9 - lx\n12 mouse 5 6 1\n14 mouse 5 6 0\n14 key 4 1\n14 type %23\n20 -\n24 reset\n"
        self.write("in", text)
        self.assertEqual(self.headless("--ticks", 30, "--input", "in", "--record", "out").stdout,
                         "run 1\nright\nclick 5 6\ntyped #\nrun 2\n")
        self.assertEqual((self.folder / "out").read_text(), text)

    def test_a_cart_that_loops_by_restarting_is_shown(self) -> None:
        self.assertEqual(self.headless("--param", "restart", "--frames", 5).stdout, "again\n" * 5)

    def test_bad_calls_are_refused_before_the_cart_runs(self) -> None:
        self.write("bad", "1 x\n2 y\n")
        for options, message in [
            (["--input", "bad"], "bad:2: expected buttons"), (["--input", "gone"], "cannot read gone"),
            (["--wav", "no/such.wav"], "cannot write no/such.wav"), (["--screen", "bad"], "cannot read bad"),
            (["--frames", "-1"], "--frames"), (["--cpu", "fast"], "--cpu"), (["--what"], "--what"),
        ]:
            with self.subTest(options):
                result = self.headless("--hashes", "h", *options, code=2)
                self.assertIn(message, result.stderr)
                self.assertEqual((result.stdout, self.files()), ("", {"bad"}))

    def test_a_full_disk_is_reported(self) -> None:
        self.assertIn("No space", self.headless("--wav", "/dev/full", code=2).stderr)

    def test_a_full_disk_keeps_the_old_file(self) -> None:
        old = self.write("old", "the last good one")
        (self.folder / "link").symlink_to(old)
        for option in ("--wav", "--gif", "--hashes", "--screenshot"):
            for name in ("old", "link"):
                with self.subTest(option=option, name=name):
                    result = self.headless("--frames", 9, option, name, room=100, code=2)
                    self.assertIn(f"cannot write {name}", result.stderr)
                    self.assertEqual((old.read_text(), self.files()), ("the last good one", {"old", "link"}))

    def test_a_kill_leaves_nothing_behind(self) -> None:
        process = self.start(self.program, "--headless", "--wav", "w", "--gif", "g", "--record", "r")
        assert process.stdout
        self.assertEqual(process.stdout.readline(), "run 1\n")
        process.kill()
        self.assertEqual((process.wait(), self.files()), (-signal.SIGKILL, set()))


class Saves(PlayerTest):
    def test_they_need_a_data_folder_when_headless(self) -> None:
        self.environment["XDG_DATA_HOME"] = str(self.folder)
        for expected, options in [("run 1", []), ("run 1", []), ("run 1", ["--data-dir", "data"]),
                                  ("run 2", ["--data-dir", "data"])]:
            self.assertEqual(self.headless("--frames", 1, *options).stdout, expected + "\n")
        self.assertEqual(self.files(), {"data"})

    def test_a_cart_writes_only_in_its_folder(self) -> None:
        self.headless("--param", "write", "--frames", 2, "--data-dir", "data")
        written = {str(path.relative_to(self.folder)) for path in self.folder.rglob("*") if path.is_file()}
        self.assertEqual(written, {SAVE, "data/_.._log.p8l", "data/cstore/_.._rom.p8.rom",
                                   "data/captures/_.._shot.png"})
        self.assertEqual((self.folder / "data/_.._log.p8l").read_text(), "two\nthree\n")

    def test_a_damaged_one_is_kept(self) -> None:
        self.write(SAVE, "0001")
        result = self.headless("--frames", 1, "--data-dir", "data")
        self.assertIn("damaged", result.stderr)
        self.assertEqual((self.folder / f"{SAVE}.damaged-1").read_text(), "0001")

    def test_an_unwritable_folder_is_reported(self) -> None:
        self.write("data", "a file")
        self.assertIn("cannot write data/", self.headless("--frames", 90, "--data-dir", "data", code=2).stderr)

    def test_a_kill_leaves_a_whole_save(self) -> None:
        for attempt in range(10):
            process = self.start(self.program, "--headless", "--data-dir", "data", "--param", "churn")
            self.wait_until((self.folder / SAVE).exists)
            time.sleep(attempt / 300)
            process.kill()
            process.wait()
            self.assertRegex((self.folder / SAVE).read_text(), r"\A([0-9a-f]{64}\n){8}\Z")
        self.headless("--frames", 1, "--data-dir", "data")
        self.assertEqual(list((self.folder / SAVE).parent.iterdir()), [self.folder / SAVE])

    def test_a_full_disk_keeps_the_old_save_and_whole_lines(self) -> None:
        self.headless("--frames", 1, "--data-dir", "data")
        self.headless("--frames", 1, "--data-dir", "data", room=100, code=2)
        self.assertEqual(self.headless("--frames", 1, "--data-dir", "data").stdout, "run 2\n")
        self.headless("--param", "log", "--data-dir", "data", room=100, code=2)
        self.assertEqual((self.folder / "data/log.p8l").read_text(), "a line\n" * 14)

    def test_an_interrupt_ends_the_run_in_good_order(self) -> None:
        process = self.start(self.program, "--headless", "--screenshot", "last.png")
        assert process.stdout
        self.assertEqual(process.stdout.readline(), "run 1\n")
        process.send_signal(signal.SIGINT)
        self.assertEqual((process.wait(), self.files()), (0, {"last.png"}))

    def test_a_signal_wakes_a_cart_that_is_waiting_for_input(self) -> None:
        process = self.start(self.program, "--headless", "--param", "read", "--data-dir", "data")
        assert process.stdout
        self.assertEqual(process.stdout.readline(), "waiting\n")
        self.wait_until(lambda: "S (sleeping)" in Path(f"/proc/{process.pid}/status").read_text())
        process.terminate()
        self.assertEqual(process.wait(timeout=20), 0)
        self.assertTrue((self.folder / SAVE).exists())


class Window(PlayerTest):
    def setUp(self) -> None:
        super().setUp()
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
            self.environment.pop(name, None)
        self.environment |= {"XDG_DATA_HOME": str(self.folder), "XDG_RUNTIME_DIR": str(self.folder),
                             "SDL_AUDIODRIVER": "none-such"}

    def test_no_display_names_headless(self) -> None:
        self.assertIn("--headless", self.call(self.program, code=2).stderr)

    def open_window(self, *options: object, run: int = 1) -> subprocess.Popen[str]:
        if "DISPLAY" not in self.environment:
            self.open_display()
        # The limit ends a test whose key was lost, which would otherwise wait for ever.
        cart = self.start("timeout", 120, self.program, "--scale", 2, *options)
        assert cart.stdout
        self.assertEqual(cart.stdout.readline(), f"run {run}\n")
        self.call("xdotool", "search", "--sync", "--name", "probe", "windowfocus", "--sync")
        return cart

    def press(self, keys: str) -> None:
        """Slowly, since two presses within one frame count as one."""
        self.call("xdotool", "key", "--delay", 400, *keys.split())

    def test_the_options_menu_rebinds_a_key_and_remembers_it(self) -> None:
        settings = self.folder / "cartwright/settings/player.txt"
        cart = self.open_window()
        self.press("Return Down Return Left Down Down Return Down Down Return j")
        self.wait_until(lambda: settings.exists() and "keys1 right 13\n" in settings.read_text())
        self.assertIn("volume 7\n", settings.read_text())
        self.press("ctrl+q")
        self.assertEqual(cart.wait(timeout=20), 0)

        cart = self.open_window(run=2)
        assert cart.stdout
        self.press("Right x j")
        printed = [cart.stdout.readline() for _ in range(4)]
        self.assertEqual([line for line in printed if "typed" not in line], ["x\n", "right\n"])

    def test_an_error_keeps_the_window_open_until_it_is_answered(self) -> None:
        cart = self.open_window("--param", "fail")
        assert cart.stdout
        self.press("Return " * 6)
        self.assertEqual(cart.stdout.readline(), "run 2\n")
        self.press("ctrl+q")
        self.assertEqual(cart.wait(timeout=20), 1)
        self.call(self.program, "--param", "fail", "--ticks", 3600, code=1)

    def test_the_consoles_keys_save_captures(self) -> None:
        self.open_window()
        self.press("ctrl+6 ctrl+8 ctrl+9")
        captures = self.folder / "cartwright/captures"
        self.wait_until(lambda: {file.suffix for file in captures.glob("*")} == {".png", ".gif"})

    def test_keys_and_the_mouse_reach_the_cart_and_are_recorded(self) -> None:
        cart = self.open_window("--record", "played", "--hashes", "then")
        assert cart.stdout
        for action, line in [("key Right", "right"), ("key k", "typed k"),
                             ("mousemove 21 61 click 1", "click 10 30")]:
            self.call("xdotool", *action.split())
            self.assertEqual(cart.stdout.readline(), line + "\n")
        self.call("xdotool", "key", "ctrl+r")
        self.assertEqual(cart.stdout.readline(), "run 2\n")
        self.call("xdotool", "key", "ctrl+q")
        self.assertEqual(cart.wait(timeout=20), 0)
        self.assertTrue((self.folder / "cartwright/cdata/probe.p8d.txt").exists())

        then = (self.folder / "then").read_text().splitlines()
        replay = self.headless("--input", "played", "--frames", len(then), "--hashes", "now")
        self.assertEqual(replay.stdout, "run 1\nright\ntyped k\nclick 10 30\nrun 2\n")
        self.assertEqual((self.folder / "now").read_text().splitlines(), then)
