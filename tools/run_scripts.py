"""Run the scripts PREFIX*.py, or those named, and add up their counts: run_scripts.py PREFIX [NAME...]."""

import subprocess
import sys
import time
from pathlib import Path

from common.tally import Tally


def run(script: Path, name: str, tally: Tally) -> None:
    print(f"== {name}", flush=True)
    start = time.monotonic()
    lines = []
    with subprocess.Popen([sys.executable, "-Bu", script], stdout=subprocess.PIPE, text=True) as process:
        for line in process.stdout or []:
            print(f"   {line}", end="", flush=True)
            lines.append(line)
    print(f"   ({time.monotonic() - start:.0f} s)")
    tally.add_run(name, "".join(lines), ok=process.returncode == 0)


def main() -> int:
    prefix = Path(sys.argv[1])
    scripts = {path.stem.removeprefix(prefix.name): path for path in sorted(prefix.parent.glob(f"{prefix.name}*.py"))}
    names = sys.argv[2:] or list(scripts)
    if unknown := [name for name in names if name not in scripts]:
        sys.exit(f"unknown name '{unknown[0]}'; there are: {', '.join(scripts)}")
    tally = Tally()
    for name in names:
        run(scripts[name], name, tally)
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
