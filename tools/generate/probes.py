"""What a release of ONNX Runtime does that its registry does not show, found by loading models of one or two nodes.

Each probe is built from a schema alone. Its inputs have no shape and its outputs no type.
"""

import itertools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy
import onnx
from onnx import AttributeProto, TensorProto, helper

from common.releases import Loader
from kernel_rows import DTYPES, NO_WIDENING, OMITTED, Json, Row, merged, operands, type_name

HIGHEST_TRIED = 64
PRESENT = "present"
NO_KERNEL = re.compile(r"Could not find an implementation for .* node with name '(.*?)'")
ONNX_FUNCTIONS = {
    schema.name
    for schema in onnx.defs.get_all_schemas_with_history()
    if schema.has_function or schema.has_context_dependent_function  # type: ignore[attr-defined]
}

# Attributes on which the body of a function depends. Those that set the first output's dtype are tried with each.
TELLING_ATTRIBUTES: dict[str, list[int | str]] = {
    "approximate": ["none", "tanh"],
    "is_causal": [0, 1],
    "stash_type": [TensorProto.FLOAT, TensorProto.FLOAT16, TensorProto.DOUBLE, TensorProto.BFLOAT16],
}
OUTPUT_DTYPE_ATTRIBUTES = ("dtype", "output_datatype", "value")
CONTAINER_FORMS = (
    "sequence<{}>",
    "optional<{}>",
    "optional<sequence<{}>>",
    "map<int64,{}>",
    "map<string,{}>",
    "sequence<map<int64,{}>>",
    "sequence<map<string,{}>>",
)
PLACEHOLDERS: dict[int, object] = {
    AttributeProto.INT: 1,
    AttributeProto.INTS: [1],
    AttributeProto.FLOAT: 1.0,
    AttributeProto.FLOATS: [1.0],
    AttributeProto.STRING: "x",
    AttributeProto.STRINGS: ["x"],
}

# An operand's type, or an attribute's value as text, or OMITTED; by "input0", "output0" or the attribute's name.
Choice = dict[str, str]


def tensor(name: str, dtype: int = TensorProto.FLOAT) -> onnx.ValueInfoProto:
    return helper.make_tensor_value_info(name, dtype, None)


def type_of(text: str) -> onnx.TypeProto:
    kind, _, inner = text.removesuffix(">").partition("<")
    if kind == "map":
        keys, _, values = inner.partition(",")
        return helper.make_map_type_proto(DTYPES[keys], type_of(values))
    if inner:
        wrap = helper.make_sequence_type_proto if kind == "sequence" else helper.make_optional_type_proto
        return wrap(type_of(inner))
    return helper.make_tensor_type_proto(DTYPES[kind], None)


def value_of_type(name: str, type_text: str) -> onnx.ValueInfoProto:
    return helper.make_value_info(name, type_of(type_text))


def ones(name: str, dtype: str) -> TensorProto:
    values = numpy.array(["x"] if dtype == "string" else [1], helper.tensor_dtype_to_np_dtype(DTYPES[dtype]))
    return onnx.numpy_helper.from_array(values, name)


def identity_graph(dtype: int) -> onnx.GraphProto:
    return helper.make_graph(
        [helper.make_node("Identity", ["a"], ["b"])], "body", [tensor("a", dtype)], [tensor("b", dtype)]
    )


def simple_types(formal: Json) -> list[str]:
    """Its tensors and sequences of tensors."""
    names = map(type_name, formal["types"])
    return sorted(name for name in names if re.sub(r"^sequence<(\w+)>$", r"\1", name) in DTYPES)


