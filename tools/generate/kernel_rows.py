"""The fuller form of a policy's `operators`: making rows of a kernel registry, shortening them, and writing them."""

import re
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from onnx import TensorProto

Json = dict[str, Any]

OPEN_ENDED = 2**31 - 1
NO_WIDENING = "widens: false"
OMITTED = "omitted"
ONNX_DTYPES = {name.lower(): number for name, number in TensorProto.DataType.items() if number}
RENAMED = {"float": "float32", "double": "float64"}
DTYPES = {RENAMED.get(name, name): number for name, number in ONNX_DTYPES.items()}


@dataclass(frozen=True)
class Row:
    """One kernel. A condition is an operand ("input0") or an attribute with its values, OMITTED among them or not."""

    conditions: tuple[tuple[str, frozenset[str]], ...]
    flags: str = ""


# For each operator and opset.
Table = dict[str, dict[int, list[Row]]]


def type_name(text: str) -> str:
    """ "seq(tensor(float))" as a policy writes it: "sequence<float32>"."""
    text = re.sub(r"(?:sparse_)?tensor\((\w+)\)", r"\1", text.replace(" ", ""))
    text = re.sub(r"\w+", lambda word: {**RENAMED, "seq": "sequence"}.get(word[0], word[0]), text)
    return text.replace("(", "<").replace(")", ">")


def operator_name(schema: Json) -> str:
    return f"{schema['domain']}.{schema['op']}".lstrip(".")


def schemas_by_opset(registry: Json, newest: Mapping[str, int]) -> Iterator[tuple[Json, int]]:
    """Each schema with each opset at which it is in force. A domain without a limit has only its schemas' opsets."""
    histories = defaultdict(list)
    for schema in sorted(registry["schemas"], key=lambda schema: schema["since"]):
        histories[operator_name(schema)].append(schema)
    for _, history in sorted(histories.items()):
        last = newest.get(history[0]["domain"], history[-1]["since"])
        for opset in range(history[0]["since"], last + 1):
            schema = [schema for schema in history if schema["since"] <= opset][-1]
            if not schema["deprecated"]:
                yield schema, opset


def operands(schema: Json) -> list[tuple[str, Json]]:
    return [(f"{side}{slot}", each) for side in ("input", "output") for slot, each in enumerate(schema[f"{side}s"])]


def row_of_kernel(kernel: Json, schema: Json) -> Row | None:
    """The runtime tests a constraint on the first operand that a node has of it. None if no node could pass."""
    conditions = {}
    for constraint, kernel_types in kernel["types"].items():
        named = [(key, formal) for key, formal in operands(schema) if formal["variable"] == constraint]
        named = named or [(key, formal) for key, formal in operands(schema) if formal["name"] == constraint]
        if not named:
            return None
        for key, formal in named:
            allowed = set(map(type_name, formal["types"]))
            types = set(map(type_name, kernel_types))
            # The runtime holds inputs to the schema, but not the outputs that it infers.
            types = types & allowed if key.startswith("input") else types
            if not types and formal["option"] == "Single":
                return None
            if len(allowed) > 1 or types != allowed:
                conditions[key] = frozenset(types | {OMITTED})
            if formal["option"] != "Optional":
                break
    return Row(tuple(sorted(conditions.items(), key=lambda item: _condition_order(item[0]))))


def serves(kernel: Json, schema: Json) -> bool:
    """A kernel serves a schema if it starts at its version, or if its range is closed and holds that version."""
    first, last = kernel["versions"]
    return bool(first == schema["since"] or first < schema["since"] <= last < OPEN_ENDED)


def registry_table(registry: Json, provider: str, newest: Mapping[str, int]) -> Table:
    kernels = defaultdict(list)
    for kernel in registry["kernels"]:
        if kernel["provider"] == provider:
            kernels[operator_name(kernel)].append(kernel)
    table: Table = defaultdict(dict)
    for schema, opset in schemas_by_opset(registry, newest):
        rows = [row_of_kernel(kernel, schema) for kernel in kernels[operator_name(schema)] if serves(kernel, schema)]
        table[operator_name(schema)][opset] = merged(row for row in rows if row)
    return table


