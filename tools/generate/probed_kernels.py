"""At which opsets, and for which dtypes, a runtime takes an operator."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from examiner import Examiner, Verdict
from facts import Fact, facts_of
from kernel_rows import DTYPES, OMITTED, Row
from samples import Sample
from seeds import at_opset, bare, seeds
from signatures import spans

UNKNOWN = Row((), "known: false")
MOST_SEEDS = 24  # of an operator
MOST_BASES = 4  # the taken nodes that must all refuse a dtype
CONVINCING_SEEDS = 3  # so many refused, and none taken, refuse the operator
FIRST_USUAL_OPSET = 7  # a runtime may take no node below it
USUAL_DTYPES = ("float32", "int32", "float16", "uint8")

T = TypeVar("T")


def varied(samples: Sequence[Sample], count: int) -> list[Sample]:
    """The first, and then each time the one that differs most from those before."""
    left = {each: facts_of(each) for each in samples}
    chosen: list[Sample] = []
    seen: set[Fact] = set()
    while left and len(chosen) < count:
        chosen.append(max(left, key=lambda each: len(left[each] - seen)) if chosen else samples[0])
        facts = left[chosen[-1]]
        seen |= facts
        left = {each: others for each, others in left.items() if others != facts}
    return chosen


def piecewise(points: Sequence[int], ask: Callable[[int], T]) -> dict[int, T]:
    """Asks at both ends, and in between only where they differ."""
    first, last = ask(points[0]), ask(points[-1])
    if first == last or len(points) < 3:
        return dict.fromkeys(points, first) | {points[-1]: last}
    middle = len(points) // 2
    return piecewise(points[: middle + 1], ask) | piecewise(points[middle:], ask)


def forms_of(sample: Sample) -> list[Sample]:
    """As exporters write it, with all but the data stored; then with every input fed; then with none."""
    return [sample] if sample.is_bare else [sample.storing(1), sample.storing(len(sample.inputs)), sample.storing(0)]


def _all_retyped(sample: Sample, old: str, new: str) -> Sample:
    """Each type variable that stands for one dtype, and may stand for the other, does."""
    formals = (sample.signature.formal("input", slot) for slot, each in sample.operands() if each.dtype == old)
    for variable in sorted({each.variable for each in formals if new in each.dtypes}):
        sample = sample.retyped(variable, new)
    return sample


def _in_usual_dtypes(sample: Sample) -> Iterator[Sample]:
    for old, new in itertools.product(dict.fromkeys(each.dtype for _, each in sample.operands()), USUAL_DTYPES):
        yield _all_retyped(sample, old, new)
    yield _all_retyped(_all_retyped(sample, "float32", "float16"), "int64", "int32")
    for new in USUAL_DTYPES:
        yield sample.retyped(sample.signature.outputs[0].variable, new)


@dataclass
class KernelProbe:
    """Of one operator. It leaves behind what it saw, for refusal_rules.py."""

    examiner: Examiner
    operator: str
    verdicts: dict[Sample, Verdict] = field(default_factory=dict)
    bases: dict[int, list[Sample]] = field(default_factory=dict)  # taken nodes, by the first opset of their schema
    leads: list[tuple[Sample, Sample]] = field(default_factory=list)  # a refused node and its taken twin

    def __post_init__(self) -> None:
        usable = [each for each in seeds().get(self.operator, []) if self.examiner.can_offer(each)]
        self.seeds = varied(usable, MOST_SEEDS)

    def verdict(self, sample: Sample) -> Verdict:
        if sample not in self.verdicts:
            self.verdicts[sample] = self.examiner.verdict(sample)
        return self.verdicts[sample]

    def takes(self, sample: Sample) -> bool:
        return self.verdict(sample) == Verdict.TAKEN

    def _taken_seeds(self, opset: int, *, every: bool) -> list[Sample] | None:
        """Empty if the runtime refuses the operator at this opset, and None if that stays open."""
        moved = [each for seed in self.seeds if (each := at_opset(seed, opset))]
        before, plain = len(self.verdicts), bare(self.operator, opset)
        tried = (form for each in moved for form in forms_of(each)[:2] if self.takes(form))
        taken = list(itertools.islice(tried, None if every else 2 * MOST_BASES))
        others = itertools.chain(
            (forms_of(each)[-1] for each in moved),
            (form for seed in moved[:MOST_BASES] for each in _in_usual_dtypes(seed) for form in forms_of(each)[:2]),
            [plain, *_in_usual_dtypes(plain)] if self.examiner.has_registry else [],
        )
        if taken := taken or list(itertools.islice(filter(self.takes, others), 1)):
            return varied(taken, MOST_BASES)
        self.verdict(plain)
        given = set(list(self.verdicts.values())[before:])
        is_lacking = Verdict.LACKING in given or (self.examiner.has_fallback and Verdict.REFUSED in given)
        return [] if is_lacking or len(moved) >= CONVINCING_SEEDS else None

    def _takes_dtype(self, since: int, variable: str, dtype: str) -> bool:
        """True too if no node could be made to ask."""
        refused: list[tuple[Sample, Sample]] = []
        for base in self.bases[since]:
            olds = [x.dtype for slot, x in base.operands() if base.signature.formal("input", slot).variable == variable]
            alone = base.retyped(variable, dtype)
            if alone is base:
                continue
            if olds and olds[0] == dtype:
                return True
            for each in (alone, *(_all_retyped(base, old, dtype) for old in olds[:1])):
                if self.takes(each):
                    self.leads += refused[:1] if each is alone else []
                    return True
                refused += [(each, base)] * (self.verdict(each) != Verdict.MOOT)
        return not refused

    def _conditions(self) -> dict[int, dict[str, frozenset[str]]]:
        """By schema. A type variable's condition stands on its first operand, and on later ones if that is optional."""
        asked: dict[tuple[str, str], dict[int, str]] = {}
        keys: dict[tuple[int, str], list[str]] = {}
        for since, (base, *_) in self.bases.items():
            formals = {f"input{slot}": each for slot, each in enumerate(base.signature.inputs)}
            formals["output0"] = base.signature.outputs[0]
            leaders: dict[str, str] = {}
            for key, formal in formals.items():
                named = keys.setdefault((since, formal.variable), [])
                if formal.is_tensor and all(formals[each].is_optional for each in named):
                    named.append(key)
                    for dtype in sorted(self.examiner.passable & set(formal.dtypes)):
                        asked.setdefault((leaders.setdefault(formal.variable, key), dtype), {})[since] = formal.variable
        taken: dict[tuple[int, str], dict[str, bool]] = {}
        for (_, dtype), variables in asked.items():

            def ask(since: int, variables: dict[int, str] = variables, dtype: str = dtype) -> bool:
                return self._takes_dtype(since, variables[since], dtype)

            for since, is_taken in self._over(sorted(variables), ask).items():
                taken.setdefault((since, variables[since]), {})[dtype] = is_taken
        found: dict[int, dict[str, frozenset[str]]] = {since: {} for since in self.bases}
        for (since, variable), answers in taken.items():
            for key in keys[since, variable] * (not all(answers.values())):
                found[since][key] = frozenset({OMITTED, *(each for each in DTYPES if answers.get(each))})
        return found

    def _over(self, points: Sequence[int], ask: Callable[[int], bool]) -> dict[int, bool]:
        """A registry has gaps between its opsets, and answers fast."""
        return {each: ask(each) for each in points} if self.examiner.has_registry else piecewise(points, ask)

    def rows(self) -> dict[int, list[Row]]:
        """By opset."""
        domain, history = self.operator.rpartition(".")[0], spans(self.operator)
        newest = self.examiner.newest.get(domain, history[-1][0])
        opsets = {first: range(first, min(last, newest) + 1) for first, last in history if first <= newest}
        rows: dict[int, list[Row]] = {}
        for since, span in reversed(opsets.items()):
            taken = None
            for opset in dict.fromkeys(each for each in (since, FIRST_USUAL_OPSET, span[-1]) if each in span):
                found = self._taken_seeds(opset, every=not self.bases)
                taken = taken if found is None else found
                if taken:
                    break
            rows |= {opset: [UNKNOWN] * (taken is None) for opset in span}
            if taken:
                self.bases[since] = taken
        for since, conditions in self._conditions().items():

            def ask(opset: int, since: int = since) -> bool:
                return any(self.takes(replace(each, opset=opset)) for each in self.bases[since])

            row = Row(tuple(conditions.items()))
            rows |= {opset: [row] * is_taken for opset, is_taken in self._over(opsets[since], ask).items()}
        return rows
