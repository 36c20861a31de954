"""The Python package says what the program says, whatever form the model takes."""

import contextlib
import ctypes
import gc
import inspect
import json
import os
import pickle
import re
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import onnx_audit

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("ONNX_AUDIT", "onnx-audit")
MODELS, CASES = ROOT / "testdata/models", ROOT / "testdata/cases"
BERT, RESNET, DOUBLE = MODELS / "bert-script.onnx", MODELS / "resnet-script.onnx", MODELS / "resnet-float64.onnx"
EXTERNAL = CASES / "ok-external/model.onnx"
CPU = "onnxruntime-cpu-1.26"
FUNCTIONS = {"size": onnx_audit.size, "list": onnx_audit.tensors, "values": onnx_audit.values}


def program(*words):
    return subprocess.run([PROGRAM, *map(str, words)], capture_output=True, encoding="utf-8", check=False)


def document(*words):
    return json.loads(program(*words, "--format=json").stdout)


def rules(report):
    return {finding.rule for finding in report.findings}


@pytest.mark.filterwarnings("ignore::onnx_audit.AuditWarning")
@pytest.mark.parametrize("path", [*sorted(MODELS.glob("*.onnx")), *sorted(CASES.glob("*/model.onnx"))], ids=str)
def test_every_model_gets_the_programs_report_or_its_error(path):
    calls = {name: lambda call=call: call(path) for name, call in FUNCTIONS.items()}
    calls["check"] = lambda: onnx_audit.check(path, target=CPU).json["models"][0]
    for command, call in calls.items():
        done = program(command, path, "--format=json", *["--target", CPU] * (command == "check"))
        (entry,) = json.loads(done.stdout)["models"]
        if done.returncode == 2:
            with pytest.raises(onnx_audit.Error, match=re.escape(entry.get("error", "could not be read"))):
                call()
        else:
            assert call() == entry


@pytest.mark.parametrize(
    ("path", "keywords", "flags"),
    [
        (DOUBLE, {}, ""),
        (DOUBLE, {"target": CPU}, f"-t {CPU}"),
        (DOUBLE, {"target": CPU, "verbose": True, "values": True, "jobs": 2}, f"-t {CPU} -v --values"),
        (DOUBLE, {"target": CPU, "ignore": ["unsupported-operand"]}, f"-t {CPU} --ignore unsupported-operand"),
        (BERT, {"target": ("tensorrt-8.6", "openvino")}, "-t tensorrt-8.6 -t openvino"),
        (BERT, {"target": "onnxruntime-cpu-*"}, "-t onnxruntime-cpu-*"),
        (BERT, {"target": "onnxruntime-coreml", "fail_on": "warning"}, "-t onnxruntime-coreml --fail-on warning"),
        (BERT, {"dims": {"batch": 8, "seq": 4096}}, "--dim batch=8 --dim seq=4096"),
        (RESNET, {"shapes": {"x": (2, 3, 32, 32)}}, "--shape x=2x3x32x32"),
    ],
)
def test_check_takes_the_programs_options_and_prints_as_it_does(path, keywords, flags):
    report, done = onnx_audit.check(path, **keywords), program("check", path, *flags.split())
    assert report.json == document("check", path, *flags.split())
    assert (report.passed, bool(report)) == (done.returncode == 0,) * 2
    assert f"{report}\n" == f"{report!r}\n" == done.stdout


@pytest.mark.parametrize(
    ("command", "keywords", "flags"),
    [
        ("size", {"dims": {"batch": 8, "seq": 16}, "top": 0}, "--dim batch=8 --dim seq=16 --top 0"),
        (
            "size",
            {"as_": "int4:32", "ops": ["MatMul", "Gather"], "zero_points": True},
            "--as int4:32 --ops MatMul,Gather --zero-points",
        ),
        (
            "size",
            {"target": CPU, "dims": {"seq": 8}, "fit": 2**24, "over": ["batch"]},
            f"-t {CPU} --dim seq=8 --fit 16MiB --over batch",
        ),
        ("size", {"values": True}, "--values"),
        ("list", {"role": ["input", "output"], "types": "mlir"}, "--role input --role output --types mlir"),
        ("list", {"dtype": "float32", "name": ["*bias", "a,b"]}, "--dtype float32 --name *bias"),
        ("values", {"as_": "float16", "jobs": 2}, "--as float16"),
    ],
)
def test_the_tables_take_the_programs_options(command, keywords, flags):
    assert [FUNCTIONS[command](BERT, **keywords)] == document(command, BERT, *flags.split())["models"]


