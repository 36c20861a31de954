"""Removes the imports of domains that no node uses. usage: python SCRIPT IN OUT"""

import sys

import onnx

source, target = sys.argv[1:]
model = onnx.load(source)
used = {"", "ai.onnx"}
nodes = [node for graph in (model.graph, *model.functions) for node in graph.node]
for node in nodes:
    used.add(node.domain)
    nodes.extend(inner for attribute in node.attribute for inner in attribute.g.node)
for importer in (model, *model.functions):
    imports = [each for each in importer.opset_import if each.domain in used]
    del importer.opset_import[:]
    importer.opset_import.extend(imports)
onnx.save(model, target)
