"""Comparing `check --target` with what a runtime does with the same models."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

import onnx

from common import corpora, program
from common.tally import Tally


@dataclass(frozen=True)
class Outcome:
    """What the runtime did with a model."""

    error: str = ""
    at_run: bool = False  # the model loaded, and the error is its run's
    ran: bool = False
    blamed: onnx.NodeProto | None = None  # the node of the model that the error names


def _blames(errors: list[program.Json], node: onnx.NodeProto) -> bool:
    """By its name, by a place in its subgraphs or function or, for a finding about a tensor alone, by an operand."""
    operands = {*node.input, *node.output}
    return any(
        f"/{node.name}/" in (each.get("graph") or "")
        or (each.get("graph") or "").startswith(f"{node.domain}::{node.op_type}")
        or (each["node"] == node.name if each.get("node") else each.get("tensor") in operands)
        for each in errors
    )


def compare(
    target: str,
    outcomes: Mapping[Path, Outcome],
    set_aside: Mapping[str, str],
    tally: Tally,
    is_rescued: Callable[[Path], bool] = lambda _: False,
) -> Counter[str]:
    """A refusal that the program does not predict is a failure, unless its error matches a pattern of `set_aside`,
    which gives the reason why no reader of the file could know it. An error on a model that runs is a failure too,
    unless the model `is_rescued`: the error is true of it, but the optimiser happens to remove the node.
    """
    counts: Counter[str] = Counter()
    aside = defaultdict(list)
    for path, entry in program.entries("check", outcomes, "--target", target).items():
        outcome, name = outcomes[path], corpora.label(path)
        errors = [finding for finding in entry["findings"] if finding["severity"] == "error"]
        ours, theirs = [each["message"] for each in errors[:1]], " ".join(outcome.error.split())[-400:]
        fails = entry["status"] != "pass"
        reason = next((why for pattern, why in set_aside.items() if re.search(pattern, outcome.error, re.S)), None)
        counts.update({"refused": bool(outcome.error), "at run": outcome.at_run, "ran": outcome.ran})
        if fails and not outcome.error and is_rescued(path):
            aside["an error on a node without a kernel, which the optimiser removes"].append(name)
        elif not outcome.error:
            counts["false alarms"] += not tally.expect(not fails, f"false alarm: {name}: {ours}")
            counts["incomplete"] += not fails and not entry["complete"]
        elif reason and not fails:
            aside[reason].append(name)
        elif not tally.expect(fails, f"missed: {name}: {theirs}"):
            counts["missed"] += 1
        elif outcome.blamed:
            counts["named"] += 1
            counts["wrong"] += not tally.expect(_blames(errors, outcome.blamed), f"wrong node: {name}: {theirs} {ours}")
    print(
        f"{target}: {len(outcomes):,} models, {counts['ran']:,} ran, {counts['refused']:,} refused "
        f"({counts['at run']:,} at their run); {counts['missed']} missed, {counts['false alarms']} false alarms, "
        f"{counts['wrong']} wrong nodes of {counts['named']:,}, {sum(map(len, aside.values()))} set aside, "
        f"{counts['incomplete']} passes incomplete"
    )
    for reason, names in sorted(aside.items()):
        print(f"  set aside, {len(names)}: {reason}: {', '.join(names[:4])}{', ...' * (len(names) > 4)}")
    return counts
