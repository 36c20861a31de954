"""`values --as` beside a plain read of the same file, and beside numpy."""

import sys
from pathlib import Path
from typing import Any

import ml_dtypes
import numpy as np

from common import machine, timing
from common.tally import Tally
from support import build, wire

WEIGHTS = 300
WEIGHT_BYTES = 5_000_000
OTHER_WEIGHTS = 100
OTHER_DTYPES = {
    "float16": "float8e4m3fn",
    "bfloat16": "float8e4m3fn",
    "float64": "float32",
    "int64": "int32",
    "int8": "int4",
    "float8e4m3fn": "float4e2m1",
}

# The payloads are mapped where they lie, so that numpy's time holds no parsing and no copy. It finds the range and the
# five counts by comparisons, which is quicker than converting, and does not look for the narrowest dtype.
NUMPY_SCAN = """
count, *offsets = map(int, sys.argv[2:])
for offset in offsets:
    a = np.memmap(sys.argv[1], np.float32, "r", offset, count)
    magnitude = np.abs(a)
    nan, inf = np.count_nonzero(np.isnan(a)), np.count_nonzero(magnitude == np.inf)
    finite = a[np.isfinite(a)] if nan or inf else a
    low, high, zero = finite.min(), finite.max(), np.count_nonzero(a == 0)
    overflow = np.count_nonzero(magnitude >= 65520) - inf
    underflow = np.count_nonzero(magnitude <= 2.0**-25) - zero
"""


def payload(dtype: str) -> bytes:
    """Like trained weights: normally distributed, and small unless the dtype is an integer."""
    numpy_dtype: np.dtype[Any] = np.dtype(getattr(ml_dtypes, dtype.replace("float8", "float8_"), dtype))
    values = np.random.default_rng(1).normal(0, 30 if "int" in dtype else 0.02, WEIGHT_BYTES // numpy_dtype.itemsize)
    return values.astype(numpy_dtype).tobytes()


def write_model(path: Path, dtype: str, weights: int) -> list[int]:
    """Gives the offset of each payload. A graph that comes in several records is their merger."""
    raw = payload(dtype)
    shape = f"{dtype}[{len(raw) * 8 // build.DTYPES[dtype][0]}]"
    offsets = []
    with path.open("wb") as file:
        file.write(build.model(None))
        for index in range(weights):
            file.write(wire.field(7, wire.field(5, build.tensor(f"w{index}", shape, raw=raw))))
            offsets.append(file.tell() - len(raw))
    return offsets


def plain_read(path: Path) -> timing.Command:
    return timing.Command(["dd", f"if={path}", "of=/dev/null", "bs=128K", "status=none"])


def bench_float32(tally: Tally, path: Path) -> None:
    offsets = write_model(path, "float32", WEIGHTS)
    times = timing.side_by_side(
        {
            "plain read": plain_read(path),
            "values --as float16": timing.audit("values", path, "--as", "float16"),
            "values --as float16 --jobs 1": timing.audit("values", path, "--as", "float16", "--jobs", 1),
            "numpy": timing.python(NUMPY_SCAN, path, WEIGHT_BYTES // 4, *offsets, setup="import numpy as np", rounds=3),
        }
    )
    ours = times["values --as float16"]
    tally.at_most(ours.seconds / times["plain read"].seconds, 2, "values / plain read")
    tally.at_least(times["numpy"].seconds / ours.seconds, 5, "numpy / values")
    tally.at_most(ours.megabytes, 64, "values, MB")


def bench_other(tally: Tally, path: Path, dtype: str, narrower: str) -> None:
    write_model(path, dtype, OTHER_WEIGHTS)
    name = f"{dtype} --as {narrower}"
    commands = {"plain read": plain_read(path), name: timing.audit("values", path, "--as", narrower, codes=(0, 1))}
    times = timing.side_by_side(commands, rounds=5)
    tally.at_most(times[name].seconds / times["plain read"].seconds, 2, f"{name} / plain read")


def main() -> int:
    tally = Tally()
    with machine.scratch_folder() as folder:
        path = Path(folder) / "model.onnx"
        bench_float32(tally, path)
        for dtype, narrower in OTHER_DTYPES.items():
            bench_other(tally, path, dtype, narrower)
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
