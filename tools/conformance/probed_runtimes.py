"""`check` against each runtime whose target is probed, by whether it loads the exported and published models.

On WebGPU it also compares where each node goes. Run it with `tools/dev wide probed`.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import onnx

import trials
from common import corpora, program, runtimes
from common.machine import scratch_folder
from common.tally import Tally
from support.probed_cases import CASES, SIDE_FILES

MOST_MISSES = 3
CPU = "CPUExecutionProvider"


def with_named_nodes(path: Path, folder: str) -> Path:
    """The log tells nodes apart only by their names."""
    model = onnx.load(path)
    for index, node in enumerate(trials.all_nodes(model.graph.node)):
        node.name = f"node{index}"
    onnx.save(model, copy := Path(folder, f"{corpora.label(path)}.onnx"))
    return copy


def compare_placement(path: Path, entry: program.Json, answer: runtimes.Answer, tally: Tally) -> Counter[str]:
    """Set aside are the nodes left to the CPU by choice, and idle Casts, which the runtime removes."""
    nodes = {
        each.name: each.op_type for each in trials.all_nodes(onnx.load(path).graph.node) if each.op_type != "Constant"
    }
    on_cpu = {name for _, name in answer.placed.get(CPU, [])} or set(nodes if CPU in answer.placed else ())
    on_gpu = {name for provider, each in answer.placed.items() if provider != CPU for _, name in each}
    ours = {each["node"] for each in entry["placement"]["off_device"]}
    counts = Counter(nodes=len(nodes))
    for name, op in nodes.items():
        is_off, where = name in on_cpu, f"{op} node {name} of {corpora.label(path)}"
        is_removed = name in answer.no_kernel and not is_off and name not in on_gpu
        if is_removed or (is_off and name not in answer.no_kernel and name not in ours):
            counts["aside"] += 1
        elif is_off:
            counts.update({"off": 1, "missed": not tally.expect(name in ours, f"missed fallback: {where}")})
        else:
            counts["false"] += not tally.expect(name not in ours, f"false fallback: {where}")
    return counts


def compare_placements(target: str, runtime: runtimes.Runtime, paths: list[Path], tally: Tally) -> None:
    counts: Counter[str] = Counter()
    with scratch_folder() as folder:
        named = [with_named_nodes(path, folder) for path in paths]
        for path, entry in program.entries("check", named, "--target", target).items():
            counts += compare_placement(path, entry, runtime.load(path), tally)
    print(
        f"  {counts['nodes']:,} nodes, {counts['off']:,} without a kernel; {counts['missed']} missed, "
        f"{counts['false']} false alarms, {counts['aside']:,} set aside"
    )


def disagreements(target: str, errors: Mapping[Path, str]) -> tuple[dict[Path, str], dict[Path, str]]:
    """The misses with the runtime's error, and the false alarms with ours."""
    missed, alarms = {}, {}
    for path, entry in program.entries("check", errors, "--target", target).items():
        if errors[path] and entry["status"] == "pass":
            missed[path] = errors[path][-200:]
        elif not errors[path] and entry["status"] != "pass":
            alarms[path] = next(each["message"] for each in entry["findings"] if each["severity"] == "error")
    refused = sum(map(bool, errors.values()))
    print(f"{target}: {len(errors):,} models, {refused:,} refused; {len(missed)} missed, {len(alarms)} false alarms")
    for kind, found in (("missed", missed), ("false alarm", alarms)):
        for path, why in found.items():
            print(f"  {kind}: {corpora.label(path)}: {why}")
    return missed, alarms


def confirm_cases(target: str, runtime: runtimes.Runtime, tally: Tally) -> None:
    """The verdicts that the tests expect."""
    with scratch_folder() as folder:
        for name, data in SIDE_FILES.items():
            Path(folder, name).write_bytes(data)
        for name, (source, verdicts) in CASES.items():
            if target in verdicts:
                (path := Path(folder, f"{name}.onnx")).write_bytes(source)
                answer = runtime.load(path)
                verdict = "fails" if answer.error else "cpu" if CPU in answer.placed else "loads"
                tally.equal(verdicts[target], verdict, f"the case {name} in {target}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", default=runtimes.TARGETS, metavar="TARGET")
    options = parser.parse_args()
    paths, tally, misses = corpora.exported_models() + corpora.published_models(), Tally(), 0
    for target in options.targets:
        with runtimes.Runtime(target) as runtime:
            confirm_cases(target, runtime, tally)
            answers = {path: runtime.load(path) for path in paths}
            missed, alarms = disagreements(target, {path: each.error for path, each in answers.items()})
            misses += len(missed)
            tally.equal(len(alarms), 0, f"false alarms of {target}")
            if placed := [path for path, each in answers.items() if each.placed and not each.error]:
                compare_placements(target, runtime, placed, tally)
    tally.at_most(misses, MOST_MISSES, "misses in all")
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
