"""Test what tools/package_ports made: run_ports.py FOLDER [WORD...] [--models FOLDER]...

Runs the program's tests under qemu-user and Wine, compares the reports with those of build/onnx-audit, and examines the
files that cannot be run. With WORDs, only the steps whose name holds one, such as `windows/paths` or `reports`.
"""

import argparse
import csv
import os
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from common.machine import PROGRAM, ROOT, scratch_folder
from common.tally import Tally

# For a whole folder, and for each model in it.
FOLDER_COMMANDS = (
    "check . --format json",
    "check . --values --target * --format json",
    "check . --target tensorrt,onnxruntime-cpu --format sarif",
    "size . --as int4:32 --format json",
    "size . --target onnxruntime-cpu --format json",
)
MODEL_COMMANDS = ("list {model} --format json", "values {model} --as float16 --format json")
PAIR_COMMAND = "diff {previous} {model} --values --format json"


@dataclass
class Port:
    name: str
    launcher: Path
    settings: dict[str, str]  # for tests/support/case.py


def write_launcher(path: Path, *command: object) -> Path:
    path.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, command))} "$@"\n')
    path.chmod(0o755)
    return path


@contextmanager
def qemu(packages: Path, scratch: Path) -> Iterator[Port]:
    (program,) = packages.glob("onnx-audit-*-linux-aarch64")
    yield Port("aarch64", write_launcher(scratch / "aarch64", "qemu-aarch64", program), {"ONNX_AUDIT_EMULATOR": "qemu"})


@contextmanager
def wine(packages: Path, scratch: Path) -> Iterator[Port]:
    (program,) = packages.glob("onnx-audit-*-windows-x86_64.exe")
    prefix = scratch / "wine"
    # Without the overrides, a new prefix would offer to download .NET and a browser.
    env = ["env", f"WINEPREFIX={prefix}", "WINEDLLOVERRIDES=mscoree,mshtml=", "LC_ALL=C.UTF-8"]
    env += ["WINEDEBUG=-all,err+virtual"]  # That says so if Wine itself cannot start.
    call = partial(subprocess.run, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    prefix.mkdir()
    # Started by a test, the server and its services would hold that test's pipes open.
    call([*env, "wineserver", "--persistent"], check=True)
    try:
        call([*env, "wine", "wineboot"], check=True)
        settings = {"ONNX_AUDIT_EMULATOR": "wine", "WINEPREFIX": str(prefix)}
        yield Port("windows", write_launcher(scratch / "windows", *env, "wine", program), settings)
    finally:
        call([*env, "wineserver", "--kill"], check=False)


def run_tests(name: str, path: Path, settings: dict[str, str]) -> Tally:
    command = [sys.executable, "-B", str(ROOT / "tests/run.py"), str(path)]
    done = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True, check=False)
    print(
        "".join(f"{name}: {line}\n" for line in done.stdout.splitlines()) + (done.stderr if done.returncode else ""),
        end="",
        flush=True,
    )
    tally = Tally()
    tally.add_run(name, done.stdout, ok=done.returncode == 0)
    return tally


def commands_for(folder: Path) -> Iterator[list[str]]:
    yield from map(str.split, FOLDER_COMMANDS)
    models = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.onnx"))
    for previous, model in zip(models[-1:] + models, models, strict=False):
        for command in (*MODEL_COMMANDS, PAIR_COMMAND):
            yield [word.format(model=model, previous=previous) for word in command.split()]
    for table in folder.rglob("expected.tsv"):
        for row in csv.DictReader(table.read_text().splitlines(), delimiter="\t"):
            case = table.parent.relative_to(folder) / row["case"] / "model.onnx"
            yield [*row["arguments"].split(), str(case), "--format", "json"]


def compare_reports(name: str, port: Port, folder: Path) -> Tally:
    tally = Tally()
    for command in commands_for(folder):
        native, foreign = (
            subprocess.run([program, *command], cwd=folder, input=b"", capture_output=True, check=False)
            for program in (PROGRAM, port.launcher)
        )
        tally.expect(
            (native.returncode, native.stdout, native.stderr) == (foreign.returncode, foreign.stdout, foreign.stderr)
            and (native.stdout or command[0] not in ("check", "size")),
            f"{name}: `{shlex.join(command)}` gives no report, or another than on x86-64 Linux",
        )
    print(f"{name}: {tally.passed} of {tally.passed + tally.failed} runs give the same bytes", flush=True)
    return tally


def steps_of(port: Port, folders: list[Path]) -> Iterator[tuple[str, Callable[[str], Tally]]]:
    for folder in folders:
        yield f"{port.name}/reports/{folder.name}", partial(compare_reports, port=port, folder=folder)
    settings = port.settings | {"ONNX_AUDIT": str(port.launcher)}
    for path in sorted((ROOT / "tests/cli").glob("test_*.py")):
        yield f"{port.name}/{path.stem.removeprefix('test_')}", partial(run_tests, path=path, settings=settings)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", type=Path)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--models", type=Path, action="append", default=[], help="compare the reports on these too")
    options = parser.parse_intermixed_args()
    packages = options.packages.resolve()
    total = Tally()
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(scratch_folder()))
        steps: dict[str, Callable[[str], Tally]] = {
            "packages": partial(run_tests, path=ROOT / "tests/ports", settings={"ONNX_AUDIT_PACKAGES": str(packages)})
        }
        for emulator in (wine, qemu):
            port = stack.enter_context(emulator(packages, scratch))
            steps.update(steps_of(port, [ROOT / "testdata", *(folder.resolve() for folder in options.models)]))
        names = [name for name in steps if not options.words or any(word in name for word in options.words)]
        for tally in stack.enter_context(ThreadPoolExecutor(os.cpu_count())).map(lambda name: steps[name](name), names):
            total.passed += tally.passed
            total.failed += tally.failed
            total.skipped += tally.skipped
    return total.finish()


if __name__ == "__main__":
    sys.exit(main())
