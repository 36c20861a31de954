"""The words of `runtime.memory` for a release of ONNX Runtime. Each scratch buffer is measured: a node with small
operands is run, and the buffer is there if the worker's peak memory grows by most of its size."""

import re
from pathlib import Path
from typing import Any

import numpy as np
from onnx import helper

from common import releases

# Habits that no node with small operands shows. tools/conformance/check_memory.py tests these as a whole.
PLANNING = ["fusion", "reuse", "repacking", "einsum-product"]
BUFFER_BYTES = 64 << 20
TOKENS, HEADS = 2048, 4  # so many float32 scores fill that buffer


def probes() -> dict[str, tuple[str, list[Any], int, dict[str, Any]]]:
    """By word: an operator, its inputs, how many outputs it has, and its attributes."""
    tokens = np.ones((1, TOKENS, HEADS * 16), np.float32)
    lengths = [np.array([TOKENS - 1], np.int32), np.array(TOKENS, np.int32)]
    heads = {"domain": "com.microsoft", "num_heads": HEADS}
    return {
        "scores": ("MultiHeadAttention", [*[tokens] * 3, None, np.ones((1, TOKENS), np.int32)], 1, heads),
        "plain-scores": ("MultiHeadAttention", [tokens] * 3, 1, heads),
        "group-scores": (
            "GroupQueryAttention",
            [*[tokens] * 3, None, None, *lengths],
            3,
            {**heads, "kv_num_heads": HEADS},
        ),
        "integer-columns": (
            "ConvInteger",
            [np.ones((1, 4, 271, 271), np.uint8), np.ones((1, 4, 16, 16), np.uint8)],
            1,
            {},
        ),
        "transposed-columns": (
            "ConvTranspose",
            [np.ones((1, 1, 256, 256), np.float32), np.ones((1, 1, 16, 16), np.float32)],
            1,
            {},
        ),
        "gates": (
            "LSTM",
            [np.ones((4096, 64, 1), np.float32), np.ones((1, 64, 1), np.float32), np.ones((1, 64, 16), np.float32)],
            1,
            {"hidden_size": 16},
        ),
        "unpacked-weights": (
            "MatMulBnb4",
            [np.ones((1, 4096), np.float32), np.ones(4096 * 2048, np.uint8), np.ones(4096 * 16, np.float32)],
            1,
            {"domain": "com.microsoft", "K": 4096, "N": 4096, "block_size": 256, "quant_type": 1},
        ),
    }


def peak_bytes(loader: releases.Loader) -> int:
    assert loader.process
    return 1024 * int(re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{loader.process.pid}/status").read_text())[0])


def holds_buffer(version: str, op: str, arrays: list[Any], outputs: int, attributes: dict[str, Any]) -> bool:
    """False too if the release lacks the operator."""
    inputs = {f"x{slot}": array for slot, array in enumerate(arrays) if array is not None}
    names = [f"x{slot}" * (array is not None) for slot, array in enumerate(arrays)]
    node = helper.make_node(op, names, [f"y{slot}" for slot in range(outputs)], **attributes)
    declared = [
        helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(array.dtype), array.shape)
        for name, array in inputs.items()
    ]
    graph = helper.make_graph([node], "g", declared, [helper.make_empty_tensor_value_info("y0")])
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    with releases.Loader(releases.interpreter(version)) as loader:
        if loader.load(helper.make_model(graph, opset_imports=opsets, ir_version=9).SerializeToString()):
            return False
        before = peak_bytes(loader)
        verdict = loader.run(inputs)
        if not verdict.ran:
            raise RuntimeError(f"{op} did not run on ONNX Runtime {version}: {verdict.error}")
        return peak_bytes(loader) - before > BUFFER_BYTES * 3 // 4


def words(version: str) -> list[str]:
    return PLANNING + [word for word, probe in probes().items() if holds_buffer(version, *probe)]
