"""Answers for the ONNX Runtime of the interpreter that runs it; see releases.py. It needs no other package.

`release_worker.py registry` prints its schemas and kernels as JSON.
`release_worker.py load` reads a line, a path or "hex:BYTES", and writes a line: why the model is refused, or nothing.
"""

import json
import sys
from typing import Any

import onnxruntime


def describe_schema(schema: Any) -> dict[str, Any]:
    def formals(rows: Any) -> list[dict[str, Any]]:
        return [
            {"name": row.name, "variable": row.typeStr, "option": row.option.name, "types": sorted(row.types)}
            for row in rows
        ]

    return {
        "domain": schema.domain,
        "op": schema.name,
        "since": schema.since_version,
        "deprecated": schema.deprecated,
        "inputs": formals(schema.inputs),
        "outputs": formals(schema.outputs),
        "attributes": {name: [int(each.type), each.required] for name, each in schema.attributes.items()},
    }


def print_registry() -> None:
    state = onnxruntime.capi._pybind_state
    kernels = [
        {
            "provider": kernel.provider,
            "domain": kernel.domain,
            "op": kernel.op_name,
            "versions": kernel.version_range,
            "types": kernel.type_constraints,
        }
        for kernel in state.get_all_opkernel_def()
    ]
    schemas = [describe_schema(schema) for schema in state.get_all_operator_schema()]
    json.dump({"version": onnxruntime.__version__, "schemas": schemas, "kernels": kernels}, sys.stdout)


def serve_loads() -> None:
    onnxruntime.set_default_logger_severity(4)
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4
    answers, sys.stdout = sys.stdout, sys.stderr
    for line in sys.stdin:
        model = bytes.fromhex(line[4:]) if line.startswith("hex:") else line.rstrip("\n")
        try:
            onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"], enable_fallback=0)
            refusal = ""
        except Exception as error:
            refusal = str(error) or type(error).__name__
        print(json.dumps(refusal), file=answers, flush=True)


if __name__ == "__main__":
    {"registry": print_registry, "load": serve_loads}[sys.argv[1]]()
