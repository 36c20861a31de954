"""Removes each value_info that a loader can infer afresh. usage: python SCRIPT IN OUT"""

import sys

import onnx

source, target = sys.argv[1:]
model = onnx.load(source)
inferred = {"", "ai.onnx", "ai.onnx.ml", "com.microsoft", *(each.domain for each in model.functions)}
graphs: list[onnx.GraphProto | onnx.FunctionProto] = [model.graph, *model.functions]
while graphs:
    graph = graphs.pop()
    custom = {name for node in graph.node if node.domain not in inferred for name in node.output}
    kept = [each for each in graph.value_info if each.name in custom]
    del graph.value_info[:]
    graph.value_info.extend(kept)
    graphs.extend(each.g for node in graph.node for each in node.attribute if each.HasField("g"))
onnx.save(model, target)
