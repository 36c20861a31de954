"""ONNX's one-node tests with one attribute changed, added or removed."""

import copy
from collections.abc import Iterable, Iterator
from pathlib import Path

import onnx
from onnx import AttributeProto, helper, numpy_helper

import trials
from variants import Named, without_output_types

SMALL_INPUT = 16


def _other_values(attribute: AttributeProto) -> dict[str, object]:
    value = helper.get_attribute_value(attribute)
    if attribute.type == AttributeProto.INT:
        return {str(other): other for other in (-9, -1, 0, 1, 2, 9) if other != value}
    if attribute.type == AttributeProto.FLOAT:
        return {"zero": 0.0, "negative": -1.0}
    if attribute.type == AttributeProto.STRING:
        return {"unheard": "unheard", "case": value.swapcase(), "empty": ""}
    if attribute.type == AttributeProto.STRINGS and value:
        return {"unheard": [b"unheard", *value[1:]], "case": [each.swapcase() for each in value], "long": value * 2}
    if attribute.type == AttributeProto.INTS and value:
        firsts = {str(first): [first, *value[1:]] for first in (-9, -1, 0, 9) if first != value[0]}
        return {**firsts, "long": [*value, value[-1]], **({"short": value[1:]} if value[1:] else {})}
    return {}


def _with_constant_inputs(model: onnx.ModelProto) -> onnx.ModelProto:
    """Small inputs after the first, such as axes and shapes, become weights, as an exporter writes them."""
    variant = without_output_types(copy.deepcopy(model))
    inputs = trials.test_inputs(Path(model.doc_string))
    for each in variant.graph.input[1:]:
        if each.type.HasField("tensor_type") and inputs[each.name].size <= SMALL_INPUT:
            variant.graph.initializer.append(numpy_helper.from_array(inputs[each.name], each.name))
            variant.graph.input.remove(each)
    variant.ir_version = max(variant.ir_version, 4)
    return variant


def mutated(models: Iterable[Named]) -> Iterator[Named]:
    """Each attribute of an operator is tried once for each opset and rank: on the first test that states it, or else
    from its default.
    """
    seen = set()
    tests = [(name, _with_constant_inputs(model)) for name, model in models]
    for from_default in (False, True):
        for name, model in tests:
            node, opset = model.graph.node[0], model.opset_import[0].version
            schema = onnx.defs.get_schema(node.op_type, opset, node.domain)
            defaults = [each.default_value for _, each in sorted(schema.attributes.items()) if each.default_value.name]
            ranks = tuple(len(each.type.tensor_type.shape.dim) for each in model.graph.input[:1])
            for attribute in defaults if from_default else node.attribute:
                if (key := (node.op_type, opset, ranks, attribute.name)) in seen:
                    continue
                seen.add(key)
                others = [each for each in node.attribute if each.name != attribute.name]
                for label, value in {**_other_values(attribute), **({} if from_default else {"absent": None})}.items():
                    variant = copy.deepcopy(model)
                    del variant.graph.node[0].attribute[:]
                    variant.graph.node[0].attribute.extend(others)
                    if value is not None:
                        variant.graph.node[0].attribute.append(helper.make_attribute(attribute.name, value))
                    yield f"{name}-{attribute.name}={label}", variant
