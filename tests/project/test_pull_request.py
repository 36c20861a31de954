"""The set-up that leads the page on CI, in a git repository: a pull request is checked out as a runner does it, and the
action's own steps are run on it."""

import re
import shutil
import subprocess
import textwrap
import unittest

from support.build import external, graph, model, node, pack, tensor
from support.case import PROGRAM, ROOT, Case, Result, environment

PAGE = (ROOT / "docs/ci.md").read_text()
ACTION = (ROOT / "action.yml").read_text()
DEFAULTS = dict(re.findall(r"(?m)^  ([\w-]+):\n    description: .*\n    default: '?(.*?)'?$", ACTION))
(DIFF_ARGS,) = re.findall(r"diff-args: (.*)", (ROOT / "examples/github-pull-request.yml").read_text())


def network(dtype="float32", value=1.0, size=2):
    """Adds 8 weights to its input, in `dtype`; its interface stays float32."""
    kinds = {"float32": 1, "float16": 10}
    nodes = [node("Cast", ["x"], "s0", to=kinds[dtype])]
    nodes += [node("Add", [f"s{index}", f"w{index}"], f"s{index + 1}") for index in range(8)]
    nodes += [node("Cast", ["s8"], "y", to=kinds["float32"])]
    weights = [tensor(f"w{index}", f"{dtype}[{size}]", [value] * size) for index in range(8)]
    return model(graph(nodes, {"x": f"float32[{size}]"}, {"y": f"float32[{size}]"}, weights), opset=17, ir=8)


class Runner(Case):
    def setUp(self):
        super().setUp()
        (self.folder / "origin").mkdir()
        self.shell("git config --global user.name t && git config --global user.email t@example.invalid")
        self.shell("git init -q -b main && git config uploadpack.allowAnySHA1InWant true")
        self.prepare()
        for path, policy in re.findall(r"(?s)```yaml\n# (\S*\.onnx-audit\.yaml)[^\n]*\n(.*?)```", PAGE):
            self.write(f"origin/{path}", policy.replace("20 MB", "1 kB"))
        models = ("kept.onnx", "old.onnx", "web/vit.onnx")
        self.base = self.commit(dict.fromkeys(models, network()) | {"experiments/draft.onnx": b"\xff"})

    def prepare(self):
        """The repository, before its first commit."""

    def run_script(self, script, cwd, **variables):
        env = environment(HOME=str(self.folder), GIT_CONFIG_NOSYSTEM="1", **variables)
        env["PATH"] = f"{PROGRAM.parent}:{env['PATH']}"
        command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script]
        return subprocess.run(command, cwd=self.folder / cwd, env=env, capture_output=True, text=True, check=False)

    def shell(self, script, cwd="origin"):
        done = self.run_script(script, cwd)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout.strip()

    def commit(self, files):
        for path, contents in files.items():
            if contents is None:
                (self.folder / "origin" / path).unlink()
            else:
                self.write(f"origin/{path}", contents)
        return self.shell("git add -A && git commit -q --allow-empty -m change && git rev-parse HEAD")

    def open_request(self, files):
        self.shell("git checkout -q -B request main")
        self.commit(files)
        self.shell("git checkout -q main")
        shutil.rmtree(self.folder / "work", ignore_errors=True)
        self.shell(f"git clone -q --depth 1 --branch request file://{self.folder}/origin work", cwd=".")

    def action(self, **inputs):
        """The exit code, the job's summary as `stdout`, and the log as `stderr`."""
        inputs = DEFAULTS | {"base": self.base} | {name.replace("_", "-"): text for name, text in inputs.items()}
        variables = {name: inputs[key] for name, key in re.findall(r"(\w+): \$\{\{ inputs\.([\w-]+) }}", ACTION)}
        variables |= {"RUNNER_TEMP": str(self.folder), "GITHUB_ACTION_PATH": str(ROOT)}
        for name in ("GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY", "GITHUB_PATH"):
            variables[name] = str(self.folder / self.write(name, ""))
        build, check = (textwrap.dedent(step) for step in re.findall(r"run: \|\n((?: {8}.*\n|\n)+)", ACTION))
        self.assertEqual(self.run_script(build, "work", **variables).returncode, 0)
        done = self.run_script(check, "work", **variables)
        self.assertEqual((self.folder / "GITHUB_OUTPUT").read_text(), f"exit-code={done.returncode}\n", done.stderr)
        self.assertEqual(self.shell("git status --porcelain; git worktree list | wc -l", cwd="work"), "1")
        summary = (self.folder / "GITHUB_STEP_SUMMARY").read_text().replace("&gt;", ">")
        return Result(done.returncode, summary, done.stdout + done.stderr)

    def assert_summary(self, result, code, *parts):
        self.assert_exit(result, code)
        for part in parts:
            self.assertIn(part, result.stdout)


