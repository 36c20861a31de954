"""The reports for CI services, read back by real parsers, with hostile names and past each service's limits."""

import csv
import io
import json
import re
from collections import Counter
from urllib.parse import unquote
from xml.etree import ElementTree

from support.build import graph, model, model_of_weights, node, tensor
from support.case import Case
from support.hostile import HOSTILE_NAMES, HOSTILE_PATH, file_name, model_named

FORMATS = ("sarif", "github", "gitlab", "junit", "markdown", "json")
COMMAND = re.compile(r"::(error|warning|notice) ([^:]*)::(.*)")


class FormatCase(Case):
    def reports(self, *arguments, code=1, **options):
        """Every format from one run."""
        outputs = [f"--output={name}={self.folder}/out.{name}" for name in FORMATS]
        result = self.cli("check", "--target", "rlx", *arguments, *outputs, **options)
        self.assert_exit(result, code)
        self.text = {name: (self.folder / f"out.{name}").read_text() for name in FORMATS} | {"text": result.stdout}
        (self.sarif,) = json.loads(self.text["sarif"])["runs"]
        self.gitlab = json.loads(self.text["gitlab"])
        self.cases = list(ElementTree.fromstring(self.text["junit"]).iter("testcase"))
        self.annotations = [self.annotation(line) for line in self.text["github"].splitlines()]

    def annotation(self, line):
        level, properties, message = COMMAND.fullmatch(line).groups()
        fields = dict(pair.split("=", 1) for pair in properties.split(","))
        return {"level": level, "message": unquote(message)} | {key: unquote(text) for key, text in fields.items()}

    def places(self):
        locations = [result["locations"][0]["physicalLocation"] for result in self.sarif["results"]]
        return [(unquote(place["artifactLocation"]["uri"]), place["region"]["startLine"]) for place in locations]


