"""One policy for a whole repository: `targets`, `exclude`, a waiver's `target`, and `check --quiet`."""

import json
import xml.etree.ElementTree as ET

from support.build import graph, model, model_of_weights, node, tensor
from support.case import Case

SERVER, JETSON = "onnxruntime-cpu-1.26", "tensorrt-10.1"
EXTENDS = "extends: ../.onnx-audit.yaml\n"


def adding(dtype="float32", size=2):
    kind = f"{dtype}[{size}]"
    return model(graph([node("Add", ["x", "w"], "y")], {"x": kind}, {"y": kind}, [tensor("w", kind, [0] * size)]))


SOUND, LARGE = adding(), adding(size=100)
UNSIGNED = adding("uint32")  # ONNX Runtime adds these; TensorRT has no such type


class Repository(Case):
    def verdicts(self, *arguments, **options):
        result = self.cli("check", *arguments, "--format", "json", **options)
        self.assertTrue(result.stdout, result.stderr)
        return [(entry["path"], entry["target"], entry["status"]) for entry in result.json["models"]]

    def paths(self, *arguments, **options):
        return [path for path, _, _ in self.verdicts(*arguments, **options)]


class Targets(Repository):
    def setUp(self):
        super().setUp()
        self.write(".onnx-audit.yaml", f"targets: [{SERVER}, {JETSON}]\nlimits: {{weight_bytes: 100}}")
        self.write("server/.onnx-audit.yaml", f"{EXTENDS}targets: [{SERVER}]")
        self.write("both.onnx", UNSIGNED)
        self.write("server/a.onnx", UNSIGNED)
        self.write("server/large.onnx", LARGE)

    def test_each_folder_is_judged_for_its_own_under_the_roots_limits(self):
        expected = [("both.onnx", SERVER, "pass"), ("both.onnx", JETSON, "fail")]
        expected += [("server/a.onnx", SERVER, "pass"), ("server/large.onnx", SERVER, "fail")]
        self.assertEqual(self.verdicts(), expected)

    def test_the_list_is_as_if_given_with_the_flag(self):
        self.write("limits.yaml", "limits: {weight_bytes: 100}")
        self.write(".onnx-audit.yaml", "extends: limits.yaml\ntargets: ['TensorRT-10.*', OpenVINO, tensorrt-10.1]")
        listed = self.cli("check", "both.onnx", "--format", "json").json
        self.write(".onnx-audit.yaml", "extends: limits.yaml")
        given = self.cli("check", "both.onnx", "--format", "json", "--target", "tensorrt-10.*,openvino").json
        self.assertEqual(listed, given)

    def test_the_flag_beats_the_list_and_null_drops_it(self):
        self.assertEqual({target for _, target, _ in self.verdicts("--target", "rlx")}, {"rlx"})
        self.write("server/.onnx-audit.yaml", f"{EXTENDS}targets: null")
        self.assertEqual(self.verdicts("server/large.onnx"), [("server/large.onnx", "onnx", "fail")])

    def test_every_format_follows(self):
        self.write("plain/.onnx-audit.yaml", "")
        self.write("plain/m.onnx", SOUND)
        self.write("server/broken.onnx", b"\xff")
        text = self.cli("check").stdout
        self.assertRegex(text, rf"model +{SERVER} +{JETSON} +onnx\nboth.onnx +pass +FAIL, .* -\n")
        self.assertRegex(text, r"\nserver/a.onnx +pass +- +-\nserver/broken.onnx +unreadable +- +-\n")
        for form in ("text", "markdown"):
            report = self.cli("check", "--format", form).stdout
            self.assertIn("5 models, 6 verdicts: 3 passed, 2 failed, 1 unreadable", report)
            self.assertIn("Only the ONNX specification applied to 1 of the 5 models", report)
        self.assertEqual(len(ET.fromstring(self.cli("check", "--format", "junit").stdout).findall(".//testcase")), 6)
        for form in ("sarif", "gitlab", "github"):
            self.assertIn(JETSON, self.cli("check", "--format", form).stdout)

    def test_a_column_of_releases_takes_models_that_have_only_some(self):
        self.write(".onnx-audit.yaml", "targets: ['onnxruntime-cpu-*']")
        text = self.cli("check").stdout
        self.assertRegex(text, r"model +onnxruntime-cpu\nboth.onnx +\S.*\nserver/a.onnx +pass\n")
        self.assertIn(f"server/a.onnx: PASS for {SERVER}", text)

    def test_a_baseline_for_one_target_stays_good_and_accepts_nothing_of_another(self):
        entry = {"model": "server/large.onnx", "target": SERVER, "rule": "size-limit", "key": "weight_bytes"}
        self.write("old.json", json.dumps({"version": 1, "entries": [entry | {"severity": "error", "figure": 400}]}))
        self.write("server/.onnx-audit.yaml", EXTENDS)
        verdicts = self.verdicts("server/large.onnx", "--baseline", "old.json")
        self.assertEqual([verdict[1:] for verdict in verdicts], [(SERVER, "pass"), (JETSON, "fail")])
        self.assert_exit(self.cli("check", "--write-baseline", "old.json"), 0)
        self.assert_exit(self.cli("check", "--baseline", "old.json"), 0)

    def test_a_list_that_would_weaken_the_gate_is_refused(self):
        self.write("cpu.yaml", f"targets: [{SERVER}]")
        for policy, words in {
            "targets: []": "1:10: targets is empty",
            "targets:": "targets",
            f"targets: {SERVER}": "list",
            "targets: [rlx, tensort-10.1]": "1:16: targets",
            "targets: ['tvm-*']": "no target matches",
            "targets: [cpu.yaml]": "give a file with extends",
            "exclude: [models, '!models/prod']": "cannot take a path back in",
            "target: [rlx]": "did you mean 'targets'?",
            "extends: rlx\nfallback: cpu.yaml": "cpu.yaml:1:10: a fallback is one runtime",
            "waivers: [{rule: size-limit, reason: r, target: tensort}]": "unknown target 'tensort'",
        }.items():
            result = self.check(SOUND, policy=policy)
            self.assert_exit(result, 2)
            self.assertIn(words, result.stderr)

    def test_a_lost_target_or_limit_is_warned_of(self):
        self.assertEqual(self.cli("check").stderr, "")
        self.write("server/.onnx-audit.yaml", f"extends: rlx\ntargets: [{SERVER}]")
        for words in ("with `extends: ../.onnx-audit.yaml`", "judged for rlx"):
            self.assertEqual(self.cli("check").stderr.count(words), 1)
        self.write("server/.onnx-audit.yaml", f"extends: {SERVER}")
        self.assertIn("server/.onnx-audit.yaml does not extend .onnx-audit.yaml", self.cli("check").stderr)
        self.write("server/.onnx-audit.yaml", f"extends: null\ntargets: [{SERVER}]")
        self.assertEqual(self.cli("check").stderr, "")

    def test_a_lost_limit_is_warned_of_where_no_file_has_targets(self):
        self.write("shared.yaml", "limits: {weight_bytes: 100}")
        self.write(".onnx-audit.yaml", "extends: shared.yaml")
        for policy, warnings in {
            f"extends: {SERVER}": 1,
            f"extends: {SERVER}\nlimits: {{weight_bytes: 1 GB}}": 0,
            "extends: ../shared.yaml": 0,
            f"{EXTENDS}limits: {{weight_bytes: null}}": 0,
        }.items():
            self.write("server/.onnx-audit.yaml", policy)
            self.assertEqual(self.cli("check").stderr.count("does not extend"), warnings, policy)

    def test_a_folder_that_only_lists_targets_keeps_the_limits_above_it(self):
        self.write("server/.onnx-audit.yaml", f"targets: [{SERVER}]")
        self.write("server/a/b/.onnx-audit.yaml", "targets: [rlx]")
        self.write("server/a/b/large.onnx", LARGE)
        expected = [("server/a/b/large.onnx", "rlx", "fail"), ("server/large.onnx", SERVER, "fail")]
        self.assertEqual(self.verdicts("server/a", "server/large.onnx"), expected)
        for arguments in ([], ["--policy", ".onnx-audit.yaml"]):
            self.assertEqual(self.verdicts(*arguments, cwd="server/a/b"), [("large.onnx", "rlx", "fail")])
        self.assertEqual(self.cli("check").stderr, "")

    def test_it_inherits_nothing_across_a_repository_or_under_another_name(self):
        self.write("server/gate.yaml", f"targets: [{SERVER}]")
        self.assert_exit(self.cli("check", "server", "--policy", "server/gate.yaml"), 0)
        self.write("server/.onnx-audit.yaml", f"extends: null\ntargets: [{SERVER}]")
        self.assert_exit(self.cli("check", "server"), 0)
        self.write("server/.onnx-audit.yaml", f"targets: [{SERVER}]")
        self.write("server/.git/HEAD", "")
        result = self.cli("check", cwd="server")
        self.assertEqual((result.code, result.stderr), (0, ""))
        self.assertIn("does not extend", self.cli("check").stderr)

    def test_a_fault_in_a_shared_policy_is_told_once(self):
        self.write(".onnx-audit.yaml", "")
        self.write("server/.onnx-audit.yaml", f"targets: [{SERVER}]")
        self.assertEqual(self.cli("check").stderr.count("is empty"), 1)
        self.write(".onnx-audit.yaml", "limit: {}")
        result = self.cli("check", "server")
        self.assert_exit(result, 2)
        self.assertIn(" .onnx-audit.yaml:1:1: ", result.stderr)


