"""Healthy nodes with their inputs, from which node_refusals.py makes models that a release may refuse."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

from kernel_rows import DTYPES

Array = NDArray[Any]


def ones(*shape: int, dtype: str = "float32") -> Array:
    return np.full(shape, "a" if dtype == "string" else 1, helper.tensor_dtype_to_np_dtype(DTYPES[dtype]))


def floats(*values: float) -> Array:
    return np.array(values, np.float32)


@dataclass(frozen=True)
class Node:
    operator: str  # as a target names it
    since: int  # the first opset at which it is written so
    parts: Mapping[str, Any]  # inputs, as "input0", and attributes; None for one that is left out
    outputs: int = 1

    def but(self, **parts: Any) -> Self:
        return replace(self, parts={**self.parts, **parts})

    def at(self, since: int) -> Self:
        return replace(self, since=since)

    def named(self, operator: str, since: int | None = None) -> Self:
        return replace(self, operator=operator, since=since or self.since)

    def inputs(self) -> dict[str, Array]:
        return {key: value for key, value in self.parts.items() if key[5:].isdigit() and value is not None}

    def retyped(self, dtype: str) -> Self:
        """Each input of the first one's dtype gets this one."""
        old = self.parts["input0"].dtype
        return self.but(**{key: ones(*x.shape, dtype=dtype) for key, x in self.inputs().items() if x.dtype == old})

    def model(self, opset: int, fed: Mapping[str, Array]) -> bytes:
        """The inputs that are not `fed` are weights."""
        domain, _, op = self.operator.rpartition(".")
        inputs = self.inputs()
        slots = range(max(int(key[5:]) for key in inputs) + 1)
        names = [f"input{slot}" if f"input{slot}" in inputs else "" for slot in slots]
        attributes = {key: value for key, value in self.parts.items() if key not in inputs}
        node = helper.make_node(op, names, [f"y{i}" for i in range(self.outputs)], domain=domain, **attributes)
        graph = helper.make_graph(
            [node],
            "probe",
            [
                helper.make_tensor_value_info(k, helper.np_dtype_to_tensor_dtype(x.dtype), x.shape)
                for k, x in fed.items()
            ],
            [onnx.ValueInfoProto(name=name) for name in node.output],
            [numpy_helper.from_array(value, key) for key, value in inputs.items() if key not in fed],
        )
        imports = [helper.make_opsetid(*each) for each in {"": 17, domain: opset}.items()]
        return bytes(helper.make_model(graph, ir_version=9, opset_imports=imports).SerializeToString())


def node(operator: str, since: int, *inputs: Array | None, outputs: int = 1, **attributes: Any) -> Node:
    return Node(operator, since, {**{f"input{slot}": x for slot, x in enumerate(inputs)}, **attributes}, outputs)


IMAGE, FILTER, SCALE = ones(1, 2, 6, 6), ones(2, 2, 3, 3), ones()
BYTE, BYTE_IMAGE, BYTE_FILTER = (ones(*shape, dtype="uint8") for shape in ((), IMAGE.shape, FILTER.shape))
BYTE_MATRIX = ones(2, 2, dtype="uint8")

RNN = node("RNN", 7, ones(2, 2, 3), ones(1, 4, 3), ones(1, 4, 4), hidden_size=4)
GRU = node("GRU", 7, ones(2, 2, 3), ones(1, 12, 3), ones(1, 12, 4), hidden_size=4)
LSTM = node("LSTM", 7, ones(2, 2, 3), ones(1, 16, 3), ones(1, 16, 4), hidden_size=4)
CONV = node("Conv", 7, IMAGE, FILTER)
CONV_INTEGER = node("ConvInteger", 10, BYTE_IMAGE, BYTE_FILTER, BYTE, BYTE)
QLINEAR_CONV = node("QLinearConv", 10, BYTE_IMAGE, SCALE, BYTE, BYTE_FILTER, SCALE, BYTE, SCALE, BYTE)
FUSED_CONV = node("com.microsoft.FusedConv", 1, IMAGE, FILTER, activation="Relu")
MATMUL_INTEGER = node("MatMulInteger", 10, BYTE_MATRIX, BYTE_MATRIX, BYTE, BYTE)
QLINEAR_MATMUL = node("QLinearMatMul", 10, BYTE_MATRIX, SCALE, BYTE, BYTE_MATRIX, SCALE, BYTE, SCALE, BYTE)
MAX_POOL = node("MaxPool", 7, IMAGE, kernel_shape=[2, 2])
RESIZE = node("Resize", 11, IMAGE, floats(), floats(1, 1, 2, 2))
SCATTER_ND = node("ScatterND", 16, ones(3), ones(1, 1, dtype="int64"), ones(1))
SCATTER_ELEMENTS = node("ScatterElements", 16, ones(3), ones(1, dtype="int64"), ones(1))
TENSOR_SCATTER = node("TensorScatter", 24, ones(1, 4, 2), ones(1, 1, 2), ones(1, dtype="int64"))
LRN = node("LRN", 7, IMAGE, size=3)
DFT = node("DFT", 17, ones(1, 5, 2))
GRID_SAMPLE = node("GridSample", 20, IMAGE, ones(1, 2, 2, 2))
ATTENTION = node("Attention", 23, ones(1, 2, 3, 4), ones(1, 2, 3, 4), ones(1, 2, 3, 4))
ATTENTION_SCORES = replace(ATTENTION, outputs=4).but(input4=ones(1, 2, 1, 4), input5=ones(1, 2, 1, 4))
FUSED_ATTENTION = node("com.microsoft.Attention", 1, ones(1, 2, 64), ones(64, 192), ones(192), num_heads=2)
MULTI_HEAD = node("com.microsoft.MultiHeadAttention", 1, ones(1, 2, 8), ones(1, 2, 8), ones(1, 2, 8), num_heads=2)
TF_IDF = node("TfIdfVectorizer", 9, ones(3, dtype="int64"), mode="TF", pool_int64s=[1], ngram_indexes=[0]).but(
    ngram_counts=[0], min_gram_length=1, max_gram_length=1, max_skip_count=0
)


