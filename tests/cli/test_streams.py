"""Models, policies and baselines that come through a pipe, as from `<(git show main:FILE)`."""

import os

from support.build import model_of_weights, tensor
from support.case import Case, needs_descriptors

GOOD = model_of_weights(tensor("w", "float32[1]"))
DOUBLE = model_of_weights(tensor("w", "float64[1]"))
DENY = "dtypes: {denied: [float64]}\n"


class Streams(Case):
    def piped(self, *arguments):
        """Runs the program with each argument that is bytes replaced by the name of a pipe that holds them."""
        pipes = {}
        for index, contents in enumerate(arguments):
            if isinstance(contents, bytes):
                pipes[index], writer = os.pipe()
                self.addCleanup(os.close, pipes[index])
                os.write(writer, contents)
                os.close(writer)
        words = [f"/dev/fd/{pipes[index]}" if index in pipes else word for index, word in enumerate(arguments)]
        return self.cli(*words, "--format", "json", pass_fds=list(pipes.values()))

    @needs_descriptors
    def test_a_piped_policy_serves_every_target(self):
        result = self.piped("check", self.write("m.onnx", DOUBLE), "--policy", DENY.encode(), "--target", "rlx,onnx")
        self.assertEqual([entry["status"] for entry in result.json["models"]], ["fail", "fail"])

    def test_the_paths_in_a_piped_policy_start_from_the_working_folder(self):
        self.write("base.yaml", DENY)
        self.write("old/m.onnx", DOUBLE)
        self.write("new/m.onnx", DOUBLE)
        policy = b"extends: base.yaml\nwaivers: [{rule: unsupported-dtype, model: old/, reason: known}]"
        for name in ("-", "/dev/stdin"):
            result = self.cli("check", "--policy", name, "--format", "json", stdin=policy)
            statuses = {entry["path"]: entry["status"] for entry in result.json["models"]}
            self.assertEqual(statuses, {"new/m.onnx": "fail", "old/m.onnx": "pass"})

    @needs_descriptors
    def test_a_piped_baseline_suppresses_its_findings(self):
        self.write(".onnx-audit.yaml", DENY)
        self.write("models/m.onnx", DOUBLE)
        self.cli("check", "--write-baseline", "baseline.json")
        result = self.piped("check", "--baseline", (self.folder / "baseline.json").read_bytes())
        self.assert_clean(result)
        self.assertEqual(result.json["summary"]["baselined"], 1)

    @needs_descriptors
    def test_a_piped_model_gets_the_policy_of_the_working_folder(self):
        self.write(".onnx-audit.yaml", DENY)
        self.assert_exit(self.piped("check", DOUBLE), 1)
        with (self.folder / self.write("m.onnx", DOUBLE)).open("rb") as file:
            self.assert_exit(self.cli("check", f"/dev/fd/{file.fileno()}", pass_fds=[file.fileno()]), 1)

    @needs_descriptors
    def test_both_sides_of_a_diff_may_be_pipes(self):
        (change,) = self.piped("diff", GOOD, DOUBLE).json["changes"]
        self.assertEqual((change["kind"], change["old"], change["new"]), ("retyped", "float32", "float64"))

    def test_one_stream_cannot_give_two_files(self):
        result = self.cli("check", "-", "--policy", "/dev/stdin", stdin=GOOD)
        self.assert_exit(result, 2)
        self.assertIn("standard input is named twice", result.stderr)

    @needs_descriptors
    def test_the_empty_output_of_a_failed_command_is_no_policy(self):
        result = self.piped("check", self.write("m.onnx", DOUBLE), "--policy", b"")
        self.assert_exit(result, 2)
        self.assertIn("is empty", result.stderr)

    def test_a_piped_policy_has_the_limit_of_a_file(self):
        self.write("m.onnx", GOOD)
        self.assert_exit(self.cli("check", "--policy", "-", stdin=b"#" * (4 << 20)), 0)
        result = self.cli("check", "--policy", "-", stdin=b"#" * ((4 << 20) + 1))
        self.assert_exit(result, 2)
        self.assertIn("4.0 MiB", result.stderr)

    def test_a_baseline_is_not_written_to_a_file_named_dash(self):
        self.assert_exit(self.cli("check", self.write("m.onnx", GOOD), "--write-baseline", "-"), 2)
        self.assertFalse((self.folder / "-").exists())
