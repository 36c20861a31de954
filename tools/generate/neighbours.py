"""The schemas and kernels of a release that has no registry to read, from those of the releases on either side.

What the two agree on is kept. The release is asked about the rest, and about the other types that each schema allows.
Past the newest registry there is one side only: such a release is also asked about the names new in its library.
"""

import itertools
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import onnx
from onnx import AttributeProto, TensorProto, helper

from answers import CachingLoader
from kernel_rows import DTYPES, ONNX_DTYPES, OPEN_ENDED, Json, operator_name, serves, type_name
from probes import NO_KERNEL, ONNX_FUNCTIONS, OUTPUT_DTYPE_ATTRIBUTES, PLACEHOLDERS, Prober, ones, tensor, value_of_type

CONTRIB = "com.microsoft"
MOST_POINTS = 700
TOO_MANY_OPERANDS = 100
UNREGISTERED = re.compile(r"No Op registered|is not a registered function")
TENSOR_TYPES = [f"tensor({name})" for name in ONNX_DTYPES]
# Where shape inference stops at a placeholder, before any kernel is looked for.
ATTRIBUTE_VALUES: dict[str, Json] = {
    "BitShift": {"direction": "LEFT"},
    "Einsum": {"equation": "i->i"},
    "MatMulNBits": {"bits": 4, "block_size": 32, "K": 32},
}

# A type for each of a kernel's constraints.
Point = tuple[tuple[str, str], ...]


def key_of(schema: Json) -> tuple[str, str, int]:
    return schema["domain"], schema["op"], schema["since"]


def registry_schema(dumped: Json) -> Json:
    """A schema of dump_schemas.py, as release_worker.py has it."""

    def formals(side: str) -> list[Json]:
        return [
            each | {"variable": each["variable"] or each["types"][0], "option": each["option"].capitalize()}
            for each in dumped[side]
        ]

    return dumped | {
        "domain": "" if dumped["domain"] == "ai.onnx" else dumped["domain"],
        "inputs": formals("inputs"),
        "outputs": formals("outputs"),
        "attributes": {name: [each["kind"], each["required"]] for name, each in dumped["attributes"].items()},
    }


def plain_type(formal: Json) -> str:
    usual = [each for each in ("tensor(float)", "tensor(int64)", "tensor(uint8)") if each in formal["types"]]
    return str((usual or formal["types"])[0])


def required_attributes(schema: Json) -> Json:
    kinds = {name: kind for name, (kind, required) in schema["attributes"].items() if required}
    return {name: PLACEHOLDERS[kind] for name, kind in kinds.items() if kind in PLACEHOLDERS}


