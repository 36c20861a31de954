"""Write the ONNX Runtime targets, each from its own release: `tools/dev python tools/generate/targets.py [VERSION...]`.

A new release needs a file in tools/environments, a line in targets/meson.build, and, if it has a registry, its schemas
(schemas.py).
"""

import functools
import itertools
import os
import re
import subprocess
import sys
from collections.abc import Container, Iterable, Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import onnx

import cuda_fallbacks
import fault_models
import memory_habits
import node_refusals
import schemas
from answers import CachingLoader
from common import releases
from common.machine import ROOT, conda_environment, scratch_folder
from kernel_rows import (
    DTYPES,
    NO_WIDENING,
    Json,
    Row,
    Table,
    flow_list,
    operator_name,
    operators_text,
    registry_table,
    schemas_by_opset,
    types_text,
)
from neighbours import Asker, registry_schema, words_in
from probes import ONNX_FUNCTIONS, Prober

sys.path.append(str(ROOT / "targets"))
import chain

CUDA_VERSIONS = ("1.30",)
# Kernels that refuse, once created, some of the dtypes for which they are registered.
OVERSTATED = ("ConstantOfShape",)
ONNX_OPERATORS = {
    (schema.domain, schema.name, schema.since_version) for schema in onnx.defs.get_all_schemas_with_history()
}


def probe_functions(prober: Prober, registry: Json, kernels: Table, settled: Container[str]) -> Table:
    """The rows of each operator and opset at which the runtime has a body for it."""
    functions: Table = {}
    for schema, opset in schemas_by_opset(registry, prober.newest):
        name = operator_name(schema)
        is_standard = (schema["domain"], schema["op"], schema["since"]) in ONNX_OPERATORS
        has_body, rows = name in ONNX_FUNCTIONS, kernels[name][opset]
        if name in settled:
            continue
        if (has_body or not is_standard) and prober.expands(schema, opset, rows, has_body=has_body):
            functions.setdefault(name, {})[opset] = prober.probed_rows(schema, opset, rows)
    return functions


def corrected(prober: Prober, registry: Json, kernels: Table) -> Table:
    """The CPU's kernels, less what its registry promises in vain. A node with a subgraph is never widened."""
    first_widening = prober.first_widening_opset()
    table: Table = {name: dict(by_opset) for name, by_opset in kernels.items()}
    for schema, opset in schemas_by_opset(registry, prober.newest):
        name, kinds = operator_name(schema), [kind for kind, _ in schema["attributes"].values()]
        if name in OVERSTATED:
            table[name][opset] = prober.probed_rows(schema, opset, [])
        elif onnx.AttributeProto.GRAPH in kinds or (not schema["domain"] and opset < first_widening):
            table[name][opset] = [Row(row.conditions, NO_WIDENING * could_widen(row)) for row in table[name][opset]]
    return table


def could_widen(row: Row) -> bool:
    return any("float32" in types and "float16" not in types for _, types in row.conditions)


def loader_text(prober: Prober, registry: Json, version: str) -> str:
    newest = {operator_name(schema): (schema, opset) for schema, opset in schemas_by_opset(registry, prober.newest)}
    lax = [name for name, (schema, opset) in newest.items() if prober.takes_any_attribute(schema, opset)]
    return "\n".join(
        [
            f"  schemas: onnxruntime-{version}",
            flow_list("  tolerates", prober.leniencies()),
            flow_list("  refuses", prober.refusals()),
            flow_list("  any_attributes", lax),
            "  widens: {float16: float32}",
            flow_list("  memory", memory_habits.words(version)),
            f"  inlines_functions: {str(prober.inlines_functions()).lower()}",
            flow_list("  interface_containers", [types_text(prober.interface_containers())[1:-1]]),
            flow_list("  sparse_weights", filter(prober.takes_sparse_weight, DTYPES)),
        ]
    )


def dtypes_and_limits_text(prober: Prober) -> str:
    supported = [dtype for dtype in DTYPES if prober.takes_input(dtype)]
    unused = [dtype for dtype in DTYPES if dtype not in supported and prober.takes_unused_weight(dtype)]
    return "\n".join(
        [
            "dtypes:",
            flow_list("  supported", supported),
            *(["  only:"] if unused else []),
            *(f"    {dtype}: [unused]" for dtype in unused),
            "limits:",
            f"  ir_version: {prober.ir_version}",
            "  opsets:",
            *(f"    {domain or 'ai.onnx'}: [1, {opset}]" for domain, opset in prober.newest.items()),
        ]
    )