class PullRequest(Runner):
    def test_an_added_model_is_judged_for_its_folder_under_the_roots_limit(self):
        self.open_request({"web/new.onnx": network()})
        row = "| web/new.onnx | added | 64 B | 1 input, 1 output | float32 |"
        self.assert_summary(self.action(diff_args=DIFF_ARGS), 0, "onnx-audit: pass", row, "1 added, 3 unchanged")
        self.open_request({"web/new.onnx": network(size=100)})
        self.assert_summary(self.action(), 1, "| web/new.onnx | onnxruntime-webgpu-1.30 | **fail**", "`size-limit`")

    def test_a_removed_model_is_a_change_of_interface(self):
        self.open_request({"old.onnx": None})
        self.assert_summary(self.action(diff_args=DIFF_ARGS), 0, "| old.onnx | removed | 64 B |")
        self.assert_summary(self.action(diff_args="--fail-on interface"), 1, "| old.onnx | removed; FAIL: interface |")

    def test_a_converted_model_is_one_row(self):
        self.open_request({"web/vit.onnx": network("float16")})
        row = "| web/vit.onnx | changed | 64 B -> 32 B (-50.0%) | same | float32 -> float16 | 8 weights retyped |"
        self.assert_summary(self.action(diff_args=DIFF_ARGS), 0, row, "Excluded: experiments.")
        self.open_request({"web/vit.onnx": network("float16", value=2.0)})
        self.assert_summary(self.action(diff_args=DIFF_ARGS), 1, "changed; FAIL: damage", "8 weights damaged")

    def test_a_broken_model_is_named_in_both_tables(self):
        self.open_request({"kept.onnx": network()[:100]})
        self.assert_summary(self.action(), 2, "onnx-audit: FAIL", "**unreadable**", "| kept.onnx | unreadable |")

    def test_a_repair_passes(self):
        self.base = self.commit({"kept.onnx": b"\xff"})
        self.open_request({"kept.onnx": network()})
        self.assert_summary(self.action(diff_args=DIFF_ARGS), 0, "| kept.onnx | repaired |")

    def test_a_model_that_is_absent_from_the_base_fails_only_a_gate(self):
        self.base = self.commit({"kept.onnx": None, "kept.onnx.dvc": "outs: []"})
        self.open_request({"kept.onnx": network()})
        result = self.action()
        self.assert_summary(result, 0, "| kept.onnx | unreadable |", "INCOMPLETE")
        self.assertIn("::warning", result.stderr)
        self.assert_exit(self.action(diff_args="--fail-on interface"), 2)

    def test_a_comparison_that_cannot_be_made_fails(self):
        self.open_request({})
        for inputs in ({"base": "no-such-branch"}, {"diff_args": "--vlaues"}):
            self.assert_summary(self.action(**inputs), 2, "could not be compared with the base")
        self.assert_summary(self.action(base="main"), 0, "3 alike")
        self.assertNotIn("changes to models", self.action(base="").stdout)

    def test_the_models_of_a_submodule_are_compared_with_those_of_its_old_commit(self):
        def publish(contents):
            self.write("library/m.onnx", contents)
            return self.shell("git init -q && git add . && git commit -qm m && git rev-parse HEAD", "library")

        self.shell("git config --global protocol.file.allow always")
        publish(network())
        self.shell(f"git submodule -q add file://{self.folder}/library 'a b/sub'")
        self.base = self.commit({})
        self.shell(f"git fetch -q && git checkout -q {publish(network('float16', value=2.0))}", "origin/a b/sub")
        self.open_request({})
        self.assert_summary(self.action(diff_args=DIFF_ARGS), 0, "Models: 3 unchanged.")
        self.shell("git submodule -q update --init --depth 1", "work")
        self.assert_summary(self.action(diff_args=DIFF_ARGS), 1, "| a b/sub/m.onnx | changed; FAIL: damage |")
        self.assertEqual(self.shell("git worktree list | wc -l", "work/a b/sub"), "1")
        self.shell("git rm -q 'a b/sub' && git commit -qm gone", "work")
        self.assert_summary(self.action(), 0, "A submodule was moved or removed")

    def test_the_comparison_covers_what_the_check_does(self):
        self.open_request({"old.onnx": None, "web/vit.onnx": None, "web/new.onnx": network()})
        for inputs in ({"paths": "web"}, {"paths": "./web/*.onnx"}, {"args": "--exclude old.onnx\n--exclude=kept.*"}):
            self.assert_summary(self.action(**inputs), 0, "Models: 1 removed, 1 added.", "| web/vit.onnx | removed")


