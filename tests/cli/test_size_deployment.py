from support.build import external, function, graph, model, node, tensor
from support.case import MODELS, ROOT, Case

LLAMA = ROOT / "testdata/llm/model.onnx"
TARGET = ("--target", "onnxruntime-cpu-1.26")
MICROSOFT = {"": 21, "com.microsoft": 1}


def linear(dtype="float32"):
    nodes = [node("MatMul", ["x", "w"], "h"), node("LpNormalization", "h", "p"), node("ReduceMax", "p", "y")]
    return model(graph(nodes, {"x": f"{dtype}[batch,4]"}, {"y": None}, [tensor("w", f"{dtype}[4,100]")]))


class Parameters(Case):
    def count(self, path):
        return self.report("size", path).entry["parameters"]["count"]

    def test_quantizing_keeps_the_count(self):
        pairs = {
            "llama-script": "llama-nbits-int4",
            "bert-script": "bert-script-dynamic-int8",
            "resnet-script": "resnet-qdq-int8",
            "unet-dynamo": "unet-qoperator-uint8",
        }
        for plain, quantized in pairs.items():
            with self.subTest(quantized):
                self.assertEqual(self.count(MODELS / f"{quantized}.onnx"), self.count(MODELS / f"{plain}.onnx"))

    def test_llama_3_has_its_published_count(self):
        self.assertEqual(self.count(LLAMA), 8_030_261_248)

    def test_packed_weights_count_without_padding_scales_or_zero_points(self):
        packed = node(
            "MatMulNBits", ["x", "w", "s", "z", "", "b"], "y", domain="com.microsoft", K=20, N=3, block_size=16
        )
        kinds = {"w": "uint8[3,2,8]", "s": "float32[6]", "z": "uint8[3]", "b": "float32[3]"}
        main = graph([packed], {"x": "float32[1,20]"}, {"y": None}, [tensor(*each) for each in kinds.items()])
        parameters = self.report("size", model(main, opset=MICROSOFT)).entry["parameters"]
        self.assertEqual(parameters["count"], 20 * 3 + 3)
        self.assertAlmostEqual(parameters["bits_each"], (48 + 24 + 3 + 12) * 8 / 63)

    def test_heavy_nodes_are_followed_through_quantizers_and_calls(self):
        body = function("f", "F", ["a", "k"], "b", [node("MatMul", ["a", "k"], "b", name="inner")])
        nodes = [
            node("DequantizeLinear", ["q", "s"], "d"),
            node("MatMul", ["x", "d"], "h"),
            node("Transpose", "small", "t"),
            node("MatMul", ["h", "t"], "i", name="outer"),
            node("MatMul", ["i", "i"], "j"),
            node("F", ["j", "large"], "y", domain="f"),
        ]
        kinds = {"q": "int8[2,2]", "s": "float32[]", "small": "float32[2,2]", "large": "float32[2,9]"}
        main = graph(nodes, {"x": "float32[2,2]"}, {"y": None}, [tensor(*each) for each in kinds.items()])
        quantized = self.report("size", model(main, opset={"": 21, "f": 1}, functions=[body])).entry["quantized"]
        self.assertEqual((quantized["nodes"], quantized["heavy_nodes"]), (1, 3))
        self.assertEqual(
            [(row["node"], row["tensor"], row["bytes"]) for row in quantized["largest_unquantized"]],
            [("inner", "large", 72), ("outer", "small", 16)],
        )


