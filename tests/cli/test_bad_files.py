"""Files that are no whole model, and output that cannot be written."""

import bz2
import gzip
import io
import json
import lzma
import os
import random
import struct
import subprocess
import tarfile
import zipfile

from support.build import graph, model, model_of_weights, node, tensor
from support.case import MODELS, PROGRAM, Case, environment, needs_broken_links
from support.wire import field

HEALTHY = model_of_weights(tensor("fc.weight", "float32[1000]"))
LFS_POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'a' * 64}\nsize 437885338\n"


def zipped(name, contents):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(name, contents)
    return data.getvalue()


def tarred(name):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w") as archive:
        archive.addfile(tarfile.TarInfo(name))
    return data.getvalue()


class Unreadable(Case):
    def assert_cause(self, contents, *words):
        result = self.check(contents.encode() if isinstance(contents, str) else contents)
        self.assert_exit(result, 2)
        self.assertEqual(result.entry["status"], "unreadable")
        self.assertEqual(len(result.findings()), 1)
        self.assert_finding(result, "unreadable-model", *words, severity="error")

    def test_git_lfs_pointer(self):
        self.assert_cause(LFS_POINTER, "Git LFS", "417.6 MiB", "git lfs pull")
        self.assert_cause(LFS_POINTER.replace("\n", "\r\n"), "Git LFS", "417.6 MiB")

    def test_onnx_as_text(self):
        self.assert_cause('ir_version: 10\ngraph {\n  name: "g"\n}\n', "text format")
        self.assert_cause(
            '<\n  ir_version: 10,\n  opset_import: ["" : 21]\n>\ng (float x) => (float y) {}', "text format"
        )

    def test_a_graph_without_its_model(self):
        self.assert_cause(graph([node("Relu", "x", "y")], {"x": "float32[1]"}, {"y": "float32[1]"}), "lone GraphProto")

    def test_git_annex_pointer(self):
        self.assert_cause(f"/annex/objects/SHA256E-s1000--{'a' * 64}.onnx\n", "git annex get")

    @needs_broken_links
    def test_git_annex_link_without_its_content(self):
        (self.folder / "m.onnx").symlink_to(f".git/annex/objects/Xx/Yy/SHA256E-s9--{'a' * 64}.onnx/SHA256E-s9--a.onnx")
        self.assert_cause(self.folder / "m.onnx", "annex")

    def test_empty_file(self):
        self.assert_cause(b"", "empty")

    def test_web_page(self):
        for page in ("<!DOCTYPE html>\n<html>", "\n\n\n\n\n\n<!doctype html><html>", "\ufeff<html><head>", "<HTML>"):
            self.assert_cause(page + " " * 300, "HTML")

    def test_compressed_files_and_archives(self):
        self.assert_cause(gzip.compress(HEALTHY), "gzip")
        self.assert_cause(bz2.compress(HEALTHY), "bzip2")
        self.assert_cause(lzma.compress(HEALTHY), "xz")
        self.assert_cause(tarred("model.onnx"), "tar")
        self.assert_cause(zipped("model.onnx", HEALTHY), "zip")

    def test_pytorch_checkpoint(self):
        self.assert_cause(zipped("archive/data.pkl", b"\x80\x02}."), "PyTorch")

    def test_safetensors_whatever_its_first_byte(self):
        header = json.dumps({"w": {"dtype": "F32", "shape": [1], "data_offsets": [0, 4]}})
        for size in (64, 0x108, 0x13A, 0x200):
            self.assert_cause(struct.pack("<Q", size) + header.ljust(size).encode() + bytes(4), "safetensors")

    def test_gguf(self):
        self.assert_cause(b"GGUF" + struct.pack("<IQQ", 3, 0, 0), "GGUF")

    def test_ort_format(self):
        self.assert_cause(struct.pack("<I", 20) + b"ORTM" + bytes(100), ".ort")

    def test_lone_tensor(self):
        for lone in (tensor("x", "float32[3,4]"), tensor("x", "int64[3]", typed=True), tensor(None, "float32[]")):
            self.assert_cause(lone, "TensorProto")

    def test_truncation_names_the_byte_and_the_weight(self):
        cut = HEALTHY.index(b"fc.weight") + 2000
        self.assert_cause(HEALTHY[:cut], "truncated", f"{cut:,}", "'fc.weight'")

    def test_truncation_between_fields(self):
        self.assert_cause(model(None), "graph")
        self.assert_cause(model(graph(), opset={}), "opset")
        self.assert_cause(model(graph(), ir=None), "ir_version")

    def test_before_ir_3_there_were_no_opsets(self):
        self.assert_exit(self.report("list", model(graph(), opset={}, ir=2)), 0)

    def test_a_download_that_was_never_filled(self):
        self.assert_cause(bytes(5000))
        self.assert_cause(HEALTHY + bytes(100))

    def test_text_and_noise(self):
        for contents in ("Entry not found", '{"error": "Unauthorized"}', random.Random(1).randbytes(5000)):
            self.assert_cause(contents)

    def test_a_model_that_holds_another_formats_signature_is_still_a_model(self):
        self.assert_clean(self.check(field(1, 10) + field(2, "ORTM <html> GGUF") + HEALTHY))

    def test_missing_file_and_dangling_link(self):
        (self.folder / "link.onnx").symlink_to("gone.onnx")
        self.assert_cause(self.folder / "absent.onnx", "no such file")
        self.assert_cause(self.folder / "link.onnx")

    def test_a_pipe_in_a_searched_folder_does_not_hang_the_run(self):
        os.mkfifo(self.folder / "pipe.onnx")
        self.write("good.onnx", HEALTHY)
        statuses = {entry["path"]: entry["status"] for entry in self.check(".").json["models"]}
        self.assertEqual(statuses.pop("good.onnx"), "pass")
        self.assertNotIn("pass", statuses.values())

    def test_it_cannot_be_ignored_or_turned_off(self):
        self.assert_exit(self.check(b"", "--ignore", "unreadable-model"), 2)
        self.assert_exit(self.check(b"", policy="rules: {unreadable-model: off}"), 2)

    def test_every_command_gives_the_cause(self):
        self.write("model.onnx", LFS_POINTER)
        for command in ("check", "size", "list", "values"):
            result = self.report(command, "model.onnx")
            self.assertEqual((result.code, result.entry["status"]), (2, "unreadable"))
            self.assertIn("git lfs pull", result.entry["error"])
            text = self.cli(command, "model.onnx")
            self.assertEqual((text.code, (text.stdout + text.stderr).count("git lfs pull")), (2, 1))


