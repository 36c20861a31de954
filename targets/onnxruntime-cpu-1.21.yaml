# Written by tools/generate/targets.py. Do not edit.
extends: onnxruntime-cpu-1.20
name: onnxruntime-cpu-1.21
runtime:
  version: ONNX Runtime 1.21.1
  schemas: onnxruntime-1.21
limits:
  opsets:
    ai.onnx: [1, 22]
    com.ms.internal.nhwc: [1, 22]
operators:
  Add:
    - {opsets: [7, 13], input0: [float32, int32, int64, float64, uint32, uint64]}
    - {opsets: [14, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64]}
  Bernoulli:
    - {opsets: [15, 21], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz], widens: false}
  DepthToSpace:
    - {opsets: [1, 5], input0: [float32, float64], widens: false}
    - {opsets: [6, 10], input0: [float32, float64]}
    - {opsets: [11, 2147483647], input0: [float32, uint8, float64]}
  Div:
    - {opsets: [7, 13], input0: [float32, int32, int64, float64, uint32, uint64]}
    - {opsets: [14, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64]}
  Equal:
    - {opsets: [7, 10], input0: [int32, int64, bool]}
    - {opsets: [11, 18], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float64, uint32, uint64]}
    - {opsets: [19, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float64, uint32, uint64]}
  GlobalLpPool:
    - {opsets: [2, 5], input0: [float32], widens: false}
    - {opsets: [6, 21], input0: [float32]}
  Greater:
    - {opsets: [7, 8], input0: [float32, float64]}
    - {opsets: [9, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64]}
  GreaterOrEqual:
    - {opsets: [12, 15], input0: [float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64]}
    - {opsets: [16, 18], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64], widens: false}
    - {opsets: [19, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64]}
  Less:
    - {opsets: [7, 8], input0: [float32, float64]}
    - {opsets: [9, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64]}
  LessOrEqual:
    - {opsets: [12, 15], input0: [float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64]}
    - {opsets: [16, 18], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64], widens: false}
    - {opsets: [19, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64]}
  LpNormalization:
    - {opsets: [1, 5], input0: [float32, float64], widens: false}
    - {opsets: [6, 21], input0: [float32, float64]}
  MaxRoiPool:
    - {opsets: [1, 5], input0: [float32], widens: false}
    - {opsets: [6, 21], input0: [float32]}
  Mul:
    - {opsets: [7, 13], input0: [float32, int32, int64, float64, uint32, uint64]}
    - {opsets: [14, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64]}
  Multinomial:
    - {opsets: [7, 21], input0: [float32], output0: [int32, int64]}
  Neg:
    - {opsets: [6, 2147483647], input0: [float32, int8, int16, int32, int64, float64]}
  NegativeLogLikelihoodLoss:
    - {opsets: [12, 21], widens: false}
    - {opsets: [22, 2147483647], input0: [float32, float16, float64], widens: false}
  RandomNormal:
    - {opsets: [1, 5], output0: [float32, float64], widens: false}
    - {opsets: [6, 21], output0: [float32, float64]}
  RandomNormalLike:
    - {opsets: [1, 5], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64], output0: [float32, float64], widens: false}
    - {opsets: [6, 21], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64], output0: [float32, float64]}
  RandomUniform:
    - {opsets: [1, 5], output0: [float32, float64], widens: false}
    - {opsets: [6, 21], output0: [float32, float64]}
  RandomUniformLike:
    - {opsets: [1, 5], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64], output0: [float32, float64], widens: false}
    - {opsets: [6, 21], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64], output0: [float32, float64]}
  RoiAlign:
    - {opsets: [10, 21], input0: [float32, float64]}
  Sub:
    - {opsets: [7, 13], input0: [float32, int32, int64, float64, uint32, uint64]}
    - {opsets: [14, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64]}
  ai.onnx.ml.TreeEnsemble:
    - {opsets: [5, 2147483647], input0: [float32, float64]}
    - {opsets: [5, 2147483647], attributes: {n_targets: []}, refused: "set n_targets"}
    - {opsets: [5, 2147483647], attributes: {n_targets: {max: 0}}, refused: "set n_targets to the number of targets"}
    - {opsets: [5, 2147483647], attributes: {aggregate_function: {not: {min: 0, max: 3}}}, refused: "use 0, 1, 2 or 3"}
    - {opsets: [5, 2147483647], attributes: {post_transform: {not: {min: 0, max: 4}}}, refused: "use 0, 1, 2, 3 or 4"}
  ai.onnx.ml.TreeEnsembleClassifier:
    - {opsets: [1, 4], input0: [float32, int32, int64, float64], output0: [int64, string]}
    - {opsets: [1, 2147483647], attributes: {class_ids: []}, refused: "set class_ids"}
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
  com.microsoft.FastGelu:
    - {opsets: [1, 2147483647], input0: [float32, float16, float64], widens: false}
