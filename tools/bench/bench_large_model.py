"""`check` on 1.5 GB of inline weights, beside an empty C program and Python's onnx.load."""

import os
import random
import sys
from pathlib import Path

from common import program, timing
from common.machine import scratch_folder
from common.tally import Tally
from support import build, wire

WEIGHTS = 300
SIDE = 1118  # 300 square float32 matrices of this side take 1.5 GB


def write_model(path: Path) -> None:
    """A chain of MatMul nodes, with fields in the order that exporters write them."""
    generator = random.Random(1)
    values = build.pack("float32", [generator.gauss(0, 0.02) for _ in range(SIDE)]) * SIDE
    names = [f"model.layers.{index}.weight" for index in range(WEIGHTS)]
    nodes = [
        build.node("MatMul", [f"h{index}", name], f"h{index + 1}", name=f"/model/layers.{index}/MatMul")
        for index, name in enumerate(names)
    ]
    tensors = [
        build.tensor_header(name, f"float32[{SIDE},{SIDE}]") + wire.header(build.RAW_DATA, len(values))
        for name in names
    ]
    pieces = [wire.repeated(1, nodes)]
    for tensor in tensors:
        pieces += [wire.header(5, len(tensor) + len(values)) + tensor, values]
    pieces.append(
        build.graph(inputs={"h0": f"float32[batch,{SIDE}]"}, outputs={f"h{WEIGHTS}": f"float32[batch,{SIDE}]"})
    )
    with path.open("wb") as file:
        file.write(wire.field(1, 10) + wire.header(7, sum(map(len, pieces))))
        file.writelines(pieces)
        file.write(build.model(None, ir=None))
        file.flush()
        os.fsync(file.fileno())


def main() -> int:
    tally = Tally()
    with scratch_folder() as folder:
        path = Path(folder, "large.onnx")
        write_model(path)
        tally.equal(program.entry("size", path)["weights"]["bytes"], WEIGHTS * SIDE * SIDE * 4, "bytes of weights")
        print(f"{path.stat().st_size:,} bytes, {WEIGHTS} weights, warm cache")
        commands = {
            "check": timing.audit("check", path),
            "check for ONNX Runtime": timing.audit("check", path, "--target", "onnxruntime-cpu-1.26"),
            "empty C program": timing.empty_program(),
            "onnx.load": timing.python("onnx.load(sys.argv[1])", path, rounds=3),
        }
        times = timing.side_by_side(commands, rounds=201)
    tally.at_most(times["check"].seconds / times["empty C program"].seconds, 5, "check / empty C program")
    tally.at_least(times["onnx.load"].seconds / times["check"].seconds, 300, "onnx.load / check")
    tally.at_most(times["check"].megabytes, 8, "megabytes of check")
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
