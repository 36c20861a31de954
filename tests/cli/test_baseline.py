"""The baseline, and the fingerprints of findings."""

import json
import re
import shutil

from support.build import external, graph, model, model_of_weights, node, tensor
from support.case import ROOT, WINDOWS, Case, needs_broken_links


def bad(*names, elements=1):
    return model_of_weights(*(tensor(name, f"uint16[{elements}]") for name in names))


class BaselineCase(Case):
    def setUp(self):
        super().setUp()
        self.write(".onnx-audit.yaml", "extends: rlx")
        self.write("a/m.onnx", bad("w", "v"))
        self.write("b/m.onnx", bad("w"))

    def accept(self, *arguments):
        self.assert_exit(self.cli("check", *arguments, "--write-baseline", "base.json"), 0)

    def gate(self, *arguments, baseline="base.json", **options):
        return self.cli("check", *arguments, "--baseline", baseline, "--format", "json", **options)

    def entries(self, *fields, name="base.json"):
        rows = json.loads((self.folder / name).read_text())["entries"]
        return [" ".join(row[field] for field in fields or ("model", "tensor")) for row in rows]


class Suppressing(BaselineCase):
    def test_only_what_is_new_fails(self):
        self.accept()
        self.assert_clean(self.gate())
        self.write("b/m.onnx", bad("v", "w"))
        self.write("c.onnx", bad("w"))
        result = self.gate()
        self.assert_exit(result, 1)
        self.assertEqual(
            {
                entry["path"]: ([finding["tensor"] for finding in entry["findings"]], len(entry["suppressed"]))
                for entry in result.json["models"]
            },
            {"a/m.onnx": ([], 2), "b/m.onnx": (["v"], 1), "c.onnx": (["w"], 0)},
        )

    def test_it_holds_from_any_folder_and_in_any_checkout_with_or_without_git(self):
        self.accept()
        self.assert_clean(self.gate("m.onnx", "../b", baseline="../base.json", cwd="a"))
        shutil.copytree(self.folder, self.folder / "copy", ignore=shutil.ignore_patterns(".git", "copy"))
        self.assert_clean(self.gate(self.folder / "copy", baseline="copy/base.json"))
        (self.folder / ".git").rmdir()
        self.assert_clean(self.gate("m.onnx", baseline="../base.json", cwd="b"))

    def test_another_target_is_not_covered(self):
        self.accept()
        self.assert_exit(self.gate("--target", "mlir-tensorrt"), 1)

    def test_a_limit_fails_again_when_its_figure_grows(self):
        self.write(".onnx-audit.yaml", "limits: {weight_bytes: 10}")
        self.write("b/m.onnx", bad("w", elements=100))
        self.accept()
        for elements, code in ((100, 0), (99, 0), (101, 1)):
            self.write("b/m.onnx", bad("w", elements=elements))
            self.assert_exit(self.gate(), code)
        self.assert_finding(self.gate(), "size-limit", "202", "200")

    def test_a_note_that_becomes_a_warning_counts_again_unless_the_policy_raised_it(self):
        self.write(".onnx-audit.yaml", "dtypes: {converted: {int64: int32}}")
        self.write("c.onnx", model_of_weights(tensor("w", "int64[1]", [1])))
        self.accept()
        self.write("c.onnx", model_of_weights(tensor("w", "int64[1]", [2**40])))
        self.assert_finding(self.gate(), "converted-dtype", "only as a note")
        self.write(".onnx-audit.yaml", "dtypes: {converted: {int64: int32}}\nrules: {converted-dtype: error}")
        self.assertNotIn("converted-dtype", self.gate().rules)

    def test_one_entry_covers_only_as_many_alike_findings_as_there_were(self):
        self.write("b/m.onnx", bad("\n", "\\n"))
        self.accept()
        self.assert_clean(self.gate())
        self.write("b/m.onnx", bad("\n"))
        self.accept()
        self.write("b/m.onnx", bad("\n", "\\n"))
        self.assertEqual(len(self.gate().findings()), 1)

    def test_any_name_survives_the_file(self):
        self.write("é.onnx" if WINDOWS else 'é "x"\n.onnx', bad(b"\xff\x00", '"\\', "\u202e😀", "\x01" * 500_000))
        self.accept()
        self.assertTrue((self.folder / "base.json").read_bytes().isascii())
        self.assert_clean(self.gate())

    def test_an_entry_that_holds_a_runners_command_unescaped_still_matches(self):
        self.write("b/m.onnx", bad("##vso[x]"))
        self.accept()
        self.write("base.json", (self.folder / "base.json").read_text().replace("\\\\x5b", "["))
        self.assertIn("b/m.onnx ##vso[x]", self.entries())
        self.assert_clean(self.gate())

    def test_it_opens_after_windows_tools_have_saved_it(self):
        self.accept()
        text = json.dumps(json.loads((self.folder / "base.json").read_text()), indent=4).replace("\n", "\r\n")
        for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32"):
            self.write("base.json", text.encode(encoding))
            self.assert_clean(self.gate())

    def test_a_missing_or_damaged_file_stops_the_run(self):
        self.assert_exit(self.gate(), 2)
        self.write("base.json", '{"version": 1,\n"entries": [')
        result = self.gate()
        self.assert_exit(result, 2)
        self.assertIn("base.json:2:13", result.stderr)

    def test_the_version_1_sample_still_suppresses_its_findings(self):
        shutil.copy(ROOT / "testdata/formats/baseline-v1.json", self.folder / "base.json")
        self.write(".onnx-audit.yaml", "extends: rlx\nlimits: {weight_bytes: 1}")
        self.write("models/café.onnx", bad("line\nbreak", elements=4))
        result = self.gate("models")
        self.assert_clean(result)
        self.assertEqual(len(result.entry["suppressed"]), 2)

    def test_mended_findings_are_counted_for_the_models_of_the_run(self):
        self.accept()
        self.write("a/m.onnx", bad("w"))
        (self.folder / "b/m.onnx").unlink()
        for path, mended in ((".", 2), ("a", 1)):
            summary = self.cli("check", path, "--baseline", "base.json", "--format", "markdown").stdout
            self.assertIn(f"; {mended} fixed", summary)


