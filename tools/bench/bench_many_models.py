"""One `check` of ONNX's test models, beside loading them in ONNX Runtime; then ten times as many."""

import shutil
import sys
from pathlib import Path

from common import corpora, program, timing
from common.machine import scratch_folder
from common.tally import Tally
from support import growth

TARGET = ("--target", "onnxruntime-cpu-1.26")
SETUP = """
import contextlib, pathlib, onnxruntime
onnxruntime.set_default_logger_severity(4)
paths = sorted(pathlib.Path(sys.argv[1]).rglob("*.onnx"))
"""
LOAD_ALL = """
for path in paths:
    with contextlib.suppress(Exception):
        onnxruntime.InferenceSession(path, providers=["CPUExecutionProvider"])
"""


def megabytes_for_copies(count: int) -> float:
    """ONNX's test models are smaller than their paths, and could not show whether a finished model is kept."""
    with scratch_folder() as folder:
        data = growth.nodes(Path(folder), 5000)
        for copy in range(count):
            Path(folder, f"{copy}.onnx").write_bytes(data)
        return timing.measure(timing.audit("check", folder, *TARGET)).megabytes


def main() -> int:
    tally = Tally()
    models = corpora.onnx_test_models()
    with scratch_folder() as folder:
        for copy in range(10):
            for path in models:
                place = Path(folder, str(copy), path.relative_to(corpora.onnx_test_folder()))
                place.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, place)
        once = Path(folder, "0")
        tally.equal(len(program.report("check", folder, *TARGET)["models"]), 10 * len(models), "models found")
        commands = {
            "check": timing.audit("check", once, *TARGET, codes=(1,)),
            "check, one thread": timing.audit("check", once, *TARGET, "--jobs", 1, codes=(1,)),
            "check, ten times as many": timing.audit("check", folder, *TARGET, codes=(1,)),
            "ONNX Runtime": timing.python(LOAD_ALL, once, setup=SETUP, rounds=3),
        }
        print(f"{len(models):,} models")
        times = timing.side_by_side(commands)
    one, ten = times["check"], times["check, ten times as many"]
    tally.at_least(times["ONNX Runtime"].seconds / one.seconds, 10, "ONNX Runtime / check")
    tally.at_most(ten.seconds / one.seconds, 12, "ten times as many / check")
    tally.at_most(megabytes_for_copies(100) / megabytes_for_copies(10), 1.25, "memory for 100 large graphs / for 10")
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