@dataclass
class Prober:
    loader: Loader
    ir_version: int = 8
    newest: dict[str, int] = field(default_factory=dict)  # opset by domain, where it has a limit
    count: int = 0

    def refusal(
        self,
        nodes: Sequence[onnx.NodeProto],
        inputs: Sequence[onnx.ValueInfoProto] = (),
        *,
        weights: Sequence[TensorProto] = (),
        declared: Sequence[onnx.ValueInfoProto] = (),
        sparse: Sequence[onnx.SparseTensorProto] = (),
        functions: Sequence[onnx.FunctionProto] = (),
        opsets: Mapping[str, int] | None = None,
    ) -> str:
        """Why a model whose output is the value "y" is refused; empty if it loads."""
        graph = helper.make_graph(nodes, "probe", inputs, [onnx.ValueInfoProto(name="y")], weights, value_info=declared)
        graph.sparse_initializer.extend(sparse)
        imports = [helper.make_opsetid(*each) for each in {"": 13, **(opsets or {})}.items()]
        self.count += 1
        model = helper.make_model(graph, ir_version=self.ir_version, opset_imports=imports, functions=functions)
        return self.loader.refusal(model.SerializeToString())

    def loads_beside_relu(
        self,
        inputs: Sequence[onnx.ValueInfoProto] = (),
        weights: Sequence[TensorProto] = (),
        opsets: Mapping[str, int] | None = None,
    ) -> bool:
        relu = helper.make_node("Relu", ["x"], ["y"])
        return not self.refusal([relu], [tensor("x"), *inputs], weights=weights, opsets=opsets)

    def find_limits(self, domains: Iterable[str]) -> None:
        while self.loads_beside_relu():
            self.ir_version += 1
        self.ir_version -= 1
        for domain in sorted(domains):
            tried = range(1 if domain else 13, HIGHEST_TRIED)
            refused = next((opset for opset in tried if not self.loads_beside_relu(opsets={domain: opset})), None)
            if refused:
                self.newest[domain] = refused - 1

    def takes_input(self, dtype: str) -> bool:
        return self.loads_beside_relu(inputs=[tensor("extra", DTYPES[dtype])])

    def knows_type(self, type_text: str) -> bool:
        """Whether the type gets as far as a schema's test."""
        return (
            "of input parameter"
            in self.refusal([helper.make_node("Not", ["x"], ["y"])], [value_of_type("x", type_text)])
            or type_text == "bool"
        )

    def takes_unused_weight(self, dtype: str) -> bool:
        return self.loads_beside_relu(weights=[ones("extra", dtype)])

    def takes_sparse_weight(self, dtype: str) -> bool:
        indices = helper.make_tensor("at", TensorProto.INT64, [1], [0])
        weight = helper.make_sparse_tensor(ones("y", dtype), indices, [4])
        return not self.refusal([helper.make_node("Identity", ["x"], ["z"])], [tensor("x")], sparse=[weight])

    def interface_containers(self) -> list[str]:
        names = (form.format(dtype) for form in CONTAINER_FORMS for dtype in DTYPES)
        return [name for name in names if self.loads_beside_relu(inputs=[value_of_type("extra", name)])]

    def inlines_functions(self) -> bool:
        """Relu has no kernel at opset 5, so it loads in a function of that opset only if the model's applies."""
        relu = helper.make_node("Relu", ["a"], ["b"])
        function = helper.make_function("local", "F", ["a"], ["b"], [relu], [helper.make_opsetid("", 5)])
        call = helper.make_node("F", ["x"], ["y"], domain="local")
        return not self.refusal([call], [tensor("x")], opsets={"local": 1}, functions=[function])

    def first_widening_opset(self) -> int:
        """The casts that let a float32 kernel serve float16 are invalid at the first opsets."""
        node, x = [helper.make_node("Hardmax", ["x"], ["y"])], [tensor("x", TensorProto.FLOAT16)]
        return next(opset for opset in range(1, HIGHEST_TRIED) if not self.refusal(node, x, opsets={"": opset}))

    def leniencies(self) -> list[str]:
        """Those of `runtime.tolerates` that hold."""
        x, weight = [tensor("x")], helper.make_tensor("w", TensorProto.FLOAT, [1], [1])
        add = [helper.make_node("Add", ["x", "w"], ["y"])]
        refusals = {
            "output-type": self.refusal(
                [helper.make_node("Cast", ["x"], ["y"], to=TensorProto.BFLOAT16)], x, opsets={"": 9}
            ),
            "missing-import": self.refusal([helper.make_node("Gelu", ["x"], ["y"], domain="com.microsoft")], x),
            "node-order": self.refusal([*add, helper.make_node("Relu", ["x"], ["w"])], x),
            "weight-declaration": self.refusal(add, x, weights=[weight], declared=[tensor("w", TensorProto.INT32)]),
            "repeated-weight": self.refusal(add, x, weights=[weight, weight]),
        }
        return [name for name, refusal in refusals.items() if not refusal]

    def refusals(self) -> list[str]:
        """Those of `runtime.refuses` that hold."""
        x, standard = [tensor("x")], [helper.make_opsetid("", 13)]
        relu, inner = helper.make_node("Relu", ["x"], ["y"], "n"), helper.make_node("Relu", ["a"], ["b"])
        flag = helper.make_tensor("flag", TensorProto.BOOL, [], [True])
        foreign = TensorProto(name="w", data_type=TensorProto.UINT8, dims=[0], data_location=TensorProto.EXTERNAL)
        foreign.external_data.add(key="basepath", value=".")

        def called(
            outputs: list[str], *, imports: Sequence[onnx.OperatorSetIdProto] = standard, domain: str = "local"
        ) -> str:
            body = [inner, helper.make_node("Neg", ["a"], ["c"])]
            function = helper.make_function(domain, "F", ["a"], outputs, body, imports)
            call = helper.make_node("F", ["x"], ["y"], domain=domain)
            return self.refusal([call], x, opsets={"local": 1}, functions=[function])

        def branched(*nodes: onnx.NodeProto, result: str = "b") -> str:
            branch = helper.make_graph(nodes, "branch", [], [tensor(result)])
            choice = helper.make_node("If", ["flag"], ["y"], then_branch=branch, else_branch=branch)
            return self.refusal([choice], x, weights=[flag])

        turn = [tensor("i", TensorProto.INT64), onnx.ValueInfoProto(name="go")]
        steps = [helper.make_node("Identity", ["flag"], ["more"]), helper.make_node("Neg", ["x"], ["each"])]
        body = helper.make_graph(steps, "body", turn, [tensor("more", TensorProto.BOOL), tensor("each")])
        loop = helper.make_node("Loop", ["turns", ""], ["y"], body=body)
        uncalled = helper.make_function("local", "F", ["a"], ["missing"], [inner], standard)
        filled = helper.make_tensor_value_info("w", TensorProto.FLOAT, [2])
        refusals = {
            "function-import": called(["b"], imports=[]),
            "repeated-node-name": self.refusal([relu, helper.make_node("Neg", ["x"], ["z"], "n")], x),
            "node-order": branched(inner, helper.make_node("Neg", ["x"], ["a"])),
            "input-as-output": called(["a"]),
            "outer-output": branched(result="x"),
            "untyped-body": self.refusal([loop], [*x, tensor("turns", TensorProto.INT64)], weights=[flag]),
            "dropped-outputs": called(["b", "c"]),
            "uncalled-signature": self.refusal([relu], x, opsets={"local": 1}, functions=[uncalled]),
            "default-domain-call": called(["b"], domain=""),
            "weight-shape": self.refusal([relu], [*x, filled], weights=[ones("w", "float32")]),
            "missing-dtype": self.refusal([helper.make_node("Neg", ["y"], ["z"]), relu], x, declared=[tensor("z", 0)]),
            "untyped-input": self.refusal([relu], [onnx.ValueInfoProto(name="x")]),
            "external-key": self.refusal([helper.make_node("Identity", ["w"], ["y"])], weights=[foreign]),
        }
        return [name for name, refusal in refusals.items() if refusal]

    def node_refusal(self, schema: Json, opset: int, choice: Choice, **extra: int) -> str:
        types = [choice[f"input{slot}"] for slot in range(len(schema["inputs"]))]
        names = ["" if each == OMITTED else f"x{slot}" for slot, each in enumerate(types)]
        while names and not names[-1]:
            names.pop()
        outputs = [
            "y" + "_" * slot
            if not slot or formal["option"] == "Single" or choice.get(f"output{slot}") == PRESENT
            else ""
            for slot, formal in enumerate(schema["outputs"])
        ]
        while not outputs[-1]:
            outputs.pop()
        node = helper.make_node(schema["op"], names, outputs, "probe", domain=schema["domain"])
        for name, value in {**dict(attributes_of(schema, choice)), **extra}.items():
            node.attribute.append(helper.make_attribute(name, value))
        inputs = [value_of_type(name, each) for name, each in zip(names, types, strict=False) if name]
        return self.refusal([node], inputs, opsets={"": self.newest[""], schema["domain"]: opset})

    def takes_any_attribute(self, schema: Json, opset: int) -> bool:
        """The runtime looks for unknown attributes right after the arity, and before any type."""
        if schema["op"] == "Constant":
            return not self.refusal([helper.make_node("Constant", [], ["y"], value_float=1.0, with_no_meaning=1)])
        choice = {
            f"input{slot}": OMITTED if formal["option"] == "Optional" else "float32"
            for slot, formal in enumerate(schema["inputs"])
        }
        refusal = self.node_refusal(schema, opset, choice, with_no_meaning=1)
        return not re.search(r"Unrecognized attribute|not in range|not in allowed|No Op registered|deprecated", refusal)

    def expands(self, schema: Json, opset: int, kernels: list[Row], *, has_body: bool) -> bool:
        """Whether a node that no kernel takes is replaced by a body: it loads, or another node is refused.

        Where onnx defines a body, any fault but the lack of a kernel comes from it. Elsewhere it may be the probe's.
        """
        unserved = (
            each for each in choices(schema, dimensions(schema, optional=False)) if not is_served(each, kernels)
        )
        for choice in itertools.islice((each for each in unserved if "float16" not in each.values()), 4):
            refusal = self.node_refusal(schema, opset, choice)
            if blamed := NO_KERNEL.search(refusal):
                return blamed[1] != "probe"
            if has_body or not refusal:
                return True
        return False

    def probed_rows(self, schema: Json, opset: int, kernels: list[Row]) -> list[Row]:
        """Every choice that one of `kernels` serves, or that loads. These are final, so they do not widen."""
        ranges = dimensions(schema)
        if any(key == "output1" for row in kernels for key, _ in row.conditions):
            ranges["output1"] = [OMITTED, PRESENT]
        points = [
            Row(tuple((key, frozenset([point_of(schema, key, choice)])) for key in ranges))
            for choice in choices(schema, ranges)
            if is_served(choice, kernels) or not self.node_refusal(schema, opset, choice)
        ]
        rows = []
        for row in merged(points):
            telling = [(key, values) for key, values in row.conditions if values != set(ranges[key])]
            rows.append(Row(tuple(condition_of(schema, key, values) for key, values in telling), NO_WIDENING))
        return rows


