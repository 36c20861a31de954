"""Puts each node after those that it reads, in every graph and function. usage: python SCRIPT IN OUT"""

import sys
from graphlib import TopologicalSorter

import onnx


def sort(graph: onnx.GraphProto | onnx.FunctionProto) -> set[str]:
    """Gives the names that the graph's nodes read, with those of their subgraphs."""
    nodes = list(graph.node)
    producers = {name: index for index, node in enumerate(nodes) for name in node.output if name}
    reads = [set(node.input) for node in nodes]
    for node, names in zip(nodes, reads, strict=True):
        for subgraph in (each.g for each in node.attribute if each.HasField("g")):
            names.update(sort(subgraph), (each.name for each in subgraph.output))
    needs = {index: sorted(producers[name] for name in names if name in producers) for index, names in enumerate(reads)}
    del graph.node[:]
    graph.node.extend(nodes[index] for index in TopologicalSorter(needs).static_order())
    return {name for names in reads for name in names if name not in producers}


source, target = sys.argv[1:]
model = onnx.load(source)
sort(model.graph)
for function in model.functions:
    sort(function)
onnx.save(model, target)
