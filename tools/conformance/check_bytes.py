"""Tensors, elements and bytes by dtype equal a count of every weight with onnx and numpy."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import numpy_helper

from common import corpora, program
from common.tally import Tally

Array = np.ndarray[Any, Any]

CONSTANT_FORMS = {"value_float": np.float32, "value_int": np.int64, "value_string": object}
NUMPY_NAMES = {"object": "string", "float4e2m1fn": "float4e2m1", "float8e8m0fnu": "float8e8m0"}


def stored_arrays(message: Any) -> Iterator[Array]:
    """By reflection, so that no place where a tensor can stand is left out."""
    if isinstance(message, onnx.TensorProto):
        yield numpy_helper.to_array(message)
        return
    if isinstance(message, onnx.NodeProto) and message.op_type == "Constant" and message.domain in ("", "ai.onnx"):
        for attribute in message.attribute:
            if (dtype := CONSTANT_FORMS.get(attribute.name.removesuffix("s"))) and not attribute.ref_attr_name:
                yield np.array(onnx.helper.get_attribute_value(attribute), dtype)
    for field, value in message.ListFields():
        if field.message_type and field.message_type.name != "ValueInfoProto":
            for child in [value] if hasattr(value, "ListFields") else value:
                yield from stored_arrays(child)


def stored_bytes(array: Array) -> int:
    if array.dtype == object:
        return sum(len(text.encode() if isinstance(text, str) else text) for text in array.flat)
    return len(numpy_helper.from_array(array).raw_data)


def count(path: Path) -> dict[str, dict[str, int]]:
    by_dtype: dict[str, dict[str, int]] = {}
    for array in stored_arrays(onnx.load(path)):
        name = array.dtype.name.replace("_", "")
        totals = by_dtype.setdefault(NUMPY_NAMES.get(name, name), {"tensors": 0, "elements": 0, "bytes": 0})
        totals["tensors"] += 1
        totals["elements"] += array.size
        totals["bytes"] += stored_bytes(array)
    return by_dtype


def main() -> int:
    tally = Tally()
    tensors = 0
    for path, entry in program.entries("size", corpora.all_models()).items():
        expected = count(path)
        totals = {key: sum(row[key] for row in expected.values()) for key in ("tensors", "elements", "bytes")}
        weights = entry.get("weights", {})
        tally.equal(
            {key: weights.get(key) for key in [*totals, "by_dtype"]},
            {**totals, "by_dtype": expected},
            corpora.label(path),
        )
        tensors += totals["tensors"]
    print(f"{tensors:,} weights in {tally.passed + tally.failed:,} models")
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
