"""tests/differential/play.py, which reports on a folder of carts."""

import sys

from workspace import PROJECT, Workspace, p8

PLAY = [sys.executable, "-B", PROJECT / "tests/differential/play.py", "--ticks", 60]


class PlayScript(Workspace):
    def test_each_cart_of_a_folder_is_reported(self) -> None:
        self.write("carts/good.p8", p8('#include part.lua\nprinth("x","log")'))
        self.write("carts/part.lua", "cls(1)")
        self.write("carts/more/bad.p8", p8("x=(nil)+1"))
        self.write("carts/cover.png", "not a cart")
        before = set(self.folder.rglob("*"))
        report = self.call(*PLAY, "carts").stdout
        self.assertRegex(report, r"plays  carts/good.p8\nerror  carts/more/bad.p8\n.*bad.p8:4: runtime error")
        self.assertIn("1 of 2 carts play the same at -O0 and -O2; 1 stop", report)
        self.assertEqual(set(self.folder.rglob("*")), before)

    def test_a_difference_or_a_crash_fails(self) -> None:
        self.write("a.p8", p8(""))
        for code, complaint in [
            ("print(sys.argv[3])", "the output differs: line 1: '-O0' and '-O2'"),
            ("os.kill(os.getpid(), 9)", "-O0 ended with code -9"),
        ]:
            tool = self.write("faulty_tool", f"#!{sys.executable}\nimport os, sys\n{code}\n")
            tool.chmod(0o755)
            self.environment["CARTWRIGHT"] = str(tool)
            self.assertIn(complaint, self.call(*PLAY, "a.p8", code=1).stdout)
