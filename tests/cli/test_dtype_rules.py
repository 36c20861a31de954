"""unsupported-dtype and unsupported-container."""

from support.build import ID, constant, function, graph, model, model_of_weights, node, sparse_tensor, tensor
from support.case import Case

FLOAT = {"x": "float32[2]"}


def passing(kind):
    return model(graph([node("Identity", "x", "y")], {"x": kind}, {"y": kind}))


def through(dtype):
    """Only the value 'hidden' has the dtype, and nothing declares it."""
    casts = [node("Cast", "x", "hidden", to=ID[dtype], name="in"), node("Cast", "hidden", "y", to=ID["float32"])]
    return model(graph(casts, FLOAT, {"y": "float32[2]"}))


def tensors(result, rule="unsupported-dtype"):
    return sorted(finding["tensor"] for finding in result.findings(rule))


class Dtypes(Case):
    def test_an_inferred_value_is_judged(self):
        result = self.check(through("float64"), "--target", "mlir-tensorrt")
        self.assert_exit(result, 1)
        self.assertEqual(tensors(result), ["hidden"])
        self.assert_finding(result, "unsupported-dtype", "supports float32, int32, bool", dtype="float64")

    def test_every_tensor_names_where_its_dtype_enters(self):
        nodes = [node("Shape", "x", "dims"), node("Neg", "dims", "a"), node("Abs", "a", "y")]
        result = self.check(model(graph(nodes, FLOAT, {"y": None})), "--target", "mlir-tensorrt")
        self.assertEqual(tensors(result), ["a", "dims", "y"])
        self.assertEqual({finding["cause"] for finding in result.findings()}, {"dims"})

    def test_a_suggestion_says_whether_it_is_lossy(self):
        wider = self.check(through("uint8"), "--target", "mlir-tensorrt")
        self.assert_finding(wider, "unsupported-dtype", "holds every uint8 value", suggest="int32")
        narrower = self.check(through("int64"), "--target", "mlir-tensorrt")
        self.assert_finding(narrower, "unsupported-dtype", "lossy", suggest="int32")

    def test_the_policys_own_suggestion_wins(self):
        policy = "dtypes: {supported: [float32, float16], suggest: {float64: float16}}"
        self.assert_finding(self.check(through("float64"), policy=policy), "unsupported-dtype", suggest="float16")

    def test_a_suggestion_gives_its_cost_in_weights(self):
        result = self.check(model_of_weights(tensor("w", "uint8[1024]")), "--target", "mlir-tensorrt")
        self.assert_finding(result, "unsupported-dtype", "(+3.0 KiB of weights)")

    def test_stored_values_tell_whether_a_narrower_dtype_loses_anything(self):
        weights = model_of_weights(tensor("small", "int64[1]", [7]), tensor("large", "int64[1]", [2**40]))
        result = self.check(weights, "--target", "mlir-tensorrt", "--values")
        self.assert_finding(result, "unsupported-dtype", "lossless", tensor="small")
        self.assert_finding(result, "unsupported-dtype", "lossy", tensor="large")

    def test_elements_and_keys_of_containers_are_judged(self):
        result = self.check(passing("sequence<map<string,uint16[1]>>"), "--target", "rlx")
        self.assert_finding(result, "unsupported-dtype", tensor="x", dtype="string")
        self.assert_finding(result, "unsupported-dtype", tensor="x", dtype="uint16")

    def test_denied_beats_supported(self):
        result = self.check(through("bfloat16"), policy="{extends: rlx, dtypes: {denied: [bfloat16]}}")
        self.assert_finding(result, "unsupported-dtype", "denies", suggest="float32")

    def test_a_function_is_judged_for_each_call_and_reported_once_per_dtype(self):
        body = function("f", "F", "a", "b", [node("Neg", "a", "inner"), node("Neg", "inner", "b")])
        inputs = {"p": "float32[1]", "q": "float64[1]", "r": "float64[1]", "s": "int64[1]"}
        calls = [node("F", name, f"{name}2", domain="f") for name in inputs]
        main = model(graph(calls, inputs), opset={"": 21, "f": 1}, functions=[body])
        found = self.check(main, "--target", "mlir-tensorrt").findings()
        self.assertCountEqual([each["dtype"] for each in found if each["tensor"] == "inner"], ["float64", "int64"])


