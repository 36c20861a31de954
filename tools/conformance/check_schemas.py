"""The committed schema table is what the installed onnx and ONNX Runtime give, and covers every release."""

import sys
from pathlib import Path

import onnxruntime

from common import releases
from common.tally import Tally
from generate import schemas


def main() -> int:
    tally = Tally()
    committed = schemas.TABLE.read_text()
    for source in ("onnx", ".".join(onnxruntime.__version__.split(".")[:2])):
        fresh = schemas.refreshed({source: Path(sys.executable)})
        tally.expect(fresh == committed, f"out of date: run `tools/dev python tools/generate/schemas.py {source}`")
    tally.equal(list(schemas.read_table(committed).sources), ["onnx", *releases.versions()], "the table's sources")
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
