"""Protobuf's wire format. A message is its fields end to end, so `+` adds fields to any message."""

import struct
from collections.abc import Iterable, Iterator

VARINT, FIXED64, DELIMITED, GROUP_START, GROUP_END, FIXED32 = range(6)


def varint(number: int) -> bytes:
    number &= 2**64 - 1
    out = bytearray()
    while number >= 0x80:
        out.append(number & 0x7F | 0x80)
        number >>= 7
    out.append(number)
    return bytes(out)


def tag(number: int, wire_type: int) -> bytes:
    return varint(number << 3 | wire_type)


def header(number: int, length: int) -> bytes:
    """The start of a delimited field whose `length` bytes the caller supplies, or withholds."""
    return tag(number, DELIMITED) + varint(length)


def field(number: int, value: int | float | str | bytes | None) -> bytes:
    """An int as a varint, a float in 32 bits, text or bytes delimited; None as nothing."""
    if value is None:
        return b""
    if isinstance(value, int):
        return tag(number, VARINT) + varint(value)
    if isinstance(value, float):
        return tag(number, FIXED32) + struct.pack("<f", value)
    data = value.encode() if isinstance(value, str) else value
    return header(number, len(data)) + data


def repeated(number: int, values: Iterable[int | float | str | bytes]) -> bytes:
    return b"".join(field(number, value) for value in values)


def packed(number: int, values: Iterable[int]) -> bytes:
    return field(number, b"".join(map(varint, values)))


def group(number: int, body: bytes = b"") -> bytes:
    return tag(number, GROUP_START) + body + tag(number, GROUP_END)


def read_varint(data: bytes, at: int) -> tuple[int, int]:
    """The number at `at`, and where it ends."""
    number = shift = 0
    while True:
        number |= (data[at] & 0x7F) << shift
        at, shift = at + 1, shift + 7
        if data[at - 1] < 0x80:
            return number, at


def records(data: bytes) -> Iterator[tuple[int, int, bytes]]:
    """Number, wire type and body (less any length) of each field of a message without groups."""
    at = 0
    while at < len(data):
        key, start = read_varint(data, at)
        if key & 7 == VARINT:
            at = read_varint(data, start)[1]
        elif key & 7 == DELIMITED:
            length, start = read_varint(data, start)
            at = start + length
        else:
            at = start + {FIXED32: 4, FIXED64: 8}[key & 7]
        yield key >> 3, key & 7, data[start:at]
