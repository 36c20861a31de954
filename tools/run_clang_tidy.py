"""Run clang-tidy on those files that have not passed as they now are: run_clang_tidy.py BUILD FILE...

A pass is kept in the cache under a hash of all that decides it: the file, every header that it includes, its compile
commands, the .clang-tidy files above it, clang-tidy itself and this script. Every checkout shares the passes.
"""

import hashlib
import json
import os
import shlex
import shutil
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from common.machine import CACHE

PASSES = CACHE / "clang-tidy"
OPTIONS = ["--quiet", "--extra-arg=-fno-caret-diagnostics", "--extra-arg=-Wno-unknown-warning-option"]


def compile_arguments(build: Path) -> dict[Path, list[list[str]]]:
    """For each source, the arguments of each command that compiles it, without the compiler and its outputs."""
    found = defaultdict(list)
    for entry in json.loads((build / "compile_commands.json").read_bytes()):
        words = shlex.split(entry["command"])
        start = next(index for index, word in enumerate(words) if word.startswith("-"))
        found[(build / entry["file"]).resolve()].append([*words[start : words.index("-MD")], entry["file"]])
    return found


def linter_identity() -> bytes:
    version = subprocess.check_output(["clang-tidy", "--version"]).partition(b"Host CPU")[0]
    program = Path(shutil.which("clang-tidy") or "").read_bytes()
    return hashlib.sha256(version + program + Path(__file__).read_bytes()).digest()


class Linter:
    def __init__(self, build: Path) -> None:
        self.build = build
        self.arguments = compile_arguments(build)
        self.identity = linter_identity()

    def record(self, source: Path) -> Path | None:
        """Where a pass of `source` is kept. None if the build does not compile it, or a header is missing."""
        if source not in self.arguments:
            return None
        key = hashlib.sha256(self.identity)
        inputs = [path for folder in source.parents if (path := folder / ".clang-tidy").exists()]
        for arguments in self.arguments[source]:
            scan = ["clang", "-M", "-w", "-D__clang_analyzer__", *arguments]
            rule = subprocess.run(scan, cwd=self.build, capture_output=True, text=True, check=False)
            if rule.returncode:
                return None
            names = shlex.split(rule.stdout.replace("\\\n", ""))[1:]
            key.update(repr([arguments, names]).replace(str(self.build.parent), "").encode())
            inputs += [self.build / name for name in names]
        for path in inputs:
            key.update(hashlib.sha256(path.read_bytes()).digest())
        return PASSES / key.hexdigest()

    def lint(self, source: Path) -> str:
        """Returns "passed", "failed" or "unchanged"."""
        record = self.record(source)
        if record and record.exists():
            return "unchanged"
        command = ["clang-tidy", "-p", str(self.build), *OPTIONS, str(source)]
        done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace", check=False)
        print(done.stdout, end="", flush=True)
        if done.returncode:
            return "failed"
        # An edit during the run leaves it unknown which text passed.
        if record and record == self.record(source):
            record.touch()
        return "passed"


def main() -> int:
    linter = Linter(Path(sys.argv[1]).resolve())
    PASSES.mkdir(parents=True, exist_ok=True)
    # The analyzer allocates a great deal, and runs about a tenth faster on huge pages.
    os.environ.setdefault("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(linter.lint, (Path(name).resolve() for name in sys.argv[2:])))
    print(f"clang-tidy: {results.count('unchanged')} of {len(results)} files are unchanged since they passed")
    return int("failed" in results)


if __name__ == "__main__":
    sys.exit(main())
