"""Every `suggest`, on the exported and published models and on every target, against onnx's own schemas.

Each node that computes or reads the tensor must allow the dtype there. So must those of every tensor that shares a type
variable with it, since they have to change too.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import onnx
from onnxruntime.capi import onnxruntime_pybind11_state as runtime

import trials
from common import corpora, program
from common.tally import Tally

ONNX_NAMES = {each["name"]: f"tensor({each['onnx'].lower()})" for each in program.report("dtypes")["dtypes"]}
CONTRIB = {(each.domain, each.name): each for each in runtime.get_all_operator_schema()}


def operands(node: onnx.NodeProto, opsets: dict[str, int]) -> Iterator[tuple[str, set[str], str | None]]:
    """Each one's name, the types that it may have, and the type variable that ties it to others."""
    schema: Any
    if is_standard := onnx.defs.has(node.op_type, node.domain):
        schema = onnx.defs.get_schema(node.op_type, opsets[node.domain], node.domain)
    else:
        schema = CONTRIB[node.domain, node.op_type]
    for names, formals in ((node.input, schema.inputs), (node.output, schema.outputs)):
        for slot, name in enumerate(names):
            formal = formals[min(slot, len(formals) - 1)]
            variable = formal.type_str if is_standard else formal.typeStr
            is_tied = "(" not in variable and getattr(formal, "is_homogeneous", True)
            if name:
                yield name, set(formal.types), variable if is_tied else None


def allowed_types(path: Path) -> dict[str, set[str]]:
    model = onnx.load(path, load_external_data=False)
    opsets = {each.domain: each.version for each in model.opset_import}
    allowed: dict[str, set[str]] = defaultdict(lambda: set(ONNX_NAMES.values()))
    ties: dict[tuple[int, str], list[str]] = defaultdict(list)
    for index, node in enumerate(trials.all_nodes(model.graph.node)):
        for name, types, variable in operands(node, opsets):
            allowed[name] &= types
            if variable:
                ties[index, variable].append(name)
    is_changing = True
    while is_changing:
        is_changing = False
        for names in ties.values():
            common = set.intersection(*(allowed[name] for name in names))
            is_changing |= any(allowed[name] != common for name in names)
            allowed.update({name: set(common) for name in names})
    return allowed


def main() -> int:
    tally, paths = Tally(), corpora.exported_models() + corpora.published_models()
    allowed = {path: allowed_types(path) for path in paths}
    count = 0
    for target in (each["name"] for each in program.report("targets")["targets"]):
        for path, entry in program.entries("check", paths, "--target", target).items():
            made = [(each["tensor"], each["suggest"]) for each in entry["findings"] if "suggest" in each]
            illegal = [(name, dtype) for name, dtype in made if ONNX_NAMES[dtype] not in allowed[path][name]]
            tally.equal(illegal[:3], [], f"{path.stem} on {target}: illegal suggestions")
            count += len(made)
    tally.at_least(count, 1000, "suggestions")
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
