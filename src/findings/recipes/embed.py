"""Compiles each script NAME.py into the C string SCRIPT_NAME. usage: embed.py OUTPUT.c SCRIPT.py..."""

import sys
from pathlib import Path


def definition(script: Path) -> str:
    return f"const char SCRIPT_{script.stem.upper()}[] = {{{', '.join(map(str, script.read_bytes()))}, 0}};\n"


if __name__ == "__main__":
    output, *scripts = map(Path, sys.argv[1:])
    output.write_text("".join(map(definition, scripts)), encoding="ascii")
