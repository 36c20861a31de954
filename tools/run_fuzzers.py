"""Run the fuzzers: run_fuzzers.py BUILD [SECONDS] [NAME...].

With SECONDS, each goes on from the corpus that earlier runs left in BUILD. Without, it makes a fixed number of runs
from its seeds alone. An input that breaks one is left in BUILD/findings; once the fault is mended, it belongs in
testdata/fuzz/NAME.
"""

import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from common import corpora
from common.machine import ROOT
from common.tally import Tally


@dataclass
class Fuzzer:
    seeds: list[Path]
    brief_runs: int
    longest: int


FUZZERS = {
    "model": Fuzzer([*ROOT.glob("testdata/*/**/*.onnx"), *corpora.onnx_test_models(light=False)], 8000, 24000),
    "policy": Fuzzer([*ROOT.glob("targets/*.yaml")], 20000, 4000),
    "baseline": Fuzzer([], 50000, 4000),
}


def fuzz(build: Path, name: str, seconds: int | None) -> tuple[bool, str]:
    fuzzer = FUZZERS[name]
    seeds = build / "seeds" / name
    corpus = build / "corpus" / (name if seconds else f"{name}-brief")
    for folder in [seeds] if seconds else [seeds, corpus]:
        shutil.rmtree(folder, ignore_errors=True)
    for folder in (seeds, corpus, build / "findings"):
        folder.mkdir(parents=True, exist_ok=True)
    for number, path in enumerate(sorted({*fuzzer.seeds, *ROOT.glob(f"testdata/fuzz/{name}/*")})):
        shutil.copyfile(path, seeds / str(number))
    options = [f"-max_total_time={seconds}"] if seconds else [f"-runs={fuzzer.brief_runs}", "-seed=1"]
    options += [f"-max_len={fuzzer.longest}", "-timeout=20", "-rss_limit_mb=2500", "-malloc_limit_mb=500"]
    # With this much code to cover, the entropic schedule takes more time than the runs themselves.
    options += ["-entropic=0", f"-artifact_prefix={build}/findings/{name}-"]
    done = subprocess.run(
        [build / "tests/fuzz" / f"fuzz_{name}", *options, corpus, seeds],
        env={"UBSAN_OPTIONS": "print_stacktrace=1", **os.environ},
        stderr=subprocess.PIPE,
        errors="replace",
        check=False,
    )
    if done.returncode:
        return False, re.split(r"(?m)^#\d+\t.*\n", done.stderr)[-1][-12000:]
    return True, " ".join(re.findall(r"(?m)^#\d+\tDONE.*|^Done.*", done.stderr))


def main() -> int:
    build, names = Path(sys.argv[1]), sys.argv[2:]
    seconds = int(names.pop(0)) if names and names[0].isdigit() else None
    names = names or list(FUZZERS)
    if not set(names) <= FUZZERS.keys():
        sys.exit(f"the fuzzers are: {', '.join(FUZZERS)}")
    subprocess.run(["ninja", "--quiet", "-C", build, *(f"tests/fuzz/fuzz_{name}" for name in names)], check=True)
    tally = Tally()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for name, (ok, log) in zip(names, pool.map(lambda name: fuzz(build, name, seconds), names), strict=True):
            print(f"{name}: {log}", flush=True)
            tally.expect(ok, name)
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
