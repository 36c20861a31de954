"""What tools/package_ports made: each file is for the platform that its name says, and needs only that system."""

import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

from support.case import MODELS, ROOT, Case

PACKAGES = Path(os.environ.get("ONNX_AUDIT_PACKAGES", ROOT / "dist"))
# Of those that PEP 599 lets a manylinux wheel need.
GLIBC = r"lib(c|m|dl|rt|pthread)\.so\.\d|ld-linux-[\w-]+\.so\.\d"
API = set((ROOT / "include/symbols.txt").read_text().split())


def output(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def only(pattern, folder=PACKAGES):
    (path,) = folder.glob(pattern)
    return path


class Packages(Case):
    def unpack(self, tag, suffix):
        """The wheel's program and library."""
        zipfile.ZipFile(only(f"*-py3-none-{tag}.whl")).extractall(self.folder)
        self.assertIn(f"Tag: py3-none-{tag}\n", only("*.dist-info/WHEEL", self.folder).read_text())
        self.package = only("**/onnx_audit", self.folder)
        self.assertIn("Petri Lehtinen", (self.package / "notices.txt").read_text())
        return only("*.data/scripts/onnx-audit*", self.folder), self.package / f"libonnxaudit.{suffix}"

    def assert_needs_only(self, path, pattern):
        needed = output("llvm-readobj", "--needed-libs", path).partition("NeededLibraries [")[2].split()[:-1]
        self.assertTrue(needed)
        self.assertEqual([name for name in needed if not re.fullmatch(pattern, name)], [])

    def assert_manylinux(self, processor):
        program, library = self.unpack(f"manylinux_2_27_{processor}", "so")
        for path in (program, library):
            self.assertIn(f"Arch: {processor}\n", output("llvm-readobj", "--file-header", path))
            self.assert_needs_only(path, GLIBC)
            versions = re.findall(r"GLIBC_2\.(\d+)", output("llvm-readobj", "--version-info", path))
            self.assertLessEqual(max(map(int, versions)), 27)
        self.assertEqual(set(output("llvm-nm", "-D", "--defined-only", "-j", library).split()), API)

    def test_the_wheel_for_linux_on_aarch64(self):
        self.assert_manylinux("aarch64")

    def test_the_wheel_for_linux_on_x86_64(self):
        self.assert_manylinux("x86_64")
        script = "import onnx_audit, sys; print(onnx_audit.check(sys.argv[1], target='onnxruntime-cpu', values=True))"
        command = [sys.executable, "-c", script, MODELS / "resnet-float64.onnx"]
        self.assertIn("no kernel for float64", subprocess.check_output(command, cwd=self.package.parent, text=True))

    def test_the_static_program_for_aarch64_needs_no_library(self):
        self.assertNotIn("INTERP", output("llvm-readobj", "--program-headers", only("*-linux-aarch64")))

    def test_windows(self):
        program, library = self.unpack("win_amd64", "dll")
        self.assertEqual(program.read_bytes(), only("*-windows-x86_64.exe").read_bytes())
        for path in (program, library):
            self.assert_needs_only(path, r"(?i)(kernel32|advapi32|api-ms-win-crt-[\w-]+)\.dll")
        self.assertEqual(set(re.findall(r"Name: (\w+)", output("llvm-readobj", "--coff-exports", library))), API)

    def test_macos(self):
        program, library = self.unpack("macosx_11_0_arm64", "dylib")
        for path in (only("*-macos-aarch64"), program, library):
            commands = output("llvm-objdump", "--macho", "--private-headers", path)
            self.assertRegex(commands, r"(?s)ARM64.*minos 11\.0\n")
            self.assertIn("LC_CODE_SIGNATURE", commands)  # without which Apple silicon starts nothing
            self.assert_needs_only(path, r"/usr/lib/libSystem\.B\.dylib|.*/libonnxaudit\.dylib")
        exported = output("llvm-nm", "-g", "--defined-only", "-j", library).split()
        self.assertLessEqual({f"_{name}" for name in API}, set(exported))

    def test_each_program_has_the_notices_of_what_it_holds(self):
        for platform, more in {"linux-aarch64": "musl", "windows-x86_64": "MinGW", "macos-aarch64": "libyaml"}.items():
            headings = " ".join(re.findall("==== .* ====", only(f"*-{platform}.notices.txt").read_text()))
            for name in ("protobuf-c", "libyaml", "jansson", more):
                self.assertIn(name, headings)
