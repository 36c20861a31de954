"""The hooks under the real pre-commit, the action's and the GitLab job's shell steps, and actionlint."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import yaml

from common import machine
from common.tally import Tally
from support.build import model_of_weights, tensor

ACTION = yaml.safe_load((machine.ROOT / "action.yml").read_text())
GOOD = model_of_weights(tensor("w", "float32[1]"))
BAD = model_of_weights(tensor("w", "uint16[1]"))
Done = subprocess.CompletedProcess[str]


class Project:
    """A git repository with a policy, where the program and the tools are on PATH."""

    def __init__(self, folder: Path, tools: Path) -> None:
        self.folder = folder
        self.environment = {
            "PATH": f"{machine.PROGRAM.parent}:{os.environ['PATH']}:{tools}",
            "HOME": f"{folder}-home",
            "GIT_CONFIG_NOSYSTEM": "1",
        }
        Path(self.environment["HOME"]).mkdir()
        self.write(".onnx-audit.yaml", b"extends: rlx\n")
        self.run("git", "init")

    def write(self, name: str, contents: bytes) -> None:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(contents)

    def run(self, *command: str | Path, **variables: str) -> Done:
        return subprocess.run(
            command,
            cwd=self.folder,
            env=self.environment | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )

    def commit(self) -> Done:
        self.run("git", "add", "--all")
        return self.run("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "change")


def expect_run(tally: Tally, done: Done, code: int, words: str, what: str) -> None:
    tally.expect(done.returncode == code and words in done.stdout, f"{what}: exit {done.returncode}\n{done.stdout}")


def check_hooks(tally: Tally, project: Project, source: Project) -> None:
    shutil.copy(machine.ROOT / ".pre-commit-hooks.yaml", source.folder)
    source.commit()
    revision = source.run("git", "rev-parse", "HEAD").stdout.strip()

    def configure(hook: str) -> None:
        hooks = [{"id": hook, "args": ["--baseline", "base.json"]}]
        config = {"repos": [{"repo": str(source.folder), "rev": revision, "hooks": hooks}]}
        project.write(".pre-commit-config.yaml", json.dumps(config).encode())

    configure("onnx-audit")
    project.run("pre-commit", "install")
    project.write("old.onnx", BAD)
    project.write("a b/good.onnx", GOOD)
    project.run("onnx-audit", "check", "--write-baseline", "base.json")
    expect_run(tally, project.commit(), 0, "Passed", "the hook passes what the baseline holds")
    project.write("New.ONNX", BAD)
    expect_run(tally, project.commit(), 1, "unsupported-dtype", "the hook stops a bad model")
    (project.folder / "New.ONNX").rename(project.folder / "blob")
    (project.folder / "link.onnx").symlink_to("blob")
    expect_run(tally, project.commit(), 1, "link.onnx", "the hook follows a link")
    (project.folder / "link.onnx").unlink()
    project.write(".onnx-audit.yaml", b"extends: rlx\ndtypes: {denied: [float32]}\n")
    expect_run(tally, project.commit(), 0, "Skipped", "the hook skips a commit without models")
    configure("onnx-audit-all")
    expect_run(tally, project.commit(), 1, "good.onnx", "the hook for all models sees a stricter policy")


def run_action(project: Project, inputs: dict[str, str], **variables: str) -> tuple[Done, dict[str, str]]:
    """Runs the steps as a runner does. Also gives what they wrote to the runner's files."""
    values = {f"${{{{ inputs.{name} }}}}": inputs.get(name, spec["default"]) for name, spec in ACTION["inputs"].items()}
    with tempfile.TemporaryDirectory() as temporary:
        files = {name: Path(temporary, name) for name in ("GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY", "GITHUB_PATH")}
        for path in files.values():
            path.touch()
        runner = {"RUNNER_TEMP": temporary, "GITHUB_ACTION_PATH": str(machine.ROOT)} | project.environment | variables
        runner |= {name: str(path) for name, path in files.items()}
        for step in ACTION["runs"]["steps"]:
            runner["PATH"] = ":".join([*files["GITHUB_PATH"].read_text().splitlines(), runner["PATH"]])
            own = {name: values[text] for name, text in step.get("env", {}).items()}
            done = project.run("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"], **runner | own)
            if done.returncode:
                break
        return done, {name: path.read_text() for name, path in files.items()}