class Memory(Case):
    def memory(self, data, *arguments):
        return self.report("size", data, *arguments).entry["memory"]

    def test_float16_is_computed_in_float32_beside_its_stored_weights(self):
        memory = self.memory(linear("float16"), *TARGET, "--dim", "batch=10")
        self.assertEqual(memory["weight_bytes"], 400 * (2 + 4))
        self.assertEqual(memory["activation_bytes"], 10 * 4 * 2 + 2 * 10 * 100 * 4)
        self.assertEqual(memory["total_bytes"], memory["weight_bytes"] + memory["activation_bytes"])

    def test_attention_scores_are_scratch_in_the_releases_that_hold_them(self):
        dims = "--dim=batch_size=1,past_sequence_length=0,sequence_length=4096,total_sequence_length=4096"
        small = LLAMA.with_name("small.onnx")
        self.assertEqual(self.memory(small, *TARGET, dims)["scratch_bytes"], 32 * 4096**2 * 4)
        self.assertEqual(self.memory(small, "--target=onnxruntime-cpu-1.30", dims)["scratch_bytes"], 0)

    def test_the_cache_holds_the_past_and_the_present(self):
        dims = "--dim=batch_size=1,past_sequence_length=99,sequence_length=1,total_sequence_length=100"
        self.assertEqual(self.memory(LLAMA, *TARGET, dims)["kv_cache_bytes"], 32 * 2 * 8 * 128 * 2 * (99 + 100))

    def test_a_convolution_in_a_branch_has_its_scratch(self):
        unfolds = graph([node("ConvInteger", ["x", "w"], "t")], outputs={"t": None})
        main = graph(
            [node("If", "c", "y", then_branch=unfolds, else_branch=unfolds)],
            {"c": "bool[]", "x": "uint8[1,8,12,12]"},
            {"y": None},
            [tensor("w", "uint8[1,8,3,3]")],
        )
        self.assertEqual(self.memory(model(main), *TARGET)["scratch_bytes"], 8 * 3 * 3 * 10 * 10)

    def test_loading_holds_a_second_copy_of_a_weight_of_the_models_own_file(self):
        for table, total in ((tensor("w", "int8[1000]"), 2000), (external("w", "int8[1000]", "data"), 1009)):
            lookup = model(graph([node("Gather", ["w", "x"], "y")], {"x": "int64[1]"}, {"y": None}, [table]))
            memory = self.memory(lookup, *TARGET)
            self.assertEqual((memory["activation_bytes"], memory["total_bytes"]), (8 + 1, total))
            self.assertEqual(memory["scratch_bytes"], total - 1009)

    def test_loading_copies_one_external_matrix_at_a_time_and_all_constant_nodes_at_once(self):
        products = [node("MatMul", ["x", "a"], "h"), node("MatMul", ["h", "b"], "y")]
        kinds = {"a": "float32[10,100]", "b": "float32[100,20]"}
        stored = [external(name, kind, "data") for name, kind in kinds.items()]
        constants = [node("Constant", [], name, value=tensor(name, kind)) for name, kind in kinds.items()]
        for nodes, weights, copies in ((products, stored, 8000), (constants + products, [], 12000)):
            main = graph(nodes, {"x": "float32[1,10]"}, {"y": None}, weights)
            self.assertEqual(self.memory(model(main), *TARGET)["total_bytes"], 12000 + copies)

    def test_what_a_model_keeps_in_attributes_counts_as_weights(self):
        fitted = node("LinearRegressor", "x", "y", domain="ai.onnx.ml", coefficients=[0.5] * 5000)
        data = model(graph([fitted], {"x": "float32[1,5000]"}, {"y": None}), opset={"": 21, "ai.onnx.ml": 3})
        self.assertEqual(self.memory(data, *TARGET)["weight_bytes"], 2 * 5000 * 4)

    def test_a_recurrent_layer_holds_the_gates_of_every_step(self):
        weights = [tensor("w", "float32[1,15,2]"), tensor("r", "float32[1,15,5]")]
        main = graph([node("GRU", ["x", "w", "r"], "y", hidden_size=5)], {"x": "float32[70,3,2]"}, {"y": None}, weights)
        self.assertEqual(self.memory(model(main), *TARGET)["scratch_bytes"], 70 * 3 * 15 * 4)

    def test_a_packed_matrix_without_a_kernel_is_unpacked_whole(self):
        for bits, level, unpacked in ((4, 0, False), (8, 4, False), (8, 0, True), (2, 0, True)):
            sizes = {"K": 64, "N": 10, "block_size": 32, "bits": bits, "accuracy_level": level}
            product = node("MatMulNBits", ["x", "w", "s"], "y", domain="com.microsoft", **sizes)
            weights = [tensor("w", f"uint8[10,2,{4 * bits}]"), tensor("s", "float32[20]")]
            main = graph([product], {"x": "float32[9,64]"}, {"y": None}, weights)
            scratch = self.memory(model(main, opset=MICROSOFT), *TARGET)["scratch_bytes"]
            self.assertEqual(scratch, 64 * 10 * 4 * unpacked)

    def test_a_shape_that_is_only_declared_is_named(self):
        self.assertIsNone(self.memory(linear(), *TARGET, "--dim=batch=1")["trusted_shape"])
        found = model(graph([node("NonZero", "x", "y")], {"x": "float32[9]"}, {"y": "int64[1,3]"}))
        self.assertEqual(self.memory(found, *TARGET)["trusted_shape"], "y")
        self.assertIn("'y' cannot be computed", self.cli("size", "model.onnx", *TARGET).stdout)

    def test_of_a_policys_targets_the_first_with_data_on_memory_is_used(self):
        self.write(".onnx-audit.yaml", "targets: [tensorrt-10.3, onnxruntime-cpu-1.26]")
        self.assertIn("onnxruntime-cpu-1.26", self.memory(linear(), "--dim=batch=1")["target"])

    def test_a_spelt_out_activation_is_fused_and_a_product_of_two_results_is_not(self):
        for other, buffers in (("Identity", 2), ("Transpose", 3)):
            nodes = [
                node("Transpose", "x", "a"),
                node(other, "a", "b"),
                node("Mul", ["a", "b"], "c"),
                node("Size", "c", "y"),
            ]
            memory = self.memory(model(graph(nodes, {"x": "int8[n]"}, {"y": None})), *TARGET, "--dim=n=1000")
            self.assertEqual(memory["total_bytes"], 1000 * (1 + buffers))

    def test_an_unknown_size_a_conflict_or_a_target_without_data_gives_no_total(self):
        conflict = model(
            graph([node("Add", ["x", "w"], "y")], {"x": "float32[n]"}, {"y": "float32[3]"}, [tensor("w", "float32[3]")])
        )
        cases = {
            "some values": (linear(), *TARGET),
            "cannot run": (conflict, *TARGET, "--dim=n=2"),
            "overflows": (linear(), *TARGET, f"--dim=batch={2**60}"),
            "no data on memory": (linear(), "--target=onnxruntime-cuda", "--dim=batch=1"),
        }
        for words, arguments in cases.items():
            with self.subTest(words):
                memory = self.memory(*arguments)
                self.assertIsNone(memory["total_bytes"])
                self.assertIn(words, memory["unknown"])

    def test_without_a_target_the_peak_is_called_a_floor(self):
        self.assertNotIn("memory", self.report("size", linear(), "--dim=batch=1").entry)
        self.assertIn("floor", self.cli("size", "model.onnx", "--dim=batch=1").stdout)

    def test_the_limit_is_inclusive_and_never_passes_unjudged(self):
        total = 400 * 4 + 10 * (4 * 4 + 2 * 100 * 4)

        def check(limit, *arguments, target="onnxruntime-cpu-1.26"):
            return self.check(linear(), *arguments, policy=f"extends: {target}\nlimits: {{memory_bytes: {limit}}}")

        self.assert_clean(check(total, "--dim=batch=10"))
        self.assert_finding(check(total - 1, "--dim=batch=10"), "size-limit", "memory_bytes")
        self.assert_finding(check(total), "unjudged-limit", "memory_bytes")
        self.assert_finding(check(100), "size-limit", "or more")
        self.assert_finding(check(total, "--dim=batch=1", target="onnx"), "unjudged-limit", "no data on memory")


