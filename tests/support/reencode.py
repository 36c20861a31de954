"""Writes a message again, in a random one of the many ways that mean the same to Google's protobuf."""

import random
import re
from dataclasses import dataclass
from pathlib import Path

from . import wire

PROTO = Path(__file__).resolve().parents[2] / "proto" / "onnx.proto"
WIRE_TYPES = {"float": wire.FIXED32, "double": wire.FIXED64, "string": wire.DELIMITED, "bytes": wire.DELIMITED}


@dataclass
class Field:
    kind: str
    repeated: bool


def _read_schema() -> dict[str, dict[int, Field]]:
    messages: dict[str, dict[int, Field]] = {}
    scopes: list[tuple[str, str]] = []
    for line in PROTO.read_text().splitlines():
        if opening := re.match(r"\s*(message|enum|oneof) (\w+) \{", line):
            scopes.append((opening[1], opening[2]))
        elif line.strip() == "}":
            scopes.pop()
        elif declared := re.match(r"\s*(?:(optional|repeated) )?(\w+) \w+ = (\d+)", line):
            owner = next(name for scope, name in reversed(scopes) if scope == "message")
            field = Field(declared[2], declared[1] == "repeated")
            messages.setdefault(owner, {})[int(declared[3])] = field
    return messages


SCHEMA = _read_schema()


def _wire_type(field: Field) -> int:
    return wire.DELIMITED if field.kind in SCHEMA else WIRE_TYPES.get(field.kind, wire.VARINT)


def _unpack(body: bytes, wire_type: int) -> list[bytes]:
    if wire_type == wire.VARINT:
        return re.findall(rb"[\x80-\xff]*[\x00-\x7f]", body)
    size = 4 if wire_type == wire.FIXED32 else 8
    return [body[start : start + size] for start in range(0, len(body), size)]


class Reencoder:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)

    def message(self, data: bytes, kind: str = "ModelProto") -> bytes:
        return b"".join(self._records(data, kind))

    def _chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def _padded(self, number: int) -> bytes:
        """A varint, sometimes longer than it needs to be."""
        data = wire.varint(number)
        return data[:-1] + bytes([data[-1] | 0x80, 0]) if len(data) < 4 and self._chance(0.1) else data

    def _record(self, number: int, wire_type: int, body: bytes) -> bytes:
        length = self._padded(len(body)) if wire_type == wire.DELIMITED else b""
        return self._padded(number << 3 | wire_type) + length + body

    def _runs(self, items: list[bytes]) -> list[list[bytes]]:
        cuts = sorted(self.random.randint(0, len(items)) for _ in range(self.random.choice((0, 0, 1, 3))))
        return [items[start:end] for start, end in zip([0, *cuts], [*cuts, len(items)], strict=True)]

    def _field(self, number: int, field: Field, bodies: list[bytes]) -> list[bytes]:
        wire_type = _wire_type(field)
        if field.kind in SCHEMA and not field.repeated:
            bodies = [b"".join(run) for run in self._runs(self._records(b"".join(bodies), field.kind))]
        elif field.kind in SCHEMA:
            bodies = [self.message(body, field.kind) for body in bodies]
        elif field.repeated and wire_type != wire.DELIMITED:
            return [record for run in self._runs(bodies) for record in self._numbers(number, wire_type, run)]
        elif not field.repeated and self._chance(0.1):
            overridden = {wire.VARINT: b"\x01", wire.FIXED32: b"junk", wire.DELIMITED: b"overridden"}
            bodies = [overridden[wire_type], *bodies]
        return [self._record(number, wire_type, body) for body in bodies]

    def _numbers(self, number: int, wire_type: int, run: list[bytes]) -> list[bytes]:
        if self._chance(0.5):
            return [self._record(number, wire.DELIMITED, b"".join(run))]
        return [self._record(number, wire_type, body) for body in run]

    def _unknown(self, kind: str) -> bytes:
        known, field = self.random.choice(list(SCHEMA[kind].items()))
        number = self.random.choice((99, 2000, 2**29 - 1))
        choices = [
            wire.field(number, -1),
            wire.field(number, b"\xff" * 5),
            wire.group(self.random.choice((known, number)), wire.field(1, "inside") + wire.group(2)),
            wire.field(number, 1.0) if _wire_type(field) == wire.FIXED32 else wire.field(known, 1.0),
        ]
        return self.random.choice(choices)

    def _records(self, data: bytes, kind: str) -> list[bytes]:
        """Fields are interleaved at random, and the records of each keep their order."""
        bodies: dict[int, list[bytes]] = {}
        for number, wire_type, body in wire.records(data):
            if field := SCHEMA[kind].get(number):
                is_packed = wire_type != _wire_type(field)
                bodies.setdefault(number, []).extend(_unpack(body, _wire_type(field)) if is_packed else [body])
        queues = [self._field(number, SCHEMA[kind][number], items) for number, items in bodies.items()]
        queues += [[self._unknown(kind)] for _ in range(2) if self._chance(0.1)]
        turns = [source for queue in queues for source in [iter(queue)] * len(queue)]
        self.random.shuffle(turns)
        return [next(source) for source in turns]
