"""Shape rules against ONNX Runtime, on seeded random nodes: attributes that no test model has, the runtime's own
operators, and the folding of small tensors. A case that the runtime refuses is passed over."""

import random
import sys
from pathlib import Path

import numpy as np

import real_shapes
import shape_cases
from common import machine
from common.tally import Tally

DRAWS = 30


def check_case(tally: Tally, case: shape_cases.Case, path: Path, label: str) -> bool:
    """Returns whether the runtime ran it."""
    model = case.model()
    try:
        values = real_shapes.run(model, case.feeds)
    except Exception:  # the runtime's errors have no common base
        return False
    real = {name: array.shape for name, array in values.items() if isinstance(array, np.ndarray)}
    path.write_bytes(model.SerializeToString())
    ours = real_shapes.inferred(path)
    wrong = {name: (ours[name], shape) for name, shape in real.items() if ours[name] != list(shape)}
    tally.equal(wrong, {}, f"{label}: {case}")
    named, sizes = case.model_with_names()
    path.write_bytes(named.SerializeToString())
    ours = real_shapes.inferred(path)
    wrong = {
        name: (ours[name], shape) for name, shape in real.items() if not real_shapes.agrees(ours[name], shape, sizes)
    }
    tally.equal(wrong, {}, f"{label}, with {sizes} unbound: {case}")
    return True


def main() -> int:
    tally = Tally()
    draws = int(sys.argv[1]) if len(sys.argv) > 1 else DRAWS
    total = 0
    with machine.scratch_folder() as scratch:
        for build in shape_cases.FAMILIES:
            ran = 0
            for seed in range(draws):
                case = shape_cases.Case(random.Random(seed))
                build(case)
                ran += check_case(tally, case, Path(scratch) / "case.onnx", f"{build.__name__} {seed}")
            tally.expect(ran >= draws // 3, f"{build.__name__}: the runtime ran only {ran} of {draws} cases")
            total += ran
    print(f"{total:,} random cases of {len(shape_cases.FAMILIES)} families compared with ONNX Runtime")
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
