import csv
import io
import json
import shutil
import subprocess
import unittest

from support.build import (
    ID,
    constant,
    external,
    function,
    graph,
    model,
    model_of_weights,
    node,
    pack,
    sparse_tensor,
    tensor,
)
from support.case import MODELS, Case, capped


def interface(inputs, outputs=(), nodes=(), weights=()):
    return model(graph(nodes, inputs, outputs, weights))


def sparse(kind, values, indices, dims, index_shape=None):
    places = tensor(None, f"int64[{index_shape or len(indices)}]", indices)
    return sparse_tensor(tensor("w", f"{kind}[{len(values)}]", values), places, dims)


class DiffCase(Case):
    def diff(self, old, new, *arguments, form="json", **options):
        return self.cli(
            "diff", self.write("old.onnx", old), self.write("new.onnx", new), *arguments, "--format", form, **options
        )

    def changes(self, old, new, *arguments):
        result = self.diff(old, new, *arguments)
        self.assert_exit(result, 0)
        return [tuple(change.get(key) for key in ("kind", "tensor", "old", "new")) for change in result.json["changes"]]


class Changes(DiffCase):
    def test_a_model_does_not_differ_from_itself(self):
        for path in sorted(MODELS.glob("*.onnx")):
            with self.subTest(path.name):
                result = self.cli(
                    "diff",
                    path,
                    path,
                    "--values",
                    "--fail-on",
                    "interface,new-dtype",
                    "--max-growth",
                    "0%",
                    "--format",
                    "json",
                )
                self.assert_exit(result, 0)
                self.assertEqual(result.json["changes"], [])
                self.assertEqual(result.json["compared"], result.json["new"]["weights"]["tensors"])

    def test_versions(self):
        old = model(graph(), ir=8, opset={"": 17, "gone": 1, "same": 2})
        new = model(graph(), ir=10, opset={"ai.onnx": 21, "same": 2, "fresh": 3})
        self.assertEqual(
            self.diff(old, new).json["changes"],
            [
                {"kind": "ir-version", "old": 8, "new": 10},
                {"kind": "opset", "domain": "ai.onnx", "old": 17, "new": 21},
                {"kind": "opset", "domain": "gone", "old": 1, "new": None},
                {"kind": "opset", "domain": "fresh", "old": None, "new": 3},
            ],
        )

    def test_the_interface(self):
        old = interface({"a": "float32[n,3]", "b": "int64[2]", "c": "bool[]"})
        new = interface({"a": "float16[1,3]", "b": "sequence<int64[2]>", "d": "uint8"})
        self.assertEqual(
            self.changes(old, new),
            [
                ("removed", "c", "bool[]", None),
                ("retyped", "a", "float32", "float16"),
                ("reshaped", "a", ["n", 3], [1, 3]),
                ("retyped", "b", "int64", "sequence<int64>"),
                ("added", "d", None, "uint8"),
            ],
        )

    def test_an_undeclared_output_is_compared_by_its_inferred_type(self):
        old, new = (
            interface({"x": "int8"}, {"y": None}, [node("Cast", "x", "y", to=ID[to])]) for to in ("int32", "int64")
        )
        self.assertEqual(self.changes(old, new), [("retyped", "y", "int32", "int64")])

    def test_an_input_that_becomes_a_weight_leaves_the_interface(self):
        old = interface({"x": "float32[1]"})
        new = interface({"x": "float32[1]"}, weights=[tensor("x", "float32[1]")])
        changes = self.diff(old, new).json["changes"]
        self.assertEqual(
            [(row["kind"], row["roles"]) for row in changes], [("removed", ["input"]), ("added", ["weight"])]
        )

    def test_swapped_inputs_are_a_change_but_an_inserted_one_is_only_added(self):
        old = interface(dict.fromkeys("abc", "bool"))
        self.assertEqual(self.changes(old, interface(dict.fromkeys("acb", "bool"))), [("reordered", "c", 2, 1)])
        self.assertEqual(self.changes(old, interface(dict.fromkeys("adbc", "bool"))), [("added", "d", None, "bool")])

    def test_weights_and_their_bytes(self):
        old = model_of_weights(tensor("a", "float32[4]"), tensor("b", "float32[2,3]"), tensor("c", "int64[1]"))
        new = model_of_weights(tensor("d", "int4[3]"), tensor("b", "float32[3,2]"), tensor("a", "float16[4]"))
        self.assertEqual(
            self.changes(old, new),
            [
                ("removed", "c", "int64[1]", None),
                ("added", "d", None, "int4[3]"),
                ("reshaped", "b", [2, 3], [3, 2]),
                ("retyped", "a", "float32", "float16"),
            ],
        )
        report = self.diff(old, new).json
        sizes = [
            {name: row["bytes"] for name, row in report[side]["weights"]["by_dtype"].items()} for side in ("old", "new")
        ]
        self.assertEqual(sizes, [{"float32": 40, "int64": 8}, {"float32": 24, "float16": 8, "int4": 2}])
        self.assertEqual(report["new_dtypes"], ["int4", "float16"])

    def test_weights_of_one_name_in_different_graphs_are_different_weights(self):
        def build(inner):
            helper = function("local", "f", [], "w", [constant("w", inner)])
            return model(graph(weights=[tensor("w", "float32[1]")]), functions=[helper])

        (change,) = self.diff(build("float32[1]"), build("int8[1]")).json["changes"]
        self.assertEqual((change["kind"], change["graph"]), ("retyped", "local::f"))


