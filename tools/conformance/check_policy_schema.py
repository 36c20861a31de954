"""A real validator with schemas/policy.schema.json agrees with the parser.

Both take every built-in target and the sample policy. Then each value of the sample in turn is replaced by others.
"""

import copy
import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import jsonschema
import yaml

from common import machine, program
from common.tally import Tally
from support.build import model_of_weights

SCHEMA = json.loads((machine.ROOT / "schemas/policy.schema.json").read_text())
REPLACEMENTS: list[Any] = [None, 0, 3, -1, 1.5, "2 MiB", [], [1, 2], ["int8"], {}, {"unheard-of": 1}]


def load(path: Path) -> Any:
    """As JSON data: a date becomes text, as in an editor."""
    return json.loads(json.dumps(yaml.load(path.read_text(), Loader=yaml.CSafeLoader), default=str))


def places(value: Any) -> Iterator[tuple[Any, ...]]:
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, child in children:
        yield (key,)
        yield from ((key, *below) for below in places(child))


def replaced(policy: Any, place: tuple[Any, ...], value: Any) -> Any:
    holder = changed = copy.deepcopy(policy)
    for key in place[:-1]:
        holder = holder[key]
    holder[place[-1]] = value
    return changed


def parser_error(folder: Path, policy: Any) -> str:
    (folder / "p.yaml").write_text(json.dumps(policy))
    done = program.run("check", "m.onnx", "--policy", "p.yaml", cwd=folder)
    return done.stderr if done.returncode == 2 else ""


def main() -> int:
    tally = Tally()
    jsonschema.Draft7Validator.check_schema(SCHEMA)
    validator = jsonschema.Draft7Validator(SCHEMA)
    sample_path = machine.ROOT / "testdata/formats/policy-v1.yaml"
    for path in [sample_path, *sorted((machine.ROOT / "targets").glob("*.yaml"))]:
        tally.equal([error.message[:200] for error in validator.iter_errors(load(path))], [], path.name)

    sample = load(sample_path)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "m.onnx").write_bytes(model_of_weights())
        for place in places(sample):
            for value in REPLACEMENTS:
                policy = replaced(sample, place, value)
                error = parser_error(folder, policy)
                if not validator.is_valid(policy):
                    tally.expect(error, f"{value!r} at {place}: only the schema refuses it")
                elif value is None or isinstance(value, list | dict):
                    # Of single values the parser knows more: dtypes, targets, and one's bearing on another.
                    tally.expect(not error or "dtype" in error, f"{value!r} at {place}: only the parser: {error}")
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
