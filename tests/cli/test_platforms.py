"""What holds on every system, and takes care on some."""

import json
import struct

from support.build import external, model_of_weights, tensor
from support.case import Case
from support.wire import field, header

DOUBLE = model_of_weights(tensor("w", "float64[1]"))
DENY = "dtypes: {denied: [float64]}\n"
GIB = 1 << 30


class Everywhere(Case):
    def test_names_in_any_script(self):
        folder = "模型 é/модель 🙂"
        self.write(f"{folder}/μ.onnx", model_of_weights(external("w", "float64[1]", "重み.bin")))
        self.write(f"{folder}/重み.bin", struct.pack("<d", 1.5))
        self.write("규칙.yaml", DENY)
        for path in (".", "模型 é", f"{folder}/μ.onnx"):
            result = self.report("check", path, "--values", "--policy", "규칙.yaml", "--output", "json=दस्तावेज़.json")
            self.assertEqual((result.entry["path"], result.rules), (f"{folder}/μ.onnx", {"unsupported-dtype"}))
            self.assertEqual((self.folder / "दस्तावेज़.json").read_bytes().decode(), result.stdout)
        self.assertEqual(self.report("values", "μ.onnx", cwd=folder).tensors["w"]["max"], 1.5)

    def test_a_path_of_more_than_260_characters(self):
        folder = "/".join(["a folder with a long name"] * 12)
        self.write(f"{folder}/m.onnx", model_of_weights(tensor("w", "float32[1]")))
        result = self.report("check", ".", "--values", "--output", f"json={folder}/report.json")
        self.assert_clean(result)
        self.assertEqual(json.loads((self.folder / folder / "report.json").read_bytes()), result.json)

    def test_a_model_of_more_than_4_gib(self):
        unknown_field = 1000
        with (self.folder / "m.onnx").open("wb") as file:
            for _ in range(5):
                file.write(header(unknown_field, GIB))
                file.seek(GIB, 1)
            file.write(model_of_weights(tensor("w", "float32[1]", [2.5])))
        self.assertEqual(self.report("values", "m.onnx").tensors["w"]["max"], 2.5)

    def test_the_standard_streams_are_binary(self):
        data = model_of_weights(tensor("w", "uint8[4]", [13, 10, 26, 200])) + field(6, "\r\n\x1a")
        result = self.report("values", "-", stdin=data)
        self.assertEqual((result.tensors["w"]["min"], result.tensors["w"]["max"]), (10, 200))
        self.assertNotIn("\r", result.stdout)
        self.assertRegex(self.cli("list", "absent.onnx").stderr, r"\A[^\r]*\n\Z")

    def test_a_report_replaces_the_old_one_and_leaves_nothing_else(self):
        self.write("out/report.json", "old")
        result = self.check(DOUBLE, "--output", "json=out/report.json")
        self.assertEqual([path.read_bytes().decode() for path in (self.folder / "out").iterdir()], [result.stdout])
