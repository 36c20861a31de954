"""Bindings, declarations, control flow and peak memory, through `list` and `size`."""

from support.build import Tensor, constant, external, function, graph, model, node, reference, tensor, value_info
from support.case import MODELS, Case, capped

CUSTOM = {"": 21, "custom": 1}


def relu_of(**inputs):
    return model(graph([node("Relu", name, f"{name}_out") for name in inputs], inputs=inputs))


def doubled(name, output):
    return node("Concat", [name, name], output, axis=0)


def branch(*nodes, output):
    return graph(nodes, outputs={output: None})


def loop_body(*nodes, outputs):
    inputs = {"trip": "int64[]", "go": "bool[]", "state": None}
    return graph(nodes, inputs=inputs, outputs=[value_info(name) for name in ("go", *outputs)])


class ShapeCase(Case):
    def shapes(self, subject, *arguments):
        result = self.report("list", subject, *arguments)
        self.assert_exit(result, 0)
        return {name: row["shape"] for name, row in result.tensors.items()}

    def activations(self, subject, *arguments):
        found = self.report("size", subject, *arguments).entry["activations"]
        return found["peak_bytes"], found["unsized"]

    def assert_refused(self, subject, arguments, *words):
        result = self.cli("list", self.write("model.onnx", subject), *arguments)
        self.assert_exit(result, 2)
        for word in words:
            self.assertIn(word, result.stdout + result.stderr)


class Bindings(ShapeCase):
    def test_a_bound_name_becomes_a_number_and_the_others_stay(self):
        self.assertEqual(self.shapes(relu_of(x="float32[n,t,?]"), "--dim", "n=8")["x_out"], [8, "t", None])

    def test_a_binding_that_the_model_overrules_is_pointed_out(self):
        path = self.write("m.onnx", model(graph([node("Relu", "x", "y")], {"x": "float32[2]"}, {"y": "float32[m]"})))
        for command in ("list", "size"):
            self.assertIn("--dim m=5 does not apply to 'y'", self.cli(command, path, "--dim", "m=5").stderr)
            self.assertEqual(self.cli(command, path, "--dim", "m=2").stderr, "")

    def test_a_shape_binds_its_names_in_other_inputs(self):
        shapes = self.shapes(relu_of(x="float32[n,?]", mask="float32[n]"), "--shape", "x=8x5")
        self.assertEqual((shapes["x_out"], shapes["mask_out"]), ([8, 5], [8]))

    def test_a_shape_gives_a_rank_to_an_input_without_one(self):
        self.assertEqual(self.shapes(relu_of(x="float32"), "--shape", "x=2x0x3")["x_out"], [2, 0, 3])

    def test_a_formula_follows_from_its_names_or_is_bound_whole(self):
        subject = relu_of(mask="float32[past + seq]")
        self.assertEqual(self.shapes(subject, "--dim", "past=9", "--dim", "seq=2")["mask"], [11])
        self.assertEqual(self.shapes(subject, "--dim", "past + seq=5")["mask"], [5])
        self.assertEqual(self.shapes(subject, "--dim", "past=9")["mask"], ["past + seq"])

    def test_the_parts_of_a_path_are_not_names(self):
        subject = relu_of(x="float32[Squeeze/decoder/2/out_dim_0, height/2]")
        self.assert_refused(subject, ["--dim", "decoder=1"], "decoder")
        self.assertEqual(self.shapes(subject, "--dim", "height=8")["x"][1], 4)

    def test_a_placeholder_name_ties_no_dimensions_together(self):
        self.assertEqual(self.shapes(relu_of(x="float32[None,None]"), "--shape", "x=2x3")["x_out"], [2, 3])

    def test_a_shape_that_contradicts_the_model_is_refused(self):
        self.assert_refused(relu_of(x="float32[n,3]"), ["--shape", "x=1x4"], "'x'", "fixes at 3")
        self.assert_refused(relu_of(x="float32[n,3]"), ["--shape", "x=1x3x1"], "rank 3")

    def test_bindings_that_contradict_each_other_are_refused(self):
        subject = relu_of(x="float32[n]", z="float32[n]")
        self.assert_refused(subject, ["--shape", "x=1", "--shape", "z=2"], "'n'", "'x'", "'z'")
        self.assert_refused(subject, ["--shape", "x=1", "--dim", "n=2"], "'n'")

    def test_the_command_line_beats_the_policy_in_either_form(self):
        subject = relu_of(x="float32[n,3]")
        self.write(".onnx-audit.yaml", "dims: {n: 1}")
        self.assertEqual(self.shapes(subject, "--shape", "x=8x3")["x_out"], [8, 3])
        self.write(".onnx-audit.yaml", "shapes: {x: [1, 3]}")
        self.assertEqual(self.shapes(subject, "--dim", "n=4")["x_out"], [4, 3])

    def test_an_exported_model_is_known_throughout(self):
        for name in ("llama-script", "llama-dynamo", "llama-nbits-int4"):
            shapes = self.shapes(MODELS / f"{name}.onnx", "--dim", "batch=3", "--dim", "seq=7")
            self.assertEqual(shapes["output"], [3, 7, 96])
            self.assertEqual({type(dim) for shape in shapes.values() for dim in shape}, {int})


