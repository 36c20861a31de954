"""The healthy nodes from which probing starts: ONNX's node tests, a few that they lack, and each schema's bare node."""

import functools
from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import AttributeProto, helper, numpy_helper

import sample_nodes
from common import corpora
from probes import PLACEHOLDERS
from sample_nodes import BYTE, BYTE_IMAGE, BYTE_MATRIX, IMAGE, SCALE, Node, floats, node, ones
from samples import Operand, Sample, around, branch, declared, usual_dtype
from signatures import histories, signature

LARGEST_INPUT_BYTES = 1 << 16


def _integers(*values: int) -> sample_nodes.Array:
    return np.array(values, np.int64)


def _control_flow() -> Iterator[Node]:
    """Those of ONNX's tests have bodies that only some runtimes and opsets take."""
    sides = {
        f"{side}_branch": branch(around("Constant", [], side, value=numpy_helper.from_array(ones(2))))
        for side in ("then", "else")
    }
    yield node("If", 11, ones(dtype="bool"), **sides)
    state, after = declared("state", "float32", [2]), declared("after", "float32", [2])
    turn = [declared("turn", "int64", []), declared("go", "bool", []), state]
    steps = [around("Not", ["go"], "more"), around("Add", ["state", "state"], "after")]
    body = helper.make_graph(steps, "body", turn, [declared("more", "bool", []), after])
    yield node("Loop", 11, ones(dtype="int64"), ones(dtype="bool"), ones(2), body=body)