def cuda_registry(python: Path) -> Json:
    """The provider loads only with a driver, and calls it when constructed: give it NVIDIA's link stub and a mock."""
    with scratch_folder() as folder:
        stub = conda_environment("cuda-driver-stub") / "targets/x86_64-linux/lib/stubs/libcuda.so"
        Path(folder, "libcuda.so.1").symlink_to(stub)
        mock = f"{folder}/cuda_mock.so"
        subprocess.run(["cc", "-shared", "-fPIC", "-o", mock, Path(__file__).with_name("cuda_mock.c")], check=True)
        return releases.registry(python, {"LD_PRELOAD": mock, "LD_LIBRARY_PATH": folder})


def with_unprobed_functions(cuda: Table, cpu_kernels: Table, cpu_functions: Table) -> Table:
    """Bodies could be probed on the CPU only. What loads there loads here; of the rest nothing is known."""
    for name, by_opset in cpu_functions.items():
        for opset, rows in by_opset.items():
            cuda[name][opset] += [*([] if cpu_kernels[name][opset] else rows), Row((), "known: false")]
    return cuda


def target_text(name: str, *parts: str) -> str:
    return "\n".join(["# Written by tools/generate/targets.py. Do not edit.", f"name: {name}", *parts])


@functools.cache
def read_registry(version: str) -> Json:
    python = releases.interpreter(version)
    return cuda_registry(python) if version in CUDA_VERSIONS else releases.registry(python)


@functools.cache
def read_schemas(version: str) -> list[Json]:
    return list(schemas.dump_of("onnxruntime", releases.interpreter(version))["schemas"])


def sides_of(version: str) -> tuple[str, str | None]:
    """The nearest releases with a registry, before it and after it."""
    versions = releases.versions()
    at = versions.index(version)
    *_, older = filter(releases.has_registry, versions[:at])
    return older, next(filter(releases.has_registry, versions[at + 1 :]), None)


def probed_registry(asker: Asker, version: str, older: str, newer: str | None) -> Json:
    """Its "dumped" are the schemas in the form of dump_schemas.py, and its "unknown" the operators that have none."""
    specification = schemas.dump_of("onnx", Path(sys.executable))["schemas"]
    dumped = asker.schemas(read_schemas(older), read_schemas(newer) if newer else None, specification)
    unknown = []
    if not newer:
        earlier = [each for each in releases.versions() if not releases.has_registry(each) and sides_of(each)[1]]
        words = words_in(releases.interpreter(version)) - words_in(releases.interpreter(earlier[-1]))
        dumped = list(asker.grown(dumped, read_registry(older), words))
        unknown = asker.unknown_operators(dumped, words)
    found = list(map(registry_schema, dumped))
    kernels = asker.kernels(found, read_registry(older), read_registry(newer) if newer else None)
    full_version = releases.package(version).partition("@")[2]
    return {"version": full_version, "schemas": found, "kernels": kernels, "dumped": dumped, "unknown": unknown}


def target_path(version: str) -> Path:
    return ROOT / f"targets/onnxruntime-cpu-{version}.yaml"


def agreed_operators(older: str, newer: str | None) -> dict[str, chain.Block]:
    """The entries that the targets on both sides share, less their `refused` rows. Their bodies need no probe."""

    def entries(version: str) -> dict[str, chain.Block]:
        operators = str(chain.inherited(target_path(version)).find("operators"))
        return chain.parse(re.sub(r"(?m)^.*, refused: .*\n", "", operators)).find("operators").keys

    after = entries(newer) if newer else {}
    return {name: entry for name, entry in entries(older).items() if entry == after.get(name)}


def with_entries(text: str, entries: dict[str, chain.Block]) -> str:
    operators = chain.parse(text).find("operators")
    return str(chain.Block(operators.text, dict(sorted((operators.keys | entries).items()))))


def evidence_of(version: str) -> str:
    if releases.has_registry(version):
        return "read from its kernel registry, and run against the runtime"
    older, newer = sides_of(version)
    if newer:
        return f"probed, starting from the registries of {older} and {newer}"
    return f"probed, starting from the registry of {older}"


def with_refusals(text: str, rows: Mapping[str, Iterable[str]]) -> str:
    """Only to operators that have a kernel: with `refused` rows alone, an operator would take every other node."""
    target = chain.parse(text)
    operators = target.find("operators").keys
    for name in rows.keys() & operators.keys():
        operators[name].text += "".join(f"    - {row}\n" for row in rows[name])
    return str(target)