def check_action(tally: Tally, project: Project) -> None:
    odd_name = "-$(touch pwned) 'x'.onnx"
    project.write("a b/good.onnx", GOOD)
    project.write(odd_name, BAD)
    project.run("onnx-audit", "check", "--write-baseline", "my base.json")
    project.write("warn.yaml", b"dtypes: {converted: {uint16: uint8}}\nrules: {converted-dtype: warning}\n")
    cases = [
        ({}, 1, "::error file=-$(touch pwned)"),
        ({"paths": f"a b\r\n\n  {odd_name}\n", "sarif-file": "out.sarif"}, 1, "title=unsupported-dtype"),
        ({"paths": "a b"}, 0, "good.onnx"),
        ({"baseline": "my base.json"}, 0, ""),
        ({"targets": "onnx\nonnx-runtime-ir"}, 0, "onnx-runtime-ir"),
        ({"policy": "warn.yaml"}, 0, "::warning"),
        ({"policy": "warn.yaml", "fail-on": "warning"}, 1, "::warning"),
        ({"args": "--exclude=-*\n--verbose"}, 0, ""),
        ({"policy": "absent.yaml"}, 2, "absent.yaml"),
    ]
    for inputs, code, words in cases:
        done, files = run_action(project, inputs)
        expect_run(tally, done, code, words, f"the action with {inputs}")
        tally.equal(files["GITHUB_OUTPUT"], f"exit-code={code}\n", f"its output with {inputs}")
        heading = ["## onnx-audit: pass", "## onnx-audit: FAIL", ""][code]
        tally.equal(files["GITHUB_STEP_SUMMARY"].partition("\n")[0], heading, f"its summary with {inputs}")
    tally.equal(len(json.loads((project.folder / "out.sarif").read_text())["runs"][0]["results"]), 1, "its SARIF")
    tally.expect(not (project.folder / "pwned").exists(), "an input was run as a command")

    done, files = run_action(project, {}, PATH="/usr/bin:/bin")
    expect_run(tally, done, 1, "::error", "the action builds the program")
    tally.expect(files["GITHUB_PATH"] or shutil.which("onnx-audit", path="/usr/bin"), "and puts it on PATH")


def check_workflow(tally: Tally, project: Project) -> None:
    """With the action as a local one, actionlint checks the inputs too; and as a job, its scripts."""
    example = (machine.ROOT / "examples/github-workflow.yml").read_text()
    shortest = (machine.ROOT / "examples/github-pull-request.yml").read_text()
    steps: list[dict[str, Any]] = [{"shell": "bash", "run": step["run"]} for step in ACTION["runs"]["steps"]]
    scripts = {"on": "push", "jobs": {"steps": {"runs-on": "ubuntu-latest", "steps": steps}}}
    shutil.copy(machine.ROOT / "action.yml", project.folder)
    for name, text in {
        "example": example,
        "local": example.replace("OWNER/onnx-audit@main", "./"),
        "shortest": shortest.replace("OWNER/onnx-audit@main", "./"),
        "scripts": yaml.safe_dump(scripts),
    }.items():
        project.write(f".github/workflows/{name}.yml", text.encode())
        expect_run(tally, project.run("actionlint", f".github/workflows/{name}.yml"), 0, "", f"actionlint, {name}")


def check_gitlab_job(tally: Tally, project: Project) -> None:
    job = yaml.safe_load((machine.ROOT / "examples/gitlab-ci.yml").read_text())["onnx-audit"]
    project.write("old.onnx", BAD)
    project.run("onnx-audit", "check", "--write-baseline", "onnx-audit-baseline.json")
    project.write("new.onnx", BAD)
    expect_run(tally, project.run("sh", "-ec", "\n".join(job["script"])), 1, "new.onnx", "the GitLab job")
    for kind, name in job["artifacts"]["reports"].items():
        tally.expect("new.onnx" in (project.folder / name).read_text(), f"its {kind} report")


def main() -> int:
    tally = Tally()
    machine.install_debian("git", "shellcheck")
    tools = machine.conda_environment("lint") / "bin"
    with tempfile.TemporaryDirectory() as folder:
        check_hooks(tally, Project(Path(folder, "hooked"), tools), Project(Path(folder, "hooks"), tools))
        for check in (check_action, check_workflow, check_gitlab_job):
            check(tally, Project(Path(folder, check.__name__), tools))
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
