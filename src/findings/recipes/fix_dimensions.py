"""Fixes the inputs' dynamic dimensions: at 1, unless given. usage: python SCRIPT IN OUT [DIM=8] [INPUT=1x3x640x640]"""

import contextlib
import sys

import onnx

source, target, *pairs = sys.argv[1:]
model = onnx.load(source)
given = dict(pair.rsplit("=", 1) for pair in pairs)
unused = set(given)
for tensor in model.graph.input:  # a name has one size, in every input and output that has it
    dims = tensor.type.tensor_type.shape.dim
    for dim, size in zip(dims, given[tensor.name].split("x") if tensor.name in given else [], strict=False):
        if dim.dim_param.isidentifier() and sum(each.dim_param == dim.dim_param for each in dims) == 1:
            given.setdefault(dim.dim_param, size)
for tensor in model.graph.input:
    dims = tensor.type.tensor_type.shape.dim
    unused -= {tensor.name, *(dim.dim_param for dim in dims)}
    if tensor.name in given:
        del dims[:]
        dims.extend(onnx.TensorShapeProto.Dimension(dim_value=int(size)) for size in given[tensor.name].split("x"))
    for dim in dims:
        if not dim.HasField("dim_value") or dim.dim_value < 0:
            dim.dim_value = int(given.get(dim.dim_param, 1))
    print(tensor.name, [dim.dim_value for dim in dims])
if unused:
    sys.exit(f"no input or dimension is named {', '.join(sorted(unused))}")
# The other declarations are inferred afresh, which those of a custom operator's outputs cannot be.
custom = {name for node in model.graph.node if not onnx.defs.has(node.op_type, node.domain) for name in node.output}
kept = [each for each in model.graph.value_info if each.name in custom]
del model.graph.value_info[:]
model.graph.value_info.extend(kept)
for tensor in (*model.graph.output, *model.graph.value_info):
    for dim in tensor.type.tensor_type.shape.dim:
        if dim.dim_param in given:
            dim.dim_value = int(given[dim.dim_param])
        elif dim.dim_value < 0:
            dim.Clear()
with contextlib.suppress(onnx.shape_inference.InferenceError):  # the outputs then stay as they are declared
    model = onnx.shape_inference.infer_shapes(model, data_prop=True)
onnx.save(model, target)
