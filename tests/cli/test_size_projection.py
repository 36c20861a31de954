from support.build import constant, function, graph, model, node, reference, sparse_tensor, tensor
from support.case import MODELS, Case


def one_node(op, kind, slot=1, **attributes):
    inputs = ["w", "x"] if slot == 0 else ["x", "w"]
    return model(graph([node(op, inputs, "y", **attributes)], {"x": None}, {"y": None}, [tensor("w", kind)]))


class ProjectionCase(Case):
    def project(self, contents, *arguments):
        result = self.report("size", contents, "--as", *arguments)
        self.assert_exit(result, 0)
        return result.entry["projected"]

    def assert_parts(self, projected, values, scales, zero_points=0):
        parts = [projected[key]["bytes"] for key in ("converted", "scales", "zero_points")]
        self.assertEqual(parts, [values, scales, zero_points])

    def assert_left_alone(self, projected, **reasons):
        self.assertEqual({reason: tally["bytes"] for reason, tally in projected["left_alone"].items()}, reasons)


class ToFloat(ProjectionCase):
    def test_every_wider_float_narrows(self):
        weights = [tensor("a", "float64[10]"), tensor("b", "bfloat16[3]"), tensor("c", "int64[1]")]
        projected = self.project(model(graph([constant("d", "float32[5]")], weights=weights)), "float16")
        self.assertEqual(
            {dtype: tally["bytes"] for dtype, tally in projected["by_dtype"].items()},
            {"float16": 30, "bfloat16": 6, "int64": 8},
        )
        self.assertEqual(projected["bytes"], 44)
        self.assert_left_alone(projected, not_wider=6, not_float=8)

    def test_the_scales_of_resize_stay_but_its_region_narrows(self):
        weights = [tensor("roi", "float32[8]"), tensor("scales", "float32[4]")]
        resize = model(graph([node("Resize", ["x", "roi", "scales"], "y")], {"x": None}, weights=weights))
        projected = self.project(resize, "float16")
        self.assertEqual(projected["bytes"], 16 + 16)
        self.assert_left_alone(projected, fixed_type=16)

    def test_a_fixed_type_is_seen_through_identity_and_a_call(self):
        body = function("f", "Up", ["a", "s"], "b", [node("Resize", ["a", "", "s"], "b")])
        nodes = [node("Mul", ["x", "w"], "m"), node("Identity", "w", "s"), node("Up", ["m", "s"], "y", domain="f")]
        main = graph(nodes, {"x": None}, weights=[tensor("w", "float32[4]")])
        self.assert_left_alone(
            self.project(model(main, opset={"": 21, "f": 1}, functions=[body]), "f16"), fixed_type=16
        )

    def test_a_type_that_only_a_newer_opset_allows_still_converts(self):
        self.assertEqual(self.project(one_node("Conv", "float32[2,3,1,1]"), "bfloat16")["bytes"], 12)

    def test_a_sparse_weight_keeps_its_indices(self):
        sparse = sparse_tensor(tensor("s", "float32[3]"), tensor(None, "int64[3]", [1, 2, 3]), [100])
        self.assertEqual(self.project(model(graph(weights=[sparse])), "float4e2m1")["bytes"], 2 + 24)


