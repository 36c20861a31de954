"""Shapes and peaks inside subgraphs and functions. ONNX Runtime shows only a main graph's values, so each branch that
is taken, each trip and each call is run as a model of its own."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

import real_shapes
from common import corpora, machine, program
from common.tally import Tally
from real_shapes import Arrays

WRAPPED = ["llama-script", "lstm-script", "resnet-script"]
BINDING = {"batch": 3, "seq": 7}
TRIPS = 2


def stored_arrays(graph: onnx.GraphProto) -> dict[str, Any]:
    tensors = {tensor.name: tensor for tensor in graph.initializer}
    tensors |= {node.output[0]: node.attribute[0].t for node in graph.node if node.op_type == "Constant"}
    return {name: numpy_helper.to_array(tensor) for name, tensor in tensors.items()}


def untyped(names: list[str]) -> list[onnx.ValueInfoProto]:
    return [onnx.ValueInfoProto(name=name) for name in names]


def declared(name: str, array: Any) -> onnx.ValueInfoProto:
    return helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(array.dtype), None)


class Observer:
    def __init__(self, model: onnx.ModelProto) -> None:
        self.model = model
        self.shapes: dict[tuple[str, str], list[int]] = {}

    def run_alone(self, graph: onnx.GraphProto, scope: Arrays) -> dict[str, Any]:
        """The outputs of its nodes."""
        read = {name for node in graph.node for name in real_shapes.names_read(node)}
        feeds = {name: array for name, array in scope.items() if name in read}
        inputs = [declared(name, array) for name, array in feeds.items()]
        alone = helper.make_model(
            helper.make_graph(graph.node, "alone", inputs, [], graph.initializer),
            ir_version=self.model.ir_version,
            opset_imports=self.model.opset_import,
            functions=self.model.functions,
        )
        computes = any(node.op_type != "Constant" for node in graph.node)
        values = real_shapes.run(alone, feeds) if computes else {}
        return {name: array for name, array in values.items() if name not in feeds}

    def inner_peaks(self, node: onnx.NodeProto, path: str, scope: Arrays) -> Iterator[int]:
        graphs = {attribute.name: attribute.g for attribute in node.attribute}
        path = f"{path}/{node.name or node.output[0]}"
        if node.op_type == "If":
            taken = "then_branch" if scope[node.input[0]] else "else_branch"
            yield self.peak(graphs[taken], f"{path}/{taken}", {}, scope)
        elif node.op_type == "Loop":
            counter, condition = (value.name for value in graphs["body"].input)
            for trip in range(scope[node.input[0]]):
                feeds = {counter: np.array(trip), condition: np.array(object=True)}
                yield self.peak(graphs["body"], f"{path}/body", feeds, scope)
        for function in self.model.functions:
            if (function.domain, function.name) == (node.domain, node.op_type):
                arguments = {formal: scope[name] for formal, name in zip(function.input, node.input, strict=True)}
                body = helper.make_graph(function.node, "body", [], [])
                yield self.peak(body, f"{node.domain}::{node.op_type}", {}, arguments, set(function.output))

    def peak(
        self, graph: onnx.GraphProto, path: str, feeds: Arrays, outer: Arrays, callers: set[str] | None = None
    ) -> int:
        """Notes the shapes on the way. `callers` are the values whose memory counts outside this graph."""
        values = {**feeds, **self.run_alone(graph, {**outer, **feeds})}
        self.shapes |= {(path, name): list(array.shape) for name, array in values.items()}
        scope = {**outer, **stored_arrays(graph), **values}
        inner = [max(self.inner_peaks(node, path, scope), default=0) for node in graph.node]
        own = {name: array for name, array in values.items() if name not in (callers or ())}
        return real_shapes.peak_bytes(graph, own, inner)


def compare(tally: Tally, model: onnx.ModelProto, feeds: Arrays, label: str) -> int:
    """Returns the number of nested values compared."""
    observer = Observer(model)
    peak = observer.peak(model.graph, "main", feeds, {})
    flags = list(real_shapes.shape_flags(feeds))
    with machine.scratch_folder() as scratch:
        path = Path(scratch) / "model.onnx"
        path.write_bytes(model.SerializeToString())
        ours = {(row["graph"], row["name"]): row["shape"] for row in program.entry("list", path, *flags)["tensors"]}
        activations = program.entry("size", path, *flags)["activations"]
    tally.equal({key: (ours[key], real) for key, real in observer.shapes.items() if ours[key] != real}, {}, label)
    tally.equal((activations["peak_bytes"], activations["unsized"]), (peak, 0), f"{label}: peak")
    return sum(graph != "main" for graph, _ in observer.shapes)


def wrapped(model: onnx.ModelProto, op: str) -> onnx.ModelProto:
    """The same model with all its nodes inside one If, Loop or call."""
    inner = model.graph
    results = [value.name for value in inner.output]
    outputs = [f"outer_{name}" for name in results]
    weights = [*inner.initializer]
    functions = []
    if op == "If":
        branch = helper.make_graph(inner.node, "branch", [], untyped(results))
        weights.append(numpy_helper.from_array(np.array(object=False), "condition"))
        node = helper.make_node(op, ["condition"], outputs, then_branch=branch, else_branch=branch)
    elif op == "Loop":
        counter = helper.make_tensor_value_info("trip", TensorProto.INT64, [])
        condition = helper.make_tensor_value_info("go", TensorProto.BOOL, [])
        body = helper.make_graph(inner.node, "body", [counter, condition], untyped(["go", *results]))
        weights.append(numpy_helper.from_array(np.array(TRIPS), "trips"))
        node = helper.make_node(op, ["trips", ""], outputs, body=body)
    else:
        names = [value.name for value in (*inner.input, *weights)]
        functions.append(helper.make_function("local", op, names, results, inner.node, model.opset_import))
        node = helper.make_node(op, names, outputs, domain="local")
    return helper.make_model(
        helper.make_graph([node], "outer", inner.input, untyped(outputs), weights),
        ir_version=model.ir_version,
        opset_imports=[*model.opset_import, helper.make_opsetid("local", 1)],
        functions=functions,
    )


def cases() -> Iterator[tuple[onnx.ModelProto, Arrays, str]]:
    for path in corpora.exported_models():
        if path.stem in WRAPPED:
            model = onnx.load(path)
            feeds = real_shapes.ones(model, real_shapes.bound_shapes(model, BINDING))
            yield from ((wrapped(model, op), feeds, f"{path.stem} in {op}") for op in ("If", "Loop", "Call"))
    # Silero branches on its sample rate. Stored as a weight, that decides the branch here as in the real run.
    for path in corpora.silero_models():
        for rate, samples in ((16000, 512), (8000, 256)):
            model = onnx.load(path)
            model.graph.initializer.append(numpy_helper.from_array(np.array(rate), "sr"))
            feeds = real_shapes.ones(model, real_shapes.SILERO_SHAPES | {"input": [2, samples]})
            yield model, feeds, f"{path.stem} at {rate} Hz"


def main() -> int:
    tally = Tally()
    counts = [compare(tally, *case) for case in cases()]
    print(f"{sum(counts):,} nested shapes and {len(counts)} peaks compared with ONNX Runtime")
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
