"""Writes the manual page and the shell completions of a built onnx-audit."""

import argparse
from pathlib import Path

from completions import bash_completion, zsh_completion
from man_page import man_page
from usage import Program

WRITERS = {"man": man_page, "bash": bash_completion, "zsh": zsh_completion}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    for name in WRITERS:
        parser.add_argument(f"--{name}", type=Path, required=True, metavar="FILE")
    arguments = parser.parse_args()
    program = Program(arguments.program)
    for name, writer in WRITERS.items():
        getattr(arguments, name).write_text(writer(program), encoding="utf-8")


if __name__ == "__main__":
    main()