class Roles(Case):
    def test_a_dtype_passes_in_its_roles_alone(self):
        image = model(graph([node("Cast", "x", "y", to=ID["float32"])], {"x": "uint8[2]"}, {"y": None}), opset=17)
        self.assert_clean(self.check(image, "--target", "tensorrt-10.1"))
        result = self.check(through("uint8"), policy="dtypes: {only: {uint8: [input, output]}}")
        self.assert_finding(result, "unsupported-dtype", "only as a graph input or a graph output", tensor="hidden")

    def test_an_input_keeps_its_role_inside_a_function(self):
        body = function("f", "F", "a", "b", [node("Cast", "a", "b", to=ID["float32"])])
        main = graph([node("F", "x", "y", domain="f")], {"x": "uint8[2]"}, {"y": None})
        policy = "dtypes: {only: {uint8: [input]}}"
        self.assert_clean(self.check(model(main, opset={"": 21, "f": 1}, functions=[body]), policy=policy))

    def test_quantized_means_that_only_q_and_dq_touch_it(self):
        weights = [tensor("scale", "float32[]", [1]), tensor("zero", "int8[]")]
        pair = [
            node("QuantizeLinear", ["x", "scale", "zero"], "q"),
            node("DequantizeLinear", ["q", "scale", "zero"], "y"),
        ]
        self.assert_clean(
            self.check(model(graph(pair, FLOAT, {"y": None}, weights), opset=19), "--target", "tensorrt-10.1")
        )
        read_by_neg = model(graph([*pair, node("Neg", "q", "n")], FLOAT, {"y": None}, weights), opset=19)
        self.assertEqual(tensors(self.check(read_by_neg, "--target", "tensorrt-10.1")), ["n", "q"])

    def test_onnx_runtime_loads_complex_weights_only_while_nothing_reads_them(self):
        target = ("--target", "onnxruntime-cpu-1.26")
        unread = [constant("c", "complex64[1]")]
        self.assert_clean(self.check(model(graph(unread, weights=[tensor("w", "complex128[1]")])), *target))
        self.assertEqual(tensors(self.check(model(graph([*unread, node("Size", "c", "n")])), *target)), ["c"])
        self.assertEqual(tensors(self.check(model(graph(inputs={"x": "complex64[1]"})), *target)), ["x"])


class Containers(Case):
    def test_only_listed_containers_pass(self):
        self.assert_clean(self.check(passing("sequence<float32[1]>"), policy="containers: [sequence]"))
        result = self.check(passing("optional<sequence<float32[1]>>"), policy="containers: [optional]")
        self.assert_finding(result, "unsupported-container", "holds a sequence", tensor="x")

    def test_nested_containers_are_one_finding(self):
        result = self.check(passing("optional<sequence<float32[1]>>"), "--target", "mlir-tensorrt")
        self.assertEqual(tensors(result, "unsupported-container"), ["x", "y"])

    def test_a_sparse_weight_is_a_container_and_has_a_dtype(self):
        sparse = model_of_weights(sparse_tensor(tensor("w", "float64[1]"), tensor("at", "int64[1]"), [4]))
        result = self.check(sparse, "--target", "mlir-tensorrt")
        self.assertEqual(tensors(result, "unsupported-container"), ["w"])
        self.assertEqual(tensors(result), ["w"])

    def test_onnx_runtime_loads_only_some_containers_of_each_kind(self):
        target = ("--target", "onnxruntime-cpu-1.26")
        for kind, code in [("map<int64,float32[1]>", 0), ("map<int64,int16[1]>", 1), ("sequence<sequence<bool>>", 1)]:
            self.assert_exit(self.check(model(graph(inputs={"x": kind})), *target), code)
        for dtype, code in [("float32", 0), ("string", 1)]:
            sparse = sparse_tensor(tensor("w", f"{dtype}[1]"), tensor("at", "int64[1]"), [4])
            self.assert_exit(self.check(model_of_weights(sparse), *target), code)

    def test_openvino_takes_a_sequence_only_between_nodes(self):
        nodes = [constant("i", "int64[]"), node("SequenceConstruct", "x", "s"), node("SequenceAt", ["s", "i"], "y")]
        self.assert_exit(self.check(model(graph(nodes, FLOAT, {"y": None})), "--target", "openvino"), 0)
        result = self.check(model(graph(nodes, FLOAT, {"s": None})), "--target", "openvino")
        self.assert_finding(result, "unsupported-container", "as a graph input or output", tensor="s")


class Fallback(Case):
    RESCUED = "{fallback: rlx, dtypes: {supported: [float32]}, containers: []}"

    def test_what_the_fallback_takes_is_a_warning(self):
        for main in (through("float64"), passing("sequence<float32[1]>")):
            result = self.check(main, policy=self.RESCUED)
            self.assert_exit(result, 0)
            self.assertEqual(result.rules, {"cpu-fallback"})

    def test_what_the_fallback_refuses_too_is_an_error(self):
        self.assertEqual(self.check(through("uint16"), policy=self.RESCUED).rules, {"unsupported-dtype"})

    def test_neither_a_denial_nor_a_childs_list_is_rescued(self):
        self.write("parent.yaml", self.RESCUED)
        for dtypes in ("{denied: [float64]}", "{supported: [float32]}"):
            result = self.check(through("float64"), policy=f"{{extends: parent.yaml, dtypes: {dtypes}}}")
            self.assertEqual(result.rules, {"unsupported-dtype"})
