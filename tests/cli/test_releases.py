"""Several releases of one runtime in one run: globs of targets, and the text that gathers their verdicts."""

import csv
import io
import re

from support.build import graph, model, node
from support.case import Case

CPU = "onnxruntime-cpu-*"


def relu(dtype="float32", **versions):
    return model(graph([node("Relu", "x", "y")], {"x": f"{dtype}[4]"}, {"y": f"{dtype}[4]"}), **{"ir": 8} | versions)


class ReleasesCase(Case):
    def targets(self):
        return {row["name"]: row for row in self.cli("targets", "--format", "json").json["targets"]}

    def cpu_releases(self):
        return [name for name in self.targets() if name.startswith("onnxruntime-cpu-")]

    def text(self, built, *arguments):
        return self.cli("check", self.write("model.onnx", built), *arguments).stdout


class Globs(ReleasesCase):
    def test_a_glob_is_as_if_each_match_were_given(self):
        by_glob = self.check(relu(opset=23), "--target", CPU)
        by_name = self.check(relu(opset=23), "--target", ",".join(self.cpu_releases()))
        self.assertEqual((by_glob.code, by_glob.json), (1, by_name.json))

    def test_a_target_that_is_named_twice_counts_once(self):
        result = self.check(relu(opset=17), "-t", "tensorrt-10.1", "-t", "tensorrt-1[01].1,tensorrt-?.6")
        names = [entry["target"] for entry in result.json["models"]]
        self.assertEqual(names, ["tensorrt-10.1", "tensorrt-11.1", "tensorrt-8.6"])

    def test_a_glob_that_matches_nothing_is_a_usage_error(self):
        result = self.cli("check", self.write("model.onnx", relu()), "--target", "rlx,tflite-*")
        self.assertEqual((result.code, result.stdout), (2, ""))
        self.assertIn("no target matches 'tflite-*'", result.stderr)

    def test_a_policy_extends_no_glob(self):
        result = self.check(relu(), policy=f"extends: '{CPU}'")
        self.assert_exit(result, 2)
        self.assertIn("only --target takes", result.stderr)

    def test_a_piped_policy_serves_every_match(self):
        path = self.write("model.onnx", relu(opset=17))
        policy = b"dtypes: {denied: [float32]}"
        result = self.cli("check", path, "-t", CPU, "--policy", "/dev/stdin", "--format", "json", stdin=policy)
        self.assertEqual([entry["status"] for entry in result.json["models"]], ["fail"] * len(self.cpu_releases()))


class Text(ReleasesCase):
    def test_a_finding_stands_once_with_its_releases(self):
        text = self.text(relu("complex64", opset=17), "--target", CPU)
        alone = self.text(relu("complex64", opset=17), "--target", self.cpu_releases()[0])
        self.assertEqual(re.findall(r"(?m)^error.*", text), re.findall(r"(?m)^error.*", alone))
        first, *_, last = (name.rsplit("-", 1)[1] for name in self.cpu_releases())
        self.assertRegex(text, rf"(?m)^  releases: {first} to {last}$")
        self.assertIn("None of these releases passes.", text)

    def test_limits_that_differ_are_one_finding_in_the_words_of_the_oldest(self):
        releases = "onnxruntime-cpu-1.26,onnxruntime-cpu-1.22,onnxruntime-cpu-1.18,onnxruntime-cpu-1.24"
        text = self.text(relu(opset=23), "--target", releases)
        (finding,) = re.findall(r"(?m)^error.*", text)
        self.assertIn("onnxruntime-cpu-1.18 takes up to 21", finding)
        self.assertRegex(text, r"(?m)^  releases: 1\.18, 1\.22$")
        self.assertIn("The oldest of these releases that passes is onnxruntime-cpu-1.24.\n", text)

    def test_a_finding_of_a_later_release_alone_is_shown_and_so_is_its_failure(self):
        main = graph([node("BatchedNMS_TRT", ["x", "x"], "y", domain="trt")], {"x": "float32[1]"}, {"y": "int32[1]"})
        text = self.text(model(main, opset={"": 17, "trt": 1}), "--target", "tensorrt-10.16,tensorrt-11.1")
        self.assertRegex(text, "has no kernel.* in tensorrt-11.1")
        self.assertIn("passes is tensorrt-10.16, but a later one fails: 11.1.", text)

    def test_verbose_gives_each_verdict_in_full(self):
        text = self.text(relu(opset=99), "--target", CPU, "--verbose")
        self.assertEqual(text.count("error[opset-version]"), len(self.cpu_releases()))

    def test_a_family_is_one_column_whatever_the_order_of_its_targets(self):
        paths = [self.write(f"{opset}.onnx", relu(opset=opset)) for opset in (17, 23)] + [self.write("bad.onnx", "x")]
        text = self.cli("check", *paths, "--target", "onnxruntime-cpu-1.26,rlx,onnxruntime-cpu-1.18").stdout
        rows = [re.split(r"  +", line) for line in text[text.index("\nmodel  ") :].splitlines()[1:5]]
        expected = [
            ["model", "onnxruntime-cpu", "rlx"],
            ["17.onnx", "pass", "pass"],
            ["23.onnx", "only 1.26", "pass"],
            ["bad.onnx", "unreadable", "unreadable"],
        ]
        self.assertEqual(rows, expected)
        self.assertEqual(text.count("error[unreadable-model]"), 1)


class Limits(ReleasesCase):
    def test_json_has_the_limits_of_each_target(self):
        targets = self.targets()
        runtime = targets["onnxruntime-cpu-1.26"]
        self.assertEqual((runtime["ir_version"], runtime["opsets"]["ai.onnx"]), (13, [1, 26]))
        self.assertEqual((targets["rlx"]["ir_version"], targets["rlx"]["opsets"]), (None, {}))
        (alone,) = self.cli("targets", "tensorrt-10.1", "--format", "json").json["targets"]
        self.assertEqual(alone["opsets"], {"ai.onnx": [9, 20]})

    def test_the_tables_show_them(self):
        self.assertRegex(self.cli("targets").stdout, r"(?m)^onnxruntime-cpu-1\.26 .* 13  1 to 26 ")
        header = next(csv.reader(io.StringIO(self.cli("targets", "--format", "csv").stdout)))
        self.assertEqual(header, ["target", "version", "operators", "evidence", "ir_version", "opsets"])
