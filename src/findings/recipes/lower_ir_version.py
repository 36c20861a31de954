"""Stamps the model with the IR version that its opset came with. usage: python SCRIPT IN OUT [IR]"""

import sys

import onnx
from onnx import helper

source, target, *wanted = sys.argv[1:]
model = onnx.load(source)
standard = [each for each in model.opset_import if each.domain in ("", "ai.onnx")]
needed = max(8, helper.find_min_ir_version_for(standard, True))
model.ir_version = int(wanted[0]) if wanted else min(model.ir_version, needed)
onnx.save(model, target)
print("IR", model.ir_version)
