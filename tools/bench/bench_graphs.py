"""`check` for a runtime, on a published model and on very long graphs with no value_info."""

import sys
from pathlib import Path

from common import corpora, timing
from common.machine import scratch_folder
from common.tally import Tally
from support.build import graph, model, node, tensor

TARGET = ("--target", "onnxruntime-cpu-1.26")
PYTHON = "model = onnx.load(sys.argv[1]); onnx.checker.check_model(model); onnx.shape_inference.infer_shapes(model)"


def write_chain(path: Path, count: int) -> Path:
    nodes = (node(("Add", "Mul")[n % 2], [f"v{n}", "w"], f"v{n + 1}", name=f"node{n}") for n in range(count))
    inputs, outputs = {"v0": "float32[1,8]"}, {f"v{count}": "float32[1,8]"}
    path.write_bytes(model(graph(nodes, inputs, outputs, [tensor("w", "float32[8]")])))
    return path


def main() -> int:
    tally = Tally()
    (recogniser,) = (path for path in corpora.paddle_ocr_models() if "_rec" in path.name)
    commands = {
        "check, PaddleOCR recogniser": timing.audit("check", recogniser, *TARGET),
        "empty C program": timing.empty_program(),
    }
    ours, empty = timing.side_by_side(commands, rounds=201).values()
    tally.at_most(ours.seconds / empty.seconds, 5, "PaddleOCR recogniser / empty program")

    with scratch_folder() as scratch:
        long = write_chain(Path(scratch, "long.onnx"), 100_000)
        longer = write_chain(Path(scratch, "longer.onnx"), 1_000_000)
        commands = {
            "check, 100,000 nodes": timing.audit("check", long, *TARGET),
            "Python, 100,000 nodes": timing.python(PYTHON, long, rounds=5),
            "check, 1,000,000 nodes": timing.audit("check", longer, *TARGET, rounds=5),
        }
        ours, python, tenfold = timing.side_by_side(commands, rounds=15).values()
    tally.at_least(python.seconds / ours.seconds, 10, "Python / check, 100,000 nodes")
    tally.at_most(tenfold.seconds / ours.seconds, 15, "1,000,000 nodes / 100,000 nodes")
    tally.at_most(tenfold.megabytes, 300, "MB for 1,000,000 nodes")
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
