"""Paths as Windows writes them."""

import json
import os
import unittest
from pathlib import Path

from support.build import external, model_of_weights, tensor
from support.case import EMULATOR, WINDOWS, Case

DOUBLE = model_of_weights(tensor("w", "float64[1]"))
DENY = "dtypes: {denied: [float64]}\n"


@unittest.skipUnless(WINDOWS, "for Windows; `tools/dev ports` runs it")
class WindowsCase(Case):
    def setUp(self):
        super().setUp()
        # Wine shows the whole machine as Z:.
        self.root = f"Z:{self.folder}" if EMULATOR else self.folder.as_posix()
        self.native = self.root.replace("/", "\\")
        self.write("models/nlp/m.onnx", DOUBLE)
        self.write("models/.onnx-audit.yaml", DENY)

    def accepted(self, *arguments, **options):
        """The models of a new baseline's entries."""
        (self.folder / "b.json").unlink(missing_ok=True)
        self.assert_exit(self.cli("check", *arguments, "--write-baseline", rf"{self.native}\b.json", **options), 0)
        return [entry["model"] for entry in json.loads((self.folder / "b.json").read_bytes())["entries"]]


class Spellings(WindowsCase):
    def test_every_spelling_finds_the_policy_and_gives_one_fingerprint(self):
        (expected,) = self.report("check", "models/nlp/m.onnx").findings()
        absolute = f"{self.root}/models/nlp/m.onnx"
        for path, shown in {
            r"models\nlp\m.onnx": "models/nlp/m.onnx",
            ".\\models\\": "models/nlp/m.onnx",
            rf"{self.native}\models": absolute,
            rf"{self.native[0].lower()}{self.native[1:]}\models\nlp\m.onnx": absolute,
            rf"\\?\{self.native}\models": absolute,
            rf"{self.native[2:]}\models": absolute[2:],
            rf"{self.native[:2]}models\nlp": absolute,
        }.items():
            with self.subTest(path):
                result = self.report("check", path)
                self.assertEqual((result.entry["path"], result.findings()), (shown, [expected]))
                self.assertEqual(self.accepted(path), ["models/nlp/m.onnx"])

    def test_flags_and_extends_take_backslashes(self):
        self.write("gates/base.yaml", DENY)
        self.write("gates/more/mid.yaml", r"extends: ..\base.yaml")
        self.write("gates/top.yaml", r"extends: more\mid.yaml")
        self.write("models/old/m.onnx", DOUBLE)
        flags = ["--policy", r"gates\top.yaml", "--exclude", r"models\old", "--output", r"json=gates\r.json"]
        result = self.report("check", ".", *flags)
        self.assertEqual((result.entry["path"], result.rules), ("models/nlp/m.onnx", {"unsupported-dtype"}))
        self.assertEqual(json.loads((self.folder / "gates/r.json").read_bytes()), result.json)

    def test_a_device_is_no_model_and_takes_a_report(self):
        self.assert_finding(self.report("check", "NUL"), "unreadable-model", "not a regular file")
        self.assert_exit(self.report("size", "models", "--output", "text=NUL"), 0)


class Locations(WindowsCase):
    def test_none_leaves_the_models_folder_or_opens_a_device(self):
        self.write("data", bytes(4))
        drive = self.native[:2]
        for location in (
            *(r"..\data", rf"{self.native}\data", f"{self.root}/data", rf"{self.native[2:]}\data"),
            *(f"{drive}../data", ".. /data", "NUL", "CON", "COM1"),
        ):
            with self.subTest(location):
                self.write("a/m.onnx", model_of_weights(external("w", "float32[1]", location)))
                self.assertEqual(self.report("check", "m.onnx", cwd="a").rules, {"external-data"})


class Guards(WindowsCase):
    def test_no_spelling_of_an_input_is_written_to(self):
        self.write("a/m.onnx", model_of_weights(external("w", "uint8[4]", "weights")))
        self.write("a/weights", "text")
        for name in (r"A\WEIGHTS", r"a\weights.", rf"\\?\{self.native}\a\weights", ".ONNX-AUDIT.YAML", "new.onnx."):
            with self.subTest(name):
                result = self.cli("check", r"a\m.onnx", "--output", f"json={name}")
                self.assertEqual((result.code, (self.folder / "a/weights").read_text()), (2, "text"))
                self.assertIn("will not write", result.stderr)

    def test_two_cases_of_a_new_name_are_one_file(self):
        self.assertIn("named twice", self.cli("check", "--output", "json=r.txt", "--output", "text=R.TXT").stderr)


@unittest.skipUnless(EMULATOR == "wine", "it makes drives and shares in Wine's prefix")
class OtherRoots(WindowsCase):
    def mount(self, name):
        """Makes a drive or a share of the folder `models`."""
        link = Path(os.environ["WINEPREFIX"], "dosdevices", name)
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(self.folder / "models")
        self.addCleanup(link.unlink)

    def test_the_policy_at_the_root_of_another_drive_or_a_share_applies(self):
        self.mount("q:")
        self.mount("unc/server/share")
        self.write("models/old/m.onnx", DOUBLE)
        self.write("models/.onnx-audit.yaml", DENY + "exclude: [old]")
        for path, shown in {
            "Q:\\": "Q:/nlp/m.onnx",
            r"q:\nlp": "Q:/nlp/m.onnx",
            r"\\server\share": "//server/share/nlp/m.onnx",
            r"\\?\UNC\server\share\nlp": "//server/share/nlp/m.onnx",
        }.items():
            with self.subTest(path):
                result = self.report("check", path)
                self.assertEqual((result.entry["path"], result.rules), (shown, {"unsupported-dtype"}))

    def test_the_drives_letter_is_no_part_of_a_fingerprint(self):
        (self.folder / "models/.onnx-audit.yaml").unlink()
        self.mount("q:")
        self.mount("r:")
        found = [self.report("check", path, "--target", "tensorrt-8.6").findings() for path in ("Q:/nlp", "R:/nlp")]
        self.assertTrue(found[0])
        self.assertEqual(found[0], found[1])

    def test_a_baseline_on_another_drive_holds_its_findings(self):
        self.mount("q:")
        self.assertEqual(len(self.accepted("Q:\\")), 1)
        self.assert_clean(self.report("check", "Q:\\", "--baseline", "b.json"))
