"""The built-in targets: as files, in the manual, and on models from real exporters."""

import re

import yaml

from support.case import CASES, MODELS, ROOT, Case

TARGETS = sorted(path.stem for path in (ROOT / "targets").glob("*.yaml"))


def facts(finding):
    """A limit that goes unjudged is a note if it is a built-in target's, and a warning if it stands in a file."""
    severity = None if finding["rule"] == "unjudged-limit" else finding["severity"]
    return severity, *map(finding.get, ("rule", "graph", "tensor", "node", "dtype", "suggest"))


def verdicts(result):
    entries = result.json["models"]
    return [(entry["status"], entry.get("complete"), list(map(facts, entry["findings"]))) for entry in entries]


def merged(parent, child):
    if not isinstance(parent, dict) or not isinstance(child, dict):
        return child
    both = parent | {key: merged(parent.get(key), value) for key, value in child.items()}
    return {key: value for key, value in both.items() if value is not None}


def whole_target(name):
    stated = yaml.load((ROOT / f"targets/{name}.yaml").read_text(), yaml.CSafeLoader)
    if "extends" not in stated:
        return stated
    parent = whole_target(stated.pop("extends"))
    if parent["name"].rpartition("-")[0] != name.rpartition("-")[0]:
        stated["runtime"]["refuses"][:0] = parent["runtime"]["refuses"]
    return merged(parent, stated)


class Targets(Case):
    def failing(self, target):
        entries = self.check(MODELS, "--target", target).json["models"]
        return {re.sub(r".*/|\.onnx$", "", entry["path"]) for entry in entries if entry["status"] != "pass"}

    def test_a_printed_target_is_a_policy_with_the_same_verdicts(self):
        for target in TARGETS:
            with self.subTest(target):
                text = self.cli("targets", target).stdout
                self.assertNotIn("\nextends:", text)
                built_in = self.check(MODELS, CASES, "--target", target)
                self.assertTrue(verdicts(self.check(MODELS, CASES, policy=text)) == verdicts(built_in))

    def test_a_printed_target_is_its_file_merged_into_the_one_that_it_extends(self):
        for target in TARGETS:
            with self.subTest(target):
                text, stated = self.cli("targets", target).stdout, (ROOT / f"targets/{target}.yaml").read_text()
                if not re.search(r"(?m)^extends:|2147483647\]", stated):
                    self.assertEqual(text, stated)
                whole = whole_target(target)
                limits = whole.get("limits", {}).get("opsets", {})
                for name, kernels in whole.get("operators", {}).items():
                    limit = limits.get(name.rpartition(".")[0] or "ai.onnx")
                    for kernel in kernels if limit and isinstance(kernels, list) else []:
                        if isinstance(kernel, dict) and kernel.get("opsets", [0, 0])[1] == 2**31 - 1:
                            kernel["opsets"][1] = limit[1]
                self.assertTrue(yaml.load(text, yaml.CSafeLoader) == whole)

    def test_a_name_without_a_version_is_the_newest_release(self):
        self.assertIn("\nname: onnxruntime-cpu-1.31\n", self.cli("targets", "onnxruntime-cpu").stdout)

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
