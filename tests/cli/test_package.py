"""What `package` refuses. It needs no cross toolchain for this; tests/targets has the rest."""

import struct
import zlib

from workspace import Workspace, p8


def png(width, height):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">2I5B", width, height, 8, 0, 0, 0, 0))
            + chunk(b"IDAT", zlib.compress(bytes((width + 1) * height))) + chunk(b"IEND", b""))


class Refusals(Workspace):
    def assert_refused(self, message, *options):
        self.write("game.p8", p8("print(1)"))
        self.assertIn(message, self.tool("package", "game.p8", "-o", "dist", *options, code=2).stderr)
        self.assertNotIn("dist", self.files())

    def test_a_bad_icon(self):
        for contents, message in [(b"GIF89a", "not a PNG"), (png(8, 8)[:40], "damaged"), (png(8, 9), "it is 8x9"),
                                  (png(5000, 5000), "at most 4096")]:
            (self.folder / "icon.png").write_bytes(contents)
            self.assert_refused(message, "--icon", "icon.png")
        self.assert_refused("cannot read lost.png", "--icon", "lost.png")

    def test_an_odd_title(self):
        for title, message in [("", "is blank"), (" \u3000", "is blank"), ("two\nlines", "one line"),
                               ("caf\udce9", "UTF-8"), ("é" * 101, "longer than 100")]:
            self.assert_refused(message, "--title", title)

    def test_a_bad_version(self):
        for version in ["1.x", "1.2.3.4", "70000", "1."]:
            self.assert_refused("a version is one to three numbers", "--game-version", version)

    def test_extra_files_that_are_missing_or_clash(self):
        self.assert_refused("cannot add lost.txt", "--extra", "lost.txt")
        self.write("a/notes.txt", "")
        self.write("b/NOTES.txt", "")
        self.assert_refused("already has", "--extra", "a/notes.txt", "--extra", "b/NOTES.txt")

    def test_a_missing_toolchain(self):
        self.environment["PATH"] = str(self.folder)
        self.assert_refused("https://ziglang.org/download", "--target", "macos")
