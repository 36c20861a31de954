"""The operators' schemas, read back from the project's table: those of ONNX, and ONNX Runtime's own."""

import functools
from collections import defaultdict
from dataclasses import dataclass

import schemas
from kernel_rows import OPEN_ENDED

RUNTIME = "1.30"


@dataclass(frozen=True)
class Formal:
    name: str
    variable: str  # its name, if it shares its type with no other
    dtypes: tuple[str, ...]  # of its tensors or, if it is never one, of its containers
    is_optional: bool
    is_tensor: bool


@dataclass(frozen=True)
class Signature:
    since: int
    inputs: tuple[Formal, ...]
    outputs: tuple[Formal, ...]
    attributes: dict[str, tuple[int, bool]]  # by name, its AttributeType and whether it is required
    is_standard: bool

    def formal(self, side: str, slot: int) -> Formal:
        """The last one may be variadic."""
        formals = self.inputs if side == "input" else self.outputs
        return formals[min(slot, len(formals) - 1)]


def _formals(column: str, types: dict[str, str]) -> tuple[Formal, ...]:
    found = []
    for word in column.split()[1:]:
        name, variable, marked = word.rsplit(":", 2)
        forms = dict(each.split("=") for each in types[marked.rstrip("?*")].split())
        dtypes = forms.get("tensor") or next(iter(forms.values()))
        found.append(Formal(name, variable or name, tuple(dtypes.split(",")), "?" in marked, "tensor" in forms))
    return tuple(found)


@functools.cache
def histories() -> dict[str, list[Signature]]:
    """By operator, as a target names it; oldest first."""
    table = schemas.read_table(schemas.TABLE.read_text())
    found: defaultdict[str, dict[int, Signature]] = defaultdict(dict)
    for (domain, op, since, columns), sources in table.rows.items():
        name, is_standard = f"{domain}.{op}".removeprefix("ai.onnx." * (domain == "ai.onnx")), "onnx" in str(sources)
        if is_standard or (RUNTIME in sources and since not in found[name]):
            _, inputs, outputs, words = columns.split("\t")
            pairs = (word.split(":") for word in words.split() if word != "-")
            attributes = {key: (int(kind.rstrip("!")), "!" in kind) for key, kind in pairs}
            formals = _formals(inputs, table.types), _formals(outputs, table.types)
            found[name][since] = Signature(since, *formals, attributes, is_standard)
    return {name: [each[since] for since in sorted(each)] for name, each in sorted(found.items()) if each}


def signature(operator: str, opset: int) -> Signature:
    return [each for each in histories()[operator] if each.since <= opset][-1]


def spans(operator: str) -> list[tuple[int, int]]:
    """The opsets at which each of its schemas is in force."""
    firsts = [each.since for each in histories()[operator]]
    return list(zip(firsts, [*(first - 1 for first in firsts[1:]), OPEN_ENDED], strict=True))
