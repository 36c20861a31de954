"""The page on CI shows the example files as they are, and they work as they are copied."""

import re
import subprocess
import textwrap
import unittest

from support.build import graph, model
from support.case import PROGRAM, ROOT, Case, environment

PAGE = (ROOT / "docs/ci.md").read_text()
ACTION = (ROOT / "action.yml").read_text()
WORKFLOW = (ROOT / "examples/github-workflow.yml").read_text()


class CiPage(unittest.TestCase):
    def test_it_quotes_the_examples(self):
        for path in (ROOT / "examples").glob("*.yml"):
            self.assertIn(path.read_text(), PAGE)

    def test_it_lists_the_actions_inputs(self):
        inputs = set(re.findall(r"inputs\.([\w-]+)", (ROOT / "action.yml").read_text()))
        self.assertEqual(set(re.findall(r"^\| `([\w-]+)`", PAGE.partition("## GitLab")[0], re.MULTILINE)), inputs)

    def test_it_names_no_tag_and_asks_for_what_a_private_upload_needs(self):
        self.assertEqual(set(re.findall(r"(?:onnx-audit@|rev: )(\S+)", PAGE)), {"main"})
        self.assertIn("\n  actions: read", WORKFLOW)

    def test_the_build_takes_the_meson_of_ubuntu_22_04(self):
        (oldest,) = re.findall(r"meson_version: '>=([\d.]+)'", (ROOT / "meson.build").read_text())
        self.assertLessEqual([int(part) for part in oldest.split(".")], [0, 61, 2])

    def test_the_readme_says_what_its_agreement_with_the_runtime_covers(self):
        (claim,) = (part for part in (ROOT / "README.md").read_text().split("\n- ") if "missed refusal" in part)
        models, refused = re.search(r"(?s)default options.*first run.*Of (\d+) .*1\.26 refuses (\d+)", claim).groups()
        row = f"| 1.26 | `check_conversions.py --wide` | {models} | {refused} | 0 | 0 |"
        self.assertIn(row, (ROOT / "docs/targets.md").read_text())


class Copied(Case):
    def setUp(self):
        super().setUp()
        self.write(".onnx-audit.yaml", "limits: {tensor_elements: 4}")

    def add_model(self, name, size="batch"):
        self.write(name, model(graph(inputs={"x": f"float32[{size}]"})))

    def shell(self, script, **variables):
        env = environment(**variables)
        env["PATH"] = f"{PROGRAM.parent}:{env['PATH']}"
        command = ["bash", "-eo", "pipefail", "-c", script]
        return subprocess.run(command, cwd=self.folder, env=env, capture_output=True, text=True, check=False).returncode

    def action(self, **inputs):
        """The exit code of its last step."""
        variables = dict.fromkeys(re.findall(r"(INPUT_\w+):", ACTION), "") | {"RUNNER_TEMP": str(self.folder)}
        variables |= {"GITHUB_OUTPUT": "output", "GITHUB_STEP_SUMMARY": "summary"}
        variables |= {f"INPUT_{name.upper().replace('-', '_')}": text for name, text in inputs.items()}
        return self.shell(textwrap.dedent(ACTION.rpartition("run: |\n")[2]), **variables)

    def test_the_examples_work_before_and_after_a_baseline_is_committed(self):
        inputs = dict(re.findall(r"(baseline|sarif-file): (\S+)", WORKFLOW))
        (job,) = re.findall(r"(?s)- >-\n(.*)\n  artifacts", (ROOT / "examples/gitlab-ci.yml").read_text())
        options = "".join(re.findall(r"(?m)^ +args: \[(.*)\]", PAGE)).replace(",", "")

        def codes():
            return [self.action(**inputs), self.shell(" ".join(job.split()))]

        self.add_model("m.onnx", 1)
        self.assertEqual([*codes(), self.shell(f"onnx-audit check {options}")], [0, 0, 0])
        self.add_model("m.onnx", 5)
        self.assertEqual(codes(), [1, 1])
        self.cli("check", "--write-baseline", inputs["baseline"])
        self.assertEqual(codes(), [0, 0])

    def test_the_action_expands_globs(self):
        self.add_model("my models/a.onnx", 1)
        self.add_model("my models/a/b/[c].onnx", 5)
        paths = {"my models/*.onnx": 0, "**/*.onnx": 1, "my models/a/b/[c].onnx": 1, "none/*.onnx": 2}
        self.assertEqual({path: self.action(paths=path) for path in paths}, paths)

    def test_the_action_takes_options_as_they_are_typed(self):
        self.add_model("m.onnx")
        self.add_model("a b/m.onnx", 5)
        for args, code in {
            "--dim batch=1\n--exclude a b": 0,
            "--dim  batch=5\n--exclude=a b": 1,
            "--values --dim batch=1  --exclude 'a b/**'": 0,
            "--dim batch=1 -v --exclude a b -j 1": 0,
            "--dim\nbatch=1\n--exclude\na b": 0,
        }.items():
            self.assertEqual(self.action(args=args), code, args)

    def test_the_action_makes_the_folder_of_its_sarif_file(self):
        self.add_model("m.onnx", 1)
        self.assertEqual(self.action(sarif_file="new/deep/r.sarif"), 0)
        self.assertIn("2.1.0", (self.folder / "new/deep/r.sarif").read_text())

    def test_the_hooks_pass_while_there_is_no_model(self):
        entries = re.findall(r"entry: (.*)", (ROOT / ".pre-commit-hooks.yaml").read_text())
        self.assertEqual([self.shell(entry) for entry in entries], [0] * 4)
        self.add_model("m.onnx", 5)
        self.assertEqual([self.shell(entry) for entry in entries], [1] * 4)
