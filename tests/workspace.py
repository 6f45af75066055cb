"""The base of the end-to-end tests: a folder to work in, and programs to run there."""

import os
import resource
import subprocess
import tempfile
import unittest
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
CARTWRIGHT = Path(os.path.abspath(os.environ.get("CARTWRIGHT", PROJECT / "build/cartwright")))
BUILD = CARTWRIGHT.parent

Result = subprocess.CompletedProcess[str]


def p8(code: str, data: str = "") -> str:
    """A text cart, whose code starts on line 4."""
    return f"pico-8 cartridge // http://www.pico-8.com\nversion 42\n__lua__\n{code}\n{data}"


class Workspace(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.cache_home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.environment = {**os.environ, "XDG_CACHE_HOME": str(self.cache_home)}

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def files(self) -> set[str]:
        return {path.name for path in self.folder.iterdir()}

    def call(self, *command: object, code: int = 0, stdin: str = "", room: int = 0) -> Result:
        """Runs a command, which must exit with `code`. `room` limits the size of each file."""
        def limit_files() -> None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

        result = subprocess.run([str(word) for word in command], cwd=self.folder, input=stdin,
                                env=self.environment, capture_output=True, encoding="utf-8",
                                errors="replace", timeout=1200, check=False,
                                preexec_fn=limit_files if room else None)
        self.assertEqual(result.returncode, code, result.stdout[-2000:] + result.stderr[-4000:])
        return result

    def tool(self, *arguments: object, code: int = 0, stdin: str = "", room: int = 0) -> Result:
        return self.call(CARTWRIGHT, *arguments, code=code, stdin=stdin, room=room)

    def open_display(self) -> None:
        """Gives the programs that follow a screen that nobody sees."""
        server = self.enterContext(subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "256x256x24"],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True))
        self.addCleanup(server.terminate)
        assert server.stdout
        self.environment["DISPLAY"] = ":" + server.stdout.readline().strip()

    def play(self, *arguments: object) -> str:
        """What a cart prints."""
        return self.tool("run", "-O0", "--headless", "--ticks", 600, *arguments).stdout
