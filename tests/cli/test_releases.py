"""What an earlier release wrote still opens, and means the same."""

import json
import shutil
from typing import Any

from workspace import PROJECT, Workspace

RELEASE = PROJECT / "tests/releases/0.1.0"


def fields(value: Any, path: str = "") -> set[tuple[str, str]]:
    """The path and the type of everything in a JSON document."""
    if isinstance(value, dict):
        return {field for key, item in value.items() for field in fields(item, f"{path}.{key}")}
    if isinstance(value, list):
        return {field for item in value for field in fields(item, f"{path}[]")}
    return {(path, "number" if type(value) in (int, float) else type(value).__name__)}


class FirstRelease(Workspace):
    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(RELEASE, self.folder, dirs_exist_ok=True)

    def test_saves(self) -> None:
        self.assertEqual(self.play("saver.p8", "--data-dir", "data"), "200 255 1.5 -2\n")

    def test_a_recording_replays_to_the_same_hashes(self) -> None:
        printed = self.play("saver.p8", "--frames", 20, "--input", "recording.txt", "--hashes", "now.txt")
        self.assertEqual(printed, "0 0 0 0\n2\n8448\n")
        self.assertEqual((self.folder / "now.txt").read_text(), (RELEASE / "hashes.txt").read_text())

    def test_a_profile_has_every_field_that_it_had(self) -> None:
        now = json.loads(self.tool("bench", "saver.p8", "--frames", 3, "--json", "-").stdout)
        then = json.loads((RELEASE / "bench.json").read_text())
        self.assertEqual(fields(then) - fields(now), set())
        self.assertEqual(now["version"], then["version"])
