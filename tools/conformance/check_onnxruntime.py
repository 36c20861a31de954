"""`check --target onnxruntime-cpu-VERSION` against that release: each model is loaded with default options, and run.

The models are ONNX's tests, and one-node tests retyped to every dtype. --wide takes those tests to every opset, retypes
each input, and moves them into functions and branches; that takes some minutes. --mutated changes their attributes.
"""

import argparse
import itertools
import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

import mutations
import trials
import variants
from common import releases
from common.machine import scratch_folder
from common.tally import Tally
from verdicts import Outcome, compare

NO_KERNEL = "Could not find an implementation for"
SET_ASIDE = {
    r"Failed to construct locale": "the machine lacks the locale that StringNormalizer names",
}
# The disagreements that --wide and --mutated still find, which docs/targets.md describes. Any more is a failure.
OPEN_WIDE = {"missed": 3, "false alarms": 4, "wrong": 0}
OPEN_MUTATED = {"missed": 53, "false alarms": 8, "wrong": 0}


def narrow_variants(release: str) -> Iterator[variants.Named]:
    yield from variants.onnx_tests()
    tests = sorted(variants.one_node_tests(), key=lambda test: (len(test[1].graph.node[0].attribute), test[0]))
    simplest = {model.graph.node[0].op_type: (name, model) for name, model in reversed(tests)}
    yield from variants.retyped(simplest.values())
    if release != trials.PINNED:
        # Many of the tests are too new for an older release, which would refuse them for that alone.
        yield from variants.at_opsets(variants.retyped(simplest.values()), [13, 21])


def wide_variants() -> Iterator[variants.Named]:
    tests = list(variants.distinct(variants.one_node_tests(), by_attributes=True))
    plain = [each for each in variants.distinct(tests, by_attributes=False) if "_cast" not in each[0]]
    yield from variants.at_opsets(tests, range(1, 28))
    for slot in range(4):
        yield from variants.retyped(plain, slot)
    common = tuple(f"-{dtype}" for dtype in ("float16", "bfloat16", "double", "int64", "int16", "uint8"))
    retyped = [each for each in variants.retyped(plain) if each[0].endswith(common)]
    yield from variants.at_opsets(retyped, range(7, 27))
    yield from variants.wrapped(itertools.chain(tests, retyped))


def judge(release: str, outcomes: Mapping[Path, Outcome], tally: Tally) -> Counter[str]:
    with releases.Loader(trials.interpreter(release)) as loader:
        return compare(
            f"onnxruntime-cpu-{release}", outcomes, SET_ASIDE, tally, lambda path: NO_KERNEL in loader.refusal(path)
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", choices=releases.versions(), default=trials.PINNED)
    sets = parser.add_mutually_exclusive_group()
    sets.add_argument("--wide", action="store_true")
    sets.add_argument("--mutated", action="store_true")
    options = parser.parse_args()
    models = wide_variants() if options.wide else narrow_variants(options.release)
    if options.mutated:
        models = mutations.mutated(variants.one_node_tests())
    tally, known = Tally(), OPEN_WIDE if options.wide else OPEN_MUTATED if options.mutated else {}
    with scratch_folder() as folder:
        outcomes = trials.try_all(options.release, variants.save(models, folder), trials.inputs_of_test)
        counts = judge(options.release, outcomes, Tally() if known else tally)
    for name, most in known.items():
        tally.at_most(counts[name], most, name)
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
