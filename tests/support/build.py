"""ONNX messages as bytes, valid or not.

    model(graph(
        [node("Cast", "x", "c", to=ID["float16"]), node("Add", ["c", "w"], "y")],
        inputs={"x": "float32[batch,3]"}, outputs={"y": "float16[?,3]"},
        weights=[tensor("w", "float16[3]", [1, 2, 3])]))

A type is written `float32[batch,3,?]`, `float32[]` (a scalar), `float32` (unknown rank), `99[4]` (a raw id),
`sequence<T>`, `optional<T>`, `map<int64,T>`, `sparse<float32[4]>`, `opaque` or `?` (empty).
A name is text, or bytes for what is not UTF-8.
"""

import math
import re
import struct
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from .wire import field, packed, repeated

Name = str | bytes
Names = Name | Sequence[Name]
Declared = Mapping[Any, str | bytes | None] | Iterable[bytes]

FLOAT_DATA, INT32_DATA, STRING_DATA, INT64_DATA, RAW_DATA, DOUBLE_DATA, UINT64_DATA = 4, 5, 6, 7, 9, 10, 11

# In the order of their ids: bits, the code for `struct` (that of the bit pattern where it has none), the typed field.
DTYPES = {
    "float32": (32, "f", FLOAT_DATA),
    "uint8": (8, "B", INT32_DATA),
    "int8": (8, "b", INT32_DATA),
    "uint16": (16, "H", INT32_DATA),
    "int16": (16, "h", INT32_DATA),
    "int32": (32, "i", INT32_DATA),
    "int64": (64, "q", INT64_DATA),
    "string": (0, "", STRING_DATA),
    "bool": (8, "B", INT32_DATA),
    "float16": (16, "e", INT32_DATA),
    "float64": (64, "d", DOUBLE_DATA),
    "uint32": (32, "I", UINT64_DATA),
    "uint64": (64, "Q", UINT64_DATA),
    "complex64": (64, "f", FLOAT_DATA),
    "complex128": (128, "d", DOUBLE_DATA),
    "bfloat16": (16, "H", INT32_DATA),
    "float8e4m3fn": (8, "B", INT32_DATA),
    "float8e4m3fnuz": (8, "B", INT32_DATA),
    "float8e5m2": (8, "B", INT32_DATA),
    "float8e5m2fnuz": (8, "B", INT32_DATA),
    "uint4": (4, "B", INT32_DATA),
    "int4": (4, "B", INT32_DATA),
    "float4e2m1": (4, "B", INT32_DATA),
    "float8e8m0": (8, "B", INT32_DATA),
    "uint2": (2, "B", INT32_DATA),
    "int2": (2, "B", INT32_DATA),
    "float6e2m3": (6, "B", INT32_DATA),
    "float6e3m2": (6, "B", INT32_DATA),
}
ID = {name: number for number, name in enumerate(DTYPES, 1)}


class Message(bytes):
    """Bytes that remember their kind, so that `node` can tell what an attribute holds."""

    def __add__(self, fields: Any) -> Any:
        return type(self)(bytes(self) + fields)


class Tensor(Message):
    pass


class SparseTensor(Message):
    pass


class Graph(Message):
    pass


class Type(Message):
    pass


class Attribute(Message):
    """An AttributeProto, less its name."""


# The field and AttributeType of a single value, then those of a list.
ATTRIBUTES: dict[type, tuple[int, int, int, int]] = {
    Tensor: (5, 4, 10, 9),
    Graph: (6, 5, 11, 10),
    SparseTensor: (22, 11, 23, 12),
    Type: (14, 13, 15, 14),
    float: (2, 1, 7, 6),
    int: (3, 2, 8, 7),
    bool: (3, 2, 8, 7),
    str: (4, 3, 9, 8),
    bytes: (4, 3, 9, 8),
}


def _id(dtype: str) -> int:
    return ID[dtype] if dtype in ID else int(dtype)


def _split(text: str) -> tuple[str, list[str] | None]:
    dtype, bracket, dims = text.rstrip("]").partition("[")
    return dtype.strip(), [dim.strip() for dim in dims.split(",") if dim] if bracket else None


