"""Turns every float64 and bfloat16 of the model into float32. usage: python SCRIPT IN OUT"""

import sys

import numpy as np
import onnx
from google.protobuf.message import Message
from onnx import AttributeProto, TensorProto, TypeProto, numpy_helper

REPLACED = (TensorProto.DOUBLE, TensorProto.BFLOAT16)
ATTRIBUTES = ("to", "dtype", "output_dtype", "output_datatype", "precision", "softmax_precision", "stash_type")


def convert(part: Message) -> None:
    if isinstance(part, TensorProto) and part.data_type in REPLACED:
        values, most = numpy_helper.to_array(part).astype(np.float64), np.finfo(np.float32).max
        values = np.where(np.isinf(values), values, values.clip(-most, most))
        part.CopyFrom(numpy_helper.from_array(values.astype(np.float32), part.name))
    elif isinstance(part, TypeProto.Tensor) and part.elem_type in REPLACED:
        part.elem_type = TensorProto.FLOAT
    elif isinstance(part, AttributeProto) and part.name in ATTRIBUTES and part.i in REPLACED:
        part.i = TensorProto.FLOAT
    for field, value in part.ListFields():
        if field.message_type:
            for child in [value] if isinstance(value, Message) else value:
                convert(child)


source, target = sys.argv[1:]
model = onnx.load(source)
convert(model)
onnx.save(model, target)
