"""Which nodes a runtime refuses though it has their operator, opset and dtypes: the `refused` rows of a probed target.

One fact of a taken node is changed at a time. If the runtime refuses the result, and ONNX Runtime runs it, that fact is
a suspect, alone or with a second one. A suspect becomes a row only if no node of which it holds is ever taken, however
the rest of that node is changed.
"""

import functools
import itertools
import json
from collections.abc import Iterable, Iterator

from onnx import AttributeProto

from examiner import Verdict
from facts import ABSENT, PRESENT, Fact, akin, cure, facts_of, facts_to_try, imposed, row_fields
from probed_kernels import KernelProbe, forms_of, varied
from samples import Sample
from signatures import histories

CHANGED_BASES = 3  # the taken nodes of which every fact is changed
CURED_SEEDS = 8  # the refused seeds for which a taken twin is sought
CHALLENGERS = 10  # the taken nodes on which a suspect is tried
MOST_SUSPECTS = 8  # of one refusal
# A dtype may be refused only where the runtime prepares weights, which depends on how every input is given.
LAYOUT_TESTS = ("from_data", "stored", "there")

Rule = frozenset[Fact]
Lead = tuple[Sample, list[Fact]]


class RuleSearch:
    def __init__(self, probe: KernelProbe) -> None:
        self.probe = probe
        self.donors = probe.seeds
        self.taken: dict[frozenset[Fact], Sample] = {}
        self.rules: dict[Rule, tuple[Fact, Sample]] = {}  # the fact that was changed, and the node that this gave
        self.dismissed: set[Rule] = set()
        for sample, verdict in probe.verdicts.items():
            if verdict == Verdict.TAKEN and not sample.is_bare:
                self.taken.setdefault(facts_of(sample), sample)

    @functools.cached_property
    def origins(self) -> list[Sample]:
        """Each seed that is taken, in the first form in which it is."""
        forms = (next(filter(self.probe.takes, forms_of(each)), None) for each in self.probe.seeds)
        return list(filter(None, forms))

    def verdict(self, sample: Sample) -> Verdict:
        verdict = self.probe.examiner.verdict(sample)
        if verdict == Verdict.TAKEN:
            self.taken.setdefault(facts_of(sample), sample)
        return Verdict.REFUSED if verdict == Verdict.LACKING else verdict

    def changes(self, sample: Sample) -> Iterator[tuple[Fact, Sample]]:
        for fact in facts_to_try(sample, self.donors):
            yield from ((fact, each) for each in itertools.islice(imposed(fact, sample, self.donors), 2))

    def is_disproved(self, rule: Rule) -> bool:
        return rule in self.dismissed or any(rule <= each for each in self.taken)

    def explains(self, facts: frozenset[Fact]) -> bool:
        return any(rule <= facts and not self.is_disproved(rule) for rule in self.rules)

    def _made_to_meet(self, rule: Iterable[Fact], sample: Sample) -> list[Sample]:
        made = [sample]
        for fact in sorted(rule, key=Fact.order):
            made = [
                each
                for before in made
                for each in (
                    [before] if fact in facts_of(before) else itertools.islice(imposed(fact, before, self.donors), 2)
                )
            ]
        return made

    def withstands(self, rule: Rule, refused: Sample) -> bool:
        bases = [each[0] for each in self.probe.bases.values() if not each[0].is_bare]
        others = varied(list(self.taken.values()), CHALLENGERS)
        challenges = itertools.chain(
            (each for base in (*self.origins, *others, *bases) for each in self._made_to_meet(rule, base)),
            (each for each in akin(refused) if each.results is not None),
            (each for _, each in self.changes(refused)),
        )
        witnesses, needed = {facts_of(refused)}, 2 if len(rule) == 1 else 3
        for each in challenges:
            if rule <= (facts := facts_of(each)):
                verdict = self.verdict(each)
                if verdict == Verdict.TAKEN:
                    return False
                is_needed = verdict == Verdict.REFUSED and len(witnesses) < needed
                witnesses |= {facts} if is_needed and self.probe.examiner.is_sound(each) else set()
        return len(witnesses) >= needed

    def follow(self, refused: Sample, changed: list[Fact]) -> None:
        """`changed` is what sets it apart from a node that is taken."""
        facts = facts_of(refused)
        if self.explains(facts) or not self.probe.examiner.is_sound(refused):
            return
        pairs = ((first, second) for second in sorted(facts, key=Fact.order) for first in changed)
        suspects = itertools.chain(((each, each) for each in changed), filter(lambda pair: _combine(*pair), pairs))
        open_suspects = (each for each in suspects if not self.is_disproved(frozenset(each)))
        layout = [each for each in facts if each.subject.startswith("input") and each.test in LAYOUT_TESTS]
        laid_out = [(each, *layout) for each in changed[:1] if each.test == "types"]
        for suspect in itertools.chain(itertools.islice(open_suspects, MOST_SUSPECTS), laid_out):
            if self.withstands(frozenset(suspect), refused):
                self.rules[frozenset(suspect)] = suspect[0], refused
                return
            self.dismissed.add(frozenset(suspect))

    def _having(self, verdict: Verdict, changes: Iterable[tuple[Fact, Sample]]) -> list[tuple[Fact, Sample]]:
        return [each for each in changes if self.verdict(each[1]) == verdict]

    def _dtype_leads(self) -> Iterator[Lead]:
        """Dtypes that only some nodes refuse, each also with the optional inputs that it lacks."""
        for sample, twin in self.probe.leads:
            changed = _difference(sample, twin)
            fuller = ((fact, each.storing(1)) for fact, each in self.changes(sample) if fact.test == "elements")
            yield sample, changed
            yield from (
                (each, changed) for _, each in self._having(Verdict.REFUSED, fuller) if facts_of(each) >= {*changed}
            )

    def _change_leads(self) -> Iterator[Lead]:
        schemas = [[base for base in each if not base.is_bare] for each in self.probe.bases.values()]
        for base in (*schemas[0][: CHANGED_BASES - 1], *varied([base for each in schemas for base in each], 2)[1:]):
            for fact, each in self._having(Verdict.REFUSED, self.changes(base)):
                yield each, _difference(each, base, fact.subject)

    def _seed_leads(self) -> Iterator[Lead]:
        """A refused seed is made simpler until it is taken. If that fails, its rank may be one that none has."""
        refused = (each for each, verdict in self.probe.verdicts.items() if verdict == Verdict.REFUSED)
        unexplained = [each for each in refused if not each.is_bare and not self.explains(facts_of(each))]
        for seed in varied(unexplained, CURED_SEEDS):
            simpler = (each for each in self.changes(seed) if each[0].value == ABSENT or each[0].test == "stored")
            rank = [each for each in facts_of(seed) if each[:2] == ("input0", "rank")]
            if cured := self._having(Verdict.TAKEN, simpler):
                yield seed, _difference(seed, cured[0][1], cured[0][0].subject)
            elif not self.is_disproved(frozenset(rank)):
                yield seed, rank

    def run(self) -> None:
        for lead in itertools.chain([*self._dtype_leads(), *self._change_leads()], self._seed_leads()):
            self.follow(*lead)

    def _nearest_taken(self, fact: Fact, refused: Sample) -> Sample:
        """To keep an operand or attribute, in another form, is a better cure than to drop it."""

        def distance(facts: frozenset[Fact]) -> tuple[bool, bool, int]:
            is_dropped = any(each.subject == fact.subject and each.value == ABSENT for each in facts)
            return fact in facts, is_dropped, len(facts ^ facts_of(refused))

        return self.taken[min(self.taken, key=distance)]

    def rows(self) -> list[str]:
        """Rules that differ only in one listed value share a row."""
        rules = [each for each in self.rules if not self.is_disproved(each)]
        joined: dict[tuple[Rule, str, str, str], tuple[list[str], str]] = {}
        for rule in (each for each in rules if not any(other != each and other <= _implied(each) for other in rules)):
            fact, refused = self.rules[rule]
            text = cure(fact, self._nearest_taken(fact, refused))
            is_listed = fact.value.startswith("[") and fact.value != ABSENT
            key = rule - {fact}, fact.subject, fact.test, "" if is_listed else fact.value
            joined.setdefault(key, ([], text))[0].append(fact.value[1:-1])
        return sorted(
            f"{{{row_fields([*rest, Fact(subject, test, value or _listed(values))])}, refused: {json.dumps(text)}}}"
            for (rest, subject, test, value), (values, text) in joined.items()
        )


def _difference(sample: Sample, twin: Sample, subject: str | None = None) -> list[Fact]:
    differing = facts_of(sample) - facts_of(twin)
    return sorted((each for each in differing if subject in (None, each.subject)), key=Fact.order)


def _implied(rule: Rule) -> Rule:
    stated = (each for each in rule if each.test == "attribute" and each.value != ABSENT)
    return rule | {each._replace(value=PRESENT) for each in stated}


def _listed(values: list[str]) -> str:
    return f"[{', '.join(sorted(values))}]"


def _combine(first: Fact, second: Fact) -> bool:
    """A row has one place for each test of a subject. A dynamic size that fails only beside some other fact is at odds
    with another size, which no row can say.
    """
    is_dynamic = first.test.startswith("static") or second.test.startswith("static")
    return not is_dynamic and (first.subject, first.test) != (second.subject, second.test)


def refused_rows(probe: KernelProbe) -> list[str]:
    """After `probe.rows()`. What stops a node with a subgraph lies in that subgraph as often as not."""
    search = RuleSearch(probe)
    kinds = [kind for kind, _ in histories()[probe.operator][-1].attributes.values()]
    if search.taken and AttributeProto.GRAPH not in kinds:
        search.run()
    return search.rows()
