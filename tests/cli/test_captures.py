"""The pictures and sound that a cart saves with extcmd()."""

import re
import wave
from pathlib import Path

from workspace import Workspace, p8

WAIT = "function wait(seconds) for i=1,30*seconds do cls(i) flip() end end\n"


def seconds(path: Path) -> float:
    if path.suffix == ".wav":
        with wave.open(str(path)) as sound:
            return sound.getnframes() / sound.getframerate()
    delays = re.findall(rb"\x21\xf9\x04\x04(..)", path.read_bytes(), re.DOTALL)
    return sum(int.from_bytes(delay, "little") for delay in delays) / 100


class Captures(Workspace):
    def capture(self, code: str) -> dict[str, float]:
        """The length of each file."""
        self.write("take.p8", p8(WAIT + code))
        self.tool("run", "-O0", "take.p8", "--headless", "--data-dir", "data")
        return {path.name: round(seconds(path), 1) for path in self.folder.glob("data/captures/*")}

    def test_each_has_the_name_and_the_recording_of_when_it_was_asked_for(self) -> None:
        files = self.capture("""
            for take=1,2 do
             extcmd("set_filename","take"..take) extcmd"audio_rec" extcmd"rec"
             wait(take)
             extcmd"audio_end" extcmd("video",1) extcmd"screen"
            end
            extcmd("set_filename","unused")""")
        self.assertEqual(files, {"take1.gif": 1, "take1.wav": 1, "take1.png": 0,
                                 "take2.gif": 2, "take2.wav": 2, "take2.png": 0})

    def test_a_video_needs_no_start_point_but_is_longer_with_one(self) -> None:
        files = self.capture('wait(20) extcmd("video",1) extcmd"rec" wait(20) extcmd("video",1)')
        self.assertEqual(files, {"take_0.gif": 16, "take_1.gif": 20})
