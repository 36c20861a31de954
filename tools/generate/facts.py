"""What a `refused` row can say of a node; how to make it true of a sample; and its cure."""

import functools
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from onnx import AttributeProto, helper

from kernel_rows import OPEN_ENDED
from samples import DTYPE_ATTRIBUTES, DYNAMIC_AXES, Operand, Sample, Source
from seeds import at_opset
from signatures import histories

ABSENT, PRESENT = "[]", "{not: []}"
NEGATIVE, SOME, SEVERAL, UNEVEN = "{max: -1}", "{min: 1}", "{min: 2}", "{equal_halves: false}"
HIGHEST_RANK = 6
COUNTS = re.compile(r"size|num_|length|height|width|bits|_type$|^[KNk]$")  # attributes in which 0 or 1 is no flag
SOURCES: dict[str, tuple[Source, ...]] = {
    "from_data": ("fed",),
    "stored": ("stored",),
    "static": ("open-first", "open-last"),
    "static_but_batch": ("open-last", "open-second"),
    "ranked": ("unranked",),
}
# From the most telling to the least.
TESTS = (
    "opsets",
    "from_data",
    "stored",
    "static",
    "static_but_batch",
    "ranked",
    "there",
    "attribute",
    "values",
    "rank",
    "elements",
    "types",
)


class Fact(NamedTuple):
    subject: str  # "input0", "output1", an attribute's name, or "opsets"
    test: str  # one of TESTS
    value: str  # as a policy writes it

    @property
    def slot(self) -> int:
        return int(self.subject.partition("put")[2])

    def order(self) -> tuple[int, bool, str, str]:
        is_narrow = self.value not in (ABSENT, PRESENT, SOME, SEVERAL)
        return TESTS.index(self.test), is_narrow, self.subject, self.value


def _attribute_values(attribute: AttributeProto) -> Iterator[str]:
    """A word or a flag counts by its value, and another number only by its range."""
    yield PRESENT
    if attribute.type == AttributeProto.STRING and re.fullmatch(rb"[A-Za-z_]+", attribute.s):
        yield from [f"[{attribute.s.decode()}]"] * (attribute.name != "equation")
    elif attribute.type == AttributeProto.INT and attribute.name not in DTYPE_ATTRIBUTES:
        is_flag = attribute.i in (0, 1) and not COUNTS.search(attribute.name)
        yield from [NEGATIVE] * (attribute.i < 0) + [SEVERAL] * (attribute.i > 1) + [f"[{attribute.i}]"] * is_flag
    elif entries := list(attribute.ints):
        yield from [NEGATIVE] * (max(entries) < 0) + [SEVERAL] * (min(entries) > 1)
        half = len(entries) // 2
        yield from [UNEVEN] * (attribute.name == "pads" and entries[:half] != entries[half:])


def _operand_facts(subject: str, operand: Operand) -> Iterator[Fact]:
    yield Fact(subject, "stored" if operand.source == "stored" else "from_data", "true")
    if operand.is_sequence:
        return
    yield Fact(subject, "types", f"[{operand.dtype}]")
    if operand.source in ("stored", "fed"):
        size = operand.array.size
        yield from (Fact(subject, "elements", each) for each in ([SOME, SEVERAL] if size > 1 else [SOME] * size))
        yield from [Fact(subject, "elements", f"[{size}]")] * (size < 2)
    else:
        yield Fact(subject, "ranked" if operand.source == "unranked" else "static", "false")
    if operand.source in ("open-second", "open-last", "open-all") and operand.array.ndim > 1:
        yield Fact(subject, "static_but_batch", "false")
    if operand.source != "unranked":
        yield Fact(subject, "rank", f"[{operand.array.ndim}]")
    if operand.source == "stored" and operand.dtype == "bool" and operand.array.size == 1:
        yield Fact(subject, "values", f"[{int(operand.array.item())}]")


@functools.lru_cache(4096)
def facts_of(sample: Sample) -> frozenset[Fact]:
    """An input or attribute that only another opset has is absent."""
    history, found = histories()[sample.operator], []
    for since in (each.since for each in history[1:]):
        first, last = (since, OPEN_ENDED) if sample.opset >= since else (1, since - 1)
        found.append(Fact("opsets", "opsets", f"[{first}, {last}]"))
    for slot in range(max(len(each.inputs) for each in history)):
        operand = sample.input(slot)
        found += _operand_facts(f"input{slot}", operand) if operand else [Fact(f"input{slot}", "there", ABSENT)]
    for slot in range(1, max(len(each.outputs) for each in history)):
        result = (sample.results or {}).get(slot)
        found.append(Fact(f"output{slot}", *(("types", f"[{result[0]}]") if result else ("there", ABSENT))))
    for name in {name for each in history for name in each.attributes}:
        values = _attribute_values(sample.attributes[name]) if name in sample.attributes else [ABSENT]
        found += (Fact(name, "attribute", value) for value in values)
    return frozenset(found)


