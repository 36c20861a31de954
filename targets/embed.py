"""Compile the built-in targets into the C tables of src/policy/builtin_data.h.

usage: embed.py OUTPUT.c TARGET.yaml...

The build has only Python's standard library, so a built-in target keeps to a plain layout: `description`, `version`
and `evidence` take one line each, `operators` comes last, and each operator or kernel takes one line, with dtypes
under their own names. A test checks that the policy reader makes the same tables of each file.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

FORMS = {
    "": "FORM_TENSOR",
    "sequence<": "FORM_SEQUENCE",
    "optional<": "FORM_OPTIONAL",
    "optional<sequence<": "FORM_OPTIONAL_SEQUENCE",
    "map<int64,": "FORM_INT64_MAP",
    "map<string,": "FORM_STRING_MAP",
    "sequence<map<int64,": "FORM_INT64_MAP_SEQUENCE",
    "sequence<map<string,": "FORM_STRING_MAP_SEQUENCE",
}
WORDS = {"any": "ENTRY_ANY", "unknown": "ENTRY_UNKNOWN", "none": "ENTRY_KERNELS"}
TOKEN = re.compile(r"'[^']*'|[][{},:]|[^][{},:\s]+")


def parse_flow(tokens: Iterator[str], token: str) -> Any:
    """The YAML flow value that starts with `token`."""
    if token == "[":
        return [parse_flow(tokens, item) for item in iter(tokens.__next__, "]") if item != ","]
    if token == "{":
        keys = (key for key in iter(tokens.__next__, "}") if key != ",")
        return {key: parse_flow(tokens, next(tokens)) for key in keys if next(tokens) == ":"}
    return token.strip("'")


def parse_operators(text: str) -> dict[str, Any]:
    """Each operator's word, or its list of kernels."""
    operators: dict[str, Any] = {}
    name = ""
    for line in text.splitlines():
        tokens = iter(TOKEN.findall(line.partition("#")[0]))
        first = next(tokens, None)
        if first == "-":
            operators[name].append(parse_flow(tokens, next(tokens)))
        elif first:
            name = first.strip("'")
            next(tokens)
            start = next(tokens, None)
            value = parse_flow(tokens, start) if start else []
            is_dtype_list = isinstance(value, list) and value and isinstance(value[0], str)
            operators[name] = [{"data": value}] if is_dtype_list else value
    return operators


class Pool:
    """The rows of a C array. A run of rows that is added again is shared."""

    def __init__(self) -> None:
        self.rows: list[str] = []
        self.starts: dict[tuple[str, ...], int] = {}

    def add(self, *rows: str) -> int:
        if rows not in self.starts:
            self.starts[rows] = len(self.rows)
            self.rows.extend(rows)
        return self.starts[rows]

    def add_range(self, rows: list[str]) -> str:
        return f"{{{self.add(*rows)}, {len(rows)}}}"

    def definition(self, declaration: str) -> str:
        return f"const {declaration}[] = {{\n" + "".join(f"    {row},\n" for row in self.rows) + "};\n"


class Texts:
    """One C string that holds many, each at an offset."""

    def __init__(self) -> None:
        self.data = bytearray()
        self.offsets: dict[str, int] = {}

    def add(self, text: str) -> int:
        if text not in self.offsets:
            self.offsets[text] = len(self.data)
            self.data += text.encode() + b"\0"
        return self.offsets[text]

    def definition(self, declaration: str) -> str:
        def escape(match: re.Match[bytes]) -> bytes:
            return b"\\%03o" % match[0][0]

        lines = [re.sub(rb'[^ -~]|["\\?]', escape, line).decode() for line in bytes(self.data).splitlines(True)]
        return f"const {declaration}[] =\n" + "\n".join(f'    "{line}"' for line in lines) + ";\n"


