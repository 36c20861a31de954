"""Removes every value_info, so that a loader infers types and shapes afresh. usage: python SCRIPT IN OUT"""

import sys

import onnx

source, target = sys.argv[1:]
model = onnx.load(source)
graphs: list[onnx.GraphProto | onnx.FunctionProto] = [model.graph, *model.functions]
while graphs:
    graph = graphs.pop()
    del graph.value_info[:]
    graphs.extend(each.g for node in graph.node for each in node.attribute if each.HasField("g"))
onnx.save(model, target)
