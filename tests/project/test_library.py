"""The library as it is installed: its symbols, headers and pkg-config file, and the example built against them."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from support.case import MODELS, PROGRAM, ROOT, SANITIZED


def run(*command, **options):
    return subprocess.run([str(word) for word in command], capture_output=True, text=True, check=False, **options)


@unittest.skipIf(SANITIZED or any(PROGRAM.parent.glob("*.p/*.gcno")), "an instrumented library is not installed")
class InstalledLibrary(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="onnx-audit-")))
        done = run(
            "meson", "install", "-C", PROGRAM.parent, "--no-rebuild", "--tags=devel,runtime", "--destdir", cls.folder
        )
        if done.returncode:
            raise AssertionError(done.stdout + done.stderr)
        (cls.package,) = cls.folder.rglob("onnxaudit.pc")
        cls.libraries = cls.package.parents[1]
        (umbrella,) = cls.folder.rglob("onnxaudit.h")
        cls.headers = sorted(umbrella.parent.iterdir())
        cls.prefix = umbrella.parents[2]
        cls.symbols = (ROOT / "include" / "symbols.txt").read_text().split()

    def succeed(self, *command, **options):
        done = run(*command, **options)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def flags(self, *options):
        found = os.environ | {"PKG_CONFIG_PATH": str(self.package.parent)}
        prefix = f"--define-variable=prefix={self.prefix}"
        return self.succeed("pkg-config", prefix, *options, "onnxaudit", env=found).split()

    def assert_example_works(self, *command):
        example = self.folder / "vet"
        self.succeed(*command, "-Wall", "-Wextra", "-Werror", "-o", example)
        found = {"LD_LIBRARY_PATH": str(self.libraries)}
        passed = self.succeed(example, MODELS / "llama-script.onnx", "onnxruntime-cpu-1.26", env=found)
        self.assertIn("100021 bytes of weights", passed)
        refused = run(example, MODELS / "resnet-float64.onnx", "onnxruntime-cpu-1.26", env=found)
        self.assertEqual(refused.returncode, 1)
        self.assertIn("unsupported-operand: Conv node", refused.stdout)

    def test_both_libraries_export_the_listed_symbols_and_no_other(self):
        for option, name in [("--dynamic", "libonnxaudit.so"), ("--extern-only", "libonnxaudit.a")]:
            listing = self.succeed("nm", option, "--defined-only", self.libraries / name)
            self.assertEqual(sorted(re.findall(r"^\w+ \w (\S+)$", listing, re.M)), sorted(self.symbols), name)

    def test_the_headers_declare_the_listed_symbols(self):
        text = "".join(header.read_text() for header in self.headers)
        self.assertEqual(sorted(re.findall(r"^OXA_API [^(]*\b(\w+)\(", text, re.M)), sorted(self.symbols))

    def test_the_soname_has_the_major_version(self):
        self.assertIn("[libonnxaudit.so.1]", self.succeed("readelf", "-d", self.libraries / "libonnxaudit.so"))

    def test_each_header_stands_alone_in_c_and_in_cpp(self):
        for compiler in [("cc", "-xc", "-std=c99"), ("c++", "-xc++", "-std=c++11")]:
            self.succeed(*compiler, "-pedantic", "-Wall", "-Wextra", "-Werror", "-fsyntax-only", *self.headers)

    def test_the_example_runs_on_the_shared_library(self):
        self.assert_example_works("cc", ROOT / "examples" / "vet.c", *self.flags("--cflags", "--libs"))

    def test_the_example_runs_on_the_static_library(self):
        self.assert_example_works(
            "cc", "-static", ROOT / "examples" / "vet.c", *self.flags("--static", "--cflags", "--libs")
        )

    def test_the_example_runs_as_cpp(self):
        self.assert_example_works("c++", "-xc++", ROOT / "examples" / "vet.c", *self.flags("--cflags", "--libs"))
