"""`list`, the commands that take no model, and the command line itself."""

import csv
import io
import json
import os
import pty
import re

from support.build import DTYPES, constant, graph, model, model_of_weights, node, tensor, tensor_header
from support.case import WINDOWS, Case

SAMPLE = model(
    graph(
        [constant("k", "float16[]"), node("Mul", ["x", "k"], "h"), node("MatMul", ["h", "fc.weight"], "y")],
        inputs={"x": "float16[batch,3]", "extra": "sequence<int8>", "any": "int4"},
        outputs={"y": "float16[?,5]"},
        weights=[tensor("fc.weight", "float16[3,5]"), tensor("words", "string[2]", ["ab", "cde"])],
    )
)
COMMANDS = ("check", "size", "list", "values", "diff", "targets", "dtypes", "explain")
RULES = """unreadable-model protobuf-limit unknown-dtype size-overflow invalid-shape payload-mismatch external-data
    external-portability unsupported-dtype unsupported-container converted-dtype ir-version opset-version
    dtype-newer-than-ir rank-limit size-limit dynamic-shape alignment unjudged-limit invalid-node type-conflict
    unsupported-operator unsupported-operand cpu-fallback unresolved-type value-overflow value-underflow nan-value
    unused-waiver expired-waiver"""


def csv_rows(text):
    return list(csv.reader(io.StringIO(text, newline="")))


class List(Case):
    def names(self, *options):
        return set(self.report("list", SAMPLE, *options).tensors)

    def test_rows_have_the_documented_fields(self):
        result = self.report("list", SAMPLE)
        self.assertEqual((result.json["schema"], result.entry["path"], result.entry["status"]), (1, "model.onnx", "ok"))
        keys = ("graph", "roles", "type", "dtype", "origin", "shape", "elements", "bytes")
        rows = {name: tuple(row[key] for key in keys) for name, row in result.tensors.items()}
        self.assertEqual(rows["x"], ("main", ["input"], "float16", "float16", "declared", ["batch", 3], None, None))
        self.assertEqual(rows["fc.weight"], ("main", ["weight"], "float16", "float16", "declared", [3, 5], 15, 30))
        self.assertEqual(rows["h"][:5], ("main", ["intermediate"], "float16", "float16", "inferred"))
        self.assertEqual(rows["extra"][2:4], ("sequence<int8>", "int8"))
        self.assertEqual((rows["any"][5], rows["k"][5:], rows["words"][6:]), (None, ([], 1, 2), (2, 5)))

    def test_bound_dimensions_give_sizes(self):
        for option in (["--dim", "batch=8"], ["--shape", "x=8x3"]):
            rows = self.report("list", SAMPLE, *option).tensors
            self.assertEqual((rows["x"]["bytes"], rows["y"]["shape"]), (48, [8, 5]))

    def test_filters_narrow_each_other(self):
        self.assertEqual(self.names("--role", "weight"), {"k", "fc.weight", "words"})
        self.assertEqual(self.names("--dtype", "i8"), {"extra"})
        self.assertEqual(self.names("--name", "*.w*"), {"fc.weight"})
        self.assertEqual(self.names("--role", "input", "--dtype", "half"), {"x"})
        self.assertEqual(self.names("--name", "nothing"), set())

    def test_mlir_types_and_signature(self):
        data = model(graph([node("Abs", "x", "y")], {"x": "float32[n,3]", "z": "uint8"}, {"y": "float32[n,3]"}))
        text = self.cli("list", self.write("model.onnx", data), "--types", "mlir").stdout
        self.assertIn("(tensor<?x3xf32>, tensor<*xui8>) -> (tensor<?x3xf32>)", text)

    def test_mlir_types_of_containers_and_of_what_mlir_lacks(self):
        types = {
            "string[2]": "tensor<2x!onnx.String>",
            "99[2]": "tensor<2x!onnx.Dtype<99>>",
            "optional<sequence<int8>>": "!onnx.Opt<!onnx.Seq<tensor<*xi8>>>",
            "map<int64,float32>": "tuple<i64, tensor<*xf32>>",
        }
        rows = self.report("list", model(graph(inputs={kind: kind for kind in types})), "--types", "mlir").tensors
        self.assertEqual({name: row["type"] for name, row in rows.items()}, types)

    def test_a_faulty_model_is_described_and_a_size_that_overflows_is_null(self):
        data = model_of_weights(tensor_header("huge", f"float32[{2**62},4]"), tensor_header("future", "99[2]"))
        result = self.report("list", data)
        self.assert_exit(result, 0)
        self.assertEqual([result.tensors[name]["bytes"] for name in ("huge", "future")], [None, None])
        self.assertEqual(str(result.tensors["future"]["dtype"]), "99")

    def test_every_table_format_has_every_tensor(self):
        self.write("model.onnx", SAMPLE)
        header, *rows = csv_rows(self.cli("list", "model.onnx", "--format", "csv").stdout)
        self.assertEqual({row[header.index("name")] for row in rows}, self.names())
        for name in ("text", "markdown"):
            self.assertIn("words", self.cli("list", "model.onnx", "--format", name).stdout)

    def test_standard_input_may_be_a_pipe(self):
        self.assertEqual(set(self.report("list", "-", stdin=SAMPLE).tensors), self.names())


