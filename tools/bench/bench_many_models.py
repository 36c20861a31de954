"""One `check` of ONNX's test models, beside loading them in ONNX Runtime; then ten times as many."""

import shutil
import sys
from pathlib import Path

from common import corpora, program, timing
from common.machine import scratch_folder
from common.tally import Tally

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
    tally.at_most((ten.megabytes - one.megabytes) * 1e6 / (9 * len(models)), 1000, "bytes kept for each model done")
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