class Waivers(Repository):
    def waive(self, target, start=f"targets: [{SERVER}, {JETSON}]"):
        waiver = f"{{rule: size-limit, reason: r, target: '{target}'}}"
        self.write(".onnx-audit.yaml", f"{start}\nlimits: {{weight_bytes: 100}}\nwaivers: [{waiver}]")
        self.write("m.onnx", LARGE)

    def unused(self, *arguments):
        return self.cli("check", "--format", "json", *arguments).findings("unused-waiver")

    def test_it_waives_for_its_targets_alone(self):
        for target in (JETSON, "tensorrt-*", "TensorRT"):
            self.waive(target)
            self.assertEqual([status for _, _, status in self.verdicts()], ["fail", "pass"])
            self.assertEqual(self.unused(), [])

    def test_it_is_unused_only_if_the_run_had_the_policys_targets(self):
        self.waive("openvino-*")
        self.assertIn("target 'openvino-*'", self.unused()[0]["message"])
        self.waive(JETSON)
        self.assertEqual(self.unused("--target", SERVER), [])
        self.waive(JETSON, start="")
        self.assertEqual(self.unused("--target", SERVER), [])


class Exclude(Repository):
    MODELS = ("a/test/m.onnx", "a/x.onnx", "test/m.onnx", "x.onnx")

    def setUp(self):
        super().setUp()
        for path in self.MODELS:
            self.write(path, SOUND)

    def test_globs_are_those_of_the_flag_from_any_working_folder(self):
        for glob in ("test", "./test", "test/", "a/*.onnx", "**/m.onnx", "x.*", "a/**"):
            self.write(".onnx-audit.yaml", "name: n")
            expected = self.paths("--exclude", glob)
            self.assertLess(len(expected), len(self.MODELS))
            self.write(".onnx-audit.yaml", f"exclude: ['{glob}']")
            self.assertEqual(self.paths(), expected, glob)
            self.assertEqual(self.paths(*self.MODELS), expected, glob)
            self.assertEqual([path.removeprefix("../") for path in self.paths("..", cwd="a")], expected, glob)

    def test_a_leading_slash_is_the_policys_folder(self):
        self.write(".onnx-audit.yaml", "exclude: [/test, /x.onnx]")
        self.assertEqual(self.paths(), ["a/test/m.onnx", "a/x.onnx"])

    def test_a_list_reaches_all_below_its_folder_and_nothing_beside_it(self):
        self.write(".onnx-audit.yaml", "exclude: [a/x.onnx]")
        self.write("a/.onnx-audit.yaml", "exclude: [test]")
        self.assertEqual(self.paths(), ["test/m.onnx", "x.onnx"])
        self.assertEqual(self.paths(*self.MODELS), ["test/m.onnx", "x.onnx"])

    def test_a_policy_above_the_repository_excludes_nothing(self):
        self.write(".onnx-audit.yaml", "exclude: [x.onnx]")
        self.write("a/.git/HEAD", "")
        self.write("a/.onnx-audit.yaml", "name: n")
        self.assertEqual(self.paths(cwd="a"), ["test/m.onnx", "x.onnx"])

    def test_what_is_left_out_is_said(self):
        self.write(".onnx-audit.yaml", "exclude: [test]")
        self.assertEqual(self.cli("check", "--format", "json").json["excluded"], ["a/test", "test"])
        for form in ("text", "markdown"):
            report = self.cli("check", "--format", form).stdout
            self.assertIn("Excluded: a/test, test.", report)
            self.assertIn("Only the ONNX specification applied", report)
        (run,) = self.cli("check", "--format", "sarif").json["runs"]
        (note,) = run["invocations"][0]["toolExecutionNotifications"]
        self.assertEqual(note["message"]["text"], "Excluded: a/test, test.")
        self.assertIn("Excluded: a/test, test.", self.cli("size", ".").stdout)
        self.assertEqual(self.cli("size", ".", "--format", "json").json["excluded"], ["a/test", "test"])
        self.assertNotIn("Excluded", self.cli("size", ".", "--format", "csv").stdout)
        result = self.cli("check", "test/m.onnx", "--exclude", "other")
        self.assert_exit(result, 2)
        self.assertIn("`exclude` leaves none", result.stderr)

    def test_other_commands_take_what_they_are_given(self):
        self.write(".onnx-audit.yaml", "exclude: [test]")
        for command, path in (("list", "test/m.onnx"), ("size", "test/m.onnx"), ("size", "test")):
            self.assertEqual(self.report(command, path).entry["path"], "test/m.onnx")
        self.assertEqual(self.report("size", "a").entry["path"], "a/x.onnx")

    def test_the_waivers_and_entries_of_an_excluded_model_are_not_stale(self):
        limit = "limits: {weight_bytes: 1}\n"
        self.write(".onnx-audit.yaml", limit)
        self.cli("check", "--write-baseline", "b.json")
        before = (self.folder / "b.json").read_text()
        waivers = "waivers:\n- {rule: rank-limit, reason: a, model: test/}\n- {rule: rank-limit, reason: b}"
        self.write(".onnx-audit.yaml", f"{limit}exclude: [test]\n{waivers}")
        result = self.cli("check", "--write-baseline", "b.json", "--format", "json")
        self.assertEqual([finding["line"] for finding in result.findings("unused-waiver")], [5])
        self.assertEqual((result.json["summary"]["mended"], (self.folder / "b.json").read_text()), (0, before))

    def test_a_file_that_is_read_only_for_its_globs_is_not_written_over(self):
        self.write("base.yaml", "exclude: [test]")
        self.write(".onnx-audit.yaml", "extends: base.yaml")
        self.write("a/.onnx-audit.yaml", "name: n")
        self.assert_exit(self.cli("check", "a", "--output", "json=base.yaml"), 2)
        self.assertEqual((self.folder / "base.yaml").read_text(), "exclude: [test]")


