"""Print the operator schemas of one installed package as JSON: `dump_schemas.py onnx|onnxruntime`.

It runs in that package's own environment, so it needs nothing else.
"""

import json
import sys
from typing import Any


def describe_formal(formal: Any, variables: set[str]) -> dict[str, Any]:
    type_text = formal.type_str if hasattr(formal, "type_str") else formal.typeStr
    return {
        "name": formal.name,
        "variable": type_text if type_text in variables else "",
        "option": formal.option.name.lower(),
        "homogeneous": formal.is_homogeneous if hasattr(formal, "is_homogeneous") else formal.isHomogeneous,
        "types": sorted(formal.types),
    }


def describe(schema: Any) -> dict[str, Any]:
    variables = {constraint.type_param_str for constraint in schema.type_constraints}
    return {
        "domain": schema.domain or "ai.onnx",
        "op": schema.name,
        "since": schema.since_version,
        "deprecated": schema.deprecated,
        "is_function": getattr(schema, "has_function", False)
        or getattr(schema, "has_context_dependent_function", False),
        "input_counts": [schema.min_input, schema.max_input],
        "output_counts": [schema.min_output, schema.max_output],
        "inputs": [describe_formal(formal, variables) for formal in schema.inputs],
        "outputs": [describe_formal(formal, variables) for formal in schema.outputs],
        "attributes": {
            name: {"kind": int(attribute.type), "required": attribute.required}
            for name, attribute in schema.attributes.items()
        },
    }


def main() -> None:
    if sys.argv[1] == "onnx":
        import onnx

        version = onnx.__version__
        schemas = onnx.defs.get_all_schemas_with_history()
    else:
        import onnxruntime

        version = onnxruntime.__version__
        schemas = onnxruntime.capi._pybind_state.get_all_operator_schema()
    json.dump({"version": version, "schemas": [describe(schema) for schema in schemas]}, sys.stdout)


if __name__ == "__main__":
    main()
