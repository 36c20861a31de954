"""Joins the sources of the HTML report into the two byte arrays that page_text.h declares."""

import argparse
import base64
import hashlib
import re
from pathlib import Path

DATA_MARK = "<!-- models -->\n"
LOCAL_IMPORT = re.compile(r'^import \{[^}]*\} from "\./\w+\.js";\n', re.MULTILINE)


def content_hash(text: str) -> str:
    """A Content-Security-Policy source that allows exactly this inline text."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def assemble(page: str, style: str, scripts: list[str]) -> str:
    script = LOCAL_IMPORT.sub("", "\n".join(scripts))
    policy = f"default-src 'none'; style-src {content_hash(style)}; script-src {content_hash(script)}"
    for mark, text in [
        ("{{policy}}", policy),
        ('<link rel="stylesheet" href="page.css">', f"<style>{style}</style>"),
        ('<script type="module" src="main.js"></script>', f'<script type="module">{script}</script>'),
    ]:
        before, after = page.split(mark)
        page = before + text + after
    return page


def c_array(name: str, text: str) -> str:
    data = text.encode() + b"\0"
    rows = (",".join(map(str, data[start : start + 32])) for start in range(0, len(data), 32))
    return f"const unsigned char {name}[] = {{\n" + ",\n".join(rows) + "\n};\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="+", type=Path, help="the page, its style sheet, and its scripts in order")
    parser.add_argument("--output", required=True, type=Path)
    arguments = parser.parse_args()
    page, style, *scripts = (path.read_text(encoding="utf-8") for path in arguments.sources)
    start, end = assemble(page, style, scripts).split(DATA_MARK)
    arguments.output.write_text(
        '#include "report/html/page_text.h"\n' + c_array("PAGE_START", start) + c_array("PAGE_END", end)
    )


if __name__ == "__main__":
    main()
