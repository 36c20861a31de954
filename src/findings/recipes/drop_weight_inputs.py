"""Removes the weights from the graph's inputs. usage: python SCRIPT IN OUT"""

import sys

import onnx

source, target = sys.argv[1:]
model = onnx.load(source)
weights = {each.name for each in model.graph.initializer}
inputs = [each for each in model.graph.input if each.name not in weights]
del model.graph.input[:]
model.graph.input.extend(inputs)
model.ir_version = max(model.ir_version, 4)  # IR 3 wants every weight listed
onnx.save(model, target)