def merged(rows: Iterable[Row]) -> list[Row]:
    """Joins rows that differ in one condition, until none do."""
    result = set(rows)
    keys = sorted({key for row in result for key, _ in row.conditions}, key=_condition_order, reverse=True)
    count = None
    while count != len(result):
        count = len(result)
        for key in keys:
            groups: dict[Row, set[str]] = defaultdict(set)
            for row in result:
                blanked = tuple((name, frozenset() if name == key else values) for name, values in row.conditions)
                groups[Row(blanked, row.flags)] |= dict(row.conditions).get(key, frozenset())
            result = {
                Row(tuple((name, frozenset(union) if name == key else v) for name, v in row.conditions), row.flags)
                for row, union in groups.items()
            }
    return list(result)


def _condition_order(key: str) -> tuple[int, int, str]:
    match = re.fullmatch(r"(input|output)(\d+)", key)
    return (int(match[1] == "output"), int(match[2]), "") if match else (2, 0, key)


def flow_list(key: str, items: Iterable[str]) -> str:
    return textwrap.fill(
        f"{key}: [{', '.join(items)}]",
        120,
        subsequent_indent=" " * (len(key) - len(key.lstrip()) + 2),
        break_on_hyphens=False,
        break_long_words=False,
    )


def types_text(types: Iterable[str]) -> str:
    forms = defaultdict(list)
    for name in types:
        prefix, dtype, suffix = re.findall(r"^(.*[<,])?([^<>,]+)(>*)$", name)[0]
        if dtype in DTYPES:
            forms[prefix, suffix].append(dtype)
    items = []
    for (prefix, suffix), dtypes in sorted(forms.items()):
        text = prefix + ("|" if prefix else ", ").join(sorted(dtypes, key=DTYPES.__getitem__)) + suffix
        items.append(f"'{text}'" if "," in prefix else text)
    return f"[{', '.join(items)}]"


def _row_fields(row: Row) -> str:
    fields, attributes = [], []
    for key, values in row.conditions:
        if _condition_order(key)[2]:
            attributes.append(f"{key}: [{', '.join(sorted(values - {OMITTED}))}]")
        else:
            fields.append(f"{key}: {types_text(values - {OMITTED})}")
    if attributes:
        fields.append(f"attributes: {{{', '.join(attributes)}}}")
    if required := [key for key, values in row.conditions if OMITTED not in values]:
        fields.append(f"required: [{', '.join(required)}]")
    return "".join(f", {field}" for field in [*fields, row.flags] if field)


def _spans(opsets: list[int]) -> Iterator[tuple[int, int]]:
    firsts = [opset for opset in opsets if opset - 1 not in opsets]
    lasts = [opset for opset in opsets if opset + 1 not in opsets]
    return zip(firsts, lasts, strict=True)


def operators_text(table: Table, newest: Mapping[str, int]) -> str:
    """The `operators` key. A row that holds at the newest opset of its domain is left open: see targets/chain.py."""
    lines = ["operators:", "  '*': none"]
    for name, by_opset in sorted(table.items()):
        opsets_of = defaultdict(list)
        for opset, rows in sorted(by_opset.items()):
            for fields in set(map(_row_fields, rows)):
                opsets_of[fields].append(opset)
        spans = sorted((span, fields) for fields, opsets in opsets_of.items() for span in _spans(opsets))
        lines += [f"  {name}:"] if spans else []
        for (first, last), fields in spans:
            is_open = last == newest.get(name.rpartition(".")[0], max(by_opset))
            lines.append(f"    - {{opsets: [{first}, {OPEN_ENDED if is_open else last}]{fields}}}")
    return "\n".join(lines) + "\n"