@dataclass
class Asker:
    prober: Prober
    loader: CachingLoader
    unsettled: list[str] = field(default_factory=list)  # where no probe told the two sides apart
    grown_operators: set[str] = field(default_factory=set)  # with a kernel that neither side has
    is_readable: dict[str, bool] = field(default_factory=dict)  # by type

    def ask(
        self,
        schema: Json,
        inputs: Sequence[str],
        outputs: Sequence[str | None],
        attributes: Mapping[str, object],
        outer: Sequence[onnx.ValueInfoProto] = (),
    ) -> Json:
        """Loads one node. An operand is its type, or "" if it is omitted; an output of None is left to inference."""
        sources = [each and f"x{slot}" for slot, each in enumerate(inputs)]
        results = ["" if each == "" else f"y{slot}" for slot, each in enumerate(outputs)]
        node = helper.make_node(schema["op"], sources, results, "probe", domain=schema["domain"])
        node.attribute.extend(helper.make_attribute(*each) for each in attributes.items())

        def values(names: Sequence[str], types: Sequence[str | None]) -> list[onnx.ValueInfoProto]:
            return [
                value_of_type(name, type_name(each)) if each else onnx.ValueInfoProto(name=name)
                for name, each in zip(names, types, strict=True)
                if name
            ]

        graph = helper.make_graph([node], "probe", [*values(sources, inputs), *outer], values(results, outputs))
        opsets = {"": self.prober.newest[""], schema["domain"]: schema["since"]}
        imports = [helper.make_opsetid(*each) for each in opsets.items()]
        self.prober.count += 1
        model = helper.make_model(graph, ir_version=self.prober.ir_version, opset_imports=imports)
        return self.loader.placement(model.SerializeToString())

    def error(
        self,
        dumped: Json,
        inputs: Sequence[str] | None = None,
        outputs: Sequence[str | None] | None = None,
        attributes: Mapping[str, object] | None = None,
    ) -> str:
        """Of a node that meets the schema, but for what is given."""
        schema = registry_schema(dumped)
        answer = self.ask(
            schema,
            plain_inputs(dumped) if inputs is None else inputs,
            [None] * max(1, dumped["output_counts"][0]) if outputs is None else outputs,
            required_attributes(schema) if attributes is None else attributes,
        )
        return str(answer.get("error", ""))

    # ---- Schemas ----

    def schemas(self, older: list[Json], newer: list[Json] | None, specification: list[Json]) -> list[Json]:
        """In the form of dump_schemas.py."""
        before = {key_of(each): each for each in older}
        domains = {each["domain"] for each in older}
        standard = {key_of(each): each for each in specification if each["domain"] in domains}
        after = standard | before if newer is None else {key_of(each): each for each in newer}
        found = []
        for key in sorted(before | after):
            old, new = before.get(key), after.get(key, before.get(key))
            assert new
            if new["since"] > self.prober.newest.get(registry_schema(new)["domain"], OPEN_ENDED):
                found += [old] if old else []
            elif old == new:
                found.append(new)
            elif not UNREGISTERED.search(self.error(new)):
                is_settled = not old and key in standard
                found.append(new if is_settled else self.probed_schema(old or new, new))
        return found

    def grown(self, dumped: list[Json], older: Json, words: set[str]) -> Iterator[Json]:
        """The runtime changes its own operators without giving them a new version."""
        kernels = cpu_kernels(older)
        for schema in dumped:
            if schema["domain"] != CONTRIB or not kernels[operator_name(schema)]:
                yield schema
                continue
            probed = self.probed_schema(schema, schema, is_last=True)
            is_closed = "Unrecognized attribute" in self.error(probed, attributes={"with_no_meaning": 1})
            added = self.added_attributes(probed, words) if is_closed and schema["attributes"] else {}
            yield probed | {"attributes": probed["attributes"] | added}

    def probed_schema(self, old: Json, new: Json, *, is_last: bool = False) -> Json:
        """The runtime tests a node's counts, omitted operands, attributes and types, in that order."""
        schema = new | {"input_counts": self.counts(new, "input")}
        schema["inputs"] = formals_up_to(schema, "input")
        schema["output_counts"] = self.counts(schema, "output")
        schema["outputs"] = formals_up_to(schema, "output")
        for side in ("input", "output"):
            for slot, (was, formal) in enumerate(zip(old[f"{side}s"], schema[f"{side}s"], strict=False)):
                if was["option"] != formal["option"]:
                    schema[f"{side}s"][slot] = formal | {"option": self.option(schema, side, slot)}
        schema["attributes"] = self.attributes(schema, old["attributes"], is_new=old is new and not is_last)
        types: dict[str, list[str]] = {}
        for slot, formal in enumerate(schema["inputs"]):
            was = old["inputs"][slot] if slot < len(old["inputs"]) else formal
            allowed = types.get(formal["variable"])
            if allowed is None:
                tried = {*was["types"], *formal["types"], *(TENSOR_TYPES if is_last else [])}
                allowed = self.input_types(schema, slot, tried, {*was["types"], *formal["types"]})
            variable = was["variable"] if allowed == was["types"] != formal["types"] else formal["variable"]
            schema["inputs"][slot] = formal | {"types": allowed, "variable": variable}
            types |= {variable: allowed} if variable else {}
        for slot, formal in enumerate(schema["outputs"]):
            was = old["outputs"][slot] if slot < len(old["outputs"]) else formal
            variable = formal["variable"] if formal["variable"] in types else was["variable"]
            if slot >= len(new["outputs"]) and self.follows_first_output(schema, slot):
                variable = schema["outputs"][0]["variable"]
            if variable in types:
                schema["outputs"][slot] = formal | {"variable": variable, "types": types[variable]}
        return schema

    def follows_first_output(self, schema: Json, slot: int) -> bool:
        """Whether, for each type of the first output, the runtime lets this one be declared so and no other way."""
        first = schema["outputs"][0]

        def clashes(given: str, declared: str) -> bool:
            inputs = [given if each["types"] == first["types"] else plain_type(each) for each in schema["inputs"]]
            return "Type Error" in self.error(schema, inputs, [*[None] * slot, declared])

        return all(clashes(a, b) == (a != b) for a, b in itertools.product(first["types"], repeat=2))

    def counts(self, schema: Json, side: str) -> list[int]:
        """The error for a wrong count states the right ones."""
        for count in (TOO_MANY_OPERANDS, 0):
            operands = ["tensor(float)"] * count
            error = self.error(schema, inputs=operands) if side == "input" else self.error(schema, outputs=operands)
            if stated := re.search(rf"{side} size \d+ not in range \[min=(\d+), max=(\d+)\]", error):
                return [int(stated[1]), int(stated[2])]
        return [0, OPEN_ENDED] if side == "input" else list(schema["output_counts"])

    def option(self, schema: Json, side: str, slot: int) -> str:
        operands = ["" if at == slot else plain_type(each) for at, each in enumerate(schema[f"{side}s"])]
        if side == "input":
            error = self.error(schema, inputs=operands)
        else:
            error = self.error(schema, [plain_type(each) for each in schema["inputs"]], operands)
        return "single" if f"{side} {slot} is marked single" in error else "optional"

    def attributes(self, schema: Json, older: Json, *, is_new: bool) -> Json:
        found = {}
        for name, attribute in (older | schema["attributes"]).items():
            if (is_new or older.get(name) != schema["attributes"].get(name)) and attribute["kind"] in PLACEHOLDERS:
                if "Unrecognized attribute" in self.error(schema, attributes={name: PLACEHOLDERS[attribute["kind"]]}):
                    continue
                if older.get(name, attribute)["required"] != attribute["required"]:
                    others = required_attributes(registry_schema(schema))
                    others.pop(name, None)
                    is_missed = f"Required attribute '{name}'" in self.error(schema, attributes=others)
                    found[name] = attribute | {"required": is_missed}
            found.setdefault(name, attribute)
        return found

    def input_types(self, schema: Json, slot: int, tried: set[str], known: set[str]) -> list[str]:
        """`known` stands if the probe does not reach the test of types, which a type that nothing takes shows."""

        def is_refused(each: str) -> bool:
            inputs = plain_inputs(schema, slot + 1)
            inputs[slot] = each
            return f"of input parameter (x{slot})" in self.error(schema, inputs)

        if any("sparse" in each for each in known) or not is_refused("seq(map(string,tensor(complex128)))"):
            return sorted(known)
        for each in tried - set(self.is_readable):
            self.is_readable[each] = self.prober.knows_type(type_name(each))
        return sorted(each for each in tried if (not is_refused(each) if self.is_readable[each] else each in known))

    def unknown_operators(self, schemas: list[Json], words: Iterable[str]) -> list[str]:
        """Those that no neighbour has. The linker may store a name as the end of a longer one."""
        names = {word[start.start() :] for word in words for start in re.finditer("[A-Z]", word) if word[0].isupper()}
        names = {name for name in names if re.fullmatch(r"[A-Za-z0-9]*[a-z]{3}[A-Za-z0-9]*", name)}
        names -= {each["op"] for each in schemas if each["domain"] == CONTRIB}
        bare = {"domain": CONTRIB, "since": 1}
        errors = {name: self.ask(bare | {"op": name}, [], [None], {}).get("error", "") for name in sorted(names)}
        return [f"{CONTRIB}.{name}" for name, error in errors.items() if not UNREGISTERED.search(error)]

    def added_attributes(self, schema: Json, words: Iterable[str]) -> Json:
        found = {}
        for word in sorted(words):
            if not re.fullmatch(r"[a-z][a-z0-9_]{2,}[a-z0-9]", word) or word in schema["attributes"]:
                continue
            for kind, value in PLACEHOLDERS.items():
                error = self.error(schema, attributes={word: value})
                if "Unrecognized attribute" in error:
                    break
                if "Mismatched attribute type" not in error:
                    found[word] = {"kind": kind, "required": False}
                    break
        return found

    # ---- Kernels ----

    def kernels(self, schemas: list[Json], older: Json, newer: Json | None) -> list[Json]:
        """For `schemas`, in the form of release_worker.py."""
        before, after = cpu_kernels(older), cpu_kernels(newer or older)
        existed = set(map(key_of, older["schemas"]))
        found = []
        for schema in schemas:
            if schema["deprecated"] or schema["since"] > self.prober.newest.get(schema["domain"], OPEN_ENDED):
                continue
            old, new = (
                [each["types"] for each in side[operator_name(schema)] if serves(each, schema)]
                for side in (before, after)
            )
            chosen = self.between(schema, old, new, is_new=key_of(schema) not in existed)
            if added := self.beyond(schema, chosen):
                self.grown_operators.add(operator_name(schema))
            head = {"provider": "CPUExecutionProvider", "domain": schema["domain"], "op": schema["op"]}
            found += [head | {"versions": [schema["since"]] * 2, "types": types} for types in chosen + added]
        return found

    def between(self, schema: Json, old: list[Json], new: list[Json], *, is_new: bool) -> list[Json]:
        points = sorted({point for each in old + new for point in points_of(each, schema)})
        differing = [point for point in points if covers(old, point) != covers(new, point)]
        answers = {point: taken for point in differing if (taken := self.has_kernel(schema, point)) is not None}
        if differing and not answers:
            self.unsettled.append(f"{operator_name(schema)}-{schema['since']}")
        for side in (new, old) if is_new else (old, new):
            if all(covers(side, point) == taken for point, taken in answers.items()):
                return side
        return [kernel_of(point) for point in points if answers.get(point, covers(old, point))]

    def beyond(self, schema: Json, old: list[Json]) -> list[Json]:
        """Every mix of the types that the schema allows; or, if those are too many, one constraint at a time."""
        if not old and operator_name(schema) in ONNX_FUNCTIONS:
            return []  # a body of one node, as CastLike's, would pass for a kernel
        formals = schema["inputs"] + schema["outputs"]
        allowed = {each["variable"]: each["types"] for each in formals if len(each["types"]) > 1}
        if old:
            allowed = {name: allowed.get(name, types) for name, types in old[0].items()}
        wide = [allowed]
        if math.prod(map(len, allowed.values())) > MOST_POINTS:
            starts = old or [{name: [plain_type({"types": types})] for name, types in allowed.items()}]
            wide = [start | {name: types} for start in starts for name, types in allowed.items()]
        points = sorted({point for each in wide for point in points_of(each, schema) if not covers(old, point)})
        return [kernel_of(point) for point in points if self.has_kernel(schema, point)]

    def has_kernel(self, schema: Json, point: Point) -> bool | None:
        """None if the node is refused before a kernel is looked for. Casts or a body add to the count of nodes."""
        inputs, outputs = operands_at(schema, dict(point))
        taken = self.is_placed(schema, point, inputs, outputs)
        if taken and operator_name(schema) in ONNX_FUNCTIONS:  # without bounds, the body of a Clip is one node
            every = [dict(point).get(each["variable"], plain_type(each)) for each in schema["inputs"]]
            return self.is_placed(schema, point, every, outputs)
        return taken

    def is_placed(self, schema: Json, point: Point, inputs: list[str], outputs: list[str | None]) -> bool | None:
        attributes = required_attributes(schema) | ATTRIBUTE_VALUES.get(schema["op"], {})
        if outputs[0] in TENSOR_TYPES:
            dtype = type_name(str(outputs[0]))
            for name in {"to", "output_dtype", *OUTPUT_DTYPE_ATTRIBUTES} & set(schema["attributes"]):
                kind = schema["attributes"][name][0]
                if kind in (AttributeProto.TENSOR, AttributeProto.INT):
                    attributes[name] = ones("", dtype) if kind == AttributeProto.TENSOR else DTYPES[dtype]
        carried = dict(point).get("V", "tensor(float)")
        bodies = bodies_of(schema["op"], type_name(carried))
        outer = [value_of_type("outer", type_name(carried))] if bodies else []
        answer = self.ask(schema, inputs, outputs, dict(sorted((attributes | bodies).items())), outer)
        if "Failed to find kernel" in answer.get("error", ""):  # a Cast from float16 is placed without one
            return False
        if blamed := NO_KERNEL.search(answer.get("error", "")):
            return bool(bodies) and blamed[1] != "probe"
        return bool(bodies) or answer["nodes"] == 1 if "nodes" in answer else None


