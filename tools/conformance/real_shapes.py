"""The shapes that ONNX Runtime gives every value of a model's main graph, and ours beside them."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime

from common import program
from common.feeds import fed_inputs

Arrays = Mapping[str, Any]
Shape = list[int | str | None] | None

SILERO_SHAPES = {"input": [2, 512], "sr": [], "state": [2, 2, 128], "h": [2, 2, 64], "c": [2, 2, 64]}


def bound_shapes(model: onnx.ModelProto, binding: dict[str, int]) -> dict[str, list[int]]:
    return {
        value.name: [dim.dim_value or binding[dim.dim_param or "batch"] for dim in value.type.tensor_type.shape.dim]
        for value in fed_inputs(model)
    }


def ones(model: onnx.ModelProto, shapes: Mapping[str, list[int]]) -> dict[str, Any]:
    """One is a valid token, mask and index alike."""
    return {
        value.name: np.ones(shapes[value.name], onnx.helper.tensor_dtype_to_np_dtype(value.type.tensor_type.elem_type))
        for value in fed_inputs(model)
    }


def run(model: onnx.ModelProto, feeds: Arrays) -> dict[str, Any]:
    """The inputs and the output of every node but Constant, with no optimization. Raises if the model cannot run."""
    exposed = onnx.ModelProto()
    exposed.CopyFrom(model)
    names = [name for node in model.graph.node if node.op_type != "Constant" for name in node.output if name]
    declared = {value.name for value in model.graph.output}
    exposed.graph.output.extend(onnx.ValueInfoProto(name=name) for name in names if name not in declared)
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    session = onnxruntime.InferenceSession(exposed.SerializeToString(), options, providers=["CPUExecutionProvider"])
    return {**feeds, **dict(zip(names, session.run(names, dict(feeds)), strict=True))}


def shape_flags(feeds: Arrays) -> Iterator[str]:
    for name, array in feeds.items():
        if array.ndim:
            yield from ("--shape", f"{name}={'x'.join(map(str, array.shape))}")


def inferred(path: Path, *options: str) -> dict[str, Shape]:
    rows = program.entry("list", path, *options)["tensors"]
    return {row["name"]: row["shape"] for row in rows if row["graph"] == "main"}


def agrees(shape: Shape, real: tuple[int, ...], names: Mapping[str, int] | None = None) -> bool:
    """Whether all that `shape` claims is true. It makes a claim with each of `names` too."""
    if shape is None:
        return True
    claims = [(names or {}).get(dim) if isinstance(dim, str) else dim for dim in shape]
    return len(shape) == len(real) and all(claim in (None, size) for claim, size in zip(claims, real, strict=True))


def names_read(node: onnx.NodeProto) -> Iterator[str]:
    """Its inputs, and all that its subgraphs read or give."""
    yield from node.input
    for attribute in node.attribute:
        yield from (value.name for value in attribute.g.output)
        for inner in attribute.g.node:
            yield from names_read(inner)


def peak_bytes(graph: onnx.GraphProto, values: Arrays, inner_peaks: Sequence[int] | None = None) -> int:
    """By the definition in docs/shapes.md. `inner_peaks` has one for each node. Only tensors have a size."""
    first = {name: index for index, node in enumerate(graph.node) for name in node.output}
    last = {name: index for index, node in enumerate(graph.node) for name in names_read(node)}
    last |= {value.name: len(graph.node) - 1 for value in graph.output}
    alive = np.array(inner_peaks or [0] * len(graph.node), np.int64)
    for name, array in values.items():
        if isinstance(array, np.ndarray):
            start = first.get(name, 0)
            alive[start : last.get(name, start) + 1] += array.nbytes
    return int(alive.max(initial=0))
