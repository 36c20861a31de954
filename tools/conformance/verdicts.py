"""Comparing `check --target` with what a runtime does with the same models."""

import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from common import corpora, program
from common.tally import Tally


def compare(target: str, refusals: Mapping[Path, str], set_aside: Mapping[str, str], tally: Tally) -> None:
    """`refusals` has the runtime's error for each model, empty if it loads.

    A refusal that the program does not predict is a failure, unless its error matches a pattern of `set_aside`, which
    gives the reason why it is not about types, operators or the names of attributes.
    """
    counts: Counter[str] = Counter()
    aside: dict[str, list[str]] = {}
    for path, entry in program.entries("check", refusals, "--target", target).items():
        refusal, name = refusals[path], corpora.label(path)
        errors = [finding["message"] for finding in entry["findings"] if finding["severity"] == "error"]
        fails = entry["status"] != "pass"
        reason = next((why for pattern, why in set_aside.items() if re.search(pattern, refusal, re.S)), None)
        counts["refused"] += bool(refusal)
        if refusal and not fails and reason:
            aside.setdefault(reason, []).append(name)
        elif refusal:
            counts["missed"] += not tally.expect(fails, f"missed: {name}: {refusal[:400]}")
        else:
            counts["false alarms"] += not tally.expect(not fails, f"false alarm: {name}: {errors[:1]}")
            counts["incomplete"] += not fails and not entry["complete"]
    print(
        f"{target}: {len(refusals):,} models, {counts['refused']:,} refused; {counts['missed']} missed, "
        f"{counts['false alarms']} false alarms, {sum(map(len, aside.values()))} set aside, "
        f"{counts['incomplete']} passes incomplete"
    )
    for reason, names in sorted(aside.items()):
        print(f"  set aside, {len(names)}: {reason}: {', '.join(names[:4])}{', ...' * (len(names) > 4)}")
