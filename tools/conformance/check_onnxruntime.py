"""`check --target onnxruntime-cpu-VERSION` against really loading each model in that release, optimiser off.

The models are ONNX's tests, the exported and published ones, and one-node tests retyped to every dtype. --wide takes
those tests to every opset, retypes each input, and moves them into functions and branches; that takes some minutes.
"""

import argparse
import itertools
import os
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import variants
from common import corpora, releases
from common.machine import scratch_folder
from common.tally import Tally
from verdicts import compare

PINNED = "1.26"
SET_ASIDE = {
    r"Batchwise recurrent operations \(layout == 1\)": "the value of an attribute: layout=1 in RNN, GRU or LSTM",
    r"Failed to construct locale": "the machine lacks the locale that StringNormalizer names",
    r"InsertedPrecisionFreeCast": "a fault in the runtime's own float16 pass",
    r"is_onesided and inverse attributes cannot": "attributes' values: an inverse one-sided DFT, in older releases",
    r"op_type:MeanVarianceNormalization.*op_type:Constant": "a fault in onnx's inference through nested functions",
}


def narrow_variants(release: str) -> Iterator[variants.Named]:
    tests = sorted(variants.one_node_tests(), key=lambda test: (len(test[1].graph.node[0].attribute), test[0]))
    simplest = {model.graph.node[0].op_type: (name, model) for name, model in reversed(tests)}
    yield from variants.retyped(simplest.values())
    if release != PINNED:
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


def load_all(python: Path, paths: list[Path]) -> dict[Path, str]:
    def load(share: list[Path]) -> dict[Path, str]:
        with releases.Loader(python) as loader:
            return {path: loader.refusal(path) for path in share}

    jobs = os.cpu_count() or 1
    with ThreadPoolExecutor(jobs) as pool:
        shares = pool.map(load, (paths[job::jobs] for job in range(jobs)))
        return dict(sorted(item for share in shares for item in share.items()))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", choices=releases.versions(), default=PINNED)
    parser.add_argument("--wide", action="store_true")
    options = parser.parse_args()
    python = Path(sys.executable) if options.release == PINNED else releases.interpreter(options.release)
    tally = Tally()
    with scratch_folder() as folder:
        made = variants.save(wide_variants() if options.wide else narrow_variants(options.release), folder)
        refusals = load_all(python, made if options.wide else corpora.all_models() + made)
        compare(f"onnxruntime-cpu-{options.release}", refusals, SET_ASIDE, tally)
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
