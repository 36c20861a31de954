# Written by tools/generate/targets.py. Do not edit.
extends: onnxruntime-cpu-1.24
name: onnxruntime-cpu-1.25
runtime:
  version: ONNX Runtime 1.25.1
  evidence: probed where the registries of 1.24 and 1.26 differ
  schemas: onnxruntime-1.25
limits:
  opsets:
    ai.onnx: [1, 26]
    com.ms.internal.nhwc: [1, 26]
operators:
  BitCast:
    - {opsets: [26, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16], output0: [float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16]}
  ConvInteger:
    - {opsets: [10, 2147483647], input0: [uint8, int8], input1: [uint8, int8]}
    - {opsets: [10, 2147483647], attributes: {auto_pad: [SAME_UPPER, SAME_LOWER], dilations: {not: [[1], [1, 1], [1, 1, 1], [1, 1, 1, 1]]}}, refused: "remove auto_pad, and state the padding in pads"}
    - {opsets: [10, 2147483647], input3: {elements: {min: 2}}, refused: "quantize the weight as a whole, with one scale and one zero point"}
  CumProd:
    - {opsets: [26, 2147483647], input0: [float32, int32, int64, float64, uint32, uint64], input1: [int32, int64]}
  DFT:
    - {opsets: [17, 2147483647], input0: [float32, float64], input1: [int32, int64]}
  DeformConv:
    - {opsets: [19, 2147483647], input0: [float32, float64]}
  Gelu:
    - {opsets: [20, 2147483647], input0: [float32, float16], widens: false}
    - {opsets: [20, 2147483647], input0: [float64], attributes: {approximate: [tanh]}, required: [approximate], widens: false}
    - {opsets: [20, 2147483647], attributes: {approximate: {not: [none, tanh]}}, refused: "use 'none' or 'tanh'"}
  LpNormalization:
    - {opsets: [1, 5], input0: [float32, float64], widens: false}
    - {opsets: [6, 2147483647], input0: [float32, float64]}
  MatMulInteger:
    - {opsets: [10, 2147483647], input0: [uint8, int8], input1: [uint8, int8]}
    - {opsets: [10, 2147483647], input2: {elements: {min: 2}}, refused: "quantize input 'A' as a whole, with one scale and one zero point"}
  QLinearConv:
    - {opsets: [10, 2147483647], input0: [int8], input3: [int8], input7: [int8]}
    - {opsets: [10, 2147483647], input0: [uint8], input3: [uint8, int8], input7: [uint8]}
    - {opsets: [10, 2147483647], attributes: {auto_pad: [SAME_UPPER, SAME_LOWER], dilations: {not: [[1], [1, 1], [1, 1, 1], [1, 1, 1, 1]]}}, refused: "remove auto_pad, and state the padding in pads"}
    - {opsets: [10, 2147483647], input2: {elements: {min: 2}}, refused: "quantize input 'x' as a whole, with one scale and one zero point"}
    - {opsets: [10, 2147483647], input7: {elements: {min: 2}}, refused: "quantize the output as a whole, with one scale and one zero point"}
  QLinearMatMul:
    - {opsets: [10, 20], input0: [int8], input3: [int8], input7: [int8]}
    - {opsets: [10, 20], input0: [uint8], input3: [uint8, int8], input7: [uint8]}
    - {opsets: [21, 2147483647], input0: [int8], input1: [float32], input3: [int8], input7: [int8]}
    - {opsets: [21, 2147483647], input0: [uint8], input1: [float32], input3: [uint8, int8], input7: [uint8]}
    - {opsets: [10, 2147483647], input2: {elements: {min: 2}}, refused: "quantize input 'a' as a whole, with one scale and one zero point"}
    - {opsets: [10, 2147483647], input7: {elements: {min: 2}}, refused: "quantize the output as a whole, with one scale and one zero point"}
  RegexFullMatch:
    - {opsets: [20, 2147483647]}
    - {opsets: [20, 2147483647], attributes: {pattern: []}, refused: "set pattern"}
  TensorScatter:
    - {opsets: [24, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16]}
    - {opsets: [24, 2147483647], input0: [string], refused: "keep numbers in the cache, such as indices into a table of the strings"}
  TfIdfVectorizer:
    - {opsets: [9, 2147483647], input0: [int32, int64, string]}
    - {opsets: [9, 2147483647], attributes: {min_gram_length: {max: 0}}, refused: "make min_gram_length positive"}
    - {opsets: [9, 2147483647], attributes: {max_gram_length: {max: 0}}, refused: "make max_gram_length positive"}
    - {opsets: [9, 2147483647], attributes: {max_skip_count: {max: -1}}, refused: "use 0 to skip nothing"}
    - {opsets: [9, 2147483647], attributes: {pool_int64s: [], pool_strings: []}, refused: "set pool_int64s or pool_strings"}
  ai.onnx.ml.TreeEnsemble:
    - {opsets: [5, 2147483647], input0: [float32, float64]}
    - {opsets: [5, 2147483647], attributes: {n_targets: []}, refused: "set n_targets"}
    - {opsets: [5, 2147483647], attributes: {n_targets: {max: 0}}, refused: "set n_targets to the number of targets"}
    - {opsets: [5, 2147483647], attributes: {aggregate_function: {not: {min: 0, max: 3}}}, refused: "use 0, 1, 2 or 3"}
    - {opsets: [5, 2147483647], attributes: {post_transform: {not: {min: 0, max: 4}}}, refused: "use 0, 1, 2, 3 or 4"}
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
