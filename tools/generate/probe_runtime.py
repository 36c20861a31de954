"""Write the target of a runtime by loading small models in it. See docs/probing.md.

tools/dev python tools/generate/probe_runtime.py [TARGET...] [--build PATH --output FILE]
"""

import argparse
import re
import sys
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import onnx
import yaml

from answers import CachingLoader, CachingRuntime
from common import runtimes
from common.machine import ROOT
from examiner import Examiner
from kernel_rows import DTYPES, OPEN_ENDED, Table, flow_list, operators_text
from loader_habits import BRANCHING, LoaderProbe
from probed_kernels import KernelProbe
from refusal_rules import refused_rows
from signatures import histories
from written_rows import written_rows

sys.path.append(str(ROOT / "targets"))
import chain

REFERENCE = "1.26"  # the ONNX Runtime of `tools/dev python`
NATIVE = "onnxruntime-cpu-1.30"
# The keys of `runtime` that are probed. The file's others stay, as do its keys outside `runtime` and `operators`.
HABITS = ("tolerates", "refuses", "refused_storage", "interface_dtypes", "ignores_domains")
# Operators that OpenVINO or OpenCV read, and that have no schema to make a node from.
OWN_OPERATORS = """
    ATen Accum AdaptiveAvgPool2d AddV2 BNLL BatchNorm ChannelsPReLU Correlation CropAndResize DeformableConv2D
    DetectionOutput ExperimentalDetectronDetectionOutput ExperimentalDetectronGenerateProposalsSingleImage
    ExperimentalDetectronGroupNorm ExperimentalDetectronPriorGridGenerator ExperimentalDetectronROIFeatureExtractor
    ExperimentalDetectronTopKROIs FakeQuantize FlowWarp GenerateProposals GroupNorm Interp MVN MMCVRoIAlignRotated
    NMSRotated Normalize NormalizeBBox Permute Power PriorBox PriorBoxClustered Proposal ROIPooling ReLU6 Region Reorg
    ShuffleChannel SoftMax Swish adaptive_avg_pool2d Bias_Add Pad Range
""".split()  # noqa: SIM905
OWN_DOMAINS = ("", "org.openvinotoolkit.", "org.pytorch.aten.", "mmdeploy.", "com.microsoft.")


@dataclass
class Operators:
    kernels: Table
    refusals: dict[str, list[str]]


def probe_operators(examiner: Examiner, *, with_refusals: bool = True) -> Operators:
    """A Constant is a weight. The layout passes of ONNX Runtime have domains of their own, which no model holds."""
    found = Operators({}, {})
    for operator in histories():
        if operator != "Constant" and not operator.startswith("com.ms.internal"):
            if sys.stderr.isatty():
                print(f"{operator}\x1b[K", end="\r", file=sys.stderr)
            probe = KernelProbe(examiner, operator)
            if rows := probe.rows():
                found.kernels[operator] = rows
            found.refusals[operator] = refused_rows(probe) if with_refusals else []
    return found


def entries(found: Operators, newest: dict[str, int]) -> dict[str, chain.Block]:
    written = chain.parse(operators_text(found.kernels, newest)).find("operators").keys
    for name in written.keys() & found.refusals.keys():
        rows = "".join(f"    - {row}\n" for row in found.refusals[name])
        always = f"  {name}:\n    - {{opsets: [{histories()[name][0].since}, {OPEN_ENDED}]"
        short = {f"{always}}}\n": "\n" if rows else " any\n", f"{always}, known: false}}\n": " unknown\n"}
        text = written[name].text
        written[name].text = (f"  {name}:{short[text]}" if text in short else text) + rows
    return written


def own_entries(loader: LoaderProbe, listed: Collection[str]) -> dict[str, chain.Block]:
    """Where domains are ignored, a bare name stands for every domain, but for those that are listed as lacking."""
    domains = OWN_DOMAINS[:1] if loader.ignores_domains() else OWN_DOMAINS
    names = [domain + op for domain in domains for op in OWN_OPERATORS if domain + op not in histories()]
    words = dict.fromkeys(filter(loader.has_operator, names), "unknown")
    if loader.ignores_domains():
        words |= {name: "none" for name in histories() if name not in listed and name.rpartition(".")[2] in listed}
    return {
        name: chain.Block(f"  {name if '.' in name else f'ai.onnx.{name}'}: {word}\n") for name, word in words.items()
    }


def differing_entries(examiner: Examiner) -> dict[str, chain.Block]:
    """Those in which a build differs from the native CPU provider, whose target says more than probes can."""
    with CachingRuntime(NATIVE) as native:
        theirs = entries(probe_operators(replace(examiner, runtime=native), with_refusals=False), examiner.newest)
    ours = entries(probe_operators(examiner, with_refusals=False), examiner.newest)
    lacking = {name: chain.Block(f"  {name}: none\n") for name in theirs.keys() - ours.keys()}
    return {name: each for name, each in (ours | lacking).items() if each != theirs.get(name)}


