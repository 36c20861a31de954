"""Rows that the search of refusal_rules.py cannot find.

They tie a rank to something else, show only in a later node, or are about nodes that ONNX Runtime does not run.
A runtime gets a row if it refuses each of its models, and loads their healthy twin.
"""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from onnx import ModelProto, helper, numpy_helper

from loader_habits import LoaderProbe
from probed_kernels import FIRST_USUAL_OPSET
from sample_nodes import node, ones
from samples import IR_VERSION, Sample, Source, around, declared
from seeds import sample_of
from signatures import histories

OPEN_BOUND = -(2**63) + 1  # as PyTorch writes it
BACKWARDS = "input0: {from_data: true}, input4: {holds: {max: -1}}"
GATHER_INSTEAD = "use a Gather, with the indices in reverse order"


class WrittenRow(NamedTuple):
    operator: str
    fields: str
    faulty: list[ModelProto]
    healthy: ModelProto


def _model(sample: Sample, source: Source = "fed") -> ModelProto:
    """All but the first input are stored."""
    first = sample.input(0)
    assert first
    return sample.storing(1).with_inputs({0: replace(first, source=source)}).model(infers=False)


def _resize(rank: int, *, by_sizes: bool) -> ModelProto:
    data, scales = ones(1, 2, *[4] * (rank - 2)), np.array([1, 1, *[2] * (rank - 2)])
    operands = (None, scales * data.shape) if by_sizes else (scales.astype(np.float32),)
    return _model(sample_of(node("Resize", 13, data, None, *operands, mode="nearest")))


def _convolved_slice(start: int, end: int, step: int) -> ModelProto:
    """It takes three channels of three or four. A wrong count shows in the Conv that follows."""
    data = ones(1, 3 if end == OPEN_BOUND else 4, 2, 2)
    model = _model(sample_of(node("Slice", 13, data, *(np.array([each]) for each in (start, end, 1, step)))))
    model.graph.initializer.append(numpy_helper.from_array(ones(1, 3, 1, 1), "w"))
    model.graph.node.append(around("Conv", [model.graph.output[0].name, "w"], "z", kernel_shape=[1, 1]))
    model.graph.output[0].name = "z"
    return model


def _stft(*shape: int) -> ModelProto:
    return _model(sample_of(node("STFT", 17, ones(*shape), np.array(4), ones(8), np.array(8))), "open-first")


def _along_a_dynamic_axis() -> Iterator[WrittenRow]:
    """No row can say which axis is dynamic, so such a node is not judged."""
    doubt = 'known: false, refused: "it is refused if the axis that it works along is dynamic: fix that size"'
    split = sample_of(node("SplitToSequence", 11, ones(2, 4, 4), np.array(1), axis=2))
    fields = f"input0: {{static: false}}, input1: {{rank: [0]}}, {doubt}"
    yield WrittenRow("SplitToSequence", fields, [_model(split, "open-last")], _model(split))
    top = sample_of(node("TopK", 11, ones(2, 4, 4), np.array([2]), outputs=2, axis=2))
    yield WrittenRow("TopK", f"input0: {{static_but_batch: false}}, {doubt}", [_model(top, "open-last")], _model(top))


def _reduction(op: str, dtype: str, opset: int) -> ModelProto:
    source, result = declared("x", dtype, [2, 2]), declared("y", dtype, [1, 1])
    graph = helper.make_graph([around(op, ["x"], "y")], "probe", [source], [result])
    return ModelProto(ir_version=IR_VERSION, graph=graph, opset_import=[helper.make_opsetid("", opset)])


def _early_reductions() -> Iterator[WrittenRow]:
    """A runtime that tolerates `early-type` may still test the dtypes of its reductions by their opset."""
    for op, history in histories().items():
        for old, new in itertools.pairwise(history if op.startswith("Reduce") else ()):
            for dtype in sorted(set(new.inputs[0].dtypes) - set(old.inputs[0].dtypes)):
                fields = f'opsets: [1, {new.since - 1}], input0: [{dtype}], refused: "cast to float32 first"'
                faulty = [_reduction(op, dtype, each) for each in (FIRST_USUAL_OPSET, new.since - 1)]
                yield WrittenRow(op, fields, faulty, _reduction(op, "float32", new.since - 1))


def _candidates() -> Iterator[WrittenRow]:
    yield from _early_reductions()
    yield from _along_a_dynamic_axis()
    for slot, by_sizes in (("input2", False), ("input3", True)):
        fields = f"input0: {{rank: [3, 5]}}, {slot}: {{elements: [3, 5]}}"
        faulty = [_resize(rank, by_sizes=by_sizes) for rank in (3, 5)]
        cure = "reshape 'X' to rank 4, and resize two axes at a time"
        yield WrittenRow("Resize", f'{fields}, refused: "{cure}"', faulty, _resize(4, by_sizes=by_sizes))
    for op in ("GlobalAveragePool", "GlobalMaxPool"):
        volume, image = (_model(sample_of(node(op, 13, ones(1, *[2] * count))), "open-first") for count in (4, 3))
        yield WrittenRow(op, "input0: {rank: [5], static: false}, refused: \"reshape 'X' to rank 4\"", [volume], image)
    fields = 'input0: {rank: [3], static: false}, refused: "export the model with fixed shapes"'
    yield WrittenRow("STFT", fields, [_stft(1, 16, 1)], _stft(1, 16))
    forwards = _convolved_slice(0, 3, 1)
    fields = f'{BACKWARDS}, input2: {{holds: {{max: {-(2**31) + 1}}}}}, refused: "{GATHER_INSTEAD}"'
    yield WrittenRow("Slice", fields, [_convolved_slice(-1, OPEN_BOUND, -1)], forwards)
    yield WrittenRow("Slice", f'{BACKWARDS}, warns: "{GATHER_INSTEAD}"', [_convolved_slice(3, 0, -1)], forwards)


def written_rows(loader: LoaderProbe) -> Iterator[tuple[str, str]]:
    """Each with its operator."""
    for row in _candidates():
        if loader.loads(row.healthy) and not any(map(loader.loads, row.faulty)):
            yield row.operator, f"{{{row.fields}}}"
