"""The JSON of `check` as typed attributes. docs/json.md gives the meaning of each."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

Json = dict[str, Any]
_Record = TypeVar("_Record", "Finding", "Verdict")


@dataclass(frozen=True)
class Finding:
    """A field that does not apply is None."""

    rule: str
    severity: Literal["error", "warning", "note"]
    message: str
    fingerprint: str
    target: str | None = None
    graph: str | None = None
    tensor: str | None = None
    node: str | None = None
    op: str | None = None
    dtype: str | None = None
    suggest: str | None = None
    recipe: str | None = None
    cause: str | None = None
    figure: int | None = None
    file: str | None = None
    line: int | None = None
    by: Literal["waiver", "baseline"] | None = None
    reason: str | None = None


@dataclass(frozen=True)
class Verdict:
    """The result for one target: an entry of `models`."""

    path: str
    policy: str
    target: str
    policy_file: str | None
    status: Literal["pass", "fail"]
    complete: bool
    operators_judged: bool
    narrows_run_time_values: bool
    values: dict[str, int]
    findings: list[Finding]
    suppressed: list[Finding]
    placement: Json | None = None


def _record(kind: type[_Record], row: Mapping[str, Any], **more: Any) -> _Record:
    return kind(**{key: value for key, value in {**row, **more}.items() if key in kind.__dataclass_fields__})


def _verdict(entry: Json) -> Verdict:
    findings = {
        key: [_record(Finding, row, target=entry["target"]) for row in entry[key]] for key in ("findings", "suppressed")
    }
    return _record(Verdict, entry, **findings)


class Report:
    """What `check` found. It prints as the text report, and is true if the model passed."""

    passed: bool
    """For every target: the program would exit with 0."""
    complete: bool
    """False if a type, a shape, an operator or a limit went unjudged."""
    findings: list[Finding]
    """Those of each target, then those about the policy itself."""
    suppressed: list[Finding]
    models: list[Verdict]
    summary: dict[str, int]
    json: Json
    """The whole document."""

    def __init__(self, document: Json, text: str, *, passed: bool) -> None:
        self.json, self._text, self.passed = document, text, passed
        self.models = [_verdict(entry) for entry in document["models"]]
        self.complete = all(verdict.complete for verdict in self.models)
        self.findings = [finding for verdict in self.models for finding in verdict.findings]
        self.findings += [_record(Finding, row) for row in document["findings"]]
        self.suppressed = [finding for verdict in self.models for finding in verdict.suppressed]
        self.summary = document["summary"]

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        """The text here too, since this is what pytest and notebooks show."""
        return self._text.removesuffix("\n")
