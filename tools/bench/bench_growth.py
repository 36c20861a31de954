"""Ten times the input takes about ten times the time and memory, whichever way a model is large."""

import sys
from pathlib import Path

from common import timing
from common.machine import PROGRAM, scratch_folder
from common.tally import Tally
from support import growth

# Quadratic work would give 100. Linear work passes 10, since sorting adds a logarithm and large tables miss the cache.
MOST_TIME = 20
MOST_MEMORY = 12


def main() -> int:
    tally = Tally()
    print(f"{'':<30}{'count':>8}{'':<9}{'ms':>8}{'ms at 10x':>12}{'ratio':>8}{'MB at 10x':>12}{'ratio':>8}")
    for make, count in growth.USUAL.items():
        with scratch_folder() as scratch:
            folders = {scale: Path(scratch, str(scale)) for scale in (1, 10)}
            for scale, folder in folders.items():
                (folder / ".git").mkdir(parents=True)
                (folder / "model.onnx").write_bytes(make(folder, count * scale))
            codes = growth.exit_codes(make)
            for name, arguments in growth.commands(make).items():
                commands = {
                    str(scale): timing.Command([PROGRAM, *arguments], codes, cwd=folder)
                    for scale, folder in folders.items()
                }
                small, large = timing.side_by_side(commands, rounds=3, quiet=True).values()
                time, memory = large.cpu_seconds / small.cpu_seconds, large.megabytes / small.megabytes
                print(
                    f"{make.__name__:<30}{count:>8,} {name:<8}{small.cpu_seconds * 1000:>8.1f}"
                    f"{large.cpu_seconds * 1000:>12.1f}{time:>8.1f}{large.megabytes:>12.1f}{memory:>8.1f}"
                )
                tally.expect(
                    time <= MOST_TIME, f"{make.__name__}, {name}: processor time grew more than {MOST_TIME} times"
                )
                tally.expect(
                    memory <= MOST_MEMORY, f"{make.__name__}, {name}: memory grew more than {MOST_MEMORY} times"
                )
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