class Contents(FormatCase):
    def test_a_pass_is_an_empty_but_valid_report(self):
        self.write("m.onnx", model_of_weights(tensor("w", "float32[1]")))
        self.reports(code=0)
        self.assertEqual((self.sarif["results"], self.gitlab, self.annotations), ([], [], []))
        self.assertEqual([(case.get("name"), list(case)) for case in self.cases], [("m.onnx", [])])
        self.assertIn("onnx-audit: pass", self.text["markdown"])

    def test_a_finding_has_its_rule_severity_fingerprint_and_path_from_the_root(self):
        self.write("nlp/m.onnx", model_named("w"))
        self.reports("m.onnx", cwd="nlp")
        (finding,) = json.loads(self.text["json"])["models"][0]["findings"]
        (result,) = self.sarif["results"]
        self.assertEqual(self.sarif["tool"]["driver"]["rules"][result["ruleIndex"]]["id"], "unsupported-dtype")
        self.assertEqual((result["level"], result["message"]["text"]), ("error", finding["message"]))
        self.assertEqual(result["partialFingerprints"]["primaryLocationLineHash"], finding["fingerprint"] + ":1")
        self.assertEqual(self.places(), [("nlp/m.onnx", 1)])
        issue = {
            "description": finding["message"],
            "check_name": "unsupported-dtype",
            "fingerprint": finding["fingerprint"],
            "severity": "major",
            "location": {"path": "nlp/m.onnx", "lines": {"begin": 1}},
        }
        self.assertEqual(self.gitlab, [issue])
        (annotation,) = self.annotations
        self.assertEqual([annotation[key] for key in ("file", "title")], ["nlp/m.onnx", "unsupported-dtype"])
        self.assertIn(finding["message"], self.cases[0].find("failure").text)
        self.assertIn("onnx-audit: FAIL", self.text["markdown"])

    def test_suppressed_findings_are_left_out_and_an_unused_waiver_stands_at_its_line(self):
        self.write("sub/m.onnx", model_named("w"))
        waivers = "waivers:\n- {rule: unsupported-dtype, reason: r}\n- {rule: alignment, reason: r}"
        self.write("sub/.onnx-audit.yaml", waivers)
        self.reports("--fail-on", "warning", cwd="sub")
        self.assertEqual(self.places(), [("sub/.onnx-audit.yaml", 3)])
        self.assertEqual(
            [(issue["severity"], issue["location"]["lines"]) for issue in self.gitlab], [("minor", {"begin": 3})]
        )
        self.assertEqual([(note["level"], note["line"]) for note in self.annotations], [("warning", "3")])
        self.assertEqual([case.find("failure") is not None for case in self.cases], [False, True])
        self.assertIn("1 finding waived", self.text["markdown"])

    def test_like_notes_are_one_result_beside_the_single_errors(self):
        self.write(".onnx-audit.yaml", "dtypes: {converted: {int64: int32}}")
        weights = [tensor(f"{kind}{index}", f"{kind}[1]") for kind in ("uint16", "int64") for index in range(2)]
        self.write("m.onnx", model_of_weights(*weights))
        self.reports()
        found = [(result["level"], result.get("occurrenceCount", 1)) for result in self.sarif["results"]]
        self.assertEqual(found, [("error", 1), ("error", 1), ("note", 2)])

    def test_markdown_lists_what_needs_a_look_and_counts_incomplete_passes(self):
        unknown = node("Mystery", "x", "t", domain="org.example")
        opsets = {"": 21, "org.example": 1}
        self.write(".onnx-audit.yaml", "rules: {unresolved-type: note}")
        for index in range(12):
            self.write(f"{index}.onnx", model(graph([unknown], {"x": "float32[1]"}), opset=opsets))
        self.write("bad.onnx", model_named("w"))
        self.reports()
        self.assertEqual(re.findall(r"^\| (\S+onnx)", self.text["markdown"], re.MULTILINE), ["bad.onnx"])
        self.assertIn("12 passes are incomplete", self.text["markdown"])

    def test_an_unreadable_model_shows_everywhere(self):
        self.write("m.onnx", b"")
        self.reports(code=2)
        self.assertFalse(self.sarif["invocations"][0]["executionSuccessful"])
        self.assertEqual(self.gitlab[0]["severity"], "blocker")
        self.assertEqual(self.annotations[0]["title"], "unreadable-model")
        self.assertIn("empty", self.cases[0].find("error").text)
        self.assertIn("onnx-audit: FAIL", self.text["markdown"])

    def test_junit_cases_stay_distinct_under_gitlabs_key(self):
        for name in ("a/b.onnx", "a.b.onnx", "é.onnx", "ü.onnx"):
            self.write(name, model_named("w"))
        self.reports("--target", "mlir-tensorrt")
        keys = {re.sub("[^0-9A-Za-z]", "-", f"{case.get('classname')}_{case.get('name')}") for case in self.cases}
        self.assertEqual(len(keys), 8)
        self.assertEqual({case.get("classname").count(".") for case in self.cases}, {1})


class HostileNames(FormatCase):
    def test_every_name_stays_text(self):
        for index, name in enumerate(HOSTILE_NAMES):
            with self.subTest(name):
                self.reports(self.write(f"{index}.onnx", model_named(name)))
                self.assertEqual(
                    [len(found) for found in (self.sarif["results"], self.gitlab, self.annotations)], [1] * 3
                )
                self.assertEqual([child.tag for child in self.cases[0].iter()], ["testcase", "failure"])
                self.assertIn(self.gitlab[0]["description"], self.cases[0][0].text)
                self.assertIn(self.gitlab[0]["description"], self.annotations[0]["message"])
                self.assertNotRegex(re.sub("{{|}}", "", self.sarif["results"][0]["message"]["text"]), r"[{}]|\]\(")
                for kind, text in self.text.items():
                    self.assertNotRegex(text, r"[\x00-\x08\x0b-\x1f]|##[a-z]*\[|\[\[ATTACHMENT\|", kind)
                    self.assertTrue(kind == "github" or not re.search(r"^\s*::", text, re.MULTILINE), kind)

    def test_no_command_lets_a_runners_command_through(self):
        path = self.write(
            file_name("##vso[a][[ATTACHMENT|b]].onnx"), model_named("##teamcity[a] ##vso[b] [[ATTACHMENT|c]]")
        )
        other = self.write("other.onnx", model_named())
        for command in (["check", "-v", "-trlx"], ["list"], ["size", "--top=99"], ["values"], ["diff", other]):
            for name in ("text", "json", "markdown", "junit" if command[0] == "check" else "csv"):
                result = self.cli(*command, path, "--format", name)
                self.assertIn("teamcity", result.stdout)
                self.assertNotRegex(result.stdout + result.stderr, r"##[a-z]*\[|\[\[ATTACHMENT\|")

    def test_a_path_comes_back_as_it_is(self):
        self.reports(self.write(HOSTILE_PATH, model_named("w")))
        self.assertRegex(
            self.sarif["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], r"^[!-~]+$"
        )
        paths = [self.places()[0][0], self.gitlab[0]["location"]["path"], self.annotations[0]["file"]]
        self.assertEqual([*paths, self.cases[0].get("file")], [HOSTILE_PATH] * 4)

    def test_a_csv_cell_is_one_cell_and_no_formula(self):
        self.write("m.onnx", model_named(*HOSTILE_NAMES))
        rows = list(csv.reader(io.StringIO(self.cli("list", "m.onnx", "--format", "csv").stdout), strict=True))
        self.assertEqual(len(rows), 1 + len(HOSTILE_NAMES))
        self.assertEqual({len(row) for row in rows}, {len(rows[0])})
        self.assertEqual([cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))], [])


