"""Offering samples to a runtime, and reading its answers."""

import enum
import re
from collections.abc import Set
from dataclasses import dataclass

from answers import CachingLoader, CachingRuntime
from common.runtimes import Answer
from samples import AROUND, PROBED, Sample
from seeds import in_float32

NO_SUCH_OPERATOR = re.compile(r"No conversion rule found|Can't create layer|\(bool\)layer")
OTHER_ENGINE_HAS_IT = re.compile(r"Trying the older parser\.(?! Unsupported operations)")
NO_KERNEL = re.compile(r"Could not find an implementation|Provider type for .* is not set|not a registered function")
CPU = "CPUExecutionProvider"


class Verdict(enum.Enum):
    TAKEN = enum.auto()
    REFUSED = enum.auto()
    LACKING = enum.auto()  # refused in so many words: it has no such operator, or no such kernel
    MOOT = enum.auto()  # the answer would not be about the node


def names_no_operator(error: str) -> bool:
    return bool(NO_SUCH_OPERATOR.search(error) and not OTHER_ENGINE_HAS_IT.search(error))


def _placement_verdict(answer: Answer) -> Verdict:
    """A function's body may leave nodes to the CPU by choice. Only those without a kernel count."""
    lacking = {name for name in answer.no_kernel if not name.startswith(AROUND)}
    on_cpu = {name for _, name in answer.placed.get(CPU, [])} or ({PROBED} if CPU in answer.placed else set())
    if lacking & on_cpu or (lacking and answer.error):
        return Verdict.LACKING
    if PROBED in on_cpu:
        return Verdict.REFUSED
    return Verdict.TAKEN if answer.placed else Verdict.MOOT


@dataclass
class Examiner:
    runtime: CachingRuntime
    reference: CachingLoader  # ONNX Runtime's CPU provider, which says whether a changed node still makes sense
    has_registry: bool  # it is ONNX Runtime: it infers types, and picks a kernel before it looks at shapes
    has_fallback: bool
    newest: dict[str, int]  # opset by domain
    passable: Set[str]  # the dtypes that the loader takes as inputs and outputs
    storable: Set[str]  # and as weights
    probes_unranked: bool  # whether an operand may come from an If whose branches differ in rank

    def can_offer(self, sample: Sample) -> bool:
        if sample.results is None or any(each[0] not in self.passable for each in sample.results.values()):
            return False
        if not self.probes_unranked and any(each.source == "unranked" for _, each in sample.operands()):
            return False
        return all(x.dtype in (self.storable if x.source == "stored" else self.passable) for _, x in sample.operands())

    def verdict(self, sample: Sample) -> Verdict:
        if not self.can_offer(sample):
            return Verdict.MOOT
        answer = self.runtime.answer(sample.model(infers=self.has_registry).SerializeToString())
        if self.has_fallback:
            return _placement_verdict(answer)
        if answer.error and not self.has_registry and all(each.source == "stored" for _, each in sample.operands()):
            again = self.runtime.answer(sample.model(infers=False, mixed=True).SerializeToString())
            answer = answer if again.error else again
        if not answer.error:
            return Verdict.TAKEN
        if NO_KERNEL.search(answer.error) if self.has_registry else names_no_operator(answer.error):
            return Verdict.LACKING
        return Verdict.MOOT if sample.is_bare or f"name: {AROUND}" in answer.error else Verdict.REFUSED

    def is_sound(self, sample: Sample) -> bool:
        """The reference has few kernels for float64 and bfloat16, so it is asked in float32 too."""
        models = (
            each.storing(0).model(infers=True).SerializeToString()
            for each in (sample, *in_float32(sample, ("float64", "bfloat16")))
        )
        return any(self.reference.verdict(each, {}, level="off").ran for each in models)
