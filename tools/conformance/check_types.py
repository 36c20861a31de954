"""Inferred types against onnx's own inference, on models stripped of value_info and of their outputs' types."""

import sys
from collections.abc import Iterator
from pathlib import Path

import onnx
from onnx import GraphProto, ModelProto, TypeProto

from common import corpora, program
from common.machine import scratch_folder
from common.tally import Tally
from support.build import DTYPES

NAMES = dict(enumerate(DTYPES, 1))
Types = dict[tuple[str, str], str]  # by graph and name


def graphs(graph: GraphProto, path: str = "main") -> Iterator[tuple[str, GraphProto]]:
    yield path, graph
    for node in graph.node:
        for attribute in node.attribute:
            if attribute.HasField("g"):
                yield from graphs(attribute.g, f"{path}/{node.name or node.output[0]}/{attribute.name}")


def type_text(proto: TypeProto) -> str | None:
    """None unless every part is known."""
    kind = proto.WhichOneof("value")
    if kind == "tensor_type":
        return NAMES.get(proto.tensor_type.elem_type)
    if kind == "map_type":
        held = type_text(proto.map_type.value_type)
        return held and f"map<{NAMES[proto.map_type.key_type]},{held}>"
    if kind in ("sequence_type", "optional_type"):
        held = type_text(getattr(proto, kind).elem_type)
        return held and f"{kind.removesuffix('_type')}<{held}>"
    return None


def declared_types(model: ModelProto, *, with_infos: bool) -> Types:
    return {
        (path, value.name): text
        for path, graph in graphs(model.graph)
        for value in [*graph.output, *(graph.value_info if with_infos else [])]
        if (text := type_text(value.type))
    }


def strip(model: ModelProto) -> None:
    for _, graph in graphs(model.graph):
        del graph.value_info[:]
        for output in graph.output:
            output.ClearField("type")
    for function in model.functions:
        del function.value_info[:]


def main() -> int:
    tally = Tally()
    test_models = set(corpora.onnx_test_models())
    expected: dict[Path, tuple[str, Types]] = {}
    with scratch_folder() as scratch:
        for index, source in enumerate(corpora.all_models()):
            model = onnx.load(source, load_external_data=False)
            # Where onnx infers nothing, the declared outputs of its own tests are the reference.
            stated = declared_types(model, with_infos=False) if source in test_models else {}
            strip(model)
            path = Path(scratch, f"{index}.onnx")
            path.write_bytes(model.SerializeToString())
            inferred = declared_types(onnx.shape_inference.infer_shapes(model), with_infos=True)
            expected[path] = (corpora.label(source), stated | inferred)
        listings = program.entries("list", expected)

    compared = values = 0
    for path, (label, types) in expected.items():
        ours = {(row["graph"], row["name"]): row for row in listings[path]["tensors"]}
        wrong = {key: (ours[key]["type"], text) for key, text in types.items() if ours[key]["type"] != text}
        tally.expect(not wrong, f"{label}: ours and onnx's differ: {list(wrong.items())[:3]}")
        unknown = [key for key, row in ours.items() if row["origin"] == "unknown"]
        tally.expect(not unknown, f"{label}: unresolved: {unknown[:3]}")
        compared += len(types)
        values += len(ours)
    print(f"{len(expected):,} models, {values:,} values, of which {compared:,} computed ones have a type in onnx")
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
