"""Will my runtime load and run this ONNX model, and if not, what do I change?

    report = onnx_audit.check("model.onnx", target="onnxruntime-cpu", dims={"batch": 8})
    assert report.passed, report

A model is a path, bytes or an `onnx.ModelProto`. For one in memory, `path` says where it would be: its external data
and its policy are looked up there. Each other keyword is the flag of that name in `onnx-audit COMMAND --help`.
"""

from __future__ import annotations

import json
import warnings

from . import _library
from ._errors import ArgumentError, AuditWarning, Error, FileError, ModelError, PolicyError
from ._library import Model, Path
from ._options import Dims, Names, Shapes, words
from ._report import Finding, Json, Report, Verdict

__all__ = [
    "ArgumentError",
    "AuditWarning",
    "Error",
    "FileError",
    "Finding",
    "Model",
    "ModelError",
    "PolicyError",
    "Report",
    "Verdict",
    "check",
    "diff",
    "size",
    "targets",
    "tensors",
    "values",
]
__version__: str = _library.version()


def _parse(output: _library.Output, *, entry: bool = False) -> Json:
    for warning in output.warnings:
        warnings.warn(warning, AuditWarning, stacklevel=3)
    document: Json = json.loads(output.text)
    result: Json = document["models"][0] if entry else document
    return result


def check(
    model: Model,
    *,
    target: Names | None = None,
    policy: Path | None = None,
    dims: Dims | None = None,
    shapes: Shapes | None = None,
    values: bool = False,
    ignore: Names = (),
    fail_on: str | None = None,
    baseline: Path | None = None,
    verbose: bool = False,
    jobs: int | None = None,
    path: Path | None = None,
) -> Report:
    """Says whether the targets, or the policy, take the model, and what to change."""
    options = words(
        target=target,
        policy=policy,
        dim=dims,
        shape=shapes,
        values=values,
        ignore=ignore,
        fail_on=fail_on,
        baseline=baseline,
        verbose=verbose,
        jobs=jobs,
    )
    document, text = _library.check(model, path, options)
    return Report(_parse(document), text.text, passed=document.passed)


def size(
    model: Model,
    *,
    target: str | None = None,
    policy: Path | None = None,
    dims: Dims | None = None,
    shapes: Shapes | None = None,
    fit: int | str | None = None,
    over: Names | None = None,
    as_: str | None = None,
    ops: Names | None = None,
    zero_points: bool = False,
    values: bool = False,
    top: int | None = None,
    path: Path | None = None,
) -> Json:
    """The bytes of weights and activations, as stored or after conversion: the model's entry in the JSON of `size`."""
    options = words(
        target=target,
        policy=policy,
        dim=dims,
        shape=shapes,
        fit=fit,
        over=over,
        as_=as_,
        ops=ops,
        zero_points=zero_points,
        values=values,
        top=top,
    )
    return _parse(_library.report("size", model, path, options), entry=True)


def tensors(
    model: Model,
    *,
    policy: Path | None = None,
    dims: Dims | None = None,
    shapes: Shapes | None = None,
    dtype: Names = (),
    role: Names = (),
    name: Names = (),
    types: str | None = None,
    path: Path | None = None,
) -> Json:
    """Every tensor's type, inferred shape and size, under "tensors": the model's entry in the JSON of `list`."""
    options = words(policy=policy, dim=dims, shape=shapes, dtype=dtype, role=role, name=name, types=types)
    return _parse(_library.report("list", model, path, options), entry=True)


def values(model: Model, *, as_: str | None = None, jobs: int | None = None, path: Path | None = None) -> Json:
    """The weights' ranges, and what a cast to `as_` does to them: the model's entry in the JSON of `values`."""
    return _parse(_library.report("values", model, path, words(as_=as_, jobs=jobs)), entry=True)


def diff(
    old: Model,
    new: Model,
    *,
    values: bool = False,
    fail_on: Names | None = None,
    max_growth: int | str | None = None,
    old_path: Path | None = None,
    new_path: Path | None = None,
) -> Json:
    """What changed in the interface and the weights: the JSON of `diff`. "failed" lists the conditions met."""
    options = words(values=values, fail_on=fail_on, max_growth=max_growth)
    return _parse(_library.diff(old, old_path, new, new_path, options))


def targets() -> list[str]:
    """The names of the built-in targets."""
    return _library.targets()