class Declarations(ShapeCase):
    def test_a_fill_that_is_no_tensor_gives_no_size(self):
        nodes = [node("ConstantOfShape", "one", "sizes", value=3), node("ConstantOfShape", "sizes", "y")]
        self.assertEqual(self.shapes(model(graph(nodes, weights=[tensor("one", "int64[1]", [1])])))["y"], [None])

    def test_a_stale_declaration_does_not_override_what_is_computed(self):
        subject = model(graph([node("Relu", "x", "y")], inputs={"x": "float32[n,3]"}, outputs={"y": "float32[1,3]"}))
        self.assertEqual(self.shapes(subject, "--dim", "n=8")["y"], [8, 3])
        self.assertEqual(self.shapes(subject)["y"], ["n", 3])

    def test_a_declaration_fills_in_for_an_unknown_operator(self):
        nodes = [node("Op", "x", "c", domain="custom"), doubled("c", "y")]
        subject = model(graph(nodes, inputs={"x": "float32[n]"}, infos={"c": "float32[n,5]"}), opset=CUSTOM)
        self.assertEqual(self.shapes(subject, "--dim", "n=8")["y"], [16, 5])

    def test_numbers_are_not_believed_after_a_declaration_that_proved_wrong(self):
        nodes = [node("Relu", "x", "r"), node("Op", "r", "y", domain="custom")]
        infos = {"r": "float32[1,3]", "y": "float32[1,5]"}
        subject = model(graph(nodes, inputs={"x": "float32[n,3]"}, infos=infos), opset=CUSTOM)
        self.assertEqual(self.shapes(subject, "--dim", "n=8")["y"], [None, None])

    def test_a_size_that_the_data_decides_keeps_its_name_until_that_is_bound(self):
        subject = model(graph([node("NonZero", "x", "y")], inputs={"x": "float32[4]"}, outputs={"y": "int64[?,hits]"}))
        self.assertEqual(self.shapes(subject)["y"], [1, "hits"])
        self.assertEqual(self.shapes(subject, "--dim", "hits=3")["y"], [1, 3])

    def test_a_shape_in_a_missing_file_is_unknown(self):
        weights = [external("s", "int64[2]", "gone.bin")]
        subject = model(graph([node("Reshape", ["x", "s"], "y")], inputs={"x": "float32[6]"}, weights=weights))
        self.assertEqual(self.shapes(subject)["y"], [None, None])


