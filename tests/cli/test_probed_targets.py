"""The probed targets. tools/conformance/probed_runtimes.py holds each verdict of CASES to the real runtime."""

from support.case import Case
from support.probed_cases import CASES, SIDE_FILES, WASM, WEBGPU


class Verdicts(Case):
    def setUp(self):
        super().setUp()
        for name, data in SIDE_FILES.items():
            self.write(name, data)

    def test_each_model_gets_the_verdict_of_each_runtime(self):
        for name, (source, verdicts) in CASES.items():
            for target, expected in verdicts.items():
                with self.subTest(name, target=target):
                    result = self.check(source, "--target", target)
                    passed = "cpu" if "cpu-fallback" in result.rules else "loads"
                    self.assertEqual(passed if result.entry["status"] == "pass" else "fails", expected)
                    self.assertTrue(expected == "fails" or result.entry["complete"])

    def test_a_refusal_names_its_node_and_its_cure(self):
        result = self.check(CASES["fed-shape"][0], "--target", "opencv-4.13")
        self.assert_finding(result, "unsupported-operand", "make 'shape' a constant", node="n")

    def test_an_operator_that_cannot_be_probed_is_not_judged(self):
        result = self.check(CASES["relu"][0].replace(b"Relu", b"Crop"), "--target", "opencv-4.13")
        self.assertFalse(result.entry["complete"])

    def test_a_tensor_keeps_its_fallback_warning_only_while_it_is_true(self):
        self.assert_finding(self.check(CASES["int64-add"][0], "--target", WEBGPU), "cpu-fallback", tensor="x0")
        self.assert_clean(self.check(CASES["int64-indices"][0], "--target", WEBGPU))

    def test_the_browser_targets_name_the_file_to_hand_over(self):
        for target in (WASM, WEBGPU):
            result = self.check(CASES["external"][0], "--target", target)
            self.assertEqual([each["severity"] for each in result.findings() if "w.data" in each["message"]], ["note"])
