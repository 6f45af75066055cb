"""The manual page and the shell completions keep up with the tool's --help."""

import re

from workspace import CARTWRIGHT, PROJECT, Workspace

MANUAL = PROJECT / "share/man/man1/cartwright.1"
BASH_COMPLETION = PROJECT / "share/bash-completion/completions/cartwright"
# Completes the last of its arguments, as Bash would.
COMPLETE = """source "$0"
COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
_cartwright "$1" "${@: -1}" "${@: -2:1}"
echo "${COMPREPLY[@]}"
"""


class Manual(Workspace):
    def commands(self) -> set[str]:
        listing = self.tool("--help").stdout.partition("Subcommands:")[2]
        return set(re.findall(r"(?m)^  (\w+)", listing))

    def options(self, *command: str) -> set[str]:
        spellings = re.findall(r"(?m)^  (-\S+)", self.tool(*command, "--help").stdout)
        return set(",".join(spellings).split(","))

    def completions(self, *words: str) -> set[str]:
        return set(self.call("bash", "-c", COMPLETE, BASH_COMPLETION, CARTWRIGHT, *words).stdout.split())

    def test_the_page_has_just_the_commands_and_options_of_the_tool(self) -> None:
        page = MANUAL.read_text().partition(".SH EXAMPLES")[0]
        commands = page.partition(".SH COMMANDS")[2].partition(".SH")[0]
        self.assertEqual(set(re.findall(r"(?m)^\.B (\w+)$", commands)), self.commands())
        options = re.findall(r"(?:(?<= )|(?<=, \\fP))(?:\\-)+\w(?:\w|\\-)*", page)
        self.assertEqual({option.replace("\\", "") for option in options},
                         self.options().union(*map(self.options, self.commands())))

    def test_bash_completes_commands_options_and_choices(self) -> None:
        self.assertEqual(self.completions(""), self.commands() | {"help", "--help", "--version"})
        for command in self.commands():
            self.assertEqual(self.completions(command, "-"), self.options(command))
        self.assertEqual(self.completions("help", "bu"), {"build"})
        self.assertEqual(self.completions("emit", "--dump", "a"), {"ast"})
        self.assertEqual(self.completions("run", "--headless", ""), set())