class NamesAreData(Case):
    NAMES = [b"a\x1b[2Jb", b"two\nlines", b"cr\rlf", b"nul\0", b"bad\xff", "\u202ertl", "\n::error::x", "##[error]x"]

    def test_no_control_character_or_runner_command_reaches_text(self):
        weights = [tensor(name, "float64[2]", raw=b"x") for name in self.NAMES]
        inputs = {f"in{index}": "float32[d\x1b]" for index in range(2)}
        self.write(
            "m\x1b.onnx",
            model(graph([node(name, "in0", "y", name=name) for name in self.NAMES], inputs, weights=weights)),
        )
        for command in (["check", "--verbose", "--target", "mlir-tensorrt"], ["list"], ["size"], ["values"]):
            result = self.cli(*command, "m\x1b.onnx")
            self.assertNotRegex(result.stdout + result.stderr, r"(?m)[\x00-\x09\x0b-\x1f\u202e]|^\s*::|##\[|^lines")

    def test_json_keeps_valid_names_exactly(self):
        names = ["two\nlines", "nul\0", 'quote"\\', "権重", "\U0001f600"]
        self.assertEqual(
            set(self.report("list", model_of_weights(*(tensor(n, "int8[1]") for n in names))).tensors), set(names)
        )

    def test_a_csv_cell_cannot_become_a_formula(self):
        names = ["=1+1", "+1", "-1+2", "@SUM(A1)", "\t=1", "\r=1", 'a,"=b"']
        self.write("model.onnx", model_of_weights(*(tensor(name, "int8[1]") for name in names)))
        header, *rows = csv_rows(self.cli("list", "model.onnx", "--format", "csv").stdout)
        self.assertEqual([len(row) for row in rows], [len(header)] * len(names))
        for row in rows:
            self.assertNotRegex(row[header.index("name")], r"^[=+\-@\t\r]")