def words_in(library: Path) -> set[str]:
    return {word.decode() for word in re.findall(rb"(?<=\0)[A-Za-z]\w{1,48}(?=\0)", library.read_bytes())}


def plain_inputs(dumped: Json, count: int = 0) -> list[str]:
    """At least `count`, and as many as the schema needs."""
    formals = dumped["inputs"][: max(count, dumped["input_counts"][0])]
    return ["" if each["option"] == "optional" else plain_type(each) for each in formals]


def formals_up_to(schema: Json, side: str) -> list[Json]:
    """An operand that no neighbour has gets its place for a name."""
    formals, most = list(schema[f"{side}s"]), schema[f"{side}_counts"][1]
    if formals and formals[-1]["option"] == "variadic":
        return formals
    unnamed = {"option": "optional", "homogeneous": True, "types": sorted(TENSOR_TYPES)}
    added = range(len(formals), min(most, TOO_MANY_OPERANDS))
    return formals[:most] + [unnamed | {"name": f"{side}{slot}", "variable": f"T_{side}{slot}"} for slot in added]


def cpu_kernels(registry: Json) -> defaultdict[str, list[Json]]:
    kernels = defaultdict(list)
    for kernel in registry["kernels"]:
        if kernel["provider"] == "CPUExecutionProvider":
            kernels[operator_name(kernel)].append(kernel)
    return kernels


