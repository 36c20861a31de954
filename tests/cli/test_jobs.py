"""The number of threads changes nothing in a report."""

from support.build import model_of_weights, tensor
from support.case import CASES, MODELS, Case

TARGETS = ("--target", "onnxruntime-cpu-1.26", "--target", "tensorrt-8.6")


class Jobs(Case):
    def assert_same(self, *arguments):
        first, *others = (self.cli(*arguments, "--jobs", jobs) for jobs in (1, 2, 7))
        self.assertTrue(first.stdout, first.stderr)
        self.assertEqual(others, [first, first])

    def test_check_in_every_format(self):
        for name in ("text", "json", "sarif", "github", "gitlab", "junit", "markdown"):
            with self.subTest(name):
                self.assert_same("check", MODELS, CASES, *TARGETS, "--values", "--format", name)

    def test_size(self):
        self.assert_same("size", MODELS, CASES, "--format", "json")

    def test_values_of_weights_large_enough_to_share(self):
        weights = [tensor(f"w{n}", "float32[4194304]", raw=bytes(range(n, n + 128)) * 2**17) for n in range(3)]
        self.assert_same("values", self.write("model.onnx", model_of_weights(*weights)), "--as", "float16")

    def test_models_with_policies_of_their_own(self):
        for index in range(40):
            self.write(f"{index % 8}/.onnx-audit.yaml", f"limits: {{weight_bytes: {index % 8 * 5 + 1}}}")
            self.write(f"{index % 8}/{index}.onnx", model_of_weights(tensor("w", f"int8[{index}]")))
        self.assert_same("check", "--format", "json")
