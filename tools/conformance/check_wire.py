"""A file is readable exactly when Google's protobuf parses it to a whole model, and then says the same."""

import random
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

import onnx
from google.protobuf.message import DecodeError

from common import program
from common.machine import ROOT, scratch_folder
from common.tally import Tally
from support import wire
from support.reencode import Reencoder

CASES = ROOT / "testdata/cases"
VARIANTS = 120
COMPARED = ("rule", "graph", "tensor", "node", "op", "dtype")


def canonical(data: bytes) -> bytes | None:
    """As protobuf writes the model again, or None if it is no whole model."""
    try:
        model = onnx.ModelProto.FromString(data)
    except DecodeError:
        return None
    if not model.HasField("graph") or model.ir_version <= 0 or (model.ir_version >= 3 and not model.opset_import):
        return None
    model.DiscardUnknownFields()
    return bytes(model.SerializeToString())


def damaged(data: bytes, generator: random.Random) -> bytes:
    changed = bytearray(data)
    for _ in range(generator.choice((1, 1, 2))):
        at = generator.randrange(len(changed))
        changed[at] = generator.choice((changed[at] ^ 1 << generator.randrange(8), generator.choice(data)))
    return bytes(changed)


def variants(tally: Tally) -> Iterator[tuple[str, bytes]]:
    generator = random.Random(1)
    for path in sorted(CASES.glob("*/model.onnx")):
        original = path.read_bytes()
        if len(original) > 5000 or not canonical(original):
            continue
        for seed in range(VARIANTS):
            data = Reencoder(seed).message(original) if seed % 2 else original
            if seed % 10 == 1:
                tally.expect(canonical(data) == canonical(original), f"{path}: re-encoding {seed} changed the model")
            yield f"{path.parent.name}/{seed}", data if seed % 10 == 1 else damaged(data, generator)


def answers(folder: Path, files: dict[str, bytes]) -> dict[str, object]:
    paths = {name: folder / name for name in files}
    for name, data in files.items():
        paths[name].write_bytes(data)
    sizes = program.entries("size", paths.values())
    checks = program.entries("check", paths.values(), "--target", "mlir-tensorrt", "--values")
    return {
        name: sizes[path].get("error")
        or (sizes[path]["weights"], [[finding.get(key) for key in COMPARED] for finding in checks[path]["findings"]])
        for name, path in paths.items()
    }


def has_field_zero(data: bytes, answer: object) -> bool:
    """Python's protobuf lets field number 0 pass inside a group. The C++ one, which runtimes use, does not."""
    place = re.search(r"corrupt at byte ([\d,]+)", answer) if isinstance(answer, str) else None
    return place is not None and wire.read_varint(data, int(place[1].replace(",", "")))[0] >> 3 == 0


def main() -> int:
    tally = Tally()
    contents = dict(variants(tally))
    twins = {f"{name} again": data for name, original in contents.items() if (data := canonical(original))}
    with scratch_folder() as folder:
        shutil.copytree(CASES, folder, dirs_exist_ok=True)
        found = answers(Path(folder), contents | twins)
    for name, data in contents.items():
        refused = isinstance(found[name], str)
        if f"{name} again" not in twins:
            tally.expect(refused, f"{name} was read, but protobuf finds no model in it")
        elif has_field_zero(data, found[name]):
            tally.skipped += 1
        elif tally.expect(not refused, f"{name} is a model to protobuf, but: {found[name]}"):
            tally.equal(found[name], found[f"{name} again"], name)
    print(f"{len(contents):,} damaged or re-encoded files, of which protobuf reads {len(twins):,}")
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
