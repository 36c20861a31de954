"""The gate in a real git repository."""

import shlex
import subprocess

from support.build import external, model_of_weights, tensor
from support.case import PROGRAM, Case, environment

POLICY = "extends: mlir-tensorrt\n"
WAIVER = "waivers:\n  - {rule: unsupported-dtype, model: vision/new.onnx, reason: until the next export, expires: %s}\n"


class Repository(Case):
    def setUp(self):
        super().setUp()
        self.git("init", "--initial-branch=main")

    def git(self, *arguments):
        command = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", *arguments]
        env = environment(GIT_CONFIG_NOSYSTEM="1")
        return subprocess.run(command, cwd=self.folder, env=env, capture_output=True, text=True, check=True).stdout

    def commit(self):
        self.git("add", "--all")
        self.git("commit", "--message=change")

    def changed_lines(self, *arguments):
        lines = self.git(*arguments).splitlines()
        return [line for line in lines if line.startswith(("+", "-")) and not line.startswith(("+++", "---"))]

    def pipeline(self):
        """What CI does: checks a fresh clone of the last commit."""
        clone = self.folder / ".git" / "clones" / self.git("rev-parse", "HEAD").strip()
        self.git("clone", ".", str(clone))
        return self.cli("check", "--baseline", "baseline.json", "--format", "github", cwd=clone)

    def test_adopt_then_fail_then_waive_then_expire(self):
        self.write(".onnx-audit.yaml", POLICY)
        self.write("nlp/old model.onnx", model_of_weights(tensor("ids", "int64[4]"), tensor("mask", "uint8[4]")))
        self.write("vision/good.onnx", model_of_weights(tensor("w", "float32[4]")))
        self.assert_exit(self.cli("check"), 1)
        self.assert_exit(self.cli("check", "--write-baseline", "baseline.json"), 0)
        self.commit()
        adopted = self.pipeline()
        self.assertEqual((adopted.code, adopted.stdout), (0, ""))

        self.write("vision/new.onnx", model_of_weights(tensor("w", "float64[4]")))
        self.commit()
        worse = self.pipeline()
        self.assert_exit(worse, 1)
        self.assertRegex(worse.stdout, r"\A::error file=vision/new.onnx,.*'w' is float64.*\n\Z")

        self.write(".onnx-audit.yaml", POLICY + WAIVER % "2999-12-31")
        self.commit()
        waived = self.pipeline()
        self.assertEqual((waived.code, waived.stdout), (0, ""))

        self.write(".onnx-audit.yaml", POLICY + WAIVER % "2020-01-01")
        self.commit()
        expired = self.pipeline()
        self.assert_exit(expired, 1)
        self.assertIn(worse.stdout, expired.stdout)
        self.assertIn("::warning file=.onnx-audit.yaml,line=3,title=expired-waiver::", expired.stdout)

    def test_mending_a_finding_removes_one_line_of_the_baseline(self):
        self.write(".onnx-audit.yaml", POLICY)
        self.write("m.onnx", model_of_weights(*(tensor(name, "int64[1]") for name in "abc")))
        self.cli("check", "--write-baseline", "baseline.json")
        self.commit()
        self.write("m.onnx", model_of_weights(*(tensor(name, "int64[2]") for name in "ca")))
        self.cli("check", "--write-baseline", "baseline.json")
        (line,) = self.changed_lines("diff", "baseline.json")
        self.assertRegex(line, '^-.*"tensor": "b"')

    def test_list_serves_as_a_textconv_even_without_the_external_data(self):
        self.git("config", "diff.onnx.textconv", f"{shlex.quote(str(PROGRAM))} list")
        self.write(".gitattributes", "*.onnx diff=onnx\n")
        self.write("m.data", bytes(16))
        for dtype in ("float32", "float16"):
            self.write("m.onnx", model_of_weights(external("far", "float32[4]", "m.data"), tensor("w", f"{dtype}[2]")))
            self.commit()
        for revisions in (["HEAD~", "HEAD"], ["HEAD~"]):
            lines = self.changed_lines("diff", *revisions, "--", "m.onnx")
            self.assertEqual([line for line in lines if "far" in line or "m.onnx" in line], [])
            self.assertRegex("\n".join(lines), r"(?s)-\s*w .*float32.*\+\s*w .*float16")