def facts_to_try(sample: Sample, donors: Iterable[Sample]) -> list[Fact]:
    """Each way to hand over its inputs, each rank, and whatever another node of the operator has or lacks."""
    found = {each for donor in donors for each in facts_of(donor) if each.test in ("attribute", "there", "elements")}
    for slot, operand in sample.operands():
        subject, formal = f"input{slot}", sample.signature.formal("input", slot)
        found |= {Fact(subject, "from_data", "true"), Fact(subject, "stored", "true"), Fact(subject, "static", "false")}
        found |= {Fact(subject, "there", ABSENT)} if formal.is_optional else set()
        found |= {Fact(subject, "values", each) for each in ("[0]", "[1]") if operand.dtype == "bool"}
        if slot < 2:
            found |= {Fact(subject, "rank", f"[{rank}]") for rank in range(HIGHEST_RANK + 1 if not slot else 3)}
    found.add(Fact("input0", "ranked", "false"))
    for slot, formal in enumerate(sample.signature.outputs[1:], 1):
        found |= (
            {Fact(f"output{slot}", "there", ABSENT), Fact(f"output{slot}", "types", "")}
            if formal.is_optional
            else set()
        )
    for name, (kind, _) in sample.signature.attributes.items():
        is_number = kind == AttributeProto.INT and name not in DTYPE_ATTRIBUTES and not COUNTS.search(name)
        found |= {Fact(name, "attribute", each) for each in (ABSENT, *("[0]", "[1]") * is_number)}
        found |= {Fact(name, "attribute", PRESENT)} if name == "axes" else set()
    return sorted(found - facts_of(sample), key=Fact.order)


def _at_rank(operand: Operand, rank: int) -> Operand:
    array = operand.array
    while array.ndim > rank and array.size:
        array = array[0, ...]
    return replace(operand, array=array.reshape((1,) * (rank - array.ndim) + array.shape))


def _attribute_variants(fact: Fact, sample: Sample, donors: Sequence[Sample]) -> Iterator[Sample]:
    name = fact.subject
    if fact.value == ABSENT:
        yield sample.with_attribute(name, None)
    elif name in sample.signature.attributes:
        known = [each.attributes[name] for each in donors if name in each.attributes]
        if sample.signature.attributes[name][0] == AttributeProto.INT:
            known += (helper.make_attribute(name, value) for value in (0, 1, -1))
        known += [helper.make_attribute(name, [0])] if name == "axes" else []
        fitting = {each.SerializeToString(): each for each in known if fact.value in _attribute_values(each)}
        yield from (sample.with_attribute(name, each) for each in fitting.values())


def _input_variants(fact: Fact, sample: Sample, donors: Sequence[Sample]) -> Iterator[Sample]:
    slot, word = fact.slot, fact.value.strip("[]")
    operand = sample.input(slot)
    if fact.test == "there":
        yield sample.with_inputs({slot: None})
    elif not operand or fact.test == "elements":
        variable = sample.signature.formal("input", slot).variable if sample.signature.inputs else ""
        bound = [
            each.dtype for at, each in sample.operands() if sample.signature.formal("input", at).variable == variable
        ]
        for lent in filter(None, (each.input(slot) for each in donors)):
            source = operand.source if operand else lent.source
            lending = sample.with_inputs({slot: replace(lent.retyped(bound[0]) if bound else lent, source=source)})
            yield from [lending] if fact.test == "elements" else _input_variants(fact, lending, ())
    elif fact.test in SOURCES:
        sources = SOURCES[fact.test] if operand.array.ndim or not fact.test.startswith("static") else ()
        yield from (sample.with_inputs({slot: replace(operand, source=each)}) for each in sources)
    elif fact.test == "values":
        yield sample.with_inputs({slot: Operand(np.full(operand.array.shape, word == "1"), "stored")})
    elif fact.test == "types":
        yield sample.retyped(sample.signature.formal("input", slot).variable, word)
    else:
        alike = {at: each for at, each in sample.operands() if each.array.ndim == operand.array.ndim}
        for chosen in ({slot: operand}, alike):
            changed = sample.with_inputs({at: _at_rank(each, int(word)) for at, each in chosen.items()})
            yield from [changed] * all(x.array.ndim or not x.source.startswith("open") for _, x in changed.operands())