class ControlFlow(ShapeCase):
    def choice(self, *condition):
        choose = node(
            "If",
            "c",
            "y",
            then_branch=branch(doubled("x", "twice"), output="twice"),
            else_branch=branch(node("Relu", "x", "once"), output="once"),
        )
        return model(graph([*condition, choose], inputs={"x": "float32[n,3]", "flag": "bool[]"}, outputs={"y": None}))

    def test_a_condition_on_shapes_picks_its_branch(self):
        subject = self.choice(node("Size", "x", "s"), constant("k", "int64[]", [10]), node("Less", ["s", "k"], "c"))
        self.assertEqual(self.shapes(subject, "--dim", "n=2")["y"], [4, 3])
        self.assertEqual(self.shapes(subject, "--dim", "n=5")["y"], [5, 3])

    def test_a_condition_on_data_leaves_what_both_branches_share(self):
        self.assertEqual(self.shapes(self.choice(node("Not", "flag", "c")), "--dim", "n=2")["y"], [None, 3])

    def test_the_larger_branch_adds_its_peak_and_what_it_reads_stays_alive(self):
        x, condition, branch_output = 24, 1, 48
        peak = self.activations(self.choice(node("Not", "flag", "c")), "--dim", "n=2")
        self.assertEqual(peak, (x + condition + branch_output, 1))

    def test_a_loop_without_trips_gives_back_its_state(self):
        body = loop_body(doubled("state", "next"), outputs=["next"])
        nodes = [constant("none", "int64[]", [0]), node("Loop", ["none", "", "x"], "y", body=body)]
        subject = model(graph(nodes, inputs={"x": "float32[2]"}))
        self.assertEqual(self.shapes(subject)["y"], [2])
        self.assertEqual(self.activations(subject), (8 + 8, 0))

    def test_a_sequence_map_runs_its_body_on_each_tensor(self):
        body = graph([doubled("item", "twice")], inputs={"item": None}, outputs={"twice": None})
        nodes = [node("SequenceConstruct", ["x", "x", "x"], "s"), node("SequenceMap", "s", "t", body=body)]
        nodes.append(node("ConcatFromSequence", "t", "y", axis=0))
        self.assertEqual(self.shapes(model(graph(nodes, inputs={"x": "float32[2,5]"})))["y"], [12, 5])

    def test_a_branch_that_cannot_run_is_left_out(self):
        misfit = branch(constant("s", "int64[1]", [7]), node("Reshape", ["x", "s"], "flat"), output="flat")
        choose = node("If", "c", "y", then_branch=misfit, else_branch=branch(doubled("x", "twice"), output="twice"))
        subject = model(graph([choose], inputs={"x": "float32[2]", "c": "bool[]"}))
        self.assertEqual(self.shapes(subject)["y"], [4])
        self.assertEqual(self.activations(subject), (8 + 1 + 16 + 16, 0))

    def test_an_untaken_branch_takes_no_memory(self):
        subject = self.choice(constant("c", "bool[]", [False]))
        self.assertEqual(self.activations(subject, "--dim", "n=2"), (24 + 24 + 24, 0))

    def loop(self, trips, *nodes, outputs):
        run = node("Loop", ["m", "", "x"], ["final", "all"][: len(outputs)], body=loop_body(*nodes, outputs=outputs))
        count = [constant("m", "int64[]", [trips])] if trips else [node("Neg", "k", "m")]
        return model(graph([*count, run], inputs={"x": "float32[1,3]", "k": "int64[]"}))

    def test_a_loop_is_followed_through_its_trips(self):
        shapes = self.shapes(self.loop(4, doubled("state", "next"), node("Relu", "x", "row"), outputs=["next", "row"]))
        self.assertEqual((shapes["final"], shapes["all"], shapes["next"]), ([16, 3], [4, 1, 3], [None, 3]))

    def test_a_long_loop_with_a_steady_state_is_known(self):
        shapes = self.shapes(self.loop(10**6, node("Relu", "state", "next"), outputs=["next", "next"]))
        self.assertEqual((shapes["final"], shapes["all"]), ([1, 3], [10**6, 1, 3]))

    def test_what_grows_for_an_unknown_number_of_trips_is_unknown(self):
        shapes = self.shapes(self.loop(None, doubled("state", "next"), outputs=["next", "next"]))
        self.assertEqual((shapes["final"], shapes["all"]), ([None, 3], [None, None, 3]))

    def test_a_scan_stacks_its_slices(self):
        body = graph([doubled("row", "out")], inputs={"row": None}, outputs={"out": None})
        scan = node("Scan", "x", "y", body=body, num_scan_inputs=1, scan_output_axes=[1])
        self.assertEqual(self.shapes(model(graph([scan], inputs={"x": "float32[t,3]"})))["y"], [6, "t"])


