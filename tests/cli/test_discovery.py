"""Which models a run takes, and which policy each gets."""

import os
import re

from support.build import model_of_weights, tensor
from support.case import WINDOWS, Case, needs_broken_links

GOOD = model_of_weights(tensor("w", "float32[1]"))
DOUBLE = model_of_weights(tensor("w", "float64[1]"))
SHORT = model_of_weights(tensor("w", "float32[1]", raw=b"x"))


class Folders(Case):
    def paths(self, *arguments):
        return [entry["path"] for entry in self.cli("check", *arguments, "--format", "json").json["models"]]

    def test_the_search_takes_any_letter_case_in_order_and_skips_hidden_folders(self):
        found = ["a b/é.onnx", "b.ONNX", "c/d/e.Onnx", "folder.onnx/f.onnx"]
        for name in [*reversed(found), ".cache/x.onnx", "c/.old/x.onnx", "b.onnx.data", "onnx"]:
            self.write(name, GOOD)
        self.assertEqual(self.paths(), found)
        self.assertEqual(self.paths("./c/"), ["c/d/e.Onnx"])

    def test_what_is_named_is_taken_whatever_its_name(self):
        self.assertEqual(self.paths(self.write("blob", GOOD)), ["blob"])
        self.write(".cache/x.onnx", GOOD)
        self.assertEqual(self.paths(".cache"), [".cache/x.onnx"])

    def test_a_file_name_need_not_be_utf8(self):
        self.write(os.fsdecode(b"\xff.onnx"), GOOD)
        self.assertEqual(self.check(".").entry["status"], "pass")

    def test_a_loop_of_links_ends_and_no_model_comes_twice(self):
        self.write("a/m.onnx", GOOD)
        (self.folder / "a/up").symlink_to("..")
        (self.folder / "a/self").symlink_to("self")
        self.assertEqual(self.paths(), ["a/m.onnx"])
        self.assertEqual(self.paths("a", "a/m.onnx", "./a/m.onnx"), ["a/m.onnx"])

    def test_the_hugging_face_cache_has_links_to_check_and_placeholders_to_skip(self):
        self.write("models--a--b/blobs/1", GOOD)
        self.write("models--a--b/.no_exist/c0ffee/model.onnx", b"")
        (self.folder / "models--a--b/snapshots/c0ffee").mkdir(parents=True)
        (self.folder / "models--a--b/snapshots/c0ffee/model.onnx").symlink_to("../../blobs/1")
        self.assertEqual(self.paths(), ["models--a--b/snapshots/c0ffee/model.onnx"])

    @needs_broken_links
    def test_a_dangling_link_is_not_passed_over(self):
        self.write("good.onnx", GOOD)
        (self.folder / "lost.onnx").symlink_to("gone")
        self.assert_exit(self.check("."), 2)

    def test_exclude(self):
        for name in ("a/m.onnx", "a/m_old.onnx", "vendor/x/m.onnx"):
            self.write(name, GOOD)
        self.assertEqual(self.paths("--exclude", "vendor/**", "--exclude", "**/*_old.onnx"), ["a/m.onnx"])

    def test_an_exclude_that_starts_with_a_dot_names_one_place(self):
        for name in ("test/m.onnx", "models/test/m.onnx"):
            self.write(name, GOOD)
        for pattern in ("./test", "./test/", ".//t*", "./test/m.onnx"):
            for paths in ([], ["models", "test"], ["models/test/m.onnx", "test/m.onnx"]):
                self.assertEqual(self.paths(*paths, "--exclude", pattern), ["models/test/m.onnx"])

    @needs_broken_links
    def test_a_link_that_cannot_be_followed_is_named(self):
        self.write("good.onnx", GOOD)
        links = {"models": "not-mounted/models", "loop": "loop", "through": "good.onnx/x", "left-out": "gone"}
        for name, target in links.items():
            (self.folder / name).symlink_to(target)
        result = self.cli("check", "--exclude", "left-out")
        self.assert_exit(result, 0)
        self.assertEqual(re.findall(r"warning: the link (\S+)", result.stderr), ["loop", "models", "through"])

    def test_no_model_passes_only_when_that_is_allowed(self):
        result = self.cli("check", "--allow-empty", "--format", "json")
        self.assertEqual((result.code, result.json["models"]), (0, []))
        self.assertIn("no model", result.stderr)
        self.assert_exit(self.cli("check", "--allow-empty", "absent.onnx"), 2)

    def test_finding_no_model_is_exit_2(self):
        self.assert_exit(self.cli("check"), 2)
        self.write("m.onnx", GOOD)
        result = self.cli("check", "--exclude", "*.onnx")
        self.assert_exit(result, 2)
        self.assertIn("no model", result.stderr)

    def test_one_bad_model_never_stops_the_others_and_the_highest_code_wins(self):
        names = [self.write("a.onnx", b""), self.write("b.onnx", SHORT), self.write("c.onnx", GOOD)]
        self.assertEqual([entry["status"] for entry in self.check(".").json["models"]], ["unreadable", "fail", "pass"])
        self.assertEqual([self.cli("check", *names[start:]).code for start in range(3)], [2, 1, 0])
        self.assertEqual([self.cli("size", *names[start:]).code for start in range(3)], [2, 0, 0])