def constrains(name: str, formal: Json) -> bool:
    return name in (formal["variable"], formal["name"])


def points_of(kernel: Json, schema: Json) -> Iterator[Point]:
    """Those that the schema lets a node have."""

    def is_possible(name: str, each: str) -> bool:
        formal = next((formal for formal in schema["inputs"] if constrains(name, formal)), None)
        is_allowed = not formal or type_name(each) in map(type_name, formal["types"])
        return is_allowed and "sparse" not in each

    ranges = [[(name, each) for each in types if is_possible(name, each)] for name, types in sorted(kernel.items())]
    return itertools.product(*ranges)


def covers(kernels: Iterable[Json], point: Point) -> bool:
    types = dict(point)
    return any(all(types.get(name) in allowed for name, allowed in kernel.items()) for kernel in kernels)


def kernel_of(point: Point) -> Json:
    return {name: [each] for name, each in point}


def operands_at(schema: Json, types: Mapping[str, str]) -> tuple[list[str], list[str | None]]:
    """The fewest operands that show each constraint. An output has its type declared only if no input shows it."""
    shown = {each["variable"] for each in schema["inputs"] if each["option"] != "Optional"}

    def chosen(formal: Json) -> str | None:
        return types.get(formal["variable"]) or types.get(formal["name"])

    inputs = []
    for formal in schema["inputs"]:
        is_present = formal["option"] != "Optional" or (chosen(formal) and formal["variable"] not in shown)
        inputs.append((chosen(formal) or plain_type(formal)) if is_present else "")
        shown |= {formal["variable"]} if is_present else set()
    outputs: list[str | None] = []
    for slot, formal in enumerate(schema["outputs"]):
        declared = None if formal["variable"] in shown else chosen(formal)
        outputs.append(declared if declared or not slot or formal["option"] != "Optional" else "")
        shown |= {formal["variable"]} if declared else set()
    while len(inputs) > schema["input_counts"][0] and not inputs[-1]:
        inputs.pop()
    while len(outputs) > max(1, schema["output_counts"][0]) and outputs[-1] == "":
        outputs.pop()
    return inputs, outputs


def bodies_of(op: str, carried: str) -> Json:
    """The graph attributes with which an If, Loop or Scan hands on one value."""

    def body(inputs: list[onnx.ValueInfoProto], *sources: onnx.ValueInfoProto) -> onnx.GraphProto:
        nodes = [helper.make_node("Identity", [each.name], [f"{each.name}_out"]) for each in sources]
        return helper.make_graph(
            nodes, "body", inputs, [helper.make_value_info(f"{v.name}_out", v.type) for v in sources]
        )

    value, go = value_of_type("value", carried), tensor("go", TensorProto.BOOL)
    if op == "If":
        return dict.fromkeys(("then_branch", "else_branch"), body([], value_of_type("outer", carried)))
    if op == "Loop":
        return {"body": body([tensor("turn", TensorProto.INT64), go, value], go, value)}
    return {"body": body([value], value)} if op == "Scan" else {}
