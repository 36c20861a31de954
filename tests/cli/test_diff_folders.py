"""`diff` of two folders."""

import csv
import io

from support.build import external, graph, model, model_of_weights, node, pack, tensor
from support.case import Case

POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 2048\n"


def network(dtype="float32", weights=1, value=1, size=2, op="Relu"):
    stored = [tensor(f"w{index}", f"{dtype}[{size}]", [value] * size) for index in range(weights)]
    return model(graph([node(op, ["x"], "y")], {"x": "float32[2]"}, {"y": "float32[2]"}, stored))


class Folders(Case):
    def setUp(self):
        super().setUp()
        self.pair("same.onnx", network(), network())

    def pair(self, path, old, new):
        for side, contents in (("old", old), ("new", new)):
            if contents is not None:
                self.write(f"{side}/{path}", contents)

    def diff(self, *arguments, form="json", **options):
        return self.cli("diff", "old", "new", *arguments, "--format", form, **options)

    def statuses(self, *arguments):
        entries = self.diff(*arguments).json["models"]
        return {entry["path"]: entry["status"] for entry in entries if entry["path"] != "same.onnx"}

    def test_each_path_has_its_own_diff_or_is_added_or_removed(self):
        self.pair("a/half.onnx", network(), network("float16"))
        self.pair("gone.onnx", network(), None)
        self.pair("b/fresh.onnx", None, network())
        result = self.diff("--values")
        self.assert_exit(result, 0)
        half, fresh, gone, same = result.json["models"]
        self.assertEqual([entry["status"] for entry in (fresh, gone, same)], ["added", "removed", "unchanged"])
        self.assertEqual((fresh["old"], fresh["new"]["weights"]["bytes"], gone["new"]), (None, 8, None))
        alone = self.cli("diff", "old/a/half.onnx", "new/a/half.onnx", "--values", "--format", "json").json
        del alone["schema"], alone["findings"]
        self.assertEqual(half, alone | {"path": "a/half.onnx", "status": "changed"})
        rows = [row[:3] for row in csv.reader(io.StringIO(self.diff(form="csv").stdout))]
        expected = [["a/half.onnx", "retyped", "w0"], ["b/fresh.onnx", "added", ""], ["gone.onnx", "removed", ""]]
        self.assertEqual(rows, [["model", "change", "name"], *expected])

    def test_every_gate_holds_for_each_model(self):
        gates = {
            "interface": (["--fail-on", "interface"], network(), None),
            "new-dtype": (["--fail-on", "new-dtype"], network(), network("float16")),
            "damage": (["--fail-on", "damage", "--values"], network(value=90000), network("float16", value=10000)),
            "max-growth": (["--max-growth", "5%"], network(), network(size=3)),
        }
        self.pair("added.onnx", None, network("float64", size=100))
        self.pair("shrunk.onnx", network(size=100), network())
        for name, (flags, old, new) in gates.items():
            self.assert_exit(self.diff(*flags), 0)
            self.pair("m.onnx", old, new)
            result = self.diff(*flags)
            self.assertEqual((result.code, result.json["failed"]), (1, [name]))
            self.assertEqual([entry["path"] for entry in result.json["models"] if entry["failed"]], ["m.onnx"])
            self.assertRegex(self.diff(*flags, form="markdown").stdout, rf"---\|\n\| m.onnx \| \w+; FAIL: {name} \|")
            for path in self.folder.glob("*/m.onnx"):
                path.unlink()

    def test_a_file_that_differs_is_not_unchanged(self):
        self.pair("longer.onnx", network(), network(op="Sigmoid"))
        self.pair("node.onnx", network(), network(op="Tanh"))
        self.pair("retrained.onnx", network(), network(value=2))
        self.assertEqual(list(self.statuses().values()), ["changed", "alike", "alike"])
        self.assertNotIn("unchanged", self.diff(form="markdown").stdout)
        self.assertIn("contents of weights were not compared", self.diff(form="markdown").stdout)
        self.assertEqual(set(self.statuses("--values").values()), {"changed"})

    def test_each_side_reads_its_own_external_data(self):
        outside = model_of_weights(external("w", "float32[1]", "m.data"))
        self.pair("m.onnx", outside, outside)
        self.pair("m.data", pack("float32", [1]), pack("float32", [2]))
        self.assertEqual(self.statuses("--values"), {"m.onnx": "changed"})
        self.assert_exit(self.diff("--output", "json=old/m.data"), 2)
        (self.folder / "old/m.data").unlink()
        result = self.diff("--values", form="markdown")
        self.assert_exit(result, 2)
        self.assertRegex(result.stdout, r"(?s)\| m.onnx \| alike .*1 weight not compared.*INCOMPLETE: 1 model")

    def test_a_pointer_on_either_side_is_said_and_stops_no_other(self):
        self.pair("half.onnx", network(), network("float16"))
        for old, new in (
            (POINTER, network()),
            (network(), POINTER),
            (POINTER, POINTER),
            (POINTER, None),
            (None, POINTER),
        ):
            self.pair("m.onnx", old, new)
            for form in ("text", "markdown", "json"):
                result = self.diff(form=form)
                self.assert_exit(result, 2)
                self.assertIn("Git LFS pointer", result.stdout)
                self.assertIn("float16", result.stdout)
                self.assertRegex(result.stderr, "m.onnx: .*Git LFS pointer")
            for path in self.folder.glob("*/m.onnx"):
                path.unlink()

    def test_only_a_corrupt_old_model_is_excused_and_only_on_request(self):
        for old, new, status, code in (
            (network()[:20], network(), "repaired", 0),
            (b"", None, "removed", 0),
            (b"\xff", b"\xff", "unreadable", 2),
            (network(), b"\xff", "unreadable", 2),
            (POINTER, network(), "unreadable", 2),
        ):
            self.pair("m.onnx", old, new)
            self.assert_exit(self.diff(), 2)
            self.assertEqual(self.statuses("--allow-repairs"), {"m.onnx": status})
            result = self.diff("--allow-repairs", "--values", "--fail-on", "damage", form="markdown")
            self.assertEqual((result.code, "INCOMPLETE" in result.stdout), (code, code == 2))
            for path in self.folder.glob("*/m.onnx"):
                path.unlink()
        self.pair("m.onnx.dvc", "outs: []", None)
        self.pair("m.onnx", None, network())
        self.assert_exit(self.diff("--allow-repairs"), 2)

    def test_a_conversion_is_one_line(self):
        self.pair("m.onnx", network(weights=69), network("float16", weights=69))
        shown, folded = self.diff(form="markdown").stdout.replace("&gt;", ">").split("<details>")
        row = "| m.onnx | changed | 552 B -> 276 B (-50.0%) | same | float32 -> float16 | 69 weights retyped |"
        self.assertIn(row, shown)
        self.assertNotIn("same.onnx", shown)
        self.assertIn("| retyped | 69 weights | weight | float32 | float16 |", folded)
        self.assertRegex(self.cli("diff", "old/m.onnx", "new/m.onnx").stdout, "retyped +69 weights")
        self.assertIn("w68", self.diff("--verbose", form="markdown").stdout)

    def test_dtypes_name_what_a_conversion_changed(self):
        def holding(*kinds):
            return model_of_weights(*(tensor(f"w{index}", kind) for index, kind in enumerate(kinds)))

        for new, cell in {
            ("int8[100]", "int64[2]", "float32[1]"): "float32 -> int8",
            ("float32[300]", "int64[2]"): "float32, int64",
            ("float32[100]",): "float32, int64 -> float32",
        }.items():
            self.pair("m.onnx", holding("float32[100]", "int64[2]"), holding(*new))
            self.assertIn(f"| same | {cell} |", self.diff(form="markdown").stdout.replace("&gt;", ">"))

    def test_a_comment_stays_short_and_keeps_the_worst(self):
        for index in range(200):
            wide = model(graph(inputs={f"@{'<' * 200}{port}": "float32[1]" for port in range(20)}))
            self.pair(f"{'&' * 200}{index}.onnx", network(), wide)
        self.pair("z.onnx", network(), b"\xff")
        comment = self.diff(form="markdown").stdout
        self.assertLess(len(comment.encode()), 65536)
        self.assertRegex(comment, r"---\|\n\| z.onnx \| unreadable")
        self.assertIn("200 changed", comment)
        self.assertNotIn("<<", comment)
        self.assertEqual(self.diff("-j", 1).stdout, self.diff("-j", 7).stdout)

    def test_the_same_paths_are_left_out_of_both(self):
        self.pair("lab/m.onnx", network(), b"\xff")
        self.pair("tmp/m.onnx", network(), None)
        self.pair("web/m.onnx", network(), None)
        self.write("old/.onnx-audit.yaml", "exclude: [web]")
        self.write("new/.onnx-audit.yaml", "exclude: [./lab]")
        self.assertEqual(self.statuses("--exclude", "tmp"), {"web/m.onnx": "removed"})
        self.assertIn("Excluded: lab, tmp.", self.diff("--exclude", "tmp", form="markdown").stdout)
        self.assertEqual(self.statuses("--include", "./t*/*.onnx"), {"tmp/m.onnx": "removed"})
        self.assert_exit(self.diff("--include", "nothing"), 2)
        self.pair(".hidden/m.onnx", network(), None)
        self.assertNotIn(".hidden/m.onnx", self.statuses())
        self.assertEqual(self.statuses("--include", "./.hidden/*.onnx"), {".hidden/m.onnx": "removed"})

    def test_a_link_that_is_moved_changes_the_models_at_its_path(self):
        for side, release in (("old", "v1"), ("new", "v2")):
            self.write(f"{side}/v1/m.onnx", network())
            self.write(f"{side}/v2/m.onnx", network("float16"))
            (self.folder / side / "current").symlink_to(release)
            (self.folder / side / "v1/loop").symlink_to("..")
        self.assertEqual(self.statuses()["current/m.onnx"], "changed")

    def test_a_folder_is_no_part_of_the_one_around_it(self):
        self.write("same.onnx", network())
        entries = self.cli("diff", "old", ".", "--exclude", "new", "--format", "json").json["models"]
        self.assertEqual([(entry["path"], entry["status"]) for entry in entries], [("same.onnx", "alike")])

    def test_mistakes(self):
        (self.folder / "empty").mkdir()
        self.assert_exit(self.cli("diff", "empty", "new"), 0)
        self.assert_exit(self.cli("diff", "empty", "empty", "--allow-empty"), 0)
        for arguments, words in {
            "empty empty": "no model found",
            "missing new": "new is a folder, and missing is not",
            "old new/same.onnx": "two models or two folders",
            "old new --policy missing.yaml": "missing.yaml",
            "old/same.onnx new/same.onnx --exclude x": "these are files",
        }.items():
            result = self.cli("diff", *arguments.split())
            self.assert_exit(result, 2)
            self.assertIn(words, result.stderr)