def _written() -> Iterator[Node]:
    """Operators that no test has alone in a graph, and the forms that exporters write and no test has."""
    hidden, row, quantized = ones(1, 2, 8), ones(8), (BYTE_IMAGE, SCALE, BYTE)
    attention = sample_nodes.FUSED_ATTENTION.named("Attention").but(qkv_hidden_sizes=[64, 64, 64])
    heads = sample_nodes.MULTI_HEAD.named("MultiHeadAttention")
    yield from _control_flow()
    yield from (each for each in vars(sample_nodes).values() if isinstance(each, Node))
    yield from (each.named(f"ai.onnx.ml.{each.operator}") for each in sample_nodes.CLASSICAL)
    yield sample_nodes.matmul_nbits()
    yield sample_nodes.CONV.but(input2=ones(2), kernel_shape=[3, 3])
    yield node("ConvTranspose", 11, IMAGE, sample_nodes.FILTER, ones(2), kernel_shape=[3, 3])
    yield sample_nodes.QLINEAR_CONV.but(input8=ones(2, dtype="int32"), kernel_shape=[3, 3])
    yield node("Pad", 2, IMAGE, pads=[0, 0, 1, 1] * 2, mode="constant")
    yield node("Unsqueeze", 11, IMAGE, axes=[2])
    yield node("ConstantOfShape", 9, _integers(2, 3), value=numpy_helper.from_array(ones(1)))
    yield node("Dropout", 12, IMAGE, np.array(0.5, np.float32), np.array(False))
    yield node("GlobalLpPool", 2, IMAGE)
    yield node("MaxRoiPool", 1, IMAGE, floats(0, 0, 0, 2, 2)[None], pooled_shape=[2, 2])
    yield node("Multinomial", 7, ones(1, 3))
    yield node("Upsample", 9, IMAGE, floats(1, 1, 2, 2), mode="nearest")
    yield node("Resize", 10, IMAGE, floats(1, 1, 2, 2), mode="nearest")
    yield sample_nodes.RESIZE.but(mode="nearest")
    yield node("GroupNormalization", 18, IMAGE, ones(2), ones(2), num_groups=2)
    yield node("SimplifiedLayerNormalization", 1, hidden, row, axis=-1, epsilon=1e-5)
    yield node("STFT", 17, ones(1, 16), np.array(4), ones(8), np.array(8))
    yield node("TopK", 11, ones(3, 4), _integers(2), outputs=2, axis=1)
    for kind in ("Normal", "Uniform"):
        yield from (node(f"Random{kind}", 1, shape=[2, 3]), node(f"Random{kind}Like", 1, IMAGE))
    for direction in (sample_nodes.RNN, sample_nodes.GRU, sample_nodes.LSTM):
        yield direction.but(input3=ones(1, 2 * direction.parts["input1"].shape[1]), input5=ones(1, 2, 4))
    for each in (
        *(node(op, 1, hidden) for op in ("Gelu", "FastGelu", "QuickGelu")),
        *(node(op, 1, hidden, row) for op in ("BiasGelu", "FastGelu")),
        node("BiasAdd", 1, ones(1, 2, 320), ones(320), ones(1, 2, 320)),
        node("BiasSplitGelu", 1, ones(1, 2, 2560), ones(2560)),
        node("FusedMatMul", 1, ones(2, 2), ones(2, 2)),
        node("FusedGemm", 1, ones(2, 2), ones(2, 2), ones(2), activation="Relu"),
        node("SkipLayerNormalization", 1, hidden, hidden, row, row, epsilon=1e-5),
        node("SkipSimplifiedLayerNormalization", 1, hidden, hidden, row, epsilon=1e-5),
        node(
            "EmbedLayerNormalization", 1, *[ones(1, 2, dtype="int32")] * 2, *[ones(4, 8)] * 3, row, row, outputs=2
        ).but(epsilon=1e-5),
        attention,
        attention.but(input3=ones(1, 2, dtype="int32")),
        attention.but(input5=ones(1, 2, 2, 2)),
        heads.but(input3=ones(24)),
        heads.but(input4=ones(1, 2, dtype="int32")),
        heads.but(input5=ones(1, 2, 2, 2)),
        node("RotaryEmbedding", 1, ones(1, 2, 2, 8), _integers(0, 1)[None], ones(4, 4), ones(4, 4)),
        node("GroupQueryAttention", 1, *[ones(1, 1, 16)] * 3, *[ones(1, 2, 1, 8)] * 2, outputs=3).but(
            input5=ones(1, dtype="int32"), input6=np.array([2], np.int32), num_heads=2, kv_num_heads=2
        ),
        node("QuantizeLinear", 1, IMAGE, SCALE, BYTE),
        node("DequantizeLinear", 1, *quantized),
        *(node(op, 1, *quantized, *quantized, SCALE, BYTE) for op in ("QLinearAdd", "QLinearMul")),
        *(node(f"QLinear{op}", 1, *quantized, SCALE, BYTE) for op in ("Sigmoid", "LeakyRelu", "GlobalAveragePool")),
        node("QLinearAveragePool", 1, *quantized, SCALE, BYTE, kernel_shape=[2, 2]),
        node("QLinearSoftmax", 1, *quantized, SCALE, BYTE, opset=13),
        node("QLinearConcat", 1, SCALE, BYTE, *quantized, *quantized, axis=1),
        node("QGemm", 1, *(BYTE_MATRIX, SCALE, BYTE) * 2, ones(2, dtype="int32"), SCALE, BYTE, transB=1),
        node("DynamicQuantizeMatMul", 1, ones(2, 2), BYTE_MATRIX, SCALE, BYTE),
        node("MatMulIntegerToFloat", 1, BYTE_MATRIX, BYTE_MATRIX, SCALE, SCALE, BYTE, BYTE),
    ):
        yield each.named(f"com.microsoft.{each.operator}")


def sample_of(written: Node) -> Sample:
    inputs = written.inputs()
    attributes = {key: value for key, value in written.parts.items() if key not in inputs and value is not None}
    protos = {key: helper.make_attribute(key, value) for key, value in attributes.items()}
    sample = Sample(written.operator, written.since, (), protos, (True,) * written.outputs)
    return sample.with_inputs({int(key[5:]): Operand(value) for key, value in inputs.items()})


