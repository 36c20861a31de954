"""`diff` of two folders of 1,000 models, beside a `check` of one of them."""

import shutil
import sys
from pathlib import Path

from common import program, timing
from common.machine import scratch_folder
from common.tally import Tally

COUNT = 1000
MODELS = sorted((Path(__file__).resolve().parents[2] / "testdata/models").glob("*.onnx"))


def fill(folder: Path, shift: int) -> None:
    """With another `shift`, every path has another model."""
    for index in range(COUNT):
        place = folder / str(index // 50) / f"{index}.onnx"
        place.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(MODELS[(index + shift) % len(MODELS)], place)


def main() -> int:
    tally = Tally()
    with scratch_folder() as folder:
        old, same, other = (Path(folder, name) for name in ("old", "same", "other"))
        for place, shift in ((old, 0), (same, 0), (other, 1)):
            fill(place, shift)
        statuses = [entry["status"] for entry in program.report("diff", old, other)["models"]]
        tally.equal(statuses.count("changed"), COUNT, "models changed")
        diffs = {
            "diff, none changed": timing.audit("diff", old, same, "--format", "markdown"),
            "diff, all changed": timing.audit("diff", old, other, "--format", "markdown"),
        }
        times = timing.side_by_side({"check": timing.audit("check", old, codes=(0, 1)), **diffs})
    for name in diffs:
        tally.at_most(times[name].seconds / times["check"].seconds, 3, f"{name} / check")
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
