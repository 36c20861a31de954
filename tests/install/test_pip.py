"""The Python package as pip and pre-commit install it: from a wheel and from git, outside the checkout.

pip builds in isolation, as it does for a user. The build's Python packages come from a folder, in place of an index.
"""

import importlib.metadata
import json
import re
import shutil
import subprocess
import sys
import tempfile
import textwrap
import zipfile
from pathlib import Path

from support.case import MODELS, ROOT, Case, environment

BUILD_PACKAGES = ("meson-python", "meson", "packaging", "pyproject-metadata", "pyyaml", "setuptools", "tomli")


def tools(name):
    return Path(subprocess.check_output([ROOT / "tools/dev", "environment", name], text=True).strip())


def repack(package, folder):
    """An installed package as a wheel, for the Python that it came from."""
    stem = f"{package.name.lower().replace('-', '_')}-{package.version}"
    own = [path for path in package.files if not re.search(r"^\.\.|-info/|\.pyc$", str(path))]
    files = {str(path): path.read_binary() for path in own if path.locate().is_file()}
    files[f"{stem}.dist-info/METADATA"] = package.read_text("METADATA") or package.read_text("PKG-INFO")
    files[f"{stem}.dist-info/WHEEL"] = "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    files[f"{stem}.dist-info/entry_points.txt"] = package.read_text("entry_points.txt") or ""
    files[f"{stem}.dist-info/RECORD"] = "".join(f"{name},,\n" for name in files)
    with zipfile.ZipFile(folder / f"{stem}-py3-none-any.whl", "w") as wheel:
        for name, contents in files.items():
            wheel.writestr(name, contents)