def attributes_of(schema: Json, choice: Choice) -> Iterator[tuple[str, object]]:
    for name, (kind, required) in schema["attributes"].items():
        if name in OUTPUT_DTYPE_ATTRIBUTES and "output0" in choice:
            yield name, ones("", choice["output0"]) if kind == AttributeProto.TENSOR else DTYPES[choice["output0"]]
        elif choice.get(name, OMITTED) != OMITTED:
            yield name, int(choice[name]) if kind == AttributeProto.INT else choice[name]
        elif required and kind == AttributeProto.GRAPH:
            yield name, identity_graph(DTYPES.get(re.sub(r"sequence<|>", "", choice["input0"]), TensorProto.FLOAT))
        elif required and kind in PLACEHOLDERS:
            yield name, PLACEHOLDERS[kind]


def leader_of(schema: Json, key: str) -> str | None:
    """The earlier required input whose type this input shares."""
    if not key.startswith("input"):
        return None
    slot = int(key.removeprefix("input"))
    for earlier, formal in enumerate(schema["inputs"][:slot]):
        if formal["variable"] == schema["inputs"][slot]["variable"] and formal["option"] == "Single":
            return f"input{earlier}"
    return None


def dimensions(schema: Json, *, optional: bool = True) -> dict[str, list[str]]:
    """What may vary. An input that shares an earlier one's type is just present or not."""
    ranges = {}
    for slot, formal in enumerate(schema["inputs"]):
        values = [PRESENT] if leader_of(schema, f"input{slot}") else simple_types(formal)
        if formal["option"] == "Variadic" and slot:
            values = [OMITTED]
        elif formal["option"] == "Optional":
            values = [OMITTED, *values] if optional else [OMITTED]
        ranges[f"input{slot}"] = values
    if any(name in schema["attributes"] for name in OUTPUT_DTYPE_ATTRIBUTES) and schema["op"] != "Constant":
        ranges["output0"] = list(DTYPES)
    for name, tried in TELLING_ATTRIBUTES.items():
        if optional and name in schema["attributes"]:
            ranges[name] = [OMITTED, *map(str, tried)]
    return ranges


def choices(schema: Json, ranges: Mapping[str, list[str]]) -> Iterator[Choice]:
    for values in itertools.product(*ranges.values()):
        point = dict(zip(ranges, values, strict=True))
        yield {key: point[leader_of(schema, key) or key] if value == PRESENT else value for key, value in point.items()}


def point_of(schema: Json, key: str, choice: Choice) -> str:
    return PRESENT if leader_of(schema, key) and choice[key] != OMITTED else choice[key]


def condition_of(schema: Json, key: str, values: frozenset[str]) -> tuple[str, frozenset[str]]:
    """An operand that cannot be left out needs no `required`."""
    if key == "output0":
        return key, values | {OMITTED}
    formal = dict(operands(schema)).get(key)
    if not formal:
        return key, values
    every = DTYPES if key.startswith("output") else simple_types(formal)
    types = values - {PRESENT} | set(every) if PRESENT in values else values
    return key, types if formal["option"] == "Optional" else types | {OMITTED}


def is_served(choice: Choice, kernels: list[Row]) -> bool:
    """An output that the choice does not name is taken to be of its default type, which kernels have."""
    return any(all(choice.get(key, OMITTED) in values for key, values in row.conditions) for row in kernels)