class Contents(DiffCase):
    def differs(self, old, new):
        result = self.diff(model_of_weights(old), model_of_weights(new), "--values")
        self.assert_exit(result, 0)
        self.assertEqual((result.json["compared"], result.json["uncompared"]), (1, []))
        return [change["kind"] for change in result.json["changes"]] == ["contents"]

    def test_contents_are_read_only_when_asked(self):
        old, new = (model_of_weights(tensor("w", "float32[1]", [value])) for value in (1, 2))
        self.assertEqual(self.changes(old, new), [])
        self.assertEqual(self.changes(old, new, "--values"), [("contents", "w", None, None)])

    def test_the_form_of_storage_is_no_change(self):
        for dtype in ("float32", "float16", "float64", "int8", "int64", "uint32", "int4"):
            with self.subTest(dtype):
                kind = f"{dtype}[3]"
                self.write("data", b"..." + pack(dtype, [1, 0, 3]))
                raw = tensor("w", kind, [1, 0, 3])
                for other in (
                    tensor("w", kind, [1, 0, 3], typed=True),
                    external("w", kind, "data", 3),
                    sparse(dtype, [1, 3], [0, 2], [3]),
                ):
                    self.assertFalse(self.differs(raw, other))
                    self.assertTrue(self.differs(other, tensor("w", kind, [1, 0, 2])))

    def test_an_initializer_may_become_a_constant(self):
        old = model_of_weights(tensor("w", "int64[2]", [1, 2]))
        self.assertEqual(
            self.changes(old, model(graph([node("Constant", [], "w", value_ints=[1, 2])])), "--values"), []
        )

    def test_bits_are_compared_but_padding_is_not(self):
        nan = tensor("w", "float32[1]", [float("nan")])
        self.assertFalse(self.differs(nan, nan))
        self.assertTrue(self.differs(tensor("w", "float32[1]", [0.0]), tensor("w", "float32[1]", [-0.0])))
        self.assertFalse(self.differs(tensor("w", "int4[1]", raw=b"\x03"), tensor("w", "int4[1]", raw=b"\xf3")))

    def test_strings(self):
        def words(*texts):
            return tensor("w", f"string[{len(texts)}]", texts)

        long = "x" * 600_000
        self.assertFalse(self.differs(words("ab", "", long), words("ab", "", long)))
        self.assertTrue(self.differs(words("ab", "c"), words("a", "bc")))
        self.assertTrue(self.differs(words(long + "a"), words(long + "b")))

    def test_sparse_weights_are_compared_as_the_tensors_they_stand_for(self):
        huge = [2**30, 2**30]
        linear = sparse("float32", [1, 2], [5, 2**30 + 1], huge)
        self.assertFalse(self.differs(linear, sparse("float32", [1, 0, 2], [0, 5, 0, 9, 1, 1], huge, "3,2")))
        self.assertTrue(self.differs(linear, sparse("float32", [1, 2], [6, 2**30 + 1], huge)))
        self.assertTrue(self.differs(linear, sparse("float32", [1, 3], [5, 2**30 + 1], huge)))

    def test_a_large_weight_is_compared_to_its_last_byte_in_little_memory(self):
        size = 256 << 20
        for name, last in ("a", b"\0"), ("b", b"\1"):
            with (self.folder / name).open("wb") as file:
                file.seek(size - 1)
                file.write(last)
        old, new = (model_of_weights(external("w", f"uint8[{size}]", name)) for name in "ab")
        result = self.diff(old, new, "--values", preexec_fn=capped(10, 16))
        self.assertEqual([change["kind"] for change in result.json["changes"]], ["contents"])

    def test_a_weight_that_cannot_be_read_is_named_and_the_rest_are_compared(self):
        old = model_of_weights(external("lost", "float32[1]", "missing"), tensor("w", "int8[1]", [1]))
        new = model_of_weights(tensor("lost", "float32[1]"), tensor("w", "int8[1]", [2]))
        self.assert_exit(self.diff(old, new), 0)
        result = self.diff(old, new, "--values")
        self.assert_exit(result, 2)
        self.assertEqual([change["tensor"] for change in result.json["changes"]], ["w"])
        (row,) = result.json["uncompared"]
        self.assertEqual(row["tensor"], "lost")
        self.assertIn("old model", row["reason"])

    def test_sparse_indices_out_of_range_are_not_trusted(self):
        old, new = model_of_weights(sparse("int8", [1], [7], [2])), model_of_weights(tensor("w", "int8[2]"))
        self.assertIn("indices", self.diff(old, new, "--values").json["uncompared"][0]["reason"])

    def test_a_piped_model_is_not_compared_with_the_other_models_data_file(self):
        self.write("data", bytes(4))
        built = model_of_weights(external("w", "float32[1]", "data"))
        result = self.cli("diff", "-", self.write("new.onnx", built), "--values", "--format", "json", stdin=built)
        self.assert_exit(result, 0)
        self.assertEqual((result.json["compared"], len(result.json["uncompared"])), (0, 1))
        self.assertIn("could not be compared", result.stderr)


