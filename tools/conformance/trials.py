"""Loading models in a release of ONNX Runtime with its default options, and running each once."""

import functools
import os
import re
import sys
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

from common import feeds, releases
from verdicts import Outcome

PINNED = "1.26"
# How the runtime's errors name a node.
NAMED_NODE = re.compile(r"(?:node with name |Name:|node:)'(.*?)'|[Nn]ode \((.*?)\)|Node:(\S+)|node name: (.*?)\)")

# The inputs to try on a model, until one set runs.
Inputs = Callable[[onnx.ModelProto], Iterator[feeds.Feeds]]


def _read_input(path: Path, declared: onnx.TypeProto) -> Any:
    if declared.HasField("sequence_type"):
        return numpy_helper.to_list(onnx.SequenceProto.FromString(path.read_bytes()))
    if declared.HasField("optional_type"):
        return numpy_helper.to_optional(onnx.OptionalProto.FromString(path.read_bytes()))
    return numpy_helper.to_array(onnx.load_tensor(path))


@functools.cache
def test_inputs(test: Path) -> dict[str, Any]:
    """Those that come with one of ONNX's test models."""
    files = sorted(test.parent.glob("test_data_set_0/input_*.pb"), key=lambda path: int(path.stem[6:]))
    declared = feeds.fed_inputs(onnx.load(test))
    return {each.name: _read_input(file, each.type) for each, file in zip(declared, files, strict=False)}


def _converted(value: Any, like: Any) -> Any:
    if isinstance(value, list):
        return [_converted(each, like[0]) for each in value]
    if value is None or value.dtype == like.dtype:
        return value
    if object in (value.dtype, like.dtype):
        return np.full(value.shape, like.flat[0] if like.size else 1, like.dtype)
    with warnings.catch_warnings(action="ignore"):
        return value.astype(np.float64).astype(like.dtype)


def inputs_of_test(model: onnx.ModelProto) -> Iterator[feeds.Feeds]:
    """The inputs of the test that the model's doc_string names, in the model's dtypes; then ones, and then zeros."""
    if (invented := feeds.invented(model)) is None:
        return
    real = test_inputs(Path(model.doc_string))
    yield {name: _converted(real.get(name, value), value) for name, value in invented.items()}
    numeric = {name: x for name, x in invented.items() if isinstance(x, np.ndarray) and x.dtype != object}
    for fill in (np.ones_like, np.zeros_like):
        yield {**invented, **{name: fill(value) for name, value in numeric.items()}}


def inputs_of_network(model: onnx.ModelProto) -> Iterator[feeds.Feeds]:
    """For an exported or published model: a batch of one short text, small picture, or frame of speech at 16 kHz."""
    inputs = {}
    for each in feeds.fed_inputs(model):
        tensor = each.type.tensor_type
        dims = [max(dim.dim_value, 0) for dim in tensor.shape.dim]
        usual = [1, 512] if each.name == "input" else [1, 3, 64, 64] if len(dims) == 4 else [1] * len(dims)
        shape = [size or default for size, default in zip(dims, usual, strict=True)]
        value = 16000 if each.name == "sr" else 1
        inputs[each.name] = np.full(shape, value, helper.tensor_dtype_to_np_dtype(tensor.elem_type))
    yield inputs


def all_nodes(nodes: Any) -> Iterator[onnx.NodeProto]:
    for node in nodes:
        yield node
        for attribute in node.attribute:
            yield from all_nodes(attribute.g.node)


def _outcome(loader: releases.Loader, path: Path, inputs: Inputs) -> Outcome:
    model = onnx.load(path, load_external_data=False)
    verdict = releases.Verdict("load", loader.load(path))
    if not verdict.error:
        failures = []
        for attempt in inputs(model):
            verdict = loader.run(attempt) if loader.process else loader.verdict(path, attempt)
            if not verdict.error:
                return Outcome(ran=verdict.ran)
            failures.append(verdict)
        verdict = failures[0] if failures else verdict
    names = {name for groups in NAMED_NODE.findall(verdict.error) for name in groups if name}
    blamed = next((node for node in all_nodes(model.graph.node) if node.name in names), None)
    return Outcome(verdict.error, at_run=verdict.stage == "run", blamed=blamed)


def interpreter(release: str) -> Path:
    return Path(sys.executable) if release == PINNED else releases.interpreter(release)


def try_all(release: str, paths: list[Path], inputs: Inputs) -> dict[Path, Outcome]:
    python = interpreter(release)

    def try_share(share: list[Path]) -> dict[Path, Outcome]:
        with releases.Loader(python) as loader:
            return {path: _outcome(loader, path, inputs) for path in share}

    jobs = os.cpu_count() or 1
    with ThreadPoolExecutor(jobs) as pool:
        shares = pool.map(try_share, (paths[job::jobs] for job in range(jobs)))
        found = {path: outcome for share in shares for path, outcome in share.items()}
    return {path: found[path] for path in paths}
