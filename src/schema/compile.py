"""Turn schemas.tsv into the arrays that schema/table.h declares: `compile.py OUTPUT INPUT`."""

import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

SOURCE_BITS = 16
OPTIONS = {"": "FORMAL_REQUIRED", "?": "FORMAL_OPTIONAL", "*": "FORMAL_VARIADIC", "**": "FORMAL_VARIADIC"}


@dataclass
class Variant:
    sources: int
    flags: list[str]
    inputs: list[str]
    outputs: list[str]
    attributes: list[str]


class Compiler:
    def __init__(self) -> None:
        self.text = {"": 0}
        self.text_size = 1
        self.source_bits: dict[str, int] = {}
        self.type_rows: dict[str, int] = {}
        self.versions: defaultdict[tuple[str, str, int], list[Variant]] = defaultdict(list)
        self.arrays: defaultdict[str, list[str]] = defaultdict(list)
        self.runs: dict[tuple[str, ...], int] = {}

    def name(self, text: str) -> int:
        if text not in self.text:
            self.text[text] = self.text_size
            self.text_size += len(text) + 1
        return self.text[text]

    def add_run(self, array: str, rows: list[str]) -> int:
        """The index of these consecutive rows, which schemas share where they are equal."""
        key = (array, *rows)
        if key not in self.runs:
            self.runs[key] = len(self.arrays[array])
            self.arrays[array] += rows
        return self.runs[key]

    def read_line(self, kind: str, *cells: str) -> None:
        if kind == "source":
            if len(self.source_bits) == SOURCE_BITS:
                sys.exit("too many sources: widen schema_sources in schema.h")
            self.source_bits[cells[0]] = 1 << len(self.source_bits)
            self.arrays["uint16_t SCHEMA_SOURCES"].append(str(self.name(cells[1])))
        elif kind == "types":
            self.type_rows[cells[0]] = len(self.type_rows)
            self.arrays["struct type_set SCHEMA_TYPE_SETS"].append(type_set_row(cells[1]))
        elif kind == "schema":
            domain, op, since, sources, flags, inputs, outputs, attributes = cells
            bits = sum(self.source_bits[source.partition("+")[0]] for source in sources.split())
            lists = (flags.split(), inputs.split(), outputs.split(), attributes.strip("-").split())
            self.versions[domain, op, int(since)].append(Variant(bits, *lists))

    def formal_rows(self, formals: list[str]) -> list[str]:
        variables: dict[str, int] = {}
        rows = []
        for formal in formals:
            bare = formal.rstrip("?*")
            mark = formal[len(bare) :]
            name, variable_name, types = bare.split(":")
            variable = variables.setdefault(variable_name or f":{types}", len(variables))
            rows.append(
                f"{{{self.name(name)}, {self.name(variable_name)}, {variable}, {OPTIONS[mark]}, "
                f"{int(mark != '**')}, {self.type_rows[types]}}}"
            )
        return rows

    def attribute_rows(self, attributes: list[str]) -> list[str]:
        pairs = (attribute.split(":") for attribute in attributes)
        return [f"{{{self.name(name)}, {kind.rstrip('!')}, {int(kind.endswith('!'))}}}" for name, kind in pairs]

    def schema_fields(self, key: tuple[str, str, int], variant: Variant) -> dict[str, object]:
        fields: dict[str, object] = {"domain": self.name(key[0]), "op": self.name(key[1]), "since": key[2]}
        for side, (counts, *formals) in (("input", variant.inputs), ("output", variant.outputs)):
            least, most = counts.split("..")
            fields |= {f"min_{side}s": least, f"max_{side}s": most or "SCHEMA_UNBOUNDED", f"{side}_count": len(formals)}
        formal_rows = self.formal_rows(variant.inputs[1:] + variant.outputs[1:])
        attribute_rows = self.attribute_rows(variant.attributes)
        return fields | {
            "attribute_count": len(attribute_rows),
            "takes_any_attribute": int("open" in variant.flags),
            "sources": variant.sources,
            "deprecated": variant.sources if "deprecated" in variant.flags else 0,
            "first_formal": self.add_run("struct formal SCHEMA_FORMALS", formal_rows),
            "first_attribute": self.add_run("struct formal_attribute SCHEMA_ATTRIBUTES", attribute_rows),
        }

    def add_version(self, key: tuple[str, str, int], variants: list[Variant]) -> None:
        # The specification's comes first, and then the newest release's.
        variants = sorted(variants, key=lambda variant: (variant.sources & 1, variant.sources), reverse=True)
        fields = self.schema_fields(key, variants[0])
        if len(variants) > 1:
            rows = [designated(self.schema_fields(key, variant)) for variant in variants]
            fields |= {
                "sources": sum(variant.sources for variant in variants),
                "deprecated": sum(variant.sources for variant in variants if "deprecated" in variant.flags),
                "first_variant": self.add_run("struct schema SCHEMA_VARIANTS", rows),
                "variant_count": len(rows),
            }
        self.arrays["struct schema SCHEMAS"].append(designated(fields))

    def add_domains(self) -> None:
        for domain in sorted({key[0] for key in self.versions}):
            newest = [0] * len(self.source_bits)
            for (_, _, since), variants in (item for item in self.versions.items() if item[0][0] == domain):
                sources = sum(variant.sources for variant in variants)
                newest = [max(known, since) if sources >> index & 1 else known for index, known in enumerate(newest)]
            row = f"{{{self.name(domain)}, {{{', '.join(map(str, newest))}}}}}"
            self.arrays["struct schema_domain SCHEMA_DOMAINS"].append(row)

    def source(self) -> str:
        parts = ['#include "schema/table.h"\n', "const char SCHEMA_TEXT[] =\n"]
        parts += [f'    "{text}\\0"\n' for text in self.text] + [";\n"]
        for declaration, rows in self.arrays.items():
            parts += [f"const {declaration}[] = {{\n", *(f"    {row},\n" for row in rows), "};\n"]
            parts.append(f"const uint32_t {declaration.split()[-1]}_COUNT = {len(rows)};\n")
        return "".join(parts)


def designated(fields: dict[str, object]) -> str:
    return "{" + ", ".join(f".{name} = {value}" for name, value in fields.items()) + "}"


def type_set_row(forms: str) -> str:
    members = []
    for form, dtypes in (word.split("=") for word in forms.split()):
        bits = " | ".join(f"MEMBER(OXA_{dtype.upper()})" for dtype in dtypes.split(","))
        members.append(f"[FORM_{form.upper()}] = {bits}")
    return "{{" + ", ".join(members) + "}}"


def main() -> None:
    compiler = Compiler()
    for line in Path(sys.argv[2]).read_text(encoding="utf-8").splitlines():
        compiler.read_line(*line.split("\t"))
    for key, variants in sorted(compiler.versions.items()):
        compiler.add_version(key, variants)
    compiler.add_domains()
    Path(sys.argv[1]).write_text(compiler.source(), encoding="utf-8")


if __name__ == "__main__":
    main()
