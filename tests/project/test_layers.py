"""The folders of src/ depend on each other in one direction, and each outside dependency has one home."""

import re
import subprocess
import unittest

from support.case import PROGRAM, ROOT

LAYERS = "base dtype model load schema findings graph ops analysis policy rules audit report command api cli"
HOMES = {
    "load": r"\b(protobuf_c_\w+|ProtobufC\w+|Onnx__\w+)",
    "policy": r"\byaml_(parser|event|char|mark)_\w+",
    "cli": r"\b(std(in|out|err)|STD(IN|OUT|ERR)_FILENO|environ)\b|(?<![\w.>])"
    r"(v?[fd]?printf|f?puts|putchar|perror|_?exit|abort|assert|(secure_)?getenv|time|clock_gettime|gettimeofday|isatty)\(",
}
OS_LAYER = "base/os/"
ISO_HEADERS = (
    "ctype errno float inttypes limits math stdalign stdarg stdatomic stdbool stddef stdint stdio stdlib string time"
)
LIBRARY_HEADERS = "jansson yaml protobuf-c/protobuf-c"
# MinGW has POSIX threads too, and Meson picks the file for the processor.
HEADERS_FOR_C_FILES = "pthread cpuid immintrin"
COMMENT_OR_STRING = re.compile(r"""/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'""", re.DOTALL)


def sources():
    for path in sorted((ROOT / "src").rglob("*.[ch]")):
        name = path.relative_to(ROOT / "src")
        yield str(name), name.parts[0], path.read_text()


def includes(text):
    return re.findall(r'^\s*#\s*include "([^"]+)"', text, re.MULTILINE)


class Layers(unittest.TestCase):
    def test_every_folder_has_its_place_in_the_order(self):
        self.assertEqual({layer for _, layer, _ in sources()} - set(LAYERS.split()), set())

    def test_a_folder_includes_only_itself_and_those_before_it(self):
        order = LAYERS.split()
        faults = [
            f"{name} includes {header}"
            for name, layer, text in sources()
            for header in includes(text)
            if header.split("/")[0] in ["..", *order[order.index(layer) + 1 :]]
        ]
        self.assertEqual(faults, [])

    def test_libraries_printing_exiting_the_environment_and_the_clock_stay_in_their_folders(self):
        faults = [
            f"{name} uses {use[0]}, which belongs in {home}/"
            for name, layer, text in sources()
            for home, pattern in HOMES.items()
            if layer != home and not (home == "cli" and name.startswith(OS_LAYER) and name.endswith("/program.c"))
            for use in re.finditer(pattern, COMMENT_OR_STRING.sub(" ", text))
        ]
        self.assertEqual(faults, [])

    def test_only_the_program_uses_its_part_of_the_system(self):
        users = {
            layer
            for name, layer, text in sources()
            if "base/os/program.h" in includes(text) and not name.endswith("/program.c")
        }
        self.assertEqual(users, {"cli"})

    def test_only_the_system_layer_compiles_conditionally(self):
        faults = [
            name
            for name, _, text in sources()
            if re.search(r"^\s*#\s*if", text, re.MULTILINE) and not (name.startswith(OS_LAYER) and name.endswith(".c"))
        ]
        self.assertEqual(faults, [])

    def test_only_the_c_files_of_the_system_layer_include_a_systems_headers(self):
        faults = []
        for name, _, text in sources():
            allowed = f"{ISO_HEADERS} {LIBRARY_HEADERS} {HEADERS_FOR_C_FILES if name.endswith('.c') else ''}".split()
            used = re.findall(r"^\s*#\s*include <(.*)\.h>", text, re.MULTILINE)
            if not (name.startswith(OS_LAYER) and name.endswith(".c")):
                faults += [f"{name} includes <{header}.h>" for header in used if header not in allowed]
        self.assertEqual(faults, [])

    def test_only_ops_names_an_operator(self):
        rows = [line.split("\t") for line in (ROOT / "src/schema/schemas.tsv").read_text().splitlines()]
        operators = {row[2] for row in rows if row[0] == "schema"} - {"Constant"}
        self.assertIn("Conv", operators)
        faults = [
            f"{name} names {text}"
            for name, layer, source in sources()
            if layer != "ops"
            for text in COMMENT_OR_STRING.findall(source)
            if text.startswith('"') and text.strip('"') in operators
        ]
        self.assertEqual(faults, [])

    def test_all_headers_compile_in_one_file(self):
        unit = "".join(f'#include "{name}"\n' for name, _, _ in sources() if name.endswith(".h"))
        folders = [ROOT / "src", ROOT / "include", PROGRAM.parent / "proto"]
        flags = ["-std=c11", "-Werror", "-D_GNU_SOURCE", "-DOXA_ASSERTIONS=1", *(f"-I{folder}" for folder in folders)]
        done = subprocess.run(
            ["cc", *flags, "-fsyntax-only", "-xc", "-"], input=unit, capture_output=True, text=True, check=False
        )
        self.assertEqual((done.returncode, done.stderr), (0, ""))

    def test_public_headers_include_no_private_one(self):
        headers = [header for path in (ROOT / "include").rglob("*.h") for header in includes(path.read_text())]
        self.assertEqual(
            [h for h in headers if not (ROOT / "include/onnxaudit" / h.removeprefix("onnxaudit/")).exists()], []
        )
