"""The built-in targets: as files, in the manual, and on models from real exporters."""

import re

from support.case import CASES, MODELS, ROOT, Case

TARGETS = sorted(path.stem for path in (ROOT / "targets").glob("*.yaml"))


def facts(finding):
    """A limit that goes unjudged is a note if it is a built-in target's, and a warning if it stands in a file."""
    severity = None if finding["rule"] == "unjudged-limit" else finding["severity"]
    return severity, *map(finding.get, ("rule", "graph", "tensor", "node", "dtype", "suggest"))


def verdicts(result):
    entries = result.json["models"]
    return [(entry["status"], entry.get("complete"), list(map(facts, entry["findings"]))) for entry in entries]


class Targets(Case):
    def failing(self, target):
        entries = self.check(MODELS, "--target", target).json["models"]
        return {re.sub(r".*/|\.onnx$", "", entry["path"]) for entry in entries if entry["status"] != "pass"}

    def test_a_printed_target_is_a_policy_with_the_same_verdicts(self):
        for target in TARGETS:
            with self.subTest(target):
                text = self.cli("targets", target).stdout
                self.assertEqual(text, (ROOT / f"targets/{target}.yaml").read_text())
                built_in = self.check(MODELS, CASES, "--target", target)
                self.assertTrue(verdicts(self.check(MODELS, CASES, policy=text)) == verdicts(built_in))

    def test_the_manual_gives_each_target_with_its_version_and_evidence(self):
        listed = self.cli("targets").stdout
        rows = re.findall(
            r"^\| `([a-z0-9.-]+)` \| (.+?) \| (.+?) \|", (ROOT / "docs/targets.md").read_text().split("\n## ")[0], re.M
        )
        self.assertCountEqual([name for name, _, _ in rows], TARGETS)
        for name, version, evidence in rows:
            self.assertRegex(listed, rf"(?m)^ *{re.escape(name)} .*{re.escape(version)}.* {re.escape(evidence)}( |$)")

    def test_onnx_runtime_refuses_the_three_exported_models_that_it_really_does(self):
        refused = {"llama-bfloat16-external", "resnet-float64", "vit-script-converted-float16"}
        self.assertEqual(self.failing("onnxruntime-cpu-1.26"), refused)

    def test_tensorrt_takes_plain_exports_and_no_integer_operators(self):
        plain = {"bert-script", "llama-script", "lstm-script", "resnet-script", "resnet-float64"}
        foreign = {"bert-script-dynamic-int8", "bert-script-fused", "sklearn-forest", "unet-qoperator-uint8"}
        for target in ("tensorrt-8.6", "tensorrt-10.1", "tensorrt-11.1"):
            with self.subTest(target):
                self.assertEqual(self.failing(target) & (plain | foreign), foreign)
