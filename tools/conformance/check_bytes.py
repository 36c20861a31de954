"""Tensors, elements and bytes by dtype equal a count of every weight with onnx and numpy."""

import sys
from pathlib import Path

import onnx

from common import corpora, program
from common.tally import Tally
from common.weights import stored_arrays, stored_bytes

NUMPY_NAMES = {"object": "string", "float4e2m1fn": "float4e2m1", "float8e8m0fnu": "float8e8m0"}


def count(path: Path) -> dict[str, dict[str, int]]:
    by_dtype: dict[str, dict[str, int]] = {}
    for array in stored_arrays(onnx.load(path)):
        name = array.dtype.name.replace("_", "")
        totals = by_dtype.setdefault(NUMPY_NAMES.get(name, name), {"tensors": 0, "elements": 0, "bytes": 0})
        totals["tensors"] += 1
        totals["elements"] += array.size
        totals["bytes"] += stored_bytes(array)
    return by_dtype


def main() -> int:
    tally = Tally()
    tensors = 0
    for path, entry in program.entries("size", corpora.all_models()).items():
        expected = count(path)
        totals = {key: sum(row[key] for row in expected.values()) for key in ("tensors", "elements", "bytes")}
        weights = entry.get("weights", {})
        tally.equal(
            {key: weights.get(key) for key in [*totals, "by_dtype"]},
            {**totals, "by_dtype": expected},
            corpora.label(path),
        )
        tensors += totals["tensors"]
    print(f"{tensors:,} weights in {tally.passed + tally.failed:,} models")
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
