"""Converts the model to OPSET, or else as near to 17 as the converter gets. usage: python SCRIPT IN OUT [OPSET]"""

import sys

import onnx
from onnx import helper, inliner, version_converter

source, target, *wanted = sys.argv[1:]
model = onnx.load(source)
model.ir_version = max(model.ir_version, 4)  # at IR 3 the converter misses weights that are not inputs
if model.functions:  # the converter drops them
    model = inliner.inline_local_functions(model)
for node in model.graph.node:  # it keeps this default, which the older Reduce operators lack
    for default in [each for each in node.attribute if each.name == "noop_with_empty_axes" and not each.i]:
        node.attribute.remove(default)
own = next(each.version for each in model.opset_import if each.domain in ("", "ai.onnx"))
for opset in [int(wanted[0])] if wanted else range(17, max(own, 18)):
    try:
        converted = version_converter.convert_version(model, opset)
        converted.ir_version = max(8, helper.find_min_ir_version_for(list(converted.opset_import), True))
        onnx.checker.check_model(converted)
    except (RuntimeError, IndexError, version_converter.ConvertError, onnx.checker.ValidationError) as error:
        print(f"not to opset {opset}: {error}", file=sys.stderr)
        continue
    onnx.save(converted, target)
    print(f"converted from opset {own} to {opset}")
    break
else:
    sys.exit("export the model again at that opset")