class Limits(FormatCase):
    def left_out(self, kind):
        return int(re.search(r"([\d,]+) more findings are left out", self.text[kind])[1].replace(",", ""))

    def test_many_like_findings_become_one(self):
        self.write("m.onnx", model_named(*(f"w{index}" for index in range(26_000))))
        self.reports()
        self.assertEqual([result["occurrenceCount"] for result in self.sarif["results"]], [26_000])
        for kind in ("sarif", "gitlab", "github", "junit", "markdown"):
            self.assertIn("26,000", self.text[kind])
            self.assertNotIn("findings are left out", self.text[kind])

    def test_many_unlike_findings_of_one_model_do_not_crowd_out_the_next(self):
        self.write("a.onnx", model_of_weights(*(tensor(f"w{n}", f"float32[{n + 1}]", raw=b"x") for n in range(6000))))
        self.write("b.onnx", model_named("w"))
        self.reports()
        self.assertEqual(sum(result.get("occurrenceCount", 1) for result in self.sarif["results"]), 6001)
        self.assertIn("b.onnx", [note.get("file") for note in self.annotations])
        self.assertIn("### b", self.text["markdown"])

    def test_past_a_limit_each_model_keeps_its_worst_and_the_rest_is_counted(self):
        kinds = ("uint16", "uint64", "string", "complex128", "int4", "uint4", "float16")
        contents = model_of_weights(*(tensor(kind + "<&>" * 50, f"{kind}[1]") for kind in kinds))
        self.write(".onnx-audit.yaml", "dtypes: {converted: {float16: float8e5m2}}")
        for index in range(900):
            self.write(f"{index}.onnx", contents)
        self.reports()
        total = 900 * len(kinds)

        self.assertEqual(Counter(result["level"] for result in self.sarif["results"]), {"error": 5000})
        self.assertEqual(len(set(self.places())), 900)
        self.assertEqual(self.left_out("sarif"), total - 5000)
        self.assertEqual(len({issue["fingerprint"] for issue in self.gitlab}), 5000)
        self.assertEqual(self.left_out("gitlab"), total - 4999)
        self.assertEqual(Counter(note["level"] for note in self.annotations), {"error": 10, "notice": 10})
        self.assertEqual(self.left_out("github"), total - 19)
        self.assertLessEqual(len(self.text["markdown"].encode()), 65_536)
        self.assertEqual(self.left_out("markdown"), total - self.text["markdown"].count("\n- "))
        self.assertEqual(len(self.cases), 900)

    def test_junit_stays_under_30_mb_and_still_fails(self):
        folder = "/".join(["&" * 250] * 12)
        for index in range(900):
            self.write(f"{folder}/{index}.onnx", model_named("w"))
        report = self.cli("check", "--target", "rlx", "--format", "junit").stdout
        self.assertLess(len(report.encode()), 30_000_000)
        *cases, last = ElementTree.fromstring(report).iter("testcase")
        self.assertIn("1 finding left out", cases[-1].find("failure").text)
        self.assertIn(f"{900 - len(cases)} test cases", last.find("failure").text)