class Pip(Case):
    @classmethod
    def setUpClass(cls):
        cls.shared = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.oldest = tools("python-oldest")
        (site,) = cls.oldest.glob("lib/python3.9/site-packages")
        for name in BUILD_PACKAGES:
            repack(next(iter(importlib.metadata.distributions(name=name, path=[str(site)]))), cls.shared)
        (cls.shared / "bin").mkdir()
        (cls.shared / "bin/patchelf").symlink_to(cls.oldest / "bin/patchelf")

    def run_here(self, *command, code=0, **variables):
        env = environment(PIP_NO_INDEX="1", PIP_FIND_LINKS=str(self.shared), HOME=str(Path.home()), **variables)
        env["PATH"] += f":{self.shared / 'bin'}"
        env["CCACHE_NOHASHDIR"] = "1"
        done = subprocess.run(
            list(map(str, command)), cwd=self.folder, env=env, capture_output=True, encoding="utf-8", check=False
        )
        self.assertEqual(done.returncode, code, done.stdout + done.stderr)
        return done.stdout + done.stderr

    def new_environment(self, python, name):
        self.run_here(python, "-m", "venv", name)
        return self.folder / name / "bin"

    def assert_works(self, scripts):
        """The README's example, and the program."""
        (example,) = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "README.md").read_text())
        for name, code, words in (("resnet-script", 0, ""), ("resnet-float64", 1, "error[unsupported-operand]")):
            shutil.copy(MODELS / f"{name}.onnx", self.folder / "model.onnx")
            self.assertIn(words, self.run_here(scripts / "python", "-c", example, code=code))
            program = (scripts / "onnx-audit", "check", "model.onnx", "--target", "onnxruntime-cpu")
            self.assertIn(words, self.run_here(*program, code=code))

    def wheel(self):
        """Built once, into a folder of its own."""
        if not (self.shared / "dist").exists():
            self.run_here(self.oldest / "bin/python", "-m", "pip", "wheel", "--wheel-dir", self.shared / "dist", ROOT)
        (wheel,) = self.shared.glob("dist/onnx_audit-*-py3-none-linux_*.whl")
        return wheel

    def test_one_wheel_serves_the_oldest_python_and_this_one_with_libc_alone(self):
        newer = self.new_environment(sys.executable, ".newer")
        oldest = self.new_environment(self.oldest / "bin/python", ".oldest")
        for scripts in (newer, oldest):
            self.run_here(scripts / "pip", "install", self.wheel())
            self.assertRegex(self.run_here(scripts / "pip", "show", "onnx-audit"), r"Requires: *\n")
            self.assert_works(scripts)
        (package,) = oldest.parent.glob("lib/*/site-packages/onnx_audit")
        needs = self.run_here("readelf", "--dynamic", package / "libonnxaudit.so", oldest / "onnx-audit")
        self.assertLessEqual(set(re.findall(r"NEEDED.*\[(?:lib)?([a-z]+)", needs)), {"c", "m", "ld"})
        exported = self.run_here("nm", "--dynamic", "--defined-only", "--just-symbols", package / "libonnxaudit.so")
        self.assertEqual(sorted(exported.split()), sorted((ROOT / "include/symbols.txt").read_text().split()))

        pytest = (self.oldest / "bin/python", "-B", "-m", "pytest", "-p", "no:cacheprovider", ROOT / "tests/python")
        self.run_here(*pytest, PYTHONPATH=str(package.parent), ONNX_AUDIT=str(oldest / "onnx-audit"))
        self.write("user.py", "import onnx_audit\n\nrule: int = onnx_audit.check('m.onnx').findings[0].rule\n")
        mypy = (tools("lint") / "bin/mypy", "--strict", "--python-executable", newer / "python", "user.py")
        self.assertRegex(self.run_here(*mypy, code=1), r'(?s)has type "str", variable has type "int".*Found 1 error')

    def test_the_action_takes_a_wheel_or_a_program(self):
        step = textwrap.dedent(re.search(r"run: \|\n((?: {8}.*\n)+)", (ROOT / "action.yml").read_text())[1])
        scripts = self.new_environment(sys.executable, ".newer")
        shutil.copytree(self.wheel().parent, self.folder / "my tools")
        with zipfile.ZipFile(self.wheel()) as wheel:
            (name,) = (name for name in wheel.namelist() if name.endswith("scripts/onnx-audit"))
            self.write("my tools/program[1]", wheel.read(name))
        runner = {"RUNNER_TEMP": str(self.folder), "GITHUB_PATH": "path", "PATH": f"{scripts}:/usr/bin:/bin"}
        for given, code in {"my tools/*.whl\n": 0, "my tools/program[1]": 0, "my tools/*": 2, "absent.whl": 2}.items():
            self.write("path", "")
            self.run_here("bash", "-eo", "pipefail", "-c", step, code=code, INPUT_INSTALL=given, **runner)
            folders = (self.folder / "path").read_text().splitlines()
            self.assertEqual(len(folders), code == 0)
            for folder in folders:
                self.assertIn("onnxruntime-cpu", self.run_here(f"{folder}/onnx-audit", "targets"))

    def test_the_oldest_python_installs_it_from_git(self):
        scripts = self.new_environment(self.oldest / "bin/python", ".oldest")
        self.run_here(scripts / "pip", "install", f"git+{ROOT.as_uri()}")
        self.assert_works(scripts)

    def test_a_build_without_its_packages_names_them_all(self):
        scripts = self.new_environment(self.oldest / "bin/python", ".oldest")
        said = self.run_here(scripts / "pip", "install", ROOT, code=1, PKG_CONFIG_LIBDIR=str(self.folder))
        self.assertRegex(said, "(?s)lacks libprotobuf-c, yaml-0.1, jansson.*apt install.*libjansson-dev.*brew install")

    def assert_hook_works(self, config):
        self.write(".pre-commit-config.yaml", config)
        self.write(".onnx-audit.yaml", "extends: onnxruntime-cpu-1.26")
        self.run_here("git", "init")
        hooks = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for name, code, words in (("resnet-script", 0, "Passed"), ("resnet-float64", 1, "unsupported-operand")):
            shutil.copy(MODELS / f"{name}.onnx", self.folder)
            self.run_here("git", "add", ".")
            said = self.run_here(tools("lint") / "bin/pre-commit", "run", code=code, PRE_COMMIT_HOME=str(hooks))
            self.assertIn(words, said)
        self.assertTrue(list(hooks.glob("*/py_env*/**/bin/onnx-audit")))  # named after the path of its Python

    def test_pre_commit_builds_the_program_for_its_hook(self):
        revision = self.run_here("git", "-C", ROOT, "rev-parse", "HEAD").strip()
        hook = {"id": "onnx-audit-pip", "language_version": str(self.oldest / "bin/python")}
        self.assert_hook_works(json.dumps({"repos": [{"repo": str(ROOT), "rev": revision, "hooks": [hook]}]}))

    def test_the_manuals_local_hook_takes_a_wheel(self):
        (config,) = re.findall(r"(?s)```yaml\n(repos:\n  - repo: local.*?)```", (ROOT / "docs/ci.md").read_text())
        self.assert_hook_works(re.sub(r"https:\S+manylinux\S+", self.wheel().as_uri(), config))