def with_kernel_roles(dtypes: chain.Block, kernels: Table) -> chain.Block:
    """A dtype that is not `supported`, and that some kernel names, is left to the kernels."""
    stated = yaml.safe_load(str(dtypes))["dtypes"]
    rows = (row for by_opset in kernels.values() for each in by_opset.values() for row in each)
    named = {dtype for row in rows for _, types in row.conditions for dtype in types}
    lines = []
    for dtype in (each for each in DTYPES if each not in stated["supported"]):
        roles = [each for each in stated["only"].get(dtype, []) if each != "kernel"] + ["kernel"] * (dtype in named)
        lines += [flow_list(f"    {dtype}", roles) + "\n"] * bool(roles)
    return chain.Block(dtypes.text, dtypes.keys | {"only": chain.Block("".join(["  only:\n", *lines]))})


def habits_of(loader: LoaderProbe, examiner: Examiner, native: chain.Block) -> dict[str, str]:
    """The lines of `runtime`, by key. ONNX Runtime has its CPU provider's habits, and only more can be added."""
    lines = {}
    if examiner.has_registry:
        inherited = re.findall(r"[\w-]+", str(native.find("runtime", "refuses")))[1:]
        added = [each for each in loader.refused() if each not in inherited]
        lists = {"refuses": added, "interface_dtypes": in_order(examiner.passable)}
    else:
        lists = {"tolerates": loader.tolerated(), "refuses": loader.refused()}
        if storage := [flow_list(*each) for each in loader.refused_storage(in_order(examiner.storable)).items()]:
            lines["refused_storage"] = f"  refused_storage: {{{', '.join(storage)}}}"
        if loader.ignores_domains():
            lines["ignores_domains"] = "  ignores_domains: true"
    return {key: flow_list(f"  {key}", each) for key, each in lists.items() if each} | lines


def in_order(dtypes: Iterable[str]) -> list[str]:
    return sorted(dtypes, key=DTYPES.__getitem__)


def examiner_of(
    target: chain.Block, runtime: CachingRuntime, reference: CachingLoader, native: chain.Block
) -> Examiner:
    has_fallback, loader = "fallback" in target.keys, LoaderProbe(runtime)
    has_registry = has_fallback or "extends" in target.keys
    named = re.findall(r"\w+", str((native if has_registry else target).find("dtypes")))
    dtypes = in_order(DTYPES.keys() & named)
    newest = {"": onnx.defs.onnx_opset_version(), "ai.onnx.ml": onnx.defs.onnx_ml_opset_version()}
    if has_registry:
        limits = yaml.safe_load(str(native.find("limits")))["limits"]["opsets"]
        newest = {"" if domain == "ai.onnx" else domain: last for domain, (_, last) in limits.items()}
    passable, storable = set(loader.passable(dtypes)), set(loader.storable(dtypes))
    probes_unranked = not has_registry and loader.loads(BRANCHING)
    return Examiner(runtime, reference, has_registry, has_fallback, newest, passable, storable, probes_unranked)


def generate(name: str, build: Path | None) -> str:
    target = chain.parse((ROOT / f"targets/{name}.yaml").read_text())
    native = chain.inherited(ROOT / f"targets/{NATIVE}.yaml")
    with CachingRuntime(name, build) as runtime, CachingLoader(REFERENCE, Path(sys.executable)) as reference:
        examiner, loader = examiner_of(target, runtime, reference, native), LoaderProbe(runtime)
        habits = habits_of(loader, examiner, native)
        if "extends" in target.keys:
            operators = differing_entries(examiner)
        else:
            found = probe_operators(examiner)
            for operator, row in () if examiner.has_registry else written_rows(loader):
                found.refusals[operator].append(row)
            operators = entries(found, examiner.newest)
            operators |= {} if examiner.has_registry else own_entries(loader, operators)
            if examiner.has_fallback:
                target.keys["dtypes"] = with_kernel_roles(target.find("dtypes"), found.kernels)
        print(f"{name}: version {runtime.version}, {len(runtime.asked):,} probes", flush=True)
    stated = {key: each for key, each in target.find("runtime").keys.items() if key not in HABITS}
    stated["version"].text = re.sub(r"\S+\n", f"{runtime.version}\n", stated["version"].text)
    target.find("runtime").keys = stated | {key: chain.Block(f"{text}\n") for key, text in habits.items()}
    target.keys.pop("operators", None)
    return str(target) + (str(chain.Block("operators:\n", dict(sorted(operators.items())))) if operators else "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"by default all: {', '.join(runtimes.TARGETS)}")
    parser.add_argument("--build", type=Path, help="your own: a Python with cv2, libopenvino_c.so, or a node_modules")
    parser.add_argument("--output", type=Path, help="write a policy there, and leave the built-in target as it is")
    options = parser.parse_args()
    if unknown := set(options.targets) - set(runtimes.TARGETS):
        parser.error(f"{', '.join(sorted(unknown))} is none of {', '.join(runtimes.TARGETS)}")
    if (options.build or options.output) and not (options.output and len(options.targets) == 1):
        parser.error("--build needs --output, and --output needs one target")
    if options.build and not options.build.exists():
        parser.error(f"there is no {options.build}")
    for name in options.targets or runtimes.TARGETS:
        text = generate(name, options.build and options.build.absolute())
        if options.build:
            text = re.sub(r"(?m)^name: .*", f"name: my-{name.rpartition('-')[0]}", text)
        (options.output or ROOT / f"targets/{name}.yaml").write_text(text)


if __name__ == "__main__":
    main()