class Gates(DiffCase):
    def test_only_the_conditions_that_were_asked_for_fail(self):
        old = interface({"x": "float32[n]"})
        hidden_cast = interface({"x": "float32[n]"}, nodes=[node("Cast", "x", "y", to=ID["float64"])])
        for new, condition, failed in [
            (interface({"x": "float32[1]"}), "interface", ["interface"]),
            (interface({"x": "float32[1]"}), "new-dtype", []),
            (interface({"x": "float32[batch]"}), "interface", []),
            (interface({"x": "float32[n]"}, weights=[tensor("w", "float32[1]")]), "interface,new-dtype", []),
            (hidden_cast, "interface", []),
            (hidden_cast, "new-dtype", ["new-dtype"]),
            (interface({"x": "int8[n]"}), "new-dtype,interface", ["interface", "new-dtype"]),
        ]:
            with self.subTest(new=new, condition=condition):
                self.assert_exit(self.diff(old, new), 0)
                result = self.diff(old, new, "--fail-on", condition)
                self.assertEqual((result.code, result.json["failed"]), (int(bool(failed)), failed))

    def test_a_limit_on_growth_is_inclusive(self):
        for old, new, limit, code in [
            (1000, 1050, "5%", 0),
            (1000, 1051, "5%", 1),
            (1000, 1005, "0.5%", 0),
            (1000, 1006, "0.5%", 1),
            (1000, 3500, "250%", 0),
            (1000, 2024, "1KiB", 0),
            (1000, 2025, "1KiB", 1),
            (1000, 1, "0", 0),
            (0, 1, "1000%", 1),
            (2**62, 2**62 + 2**61, "50%", 0),
            (2**62, 2**62 + 2**61 + 1, "50%", 1),
        ]:
            with self.subTest(old=old, new=new, limit=limit):
                models = (model_of_weights(external("w", f"uint8[{size}]", "absent")) for size in (old, new))
                self.assert_exit(self.diff(*models, "--max-growth", limit), code)

    def test_growth_that_cannot_be_measured_does_not_pass(self):
        unknown = model_of_weights(tensor("w", "99[1]", raw=b"?"))
        self.assert_exit(self.diff(model_of_weights(), unknown, "--max-growth", "5%"), 2)

    def test_bad_arguments(self):
        empty = model_of_weights()
        for arguments in ["--fail-on=error", "--fail-on=", "--max-growth=-5%", "--max-growth=%", "--max-growth=lots"]:
            with self.subTest(arguments):
                self.assert_exit(self.diff(empty, empty, arguments), 2)
        self.assertIn("only one", self.cli("diff", "-", "-", stdin=empty).stderr)

    def test_an_unreadable_model_is_exit_2_with_its_cause(self):
        result = self.diff(b"", model_of_weights())
        self.assert_exit(result, 2)
        self.assertEqual([result.json[side]["status"] for side in ("old", "new")], ["unreadable", "ok"])
        self.assertIn("empty", result.json["old"]["error"])


