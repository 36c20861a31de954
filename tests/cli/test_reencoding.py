"""A report depends on what a model says, never on how its bytes say it."""

import shutil

from support.case import CASES, MODELS, Case
from support.reencode import Reencoder

COMMANDS = [
    ["check", "--target", "onnxruntime-cpu-1.26", "--target", "tensorrt-8.6", "--values"],
    ["list"],
    ["values", "--as", "float16"],
    ["size", "--as", "float16"],
]
SIZES = ("weights", "inputs", "outputs", "activations", "projected", "external_bytes")


class Reencoding(Case):
    def answers(self):
        *results, size = (self.report(command, "model.onnx", *options) for command, *options in COMMANDS)
        sizes = [f"{key}: {size.entry.get(key)}" for key in SIZES]
        return [line for result in results for line in [f"exit {result.code}", *result.stdout.splitlines()]] + sizes

    def compare(self, data, seeds):
        self.write("model.onnx", data)
        expected = self.answers()
        for seed in seeds:
            self.write("model.onnx", Reencoder(seed).message(data))
            for actual, wanted in zip(self.answers(), expected, strict=True):
                self.assertEqual(actual, wanted, f"seed {seed}")

    def test_exported_models(self):
        shutil.copy(MODELS / "llama-bfloat16-external.onnx.data", self.folder)
        for seed, path in enumerate(sorted(MODELS.glob("*.onnx"))):
            with self.subTest(path.name):
                self.compare(path.read_bytes(), [seed])

    def test_faulty_and_healthy_cases(self):
        for number, folder in enumerate(sorted(CASES.glob("*/"))):
            if folder.is_dir() and not folder.name.startswith(("file-", "wire-deep")):
                with self.subTest(folder.name):
                    shutil.copytree(folder, self.folder, dirs_exist_ok=True)
                    self.compare((folder / "model.onnx").read_bytes(), [2 * number, 2 * number + 1])