class Quiet(Repository):
    def test_a_line_for_each_model_that_does_not_pass(self):
        self.write(".onnx-audit.yaml", f"targets: [{SERVER}, {JETSON}]\nlimits: {{weight_bytes: 100}}")
        self.write("sound.onnx", SOUND)
        result = self.cli("check", "--quiet")
        self.assertEqual((result.code, result.stdout, result.stderr), (0, "", ""))
        for name, contents in {"broken": b"\xff", "large": LARGE, "unsigned": UNSIGNED}.items():
            self.write(f"{name}.onnx", contents)
        result = self.cli("check", "-q", "--output", "text=full.txt")
        self.assert_exit(result, 2)
        broken, large, unsigned = result.stdout.splitlines()
        self.assertRegex(broken, "^broken.onnx: NOT AUDITED: .")
        self.assertEqual(large, f"large.onnx: FAIL for {SERVER}, {JETSON}: size-limit")
        self.assertRegex(unsigned, f"^unsigned.onnx: FAIL for {JETSON}: unsupported-dtype")
        self.assertIn("sound.onnx: PASS", (self.folder / "full.txt").read_text())

    def test_neither_a_failure_nor_an_empty_gate_is_silent(self):
        self.write("m.onnx", SOUND)
        self.assertIn("only the ONNX specification applied", self.cli("check", "-q").stderr)
        self.write(".onnx-audit.yaml", "waivers: [{rule: size-limit, reason: r, expires: 2001-01-01}]")
        result = self.cli("check", "-q", "--fail-on", "warning")
        self.assert_exit(result, 1)
        self.assertRegex(result.stdout, r"^.onnx-audit.yaml:1: FAIL: expired-waiver: .*\n$")


