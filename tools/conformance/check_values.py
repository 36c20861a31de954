"""The ranges, counts and narrowest dtypes of `values`, against onnx, numpy and ml_dtypes.

On the exported and published models, and on generated ones that hold every numeric dtype in every kind of storage.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import ml_dtypes
import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from common import corpora, machine, program
from common.tally import Tally
from common.weights import NEWER_DTYPES, Array, stored_arrays

Dtype = np.dtype[Any]
IINFO: Any = ml_dtypes.iinfo
FINFO: Any = ml_dtypes.finfo

INTEGERS = ["uint2", "int2", "uint4", "int4", "uint8", "int8", "uint16", "int16", "int32", "uint32", "int64", "uint64"]
FLOATS = [
    "float4_e2m1fn",
    "float6_e2m3fn",
    "float6_e3m2fn",
    "float8_e4m3fn",
    "float8_e4m3fnuz",
    "float8_e5m2",
    "float8_e5m2fnuz",
    "float8_e8m0fnu",
    "float16",
    "bfloat16",
    "float32",
    "float64",
]
COMPLEXES = ["complex64", "complex128"]
KINDS = [[np.dtype(getattr(ml_dtypes, name, name)) for name in names] for names in (INTEGERS, FLOATS, COMPLEXES)]
AS = [np.dtype(np.float16), np.dtype(ml_dtypes.float8_e4m3fn), np.dtype(np.int32), np.dtype(np.int8)]


def name_of(dtype: Dtype) -> str:
    name = dtype.name.replace("_", "")
    return name if name == "float8e4m3fn" else name.removesuffix("fn").removesuffix("fnu")


def id_of(dtype: Dtype) -> int:
    return NEWER_DTYPES.get(dtype) or int(helper.np_dtype_to_tensor_dtype(dtype))


def kind_of(dtype: Dtype) -> list[Dtype]:
    return next((kind for kind in KINDS if dtype in kind), [dtype])


def widened(array: Array) -> Array:
    """The same values in a dtype on which all of numpy works."""
    if array.dtype in KINDS[1]:
        return array.astype(np.float64)
    return array if array.dtype.kind in "iuc" else array.astype(np.int64)


def holds(dtype: Dtype, values: Array) -> bool:
    if dtype in KINDS[0]:
        limits = IINFO(dtype)
        return not values.size or (limits.min <= int(values.min()) and int(values.max()) <= limits.max)
    back = values.astype(dtype).astype(values.dtype)
    pairs = [(back.real, values.real), (back.imag, values.imag)]
    return all((((a == b) & (np.signbit(a) == np.signbit(b))) | (np.isnan(a) & np.isnan(b))).all() for a, b in pairs)


def describe(array: Array) -> program.Json:
    values = widened(array)
    parts = np.concatenate([values.real, values.imag]) if values.dtype.kind == "c" else values
    finite = parts[np.isfinite(parts)]
    ends = [end.item() for end in (finite.min(), finite.max())] if finite.size else [None, None]
    low, high = (str(end) if isinstance(end, int) and end >= 2**63 else end for end in ends)
    holders = (dtype for dtype in kind_of(array.dtype) if dtype.kind == "b" or holds(dtype, values))
    return {
        "dtype": name_of(array.dtype),
        "elements": array.size,
        "min": low,
        "max": high,
        "nan": int(np.isnan(values).sum()),
        "inf": int(np.isinf(values).sum()),
        "zero": int((values == 0).sum()),
        "exact_as": name_of(min(holders, key=lambda dtype: (bits(dtype), id_of(dtype)))),
    }


def bits(dtype: Dtype) -> int:
    if dtype.kind in "bc":
        return 8 * dtype.itemsize
    return int((IINFO(dtype) if dtype in KINDS[0] else FINFO(dtype)).bits)


def losses(array: Array, dtype: Dtype) -> program.Json:
    values = widened(array)
    if array.dtype not in kind_of(dtype) or bits(array.dtype) <= bits(dtype):
        return {"overflow": 0, "underflow": 0}
    if dtype in KINDS[0]:
        limits = np.iinfo(dtype)
        return {"overflow": int(((values < limits.min) | (values > limits.max)).sum()), "underflow": 0}
    narrowed = values.astype(dtype).astype(np.float64)
    return {
        "overflow": int((np.isfinite(values) & ~np.isfinite(narrowed)).sum()),
        "underflow": int(((values != 0) & (narrowed == 0)).sum()),
    }


def check_model(tally: Tally, path: Path) -> None:
    weights = [array.ravel() for array in stored_arrays(onnx.load(path)) if array.dtype != object]
    facts = [describe(array) for array in weights]
    for dtype in AS:
        rows = program.entry("values", path, "--as", name_of(dtype))["tensors"]
        rows = [row for row in rows if row["dtype"] != "string"]
        expected = [fact | losses(array, dtype) for fact, array in zip(facts, weights, strict=True)]
        what = f"{corpora.label(path)} as {dtype.name}"
        if tally.equal(len(rows), len(expected), f"{what}: weights") and rows:
            found = sorted(({key: row[key] for key in expected[0]} for row in rows), key=sort_key)
            for ours, theirs in zip(found, sorted(expected, key=sort_key), strict=True):
                tally.equal(ours, theirs, what)


def sort_key(row: program.Json) -> tuple[object, ...]:
    """The two sides meet the weights in different orders. Adding 0 takes the sign off a zero."""
    return tuple(str(value + 0 if isinstance(value, float) else value) for value in row.values())


def random_array(random: np.random.Generator, dtype: Dtype, count: int) -> Array:
    patterns = random.integers(0, 2 ** min(bits(dtype), 8), count * dtype.itemsize, np.uint8)
    return patterns.view(dtype)


def generated_weights() -> Iterator[tuple[str, Array]]:
    """Every dtype that onnx can store, with random bits, and with the values of each dtype before it."""
    random = np.random.default_rng(1)
    for kind in KINDS:
        for index, dtype in enumerate(kind):
            for origin in [] if dtype in NEWER_DTYPES else kind[: index + 1]:
                array = random_array(random, origin, 20001 if origin == dtype else 101)
                yield f"{dtype.name} from {origin.name}", array if origin == dtype else widened(array).astype(dtype)


def typed_tensor(name: str, array: Array) -> TensorProto:
    tensor = numpy_helper.from_array(array, name)
    field = helper.tensor_dtype_to_field(tensor.data_type)
    unit = {"float_data": "<f4", "double_data": "<f8"}.get(field, f"<u{array.dtype.itemsize}")
    entries = array if array.dtype.kind in "iu" else np.frombuffer(tensor.raw_data, unit)
    getattr(tensor, field).extend(entries.tolist())
    tensor.ClearField("raw_data")
    return tensor


def generated_models(folder: Path) -> Iterator[Path]:
    for storage in ("raw", "typed", "external"):
        tensors = [
            typed_tensor(name, array) if storage == "typed" else numpy_helper.from_array(array, name)
            for name, array in generated_weights()
        ]
        path = folder / f"{storage}.onnx"
        model = helper.make_model(helper.make_graph([], storage, [], [], tensors))
        onnx.save(model, path, save_as_external_data=storage == "external", location="weights.bin", size_threshold=0)
        yield path


def check_known_overflow(tally: Tally) -> None:
    (detector,) = (path for path in corpora.paddle_ocr_models() if "det" in path.name)
    done = program.run("values", detector, "--as", "float16")
    tally.equal(done.returncode, 1, "the detector's exit code as float16")
    tally.expect("batch_norm_0.w_2" in done.stdout, "the detector's report names its large variance")


def main() -> int:
    tally = Tally()
    with machine.scratch_folder() as folder, np.errstate(all="ignore"):
        for path in [*corpora.exported_models(), *corpora.published_models(), *generated_models(Path(folder))]:
            check_model(tally, path)
    check_known_overflow(tally)
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