class Worsening(BaselineCase):
    def assert_accepts(self, policy, make, stored, accepted, refused, *arguments):
        self.write(".onnx-audit.yaml", policy)
        self.write("c.onnx", make(stored))
        self.accept("c.onnx", *arguments)
        for case in (stored, *accepted, *refused):
            self.write("c.onnx", make(case))
            with self.subTest(stored=stored, case=case):
                self.assert_exit(self.gate("c.onnx", "--fail-on=warning", *arguments), int(case in refused))

    def drop_figures(self):
        self.write("base.json", re.sub(r', "figure": \d+', "", (self.folder / "base.json").read_text()))

    def test_an_opset_counts_again_further_out_or_on_the_other_side_of_the_range(self):
        def make(opset):
            return model(graph([node("Relu", "x", "y")], {"x": "float32[1]"}), opset=opset)

        policy = "limits: {opsets: {ai.onnx: [9, 20]}}"
        self.assert_accepts(policy, make, 21, [], [7, 22])
        self.assert_accepts(policy, make, 7, [8], [6, 21])
        self.drop_figures()
        for opset, code in ((7, 0), (21, 1)):
            self.write("c.onnx", make(opset))
            self.assert_exit(self.gate("c.onnx"), code)

    def test_more_dynamic_axes_count_again_unless_the_entry_has_no_figure(self):
        def make(dims):
            return model(graph(inputs={"x": "float32" + dims}))

        self.assert_accepts("limits: {static_shapes: true}", make, "[n,c,8,8]", ["[n,3,8,8]"], ["", "[n,c,h,w]"])
        self.drop_figures()
        self.assert_clean(self.gate("c.onnx"))

    def test_more_values_that_overflow_or_are_nan_count_again(self):
        for value in (1e300, float("nan")):

            def make(count, value=value):
                return model_of_weights(tensor("w", "float64[4]", [value] * count + [1] * (4 - count)))

            self.assert_accepts("dtypes: {converted: {float64: float32}}", make, 2, [1], [3], "--values")