def matmul_nbits(bits: int = 4, block_size: int = 32) -> Node:
    blocks, attributes = -(-1024 // block_size), {"K": 1024, "N": 2, "bits": bits, "block_size": block_size}
    packed = ones(2, blocks, -(-block_size * bits // 8), dtype="uint8")
    return node("com.microsoft.MatMulNBits", 1, ones(1, 1024), packed, ones(2 * blocks)).but(**attributes)


ROW, KEYS = ones(1, 2), ones(2, dtype="int64")
TREE = {
    "nodes_treeids": [0, 0, 0],
    "nodes_nodeids": [0, 1, 2],
    "nodes_featureids": [0, 0, 0],
    "nodes_modes": ["BRANCH_LEQ", "LEAF", "LEAF"],
    "nodes_values": [0.5, 0.0, 0.0],
    "nodes_truenodeids": [1, 0, 0],
    "nodes_falsenodeids": [2, 0, 0],
}
LEAVES = {"treeids": [0, 0], "nodeids": [1, 2], "ids": [0, 0], "weights": [0.25, 0.75]}
SVM = {"kernel_type": "LINEAR", "kernel_params": [1.0, 0.0, 1.0], "rho": [0.5]}
TREE_ENSEMBLE = node("ai.onnx.ml.TreeEnsemble", 5, ROW, n_targets=1, tree_roots=[0], nodes_featureids=[0]).but(
    nodes_modes=numpy_helper.from_array(np.zeros(1, np.uint8)),
    nodes_splits=numpy_helper.from_array(ones(1)),
    nodes_trueleafs=[1],
    nodes_truenodeids=[0],
    nodes_falseleafs=[1],
    nodes_falsenodeids=[1],
    leaf_targetids=[0, 0],
    leaf_weights=numpy_helper.from_array(ones(2)),
)
# Each has only the attributes without which it means nothing, or that a release may insist on.
CLASSICAL = [
    node("CategoryMapper", 1, KEYS, cats_int64s=[1], cats_strings=["a"]),
    node("FeatureVectorizer", 1, ROW, inputdimensions=[2]),
    node("Imputer", 1, ROW, imputed_value_floats=[1.0]),
    node("LabelEncoder", 2, KEYS, keys_int64s=[1], values_floats=[1.0]),
    node("LinearClassifier", 1, ROW, outputs=2, coefficients=[1.0] * 4, intercepts=[0.0] * 2, classlabels_ints=[0, 1]),
    node("LinearRegressor", 1, ROW, coefficients=[1.0, 1.0], targets=1),
    node("Normalizer", 1, ROW, norm="MAX"),
    node("OneHotEncoder", 1, KEYS, cats_int64s=[1]),
    node("Scaler", 1, ROW, offset=[0.0], scale=[1.0]),
    node("SVMClassifier", 1, ROW, outputs=2, coefficients=[1.0] * 4, classlabels_ints=[0, 1]).but(**SVM),
    node("SVMRegressor", 1, ROW, coefficients=[1.0, 1.0], n_supports=0).but(**SVM),
    node("TreeEnsembleClassifier", 1, ROW, outputs=2, classlabels_int64s=[0, 1]).but(
        **TREE, **{f"class_{name}": value for name, value in LEAVES.items()}
    ),
    node("TreeEnsembleRegressor", 1, ROW, n_targets=1).but(
        **TREE, **{f"target_{name}": value for name, value in LEAVES.items()}
    ),
    node("ZipMap", 1, ROW, classlabels_int64s=[0, 1]),
]