class NearestPolicy(Case):
    def statuses(self, *arguments, **options):
        return [entry["status"] for entry in self.check(*arguments, **options).json["models"]]

    def test_each_model_gets_the_nearest_one(self):
        self.write(".onnx-audit.yaml", "extends: mlir-tensorrt")
        self.write("b/.onnx-audit.yaml", "extends: rlx")
        for name in ("a/deep/m.onnx", "b/deep/m.onnx", "c.onnx"):
            self.write(name, DOUBLE)
        self.assertEqual(self.statuses("."), ["fail", "pass", "fail"])
        self.assertEqual(self.statuses("m.onnx", cwd="a/deep"), ["fail"])
        self.assertEqual(self.statuses("-", cwd="a", stdin=DOUBLE), ["fail"])
        self.assertEqual(self.statuses(".", policy="name: lax"), ["pass"] * 3)

    def test_the_search_stops_at_the_repositorys_root(self):
        self.write(".onnx-audit.yaml", "extends: mlir-tensorrt")
        self.write("inner/.git", "gitdir: elsewhere")
        self.write("inner/m.onnx", DOUBLE)
        self.assertEqual(self.statuses("m.onnx", cwd="inner"), ["pass"])
        (self.folder / ".git").rmdir()
        self.assertEqual(self.statuses("inner/m.onnx"), ["pass"])

    def test_a_submodule_keeps_the_outer_policy_however_it_is_named_from_outside(self):
        self.write(".onnx-audit.yaml", "extends: mlir-tensorrt")
        self.write("models/.git", "gitdir: elsewhere")
        self.write("models/m.onnx", DOUBLE)
        self.write("ci/script", "")
        (self.folder / "link").symlink_to("models")
        for path, cwd in (("../models", "ci"), ("models/m.onnx", "."), ("link/m.onnx", "."), ("../link", "ci")):
            self.assertEqual(self.statuses(path, cwd=cwd), ["fail"], path)

    def test_a_search_that_enters_a_nested_repository_keeps_the_outer_policy(self):
        self.write(".onnx-audit.yaml", "extends: mlir-tensorrt")
        for name in ("a", "a/deep", "own"):
            self.write(f"{name}/.git", "gitdir: elsewhere")
            self.write(f"{name}/m.onnx", DOUBLE)
        self.write("own/.onnx-audit.yaml", "extends: rlx")
        self.assertEqual(self.statuses("."), ["fail", "fail", "pass"])
        self.assertEqual(self.statuses("a"), ["fail", "fail"])
        self.assertEqual(self.statuses("a/m.onnx", "."), ["fail", "fail", "pass"])
        self.assertEqual(self.statuses("..", cwd="a"), ["fail", "fail", "pass"])
        self.assertEqual(self.statuses(".", cwd="a"), ["pass", "pass"])

    def test_a_model_is_judged_under_every_policy_through_which_it_is_reached(self):
        self.write("lab/v3/deep/m.onnx", DOUBLE)
        self.write("prod/.onnx-audit.yaml", "extends: mlir-tensorrt")
        for name, target in (("prod/current", "../lab/v3"), ("prod/same", "../lab/v3"), ("lab/v3/back", "../../prod")):
            (self.folder / name).symlink_to(target)
        for paths in (["."], ["lab", "prod"], ["prod", "lab"]):
            entries = self.check(*paths).json["models"]
            self.assertEqual(sorted(entry["status"] for entry in entries), ["fail", "pass"])

    def test_an_empty_one_is_warned_of(self):
        self.write("m.onnx", GOOD)
        self.write("base.yaml", "")
        for text in ("", "# x", "{}", "extends: base.yaml"):
            name = "base" if "base" in text else ".onnx-audit"
            self.write(".onnx-audit.yaml", text)
            result = self.cli("check", "--target", "rlx,onnx")
            self.assert_exit(result, 0)
            self.assertEqual(result.stderr.count(f"warning: {name}.yaml is empty"), 1)

    def test_so_is_one_whose_keys_hold_nothing(self):
        cases = {"dtypes:": True, "rules: {}": True, "version: 1\nlimits:": True, "containers: []": False}
        for text, is_empty in cases.items():
            self.write(".onnx-audit.yaml", text)
            result = self.cli("check", self.write("m.onnx", GOOD))
            self.assertEqual(["is empty" in result.stderr, "Only the ONNX" in result.stdout], [is_empty] * 2, text)

    def test_a_name_that_is_slightly_off_is_warned_of(self):
        near = [".onnx-audit.yaml.txt", ".onnx-audit.yml", ".onnxaudit.yaml", "onnx-audit.yaml"]
        near = [*([] if WINDOWS else [".ONNX-Audit.yaml"]), *near, "onnx_audit.yml"]  # on Windows that is the policy
        for name in [*near, "onnx-audit.xml", "onnx-audit.json", "onnx-audit", "onnx.yaml", "audit.yaml"]:
            self.write(name, "extends: rlx")
        self.write("a/m.onnx", GOOD)
        self.write("b/m.onnx", GOOD)
        self.assertEqual(re.findall(r"warning: (\S+) is not read", self.cli("check").stderr), near)
        self.write(".onnx-audit.yaml", "extends: onnx-audit.yaml")
        self.assertEqual(self.cli("check").stderr, "")

    def test_target_replaces_the_root_and_keeps_the_limits(self):
        self.write(".onnx-audit.yaml", "extends: mlir-tensorrt\nlimits: {weight_bytes: 4}")
        self.assertEqual(self.check(DOUBLE, "--target", "rlx").rules, {"size-limit"})

    def test_one_entry_for_each_target(self):
        self.assertEqual(self.statuses(DOUBLE, "--target", "rlx", "--target", "mlir-tensorrt"), ["pass", "fail"])

    def test_a_broken_one_is_exit_2_never_a_pass(self):
        self.write("a/.onnx-audit.yaml", "dtypes: {denied: [flaot16]}")
        self.write("a/m.onnx", GOOD)
        result = self.cli("check")
        self.assert_exit(result, 2)
        self.assertIn(".onnx-audit.yaml:1:19", result.stderr)

    @needs_broken_links
    def test_a_dangling_link_in_its_place_is_exit_2_too(self):
        (self.folder / ".onnx-audit.yaml").symlink_to("gone.yaml")
        self.assert_exit(self.cli("check", self.write("m.onnx", GOOD)), 2)
