"""Stamps the model with the IR version that its opsets came with. usage: python SCRIPT IN OUT [IR]"""

import sys

import onnx
from onnx import helper

source, target, *wanted = sys.argv[1:]
model = onnx.load(source)
needed = max(8, helper.find_min_ir_version_for(list(model.opset_import), True))
model.ir_version = int(wanted[0]) if wanted else min(model.ir_version, needed)
onnx.save(model, target)
print("IR", model.ir_version)