def with_own_faults(text: str, faults: list[str], refusals: node_refusals.Refusals) -> str:
    """Adds what fails with default options."""
    target = chain.parse(text)
    runtime = target.find("runtime").keys
    for key, added in {"tolerates": refusals.tolerates, "refuses": refusals.refuses, "faults": faults}.items():
        stated = re.findall(r"[\w-]+", str(target.find("runtime", key)))[1:]
        runtime[key] = chain.Block(flow_list(f"  {key}", [*stated, *added]) + "\n")
    return with_refusals(str(target), refusals.rows)


@dataclass
class Release:
    version: str
    registry: Json
    cpu: str  # the whole target
    cuda: str
    summary: str


def generate(version: str) -> Release:
    source = version if releases.has_registry(version) else sides_of(version)[0]
    registry = read_registry(source)
    settled = {} if source == version else agreed_operators(*sides_of(version))
    with CachingLoader(version) as loader:
        prober = Prober(loader)
        asker = Asker(prober, loader)
        domains = {schema["domain"] for schema in registry["schemas"]}
        prober.find_limits(domains | {domain for domain, _, _ in ONNX_OPERATORS} | {"ai.onnx.training"})
        if source != version:
            registry = probed_registry(asker, version, *sides_of(version))
        settled = {name: entry for name, entry in settled.items() if name not in asker.grown_operators}
        kernels = registry_table(registry, "CPUExecutionProvider", prober.newest)
        functions = probe_functions(prober, registry, kernels, settled)
        cpu = corrected(prober, registry, kernels)
        loader_facts, limits = loader_text(prober, registry, version), dtypes_and_limits_text(prober)
        faults, refusals = fault_models.faults(loader), node_refusals.find(loader)
    for name, rows in functions.items():
        cpu[name] |= rows
    cpu |= {name: {1: [Row((), "known: false")]} for name in registry.get("unknown", [])}
    runtime = f"runtime:\n  version: ONNX Runtime {registry['version']}"
    cpu_text = target_text(
        f"onnxruntime-cpu-{version}",
        "description: ONNX Runtime's CPU provider",
        runtime,
        f"  evidence: {evidence_of(version)}",
        loader_facts,
        limits,
        with_entries(operators_text(cpu, prober.newest), settled),
    )
    cuda_text = ""
    if version in CUDA_VERSIONS:
        cuda = registry_table(registry, "CUDAExecutionProvider", prober.newest)
        operators = operators_text(with_unprobed_functions(cuda, kernels, functions), prober.newest)
        cuda_text = target_text(
            f"onnxruntime-cuda-{version}",
            "description: ONNX Runtime's CUDA provider, which falls back to the CPU",
            runtime,
            "  evidence: read from its kernel registry and source; never run",
            "  folds_constants: true",
            f"fallback: onnxruntime-cpu-{version}",
            limits,
            with_refusals(operators, cuda_fallbacks.ROWS),
        )
    summary = f"ONNX Runtime {registry['version']}: {len(functions)} operators with a body, {prober.count:,} probes"
    if asker.unsettled:
        summary += f"; no probe reached the kernels of {', '.join(asker.unsettled)}"
    return Release(version, registry, with_own_faults(cpu_text, faults, refusals), cuda_text, summary)


def write(generated: Iterable[Release]) -> None:
    """Every CPU target is written again, since its file states how it differs from the one before."""
    paths = {version: target_path(version) for version in releases.versions()}
    wholes = {version: chain.inherited(path) for version, path in paths.items() if path.exists()}
    table = schemas.read_table(schemas.TABLE.read_text())
    for release in generated:
        print(release.summary, flush=True)
        wholes[release.version] = chain.parse(release.cpu)
        if release.cuda:
            (ROOT / f"targets/onnxruntime-cuda-{release.version}.yaml").write_text(release.cuda)
        if dumped := release.registry.get("dumped"):
            schemas.refresh(table, release.version, {"version": release.registry["version"], "schemas": dumped})
    schemas.TABLE.write_text(schemas.write_table(table))
    present = [version for version in paths if version in wholes]
    paths[present[0]].write_text(str(wholes[present[0]]))
    for before, version in itertools.pairwise(present):
        paths[version].write_text(chain.difference(wholes[version], wholes[before], paths[before].stem))


def main() -> None:
    versions = sys.argv[1:] or releases.versions()
    with ProcessPoolExecutor(os.cpu_count()) as pool:
        write(pool.map(generate, filter(releases.has_registry, versions)))
        write(pool.map(generate, itertools.filterfalse(releases.has_registry, versions)))


if __name__ == "__main__":
    main()
