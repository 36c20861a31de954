# Written by tools/generate/targets.py. Do not edit.
extends: onnxruntime-cpu-1.24
name: onnxruntime-cpu-1.25
runtime:
  version: ONNX Runtime 1.25.1
  evidence: probed, starting from the registries of 1.24 and 1.26
  schemas: onnxruntime-1.25
  refuses: [function-import, repeated-node-name, node-order, input-as-output, outer-output, untyped-body,
    dropped-outputs, uncalled-signature, default-domain-call, weight-shape, missing-dtype, untyped-input, external-key,
    short-mask, static-shape-conflict, pad-over-kernel, idle-saturate, scalar-fill, scalar-list, scale-shape,
    wide-reflection, outer-resize]
limits:
  opsets:
    ai.onnx: [1, 26]
    com.ms.internal.nhwc: [1, 26]
operators:
  BitCast:
    - {opsets: [26, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16], output0: [float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16]}
  CumProd:
    - {opsets: [26, 2147483647], input0: [float32, int32, int64, float64, uint32, uint64], input1: [int32, int64]}
  DFT:
    - {opsets: [17, 2147483647], input0: [float32, float64], input1: [int32, int64]}
  DeformConv:
    - {opsets: [19, 2147483647], input0: [float32, float64]}
  LpNormalization:
    - {opsets: [1, 5], input0: [float32, float64], widens: false}
    - {opsets: [6, 2147483647], input0: [float32, float64]}
  TensorScatter:
    - {opsets: [24, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16]}
    - {opsets: [24, 2147483647], input0: [string], refused: "keep numbers in the cache, such as indices into a table of the strings"}
  ai.onnx.ml.TreeEnsembleClassifier:
    - {opsets: [1, 4], input0: [float32, int32, int64, float64], output0: [int64, string]}
    - {opsets: [1, 2147483647], attributes: {class_ids: []}, refused: "set class_ids"}
    - {opsets: [1, 2147483647], attributes: {class_nodeids: []}, refused: "set class_nodeids"}
    - {opsets: [1, 2147483647], attributes: {class_treeids: []}, refused: "set class_treeids"}
    - {opsets: [1, 2147483647], attributes: {class_weights: [], class_weights_as_tensor: []}, refused: "set class_weights or class_weights_as_tensor"}
    - {opsets: [1, 2147483647], attributes: {classlabels_int64s: [], classlabels_strings: []}, refused: "set classlabels_int64s or classlabels_strings"}
    - {opsets: [1, 2147483647], attributes: {nodes_falsenodeids: []}, refused: "set nodes_falsenodeids"}
    - {opsets: [1, 2147483647], attributes: {nodes_featureids: []}, refused: "set nodes_featureids"}
    - {opsets: [1, 2147483647], attributes: {nodes_modes: []}, refused: "set nodes_modes"}
    - {opsets: [1, 2147483647], attributes: {nodes_nodeids: []}, refused: "set nodes_nodeids"}
    - {opsets: [1, 2147483647], attributes: {nodes_treeids: []}, refused: "set nodes_treeids"}
    - {opsets: [1, 2147483647], attributes: {nodes_truenodeids: []}, refused: "set nodes_truenodeids"}
    - {opsets: [1, 2147483647], attributes: {nodes_values: [], nodes_values_as_tensor: []}, refused: "set nodes_values or nodes_values_as_tensor"}
  com.microsoft.CausalConvWithState:
    - {opsets: [1, 2147483647], input0: [float32]}
  com.microsoft.LinearAttention:
    - {opsets: [1, 2147483647], input0: [float32]}