class Reports(DiffCase):
    def test_a_hostile_name_stays_text(self):
        name = '=a,"b"|<i>\n::error::x'
        old, new = model_of_weights(), model_of_weights(tensor(name, "int8[2,3]"))
        self.assertEqual(self.changes(old, new)[0][1], name)
        header, row = csv.reader(io.StringIO(self.diff(old, new, form="csv").stdout))
        self.assertEqual(header, ["change", "name", "roles", "old", "new", "graph"])
        self.assertEqual(row, ["added", "'" + name.replace("\n", "\\n"), "weight", "", "int8[2, 3]", "main"])
        self.assertNotIn("<i>", self.diff(old, new, form="markdown").stdout)
        self.assertNotIn("\n::error", self.diff(old, new, form="text").stdout)

    def test_people_see_the_first_weights_and_files_get_them_all(self):
        old, new = model_of_weights(), model_of_weights(*(tensor(f"w{index}", "int8[1]") for index in range(60)))
        text = self.diff(old, new, "--output", "json=all.json", form="text").stdout
        self.assertIn("and 10 more", text)
        self.assertEqual(len(json.loads((self.folder / "all.json").read_text())["changes"]), 60)
        self.assertIn("w59", self.diff(old, new, "--verbose", form="text").stdout)

    @unittest.skipUnless(shutil.which("git"), "needs git")
    def test_the_old_model_may_come_from_git(self):
        def git(*arguments):
            command = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", *arguments]
            return subprocess.run(command, cwd=self.folder, check=True, stdout=subprocess.PIPE).stdout

        git("init", "-q")
        for value in 1, 2:
            git("add", self.write("m.onnx", model_of_weights(tensor("w", "int8[1]", [value]))))
            git("commit", "-qm", "Change the model")
        result = self.cli("diff", "-", "m.onnx", "--values", stdin=git("show", "HEAD~:m.onnx"))
        self.assertRegex(result.stdout, r"contents +w")