def imposed(fact: Fact, sample: Sample, donors: Sequence[Sample]) -> Iterator[Sample]:
    """Changes of the sample that ONNX's inference takes, and of which the fact holds. `donors` lend what it lacks."""
    variants: Iterable[Sample | None]
    if fact.test == "opsets":
        first, last = map(int, fact.value.strip("[]").split(","))
        variants = [at_opset(sample, first if last == OPEN_ENDED else last)]
    elif fact.test == "attribute":
        variants = _attribute_variants(fact, sample, donors)
    elif fact.subject.startswith("input"):
        variants = _input_variants(fact, sample, donors)
    else:
        asked = [*sample.outputs, *[False] * fact.slot]
        asked[fact.slot] = fact.value != ABSENT
        while asked and not asked[-1]:
            asked.pop()
        variants = [replace(sample, outputs=tuple(asked))] if asked else []
    for each in filter(None, variants):
        if each.results is not None and (not fact.value or fact in facts_of(each)):
            yield each


def akin(sample: Sample) -> Iterator[Sample]:
    """Changes that no fact tells of: which dimensions are dynamic, and a list such as `axes` cut to one entry."""
    dynamic = {slot: each for slot, each in sample.operands() if each.source.startswith("open")}
    fed = {slot: each for slot, each in sample.operands() if each.source != "stored" and each.array.ndim}
    for chosen, source in itertools.product((dynamic, fed) if dynamic else (), DYNAMIC_AXES):
        yield sample.with_inputs({slot: replace(each, source=source) for slot, each in chosen.items()})
    for name, attribute in sample.attributes.items():
        if len(attribute.ints) > 1:
            yield sample.with_attribute(name, helper.make_attribute(name, attribute.ints[:1]))
    for slot, operand in sample.operands():
        if operand.array.ndim == 1 and operand.array.size > 1 and operand.dtype == "int64":
            yield sample.with_inputs({slot: replace(operand, array=operand.array[:1])})


def cure(fact: Fact, twin: Sample) -> str:
    """`twin` is a node that the runtime takes, and that differs from a refused one in the fact's subject."""
    if fact.test == "attribute":
        name, other = fact.subject, twin.attributes.get(fact.subject)
        if fact.value == ABSENT or not other:
            return f"state '{name}'" if other else f"do without '{name}'"
        if other.type == AttributeProto.STRING:
            return f"use another '{name}', such as {other.s.decode()}"
        return {NEGATIVE: f"count '{name}' from the front", UNEVEN: "pad with a Pad node"}.get(
            fact.value, f"use another '{name}'"
        )
    side = fact.subject.rstrip("0123456789")
    formals = twin.signature.inputs if side == "input" else twin.signature.outputs
    name = f"'{twin.signature.formal(side, fact.slot).name}'" if formals else "it"
    operand = twin.input(fact.slot) if side == "input" else None
    if fact.value == ABSENT:
        return f"give the node its {side} {name}"
    if not operand:
        return f"do without the {side} {name}"
    return {
        "from_data": f"make {name} a constant",
        "stored": f"fold the node away, or feed {name} as an input",
        "static": "export the model with fixed shapes",
        "static_but_batch": "export the model with fixed shapes; the batch may stay dynamic",
        "ranked": "export the model with fixed shapes, and fold the If before the node away",
        "values": f"give {name} the other value",
        "rank": f"reshape {name} to rank {operand.array.ndim}",
        "elements": f"give {name} {'one element' if operand.array.size == 1 else 'another size'}",
        "types": f"use {operand.dtype} for {name}",
    }[fact.test]


def row_fields(facts: Iterable[Fact]) -> str:
    """The conditions of a row that holds if all the facts do."""
    tests: dict[str, list[str]] = {}
    plain = []
    for each in sorted(facts, key=lambda fact: (fact.test != "opsets", fact.test == "attribute", fact)):
        if each.test in ("opsets", "there"):
            plain.append(f"{each.subject}: {each.value}")
        elif each.test == "attribute":
            tests.setdefault("attributes", []).append(f"{each.subject}: {each.value}")
        else:
            tests.setdefault(each.subject, []).append(f"{each.test}: {each.value}")
    return ", ".join([*plain, *(f"{key}: {{{', '.join(each)}}}" for key, each in tests.items())])
