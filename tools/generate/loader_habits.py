"""How a runtime's loader differs from the specification, found by loading a faulty model and its healthy twin."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import onnx
from onnx import ModelProto, TensorProto, helper, numpy_helper

from answers import CachingRuntime
from examiner import names_no_operator
from kernel_rows import DTYPES
from sample_nodes import ones
from samples import IR_VERSION, STANDARD_OPSET, around, branch, declared
from seeds import seeds

NEWEST_TRIED = 25  # at which Cast and Identity take every dtype
SIDE_FILE = "probe.data"
X, Y = declared("x", "float32", [4]), declared("y", "float32", [4])


def _model(
    *nodes: onnx.NodeProto,
    inputs: Sequence[onnx.ValueInfoProto] = (X,),
    output: onnx.ValueInfoProto = Y,
    weights: Sequence[TensorProto] = (),
    opset: int = STANDARD_OPSET,
) -> ModelProto:
    graph = helper.make_graph(nodes, "probe", inputs, [output], weights)
    return ModelProto(ir_version=IR_VERSION, graph=graph, opset_import=[helper.make_opsetid("", opset)])


def _weight(dtype: str = "float32", storage: str = "raw") -> TensorProto:
    values = ones(4, dtype=dtype)
    if storage == "typed" or dtype == "string":
        return helper.make_tensor("w", DTYPES[dtype], [4], values)
    weight = numpy_helper.from_array(values, "w")
    if storage == "external":
        onnx.external_data_helper.set_external_data(weight, SIDE_FILE, 0, len(weight.raw_data))
        weight.ClearField("raw_data")
    return weight


def _adding(*weights: TensorProto) -> ModelProto:
    widen = around("Cast", ["w"], "wide", to=TensorProto.FLOAT)
    return _model(widen, around("Add", ["x", "wide"], "y"), weights=weights, opset=NEWEST_TRIED)


def _changed(healthy: ModelProto, change: Callable[[ModelProto], object]) -> tuple[ModelProto, ModelProto]:
    faulty = ModelProto.FromString(healthy.SerializeToString())
    change(faulty)
    return faulty, healthy


def _choosing(*nodes: onnx.NodeProto) -> ModelProto:
    sides = {"then_branch": branch(*nodes), "else_branch": branch(around("Abs", ["x"], "other"))}
    return _model(around("If", ["flag"], "y", **sides), inputs=[X, declared("flag", "bool", [])])


def _narrowed() -> ModelProto:
    """As a converter leaves it: a float32 value that the next node takes for float16."""
    weight = numpy_helper.from_array(ones(4, 4, dtype="float16"), "w")
    nodes = around("Flatten", ["x"], "a", axis=0), around("Gemm", ["a", "w"], "y")
    return _model(*nodes, output=declared("y", "float16", [1, 4]), weights=[weight])


def _rectified_integers(opset: int) -> ModelProto:
    source, result = (declared(name, "int32", [4]) for name in "xy")
    return _model(around("Relu", ["x"], "y"), inputs=[source], output=result, opset=opset)


def _calling() -> ModelProto:
    model = _model(helper.make_node("Local", ["x"], ["y"], domain="local"))
    body = [helper.make_node("Relu", ["a"], ["b"])]
    model.functions.append(helper.make_function("local", "Local", ["a"], ["b"], body, model.opset_import))
    model.opset_import.append(helper.make_opsetid("local", 1))
    return model


RELU = _model(around("Relu", ["x"], "y"))
FIRST, SECOND = around("Relu", ["x"], "a"), around("Add", ["a", "x"], "y")
UNSORTED = _model(SECOND, FIRST), _model(FIRST, SECOND)
INNER = around("Add", ["a", "x"], "b")
BRANCHING = _choosing(FIRST)
# By kind of fault, a model that has it, and the same model without.
TOLERABLE = {
    "node-order": UNSORTED,
    "weight-declaration": _changed(
        _adding(_weight()), lambda m: m.graph.value_info.append(declared("w", "int32", [4]))
    ),
    "repeated-weight": (_adding(_weight(), _weight()), _adding(_weight())),
    "declared-type": _changed(_narrowed(), lambda m: m.graph.value_info.append(declared("a", "float16", [1, 4]))),
    "early-type": (_rectified_integers(13), _rectified_integers(14)),
    "unknown-attribute": (_model(around("Relu", ["x"], "y", with_no_meaning=1)), RELU),
}
REFUSABLE = {
    "node-order": [UNSORTED, (_choosing(INNER, FIRST, around("Abs", ["b"], "c")), _choosing(FIRST, INNER))],
    "repeated-node-name": [_changed(UNSORTED[1], lambda m: setattr(m.graph.node[1], "name", FIRST.name))],
    "untyped-input": [_changed(RELU, lambda m: m.graph.input[0].ClearField("type"))],
    "shapeless-input": [_changed(RELU, lambda m: m.graph.input[0].type.tensor_type.ClearField("shape"))],
    "shapeless-output": [_changed(RELU, lambda m: m.graph.output[0].type.tensor_type.ClearField("shape"))],
    "shapeless-branch": [_changed(BRANCHING, lambda m: m.graph.node[0].attribute[0].g.output[0].ClearField("type"))],
    "declared-shape": [(_model(*RELU.graph.node, output=declared("y", "float32", [5])), RELU)],
    "declared-scalar": [(_model(*RELU.graph.node, output=declared("y", "float32", [])), RELU)],
    "external-data": [(_adding(_weight(storage="external")), _adding(_weight()))],
    "function-call": [(_calling(), RELU)],
}


@dataclass
class LoaderProbe:
    runtime: CachingRuntime

    def loads(self, model: ModelProto, dtype: str = "float32") -> bool:
        """A side file holds four ones of the dtype."""
        is_external = any(each.external_data for each in model.graph.initializer)
        beside = {SIDE_FILE: _weight(dtype).raw_data} if is_external else {}
        return not self.runtime.answer(model.SerializeToString(), beside).error

    def _stops(self, faulty: ModelProto, healthy: ModelProto) -> bool:
        return self.loads(healthy) and not self.loads(faulty)

    def _needs_no_import(self) -> bool:
        samples = (each[0] for name, each in seeds().items() if name.startswith("com.microsoft."))
        models = (each.storing(1).model(infers=False) for each in samples)
        return any(
            self.loads(_changed(each, lambda model: model.opset_import.pop())[0]) for each in filter(self.loads, models)
        )

    def tolerated(self) -> list[str]:
        found = [kind for kind, (faulty, _) in TOLERABLE.items() if self.loads(faulty)]
        return found + ["missing-import"] * self._needs_no_import()

    def refused(self) -> list[str]:
        return [kind for kind, pairs in REFUSABLE.items() if any(self._stops(*each) for each in pairs)]

    def ignores_domains(self) -> bool:
        model = _model(helper.make_node("Relu", ["x"], ["y"], domain="with.no.meaning"))
        model.opset_import.append(helper.make_opsetid("with.no.meaning", 1))
        return self.loads(model)

    def passable(self, dtypes: Iterable[str]) -> Iterator[str]:
        """Those that a graph input may have. It goes unread, so that no kernel is needed."""
        for dtype in dtypes:
            if self.loads(_model(*RELU.graph.node, inputs=[X, declared("extra", dtype, [4])])):
                yield dtype

    def storable(self, dtypes: Iterable[str], storage: str = "raw") -> Iterator[str]:
        for dtype in dtypes:
            if self.loads(_model(*RELU.graph.node, weights=[_weight(dtype, storage)]), dtype):
                yield dtype

    def refused_storage(self, dtypes: Iterable[str]) -> dict[str, list[str]]:
        """By the place of a weight's data, the dtypes that it reads from raw_data and not from there."""
        usable = [each for each in dtypes if each != "string" and self.loads(_adding(_weight(each)))]
        found = {
            storage: [each for each in usable if not self.loads(_adding(_weight(each, storage)), each)]
            for storage in ("typed", "external")
        }
        return {storage: each for storage, each in found.items() if each and "float32" not in each}

    def has_operator(self, name: str) -> bool:
        """For one without a schema, by the words of the error."""
        domain, _, op = name.rpartition(".")
        model = _model(helper.make_node(op, ["x"], ["y"], domain=domain))
        model.opset_import.extend([helper.make_opsetid(domain, 1)] if domain else [])
        return not names_no_operator(self.runtime.answer(model.SerializeToString()).error)