def _of_test(path: Path) -> Sample | None:
    model = onnx.load(path)
    files = [path.parent / f"test_data_set_0/input_{index}.pb" for index in range(len(model.graph.input))]
    if len(model.graph.node) != 1 or any(file.stat().st_size > LARGEST_INPUT_BYTES for file in files):
        return None
    operands = {}
    for each, file in zip(model.graph.input, files, strict=True):
        if each.type.HasField("tensor_type"):
            operands[each.name] = Operand(numpy_helper.to_array(onnx.load_tensor(file)))
        elif each.type.HasField("sequence_type") and (
            held := onnx.SequenceProto.FromString(file.read_bytes()).tensor_values
        ):
            operands[each.name] = Operand(numpy_helper.to_array(held[0]), is_sequence=True)
        else:
            return None
    (only,) = model.graph.node
    opset = next(each.version for each in model.opset_import if each.domain == only.domain)
    attributes = {each.name: each for each in only.attribute}
    operator = f"{only.domain}.{only.op_type}".lstrip(".")
    return Sample(operator, opset, tuple(map(operands.get, only.input)), attributes, tuple(map(bool, only.output)))


def _sequences() -> Iterator[Sample]:
    held, index = Operand(ones(2, 2), is_sequence=True), Operand(np.array(0))
    yield from (Sample(op, 11, (held, index), {}) for op in ("SequenceAt", "SequenceErase"))
    yield Sample("SequenceEmpty", 11, (), {})
    yield Sample("SequenceLength", 11, (held,), {})
    yield Sample("SequenceConstruct", 11, (Operand(ones(2)), Operand(ones(2))), {})
    yield Sample("ConcatFromSequence", 11, (held,), {"axis": helper.make_attribute("axis", 0)})


def in_float32(sample: Sample, dtypes: Container[str]) -> Iterator[Sample]:
    """The same node, if it has one of these."""
    wide = {slot: each.retyped("float32") for slot, each in sample.operands() if each.dtype in dtypes}
    if wide and (narrow := sample.with_inputs(wide)).results is not None:
        yield narrow


@functools.cache
def seeds() -> dict[str, list[Sample]]:
    """By operator. Every input is fed. Some operators are tested in float64 only."""
    tests = (_of_test(path) for path in corpora.onnx_test_models() if path.parent.parent.name == "node")
    found: dict[str, list[Sample]] = defaultdict(list)
    for sample in (*map(sample_of, _written()), *_sequences(), *filter(None, tests)):
        if sample.results is not None:
            found[sample.operator] += [*in_float32(sample, ["float64"]), sample]
    return found


def bare(operator: str, opset: int) -> Sample:
    """It has what its schema requires, and no more."""
    schema = signature(operator, opset)
    inputs = {
        slot: Operand(ones(2, 2, dtype=usual_dtype(formal.dtypes)), is_sequence=not formal.is_tensor)
        for slot, formal in enumerate(schema.inputs)
        if not formal.is_optional
    }
    attributes = {
        name: helper.make_attribute(name, PLACEHOLDERS[kind])
        for name, (kind, is_required) in schema.attributes.items()
        if is_required and kind in PLACEHOLDERS
    }
    outputs = tuple(True for slot, formal in enumerate(schema.outputs) if not slot or not formal.is_optional)
    return Sample(operator, opset, (), attributes, outputs, is_bare=True).with_inputs(inputs)


def _as_attribute(name: str, kind: int, array: sample_nodes.Array) -> AttributeProto:
    is_list = kind in (AttributeProto.INTS, AttributeProto.FLOATS)
    values: list[Any] = (
        array.astype(int if kind in (AttributeProto.INT, AttributeProto.INTS) else float).ravel().tolist()
    )
    return helper.make_attribute(name, values if is_list else values[0], attr_type=kind)


def at_opset(sample: Sample, opset: int) -> Sample | None:
    """What was an attribute before it became an input of the same name, such as `axes`, turns back into one."""
    if opset < histories()[sample.operator][0].since:
        return None
    schema, moved = signature(sample.operator, opset), replace(sample, opset=opset)
    for slot, operand in sample.operands():
        name = sample.signature.formal("input", slot).name.lower()
        if slot >= len(schema.inputs) and name in schema.attributes and operand.array.size:
            attribute = _as_attribute(name, schema.attributes[name][0], operand.array)
            moved = moved.with_inputs({slot: None}).with_attribute(name, attribute)
    moved = replace(moved, attributes={key: each for key, each in moved.attributes.items() if key in schema.attributes})
    return moved if moved.results is not None else None
