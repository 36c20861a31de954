"""Decoding and encoding of single values, against numpy and ml_dtypes, for every dtype of 16 bits or fewer."""

import ctypes
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnx

from common import machine
from common.tally import Tally
from common.weights import NEWER_DTYPES, Array

INT, UINT, REAL = range(3)
FLOAT_BITS = {
    "FLOAT16": 16, "BFLOAT16": 16, "FLOAT8E4M3FN": 8, "FLOAT8E4M3FNUZ": 8, "FLOAT8E5M2": 8, "FLOAT8E5M2FNUZ": 8,
    "FLOAT8E8M0": 8, "FLOAT6E2M3": 6, "FLOAT6E3M2": 6, "FLOAT4E2M1": 4,
}  # fmt: skip
INTEGER_BITS = {f"{sign}INT{bits}": bits for sign in ("", "U") for bits in (16, 8, 4, 2)} | {"BOOL": 1}


class Value(ctypes.Union):
    _fields_ = (("as_int", ctypes.c_int64), ("real", ctypes.c_double))


class Number(ctypes.Structure):
    """struct number"""

    _fields_ = (("kind", ctypes.c_int), ("value", Value), ("imaginary", ctypes.c_double))


def id_and_dtype(name: str) -> tuple[int, np.dtype[Any]]:
    for dtype, number in NEWER_DTYPES.items():
        if dtype.name.replace("_", "") == f"{name.lower()}fn":
            return number, dtype
    number = getattr(onnx.TensorProto, name)
    return number, onnx.helper.tensor_dtype_to_np_dtype(number)


class Coder:
    """One dtype, in src/dtype/coding.c and in numpy."""

    def __init__(self, library: ctypes.CDLL, name: str, bits: int) -> None:
        self.library, self.name = library, name.lower()
        self.id, self.dtype = id_and_dtype(name)
        self.patterns = np.arange(2**bits, dtype=f"<u{self.dtype.itemsize}")
        self.values = self.patterns.view(self.dtype).astype(np.float64)

    def decode(self, pattern: int) -> float:
        number = self.library.dtype_decode(self.id, pattern.to_bytes(2, "little"), ctypes.c_size_t(0))
        return float(number.value.real if number.kind == REAL else number.value.as_int)

    def encode(self, inputs: Array, *, saturate: bool = False) -> Array:
        """The value that each input is stored as; NaN if it is refused."""
        out, error = ctypes.create_string_buffer(16), ctypes.create_string_buffer(1024)
        results = np.full(len(inputs), np.nan)
        for index, real in enumerate(inputs.tolist()):
            if self.library.dtype_encode(self.id, Number(REAL, Value(real=real)), saturate, out, error):
                results[index] = self.values[int.from_bytes(out.raw[: self.dtype.itemsize], "little")]
        return results


def build_library(folder: Path) -> ctypes.CDLL:
    sources = [path for name in ("dtype", "base", "base/os/posix") for path in machine.ROOT.glob(f"src/{name}/*.c")]
    includes = [f"-I{machine.ROOT / name}" for name in ("src", "include")]
    path = folder / "coding.so"
    subprocess.run(
        ["cc", "-O2", "-D_GNU_SOURCE", "-shared", "-fPIC", *includes, *sources, "-lm", "-o", path], check=True
    )
    library = ctypes.CDLL(str(path))
    library.dtype_decode.restype = Number
    library.dtype_encode.restype = ctypes.c_bool
    return library


def compare(tally: Tally, what: str, inputs: Array, ours: Array, theirs: Array) -> None:
    same = (np.isnan(ours) & np.isnan(theirs)) | ((ours == theirs) & (np.signbit(ours) == np.signbit(theirs)))
    wrong = np.flatnonzero(~same)
    tally.passed += len(inputs) - len(wrong)
    for index in wrong:
        tally.expect(False, f"{what} of {inputs[index]!r}: got {ours[index]!r}, expected {theirs[index]!r}")


def boundaries(coder: Coder, precision: type[np.floating[Any]]) -> tuple[Array, Array, Array]:
    """Each pair of neighbouring magnitudes, one step past the largest included, and the point midway."""
    steps = np.unique(np.abs(coder.values[np.isfinite(coder.values)]))
    beyond = 2 * steps[-1] - steps[-2] if steps[0] == 0 else 2 * steps[-1]
    above = np.append(steps[1:], beyond)
    return steps, above, ((steps + above) / 2).astype(precision)


def check_float(tally: Tally, coder: Coder) -> None:
    steps, _, middles = boundaries(coder, np.float32)
    limits = np.finfo(np.float32)
    marks = np.concatenate([steps, middles, [0, limits.smallest_subnormal, limits.max, np.inf]]).astype(np.float32)
    inputs = np.concatenate([np.nextafter(marks, np.float32(0)), marks, np.nextafter(marks, np.float32(np.inf))])
    inputs = np.concatenate([inputs, -inputs])
    expected = inputs.astype(coder.dtype).astype(np.float64)
    if steps[0] != 0:
        # ml_dtypes rounds up all that is above the smallest float8e8m0, however near: there the nearer value is due.
        expected[(inputs > steps[0]) & (inputs < middles[0])] = steps[0]
    compare(tally, f"{coder.name} encoding", inputs, coder.encode(inputs), expected)
    if steps[0] == 0:
        largest = steps[-1].item()
        expected = np.clip(inputs, -largest, largest).astype(coder.dtype).astype(np.float64)
        compare(tally, f"{coder.name} saturation", inputs, coder.encode(inputs, saturate=True), expected)


def check_single_rounding(tally: Tally, coder: Coder) -> None:
    """A float64 just off the middle goes to the nearer neighbour. ml_dtypes rounds it to float32 first, to a tie."""
    below, above, middles = (points[:-1] for points in boundaries(coder, np.float64))
    inputs = np.concatenate([np.nextafter(middles, 0), np.nextafter(middles, np.inf)])
    compare(tally, f"{coder.name} encoding", inputs, coder.encode(inputs), np.concatenate([below, above]))


def check_integer(tally: Tally, coder: Coder) -> None:
    compare(tally, f"{coder.name} encoding", coder.values, coder.encode(coder.values), coder.values)
    refused = np.array([coder.values.min() - 1, coder.values.max() + 1, 0.5, np.inf, np.nan])
    compare(tally, f"{coder.name} refusal", refused, coder.encode(refused), np.full(len(refused), np.nan))


def main() -> int:
    tally = Tally()
    with machine.scratch_folder() as folder, np.errstate(all="ignore"):
        library = build_library(Path(folder))
        for name, bits in (FLOAT_BITS | INTEGER_BITS).items():
            coder = Coder(library, name, bits)
            decoded = np.array([coder.decode(pattern) for pattern in coder.patterns.tolist()])
            compare(tally, f"{coder.name} decoding", coder.patterns, decoded, coder.values)
            if name in FLOAT_BITS:
                check_float(tally, coder)
                check_single_rounding(tally, coder)
            else:
                check_integer(tally, coder)
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
