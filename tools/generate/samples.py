"""A node with its operands, and the model that offers it to a runtime."""

import functools
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

import numpy as np
import onnx
from onnx import AttributeProto, TensorProto, helper, numpy_helper

from kernel_rows import DTYPES
from sample_nodes import Array
from signatures import Signature, signature

NAMES: dict[int, str] = {number: name for name, number in DTYPES.items()}
PROBED = "probe"  # the node's name
AROUND = "around"  # starts the name of every other node
IR_VERSION = 10
STANDARD_OPSET = 17  # of a model whose node is of another domain
# Attributes that set the dtype of the first output.
DTYPE_ATTRIBUTES = ("to", "dtype", "output_dtype", "output_datatype", "value")

# An initializer; a graph input; one with dynamic dimensions; the result of an If of two ranks.
Source = Literal["stored", "fed", "open-first", "open-second", "open-last", "open-all", "unranked"]
DYNAMIC_AXES: dict[Source, slice] = {
    "open-first": slice(1),
    "open-second": slice(1, 2),
    "open-last": slice(-1, None),
    "open-all": slice(None),
}


@dataclass(frozen=True, eq=False)
class Operand:
    """A sequence holds its array twice."""

    array: Array
    source: Source = "fed"
    is_sequence: bool = False

    @functools.cached_property
    def tensor(self) -> TensorProto:
        return numpy_helper.from_array(self.array)

    @property
    def dtype(self) -> str:
        return NAMES[self.tensor.data_type]

    def retyped(self, dtype: str) -> Self:
        numpy_dtype = helper.tensor_dtype_to_np_dtype(DTYPES[dtype])
        if "string" in (dtype, self.dtype):
            return replace(self, array=np.full(self.array.shape, "1" if dtype == "string" else 1, numpy_dtype))
        with warnings.catch_warnings(action="ignore"):
            return replace(self, array=self.array.astype(np.float64).astype(numpy_dtype))


def around(op: str, inputs: list[str], output: str, **attributes: Any) -> onnx.NodeProto:
    return helper.make_node(op, inputs, [output], f"{AROUND}-{output}", **attributes)


def declared(name: str, dtype: str, shape: Any) -> onnx.ValueInfoProto:
    return helper.make_tensor_value_info(name, DTYPES[dtype], shape)


def branch(*nodes: onnx.NodeProto, dtype: str = "float32", rank: int = 1) -> onnx.GraphProto:
    return helper.make_graph(nodes, "branch", [], [declared(nodes[-1].output[0], dtype, [None] * rank)])


def _supply(graph: onnx.GraphProto, name: str, operand: Operand) -> None:
    if operand.is_sequence:
        _supply(graph, f"{name}-each", replace(operand, is_sequence=False))
        graph.node.append(around("SequenceConstruct", [f"{name}-each"] * 2, name))
    elif operand.source == "stored":
        graph.initializer.append(operand.tensor)
        graph.initializer[-1].name = name
    elif operand.source == "unranked":
        _supply(graph, f"{name}-low", replace(operand, source="fed"))
        _supply(graph, f"{name}-high", Operand(operand.array[None]))
        _supply(graph, f"{name}-flag", Operand(np.array(True)))
        low, high = (
            branch(around("Identity", [f"{name}-{side}"], f"{name}-{side}-out"), dtype=operand.dtype, rank=rank)
            for rank, side in enumerate(("low", "high"), operand.array.ndim)
        )
        graph.node.append(around("If", [f"{name}-flag"], name, then_branch=low, else_branch=high))
    else:
        shape: list[int | str] = list(operand.array.shape)
        axes = DYNAMIC_AXES.get(operand.source, slice(0))
        shape[axes] = ["n"] * len(shape[axes]) if operand.source != "open-all" else [f"n{size}" for size in shape]
        graph.input.append(declared(name, operand.dtype, shape))


