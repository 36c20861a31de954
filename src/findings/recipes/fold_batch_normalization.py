"""Folds each BatchNormalization into the weights before it. usage: python SCRIPT IN OUT"""

import sys
import tempfile

import numpy as np
import onnx
import onnxruntime
from onnx import numpy_helper

source, target = sys.argv[1:]
model = onnx.load(source)
weights = {each.name for each in model.graph.initializer}
inputs = [each for each in model.graph.input if each.name not in weights]  # what may be fed cannot be folded
del model.graph.input[:]
model.graph.input.extend(inputs)
model.ir_version = max(model.ir_version, 4)
domains = {opset.domain for each in (model, *model.functions) for opset in each.opset_import} | {""}

with tempfile.TemporaryDirectory() as folder:
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC  # standard operators only
    options.optimized_model_filepath = f"{folder}/folded.onnx"
    onnxruntime.InferenceSession(model.SerializeToString(), options, providers=["CPUExecutionProvider"])
    model = onnx.load(options.optimized_model_filepath)

# The runtime imports every domain that it knows, at opsets that an older one would refuse.
imports = [each for each in model.opset_import if each.domain in domains]
del model.opset_import[:]
model.opset_import.extend(imports)

# A node that follows no Conv stays. What its variance has over 10,000 is folded into its own scale.
stored = {each.name: each for each in model.graph.initializer}
left = [node for node in model.graph.node if node.op_type == "BatchNormalization"]
replaced = set()
for node in (each for each in left if each.input[1] in stored and each.input[4] in stored):
    scale, variance = (numpy_helper.to_array(stored[node.input[slot]]) for slot in (1, 4))
    epsilon = next((each.f for each in node.attribute if each.name == "epsilon"), 1e-5)
    smaller = variance.clip(max=1e4)
    if np.any(smaller != variance):
        for slot, values in (1, scale * np.sqrt((smaller + epsilon) / (variance + epsilon))), (4, smaller):
            replaced.add(node.input[slot])
            node.input[slot] = f"{node.output[0]}_folded_{slot}"
            model.graph.initializer.append(numpy_helper.from_array(values, node.input[slot]))
nodes = list(model.graph.node)
for node in nodes:
    replaced -= set(node.input)
    nodes.extend(inner for attribute in node.attribute for inner in attribute.g.node)
for name in replaced - {each.name for each in model.graph.output}:
    model.graph.initializer.remove(stored[name])
onnx.save(model, target)
print(len(left), "BatchNormalization nodes are left")
