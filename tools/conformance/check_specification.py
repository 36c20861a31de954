"""The default target's verdict on nodes against onnx.checker's.

The models are ONNX's tests as they are, and its one-node tests with an input retyped or with another opset stamped on
them.
"""

import random
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import onnx
from onnx import ModelProto

from common import corpora, program
from common.machine import scratch_folder
from common.tally import Tally

RULES = {"invalid-node", "type-conflict"}
VARIANTS_OF_EACH_KIND = 2
RUNTIME_OPERATOR = re.compile(r"though onnxruntime-[\d.]+ adds it")
SHAPE_ERROR = r"\[ShapeInferenceError\](?!.*(?:TypeInferenceError|unsupported type|inconsistent type))"


def checker_error(model: ModelProto) -> str:
    try:
        onnx.checker.check_model(model, full_check=True)
    except (onnx.checker.ValidationError, onnx.shape_inference.InferenceError, ValueError) as error:
        return " ".join(str(error).split())
    return ""


def variants(model: ModelProto, chance: random.Random) -> Iterator[tuple[str, ModelProto]]:
    tensors = [index for index, value in enumerate(model.graph.input) if value.type.HasField("tensor_type")]
    for _ in range(VARIANTS_OF_EACH_KIND):
        restamped = ModelProto.FromString(model.SerializeToString())
        imported = restamped.opset_import[0]
        imported.version = chance.randint(1, onnx.defs.C.schema_version_map()[imported.domain][1])
        yield f"at opset {imported.version}", restamped
        if tensors:
            retyped = ModelProto.FromString(model.SerializeToString())
            dtype = chance.choice(onnx.TensorProto.DataType.values()[1:])
            chosen = retyped.graph.input[chance.choice(tensors)]
            old = chosen.type.tensor_type.elem_type
            for value in [chosen] if chance.random() < 0.3 else [*retyped.graph.input, *retyped.graph.output]:
                if value.type.tensor_type.elem_type == old:
                    value.type.tensor_type.elem_type = dtype
            yield f"with {chosen.name} as {onnx.TensorProto.DataType.Name(dtype)}", retyped


def cases() -> Iterator[tuple[str, ModelProto]]:
    chance = random.Random(1)
    for path in corpora.onnx_test_models(light=False):
        model = onnx.load(path)
        yield corpora.label(path), model
        if len(model.graph.node) == 1:
            yield from ((f"{corpora.label(path)} {change}", variant) for change, variant in variants(model, chance))


def main() -> int:
    tally = Tally()
    errors: dict[Path, tuple[str, str]] = {}
    with scratch_folder() as scratch:
        for index, (label, model) in enumerate(cases()):
            path = Path(scratch, f"{index}.onnx")
            path.write_bytes(model.SerializeToString())
            errors[path] = (label, checker_error(model))
        entries = program.entries("check", errors, "--target", "onnx")

    set_aside: Counter[str] = Counter()
    for path, (label, error) in errors.items():
        findings = entries[path]["findings"]
        ours = [row["message"] for row in findings if row["rule"] in RULES and row["severity"] == "error"]
        if not ours and re.search(SHAPE_ERROR, error):
            set_aside["a shape or an attribute's value, which only the checker judges"] += 1
        elif not ours and "No Op registered" in error and RUNTIME_OPERATOR.search(str(findings)):
            set_aside["an operator that ONNX Runtime adds to the default domain, which is a warning here"] += 1
        elif not error and ours and all("has the mode" in message for message in ours):
            set_aside["the name of GridSample's mode, which the checker does not read"] += 1
        else:
            tally.expect(bool(ours) == bool(error), f"{label}: {ours[:1] or error[:300]}")
    refused = sum(bool(error) for _, error in errors.values())
    print(f"{len(errors):,} models, of which the checker refuses {refused:,}; set aside: {dict(set_aside)}")
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
