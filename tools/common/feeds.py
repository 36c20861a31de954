"""Inputs for a run, and the form in which tensors travel to and from a release's worker (see release_worker.py)."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

# By name: an array, a list of arrays for a sequence, or None for an empty optional.
Feeds = Mapping[str, Any]


def fed_inputs(model: onnx.ModelProto) -> list[onnx.ValueInfoProto]:
    weights = {each.name for each in model.graph.initializer}
    weights.update(each.values.name for each in model.graph.sparse_initializer)
    return [each for each in model.graph.input if each.name not in weights]


def _invent(declared: onnx.TypeProto, size: int) -> Any:
    if declared.HasField("optional_type"):
        return _invent(declared.optional_type.elem_type, size)
    if declared.HasField("sequence_type"):
        return [_invent(declared.sequence_type.elem_type, size)]
    tensor = declared.tensor_type
    shape = [dim.dim_value if dim.HasField("dim_value") and dim.dim_value >= 0 else size for dim in tensor.shape.dim]
    if tensor.elem_type == TensorProto.STRING:
        return np.full(shape, "1", object)
    is_index = tensor.elem_type in (TensorProto.INT32, TensorProto.INT64)
    return np.full(shape, int(not is_index), helper.tensor_dtype_to_np_dtype(tensor.elem_type))


def invented(model: onnx.ModelProto, size: int = 1) -> dict[str, Any] | None:
    """Ones, or zeros in int32 and int64, with `size` for each open dimension. None for a map or an unknown dtype."""
    try:
        return {each.name: _invent(each.type, size) for each in fed_inputs(model)}
    except (KeyError, ValueError):
        return None


def encode(value: Any) -> Any:
    if value is None or isinstance(value, list):
        return value and [encode(each) for each in value]
    tensor = numpy_helper.from_array(np.asarray(value))
    head = {"dtype": TensorProto.DataType.Name(tensor.data_type).lower(), "shape": list(tensor.dims)}
    if tensor.data_type == TensorProto.STRING:
        return {**head, "strings": [each.decode() for each in tensor.string_data]}
    return {**head, "hex": tensor.raw_data.hex()}


def decode(value: Any) -> Any:
    if value is None or isinstance(value, list):
        return value and [decode(each) for each in value]
    if "strings" in value:
        return np.array(value["strings"], object).reshape(value["shape"])
    dtype = TensorProto.DataType.Value(value["dtype"].upper())
    return numpy_helper.to_array(
        TensorProto(data_type=dtype, dims=value["shape"], raw_data=bytes.fromhex(value["hex"]))
    )
