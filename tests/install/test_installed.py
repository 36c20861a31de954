"""What `tools/package` left in dist/, and an installation from a clone, used away from the checkout."""

import json
import os
import pty
import re
import select
import shutil
import subprocess
import tempfile
from pathlib import Path

from support.case import MODELS, ROOT, Case, environment

DIST = ROOT / "dist"


def run(*command, check=True, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", check=False, **options)
    if check and done.returncode:
        raise AssertionError(f"{command} exited {done.returncode}\n{done.stdout}{done.stderr}")
    return done


def only(pattern):
    (path,) = DIST.glob(pattern)
    return path


class Installed(Case):
    def assert_audits(self, program):
        for name in ("resnet-float64.onnx", "resnet-script.onnx"):
            shutil.copy(MODELS / name, self.folder)
        options = {"cwd": self.folder, "env": environment(), "check": False}
        done = run(program, "check", "--target", "onnxruntime-cpu-1.26", "--format", "json", **options)
        self.assertEqual(done.returncode, 1, done.stderr)
        verdicts = {entry["path"]: entry["status"] for entry in json.loads(done.stdout)["models"]}
        self.assertEqual(verdicts, {"resnet-float64.onnx": "fail", "resnet-script.onnx": "pass"})
        self.assertIn("</html>", run(program, "size", "resnet-script.onnx", "--format", "html", **options).stdout)


class FromElsewhere(Installed):
    def test_the_static_program_needs_no_library(self):
        program = shutil.copy(only("onnx-audit-*-linux-*[!t]"), self.folder / "onnx-audit")
        self.assertNotIn("INTERP", run("readelf", "--program-headers", program).stdout)
        self.assert_audits(program)

    def test_the_checksums_hold(self):
        self.assertEqual(run("sha256sum", "--check", "SHA256SUMS", cwd=DIST).stdout.count(": OK"), 3)

    def test_an_installation_from_a_clone_outlives_it(self):
        clone, prefix = self.folder / "clone", self.folder / ".prefix"
        run("git", "clone", ROOT.as_uri(), clone)
        run("meson", "setup", "build", "--prefix", prefix, cwd=clone)
        run("meson", "install", "-C", "build", cwd=clone)
        shutil.rmtree(clone)
        self.assert_audits(prefix / "bin/onnx-audit")
        for name in (
            "man/man1/onnx-audit.1",
            "bash-completion/completions/onnx-audit",
            "zsh/site-functions/_onnx-audit",
            "onnx-audit/policy.schema.json",
        ):
            self.assertTrue((prefix / "share" / name).is_file(), name)


class FromThePackage(Installed):
    @classmethod
    def setUpClass(cls):
        root = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        run("dpkg-deb", "--extract", only("*.deb"), root)
        cls.program, cls.share = root / "usr/bin/onnx-audit", root / "usr/share"

    def test_the_program_audits(self):
        self.assert_audits(self.program)

    def test_apt_would_install_it_with_the_libraries_that_it_needs(self):
        self.assertRegex(run("dpkg-deb", "--field", only("*.deb"), "Depends").stdout, "libc6.*libprotobuf-c.*libyaml")
        self.assertIn("Inst onnx-audit", run("apt-get", "install", "--simulate", "--reinstall", only("*.deb")).stdout)

    def test_the_manual_has_every_command_and_flag(self):
        page = self.share / "man/man1/onnx-audit.1.gz"
        done = run("man", "--warnings", "--local-file", page, env=environment(MANWIDTH="200", LC_ALL="C.UTF-8"))
        self.assertEqual(done.stderr, "")
        commands = re.findall(r"^  (\w+)  ", run(self.program, "--help").stdout, re.MULTILINE)
        self.assertIn("size", commands)
        for command in commands:
            self.assertIn(f"   onnx-audit {command} ", done.stdout)
            for flag in re.findall(r"--[\w-]+", run(self.program, command, "--help").stdout):
                self.assertIn(flag, done.stdout)

    def completed(self, shell, setup, lines):
        """What each line becomes when Tab is pressed after it. The setup makes Ctrl-T print the line."""
        terminal, far_end = pty.openpty()
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), far_end)
        env = environment(TERM="dumb", HOME=str(self.folder))
        with subprocess.Popen(shell, cwd=self.folder, env=env, start_new_session=True, **streams) as process:
            os.close(far_end)
            try:
                self.exchange(terminal, f"{setup}; PS1='{{''{{ready}}}}'\n")
                return [self.exchange(terminal, f"onnx-audit {line}\t\x14\x15", "onnx-audit ") for line in lines]
            finally:
                process.kill()
                os.close(terminal)

    def exchange(self, terminal, keys, start="ready"):
        os.write(terminal, keys.encode())
        screen = ""
        while not (match := re.search(rf"{{{{{start}(.*?)}}}}", screen)):
            self.assertTrue(select.select([terminal], [], [], 60)[0], screen)
            screen += os.read(terminal, 4096).decode()
        return match[1].strip()

    def assert_completes(self, shell, setup):
        for name in ("my model.onnx", "my notes.txt", "gate.yaml"):
            self.write(name, "")
        expected = {
            "che": "check",
            "--ver": "--version",
            "size --zero": "size --zero-points",
            "check --zero": "check --zero",
            "size my": r"size my\ model.onnx",
            "check -v my": r"check -v my\ model.onnx",
            "check --policy ga": "check --policy gate.yaml",
            "check -t tensorrt-11": "check -t tensorrt-11.1",
            "check --target=openv": "check --target=openvino-2026.4",
            "check --ignore nan": "check --ignore nan-value",
            "check --fail-on w": "check --fail-on warning",
            "diff --fail-on n": "diff --fail-on new-dtype",
            "size --format h": "size --format html",
            "size --output h": "size --output html=",
            "size --output html=ga": "size --output html=gate.yaml",
            "size --as bf": "size --as bfloat16",
            "size --dim batch=ga": "size --dim batch=ga",
            "explain rank": "explain rank-limit",
            "explain sort": "explain sort-nodes",
            "diff --fail-on d": "diff --fail-on damage",
            "dtypes bo": "dtypes bool",
        }
        self.assertEqual(dict(zip(expected, self.completed(shell, setup, expected), strict=True)), expected)

    def test_bash_completes(self):
        script = self.share / "bash-completion/completions/onnx-audit"
        show = r"""bind -x '"\C-t": echo "{""{$READLINE_LINE}}"'"""
        self.assert_completes(["bash", "--norc", "-i"], f"stty -icanon; . {script}; {show}")

    def test_zsh_completes(self):
        show = 'show() { print -r "{""{$BUFFER}}" }; zle -N show; bindkey -e "^T" show'
        load = f"fpath+=({self.share}/zsh/vendor-completions); autoload compinit; compinit -u -D"
        self.assert_completes(["zsh", "-f", "-i"], f"stty -icanon; {load}; {show}")
