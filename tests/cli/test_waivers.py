"""Waivers: what they suppress, and when they are reported themselves."""

import datetime

from support.build import graph, model, model_of_weights, node, tensor
from support.case import Case


def bad(*names):
    return model_of_weights(*(tensor(name, "uint16[1]") for name in names))


class WaiverCase(Case):
    def policy(self, *waivers, path=".onnx-audit.yaml", head="extends: rlx"):
        """The first waiver stands at line 3."""
        rows = "".join(f"- {{rule: unsupported-dtype, reason: known, {waiver}}}\n" for waiver in waivers)
        self.write(path, f"{head}\nwaivers:\n{rows}")

    def run_check(self, *arguments, **options):
        return self.cli("check", *arguments, "--format", "json", **options)

    def failing(self, *arguments, **options):
        return [finding["tensor"] for finding in self.run_check(*arguments, **options).findings("unsupported-dtype")]

    def unused(self, *arguments):
        return [finding["line"] for finding in self.run_check(*arguments).findings("unused-waiver")]


class Matching(WaiverCase):
    def test_a_waived_finding_moves_to_suppressed(self):
        self.write("m.onnx", bad("w"))
        self.policy("tensor: w")
        result = self.run_check()
        self.assert_clean(result)
        self.assertEqual([finding["tensor"] for finding in result.entry["suppressed"]], ["w"])

    def test_every_given_key_must_match(self):
        self.write("m.onnx", bad("enc/a.w", "enc/b", "ids[0]", "dec.w"))
        self.policy("tensor: 'enc*.w', dtype: u16", "tensor: 'ids[0]'", "tensor: dec.w, dtype: 'int*'", "node: '*'")
        self.assertEqual(self.failing(), ["enc/b", "dec.w"])

    def test_a_folder_without_its_slash_matches_nothing_and_is_reported(self):
        self.write("nlp/m.onnx", bad("w"))
        self.policy("model: nlp")
        self.assertEqual((self.failing(), self.unused()), (["w"], [3]))

    def test_a_node_is_waived_by_its_name(self):
        nodes = [node("Relu", "x", "a", name="/head/relu"), node("Relu", "a", "y", name="/tail/relu")]
        waiver = "{rule: unsupported-operator, node: '/head/*', reason: plugin}"
        result = self.check(
            model(graph(nodes, {"x": "float32[1]"}, {"y": "float32[1]"})),
            policy=f"operators: {{Relu: none}}\nwaivers: [{waiver}]",
        )
        self.assertEqual([finding["node"] for finding in result.findings()], ["/tail/relu"])

    def test_a_model_is_named_from_the_file_that_holds_the_waiver(self):
        self.write("nlp/deep/a.onnx", bad("deep"))
        self.write("nlp/a.onnx", bad("near"))
        self.policy("model: 'nlp/*.onnx'", path="base.yaml")
        self.write("nlp/.onnx-audit.yaml", "extends: ../base.yaml")
        self.assertEqual(self.failing(), ["deep"])
        self.assertEqual(self.failing("..", cwd="nlp/deep"), ["deep"])

    def test_a_link_to_the_repository_changes_nothing(self):
        self.write("real/m.onnx", bad("w"))
        self.policy("model: m.onnx", path="real/p.yaml")
        (self.folder / "link").symlink_to("real")
        self.assert_clean(self.run_check("link/m.onnx", "--policy", "real/p.yaml"))


class Expiry(WaiverCase):
    def setUp(self):
        super().setUp()
        self.write("m.onnx", bad("w"))

    def test_it_holds_through_its_last_day(self):
        today = datetime.datetime.now(datetime.UTC).date()
        self.policy(f"expires: {today}")
        result = self.run_check(env={"TZ": "UTC-14"})
        if datetime.datetime.now(datetime.UTC).date() == today:
            self.assert_clean(result)

    def test_an_expired_one_waives_nothing_and_is_not_also_unused(self):
        self.policy("expires: 2020-02-29")
        result = self.run_check()
        self.assert_exit(result, 1)
        self.assertEqual(result.rules, {"unsupported-dtype", "expired-waiver"})
        self.assert_finding(result, "expired-waiver", "2020-02-29", "known", file=".onnx-audit.yaml", line=3)

    def test_another_waiver_may_still_hold(self):
        self.policy("expires: 2020-01-01", "expires: 2999-01-01")
        self.assertEqual(self.run_check().rules, {"expired-waiver"})