class Tables:
    def __init__(self) -> None:
        self.targets, self.entries, self.kernels, self.conditions, self.types = (Pool() for _ in range(5))
        self.texts, self.files = Texts(), Texts()

    def add_types(self, names: list[str]) -> int:
        forms: dict[str, list[str]] = {}
        for name in names:
            prefix, dtypes = re.findall(r"^(.*[<,])?([^<>,]+)>*$", name)[0]
            forms.setdefault(FORMS[prefix], []).extend(f"BIT({dtype.upper()})" for dtype in dtypes.split("|"))
        fields = ", ".join(f"[{form}] = {' | '.join(bits)}" for form, bits in forms.items())
        return self.types.add(f"{{{{{fields or 0}}}}}")

    def conditions_of(self, kernel: dict[str, Any]) -> Iterator[str]:
        required = kernel.get("required", [])
        for key, value in kernel.items():
            if key == "attributes":
                for name, values in value.items():
                    place = self.texts.add(name), self.texts.add("".join(f"{each}\0" for each in values))
                    yield f"{{CONDITION_ATTRIBUTE, {int(name in required)}, 0, 0, {place[0]}, {place[1]}}}"
            elif key not in ("opsets", "required", "widens", "known"):
                kind, slot = re.findall(r"^(data|input|output)(\d*)$", key)[0]
                types = self.add_types(value)
                yield f"{{CONDITION_{kind.upper()}, {int(key in required)}, {slot or 0}, {types}, 0, 0}}"

    def kernel_row(self, kernel: dict[str, Any]) -> str:
        first, last = kernel.get("opsets", (0, "UINT32_MAX"))
        conditions = self.conditions.add_range(list(self.conditions_of(kernel)))
        return f"{{{first}, {last}, {conditions}, {kernel.get('widens', 'true')}, {kernel.get('known', 'true')}}}"

    def entry_row(self, name: str, value: Any) -> str:
        kind, kernels = (WORDS[value], []) if isinstance(value, str) else ("ENTRY_KERNELS", value)
        return f"{{{self.texts.add(name)}, {kind}, {self.kernels.add_range([self.kernel_row(k) for k in kernels])}}}"

    def add_target(self, path: Path) -> None:
        text = path.read_text(encoding="utf-8")
        head, key, rest = text.partition("\noperators:\n")
        facts = [re.findall(rf"^ *{fact}: (.+)$", head, re.M)[0] for fact in ("description", "version", "evidence")]
        entries = [self.entry_row(name, value) for name, value in sorted(parse_operators(rest).items())]
        fields = [
            *map(self.texts.add, [path.stem, *facts]),
            len(family_and_version(path)[0]),
            self.files.add(text),
            len(text.encode()),
            len(head.encode()) + bool(key),
            self.entries.add_range(entries),
        ]
        self.targets.add(f"{{{', '.join(map(str, fields))}}}")

    def source(self) -> str:
        return "\n".join(
            [
                '#include "policy/builtin_data.h"\n',
                "#define BIT(dtype) (UINT64_C(1) << OXA_##dtype)\n",
                f"const uint32_t BUILTIN_COUNT = {len(self.targets.rows)};\n",
                self.targets.definition("struct builtin_row BUILTIN_ROWS"),
                self.entries.definition("struct operator_entry BUILTIN_ENTRIES"),
                self.kernels.definition("struct kernel BUILTIN_KERNELS"),
                self.conditions.definition("struct condition BUILTIN_CONDITIONS"),
                self.types.definition("struct operand_types BUILTIN_TYPES"),
                self.texts.definition("char BUILTIN_TEXTS"),
                self.files.definition("char BUILTIN_FILES"),
            ]
        )


def family_and_version(path: Path) -> tuple[str, list[int]]:
    match = re.fullmatch(r"(.+)-(\d+(?:\.\d+)*)", path.stem)
    return (match[1], [int(part) for part in match[2].split(".")]) if match else (path.stem, [])


def main() -> None:
    output, *targets = map(Path, sys.argv[1:])
    tables = Tables()
    for path in sorted(targets, key=family_and_version):
        tables.add_target(path)
    output.write_text(tables.source(), encoding="ascii")


if __name__ == "__main__":
    main()
