"""Nodes that the specification allows and a release refuses, at load or at every run: the `refused` rows of its target.

A candidate becomes a row where its model fails and its twin, which is the model after the cure, loads and runs.
`tools/dev python tools/generate/node_refusals.py VERSION` prints what a release gives.
"""

import functools
import itertools
import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import onnx
from onnx import helper, numpy_helper

from common import releases
from kernel_rows import OPEN_ENDED
from refusal_candidates import Candidate, candidates
from sample_nodes import ATTENTION, MAX_POOL, RESIZE, SCATTER_ND, Array, Node, floats, node, ones

UNFED = ("bfloat16", "int4", "float8_e4m3fn")  # numpy has no such dtypes of its own


@dataclass(frozen=True)
class Refusals:
    rows: dict[str, list[str]]  # by operator, each as YAML: '{attributes: {layout: [1]}, refused: "..."}'
    refuses: list[str]  # more for `runtime.refuses`
    tolerates: list[str]


@functools.cache
def _schema_versions() -> dict[str, list[int]]:
    versions = defaultdict(list)
    for schema in onnx.defs.get_all_schemas_with_history():
        versions[f"{schema.domain}.{schema.name}".lstrip(".")].append(schema.since_version)
    return {name: sorted(each) for name, each in versions.items()}


def _verdicts(loader: releases.Loader, sample: Node, opset: int) -> Iterator[releases.Verdict]:
    """With its inputs fed, and then with all but the first as weights, for which a kernel may have another path."""
    feedable = {key: value for key, value in sample.inputs().items() if value.dtype.name not in UNFED}
    for fed in (feedable, {key: value for key, value in feedable.items() if key == "input0"}):
        yield loader.verdict(sample.model(opset, fed), fed)


def _runs(loader: releases.Loader, sample: Node, opset: int | None = None) -> bool:
    return any(verdict.ran for verdict in _verdicts(loader, sample, opset or sample.since))


def _result(loader: releases.Loader, sample: Node, opset: int) -> list[Array]:
    fed = {"input0": sample.parts["input0"]}
    return [] if loader.load(sample.model(opset, fed)) else loader.run(fed, outputs=True).outputs


def _is_taken(loader: releases.Loader, candidate: Candidate, opset: int) -> bool:
    if not candidate.equals_twin:
        return _runs(loader, candidate.sick, opset)
    sick, twin = (_result(loader, sample, opset) for sample in (candidate.sick, candidate.twin))
    return bool(sick) and np.allclose(sick, twin, rtol=1e-2)


def _refused_spans(loader: releases.Loader, candidate: Candidate) -> tuple[tuple[int, int], ...]:
    """Where the twin fails too, the release lacks the opset or the kernel, and the row can do no harm."""
    since = candidate.sick.since
    firsts = [since, *(each for each in _schema_versions().get(candidate.sick.operator, []) if each > since)]
    tried = [first for first in firsts if _runs(loader, candidate.twin, first)]
    taken = {first for first in tried if _is_taken(loader, candidate, first)}
    lasts = dict(zip(firsts, [*(first - 1 for first in firsts[1:]), OPEN_ENDED], strict=True))
    groups = [list(group) for is_taken, group in itertools.groupby(firsts, taken.__contains__) if not is_taken]
    # One kernel serves every opset of a schema, also those before the one that was tried.
    start = max((each for each in _schema_versions().get(candidate.sick.operator, []) if each <= since), default=since)
    return tuple(
        (start if group[0] == since else group[0], lasts[group[-1]]) for group in groups if set(group) & set(tried)
    )


def _rows(loader: releases.Loader) -> dict[str, list[str]]:
    values: dict[tuple[str, tuple[int, int], str, str], list[str]] = defaultdict(list)
    for candidate in candidates():
        for span in _refused_spans(loader, candidate):
            values[candidate.sick.operator, span, candidate.when, candidate.cure].append(candidate.value)
    rows = defaultdict(list)
    for (operator, (first, last), when, cure), refused in values.items():
        conditions = when.replace("$", ", ".join(refused))
        rows[operator].append(f"{{opsets: [{first}, {last}], {conditions}, refused: {json.dumps(cure)}}}")
    return dict(sorted(rows.items()))


def _untaken_sum(length: int) -> Node:
    """An If on a false input, whose other branch adds vectors of 2 and of `length` elements."""

    def branch(name: str, other: int) -> onnx.GraphProto:
        weights = [numpy_helper.from_array(ones(size), f"{name}{i}") for i, size in enumerate((2, other))]
        add = helper.make_node("Add", [weight.name for weight in weights], [name])
        return helper.make_graph([add], name, [], [onnx.ValueInfoProto(name=name)], weights)

    return node("If", 13, ~ones(1, dtype="bool"), then_branch=branch("a", length), else_branch=branch("b", 2))


def find(loader: releases.Loader) -> Refusals:
    fill = node("ConstantOfShape", 9, ones(1, dtype="int64"), value=numpy_helper.from_array(ones(1)))
    cast = node("Cast", 19, ones(1), to=onnx.TensorProto.INT32)
    flatten = node("Reshape", 13, ones(2, 2), np.array([-1]))
    reflect = node("Pad", 13, ones(2), np.array([1, 0]), mode="reflect")
    linear = RESIZE.but(mode="linear")
    scaled = node("QuantizeLinear", 13, ones(2, 2), ones())
    twins = {
        "short-mask": (ATTENTION.but(input3=ones(3, 2)).at(24), ATTENTION.but(input3=ones(3, 3)).at(24)),
        "static-shape-conflict": (_untaken_sum(3), _untaken_sum(2)),
        "pad-over-kernel": (MAX_POOL.but(pads=[2, 0, 0, 0]), MAX_POOL.but(pads=[1, 0, 0, 0])),
        "idle-saturate": (cast.but(saturate=0), cast),
        "scalar-fill": (fill.but(value=numpy_helper.from_array(ones())), fill),
        "scalar-list": (flatten.but(input1=np.array(-1)), flatten),
        "scale-shape": (scaled.but(input1=ones(1, 1)), scaled),
        "wide-reflection": (reflect.but(input1=np.array([2, 0])), reflect),
        "outer-resize": (linear.but(input2=floats(2, 1, 2, 2)), linear),
    }
    refuses = [kind for kind, (sick, twin) in twins.items() if _runs(loader, twin) and not _runs(loader, sick)]
    tolerates = ["unknown-word"] if _runs(loader, SCATTER_ND.but(reduction="unheard")) else []
    return Refusals(_rows(loader), refuses, tolerates)


def main() -> None:
    with releases.Loader(releases.interpreter(sys.argv[1])) as loader:
        found = find(loader)
    print(f"refuses: {found.refuses}\ntolerates: {found.tolerates}")
    for operator, rows in found.rows.items():
        print(f"{operator}:", *rows, sep="\n  - ")


if __name__ == "__main__":
    main()
