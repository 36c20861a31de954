"""proto/onnx.proto says what the onnx package's descriptor says, field by field."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from typing import Any

import onnx
from google.protobuf import descriptor_pb2

from common.machine import ROOT
from common.tally import Tally

# They name versions and states of operators, and no field has their type.
NOT_ON_THE_WIRE = {"Version", "OperatorStatus"}
# From IR 14, which is newer than the installed package.
NEWER = {"TensorProto.DataType.FLOAT6E2M3": 27, "TensorProto.DataType.FLOAT6E3M2": 28}


def facts(scope: str, messages: Any, enums: Any) -> Iterator[tuple[str, object]]:
    for enum in enums:
        if enum.name not in NOT_ON_THE_WIRE:
            yield from ((f"{scope}{enum.name}.{value.name}", value.number) for value in enum.value)
    for message in messages:
        for field in message.field:
            oneof = message.oneof_decl[field.oneof_index].name if field.HasField("oneof_index") else None
            form = field.number, field.label, field.type, field.type_name, field.options.packed, field.default_value
            yield f"{scope}{message.name}.{field.name}", (*form, oneof)
        yield from facts(f"{scope}{message.name}.", message.nested_type, message.enum_type)


def main() -> int:
    with tempfile.NamedTemporaryFile() as compiled:
        subprocess.run(
            ["protoc-c", f"--descriptor_set_out={compiled.name}", "onnx.proto"], cwd=ROOT / "proto", check=True
        )
        (our_file,) = descriptor_pb2.FileDescriptorSet.FromString(compiled.read()).file
    their_file = descriptor_pb2.FileDescriptorProto.FromString(onnx.ModelProto.DESCRIPTOR.file.serialized_pb)
    ours, theirs = (dict(facts("", file.message_type, file.enum_type)) for file in (our_file, their_file))
    theirs |= NEWER
    tally = Tally()
    for name in sorted(ours.keys() | theirs.keys()):
        tally.equal(ours.get(name), theirs.get(name), name)
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
