"""Write the ONNX Runtime targets, each from its own release: `tools/dev python tools/generate/targets.py [VERSION...]`.

A new release needs a file in tools/environments, a line in targets/meson.build, and its schemas (schemas.py).
"""

import os
import subprocess
import sys
import textwrap
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import onnx

from common import releases
from common.machine import ROOT, conda_environment, scratch_folder
from kernel_rows import (
    DTYPES,
    NO_WIDENING,
    Json,
    Row,
    Table,
    operator_name,
    operators_text,
    registry_table,
    schemas_by_opset,
    types_text,
)
from probes import Prober

CUDA_VERSIONS = ("1.30",)
# Kernels that refuse, once created, some of the dtypes for which they are registered.
OVERSTATED = ("ConstantOfShape",)
ONNX_FUNCTIONS = {
    schema.name
    for schema in onnx.defs.get_all_schemas_with_history()
    if schema.has_function or schema.has_context_dependent_function  # type: ignore[attr-defined]
}
ONNX_OPERATORS = {
    (schema.domain, schema.name, schema.since_version) for schema in onnx.defs.get_all_schemas_with_history()
}


def flow_list(key: str, items: Iterable[str]) -> str:
    return textwrap.fill(
        f"{key}: [{', '.join(items)}]",
        120,
        subsequent_indent=" " * (len(key) + 3),
        break_on_hyphens=False,
        break_long_words=False,
    )


def probe_functions(prober: Prober, registry: Json, kernels: Table) -> Table:
    """The rows of each operator and opset at which the runtime has a body for it."""
    functions: Table = {}
    for schema, opset in schemas_by_opset(registry, prober.newest):
        name = operator_name(schema)
        is_standard = (schema["domain"], schema["op"], schema["since"]) in ONNX_OPERATORS
        has_body, rows = name in ONNX_FUNCTIONS, kernels[name][opset]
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


def write_target(name: str, *parts: str) -> None:
    notice = "# Written by tools/generate/targets.py. Do not edit."
    (ROOT / f"targets/{name}.yaml").write_text("\n".join([notice, f"name: {name}", *parts]), encoding="utf-8")


def generate(version: str) -> str:
    python = releases.interpreter(version)
    registry = cuda_registry(python) if version in CUDA_VERSIONS else releases.registry(python)
    domains = {schema["domain"] for schema in registry["schemas"]}
    with releases.Loader(python) as loader:
        prober = Prober(loader)
        prober.find_limits(domains | {domain for domain, _, _ in ONNX_OPERATORS} | {"ai.onnx.training"})
        kernels = registry_table(registry, "CPUExecutionProvider", prober.newest)
        functions = probe_functions(prober, registry, kernels)
        cpu = corrected(prober, registry, kernels)
        loader_facts, limits = loader_text(prober, registry, version), dtypes_and_limits_text(prober)
    unlimited = domains - set(prober.newest)
    runtime = f"runtime:\n  version: ONNX Runtime {registry['version']}"
    write_target(
        f"onnxruntime-cpu-{version}",
        "description: ONNX Runtime's CPU provider",
        runtime,
        "  evidence: read from its kernel registry, and run against the runtime",
        loader_facts,
        limits,
        operators_text({name: {**rows, **functions.get(name, {})} for name, rows in cpu.items()}, unlimited),
    )
    if version in CUDA_VERSIONS:
        cuda = registry_table(registry, "CUDAExecutionProvider", prober.newest)
        write_target(
            f"onnxruntime-cuda-{version}",
            "description: ONNX Runtime's CUDA provider, which falls back to the CPU",
            runtime,
            "  evidence: read from its kernel registry; never run",
            f"fallback: onnxruntime-cpu-{version}",
            limits,
            operators_text(with_unprobed_functions(cuda, kernels, functions), unlimited),
        )
    return f"ONNX Runtime {registry['version']}: {len(functions)} operators with a body, {prober.count:,} probes"


def main() -> None:
    with ProcessPoolExecutor(os.cpu_count()) as pool:
        for summary in pool.map(generate, sys.argv[1:] or releases.versions()):
            print(summary, flush=True)


if __name__ == "__main__":
    main()
