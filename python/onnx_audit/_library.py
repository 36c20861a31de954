"""libonnxaudit through ctypes, which releases the GIL for each call. No handle outlives the function that opened it."""

from __future__ import annotations

import ctypes
import os
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from ctypes import POINTER, c_bool, c_char_p, c_int, c_int64, c_size_t, c_void_p
from itertools import count, takewhile
from typing import NamedTuple, Protocol, Union

from ._errors import BY_STATUS, ArgumentError, Error


class ModelProto(Protocol):
    """An `onnx.ModelProto`, so that onnx need not be installed."""

    @property
    def ir_version(self) -> int: ...

    def SerializeToString(self) -> bytes: ...


Path = Union[str, os.PathLike[str]]
Model = Union[Path, bytes, bytearray, memoryview, ModelProto]


class Output(NamedTuple):
    text: str
    passed: bool
    warnings: list[str]


class _Error(ctypes.Structure):
    _fields_ = (("status", c_int), ("message", ctypes.c_char * 1020))


_WORDS = POINTER(c_char_p)
_RESULT = (POINTER(c_void_p), POINTER(_Error))
_SIGNATURES: dict[str, tuple[type | None, tuple[type, ...]]] = {
    "oxa_version": (c_char_p, ()),
    "oxa_target_name": (c_char_p, (c_size_t,)),
    "oxa_model_open": (c_int, (c_char_p, *_RESULT)),
    "oxa_model_open_memory": (c_int, (c_char_p, c_size_t, c_char_p, *_RESULT)),
    "oxa_model_report": (c_int, (c_void_p, c_char_p, c_void_p, _WORDS, c_char_p, *_RESULT)),
    "oxa_model_close": (None, (c_void_p,)),
    "oxa_diff_report": (c_int, (c_void_p, c_void_p, _WORDS, c_char_p, *_RESULT)),
    "oxa_audit_run_with": (c_int, (c_void_p, c_void_p, _WORDS, c_int64, *_RESULT)),
    "oxa_audit_report": (c_int, (c_void_p, c_char_p, *_RESULT)),
    "oxa_audit_close": (None, (c_void_p,)),
    "oxa_report_text": (c_char_p, (c_void_p, c_void_p)),
    "oxa_report_passed": (c_bool, (c_void_p,)),
    "oxa_report_warning": (c_char_p, (c_void_p, c_size_t)),
    "oxa_report_close": (None, (c_void_p,)),
}


def _load() -> ctypes.CDLL:
    suffix = {"win32": "dll", "darwin": "dylib"}.get(sys.platform, "so")
    library = ctypes.CDLL(os.path.join(os.path.dirname(os.path.abspath(__file__)), f"libonnxaudit.{suffix}"))
    for name, (result, arguments) in _SIGNATURES.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
    return library


_c = _load()


def _whole(text: bytes) -> bytes:
    """C would take a NUL for the end, and go on with another name."""
    if b"\0" in text:
        raise ArgumentError(f"{text[:80]!r} holds a NUL")
    return text


def _words(words: Sequence[bytes]) -> ctypes.Array[c_char_p]:
    return (c_char_p * (len(words) + 1))(*map(_whole, words))


@contextmanager
def _handle(kind: str, function: str, *arguments: object, context: str = "") -> Iterator[c_void_p]:
    handle, error = c_void_p(), _Error()
    try:
        if getattr(_c, function)(*arguments, handle, error):
            raise BY_STATUS.get(error.status, Error)(context + error.message.decode())
        yield handle
    finally:
        getattr(_c, f"oxa_{kind}_close")(handle)


@contextmanager
def _open(model: Model, path: Path | None) -> Iterator[c_void_p]:
    data = None
    if isinstance(model, (str, os.PathLike)):
        if path is not None:
            raise ArgumentError("`path` is for a model in memory, and this one is a file")
        path = model
    elif isinstance(model, (bytes, bytearray, memoryview)):
        data = bytes(model)  # a copy only of what another thread could change
    elif hasattr(model, "SerializeToString") and hasattr(model, "ir_version"):
        data = model.SerializeToString()
    else:
        raise TypeError(f"a model is a path, bytes or an onnx.ModelProto, not {type(model).__name__}")
    name = None if path is None else _whole(os.fsencode(path))
    call = ("oxa_model_open", name) if data is None else ("oxa_model_open_memory", data, len(data), name)
    with _handle("model", *call, context="" if path is None else f"{os.fspath(path)}: ") as handle:
        yield handle


def _output(function: str, *arguments: object) -> Output:
    with _handle("report", function, *arguments) as report:
        warnings = takewhile(bool, (_c.oxa_report_warning(report, index) for index in count()))
        text = _c.oxa_report_text(report, None).decode()
        return Output(text, _c.oxa_report_passed(report), [warning.decode() for warning in warnings])


def version() -> str:
    return str(_c.oxa_version().decode())


def targets() -> list[str]:
    return [name.decode() for name in takewhile(bool, map(_c.oxa_target_name, count()))]


def check(model: Model, path: Path | None, words: Sequence[bytes]) -> tuple[Output, Output]:
    """As JSON, and as text."""
    with (
        _open(model, path) as handle,
        _handle("audit", "oxa_audit_run_with", handle, None, _words(words), int(time.time())) as audit,
    ):
        return _output("oxa_audit_report", audit, b"json"), _output("oxa_audit_report", audit, b"text")


def report(command: str, model: Model, path: Path | None, words: Sequence[bytes]) -> Output:
    with _open(model, path) as handle:
        return _output("oxa_model_report", handle, command.encode(), None, _words(words), b"json")


def diff(old: Model, old_path: Path | None, new: Model, new_path: Path | None, words: Sequence[bytes]) -> Output:
    with _open(old, old_path) as old_handle, _open(new, new_path) as new_handle:
        return _output("oxa_diff_report", old_handle, new_handle, _words(words), b"json")