def _names(names: Names) -> Sequence[Name]:
    return [names] if isinstance(names, str | bytes) else names


def _dimension(text: str) -> bytes:
    if text == "?":
        return b""
    return field(1, int(text)) if re.fullmatch(r"-?\d+", text) else field(2, text)


def _tensor_type(text: str) -> bytes:
    dtype, dims = _split(text)
    return field(1, _id(dtype)) + field(2, None if dims is None else repeated(1, map(_dimension, dims)))


def _opsets(number: int, opset: int | Mapping[str, int]) -> bytes:
    versions = {"": opset} if isinstance(opset, int) else opset
    return repeated(number, (field(1, domain) + field(2, version) for domain, version in versions.items()))


def _declared(number: int, values: Declared) -> bytes:
    if isinstance(values, Mapping):
        return repeated(number, (value_info(name, kind) for name, kind in values.items()))
    return repeated(number, values)


def type_proto(text: str) -> Type:
    kind, _, inner = text.strip().removesuffix(">").partition("<")
    if kind in ("sequence", "optional"):
        return Type(field(4 if kind == "sequence" else 9, field(1, type_proto(inner))))
    if kind == "map":
        key, _, value = inner.partition(",")
        return Type(field(5, field(1, _id(key)) + field(2, type_proto(value))))
    if kind == "sparse":
        return Type(field(8, _tensor_type(inner)))
    if kind == "opaque":
        return Type(field(7, b""))
    return Type(b"" if kind == "?" else field(1, _tensor_type(kind)))


def value_info(name: Name, kind: str | bytes | None = None) -> bytes:
    return field(1, name) + field(2, type_proto(kind) if isinstance(kind, str) else kind)


def tensor_header(name: Name | None, kind: str) -> Tensor:
    """A tensor with no payload; add one with `+`."""
    dtype, dims = _split(kind)
    return Tensor(repeated(1, map(int, dims or [])) + field(2, _id(dtype)) + field(8, name))


