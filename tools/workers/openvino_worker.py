"""Does OpenVINO read a model and compile it for the CPU? `openvino_worker.py LIBOPENVINO_C`. See protocol.py."""

import ctypes
import functools
import os
import sys

from protocol import serve

# The hint is fixed because its default depends on the processor: bf16 where that is native.
PROPERTIES = (b"INFERENCE_NUM_THREADS", b"1", b"INFERENCE_PRECISION_HINT", b"f32")


class OpenVino:
    """Its C interface, which needs no Python package."""

    def __init__(self, library: str) -> None:
        self.library = ctypes.CDLL(library)
        self.library.ov_get_last_err_msg.restype = ctypes.c_char_p

    @functools.cached_property
    def core(self) -> ctypes.c_void_p:
        core = ctypes.c_void_p()
        if self.library.ov_core_create(ctypes.byref(core)):
            raise SystemExit("OpenVINO did not start")
        return core

    def build(self) -> str:
        number_and_description = (ctypes.c_char_p * 2)()
        self.library.ov_get_openvino_version(ctypes.byref(number_and_description))
        return (number_and_description[0] or b"").decode()

    def last_error(self) -> str:
        return bytes(self.library.ov_get_last_err_msg() or b"no message").decode(errors="replace")

    def refusal(self, path: str) -> str:
        model, compiled = ctypes.c_void_p(), ctypes.c_void_p()
        if self.library.ov_core_read_model(self.core, os.fsencode(path), None, ctypes.byref(model)):
            return f"read: {self.last_error()}"
        failed = self.library.ov_core_compile_model(
            self.core, model, b"CPU", ctypes.c_size_t(len(PROPERTIES)), ctypes.byref(compiled), *PROPERTIES
        )
        error = f"compile: {self.last_error()}" if failed else ""
        if not failed:
            self.library.ov_compiled_model_free(compiled)
        self.library.ov_model_free(model)
        return error


if __name__ == "__main__":
    runtime = OpenVino(sys.argv[1])
    serve(runtime.build().partition("-")[0], runtime.build(), runtime.refusal)