def test_every_flag_has_a_keyword_unless_it_is_about_files_or_the_terminal():
    left_out = {"write_baseline", "exclude", "include", "allow_empty", "quiet", "format", "output", "color", "help"}
    no_effect_on_json = {
        "size": "jobs verbose",
        "list": "verbose",
        "values": "top verbose",
        "diff": "allow_repairs jobs policy verbose",
    }
    for command, function in {**FUNCTIONS, "check": onnx_audit.check, "diff": onnx_audit.diff}.items():
        flags = re.findall(r"(?m)^ +(?:-\w, )?--([\w-]+)", program(command, "--help").stdout)
        wanted = {flag.replace("-", "_") for flag in flags} - left_out - set(no_effect_on_json.get(command, "").split())
        renamed = {"dim": "dims", "shape": "shapes", "as": "as_"}
        assert wanted
        assert {renamed.get(name, name) for name in wanted} <= set(inspect.signature(function).parameters)


def test_shapes_are_inferred_at_the_bindings():
    rows = onnx_audit.tensors(RESNET, dims={"batch": 8}, role="output")["tensors"]
    assert [(row["shape"], row["bytes"]) for row in rows] == [([8, 16, 4, 4], 8192), ([8, 16, 1, 1], 512)]


def test_diff_gives_the_programs_document():
    found = onnx_audit.diff(RESNET, DOUBLE, values=True, fail_on=["interface", "new-dtype"], max_growth="5%")
    assert found == document("diff", RESNET, DOUBLE, "--values", "--fail-on=interface,new-dtype", "--max-growth=5%")
    assert found["failed"] == ["interface", "new-dtype", "max-growth"]
    assert onnx_audit.diff(RESNET.read_bytes(), RESNET, values=True)["changes"] == []


def test_attributes_are_named_as_in_json():
    report = onnx_audit.check(DOUBLE, target=[CPU, "onnxruntime-coreml"])
    rows = [{**row, "target": entry["target"]} for entry in report.json["models"] for row in entry["findings"]]
    assert [{key: value for key, value in vars(item).items() if value is not None} for item in report.findings] == rows
    assert (report.findings[0].rule, report.findings[0].dtype) == ("unsupported-operand", "float64")
    for verdict, entry in zip(report.models, report.json["models"]):
        assert entry.keys() <= vars(verdict).keys()
    assert report.complete and report.summary["errors"] == sum(row["severity"] == "error" for row in rows)
    assert pickle.loads(pickle.dumps(report)).findings == report.findings


def test_a_limit_that_cannot_be_judged_makes_the_report_incomplete(folder):
    (folder / "gate.yaml").write_text("limits: {activation_bytes: 1 GiB}")
    assert not onnx_audit.check(RESNET, policy="gate.yaml").complete
    assert onnx_audit.check(RESNET, policy=folder / "gate.yaml", dims={"batch": 1}).complete


class Proto:
    """What the binding uses of onnx.ModelProto. tools/conformance/check_python.py tries the real one."""

    ir_version = 8

    def SerializeToString(self):
        return DOUBLE.read_bytes()


@pytest.mark.parametrize("form", [bytes, bytearray, memoryview, lambda _: Proto()])
def test_a_model_in_memory_is_judged_as_its_file(form):
    model = form(DOUBLE.read_bytes())
    assert onnx_audit.check(model, target=CPU, path=DOUBLE).json == document("check", DOUBLE, "-t", CPU)
    assert rules(onnx_audit.check(model, target=CPU)) == {"unsupported-operand"}


def test_external_data_is_found_only_beside_a_path(folder):
    shutil.copytree(EXTERNAL.parent / "data", folder / "data")
    data = EXTERNAL.read_bytes()
    assert rules(onnx_audit.check(data)) == {"external-data"}
    assert onnx_audit.check(data, path="new.onnx").passed
    with pytest.raises(onnx_audit.FileError, match="could not be read"):
        onnx_audit.values(data)
    with pytest.raises(onnx_audit.FileError, match="could not be read"):
        onnx_audit.diff(data, EXTERNAL, values=True)
    assert onnx_audit.diff(data, EXTERNAL, values=True, old_path="new.onnx")["compared"] > 0


def test_a_model_gets_its_nearest_policy(folder):
    (folder / "modèles/a").mkdir(parents=True)
    (folder / "modèles/.onnx-audit.yaml").write_text("dtypes: {denied: [float32]}")
    path = shutil.copy(RESNET, "modèles/a/模型.onnx")
    assert onnx_audit.check(path).json == document("check", path)
    assert not onnx_audit.check(path, target=CPU).passed
    assert not onnx_audit.check(RESNET.read_bytes(), path=path).passed
    assert onnx_audit.check(RESNET.read_bytes()).passed
    os.chdir("modèles")
    assert not onnx_audit.check(RESNET.read_bytes()).passed


def test_the_programs_baseline_and_dated_waivers_hold(folder):
    path = shutil.copy(DOUBLE, "m.onnx")
    program("check", path, "-t", CPU, "--write-baseline", "baseline.json")
    report = onnx_audit.check(path, target=CPU, baseline="baseline.json")
    assert report.passed and {finding.by for finding in report.suppressed} == {"baseline"}
    for year, passes in ((2020, False), (2999, True)):
        waiver = f"{{rule: unsupported-operand, reason: known, expires: {year}-01-01}}"
        (folder / ".onnx-audit.yaml").write_text(f"{{extends: {CPU}, waivers: [{waiver}]}}")
        report = onnx_audit.check(path)
        assert (report.passed, report.json) == (passes, document("check", path))


