"""What the model's own casts and dtypes do to its stored values."""

from support.build import ID, function, graph, model, node, tensor
from support.case import Case

LOWEST_FLOAT32 = -3.4028234663852886e38


def cast(source, result, dtype):
    return node("Cast", [source], result, name=f"to_{result}", to=ID[dtype])


def built(nodes, *weights, dtype="float16", functions=()):
    main = graph(nodes, {"x": f"{dtype}[2]", "mask": "bool[2]", "i": "int64[2]"}, {"y": None}, weights)
    return model(main, opset={"": 21, "local": 1}, functions=functions)


class DamageCase(Case):
    def assert_found(self, source, rule, *words):
        self.assert_clean(self.check(source))
        (finding,) = self.check(source, "--values").findings()
        self.assertEqual((finding["rule"], finding["tensor"]), (rule, "w"))
        for word in words:
            self.assertIn(word, finding["message"])

    def assert_sound(self, source):
        self.assert_clean(self.check(source, "--values"))


class Casts(DamageCase):
    def test_the_edge_of_each_range(self):
        for dtype, to, fits, overflows in [
            ("float32", "float16", 65519, 65520),
            ("int64", "float16", -65519, -65520),
            ("int64", "int32", 2**31 - 1, 2**31),
            ("float32", "uint8", 255.5, 256),
        ]:
            with self.subTest((dtype, to)):
                nodes = [cast("w", "y", to)]
                self.assert_sound(built(nodes, tensor("w", f"{dtype}[2]", [1, fits])))
                source = built(nodes, tensor("w", f"{dtype}[2]", [1, overflows]))
                self.assert_found(source, "value-overflow", "1 of 2", "'to_y'", to)

    def test_a_weight_is_followed_to_its_narrowest_cast(self):
        narrow = function("local", "narrow", ["a"], ["b"], [cast("a", "b", "float16")])
        for nodes in (
            [node("Transpose", ["w"], "t"), cast("t", "f", "float32"), cast("f", "y", "float16")],
            [cast("w", "unused", "float32"), node("CastLike", ["w", "x"], "y")],
            [node("Gather", ["w", "i"], "g"), cast("g", "y", "float16")],
            [node("narrow", ["w"], "y", domain="local")],
        ):
            source = built(nodes, tensor("w", "float64[2]", [1, 1e8]), functions=[narrow])
            self.assert_found(source, "value-overflow", "float16")

    def test_casts_that_are_meant_to_change_values(self):
        self.assert_sound(built([cast("w", "b", "bool"), cast("b", "y", "int8")], tensor("w", "int64[1]", [999])))
        self.assert_sound(built([cast("w", "y", "uint8")], tensor("w", "int8[1]", [-1])))

    def test_an_open_bound_may_become_infinite_but_not_wrap(self):
        clip = [cast("w", "top", "float16"), node("Clip", ["x", "", "top"], "y")]
        self.assert_sound(built(clip, tensor("w", "float32[]", [3e38])))
        cut = [cast("w", "end", "int32"), node("Slice", ["x", "start", "end"], "y")]
        source = built(cut, tensor("w", "int64[1]", [2**63 - 1]), tensor("start", "int32[1]"))
        self.assert_found(source, "value-overflow", "int32")

    def test_scores_that_are_masked_in_float32_may_be_cast(self):
        nodes = [node("Where", ["mask", "w", "x"], "scores"), cast("scores", "y", "float16")]
        self.assert_sound(built(nodes, tensor("w", "float32[]", [LOWEST_FLOAT32]), dtype="float32"))


class Guards(DamageCase):
    DIVIDE = node("Div", ["x", "d"], "y")
    GUARDED = (
        [node("Add", ["x", "w"], "s"), node("Sqrt", ["s"], "d"), DIVIDE],
        [node("Clip", ["x", "w"], "c"), node("Shape", ["x"], "n"), node("Expand", ["c", "n"], "d"), DIVIDE],
        [node("Max", ["x", "w"], "m"), node("Reciprocal", ["m"], "y")],
        [node("Add", ["w", "x"], "s"), node("Log", ["s"], "y")],
    )

    def test_an_epsilon_of_0_in_16_bits(self):
        for nodes in self.GUARDED:
            for dtype in "float16", "bfloat16":
                source = built(nodes, tensor("w", f"{dtype}[]", [0]), dtype=dtype)
                self.assert_found(source, "value-underflow", "epsilon", dtype)
            self.assert_sound(built(nodes, tensor("w", "float16[]", [1e-7])))
            self.assert_sound(built(nodes, tensor("w", "float32[]", [0]), dtype="float32"))

    def test_an_epsilon_that_a_cast_makes_0(self):
        nodes = [cast("w", "e", "float16"), node("Clip", ["x", "e"], "d"), self.DIVIDE]
        self.assert_found(built(nodes, tensor("w", "float32[]", [1e-12])), "value-underflow", "1e-12", "'to_e'")
        self.assert_sound(built(nodes, tensor("w", "float32[]", [1e-6])))

    def test_a_divisor_that_a_cast_makes_0(self):
        for divide in node("Div", ["x", "d"], "y"), node("QuantizeLinear", ["x", "d"], "y", axis=0):
            nodes = [cast("w", "d", "float16"), divide]
            self.assert_found(
                built(nodes, tensor("w", "float32[2]", [1, 1e-9])), "value-underflow", "1 value", "'to_d'"
            )
            self.assert_sound(built(nodes, tensor("w", "float32[2]", [1, 1e-6])))

    def test_zeros_that_guard_no_division(self):
        clip, zero, one = node("Clip", ["x", "w"], "c"), tensor("w", "float16[]", [0]), tensor("one", "float16[]", [1])
        for nodes in (
            [clip, node("Div", ["c", "x"], "y")],
            [clip, node("Sqrt", ["c"], "y")],
            [clip, node("Add", ["c", "one"], "d"), self.DIVIDE],
            [clip, node("Where", ["mask", "one", "c"], "d"), self.DIVIDE],
        ):
            self.assert_sound(built(nodes, zero, one))
        self.assert_sound(built(self.GUARDED[0], tensor("w", "float16[2]")))
