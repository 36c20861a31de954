"""More models from ONNX's one-node tests: other dtypes, other opsets, and other ways to hold the node."""

import copy
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import onnx
from onnx import ModelProto, TensorProto, helper

from common import corpora

Named = tuple[str, ModelProto]
DTYPES = {name.lower(): number for name, number in TensorProto.DataType.items() if number}


def onnx_tests(*, light: bool = True) -> Iterator[Named]:
    """The doc_string of each is its path, by which its variants find its inputs."""
    for path in corpora.onnx_test_models(light=light):
        model = onnx.load(path)
        model.doc_string = str(path)
        yield corpora.label(path), model


def one_node_tests() -> Iterator[Named]:
    for name, model in onnx_tests(light=False):
        if len(model.graph.node) == 1 and not model.graph.initializer:
            yield name, model


def distinct(models: Iterable[Named], *, by_attributes: bool) -> Iterator[Named]:
    """The first of each operator, opset and list of operand types; and of each set of attribute names, if asked."""
    seen = set()
    for name, model in models:
        node = model.graph.node[0]
        key = (
            node.op_type,
            str(model.opset_import),
            tuple(map(bool, [*node.input, *node.output])),
            tuple(each.type.tensor_type.elem_type for each in [*model.graph.input, *model.graph.output]),
            tuple(sorted(attribute.name for attribute in node.attribute)) if by_attributes else (),
        )
        if key not in seen:
            seen.add(key)
            yield name, model


def leaf_of(declared: onnx.TypeProto) -> onnx.TypeProto.Tensor:
    while (kind := declared.WhichOneof("value")) in ("sequence_type", "optional_type"):
        declared = getattr(declared, kind).elem_type
    return declared.tensor_type if kind == "tensor_type" else onnx.TypeProto.Tensor()


def without_output_types(model: ModelProto) -> ModelProto:
    """So that a refusal is for the operands, and not for a stale declaration."""
    for output in model.graph.output:
        output.ClearField("type")
    return model


def retyped(models: Iterable[Named], slot: int = 0) -> Iterator[Named]:
    """Input `slot`, and every later one of the same dtype, gets each other dtype in turn."""
    for name, model in models:
        if slot >= len(model.graph.input):
            continue
        old = leaf_of(model.graph.input[slot].type).elem_type
        for dtype_name, dtype in DTYPES.items():
            if old and dtype != old:
                variant = without_output_types(copy.deepcopy(model))
                for leaf in (leaf_of(each.type) for each in variant.graph.input[slot:]):
                    leaf.elem_type = dtype if leaf.elem_type == old else leaf.elem_type
                yield f"{name}-input{slot}-{dtype_name}", variant


def at_opsets(models: Iterable[Named], opsets: Sequence[int]) -> Iterator[Named]:
    for name, model in models:
        for opset in opsets if not model.graph.node[0].domain else ():
            variant = copy.deepcopy(model)
            del variant.opset_import[:]
            variant.opset_import.append(helper.make_opsetid("", opset))
            variant.ir_version = min(variant.ir_version, 10)
            yield f"{name}-opset{opset}", variant


def in_function(model: ModelProto) -> ModelProto:
    """The node moves into a local function, and gets its attributes by reference."""
    variant = copy.deepcopy(model)
    call = variant.graph.node[0]
    node = copy.deepcopy(call)
    passed = [attribute for attribute in node.attribute if attribute.type != onnx.AttributeProto.GRAPH]
    for attribute in passed:
        attribute.CopyFrom(onnx.AttributeProto(name=attribute.name, type=attribute.type, ref_attr_name=attribute.name))
    inputs, outputs = (list(dict.fromkeys(filter(None, names))) for names in (node.input, node.output))
    names = [attribute.name for attribute in passed]
    variant.functions.append(
        helper.make_function("local", "Wrapped", inputs, outputs, [node], variant.opset_import, names)
    )
    arguments = [attribute for attribute in call.attribute if attribute.name in names]
    call.CopyFrom(onnx.NodeProto(op_type="Wrapped", domain="local", input=inputs, output=outputs, attribute=arguments))
    variant.opset_import.append(helper.make_opsetid("local", 1))
    variant.ir_version = max(variant.ir_version, 8)
    return variant


def in_branch(model: ModelProto) -> ModelProto:
    """The node moves into both branches of an If, which give only their condition: its result goes unused."""
    variant = copy.deepcopy(model)
    graph = variant.graph
    body = [*graph.node, helper.make_node("Not", ["the_condition"], ["opposite"])]
    branch = helper.make_graph(body, "branch", [], [helper.make_tensor_value_info("opposite", TensorProto.BOOL, [])])
    graph.node[0].CopyFrom(
        helper.make_node("If", ["the_condition"], ["chosen"], then_branch=branch, else_branch=branch)
    )
    graph.input.append(helper.make_tensor_value_info("the_condition", TensorProto.BOOL, []))
    del graph.output[:]
    graph.output.append(helper.make_tensor_value_info("chosen", TensorProto.BOOL, []))
    if all(each.domain for each in variant.opset_import):
        variant.opset_import.append(helper.make_opsetid("", 13))
    return variant


def out_of_order(model: ModelProto) -> ModelProto:
    """The first input comes through an Identity that stands after the node."""
    variant = copy.deepcopy(model)
    if variant.graph.input:
        first, node = variant.graph.input[0].name, variant.graph.node[0]
        node.input[:] = ["after" if name == first else name for name in node.input]
        variant.graph.node.append(helper.make_node("Identity", [first], ["after"]))
    return variant


def wrapped(models: Iterable[Named]) -> Iterator[Named]:
    for name, model in models:
        for wrap in (in_function, in_branch, out_of_order):
            yield f"{name}-{wrap.__name__}", wrap(model)


def save(models: Iterable[Named], folder: str) -> list[Path]:
    """Nodes of the main graph that have no name get one, so that the runtime can say which it blames."""
    paths = []
    for name, model in models:
        for index, node in enumerate(model.graph.node):
            node.name = node.name or f"unnamed{index}"
        paths.append(Path(folder, f"{name}.onnx"))
        paths[-1].write_bytes(model.SerializeToString())
    return sorted(set(paths))
