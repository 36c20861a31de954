"""The probed targets. tools/conformance/probed_runtimes.py holds each verdict of CASES to the real runtime."""

import re

from support.build import graph, model, node, tensor
from support.case import MODELS, Case
from support.probed_cases import CASES, CV4, SIDE_FILES, VINO, WASM, WEBGPU, backward_slice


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

    def test_no_other_quantization_is_advised_where_the_device_cannot_quantize(self):
        result = self.check((MODELS / "resnet-qdq-int8.onnx").read_bytes(), "--target", WEBGPU)
        self.assert_finding(result, "cpu-fallback", "leave this part in float", tensor="x_QuantizeLinear_Output")

    def test_a_backward_slice_that_opencv_4_reads_is_still_a_warning(self):
        result = self.check(backward_slice(0), "--target", "opencv-4.13")
        self.assert_exit(result, 0)
        self.assert_finding(result, "unsupported-operand", "computes wrongly", node="n")

    def test_a_node_that_may_work_along_a_dynamic_axis_is_not_judged(self):
        pick = [node("SplitToSequence", ["x", "k"], "s", name="n", axis=1), node("SequenceAt", ["s", "k"], "y")]
        top = [node("TopK", ["x", "k"], ["y", "i"], name="n", axis=1)]
        for target, nodes, count in ((VINO, pick, "int64[]"), (CV4, top, "int64[1]")):
            for length, is_judged in (("seq", False), ("4", True)):
                shapes = {"x": f"float32[1,{length},4]"}, {"y": "float32[1,1,4]"}
                result = self.check(
                    model(graph(nodes, *shapes, [tensor("k", count, [1])]), opset=17), "--target", target
                )
                self.assert_exit(result, 0)
                self.assertEqual(result.entry["complete"], is_judged)

    def test_wasm_refuses_all_that_the_native_build_does(self):
        def refused(target):
            return set(
                re.search(r"refuses: \[(.*?)\]", self.cli("targets", target).stdout, re.S)[1].replace(",", "").split()
            )

        self.assertLess(refused("onnxruntime-cpu-1.30"), refused(WASM))
