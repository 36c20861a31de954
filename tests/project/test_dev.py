"""tools/dev's setting up of a machine, against stand-ins for the package tools."""

import os
import shutil
import subprocess

from support.case import ROOT, Case

STAND_INS = {
    "dpkg-query": 'printf "installed gcc\\nnot-installed check\\nconfig-files meson\\n"; exit 1',
    "apt-get": 'echo "apt-get $*" >>calls; case $* in *update*) : >updated ;; *) test -e updated ;; esac',
    "sudo": 'exec "$@"',
    "micromamba": 'echo "micromamba $*" >>calls; mkdir -p "$4"',
}
TOOLS = ("env", "dirname", "readlink", "mkdir", "flock", "grep", "rm", "cp", "cat")


class Dev(Case):
    def setUp(self):
        super().setUp()
        for name, script in STAND_INS.items():
            os.chmod(self.folder / self.write(f"bin/{name}", f"#!/bin/sh\n{script}\n"), 0o755)
        for name in TOOLS:
            (self.folder / "bin" / name).symlink_to(shutil.which(name))
        self.write("tools/environments/sample.txt", "ruff\n")
        shutil.copy(ROOT / "tools/dev", self.folder / "tools")

    def dev(self, *arguments):
        self.write("calls", "")
        env = {"PATH": self.folder / "bin", "XDG_CACHE_HOME": self.folder / "cache"}
        done = subprocess.run(
            ["tools/dev", *arguments], cwd=self.folder, env=env, capture_output=True, text=True, check=False
        )
        return done, (self.folder / "calls").read_text().splitlines()

    def test_what_is_installed_is_left_alone(self):
        done, calls = self.dev("install", "gcc")
        self.assertEqual((done.returncode, done.stdout, done.stderr, calls), (0, "", "", []))

    def test_missing_packages_are_named_and_stale_lists_are_updated(self):
        done, calls = self.dev("install", "gcc", "cc", "check", "meson")
        self.assertEqual((done.returncode, done.stdout), (0, ""))
        self.assertIn("packages: cc check meson\n", done.stderr)
        self.assertRegex("\n".join(calls), r"update.*\n.* install .* cc check meson$")

    def test_an_environment_is_made_once_and_again_when_its_list_grows(self):
        done, calls = self.dev("environment", "sample")
        self.assertEqual(done.stdout, f"{self.folder}/cache/onnx-audit/sample\n")
        self.assertRegex(calls[0], "^micromamba create .* conda-forge ruff$")
        self.assertEqual(self.dev("environment", "sample")[1], [])
        self.write("tools/environments/sample.txt", "ruff\nmypy\n")
        self.assertRegex(self.dev("environment", "sample")[1][0], "^micromamba install .* ruff mypy$")

    def test_without_micromamba_it_says_how_to_get_it(self):
        (self.folder / "bin/micromamba").unlink()
        done, _ = self.dev("environment", "sample")
        self.assertEqual(done.returncode, 2)
        self.assertIn("install -c conda-forge micromamba", done.stderr)

    def test_an_unknown_command_gets_the_usage(self):
        done, _ = self.dev("tset")
        self.assertEqual((done.returncode, done.stdout), (2, ""))
        self.assertIn("usage:", done.stderr)