def test_the_programs_warnings_are_warnings_at_the_callers_line(folder):
    (folder / "empty.yaml").write_text("")
    with pytest.warns(onnx_audit.AuditWarning) as caught:
        onnx_audit.check(RESNET, policy="empty.yaml")
    (warning,) = caught
    assert program("check", RESNET, "--policy=empty.yaml").stderr == f"onnx-audit: warning: {warning.message}\n"
    assert warning.filename == __file__


MISTAKES = [
    ("absent.onnx", {}, onnx_audit.FileError, "absent.onnx: cannot open"),
    (b"", {}, onnx_audit.ModelError, "empty"),
    (CASES / "file-lfs-pointer/model.onnx", {}, onnx_audit.ModelError, "git lfs pull"),
    (f"{RESNET}\0.bak", {}, ValueError, "NUL"),
    (None, {}, TypeError, "not NoneType"),
    (8, {}, TypeError, "not int"),
    (RESNET, {"path": "a.onnx"}, ValueError, "in memory"),
    (RESNET, {"target": "tensorrrt"}, onnx_audit.PolicyError, "did you mean"),
    (RESNET, {"target": []}, ValueError, "needs a value"),
    (RESNET, {"target": "onnx\0runtime"}, ValueError, "NUL"),
    (RESNET, {"dims": {"btach": 1}}, ValueError, "did you mean 'batch'"),
    (RESNET, {"dims": {"batch": -1}}, ValueError, "whole number"),
    (RESNET, {"dims": {"batch": 1.5}}, ValueError, "whole number"),
    (RESNET, {"dims": {"batch": 2**63}}, ValueError, "whole number"),
    (RESNET, {"shapes": {"x": (1, 3)}}, ValueError, "rank"),
    (RESNET, {"ignore": "no-such"}, onnx_audit.Error, "no-such"),
    (RESNET, {"fail_on": "note"}, ValueError, "error or warning"),
    (RESNET, {"policy": "absent.yaml"}, onnx_audit.Error, "absent.yaml"),
    (RESNET, {"policy": {}}, TypeError, "not dict"),
    (RESNET, {"target": False}, onnx_audit.PolicyError, "False"),
    (RESNET, {"baseline": "absent.json"}, onnx_audit.Error, "absent.json"),
]


@pytest.mark.parametrize(("model", "keywords", "kind", "words"), MISTAKES)
def test_a_mistake_is_an_exception_that_names_it(model, keywords, kind, words):
    with pytest.raises(kind, match=words):
        onnx_audit.check(model, **keywords)


def test_the_version_and_the_targets_are_the_programs():
    assert program("--version").stdout == f"onnx-audit {onnx_audit.__version__}\n"
    assert onnx_audit.targets() == [target["name"] for target in document("targets")["targets"]]


def test_a_call_releases_the_gil():
    """With no forced switch, this thread runs again before the other one ends only if a call lets it."""
    data, calls = BERT.read_bytes(), []

    def work():
        while len(calls) < 2000 and not stop:
            calls.append(onnx_audit.check(data).passed)

    interval, thread, stop = sys.getswitchinterval(), threading.Thread(target=work), False
    sys.setswitchinterval(1000)
    try:
        thread.start()
        stop = True
        thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert len(calls) < 2000


def test_threads_get_the_same_reports():
    paths = [BERT, DOUBLE, RESNET] * 20
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(lambda path: onnx_audit.check(path, target=CPU, values=True).json, paths))
    assert found == [document("check", path, "-t", CPU, "--values") for path in paths[:3]] * 20


class Heap(ctypes.Structure):
    """glibc's struct mallinfo2."""

    _fields_ = tuple((name, ctypes.c_size_t) for name in ("a", "b", "c", "d", "mapped", "e", "f", "used", "g", "h"))


@pytest.mark.skipif(sys.platform != "linux" or not hasattr(ctypes.CDLL(None), "mallinfo2"), reason="it asks glibc")
def test_calls_leak_neither_memory_nor_files():
    measure = ctypes.CDLL(None).mallinfo2
    measure.restype = Heap

    def after(rounds):
        for _ in range(rounds):
            onnx_audit.check(EXTERNAL, target=[CPU, "tensorrt"], values=True)
            onnx_audit.diff(EXTERNAL, RESNET, values=True)
            for call in FUNCTIONS.values():
                call(EXTERNAL)
            for model, keywords, kind, _ in MISTAKES:
                with contextlib.suppress(kind):
                    onnx_audit.check(model, **keywords)
        gc.collect()
        heap = measure()
        return heap.used + heap.mapped, len(os.listdir("/proc/self/fd"))

    (memory, files), (later_memory, later_files) = after(100), after(500)
    assert later_files == files
    assert later_memory - memory < 500 * 32  # the least that malloc hands out, once a round
