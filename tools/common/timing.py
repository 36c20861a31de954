"""Timing commands side by side.

times = side_by_side({"check": audit("check", path), "empty": empty_program()}, rounds=50)
tally.at_most(times["check"].seconds / times["empty"].seconds, 5, "check / empty program")
"""

import functools
import statistics
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from .machine import PROGRAM, ROOT


@dataclass(frozen=True)
class Command:
    arguments: Sequence[object]
    codes: tuple[int, ...] = (0,)  # any other exit code stops the benchmark: a failure is quick, and proves nothing
    rounds: int | None = None  # fewer than the others', for a slow one
    inner: bool = False  # its time is the last line of its standard error, and not the whole process's
    cwd: Path | None = None


@dataclass(frozen=True)
class Timing:
    seconds: float  # by the wall clock, from fork to exit
    cpu_seconds: float
    megabytes: float  # peak resident memory, in 10^6 bytes


@functools.cache
def _compiled(name: str, source: str, *flags: str) -> Path:
    path = ROOT / "build" / name
    subprocess.run(["cc", "-O2", "-D_GNU_SOURCE", *flags, "-o", path, "-xc", "-"], input=source, text=True, check=True)
    return path


def audit(*arguments: object, codes: tuple[int, ...] = (0,), rounds: int | None = None) -> Command:
    return Command([PROGRAM, *arguments], codes, rounds)


def empty_program() -> Command:
    return Command([_compiled("empty-program", "int main(void) { return 0; }")])


def python(statement: str, *arguments: object, setup: str = "import onnx", rounds: int | None = None) -> Command:
    """Times `statement` alone, without Python's start or `setup`. `arguments` are in sys.argv[1:]."""
    script = f"import sys, time\n{setup}\n_start = time.perf_counter()\n{statement}\n"
    script += "print(time.perf_counter() - _start, file=sys.stderr)"
    return Command([sys.executable, "-c", script, *arguments], rounds=rounds, inner=True)


def measure(command: Command) -> Timing:
    """One run."""
    tool = _compiled("measure", Path(__file__).with_name("measure.c").read_text(), "-static")
    arguments = [str(argument) for argument in command.arguments]
    done = subprocess.run([str(tool), *arguments], capture_output=True, text=True, cwd=command.cwd, check=True)
    code, wall, cpu, kibibytes = done.stdout.split()
    if int(code) not in command.codes:
        raise RuntimeError(f"exit {code} from {' '.join(arguments[:12])}\n{done.stderr}")
    seconds = float(done.stderr.splitlines()[-1] if command.inner else wall)
    return Timing(seconds, float(cpu), int(kibibytes) * 1024 / 1e6)


def side_by_side(commands: Mapping[str, Command], rounds: int = 9, *, quiet: bool = False) -> dict[str, Timing]:
    """Median times and the highest memory, printed unless `quiet`. After one run each to warm the cache, the commands
    take turns, so that a change in the machine's load falls on all alike."""
    runs: dict[str, list[Timing]] = {name: [] for name in commands}
    for command in commands.values():
        measure(command)
    for turn in range(rounds):
        for name, command in commands.items():
            if len(runs[name]) * rounds <= turn * (command.rounds or rounds):
                runs[name].append(measure(command))
    timings = {}
    for name, taken in runs.items():
        timings[name] = timing = Timing(
            statistics.median(run.seconds for run in taken),
            statistics.median(run.cpu_seconds for run in taken),
            max(run.megabytes for run in taken),
        )
        if not quiet:
            print(f"{name:<44}{timing.seconds * 1000:>12,.2f} ms{timing.megabytes:>10,.1f} MB  ({len(taken)} runs)")
    return timings