class Unused(WaiverCase):
    def setUp(self):
        super().setUp()
        self.write("a/m.onnx", bad("a"))
        self.write("b/m.onnx", bad("b"))

    def test_a_whole_run_reports_each_at_its_line(self):
        self.policy("tensor: a", "tensor: gone", "model: deleted.onnx", "model: 'b/**'", "tensor: b")
        self.assertEqual(self.unused(), [4, 5])
        self.assertEqual(self.unused(self.folder), [4, 5])

    def test_a_partial_run_says_nothing_of_the_others(self):
        self.policy("tensor: a", "tensor: b", "model: 'b/**'", "model: b/m.onnx", "model: '*/m.onnx', tensor: b")
        for arguments in (["a"], ["a/m.onnx"], [".", "--exclude", "b/**"]):
            with self.subTest(arguments):
                self.assertEqual(self.unused(*arguments), [])

    def test_a_partial_run_judges_the_waivers_of_its_own_models(self):
        self.policy("model: a/m.onnx, tensor: gone", "model: 'a/*', tensor: gone", "model: 'c/**'", "tensor: a")
        self.assertEqual(self.unused("a"), [3, 4])
        self.assertEqual(self.unused("a/m.onnx"), [3])

    def test_a_policy_beside_the_models_folder_serves_them_all(self):
        self.policy("tensor: a", "tensor: b", "tensor: gone", path="ci/p.yaml")
        self.assertEqual(self.unused("a", "--policy", "ci/p.yaml"), [])
        self.assertEqual(self.unused(".", "--policy", "ci/p.yaml"), [5])

    def test_an_unreadable_model_may_still_need_its_waiver(self):
        self.write("b/m.onnx", b"")
        self.policy("tensor: a", "tensor: b", "model: b/m.onnx", "model: 'a/*', tensor: gone")
        self.assertEqual(self.unused(), [6])

    def test_a_folder_with_an_unreadable_model_below_it_is_not_judged(self):
        self.write("a/deep/m.onnx", b"")
        self.policy("model: 'a/*', tensor: gone", "model: 'b/*', tensor: gone")
        self.assertEqual(self.unused(), [4])

    def test_a_file_that_several_policies_extend_is_judged_once_for_all(self):
        self.policy("tensor: a", "tensor: b", "tensor: gone", path="shared/base.yaml")
        for folder in "ab":
            self.write(f"{folder}/.onnx-audit.yaml", "extends: ../shared/base.yaml")
        (finding,) = self.run_check().findings()
        self.assertEqual((finding["rule"], finding["file"], finding["line"]), ("unused-waiver", "shared/base.yaml", 5))

    def test_a_run_that_cannot_raise_the_finding_does_not_judge_the_waiver(self):
        self.policy("tensor: '?'")
        self.assertEqual(self.unused("--ignore", "unsupported-dtype"), [])
        self.assertEqual(self.unused("--target", "onnx"), [])
        self.write(".onnx-audit.yaml", "waivers: [{rule: nan-value, reason: known}]")
        self.assertEqual(self.unused(), [])
        self.assertEqual(self.unused("--values"), [1])

    def test_its_severity_is_the_policys(self):
        for severity, code, count in (("warning", 0, 1), ("error", 1, 1), ("off", 0, 0)):
            self.policy("tensor: gone", head=f"rules: {{unused-waiver: {severity}}}")
            result = self.run_check()
            self.assertEqual((result.code, len(result.findings())), (code, count))
        self.policy("tensor: gone", head="version: 1")
        self.assert_exit(self.run_check("--fail-on", "warning"), 1)
        self.assert_clean(self.run_check("--ignore", "unused-waiver"))
