"""Folds each BatchNormalization into the weights before it. usage: python SCRIPT IN OUT"""

import sys

import onnx
import onnxruntime

source, target = sys.argv[1:]
options = onnxruntime.SessionOptions()
# The basic level writes standard operators only.
options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
options.optimized_model_filepath = target
onnxruntime.InferenceSession(source, options, providers=["CPUExecutionProvider"])

# The runtime imports every domain that it knows, at opsets that an older one would refuse.
model = onnx.load(target)
del model.opset_import[:]
model.opset_import.extend(onnx.load(source, load_external_data=False).opset_import)
onnx.save(model, target)
print(sum(node.op_type == "BatchNormalization" for node in model.graph.node), "BatchNormalization nodes are left")
