"""No run writes to a file that it reads or that its models refer to, and no write is lost."""

import json
import os
import subprocess
import unittest

from support.build import external, model_of_weights, tensor
from support.case import EMULATOR, PROGRAM, Case, environment, needs_descriptors

DOUBLE = model_of_weights(tensor("w", "float64[1]"))
COMMANDS = (["check"], ["size"], ["list"], ["values"], ["diff", "other.onnx"])


def stored_in(location):
    return model_of_weights(external("w", "float32[1]", location))


class DestinationCase(Case):
    def files(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def assert_refused(self, *arguments, shell=""):
        before = self.files()
        done = self.with_shell(shell, *arguments)
        self.assertEqual((done.returncode, self.files()), (2, before), (arguments, shell))
        self.assertIn("will not write", done.stderr)

    def with_shell(self, redirections, *arguments):
        command = ["sh", "-c", f'"$@" {redirections}', "sh", PROGRAM, *arguments]
        return subprocess.run(command, cwd=self.folder, env=environment(), capture_output=True, text=True, check=False)


class Inputs(DestinationCase):
    def setUp(self):
        super().setUp()
        self.write("other.onnx", DOUBLE)
        self.write("a/m.onnx", stored_in("weights"))
        self.write("a/weights", bytes(4))

    def test_external_data_is_spared_by_every_command_under_any_name(self):
        (self.folder / "soft").symlink_to("a/weights")
        (self.folder / "hard").hardlink_to(self.folder / "a/weights")
        for command in COMMANDS:
            for name in ("a/weights", "a/../a/weights", "soft", "hard"):
                self.assert_refused(*command, "a/m.onnx", "--output", "text=report", "--output", f"json={name}")
            self.assert_refused(*command, "a/m.onnx", shell=">>a/weights")
            self.assert_refused(*command, "-", "--output", "json=a/weights", shell="<a/m.onnx")

    @needs_descriptors
    def test_so_is_data_behind_a_descriptor(self):
        for command in COMMANDS:
            self.assert_refused(*command, "a/m.onnx", "--output", "json=/dev/fd/5", shell="5>>a/weights")

    def test_so_is_data_that_is_absent_empty_or_never_opened(self):
        self.write("outside", bytes(4))
        self.write("a/empty", b"")
        self.write("a/b/c", bytes(4))
        for location, name in (
            ("absent", "a/absent"),
            ("empty", "a/empty"),
            ("../outside", "outside"),
            (str(self.folder / "outside"), "outside"),
            ("b\\c", "a/b/c"),
        ):
            self.write("a/m.onnx", stored_in(location))
            self.assert_refused("check", "--ignore", "external-data", "--output", f"json={name}")
            if not (self.folder / name).exists() or name == "a/empty":
                self.assert_refused("check", "--write-baseline", name)

    def test_the_data_of_an_unreadable_model_is_known_by_its_name(self):
        self.write("cut.onnx", b"\x08")
        self.assert_refused("check", "cut.onnx", "--output", f"json={self.write('cut.onnx.data', bytes(4))}")

    def test_no_binary_file_or_pointer_is_replaced(self):
        self.write("cut.onnx", b"\x08")
        self.assert_refused("check", "cut.onnx", "--output", "json=a/weights")
        self.assert_refused("check", "--exclude", "m.onnx", "--output", "json=a/weights")
        self.assert_refused("check", "--output", "json=z.onnx.dvc")

    def test_standard_error_is_spared_even_the_complaint(self):
        before = self.files()
        for shell in ("2>>a/weights", ">>a/weights 2>&1", "2>>a/m.onnx"):
            done = self.with_shell(shell, "check", "a/m.onnx", "--write-baseline", "b.json")
            self.assertEqual((done.returncode, self.files()), (2, before), shell)

    def test_a_model_is_spared_behind_a_link_or_standard_input(self):
        self.write("blob", DOUBLE)
        (self.folder / "a/link.onnx").symlink_to("../blob")
        for command in ("check", "size"):
            self.assert_refused(command, "a", "--output", "json=blob")
        for command in COMMANDS:
            for name in ("blob", "/dev/stdin"):
                self.assert_refused(*command, "-", "--output", f"json={name}", shell="<blob")

    def test_every_file_of_a_policy_is_spared(self):
        self.write("top.yaml", "extends: base.yaml\nfallback: cpu.yaml")
        (self.folder / ".onnx-audit.yaml").symlink_to("top.yaml")
        self.write("base.yaml", "extends: rlx")
        self.write("cpu.yaml", "extends: deep.yaml")
        self.write("deep.yaml", "")
        for name in ("top.yaml", "base.yaml", "cpu.yaml", "deep.yaml"):
            for command in ("check", "size", "list"):
                self.assert_refused(command, "other.onnx", "--output", f"json={name}")
            self.assert_refused("check", "--policy", "-", "--write-baseline", name, shell="<top.yaml")

    def test_only_write_baseline_replaces_a_baseline(self):
        self.assert_exit(self.cli("check", "--write-baseline", "b.json"), 0)
        self.assert_refused("check", "--baseline", "-", "--output", "json=b.json", shell="<b.json")
        self.assert_refused("check", "--baseline", "b.json", shell=">>b.json")
        self.assert_exit(self.cli("check", "--baseline", "b.json", "--write-baseline", "./b.json"), 0)

    def test_two_spellings_of_a_new_file_are_one_file(self):
        result = self.cli("check", "--write-baseline", "new", "--output", "json=./new")
        self.assert_exit(result, 2)
        self.assertIn("named twice", result.stderr)


class Baseline(DestinationCase):
    def setUp(self):
        super().setUp()
        self.write(".onnx-audit.yaml", "dtypes: {denied: [float64]}")
        self.write("a.onnx", DOUBLE)

    def models(self):
        return {entry["model"] for entry in json.loads((self.folder / "b.json").read_text())["entries"]}

    @unittest.skipIf(EMULATOR == "wine", "Wine opens a closed stream before the program starts")
    def test_a_closed_stream_becomes_none_of_our_files(self):
        for closed, code in ((">&-", 2), ("2>&-", 0), ("<&- >&- 2>&-", 2)):
            done = self.with_shell(closed, "check", "--write-baseline", "b.json", "--output", "json=r.json")
            self.assertEqual((done.returncode, self.models()), (code, {"a.onnx"}))
            self.assertEqual(json.loads((self.folder / "r.json").read_text())["summary"]["baselined"], 1)

    def test_nor_does_a_descriptor_that_was_never_open(self):
        self.assert_exit(self.cli("check", "--output", "json=r.json", "--output", "text=/dev/fd/3"), 2)
        self.assertFalse((self.folder / "r.json").exists())

    def test_of_two_runs_that_write_it_at_once_the_later_is_refused(self):
        self.write("slow.onnx", model_of_weights(*(tensor(f"w{n}", "float64[1]") for n in range(5000))))
        command = [PROGRAM, "check", "slow.onnx", "--format", "json", "--write-baseline", "b.json"]
        for other in ("a.onnx", self.write("c.onnx", DOUBLE)):
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
            with subprocess.Popen(command, cwd=self.folder, env=environment(), **pipes) as slow:
                # It has read the baseline, and waits for its report to be taken.
                os.read(slow.stdout.fileno(), 1)
                self.assert_exit(self.cli("check", other, "--write-baseline", "b.json"), 0)
                _, complaint = slow.communicate()
            self.assertEqual(slow.returncode, 2)
            self.assertIn(b"changed during this run", complaint)
        self.assertEqual(self.models(), {"a.onnx", "c.onnx"})
