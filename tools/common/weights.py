"""A model's weights as onnx and numpy see them."""

from collections.abc import Iterator
from typing import Any

import ml_dtypes
import numpy as np
import onnx
from onnx import numpy_helper

Array = np.ndarray[Any, Any]

# The ids of IR 14, which is newer than the installed onnx package.
NEWER_DTYPES = {np.dtype(ml_dtypes.float6_e2m3fn): 27, np.dtype(ml_dtypes.float6_e3m2fn): 28}

CONSTANT_FORMS = {"value_float": np.float32, "value_int": np.int64, "value_string": object}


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