class Reference(Case):
    def test_dtypes_lists_all_26(self):
        header, *rows = csv_rows(self.cli("dtypes", "--format", "csv").stdout)
        self.assertEqual([row[header.index("name")] for row in rows], list(DTYPES))
        self.assertIn("f8E4M3FNUZ", json.dumps(self.cli("dtypes", "--format", "json").json))

    def test_several_dtypes_get_their_common_type(self):
        self.assertIn("float32", self.cli("dtypes", "half", "bf16").stdout)
        self.assertRegex(self.cli("dtypes", "int64", "float16").stdout, r"(?s)float64.*exact|exact.*float64")

    def test_every_rule_is_explained(self):
        for rule in RULES.split():
            result = self.cli("explain", rule)
            self.assert_exit(result, 0)
            self.assertRegex(result.stdout, f"(?s){rule}.{{80}}")

    def test_json_and_csv_give_the_same_reference(self):
        for command, key, column in [("explain", "rules", "id"), ("targets", "targets", "name")]:
            names = [row[column] for row in self.cli(command, "--format", "json").json[key]]
            self.assertEqual([row[0] for row in csv_rows(self.cli(command, "--format", "csv").stdout)[1:]], names)
            (row,) = self.cli(command, names[-1], "--format", "json").json[key]
            (_, cells) = csv_rows(self.cli(command, names[-1], "--format", "csv").stdout)
            self.assertEqual([row[column], cells[0]], [names[-1]] * 2)

    def test_the_common_type_in_json(self):
        common = self.cli("dtypes", "int64", "half", "--format", "json").json["common"]
        self.assertEqual(common, {"dtype": "float64", "exact": False})

    def test_a_printed_target_is_a_policy_that_judges_the_same(self):
        listed = self.cli("targets").stdout
        for name in ("onnx", "mlir-tensorrt", "rlx", "tensorrt-8.6", "onnxruntime-cpu-1.26"):
            self.assertIn(name, listed)
            results = self.check(SAMPLE, "--target", name), self.check(SAMPLE, policy=self.cli("targets", name).stdout)
            built_in, printed = ([(f["rule"], f.get("tensor")) for f in result.findings()] for result in results)
            self.assertEqual(printed, built_in)