class Functions(ShapeCase):
    def test_a_constant_takes_sizes_from_its_call_in_either_form(self):
        for form, kind, sizes in (
            ("value", reference("n", Tensor), tensor(None, "int64[2]", [3, 4])),
            ("value_ints", reference("n", int, many=True), [3, 4]),
        ):
            nodes = [node("Constant", [], "c", **{form: kind}), node("ConstantOfShape", "c", "r")]
            body = function("custom", "F", [], ["r"], nodes, attributes=["n"])
            subject = model(graph([node("F", [], "y", domain="custom", n=sizes)]), opset=CUSTOM, functions=[body])
            self.assertEqual(self.shapes(subject)["y"], [3, 4])

    def test_each_call_has_its_own_shapes_and_attributes(self):
        join = node("Concat", ["a", "a"], "b", axis=reference("along", int))
        twice = function("custom", "Twice", "a", "b", [join], defaults={"along": 0})
        calls = [node("Twice", "x", "y", domain="custom"), node("Twice", "y", "z", domain="custom", along=1)]
        shapes = self.shapes(model(graph(calls, inputs={"x": "float32[2,3]"}), opset=CUSTOM, functions=[twice]))
        self.assertEqual((shapes["y"], shapes["z"], shapes["b"]), ([4, 3], [4, 6], [4, None]))

    def test_a_constant_may_come_from_the_caller_and_an_input_may_be_left_out(self):
        nodes = [
            node("Constant", [], "s", value_ints=reference("to", int, many=True)),
            node("Reshape", ["a", "s"], "r"),
            node("Squeeze", ["r", "axes"], "b"),
        ]
        view = function("custom", "View", ["a", "axes"], "b", nodes, attributes=["to"])
        main = graph([node("View", "x", "y", domain="custom", to=[1, -1])], inputs={"x": "float32[2,3]"})
        self.assertEqual(self.shapes(model(main, opset=CUSTOM, functions=[view]))["y"], [6])

    def test_a_call_adds_the_values_inside_it(self):
        body = function("custom", "F", "a", "b", [doubled("a", "inner"), node("ReduceSum", "inner", "b")])
        main = graph([node("F", "x", "y", domain="custom")], inputs={"x": "float32[5]"}, outputs={"y": None})
        self.assertEqual(self.activations(model(main, opset=CUSTOM, functions=[body])), (20 + 40 + 4, 0))

    def test_recursion_is_unknown(self):
        again = function("custom", "F", "a", "b", [node("F", "a", "b", domain="custom")], opset=CUSTOM)
        main = graph([node("F", "x", "y", domain="custom")], inputs={"x": "float32[5]"})
        self.assertIsNone(self.shapes(model(main, opset=CUSTOM, functions=[again]))["y"])

    def test_calls_that_multiply_run_out_of_budget_and_say_so(self):
        def calls(level):
            return [node(f"F{level}", "a", "m", domain="custom"), node(f"F{level}", "m", "b", domain="custom")]

        functions = [function("custom", "F0", "a", "b", [node("Relu", "a", "b")])]
        functions += [function("custom", f"F{n + 1}", "a", "b", calls(n), opset=CUSTOM) for n in range(40)]
        subject = model(graph(calls(40), inputs={"a": "float32[2]"}), opset=CUSTOM, functions=functions)
        result = self.check(subject, policy="limits: {rank: 4}", preexec_fn=capped(20, 500))
        self.assert_finding(result, "unjudged-limit", "too many to follow")


class Peak(ShapeCase):
    def test_a_value_lives_from_its_producer_to_its_last_reader(self):
        nodes = [doubled("x", "a"), doubled("a", "b"), node("ReduceSum", "b", "c"), node("Add", ["c", "x"], "y")]
        subject = model(graph(nodes, inputs={"x": "float32[10]"}, outputs={"y": None}))
        self.assertEqual(self.activations(subject), (40 + 80 + 160, 0))

    def test_an_output_lives_to_the_end_and_an_unused_value_for_its_node(self):
        nodes = [node("Relu", "x", "early"), node("Relu", "x", "unused"), doubled("x", "y")]
        subject = model(graph(nodes, inputs={"x": "float32[10]"}, outputs={"early": None, "y": None}))
        self.assertEqual(self.activations(subject), (40 + 40 + 80, 0))

    def test_weights_are_not_counted(self):
        nodes = [constant("c", "float32[10]"), node("Sum", ["x", "w", "c"], "y")]
        subject = model(graph(nodes, inputs={"x": "float32[10]", "w": None}, weights=[tensor("w", "float32[10]")]))
        self.assertEqual(self.activations(subject), (80, 0))

    def test_unknown_sizes_make_it_a_lower_bound(self):
        subject = model(graph([node("NonZero", "x", "y")], inputs={"x": "float32[10]"}))
        self.assertEqual(self.activations(subject), (40, 1))

    def test_a_sum_past_the_largest_size_is_null(self):
        self.assertIsNone(self.activations(relu_of(x=f"float32[{2**60}]"))[0])