class Fit(Case):
    def fit(self, data, budget, over, *arguments):
        return self.report("size", data, *TARGET, "--fit", budget, "--over", over, *arguments).entry["fit"]

    def test_agrees_with_the_estimate_at_its_answer_and_one_above(self):
        given = "--dim=batch_size=1,past_sequence_length=0"
        size = self.fit(LLAMA, "8GiB", "sequence_length,total_sequence_length", given)["size"]
        for tokens, fits in ((size, True), (size + 1, False)):
            bound = f"--dim=sequence_length={tokens},total_sequence_length={tokens}"
            total = self.report("size", LLAMA, *TARGET, given, bound).entry["memory"]["total_bytes"]
            self.assertEqual(total <= 8 << 30, fits)

    def test_is_exact_and_null_if_nothing_fits(self):
        weights, each = 1600, 816
        for budget, size in ((weights + 37 * each, 37), (weights + 37 * each - 1, 36), (weights, None)):
            fit = self.fit(linear(), budget, "batch")
            self.assertEqual((fit["size"], fit["unknown"]), (size, None))

    def test_is_unknown_while_another_dimension_is_unbound(self):
        fit = self.fit(LLAMA, "8GiB", "batch_size")
        self.assertIsNone(fit["size"])
        self.assertIn("unknown", fit["unknown"])

    def test_nothing_fits_if_the_known_sizes_alone_are_too_large(self):
        fit = self.fit(LLAMA, "4GiB", "batch_size")
        self.assertEqual((fit["size"], fit["unknown"]), (None, None))

    def test_stops_at_the_end_of_a_table_of_positions(self):
        nodes = [node("Shape", "x", "n"), node("Slice", ["table", "zero", "n"], "p"), node("Add", ["x", "p"], "y")]
        weights = [external("table", "float32[300]", "data"), tensor("zero", "int64[1]")]
        fit = self.fit(model(graph(nodes, {"x": "float32[seq]"}, {"y": None}, weights)), "1GiB", "seq")
        self.assertEqual((fit["size"], fit["next_cannot_run"]), (300, True))

    def test_stops_at_the_end_of_the_rotary_cache(self):
        cache = self.report("list", LLAMA, "--name", "*cos_cache*").entry["tensors"][0]["shape"][0]
        fit = self.fit(
            LLAMA, "1TiB", "past_sequence_length,total_sequence_length", "--dim=batch_size=1,sequence_length=1"
        )
        self.assertEqual((fit["size"], fit["next_cannot_run"]), (cache, True))

    def test_finds_a_multiple_for_a_model_that_needs_one(self):
        for block, side in ((8, 96), (14, 98), (3, 99), (20, 100), (11, None)):
            main = graph([node("SpaceToDepth", "x", "y", blocksize=block)], {"x": "uint8[1,1,side,side]"}, {"y": None})
            fit = self.fit(model(main), 2 * 100**2, "side")
            self.assertEqual((fit["size"], fit["unknown"] is None), (side, side is not None))

    def test_a_mistake_in_the_options_is_named(self):
        self.write("model.onnx", linear())
        cases = {
            "go together": (*TARGET, "--fit=1GiB"),
            "not a size": (*TARGET, "--fit=much", "--over=batch"),
            "--over: no dimension is named 'bacth'": (*TARGET, "--fit=1GiB", "--over=bacth"),
            "that the search must vary": (*TARGET, "--fit=1GiB", "--over=batch", "--shape=x=3x4"),
            "needs a --target": ("--fit=1GiB", "--over=batch"),
            "one target": ("--target=onnxruntime-cpu-*",),
        }
        for words, arguments in cases.items():
            result = self.cli("size", "model.onnx", *arguments)
            self.assert_exit(result, 2)
            self.assertIn(words, result.stderr)