class ToInteger(ProjectionCase):
    def test_matches_the_real_quantizer(self):
        real = self.report("size", MODELS / "llama-nbits-int4.onnx").entry["weights"]
        projected = self.project(MODELS / "llama-script.onnx", "int4:32")
        self.assertEqual((projected["bytes"], real["bytes"]), (27445, 27445))
        self.assertEqual(projected["by_dtype"]["float32"], real["by_dtype"]["float32"])

    def test_each_output_channel_has_a_scale(self):
        for op, kind, attributes, channels in [
            ("MatMul", "float32[6,10]", {}, 10),
            ("MatMul", "float32[2,6,5]", {}, 5),
            ("MatMul", "float32[60]", {}, 1),
            ("Gemm", "float32[6,10]", {}, 10),
            ("Gemm", "float32[6,10]", {"transB": 1}, 6),
            ("Conv", "float32[3,5,2,2]", {}, 3),
            ("ConvTranspose", "float32[3,5,2,2]", {}, 5),
            ("LSTM", "float32[2,6,5]", {}, 12),
        ]:
            with self.subTest(op=op, kind=kind):
                projected = self.project(one_node(op, kind, **attributes), "int8", "--ops", op, "--zero-points")
                self.assert_parts(projected, 60, 4 * channels, channels)

    def test_scales_have_the_original_type(self):
        projected = self.project(one_node("MatMul", "float16[64,3]"), "int4:32")
        self.assertEqual(projected["by_dtype"]["float16"], {"tensors": 1, "elements": 6, "bytes": 12})

    def test_matmul_stores_whole_blocks_and_whole_bytes_of_zero_points_per_column(self):
        projected = self.project(one_node("MatMul", "float32[40,5]"), "uint4:16", "--zero-points")
        self.assert_parts(projected, 5 * 3 * 8, 5 * 3 * 4, 5 * 2)

    def test_other_operators_leave_their_last_block_short(self):
        projected = self.project(
            one_node("Gather", "float32[5,40]", slot=0), "int4:16", "--ops=Gather", "--zero-points"
        )
        self.assert_parts(projected, 100, 5 * 3 * 4, 8)

    def test_biases_embeddings_and_left_operands_stay(self):
        nodes = [
            node("Gather", ["table", "i"], "a"),
            node("Gemm", ["a", "w", "bias"], "b"),
            node("MatMul", ["left", "b"], "y"),
        ]
        shapes = {"table": "9,4", "w": "4,2", "bias": "2", "left": "3,3"}
        weights = [tensor(name, f"float32[{dims}]") for name, dims in shapes.items()]
        contents = model(graph(nodes, {"i": "int64[3]"}, weights=weights))
        self.assert_left_alone(self.project(contents, "int8"), other_operand=4 * (36 + 2 + 9))
        self.assert_left_alone(self.project(contents, "int8", "--ops", "gather, MatMul"), other_operand=4 * (8 + 2 + 9))

    def test_a_weight_with_several_readers_converts_once(self):
        nodes = [node("MatMul", ["x", "w"], "a"), node("Identity", "w", "v"), node("MatMul", ["a", "v"], "y")]
        self.assertEqual(self.project(model(graph(nodes, weights=[tensor("w", "float32[4,4]")])), "int8")["bytes"], 32)

    def test_a_weight_is_followed_into_a_function_and_its_attribute_references(self):
        gemm = node("Gemm", ["a", "k"], "b", transB=reference("flip", int))
        body = function("f", "Linear", ["a", "k"], "b", [gemm], attributes=["flip"])
        main = graph(
            [node("Linear", ["x", "w"], "y", domain="f", flip=1)], {"x": None}, weights=[tensor("w", "float32[6,10]")]
        )
        self.assert_parts(self.project(model(main, opset={"": 21, "f": 1}, functions=[body]), "int8"), 60, 24)

    def test_a_long_chain_of_identities_is_followed(self):
        nodes = [node("Identity", f"v{i}", f"v{i + 1}") for i in range(30000)] + [node("MatMul", ["x", "v30000"], "y")]
        self.assert_parts(self.project(model(graph(nodes, weights=[tensor("v0", "float32[2,2]")])), "int8"), 4, 8)

    def test_empty_sparse_and_narrow_weights(self):
        self.assertEqual(self.project(one_node("MatMul", "float32[0,4]"), "int4:16")["bytes"], 0)
        self.assert_left_alone(self.project(one_node("MatMul", "float16[2,2]"), "int16"), not_wider=8)
        sparse = sparse_tensor(tensor("w", "float32[1]"), tensor(None, "int64[1]"), [4, 4])
        contents = model(graph([node("MatMul", ["x", "w"], "y")], weights=[sparse]))
        self.assert_left_alone(self.project(contents, "int8"), sparse=12)

    def test_the_text_shows_before_and_after_and_what_was_left_alone(self):
        text = self.cli("size", MODELS / "llama-script.onnx", "--as", "int4:32").stdout
        self.assertRegex(text, r"as int4:32: 26\.8 KiB \(27,445 bytes\)")
        self.assertRegex(text, r"int4 +0 B +10\.5 KiB")
        self.assertRegex(text, "Left alone: .* not a weight operand")


class Usage(Case):
    def test_a_bad_goal_is_refused_with_what_would_be_right(self):
        for arguments, words in [
            ("--as int4:24", "power of two from 16 to 1024"),
            ("--as int4:8", "power of two"),
            ("--as int4:2048", "power of two"),
            ("--as int4:", "power of two"),
            ("--as float16:32", "integer type"),
            ("--as bool", "float or an integer"),
            ("--as flaot16", "float16"),
            ("--as int8 --ops Relu", "MatMul, Gemm, Conv"),
            ("--as int8 --ops MatMul,", "MatMul, Gemm, Conv"),
            ("--as float16 --zero-points", "--zero-points needs --as with an integer type"),
            ("--ops MatMul", "--ops needs --as"),
        ]:
            with self.subTest(arguments):
                result = self.cli("size", MODELS / "llama-script.onnx", *arguments.split())
                self.assertEqual((result.code, result.stdout), (2, ""))
                self.assertIn(words, result.stderr)


class Domains(ProjectionCase):
    def test_an_operator_of_another_domain_is_not_quantized_for_its_name(self):
        self.assert_parts(self.project(one_node("MatMul", "float32[4,4]"), "int8"), 16, 16)
        self.assert_left_alone(
            self.project(one_node("MatMul", "float32[4,4]", domain="acme"), "int8"), other_operand=64
        )
