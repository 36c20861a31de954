"""tools/dev, its scripts and .ci/run, against stand-ins for the tools that they call."""

import json
import os
import shutil
import subprocess
import sys

from support.case import ROOT, Case

STAND_INS = {
    "dpkg-query": 'printf "installed gcc\\nnot-installed check\\nconfig-files meson\\n"; exit 1',
    "apt-get": 'echo "apt-get $*" >>calls; case $* in *update*) : >updated ;; *) test -e updated ;; esac',
    "sudo": 'exec "$@"',
    "micromamba": 'echo "micromamba $*" >>calls; mkdir -p "$4"',
}
TOOLS = ("env", "dirname", "readlink", "mkdir", "flock", "grep", "rm", "cp", "cat")


class WithStandIns(Case):
    def stand_in(self, path, script):
        os.chmod(self.folder / self.write(path, f"#!/bin/sh\n{script}\n"), 0o755)

    def call(self, command, path=os.defpath):
        """The finished process, and the lines that stand-ins wrote to `calls`."""
        self.write("calls", "")
        env = {"PATH": f"{self.folder}/bin:{path}".rstrip(":"), "XDG_CACHE_HOME": self.folder / "cache"}
        done = subprocess.run(command, cwd=self.folder, env=env, capture_output=True, text=True, check=False)
        return done, (self.folder / "calls").read_text().splitlines()


class Dev(WithStandIns):
    def setUp(self):
        super().setUp()
        for name, script in STAND_INS.items():
            self.stand_in(f"bin/{name}", script)
        for name in TOOLS:
            (self.folder / "bin" / name).symlink_to(shutil.which(name))
        self.write("tools/environments/sample.txt", "ruff\n")
        shutil.copy(ROOT / "tools/dev", self.folder / "tools")

    def dev(self, *arguments):
        return self.call(["tools/dev", *arguments], path="")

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


class ClangTidyPasses(WithStandIns):
    """The stand-in for clang-tidy fails a file that holds the word "fault"."""

    CLANG_TIDY = 'test $1 != --version || exit 0; for file; do :; done; basename "$file" >>calls; ! grep fault "$file"'

    def setUp(self):
        super().setUp()
        self.stand_in("bin/clang", 'exec cc "$@"')
        self.stand_in("bin/clang-tidy", self.CLANG_TIDY)
        self.write("src/a.c", '#include "outer.h"\n')
        self.write("src/outer.h", '#include "inner.h"\n')
        for name in ("src/inner.h", "src/b.c", "src/unbuilt.c", ".clang-tidy"):
            self.write(name, "")
        self.configure("-O2")
        self.assertEqual(self.lint(), (0, ["a.c", "b.c"]))

    def configure(self, flags):
        files = ["../src/a.c", "../src/b.c"]
        commands = [{"file": file, "command": f"ccache cc {flags} -MD -MF x.d -o x.o -c {file}"} for file in files]
        self.write("build/compile_commands.json", json.dumps(commands))

    def lint(self, files=("src/a.c", "src/b.c")):
        done, calls = self.call([sys.executable, "-B", ROOT / "tools/run_clang_tidy.py", "build", *files])
        self.assertEqual(done.stderr, "")
        return done.returncode, sorted(calls)

    def test_a_file_that_passed_is_left_alone(self):
        self.assertEqual(self.lint(), (0, []))

    def test_a_comment_in_an_indirect_header_is_a_change(self):
        self.write("src/inner.h", "// NOLINT\n")
        self.assertEqual(self.lint(), (0, ["a.c"]))

    def test_new_flags_settings_or_linter_void_every_pass(self):
        for change in (
            lambda: self.configure("-DOTHER"),
            lambda: self.write(".clang-tidy", "Checks: '*'"),
            lambda: self.write("src/.clang-tidy", "Checks: '*'"),
            lambda: self.stand_in("bin/clang-tidy", f"{self.CLANG_TIDY} # newer"),
        ):
            change()
            self.assertEqual(self.lint(), (0, ["a.c", "b.c"]))

    def test_a_failure_is_not_kept(self):
        self.write("src/b.c", "int fault;\n")
        self.assertEqual([self.lint(), self.lint()], [(1, ["b.c"])] * 2)

    def test_a_file_whose_headers_are_unknown_is_linted_every_time(self):
        (self.folder / "src/inner.h").unlink()
        files = ("src/a.c", "src/unbuilt.c")
        self.assertEqual([self.lint(files), self.lint(files)], [(0, ["a.c", "unbuilt.c"])] * 2)


class Ci(WithStandIns):
    def run_ci(self, special_cases=""):
        self.write(".ci/run", (ROOT / ".ci/run").read_text())
        self.stand_in(
            "tools/dev", f'case $1 in install) ;; {special_cases} *) echo $1 >>calls; echo "2 passed, 0 failed" ;; esac'
        )
        return self.call(["bash", ".ci/run"])

    def test_the_last_line_adds_up_every_step(self):
        done, calls = self.run_ci()
        self.assertIn("test", calls)
        self.assertEqual((done.returncode, done.stdout.splitlines()[-1]), (0, f"{2 * len(calls)} passed, 0 failed"))

    def test_a_step_that_dies_fails_the_run_even_in_the_background(self):
        for step in ("test", "fuzz"):
            done, calls = self.run_ci(f"{step}) exit 2 ;;")
            self.assertEqual(done.returncode, 1)
            self.assertEqual(
                done.stdout.splitlines()[-2:], [f"failed: tools/dev {step}", f"{2 * len(calls)} passed, 1 failed"]
            )