class Output(Case):
    COMMANDS = (["check", MODELS], ["size", MODELS], ["list", MODELS / "bert-script.onnx"], ["dtypes"], ["--help"])

    def test_a_full_disk_is_exit_2(self):
        for command in self.COMMANDS:
            with self.subTest(command[0]), open("/dev/full", "wb") as full:
                result = self.cli(*command, stdout=full)
                self.assertEqual((result.code, result.stderr.count("No space left")), (2, 1))

    def test_a_closed_pipe_is_exit_2(self):
        for command in self.COMMANDS:
            reader, writer = os.pipe()
            os.close(reader)
            with self.subTest(command[0]), open(writer, "wb") as pipe:
                self.assert_exit(self.cli(*command, stdout=pipe), 2)

    def test_a_report_in_a_missing_folder_is_exit_2(self):
        result = self.check(HEALTHY, "--output", "json=absent/report.json")
        self.assert_exit(result, 2)
        self.assertIn("absent/report.json", result.stderr)

    def test_a_report_never_replaces_the_model(self):
        self.assert_exit(self.check(HEALTHY, "--output", "json=model.onnx"), 2)
        self.assertEqual((self.folder / "model.onnx").read_bytes(), HEALTHY)


class Shrinking(Case):
    def test_a_file_cut_at_any_moment_is_read_whole_or_refused(self):
        nodes = [node("Relu", f"v{index}", f"v{index + 1}") for index in range(30000)]
        data = model(graph(nodes, {"v0": "float32[1]"}))
        for delay in (0.001, 0.002, 0.004, 0.008, 0.016):
            path = self.folder / self.write("model.onnx", data)
            with subprocess.Popen(
                [PROGRAM, "list", path, "--format", "json"],
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=environment(),
            ) as run:
                try:
                    output, _ = run.communicate(timeout=delay)
                except subprocess.TimeoutExpired:
                    os.truncate(path, len(data) // 2)
                    output, _ = run.communicate()
            (entry,) = json.loads(output)["models"]
            self.assertIn((run.returncode, len(entry.get("tensors", []))), [(0, 30001), (2, 0)])