def pack(dtype: str, values: Sequence[Any]) -> bytes:
    """As in raw_data. Floats that `struct` lacks are given as bit patterns, a complex number as two values."""
    bits, code, _ = DTYPES[dtype]
    if bits >= 8:
        return struct.pack(f"<{len(values)}{code}", *values)
    out = bytearray((len(values) * bits + 7) // 8)
    for index, value in enumerate(values):
        high, low = divmod((value % 2**bits) << (index * bits % 8), 256)
        out[index * bits // 8] |= low
        if high:
            out[index * bits // 8 + 1] |= high
    return bytes(out)


def typed_field(dtype: str, values: Sequence[Any]) -> bytes:
    """The values in the dtype's own repeated field."""
    bits, _, number = DTYPES[dtype]
    if number == STRING_DATA:
        return repeated(number, values)
    if number in (FLOAT_DATA, DOUBLE_DATA):
        return field(number, pack(dtype, values))
    if dtype == "float16":
        return packed(number, struct.unpack(f"<{len(values)}H", pack(dtype, values)))
    return packed(number, pack(dtype, values) if bits in (2, 4) else values)


def tensor(
    name: Name | None, kind: str, values: Sequence[Any] | None = None, *, raw: bytes | None = None, typed: bool = False
) -> Tensor:
    """Holds `values`, else `raw`, else zeros; in raw_data unless `typed` or of strings."""
    if raw is not None:
        return Tensor(tensor_header(name, kind) + field(RAW_DATA, raw))
    dtype, dims = _split(kind)
    count = math.prod(map(int, dims or []))
    if dtype == "string":
        payload = typed_field(dtype, ["s"] * count if values is None else values)
    elif typed:
        payload = typed_field(dtype, [0] * count * (2 if "complex" in dtype else 1) if values is None else values)
    else:
        payload = field(RAW_DATA, bytes((count * DTYPES[dtype][0] + 7) // 8) if values is None else pack(dtype, values))
    return Tensor(tensor_header(name, kind) + payload)


def external(
    name: Name | None,
    kind: str,
    location: Name | None,
    offset: int | str | None = None,
    length: int | str | None = None,
) -> Tensor:
    entries = {"location": location, "offset": offset, "length": length}
    pairs = (
        field(1, key) + field(2, str(value) if isinstance(value, int) else value)
        for key, value in entries.items()
        if value is not None
    )
    return Tensor(tensor_header(name, kind) + repeated(13, pairs) + field(14, 1))


def sparse_tensor(values: Tensor, indices: Tensor, dims: Iterable[int]) -> SparseTensor:
    """It goes by the name of `values`."""
    return SparseTensor(field(1, values) + field(2, indices) + repeated(3, dims))


def reference(name: str, kind: type, *, many: bool = False) -> Attribute:
    """In a function's body, the caller's attribute: `to=reference("dtype", int)`."""
    return Attribute(field(21, name) + field(20, ATTRIBUTES[kind][3 if many else 1]))


def attribute(name: Name, value: Any) -> bytes:
    """Its type follows the value's; an empty list is one of ints."""
    if isinstance(value, Attribute):
        return field(1, name) + value
    if isinstance(value, list | tuple):
        _, _, number, kind = ATTRIBUTES[type(value[0]) if value else int]
        return field(1, name) + repeated(number, map(float, value) if number == 7 else value) + field(20, kind)
    number, kind, _, _ = ATTRIBUTES[type(value)]
    return field(1, name) + field(number, value) + field(20, kind)


def node(
    op: Name,
    inputs: Names = (),
    outputs: Names = (),
    *,
    name: Name | None = None,
    domain: Name | None = None,
    overload: Name | None = None,
    **attributes: Any,
) -> bytes:
    operands = repeated(1, _names(inputs)) + repeated(2, _names(outputs))
    settings = repeated(5, (attribute(key, value) for key, value in attributes.items()))
    return operands + field(3, name) + field(4, op) + settings + field(7, domain) + field(8, overload)


def constant(output: Name, kind: str, values: Sequence[Any] | None = None) -> bytes:
    return node("Constant", [], output, value=tensor(None, kind, values))


def graph(
    nodes: Iterable[bytes] = (),
    inputs: Declared = (),
    outputs: Declared = (),
    weights: Iterable[bytes] = (),
    infos: Declared = (),
    *,
    name: Name = "graph",
) -> Graph:
    """Declarations map names to types (None for no type), or are `value_info`s. Weights may be sparse."""
    stored = b"".join(field(15 if isinstance(weight, SparseTensor) else 5, weight) for weight in weights)
    declared = _declared(11, inputs) + _declared(12, outputs) + _declared(13, infos)
    return Graph(repeated(1, nodes) + field(2, name) + stored + declared)


def function(
    domain: Name,
    name: Name,
    inputs: Names,
    outputs: Names,
    nodes: Iterable[bytes],
    *,
    opset: int | Mapping[str, int] = 21,
    attributes: Iterable[Name] = (),
    defaults: Mapping[str, Any] | None = None,
    infos: Declared = (),
    overload: Name | None = None,
) -> bytes:
    signature = field(1, name) + repeated(4, _names(inputs)) + repeated(5, _names(outputs)) + repeated(6, attributes)
    body = repeated(7, nodes) + _opsets(9, opset) + field(10, domain)
    settings = repeated(11, (attribute(key, value) for key, value in (defaults or {}).items()))
    return signature + body + settings + _declared(12, infos) + field(13, overload)


def training(initialization: Graph | None = None, algorithm: Graph | None = None) -> bytes:
    """A field to add to a model."""
    return field(20, field(1, initialization) + field(2, algorithm))


def model(
    main: bytes | None, *, opset: int | Mapping[str, int] = 21, ir: int | None = 10, functions: Iterable[bytes] = ()
) -> bytes:
    """`opset` is the default domain's version, or maps domains to versions."""
    return field(1, ir) + field(7, main) + _opsets(8, opset) + repeated(25, functions)


def model_of_weights(*weights: bytes, ir: int = 10) -> bytes:
    return model(graph(weights=weights), ir=ir)
