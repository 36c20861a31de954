"""The program's commands and flags, read from its --help."""

import csv
import json
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

FLAG_LINE = re.compile(r"(?:(-\w), )?(--[\w-]+)(?: (\S+))?  +(.+)")


@dataclass(frozen=True)
class Flag:
    letter: str | None
    name: str
    value: str | None
    help: str

    @property
    def spellings(self) -> list[str]:
        return [self.letter, self.name] if self.letter else [self.name]

    @property
    def repeats(self) -> bool:
        return self.help.endswith("(repeatable)")


@dataclass(frozen=True)
class Help:
    """Of one command, or of the program, whose name is empty."""

    name: str
    summary: str
    usage: str
    prose: list[str]
    sections: dict[str, list[str]]

    @property
    def flags(self) -> list[Flag]:
        return [_flag(line) for line in self.sections["Options"]]

    @property
    def formats(self) -> list[str]:
        return self.sections["Formats"][0].split(", ")

    @property
    def operand(self) -> str:
        """The placeholder of the first, such as PATH."""
        return self.usage.split()[2].strip("[].")


def _flag(line: str) -> Flag:
    match = FLAG_LINE.fullmatch(line)
    if not match:
        raise SystemExit(f"this line of --help is not a flag: {line}")
    return Flag(match[1], match[2], match[3], match[4])


class Program:
    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self.version = self._output("--version").split()[-1]
        self.help = self._help()
        self.commands = [self._help(line.split()[0]) for line in self.help.sections["Commands"]]

    def names(self, command: str) -> list[str]:
        """From a command's table: the column `name`, or else the first."""
        titles, *rows = csv.reader(self._output(command, "--format", "csv").splitlines())
        return [row[titles.index("name") if "name" in titles else 0] for row in rows]

    def recipes(self) -> list[str]:
        return [recipe["id"] for recipe in json.loads(self._output("explain", "--format", "json"))["recipes"]]

    def _output(self, *arguments: str) -> str:
        return subprocess.check_output([self.path, *arguments], encoding="utf-8")

    def _help(self, *command: str) -> Help:
        summary, *paragraphs = self._output(*command, "--help").strip().split("\n\n")
        prose, sections = [], {}
        for paragraph in paragraphs:
            if match := re.fullmatch(r"(\w+):\s+(.*)", paragraph, re.DOTALL):
                sections[match[1]] = [line.strip() for line in match[2].splitlines()]
            else:
                prose.append(" ".join(paragraph.splitlines()))
        return Help("".join(command), summary.rstrip("."), sections["Usage"][0], prose, sections)