@dataclass(frozen=True, eq=False)
class Sample:
    operator: str  # as a target names it
    opset: int
    inputs: tuple[Operand | None, ...]
    attributes: Mapping[str, AttributeProto]
    outputs: tuple[bool, ...] = (True,)  # whether each is asked for
    is_bare: bool = False  # made from the schema alone, so that its shapes and attributes mean nothing

    @functools.cached_property
    def signature(self) -> Signature:
        return signature(self.operator, self.opset)

    def input(self, slot: int) -> Operand | None:
        return self.inputs[slot] if slot < len(self.inputs) else None

    def operands(self) -> Iterator[tuple[int, Operand]]:
        return ((slot, each) for slot, each in enumerate(self.inputs) if each)

    def with_inputs(self, changed: Mapping[int, Operand | None]) -> Self:
        inputs = [changed.get(slot, self.input(slot)) for slot in range(max([len(self.inputs) - 1, *changed]) + 1)]
        while inputs and not inputs[-1]:
            inputs.pop()
        return replace(self, inputs=tuple(inputs))

    def with_attribute(self, name: str, value: AttributeProto | None) -> Self:
        others = {key: each for key, each in self.attributes.items() if key != name}
        return replace(self, attributes=others | ({name: value} if value else {}))

    def storing(self, first_slot: int) -> Self:
        """The inputs before this one are fed, and the others stored."""
        return self.with_inputs(
            {slot: replace(each, source="fed" if slot < first_slot else "stored") for slot, each in self.operands()}
        )

    def retyped(self, variable: str, dtype: str) -> Self:
        """The inputs of a type variable get the dtype; if it has none, the attribute that sets the output's does."""
        slots = [slot for slot, _ in self.operands() if self.signature.formal("input", slot).variable == variable]
        if slots:
            return self.with_inputs({slot: each.retyped(dtype) for slot, each in self.operands() if slot in slots})
        name = next((each for each in DTYPE_ATTRIBUTES if each in self.signature.attributes), None)
        if not name or variable != self.signature.outputs[0].variable:
            return self
        is_tensor = self.signature.attributes[name][0] == AttributeProto.TENSOR
        value = Operand(np.ones(1)).retyped(dtype).tensor if is_tensor else DTYPES[dtype]
        return self.with_attribute(name, helper.make_attribute(name, value))

    @functools.cached_property
    def node(self) -> onnx.NodeProto:
        domain, _, op = self.operator.rpartition(".")
        inputs = [f"x{slot}" if each else "" for slot, each in enumerate(self.inputs)]
        outputs = [f"y{slot}" if each else "" for slot, each in enumerate(self.outputs)]
        attributes = [each for _, each in sorted(self.attributes.items())]
        return onnx.NodeProto(
            op_type=op, domain=domain, name=PROBED, input=inputs, output=outputs, attribute=attributes
        )

    @property
    def imports(self) -> list[onnx.OperatorSetIdProto]:
        return [helper.make_opsetid(*each) for each in {"": STANDARD_OPSET, self.node.domain: self.opset}.items()]

    def _inferred(self) -> Mapping[str, onnx.TypeProto]:
        types, data = {}, {}
        for slot, each in self.operands():
            plain = helper.make_tensor_type_proto(each.tensor.data_type, each.array.shape)
            types[f"x{slot}"] = helper.make_sequence_type_proto(plain) if each.is_sequence else plain
            if each.array.ndim < 2 and not each.is_sequence:
                data[f"x{slot}"] = each.tensor
        schema = onnx.defs.get_schema(self.node.op_type, self.opset, self.node.domain)
        if schema.deprecated:
            return {}
        return onnx.shape_inference.infer_node_outputs(schema, self.node, types, data, None, self.imports, IR_VERSION)

    @functools.cached_property
    def results(self) -> dict[int, tuple[str, int, bool]] | None:
        """By slot: its dtype, its rank, and whether it is a sequence. None if ONNX's inference refuses the node."""
        try:
            inferred = self._inferred() if self.signature.is_standard and not self.is_bare else {}
        except (onnx.shape_inference.InferenceError, onnx.checker.ValidationError, RuntimeError, ValueError):
            return None
        bound = {self.signature.formal("input", slot).variable: each.dtype for slot, each in self.operands()}
        results = {}
        for slot in (slot for slot, is_asked in enumerate(self.outputs) if is_asked):
            formal, found = self.signature.formal("output", slot), inferred.get(f"y{slot}", onnx.TypeProto())
            is_sequence = found.HasField("sequence_type")
            tensor = (found.sequence_type.elem_type if is_sequence else found).tensor_type
            dtype = NAMES.get(tensor.elem_type) or bound.get(formal.variable) or usual_dtype(formal.dtypes)
            if dtype not in formal.dtypes:
                return None
            rank = (
                len(tensor.shape.dim) if tensor.HasField("shape") else next((x.array.ndim for x in self.inputs if x), 1)
            )
            results[slot] = dtype, rank, is_sequence
        return results

    def dtypes(self) -> dict[str, str]:
        """By operand: "input0", "output0"."""
        inputs = {f"input{slot}": each.dtype for slot, each in self.operands()}
        return inputs | {f"output{slot}": each[0] for slot, each in (self.results or {}).items()}

    def model(self, *, infers: bool, mixed: bool = False) -> onnx.ModelProto:
        """A runtime that `infers` is told nothing of the outputs, nor the shapes of a bare node's inputs.

        If `mixed`, each result is added to an input, so that a node of constants does not make all the graph one.
        """
        graph = onnx.GraphProto(name="probe")
        for slot, operand in self.operands():
            _supply(graph, f"x{slot}", operand)
        graph.node.append(self.node)
        for slot, (dtype, rank, is_sequence) in (self.results or {}).items():
            name = f"y{slot}"
            if is_sequence and not infers and not self.inputs:
                _supply(graph, "element", Operand(np.ones(2)).retyped(dtype))
                graph.node.append(around("SequenceInsert", [name, "element"], name := "filled"))
            if is_sequence and not infers:
                _supply(graph, f"at{slot}", Operand(np.array(0), "stored"))
                graph.node.append(around("SequenceAt", [name, f"at{slot}"], name := f"first{slot}"))
            if mixed:
                graph.input.append(declared(f"term{slot}", "float32", [1]))
                graph.node.append(around("Cast", [name], f"cast{slot}", to=TensorProto.FLOAT))
                graph.node.append(around("Add", [f"term{slot}", f"cast{slot}"], name := f"sum{slot}"))
            is_typed = not infers or (
                not self.signature.is_standard and self.signature.formal("output", slot).is_tensor
            )
            shape = None if infers else [f"{name}-{axis}" for axis in range(rank)]
            graph.output.append(
                declared(name, "float32" if mixed else dtype, shape) if is_typed else onnx.ValueInfoProto(name=name)
            )
        for each in graph.input if infers and self.is_bare else ():
            each.type.tensor_type.ClearField("shape")
        return onnx.ModelProto(ir_version=IR_VERSION, graph=graph, opset_import=self.imports)


def usual_dtype(dtypes: tuple[str, ...]) -> str:
    return next((each for each in ("float32", "int64", "int32", "uint8", "float16") if each in dtypes), dtypes[0])