class Unjudged(BaselineCase):
    def assert_kept(self, rule, *arguments, mended=0):
        """The rule's entries outlast a run that cannot judge them."""
        before = self.entries("model", "rule").count(f"c.onnx {rule}")
        self.assertGreater(before, mended)
        self.assertEqual(self.gate(*arguments).json["summary"]["mended"], mended)
        self.accept(*arguments)
        self.assertEqual(self.entries("model", "rule").count(f"c.onnx {rule}"), before - mended)

    def test_absent_data_keeps_its_entries_while_a_fixed_weight_loses_its_own(self):
        def make(inline):
            return model_of_weights(external("far", "int64[1]", "data"), tensor("near", "int64[1]", [inline]))

        self.write(".onnx-audit.yaml", "dtypes: {converted: {int64: int32}}")
        self.write("c.onnx", make(2**40))
        self.write("data", (2**40).to_bytes(8, "little"))
        self.accept()
        (self.folder / "data").unlink()
        self.assert_kept("value-overflow", "--ignore", "external-data")
        self.write("c.onnx", make(1))
        self.assert_kept("value-overflow", "--ignore", "external-data", mended=1)

    def test_a_node_that_is_not_judged_keeps_its_entries_while_a_fixed_one_loses_its_own(self):
        def make(inline):
            nodes = [node("Add", ["x", name], f"{name}_sum") for name in ("far", "near")]
            weights = [external("far", "int8[1]", "data"), tensor("near", "int8[1]", [inline])]
            return model(graph(nodes, {"x": "int8[1]"}, weights=weights))

        self.write(".onnx-audit.yaml", "operators: {Add: [{input1: {values: [0]}}]}")
        self.write("c.onnx", make(1))
        self.write("data", b"\1")
        self.accept()
        (self.folder / "data").unlink()
        self.write("c.onnx", make(0))
        self.assert_kept("unsupported-operand", "--ignore", "external-data", mended=1)

    def test_a_renamed_dimension_mends_no_limit(self):
        def make(dimension):
            return model(graph([node("Relu", "x", "y")], {"x": f"float32[{dimension},8]"}, {"y": None}))

        self.write(".onnx-audit.yaml", "dims: {batch: 8}\nlimits: {tensor_elements: 10, activation_bytes: 100}")
        self.write("c.onnx", make("batch"))
        self.accept()
        self.write("c.onnx", make("n"))
        self.assert_kept("size-limit")
        self.assert_kept("size-limit", "--ignore", "unjudged-limit")
        self.assertEqual(self.gate("--dim", "n=1", "--ignore", "unjudged-limit").json["summary"]["mended"], 3)

    def test_a_tensor_that_lost_its_type_is_not_mended(self):
        def make(maker):
            return model(graph([maker], {"x": "float32[1]"}), opset={"": 21, "my": 1})

        self.write(".onnx-audit.yaml", "dtypes: {denied: [float64]}")
        self.write("c.onnx", make(node("Cast", "x", "y", to=11)))
        self.accept()
        self.write("c.onnx", make(node("Mystery", "x", "y", domain="my")))
        self.assert_kept("unsupported-dtype")

    @needs_broken_links
    def test_a_model_behind_a_broken_link_is_not_mended(self):
        self.accept()
        shutil.rmtree(self.folder / "b")
        (self.folder / "b").symlink_to("not-mounted")
        self.assertEqual(self.gate().json["summary"]["mended"], 0)
        self.accept()
        self.assertIn("b/m.onnx w", self.entries())

    def test_a_waiver_of_what_was_not_judged_is_not_called_unused(self):
        policy = "dtypes: {converted: {int64: int32}}\nwaivers: [{rule: value-overflow, reason: r}]"
        self.write(".onnx-audit.yaml", policy)
        self.write("c.onnx", model_of_weights(external("w", "int64[1]", "data")))
        self.assertNotIn("unused-waiver", self.check(".", "--ignore", "external-data").rules)
        self.write("data", bytes(8))
        self.assertIn("unused-waiver", self.check(".").rules)


