# Written by tools/generate/targets.py. Do not edit.
extends: onnxruntime-cpu-1.17
name: onnxruntime-cpu-1.18
runtime:
  version: ONNX Runtime 1.18.1
  schemas: onnxruntime-1.18
  memory: [fusion, reuse, repacking, einsum-product, scores, plain-scores, group-scores, integer-columns,
    transposed-columns, gates, unpacked-weights]
  inlines_functions: true
dtypes:
  only:
    uint4: [unused]
    int4: [unused]
limits:
  ir_version: 10
  opsets:
    ai.onnx: [1, 21]
    ai.onnx.ml: [1, 5]
    com.ms.internal.nhwc: [1, 21]
operators:
  AffineGrid:
    - {opsets: [20, 20], input0: [float32, float16, float64], widens: false}
    - {opsets: [21, 2147483647], input0: [float32, float64]}
  CastLike:
    - {opsets: [15, 20], widens: false}
    - {opsets: [21, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz], input1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz], widens: false}
  ConstantOfShape:
    - {opsets: [9, 2147483647], output0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16], widens: false}
  DequantizeLinear:
    - {opsets: [10, 18], input0: [uint8, int8, int32]}
    - {opsets: [19, 20], input0: [uint8, int8, int32, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz], input1: [float32, float16]}
    - {opsets: [21, 2147483647], input0: [uint8, int8, uint16, int16, int32, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz], input1: [float32, float16]}
    - {opsets: [10, 2147483647], input2: {types: [int32], holds: {not: [0]}}, refused: "subtract the zero point from the data"}
    - {opsets: [19, 2147483647], input2: {types: [float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz], holds: {not: [0]}}, refused: "quantize again with a zero point of 0"}
  GroupNormalization:
    - {opsets: [18, 20], input0: [float32, float16, float64], widens: false}
    - {opsets: [21, 2147483647], input0: [float32, float16, float64], attributes: {stash_type: [1, 10, 11]}, widens: false}
  IsInf:
    - {opsets: [10, 19], input0: [float32, float64]}
    - {opsets: [20, 2147483647], input0: [float32, float16, float64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz]}
  IsNaN:
    - {opsets: [9, 19], input0: [float32, float16, float64]}
    - {opsets: [20, 2147483647], input0: [float32, float16, float64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz]}
  QLinearMatMul:
    - {opsets: [10, 20], input0: [int8], input3: [int8], input7: [int8]}
    - {opsets: [10, 20], input0: [uint8], input3: [uint8, int8], input7: [uint8]}
    - {opsets: [10, 2147483647], input2: {elements: {min: 2}}, refused: "quantize input 'a' as a whole, with one scale and one zero point"}
    - {opsets: [10, 2147483647], input7: {elements: {min: 2}}, refused: "quantize the output as a whole, with one scale and one zero point"}
  QuantizeLinear:
    - {opsets: [10, 18], input0: [float32], input2: [int8], output0: [int8]}
    - {opsets: [10, 18], input0: [float32], input2: [uint8], output0: [uint8]}
    - {opsets: [19, 2147483647], input0: [float32, float16], input2: [float8e4m3fn], output0: [float8e4m3fn]}
    - {opsets: [19, 2147483647], input0: [float32, float16], input2: [float8e4m3fnuz], output0: [float8e4m3fnuz]}
    - {opsets: [19, 2147483647], input0: [float32, float16], input2: [float8e5m2], output0: [float8e5m2]}
    - {opsets: [19, 2147483647], input0: [float32, float16], input2: [float8e5m2fnuz], output0: [float8e5m2fnuz]}
    - {opsets: [19, 2147483647], input0: [float32, float16], input2: [int8], output0: [int8]}
    - {opsets: [19, 2147483647], input0: [float32, float16], input2: [uint8], output0: [uint8]}
    - {opsets: [21, 2147483647], input0: [float32, float16], input2: [int16], output0: [int16]}
    - {opsets: [21, 2147483647], input0: [float32, float16], input2: [uint16], output0: [uint16]}
  Reshape:
    - {opsets: [1, 4], input0: [float32, float16, float64]}
    - {opsets: [5, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 20], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16]}
    - {opsets: [21, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz]}
  ScatterElements:
    - {opsets: [11, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64], input1: [int32, int64]}
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16], input1: [int32, int64]}
    - {opsets: [16, 2147483647], input0: [float16, bfloat16], attributes: {reduction: [add]}, refused: "cast the data and the updates to float32, and the result back"}
    - {opsets: [16, 2147483647], input0: [string], attributes: {reduction: [mul]}, refused: "remove reduction"}
    - {opsets: [16, 2147483647], input0: [float16, bfloat16], attributes: {reduction: [mul]}, refused: "cast the data and the updates to float32, and the result back"}
    - {opsets: [18, 2147483647], input0: [string], attributes: {reduction: [min]}, refused: "remove reduction"}
    - {opsets: [18, 2147483647], input0: [bool, bfloat16], attributes: {reduction: [min]}, refused: "cast the data and the updates to float32, and the result back"}
    - {opsets: [18, 2147483647], input0: [string], attributes: {reduction: [max]}, refused: "remove reduction"}
    - {opsets: [18, 2147483647], input0: [bool, bfloat16], attributes: {reduction: [max]}, refused: "cast the data and the updates to float32, and the result back"}
  Shape:
    - {opsets: [1, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 20], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16]}
    - {opsets: [21, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz]}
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
  ai.onnx.ml.TreeEnsembleRegressor:
    - {opsets: [1, 4], input0: [float32, float64]}
    - {opsets: [1, 2147483647], attributes: {n_targets: []}, refused: "set n_targets"}
    - {opsets: [1, 2147483647], attributes: {nodes_falsenodeids: []}, refused: "set nodes_falsenodeids"}
    - {opsets: [1, 2147483647], attributes: {nodes_featureids: []}, refused: "set nodes_featureids"}
    - {opsets: [1, 2147483647], attributes: {nodes_modes: []}, refused: "set nodes_modes"}
    - {opsets: [1, 2147483647], attributes: {nodes_nodeids: []}, refused: "set nodes_nodeids"}
    - {opsets: [1, 2147483647], attributes: {nodes_treeids: []}, refused: "set nodes_treeids"}
    - {opsets: [1, 2147483647], attributes: {nodes_truenodeids: []}, refused: "set nodes_truenodeids"}
    - {opsets: [1, 2147483647], attributes: {nodes_values: [], nodes_values_as_tensor: []}, refused: "set nodes_values or nodes_values_as_tensor"}
    - {opsets: [1, 2147483647], attributes: {target_ids: []}, refused: "set target_ids"}
    - {opsets: [1, 2147483647], attributes: {target_nodeids: []}, refused: "set target_nodeids"}
    - {opsets: [1, 2147483647], attributes: {target_treeids: []}, refused: "set target_treeids"}
    - {opsets: [1, 2147483647], attributes: {target_weights: [], target_weights_as_tensor: []}, refused: "set target_weights or target_weights_as_tensor"}
  com.microsoft.GroupQueryAttention:
    - {opsets: [1, 2147483647], input0: [float32]}
  com.microsoft.MatMulIntegerToFloat:
    - {opsets: [1, 2147483647], input0: [int8], input1: [int8], input2: [float32]}
    - {opsets: [1, 2147483647], input0: [uint8], input1: [uint8, int8], input2: [float32]}
  com.microsoft.MatMulNBits:
    - {opsets: [1, 2147483647], input0: [float32], input1: [uint8], input3: [float32, uint8]}
    - {opsets: [1, 2147483647], attributes: {bits: [1, 2, 3, 5, 6, 7, 8]}, refused: "quantize again with bits=4"}
    - {opsets: [1, 2147483647], attributes: {block_size: {min: 512}}, refused: "quantize again with block_size=32; over 256, it fails or computes wrongly"}
  com.microsoft.WhisperBeamSearch:
    - {opsets: [1, 2147483647], input5: [float32], input6: [float32], input14: [float32], output1: [float32], output2: [float32], output4: [float32], widens: false}
