"""`check --target openvino-2026.4` against OpenVINO's own read and compile, for each dtype in each role.

Run it with `tools/dev wide openvino`.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from common.machine import scratch_folder
from common.runtimes import Runtime
from common.tally import Tally
from support.build import ID, constant, graph, model, node, sparse_tensor, tensor
from verdicts import Outcome, compare

TARGET = "openvino-2026.4"


def graphs_of(dtype: str) -> Iterator[tuple[str, bytes]]:
    kind, x, y = f"{dtype}[4]", {"x": "float32[4]"}, {"y": "float32[4]"}
    yield "passed", graph([node("Identity", "x", "y")], {"x": kind}, {"y": kind})
    if "complex" in dtype:
        yield "weight", graph([node("Identity", "w", "y")], outputs={"y": kind}, weights=[tensor("w", kind)])
        return
    widen, add = node("Cast", "w", "c", to=ID["float32"]), node("Add", ["x", "c"], "y")
    yield "input", graph([widen, add], {**x, "w": kind}, y)
    yield "output", graph([node("Cast", "x", "y", to=ID[dtype])], x, {"y": kind})
    yield "weight", graph([widen, add], x, y, [tensor("w", kind)])
    yield "constant", graph([constant("w", kind), widen, add], x, y)
    yield "intermediate", graph([node("Cast", "x", "w", to=ID[dtype]), widen, add], x, y)


def container_graphs() -> Iterator[tuple[str, bytes]]:
    x, y, zero = {"x": "float32[4]"}, {"y": "float32[4]"}, constant("zero", "int64[]")
    first = node("SequenceAt", ["s", "zero"], "y")
    sparse = sparse_tensor(tensor("w", "float32[1]"), tensor("i", "int64[1]"), [4])
    yield "sequence-inside", graph([zero, node("SequenceConstruct", "x", "s"), first], x, y)
    yield "sequence-input", graph([zero, first], {"s": "sequence<float32[4]>"}, y)
    yield "sequence-output", graph([node("SequenceConstruct", "x", "s")], x, {"s": "sequence<float32[4]>"})
    yield "optional-input", graph([node("OptionalGetElement", "o", "y")], {"o": "optional<float32[4]>"}, y)
    yield "sparse-weight", graph([node("Add", ["x", "w"], "y")], x, y, [sparse])


def main() -> int:
    graphs = {f"{dtype}-{role}": main for dtype in ID for role, main in graphs_of(dtype)} | dict(container_graphs())
    tally = Tally()
    with scratch_folder() as folder, Runtime(TARGET) as runtime:
        refusals = {}
        for name, main_graph in graphs.items():
            path = Path(folder, f"{name}.onnx")
            path.write_bytes(model(main_graph, opset=25, ir=13))
            refusals[path] = Outcome(runtime.load(path).error)
        compare(TARGET, refusals, {}, tally)
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