class CommandLine(Case):
    MISTAKES = {
        "": "check",
        "chekc": "'check'",
        "check model.onnx --traget onnx": "--target",
        "check model.onnx --target": "--target",
        "check model.onnx --target tensorrt-99": "tensorrt",
        "check model.onnx --format csv": "csv",
        "check model.onnx --format jsno": "json",
        "check model.onnx --fail-on never": "warning",
        "check model.onnx --ignore external-dta": "external-data",
        "check model.onnx --output report.json": "FORMAT=FILE",
        "check model.onnx --jobs -1": "--jobs",
        "check model.onnx --jobs 4294967297": "--jobs",
        "check model.onnx --policy absent.yaml": "absent.yaml",
        "check model.onnx --color purple": "purple",
        "check model.onnx --top 3": "--top",
        "check model.onnx --dim batch": "--dim",
        "check model.onnx --dim batch=-1": "-1",
        "--target rlx check": "a command comes first",
        "model.onnx": "`onnx-audit check model.onnx`",
        "frobnicate": "--help",
        "check model.onnx --version 1.26": "--target",
        "check model.onnx --version": "--target",
        "--version 1.26 check model.onnx": "--target",
        "check model.onnx --exclude --help": "needs a value",
        "check model.onnx --policy -h": "-h: cannot read",
        "check model.onnx --target gate.yaml": "--policy",
        "check model.onnx --ignore unreadable-model": "--exclude",
        "check model.onnx --output json=-": "--format",
        "check model.onnx --output json=a --output text=a": "named twice",
        "check model.onnx --values=yes": "takes no value",
        "check model.onnx --exclude model.onnx": "--exclude leaves none",
        "check model.onnx --dim bacth=1": "did you mean 'batch'",
        "check model.onnx --shape x=1xN": "'N'",
        "diff model.onnx model.onnx --fail-on interface --fail-on new-dtype": "commas",
        "explain E501": "`onnx-audit explain` lists them",
        "list .": "folder",
        "list": "MODEL",
        "list model.onnx model.onnx": "list",
        "list model.onnx --format sarif": "sarif",
        "list model.onnx --dtype flaot16": "float16",
        "list model.onnx --role wieght": "weight",
        "list model.onnx --types c": "mlir",
        "size model.onnx --top many": "many",
        "diff model.onnx": "diff",
        "dtypes fp8": "float8e5m2",
        "dtypes tf32": "no ONNX model",
        "explain rank-limt": "rank-limit",
        "targets rxl": "rlx",
    }

    def test_a_mistake_is_exit_2_with_advice_on_standard_error(self):
        self.write("model.onnx", SAMPLE)
        for line, advice in self.MISTAKES.items():
            with self.subTest(line):
                result = self.cli(*line.split())
                self.assertEqual((result.code, result.stdout), (2, ""))
                self.assertIn(advice, result.stderr)

    def test_help_and_version(self):
        self.assertRegex(self.cli("--version").stdout, r"^onnx-audit \d+\.\d+\.\d+\n")
        for command in COMMANDS:
            self.assertIn(command, self.cli("--help").stdout)
            result = self.cli(command, "--help")
            self.assertEqual((result.code, result.stderr), (0, ""))
            self.assertIn(f"onnx-audit {command}", result.stdout)

    def test_a_value_that_looks_like_help_is_a_value(self):
        self.assert_exit(self.check(SAMPLE, "--target", "mlir-tensorrt", "--exclude", "-h"), 1)
        self.assertIn("Usage:", self.cli("check", "model.onnx", "--exclude", "x", "-h").stdout)

    def test_a_value_may_follow_an_equals_sign_and_two_dashes_end_the_flags(self):
        self.write("--odd.onnx", SAMPLE)
        self.assertEqual(self.cli("check", "--format=json", "--", "--odd.onnx").entry["path"], "--odd.onnx")

    def test_more_reports_come_from_the_same_run(self):
        self.write("model.onnx", SAMPLE)
        result = self.cli("check", "model.onnx", "--target", "rlx", "--output", "json=a.json", "--output", "text=b.txt")
        self.assertEqual((self.folder / "b.txt").read_text(), result.stdout)
        self.assertEqual(json.loads((self.folder / "a.json").read_text()), self.check(SAMPLE, "--target", "rlx").json)

    def on_a_terminal(self, *options, **env):
        screen, terminal = pty.openpty()
        with open(terminal, "wb") as output:
            self.cli("check", self.write("model.onnx", SAMPLE), *options, stdout=output, env={"TERM": "xterm"} | env)
        with open(screen, "rb") as file:
            return os.read(file.fileno(), 4096)

    def test_colour_is_for_terminals_unless_asked(self):
        escape = rb"\x1b\[[\d;]+m" if WINDOWS else rb"\x1b\["  # Wine's console adds escapes for the cursor
        self.assertRegex(self.on_a_terminal(), escape)
        self.assertNotRegex(self.on_a_terminal(NO_COLOR="1"), escape)
        self.assertNotRegex(self.on_a_terminal("--color", "never"), escape)
        plain, coloured = (self.cli("check", "model.onnx", *options).stdout for options in ([], ["--color", "always"]))
        self.assertNotEqual(coloured, plain)
        self.assertEqual(re.sub(r"\x1b\[[\d;]*m", "", coloured), plain)

    def test_people_get_counts_of_problems_and_programs_of_findings(self):
        weights = [tensor(f"{dtype}_{index}", f"{dtype}[1]") for dtype in ("float64", "int8") for index in range(3)]
        for name in ("a.onnx", "b.onnx"):
            self.write(name, model_of_weights(*weights))
        text, markdown, junit, data = (
            self.cli("check", "--target", "mlir-tensorrt,onnx", "--format", name).stdout
            for name in ("text", "markdown", "junit", "json")
        )
        self.assertEqual(text.count("error["), 4)
        self.assertEqual(text.count("\n2 errors, 0 warnings."), 2)
        self.assertEqual(text.count("FAIL, 2 errors"), 2)
        self.assertEqual(markdown.count("**fail** | 2 | 0 |"), 2)
        for report in (text, markdown):
            self.assertIn("2 failed. 4 errors, 0 warnings.", report)
        self.assertEqual(junit.count('message="6 errors, 0 warnings"'), 2)
        self.assertEqual(json.loads(data)["summary"]["errors"], 12)

    def test_400_like_findings_read_as_one_problem(self):
        self.write("model.onnx", model_of_weights(*(tensor(f"w{index}", "float64[1]") for index in range(400))))
        text = self.cli("check", "model.onnx", "--target", "mlir-tensorrt").stdout
        self.assertEqual(text.count("unsupported-dtype]"), 1)
        self.assertLess(len(text.splitlines()), 25)
        self.assertIn("400", text)
        self.assertIn("w399", self.cli("check", "model.onnx", "--target", "mlir-tensorrt", "--verbose").stdout)
        self.assertEqual(len(self.check("model.onnx", "--target", "mlir-tensorrt").findings()), 400)