@unittest.skipUnless(shutil.which("git-lfs"), "needs git-lfs")
class PullRequestWithLfs(Runner):
    def prepare(self):
        self.shell("git lfs install --skip-repo && git lfs track '*.onnx'")

    def test_the_content_of_the_base_is_fetched(self):
        self.assertIn("oid sha256:", self.shell("git show main:kept.onnx"))
        half = network("float16")
        self.open_request({"kept.onnx": half, "old.onnx": None, "web/vit.onnx": half, "new.onnx": network(size=3)})
        for diff_args in ("", DIFF_ARGS):
            self.assert_summary(self.action(diff_args=diff_args), 0, "Models: 1 removed, 2 changed, 1 added.")

    def test_external_weights_are_fetched_for_values(self):
        self.shell("git lfs track '*.data'")
        weight = external("w", "float32[1]", "m.data")
        outside = model(graph([node("Relu", ["w"], "y")], {}, {"y": "float32[1]"}, [weight]), opset=17, ir=8)
        self.base = self.commit({"m.onnx": outside, "m.data": pack("float32", [1])})
        self.open_request({"m.data": pack("float32", [2])})
        self.assert_summary(self.action(diff_args=DIFF_ARGS), 0, "| m.onnx | changed |", "1 weight with other values")
        self.assert_summary(self.action(), 0, "Models: 4 alike in interface, dtypes and size.")

    def test_content_that_the_base_has_lost_is_said(self):
        self.open_request({"kept.onnx": network(value=2.0), "old.onnx": None, "web/vit.onnx": None})
        shutil.rmtree(self.folder / "origin/.git/lfs/objects")
        self.assert_summary(self.action(), 2, "| kept.onnx | unreadable |", "Git LFS pointer")

    def test_the_job_for_gitlab(self):
        script = "\n".join(
            re.findall(r"(?m)^    - (?!if:)(.*)", (ROOT / "examples/gitlab-merge-request.yml").read_text())
        )
        for value, code in ((1.0, 0), (2.0, 1)):
            self.open_request({"old.onnx": None, "web/vit.onnx": network("float16", value)})
            done = self.run_script(script, "work", CI_MERGE_REQUEST_DIFF_BASE_SHA=self.base, TMPDIR=str(self.folder))
            self.assertEqual(done.returncode, code, done.stderr)
            self.assertRegex(
                (self.folder / "work/model-changes.md").read_text(), r"(?s)web/vit.onnx \| changed.*8 weights retyped"
            )
