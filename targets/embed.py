"""Compile the built-in targets into the C tables of src/policy/builtin_data.h.

usage: embed.py OUTPUT.c TARGET.yaml...

`operators` must be the last key of a built-in target, since a run parses only what stands above it, and its dtypes go
by their own names. One that extends another is compiled whole: see chain.py.
A test checks that the policy reader makes the same tables of each file.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

import chain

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

ANSWERS = ["static", "static_but_batch", "ranked", "stored", "from_data", "constant", "uniform"]
OPERAND_TESTS = ["types", "rank", "elements", "dims", *ANSWERS, "values", "holds"]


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
        self.targets, self.entries, self.kernels = Pool(), Pool(), Pool()
        self.conditions, self.types, self.literals = Pool(), Pool(), Pool()
        self.pieces, self.piece_offsets = Pool(), Pool()
        self.texts, self.files = Texts(), Texts()

    def add_types(self, names: list[str]) -> int:
        forms: dict[str, list[str]] = {}
        for name in names:
            prefix, dtypes = re.findall(r"^(.*[<,])?([^<>,]+)>*$", name)[0]
            forms.setdefault(FORMS[prefix], []).extend(f"BIT({dtype.upper()})" for dtype in dtypes.split("|"))
        fields = ", ".join(f"[{form}] = {' | '.join(bits)}" for form, bits in forms.items())
        return self.types.add(f"{{{{{fields or 0}}}}}")

    def literal_rows(self, value: Any) -> Iterator[str]:
        if isinstance(value, list):
            yield f"{{LITERAL_LIST, {self.texts.add('')}, {len(value)}, 0, 0}}"
            yield from (row for entry in value for row in self.literal_rows(entry))
        elif isinstance(value, dict) and "glob" in value:
            yield f"{{LITERAL_GLOB, {self.texts.add(value['glob'])}, 0, 0, 0}}"
        elif isinstance(value, dict):
            low, high = value.get("min", "-INFINITY"), value.get("max", "INFINITY")
            yield f"{{LITERAL_RANGE, {self.texts.add('')}, 0, {low}, {high}}}"
        elif re.fullmatch(r"-?\d+", value):
            yield f"{{LITERAL_INTEGER, {self.texts.add(value)}, {value}, {float(value)}, {float(value)}}}"
        elif re.fullmatch(r"-?[\d.]+(e[-+]?\d+)?", value):
            yield f"{{LITERAL_RANGE, {self.texts.add(value)}, 0, {value}, {value}}}"
        else:
            yield f"{{LITERAL_WORD, {self.texts.add(value)}, 0, 0, 0}}"

    def test_fields(self, test: str, value: Any) -> str:
        if test == "types":
            return f".types = {self.add_types(value)}"
        if test in ANSWERS:
            return f".test = TEST_{test.upper()}, .negated = {int(value == 'false')}"
        if isinstance(value, dict) and "equal_halves" in value:
            return f".test = TEST_EQUAL_HALVES, .negated = {int(value['equal_halves'] == 'false')}"
        negated = isinstance(value, dict) and "not" in value
        value = value["not"] if negated else value
        rows = [row for each in (value if isinstance(value, list) else [value]) for row in self.literal_rows(each)]
        return f".test = TEST_{test.upper()}, .negated = {int(negated)}, .literals = {self.literals.add_range(rows)}"

    def conditions_of(self, kernel: dict[str, Any]) -> Iterator[str]:
        required = kernel.get("required", [])
        for key, value in kernel.items():
            if key == "attributes":
                for name, values in value.items():
                    subject = f"CONDITION_ATTRIBUTE, .name = {self.texts.add(name)}"
                    yield f"{{{subject}, .required = {int(name in required)}, {self.test_fields('values', values)}}}"
            elif key not in ("opsets", "required", "widens", "known", "refused", "warns", "host", "recipe"):
                kind, slot = re.findall(r"^(data|inputs?|outputs?)(\d*)$", key)[0]
                subject = f"CONDITION_{kind.upper()}, .slot = {slot or 0}, .required = {int(key in required)}"
                tests = value if isinstance(value, dict) else {"types": value}
                for test in sorted(tests, key=OPERAND_TESTS.index):
                    yield f"{{{subject}, {self.test_fields(test, tests[test])}}}"

    def kernel_row(self, kernel: dict[str, Any]) -> str:
        first, last = kernel.get("opsets", (0, "UINT32_MAX"))
        conditions = self.conditions.add_range(list(self.conditions_of(kernel)))
        help_text = kernel.get("refused", kernel.get("warns"))
        refusal = self.texts.add(help_text) + 1 if help_text else 0
        host = sum({1 << int(name.removeprefix("input")) for name in kernel.get("host", [])})
        recipe = "RECIPE_" + kernel.get("recipe", "none").upper().replace("-", "_")
        flags = f"{kernel.get('widens', 'true')}, {kernel.get('known', 'true')}, {int('warns' in kernel)}, {host}"
        return f"{{{first}, {last}, {conditions}, {refusal}, {flags}, {recipe}}}"

    def entry_row(self, name: str, value: Any) -> str:
        kind, kernels = (WORDS[value], []) if isinstance(value, str) else ("ENTRY_KERNELS", value)
        if isinstance(kernels, dict):
            kernels = [kernels]
        elif kernels and isinstance(kernels[0], str):
            kernels = [{"data": kernels}]
        return f"{{{self.texts.add(name)}, {kind}, {self.kernels.add_range([self.kernel_row(k) for k in kernels])}}}"

    def add_pieces(self, text: str) -> str:
        """Releases differ most in their opsets, so the text is cut at each kernel's. Equal pieces are shared."""
        pieces = filter(None, re.split(r"(    - \{opsets: \[\d+, \d+\])", text))
        return self.pieces.add_range([str(self.piece_offsets.add(str(self.files.add(piece)))) for piece in pieces])

    def add_target(self, path: Path) -> None:
        text = chain.resolved(path)
        target = yaml.load(text, yaml.CBaseLoader)  # every scalar stays text, as in the policy reader
        facts = [
            target["description"],
            *(target["runtime"].get(fact, "") for fact in ("version", "evidence", "schemas")),
        ]
        operators = {re.sub(r"^ai\.onnx\.(?=\w+$)", "", name): row for name, row in target.get("operators", {}).items()}
        entries = [self.entry_row(name, value) for name, value in sorted(operators.items())]
        fields = [
            *map(self.texts.add, [path.stem, *facts]),
            len(family_and_version(path)[0]),
            self.files.add(head_of(text)),
            self.add_pieces(text),
            self.entries.add_range(entries),
        ]
        self.targets.add(f"{{{', '.join(map(str, fields))}}}")

    def source(self) -> str:
        return "\n".join(
            [
                '#include <math.h>\n\n#include "findings/recipes.h"\n#include "policy/builtin_data.h"\n',
                "#define BIT(dtype) (UINT64_C(1) << OXA_##dtype)\n",
                f"const uint32_t BUILTIN_COUNT = {len(self.targets.rows)};\n",
                self.targets.definition("struct builtin_row BUILTIN_ROWS"),
                self.entries.definition("struct operator_entry BUILTIN_ENTRIES"),
                self.kernels.definition("struct kernel BUILTIN_KERNELS"),
                self.conditions.definition("struct condition BUILTIN_CONDITIONS"),
                self.types.definition("struct type_set BUILTIN_TYPES"),
                self.literals.definition("struct literal BUILTIN_LITERALS"),
                self.pieces.definition("uint16_t BUILTIN_PIECES"),
                self.piece_offsets.definition("uint32_t BUILTIN_PIECE_OFFSETS"),
                self.texts.definition("char BUILTIN_TEXTS"),
                self.files.definition("char BUILTIN_FILES"),
            ]
        )


def head_of(text: str) -> str:
    """What a run parses: the keys above `operators`, without the prose, and each list on one line."""
    head = re.split(r"(?m)^operators:$", text)[0]
    return re.sub(r",\n +", ", ", re.sub(r"(?m)^( *#|description:|  evidence:).*\n", "", head))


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