class Writing(BaselineCase):
    def test_it_is_sorted_whatever_the_order_of_the_run(self):
        self.accept("b", "a", "b/m.onnx")
        self.assertEqual(self.entries(), ["a/m.onnx v", "a/m.onnx w", "b/m.onnx w"])
        first = (self.folder / "base.json").read_text()
        self.accept()
        self.assertEqual((self.folder / "base.json").read_text(), first)

    def test_a_partial_run_keeps_the_entries_of_the_rest(self):
        self.accept()
        self.write("a/m.onnx", bad("new"))
        for arguments in (["a"], [".", "--exclude", "b/**"], ["--ignore", "unsupported-dtype"], ["--target", "onnx"]):
            self.accept(*arguments)
            self.assertEqual(self.entries(), ["a/m.onnx new", "b/m.onnx w"])

    def test_a_new_file_starts_from_the_given_baseline(self):
        self.accept()
        self.assert_exit(self.cli("check", "a", "--baseline", "base.json", "--write-baseline", "a/next.json"), 0)
        self.assertEqual(self.entries(name="a/next.json"), ["../b/m.onnx w", "m.onnx v", "m.onnx w"])

    def test_a_deleted_model_leaves_once_its_folder_is_searched(self):
        self.accept()
        shutil.rmtree(self.folder / "b")
        self.accept("a")
        self.assertIn("b/m.onnx w", self.entries())
        self.accept()
        self.assertNotIn("b/m.onnx w", self.entries())

    def test_an_unreadable_model_is_never_accepted_and_keeps_its_entries(self):
        self.accept()
        self.write("b/m.onnx", b"")
        self.assert_exit(self.cli("check", "--write-baseline", "base.json"), 2)
        self.assertEqual(self.entries("model", "rule")[2:], ["b/m.onnx unsupported-dtype"])
        self.assert_exit(self.gate(), 2)

    def test_a_model_that_dvc_has_not_pulled_keeps_its_entries(self):
        self.accept()
        (self.folder / "b/m.onnx").rename(self.folder / "b/m.onnx.dvc")
        self.assert_exit(self.cli("check", "--write-baseline", "base.json"), 2)
        self.assertIn("b/m.onnx w", self.entries())

    def test_a_waived_finding_is_not_stored_so_that_its_waiver_can_expire(self):
        self.write(".onnx-audit.yaml", "extends: rlx\nwaivers: [{rule: unsupported-dtype, tensor: w, reason: r}]")
        self.accept()
        self.assertEqual(self.entries(), ["a/m.onnx v"])

    def test_a_file_that_is_no_baseline_is_not_overwritten(self):
        self.assert_exit(self.cli("check", "--write-baseline", "a/m.onnx"), 2)
        self.assertEqual((self.folder / "a/m.onnx").read_bytes(), bad("w", "v"))


class Fingerprints(BaselineCase):
    def fingerprints(self, *arguments, **options):
        result = self.cli("check", *arguments, "--format", "json", **options)
        return [finding["fingerprint"] for finding in result.findings()]

    def test_they_are_unique_even_for_alike_findings_and_nested_repositories(self):
        self.write("b/m.onnx", bad("w", "w"))
        for folder in "ab":
            (self.folder / folder / ".git").mkdir()
        found = self.fingerprints("--target", "rlx", "--target", "mlir-tensorrt")
        self.assertGreaterEqual(len(found), 6)
        self.assertEqual(len(set(found)), len(found))

    def test_they_ignore_messages_order_and_other_findings(self):
        (before,) = self.fingerprints("b")
        self.write(".onnx-audit.yaml", "extends: rlx\nname: renamed\ndtypes: {suggest: {uint16: int64}}")
        self.write("b/m.onnx", bad("first", "w", elements=9))
        self.assertEqual(self.fingerprints()[-1], before)

    def test_they_ignore_the_working_folder_in_and_out_of_a_repository(self):
        self.write(".onnx-audit.yaml", "extends: rlx\nwaivers: [{rule: alignment, reason: r}]")
        inside = self.fingerprints()
        self.assertEqual(self.fingerprints("..", cwd="b"), inside)
        (self.folder / ".git").rmdir()
        self.assertEqual(self.fingerprints(self.folder, cwd="a"), inside)
        (self.folder / ".onnx-audit.yaml").unlink()
        self.assertEqual(self.fingerprints("b", "--target=rlx"), self.fingerprints("m.onnx", "--target=rlx", cwd="b"))