class Habits(Repository):
    def test_a_search_says_once_what_it_passed_over(self):
        for name in ("m.onnx", "a.ORT", "b/c.tar.gz", "b/d.zip", "e.onnx.gz", "left/out.ort", "notes.txt"):
            self.write(name, SOUND)
        result = self.cli("check", "--exclude", "left")
        self.assert_exit(result, 0)
        self.assertRegex(result.stderr, r"^.*passed over a.ORT, b/c.tar.gz, b/d.zip and 1 more\n$")

    def test_names_are_taken_in_any_letter_case(self):
        result = self.cli("check", self.write("m.onnx", SOUND), "-t", "TensorRT-10.1", "--format", "JSON")
        self.assertEqual(result.entry["target"], JETSON)
        self.assertEqual(self.check(SOUND, policy="extends: TensorRT-10.1").entry["target"], JETSON)
        self.write("RLX", "extends: tensorrt-10.1")
        self.assertEqual(self.check(model_of_weights(), policy="extends: RLX").entry["target"], JETSON)

    def test_shapes_are_taken_as_trtexec_writes_them(self):
        both = model(graph(inputs={"x": "float32[a, b]", "in:0": "float32[c]"}))
        for flags in (["x:1x3,in:0:4"], ["'in:0':4,x:1x3"], ["x:1,3", "in:0=4"]):
            tensors = self.report("list", both, *(f"--shape={flag}" for flag in flags)).tensors
            self.assertEqual([tensors[name]["shape"] for name in ("x", "in:0")], [[1, 3], [4]])
