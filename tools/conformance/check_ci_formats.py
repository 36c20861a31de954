"""SARIF against its schema, and Markdown through GitHub's own parser, with hostile names."""

import html
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import jsonschema

from common import machine, program
from common.tally import Tally
from support.hostile import HOSTILE_NAMES, HOSTILE_PATH, model_named

# The schema's licence keeps it out of this repository.
SARIF_SCHEMA = Path(os.environ.get("SARIF_SCHEMA", machine.ROOT / "../shared/sarif-schema-2.1.0.json"))
OWN_ELEMENTS = {"h2", "h3", "p", "ul", "li", "strong", "code", "table", "thead", "tbody", "tr", "th", "td"}


def fill(folder: Path) -> None:
    files = {f"names/{index}.onnx": model_named(name) for index, name in enumerate(HOSTILE_NAMES)}
    files |= {
        f"names/{HOSTILE_PATH}": model_named("w"),
        "clean/m.onnx": model_named(),
        "many/m.onnx": model_named(*(f"w{index}" for index in range(6000))),
        "broken/m.onnx": b"",
        ".onnx-audit.yaml": b"extends: rlx\nwaivers: [{rule: alignment, model: 'broken/x*', reason: '{0} [a](b)'}]",
    }
    for name, contents in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(contents)


def check_sarif(tally: Tally, folder: Path) -> None:
    runs: list[list[object]] = [[name] for name in ("names", "clean", "many", "broken")]
    runs.append([machine.ROOT / "testdata/cases", "--target", "tensorrt-8.6", "--target", "onnxruntime-cpu-1.26"])
    if not SARIF_SCHEMA.is_file():
        print(f"skipped: there is no SARIF schema at {SARIF_SCHEMA}; set SARIF_SCHEMA to its path")
        tally.skipped += len(runs)
        return
    validator = jsonschema.Draft4Validator(json.loads(SARIF_SCHEMA.read_text()))
    for arguments in runs:
        log = json.loads(program.run("check", *arguments, "--format", "sarif", cwd=folder).stdout)
        tally.equal([error.message for error in validator.iter_errors(log)], [], f"SARIF of {arguments}")
        rules = log["runs"][0]["tool"]["driver"]["rules"]
        lengths = [len(rule[key]["text"]) for rule in rules for key in ("shortDescription", "fullDescription")]
        tally.expect(min(lengths) > 0 and max(lengths) <= 1024, "GitHub takes descriptions of 1 to 1,024 characters")


def visible(page: str) -> str:
    """What a reader sees; the report may break up a word with a character that has no width."""
    return re.sub("[\u200b\u2060]", "", html.unescape(re.sub("<[^>]*>", "", page)))


def check_markdown(tally: Tally, folder: Path) -> None:
    extensions = [word for name in ("table", "autolink", "strikethrough", "tasklist") for word in ("-e", name)]
    markdown = program.run("check", "names", "--format", "markdown", cwd=folder).stdout
    page = subprocess.check_output(["cmark-gfm", "--unsafe", *extensions], input=markdown, encoding="utf-8")
    tally.equal(set(re.findall(r"<([^/\s>]+)", page)) - OWN_ELEMENTS, set(), "elements that names made")
    # GitHub looks for these in the rendered text.
    tally.equal(re.findall(r"@\w|#\d|:\w+:", html.unescape(page)), [], "mentions, references and emoji")
    entries = program.report("check", "names", cwd=folder)["models"]
    tally.equal(page.count("<td"), 6 * len(entries), "cells of the table")
    for entry in entries:
        for text in (entry["path"], entry["findings"][0]["message"]):
            tally.expect(text in visible(page), f"the page lacks {text}")


def main() -> int:
    tally = Tally()
    machine.install_debian("cmark-gfm")
    with tempfile.TemporaryDirectory() as folder:
        fill(Path(folder))
        check_sarif(tally, Path(folder))
        check_markdown(tally, Path(folder))
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
