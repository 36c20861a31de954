"""Run scripts one at a time, and add up their counts.

run_scripts.py PREFIX [NAME...]     the scripts PREFIX*.py, or those named
run_scripts.py LIST.txt [WORD...]   each line of the list, or those that hold a WORD: a script beside it, and arguments
"""

import subprocess
import sys
import time
from pathlib import Path

from common.tally import Tally

Commands = dict[str, list[str]]


def with_prefix(prefix: Path, names: list[str]) -> Commands:
    scripts = {path.stem.removeprefix(prefix.name): path for path in sorted(prefix.parent.glob(f"{prefix.name}*.py"))}
    if unknown := [name for name in names if name not in scripts]:
        sys.exit(f"unknown name '{unknown[0]}'; there are: {', '.join(scripts)}")
    return {name: [str(scripts[name])] for name in names or scripts}


def listed_in(path: Path, words: list[str]) -> Commands:
    lines = [line for line in path.read_text().splitlines() if line.strip() and not line.startswith("#")]
    if unknown := [word for word in words if not any(word in line for line in lines)]:
        sys.exit(f"no line of {path.name} holds '{unknown[0]}'; there are: {', '.join(lines)}")
    commands = {}
    for line in lines:
        if not words or any(word in line for word in words):
            script, *arguments = line.split()
            commands[line] = [str(path.parent / script), *arguments]
    return commands


def run(command: list[str], name: str, tally: Tally) -> None:
    print(f"== {name}", flush=True)
    start = time.monotonic()
    lines = []
    with subprocess.Popen([sys.executable, "-Bu", *command], stdout=subprocess.PIPE, text=True) as process:
        for line in process.stdout or []:
            print(f"   {line}", end="", flush=True)
            lines.append(line)
    print(f"   ({time.monotonic() - start:.0f} s)")
    tally.add_run(name, "".join(lines), ok=process.returncode == 0)


def main() -> int:
    source = Path(sys.argv[1])
    select = listed_in if source.suffix == ".txt" else with_prefix
    tally = Tally()
    for name, command in select(source, sys.argv[2:]).items():
        run(command, name, tally)
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
