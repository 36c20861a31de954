# Written by tools/generate/targets.py. Do not edit.
name: onnxruntime-cpu-1.17
description: ONNX Runtime's CPU provider
runtime:
  version: ONNX Runtime 1.17.0
  evidence: read from its kernel registry, and run against the runtime
  schemas: onnxruntime-1.17
  tolerates: [output-type, missing-import, node-order, weight-declaration, repeated-weight, unknown-word]
  refuses: [function-import, repeated-node-name, node-order, input-as-output, outer-output, untyped-body,
    dropped-outputs, uncalled-signature, default-domain-call, weight-shape, missing-dtype, untyped-input, external-key,
    static-shape-conflict, pad-over-kernel, idle-saturate, scalar-fill, scalar-list, scale-shape, outer-resize]
  any_attributes: [Affine, Constant, Crop, DynamicSlice, GRUUnit, GivenTensorFill, ImageScaler, LayerNormalization,
    ParametricSoftplus, Scale, ScaledTanh, SimplifiedLayerNormalization, com.microsoft.BiasDropout,
    com.microsoft.BitmaskBiasDropout, com.microsoft.BitmaskDropout, com.microsoft.EPContext,
    com.microsoft.QOrderedLayerNormalization, com.microsoft.Snpe]
  widens: {float16: float32}
  memory: [fusion, reuse, repacking, einsum-product, scores, plain-scores, integer-columns, transposed-columns, gates,
    unpacked-weights]
  inlines_functions: false
  interface_containers: ['map<int64,float32|int64|string|float64>', 'map<string,float32|int64|string|float64>',
    optional<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16|float8e4m3fn|float8e4m3fnuz|float8e5m2|float8e5m2fnuz>,
    optional<sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16|float8e4m3fn|float8e4m3fnuz|float8e5m2|float8e5m2fnuz>>,
    sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16|float8e4m3fn|float8e4m3fnuz|float8e5m2|float8e5m2fnuz>,
    'sequence<map<int64,float32>>', 'sequence<map<string,float32>>']
  sparse_weights: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16,
    float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz]
  faults: [float16-castlike, float64-silu, float64-integer-matmul, relu-clip, pad-max-pool, computed-exponent,
    empty-operand, cast-contrib-norm, per-axis-matmul]
dtypes:
  supported: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64,
    bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz]
  only:
    complex64: [unused]
    complex128: [unused]
limits:
  ir_version: 9
  opsets:
    ai.onnx: [1, 20]
    ai.onnx.ml: [1, 4]
    ai.onnx.preview.training: [1, 1]
    ai.onnx.training: [1, 1]
    com.microsoft: [1, 1]
    com.microsoft.nchwc: [1, 1]
    com.ms.internal.nhwc: [1, 20]
operators:
  '*': none
  Abs:
    - {opsets: [6, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64]}
  Acos:
    - {opsets: [7, 2147483647], input0: [float32]}
  Acosh:
    - {opsets: [9, 2147483647], input0: [float32]}
  Add:
    - {opsets: [7, 2147483647], input0: [float32, int32, int64, float64]}
  Affine:
    - {opsets: [1, 5], input0: [float32], widens: false}
    - {opsets: [6, 9], input0: [float32]}
  AffineGrid:
    - {opsets: [20, 2147483647], input0: [float32, float16, float64], widens: false}
  And:
    - {opsets: [7, 2147483647]}
  ArgMax:
    - {opsets: [1, 5], input0: [float32, uint8, int8, int32], widens: false}
    - {opsets: [6, 10], input0: [float32, uint8, int8, int32]}
    - {opsets: [11, 2147483647], input0: [float32, uint8, int8, int32, float64]}
  ArgMin:
    - {opsets: [1, 5], input0: [float32, int32], widens: false}
    - {opsets: [6, 10], input0: [float32, int32]}
    - {opsets: [11, 2147483647], input0: [float32, int32, float64]}
  Asin:
    - {opsets: [7, 2147483647], input0: [float32]}
  Asinh:
    - {opsets: [9, 2147483647], input0: [float32]}
  Atan:
    - {opsets: [7, 2147483647], input0: [float32]}
  Atanh:
    - {opsets: [9, 2147483647], input0: [float32]}
  AveragePool:
    - {opsets: [7, 2147483647], input0: [float32]}
    - {opsets: [7, 2147483647], input0: {rank: {min: 6}}, refused: "pool over at most 3 axes at a time"}
  BatchNormalization:
    - {opsets: [7, 13], input0: [float32, float64]}
    - {opsets: [14, 14], input0: [float32], input3: [float32]}
    - {opsets: [14, 14], input0: [float64], input3: [float64]}
    - {opsets: [15, 2147483647], input0: [float32], input1: [float32], input3: [float32]}
    - {opsets: [15, 2147483647], input0: [float64], input1: [float64], input3: [float64]}
  Bernoulli:
    - {opsets: [15, 2147483647], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz], widens: false}
  BitShift:
    - {opsets: [11, 2147483647], input0: [uint8, uint32, uint64]}
  BitwiseAnd:
    - {opsets: [18, 2147483647], input0: [uint8, int8, uint16, int16, int32, int64, uint32, uint64]}
  BitwiseNot:
    - {opsets: [18, 2147483647], input0: [uint8, int8, uint16, int16, int32, int64, uint32, uint64]}
  BitwiseOr:
    - {opsets: [18, 2147483647], input0: [uint8, int8, uint16, int16, int32, int64, uint32, uint64]}
  BitwiseXor:
    - {opsets: [18, 2147483647], input0: [uint8, int8, uint16, int16, int32, int64, uint32, uint64]}
  BlackmanWindow:
    - {opsets: [17, 18], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz], widens: false}
    - {opsets: [19, 2147483647], input0: [int32, int64], output0: [float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64]}
  Cast:
    - {opsets: [6, 8], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz]}
    - {opsets: [9, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz]}
    - {opsets: [13, 18], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz]}
    - {opsets: [19, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz]}
  CastLike:
    - {opsets: [15, 2147483647], widens: false}
  Ceil:
    - {opsets: [6, 2147483647], input0: [float32, float64]}
  Celu:
    - {opsets: [12, 2147483647]}
  CenterCropPad:
    - {opsets: [18, 2147483647], input0: [float32, uint8, int8, int32, int64, bool, float16, float64, uint32, uint64], input1: [int64], widens: false}
  Clip:
    - {opsets: [6, 11], input0: [float32]}
    - {opsets: [12, 12], input0: [float32, uint8, int8, int32, int64, float64, uint32, uint64]}
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, int32, int64, float16, float64, uint32, uint64], widens: false}
    - {opsets: [13, 2147483647], input0: [uint16, int16, bfloat16], input1: [], input2: [], widens: false}
  Col2Im:
    - {opsets: [18, 2147483647], input0: [float32]}
  Compress:
    - {opsets: [9, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
  Concat:
    - {opsets: [4, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16]}
  ConcatFromSequence:
    - {opsets: [11, 2147483647], input0: [sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>]}
  ConstantOfShape:
    - {opsets: [9, 2147483647], output0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64], widens: false}
  Conv:
    - {opsets: [1, 5], input0: [float32], widens: false}
    - {opsets: [6, 2147483647], input0: [float32]}
    - {opsets: [1, 2147483647], attributes: {auto_pad: [SAME_UPPER, SAME_LOWER], dilations: {not: [[1], [1, 1], [1, 1, 1], [1, 1, 1, 1]]}}, refused: "remove auto_pad, and state the padding in pads"}
  ConvInteger:
    - {opsets: [10, 2147483647], input0: [uint8], input1: [uint8]}
    - {opsets: [10, 2147483647], attributes: {auto_pad: [SAME_UPPER, SAME_LOWER], dilations: {not: [[1], [1, 1], [1, 1, 1], [1, 1, 1, 1]]}}, refused: "remove auto_pad, and state the padding in pads"}
    - {opsets: [10, 2147483647], input3: {elements: {min: 2}}, refused: "quantize the weight as a whole, with one scale and one zero point"}
  ConvTranspose:
    - {opsets: [1, 5], input0: [float32], widens: false}
    - {opsets: [6, 2147483647], input0: [float32]}
  Cos:
    - {opsets: [7, 2147483647], input0: [float32]}
  Cosh:
    - {opsets: [9, 2147483647], input0: [float32]}
  Crop:
    - {opsets: [1, 5], input0: [float32], widens: false}
    - {opsets: [6, 9], input0: [float32]}
  CumSum:
    - {opsets: [11, 2147483647], input0: [float32, int32, int64, float64], input1: [int32, int64]}
  DFT:
    - {opsets: [17, 2147483647], input0: [float32, float64], input1: [int32, int64]}
    - {opsets: [17, 2147483647], attributes: {inverse: [1], onesided: [1]}, refused: "complete the spectrum with its conjugate half, and remove onesided"}
  DepthToSpace:
    - {opsets: [1, 5], input0: [float32, float64], widens: false}
    - {opsets: [6, 2147483647], input0: [float32, float64]}
  DequantizeLinear:
    - {opsets: [10, 18], input0: [uint8, int8, int32]}
    - {opsets: [19, 2147483647], input0: [uint8, int8, int32, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz], input1: [float32, float16]}
    - {opsets: [10, 2147483647], input2: {types: [int32], holds: {not: [0]}}, refused: "subtract the zero point from the data"}
    - {opsets: [19, 2147483647], input2: {types: [float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz], holds: {not: [0]}}, refused: "quantize again with a zero point of 0"}
  Det:
    - {opsets: [11, 2147483647], input0: [float32]}
  Div:
    - {opsets: [7, 2147483647], input0: [float32, int32, int64, float64]}
  Dropout:
    - {opsets: [7, 11], input0: [float32, float16, float64]}
    - {opsets: [12, 2147483647], input0: [float32, float64], input1: [float32, float64]}
  DynamicQuantizeLinear:
    - {opsets: [11, 2147483647]}
  DynamicSlice:
    - {opsets: [1, 9], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64], input1: [int32, int64]}
  Einsum:
    - {opsets: [12, 2147483647], input0: [float32, int32, int64, float64]}
  Elu:
    - {opsets: [6, 17], input0: [float32]}
    - {opsets: [18, 18], widens: false}
    - {opsets: [19, 2147483647], input0: [float32]}
  Equal:
    - {opsets: [7, 10], input0: [int32, int64, bool]}
    - {opsets: [11, 18], input0: [float32, int32, int64, bool, float64]}
    - {opsets: [19, 2147483647], input0: [float32, int32, int64, string, bool, float64]}
  Erf:
    - {opsets: [9, 2147483647], input0: [float32]}
  Exp:
    - {opsets: [6, 2147483647], input0: [float32, float64]}
  Expand:
    - {opsets: [8, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
  EyeLike:
    - {opsets: [9, 2147483647], input0: [float32, int32, int64, float64, uint64], output0: [float32, int32, int64, float64, uint64]}
  Flatten:
    - {opsets: [1, 8], input0: [float32, float16, float64]}
    - {opsets: [9, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16]}
  Floor:
    - {opsets: [6, 2147483647], input0: [float32, float64]}
  GRU:
    - {opsets: [7, 2147483647], input0: [float32, float64]}
    - {opsets: [7, 2147483647], input0: [float64], refused: "cast its operands to float32, and its result back"}
    - {opsets: [14, 2147483647], attributes: {layout: [1]}, refused: "use layout=0, and transpose the inputs and outputs so that the batch follows the sequence"}
    - {opsets: [7, 2147483647], attributes: {hidden_size: []}, refused: "set hidden_size to the last dimension of input 'R'"}
    - {opsets: [7, 2147483647], attributes: {clip: {max: 0}}, refused: "remove clip, or make it positive"}
  Gather:
    - {opsets: [1, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64], input1: [int32, int64]}
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16], input1: [int32, int64]}
  GatherElements:
    - {opsets: [11, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64], input1: [int32, int64]}
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16], input1: [int32, int64]}
  GatherND:
    - {opsets: [11, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16]}
  Gelu:
    - {opsets: [20, 2147483647], input0: [float32, float16], widens: false}
    - {opsets: [20, 2147483647], input0: [float64], attributes: {approximate: [tanh]}, required: [approximate], widens: false}
  Gemm:
    - {opsets: [7, 2147483647], input0: [float32, float64]}
  GlobalAveragePool:
    - {opsets: [1, 5], input0: [float32], widens: false}
    - {opsets: [6, 2147483647], input0: [float32]}
  GlobalLpPool:
    - {opsets: [2, 5], input0: [float32], widens: false}
    - {opsets: [6, 2147483647], input0: [float32]}
  GlobalMaxPool:
    - {opsets: [1, 5], input0: [float32], widens: false}
    - {opsets: [6, 2147483647], input0: [float32]}
  Greater:
    - {opsets: [7, 8], input0: [float32, float64]}
    - {opsets: [9, 2147483647], input0: [float32, int32, int64, float64]}
  GreaterOrEqual:
    - {opsets: [12, 12], input0: [float32, int32, int64, float16, float64], widens: false}
    - {opsets: [13, 15], input0: [float32, int32, int64, float64]}
    - {opsets: [16, 18], input0: [float32, int32, int64, float16, float64], widens: false}
    - {opsets: [19, 2147483647], input0: [float32, int32, int64, float64]}
  GridSample:
    - {opsets: [16, 2147483647], input0: [float32], input1: [float32]}
    - {opsets: [20, 2147483647], input0: [float64], input1: [float64]}
    - {opsets: [20, 2147483647], input0: {rank: [5]}, attributes: {mode: [cubic]}, refused: "use mode=linear, which changes the result"}
    - {opsets: [20, 2147483647], input0: {rank: [3]}, refused: "give the input and the grid a second spatial axis, of size 1"}
  GroupNormalization:
    - {opsets: [18, 2147483647], input0: [float32, float16, float64], widens: false}
  HammingWindow:
    - {opsets: [17, 18], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz], widens: false}
    - {opsets: [19, 2147483647], input0: [int32, int64], output0: [float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64]}
  HannWindow:
    - {opsets: [17, 18], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz], widens: false}
    - {opsets: [19, 2147483647], input0: [int32, int64], output0: [float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64]}
  HardSigmoid:
    - {opsets: [6, 17], input0: [float32]}
    - {opsets: [18, 18], widens: false}
    - {opsets: [19, 2147483647], input0: [float32]}
  HardSwish:
    - {opsets: [14, 17], input0: [float32, float16], widens: false}
    - {opsets: [18, 18], widens: false}
    - {opsets: [19, 2147483647], input0: [float32, float16], widens: false}
  Hardmax:
    - {opsets: [1, 5], input0: [float32], widens: false}
    - {opsets: [6, 2147483647], input0: [float32]}
  Identity:
    - {opsets: [1, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 13], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16]}
    - {opsets: [14, 15], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>]}
    - {opsets: [16, 18], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, optional<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>, optional<sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>>, sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>]}
    - {opsets: [19, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, optional<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>, optional<sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>>, sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>]}
  If:
    - {opsets: [1, 12], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16]}
    - {opsets: [13, 15], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>]}
    - {opsets: [16, 18], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, optional<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>, optional<sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>>, sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>]}
    - {opsets: [19, 2147483647], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, optional<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>, optional<sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>>, sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16|float8e4m3fn|float8e4m3fnuz|float8e5m2|float8e5m2fnuz>]}
  ImageScaler:
    - {opsets: [1, 5], input0: [float32], widens: false}
    - {opsets: [6, 9], input0: [float32]}
  InstanceNormalization:
    - {opsets: [6, 2147483647], input0: [float32]}
  IsInf:
    - {opsets: [10, 19], input0: [float32, float64]}
    - {opsets: [20, 2147483647], input0: [float32, float64, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz]}
  IsNaN:
    - {opsets: [9, 19], input0: [float32, float16, float64]}
    - {opsets: [20, 2147483647], input0: [float32, float16, float64, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz]}
  LRN:
    - {opsets: [1, 5], input0: [float32], widens: false}
    - {opsets: [6, 2147483647], input0: [float32]}
    - {opsets: [1, 2147483647], attributes: {size: [2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32]}, refused: "use an odd size, which changes the result"}
    - {opsets: [1, 2147483647], attributes: {alpha: {max: 0}}, refused: "make alpha positive"}
    - {opsets: [1, 2147483647], attributes: {beta: {max: 0}}, refused: "make beta positive"}
    - {opsets: [1, 2147483647], input0: {rank: {not: [4]}}, refused: "reshape the input to rank 4, and the result back"}
  LSTM:
    - {opsets: [7, 2147483647], input0: [float32, float64]}
    - {opsets: [7, 2147483647], input0: [float64], refused: "cast its operands to float32, and its result back"}
    - {opsets: [14, 2147483647], attributes: {layout: [1]}, refused: "use layout=0, and transpose the inputs and outputs so that the batch follows the sequence"}
    - {opsets: [7, 2147483647], attributes: {hidden_size: []}, refused: "set hidden_size to the last dimension of input 'R'"}
    - {opsets: [7, 2147483647], attributes: {clip: {max: 0}}, refused: "remove clip, or make it positive"}
  LayerNormalization:
    - {opsets: [1, 9], input0: [float32], input1: [float32], output1: [], widens: false}
    - {opsets: [1, 9], input0: [float32], input1: [float32], output1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, complex64, complex128, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float4e2m1, float8e8m0, uint2, int2], attributes: {stash_type: [1]}, required: [output1], widens: false}
    - {opsets: [1, 9], input0: [float64], input1: [float64], output1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, complex64, complex128, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float4e2m1, float8e8m0, uint2, int2], attributes: {stash_type: [11]}, required: [stash_type, output1], widens: false}
    - {opsets: [1, 16], input0: [float64], input1: [float64], output1: [], widens: false}
    - {opsets: [6, 9], input0: [float16], input1: [float32, float16], output1: [], attributes: {stash_type: [10, 16]}, required: [stash_type], widens: false}
    - {opsets: [6, 9], input0: [float32], input1: [float16], output1: [], attributes: {stash_type: [10, 16]}, required: [stash_type], widens: false}
    - {opsets: [10, 16], input0: [float32, float16], input1: [float32, float16], output1: [], widens: false}
    - {opsets: [10, 16], input0: [float32, float16], input1: [float32, float16], output1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, complex64, complex128, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float4e2m1, float8e8m0, uint2, int2], attributes: {stash_type: [1, 11]}, required: [output1], widens: false}
    - {opsets: [10, 16], input0: [float32, float16], input1: [float64], attributes: {stash_type: [1, 11]}, widens: false}
    - {opsets: [10, 16], input0: [float64], input1: [float32, float16], attributes: {stash_type: [1, 11]}, widens: false}
    - {opsets: [10, 16], input0: [float64], input1: [float64], output1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, complex64, complex128, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float4e2m1, float8e8m0, uint2, int2], attributes: {stash_type: [1, 11]}, required: [output1], widens: false}
    - {opsets: [13, 16], input0: [bfloat16], input1: [float32, float16, float64], attributes: {stash_type: [1, 11]}, widens: false}
    - {opsets: [17, 2147483647], input0: [float16], output1: [], attributes: {stash_type: [1, 10, 11]}, widens: false}
    - {opsets: [17, 2147483647], input0: [float32, float16, float64], output1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, complex64, complex128, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float4e2m1, float8e8m0, uint2, int2], attributes: {stash_type: [1]}, required: [output1], widens: false}
    - {opsets: [17, 2147483647], input0: [float32, float64], output1: [], widens: false}
  LeakyRelu:
    - {opsets: [6, 15], input0: [float32]}
    - {opsets: [16, 18], input0: [float32, float16, float64], widens: false}
    - {opsets: [19, 2147483647], input0: [float32]}
  Less:
    - {opsets: [7, 8], input0: [float32, float64]}
    - {opsets: [9, 2147483647], input0: [float32, int32, int64, float64]}
  LessOrEqual:
    - {opsets: [12, 12], input0: [float32, int32, int64, float16, float64], widens: false}
    - {opsets: [13, 15], input0: [float32, int32, int64, float64]}
    - {opsets: [16, 18], input0: [float32, int32, int64, float16, float64], widens: false}
    - {opsets: [19, 2147483647], input0: [float32, int32, int64, float64]}
  Log:
    - {opsets: [6, 2147483647], input0: [float32, float64]}
  LogSoftmax:
    - {opsets: [1, 5], input0: [float32, float64], widens: false}
    - {opsets: [6, 12], input0: [float32, float64]}
    - {opsets: [13, 2147483647], input0: [float32, float16, float64], widens: false}
  Loop:
    - {opsets: [1, 12], input2: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 15], input2: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>]}
    - {opsets: [16, 18], input2: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, optional<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>, optional<sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>>, sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>]}
    - {opsets: [19, 2147483647], input2: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, optional<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>, optional<sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>>, sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16|float8e4m3fn|float8e4m3fnuz|float8e5m2|float8e5m2fnuz>]}
  LpNormalization:
    - {opsets: [1, 5], input0: [float32, float64], widens: false}
    - {opsets: [6, 2147483647], input0: [float32, float64]}
  LpPool:
    - {opsets: [2, 5], input0: [float32], widens: false}
    - {opsets: [6, 2147483647], input0: [float32]}
    - {opsets: [2, 2147483647], input0: {rank: {min: 6}}, refused: "pool over at most 3 axes at a time"}
  MatMul:
    - {opsets: [1, 5], input0: [float32, float64], widens: false}
    - {opsets: [6, 8], input0: [float32, float64]}
    - {opsets: [9, 2147483647], input0: [float32, int32, int64, float64, uint32, uint64]}
  MatMulInteger:
    - {opsets: [10, 2147483647], input0: [int8], input1: [int8]}
    - {opsets: [10, 2147483647], input0: [uint8], input1: [uint8, int8]}
    - {opsets: [10, 2147483647], input2: {elements: {min: 2}}, refused: "quantize input 'A' as a whole, with one scale and one zero point"}
  Max:
    - {opsets: [6, 7], input0: [float32]}
    - {opsets: [8, 11], input0: [float32, float64]}
    - {opsets: [12, 2147483647], input0: [float32, int32, int64, float16, float64, uint32, uint64]}
  MaxPool:
    - {opsets: [1, 5], input0: [float32], widens: false}
    - {opsets: [6, 7], input0: [float32]}
    - {opsets: [8, 11], input0: [float32, float64]}
    - {opsets: [12, 2147483647], input0: [float32, uint8, int8, float64]}
    - {opsets: [1, 2147483647], input0: {rank: {min: 6}}, refused: "pool over at most 3 axes at a time"}
  MaxRoiPool:
    - {opsets: [1, 5], input0: [float32], widens: false}
    - {opsets: [6, 2147483647], input0: [float32]}
  MaxUnpool:
    - {opsets: [9, 2147483647], input0: [float32]}
  Mean:
    - {opsets: [6, 2147483647], input0: [float32]}
  MeanVarianceNormalization:
    - {opsets: [1, 5], input0: [float32], widens: false}
    - {opsets: [6, 8], input0: [float32]}
    - {opsets: [9, 10], input0: [float32], widens: false}
    - {opsets: [11, 12], input0: [float32]}
    - {opsets: [13, 13], input0: [float32], widens: false}
    - {opsets: [14, 17], input0: [float32]}
    - {opsets: [18, 18], input0: [float32], widens: false}
    - {opsets: [19, 2147483647], input0: [float32]}
  MelWeightMatrix:
    - {opsets: [17, 2147483647], input0: [int32, int64], input3: [float32], output0: [float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64]}
  Min:
    - {opsets: [6, 7], input0: [float32]}
    - {opsets: [8, 11], input0: [float32, float64]}
    - {opsets: [12, 2147483647], input0: [float32, int32, int64, float16, float64, uint32, uint64]}
  Mish:
    - {opsets: [18, 18], widens: false}
    - {opsets: [19, 2147483647], input0: [float32, float16], widens: false}
  Mod:
    - {opsets: [10, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64]}
  Mul:
    - {opsets: [7, 2147483647], input0: [float32, int32, int64, float64]}
  Multinomial:
    - {opsets: [7, 2147483647], input0: [float32], output0: [int32, int64]}
  Neg:
    - {opsets: [6, 2147483647], input0: [float32, int8, int32, int64, float64]}
  NegativeLogLikelihoodLoss:
    - {opsets: [12, 2147483647], widens: false}
  NonMaxSuppression:
    - {opsets: [10, 2147483647]}
  NonZero:
    - {opsets: [9, 2147483647], input0: [float32, uint8, int32, int64, bool]}
  Not:
    - {opsets: [1, 2147483647]}
  OneHot:
    - {opsets: [9, 2147483647], input0: [float32], input1: [float32], input2: [float32]}
    - {opsets: [9, 2147483647], input0: [float32], input1: [int64], input2: [int64, string]}
    - {opsets: [9, 2147483647], input0: [int32], input1: [float32, int32], input2: [float32]}
    - {opsets: [9, 2147483647], input0: [int64], input1: [float32], input2: [float32, int32]}
    - {opsets: [9, 2147483647], input0: [int64], input1: [int32], input2: [float32]}
    - {opsets: [9, 2147483647], input0: [int64], input1: [int64], input2: [float32, int64, string]}
  Optional:
    - {opsets: [15, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>], output0: [optional<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>, optional<sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>>]}
  OptionalGetElement:
    - {opsets: [15, 17], input0: [optional<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>, optional<sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>>], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>]}
    - {opsets: [18, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, optional<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>, optional<sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>>, sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>]}
  OptionalHasElement:
    - {opsets: [15, 17], input0: [optional<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>, optional<sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>>]}
    - {opsets: [18, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, optional<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>, optional<sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>>, sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>]}
  Or:
    - {opsets: [7, 2147483647]}
  PRelu:
    - {opsets: [7, 15], input0: [float32]}
    - {opsets: [16, 18], input0: [float32, int32, int64, float16, float64], widens: false}
    - {opsets: [19, 2147483647], input0: [float32]}
  Pad:
    - {opsets: [2, 5], input0: [float32, float64], widens: false}
    - {opsets: [6, 10], input0: [float32, float64]}
    - {opsets: [11, 12], input0: [float32, uint8, int8, int32, int64, float64, uint32, uint64]}
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, int32, int64, bool, float64, uint32, uint64]}
  ParametricSoftplus:
    - {opsets: [1, 5], input0: [float32], widens: false}
    - {opsets: [6, 9], input0: [float32]}
  Pow:
    - {opsets: [7, 11], input0: [float32, float64]}
    - {opsets: [12, 2147483647], input0: [float32, int32, int64, float64], input1: [float32, int32, int64, float64]}
  QLinearConv:
    - {opsets: [10, 2147483647], input0: [int8], input3: [int8], input7: [int8]}
    - {opsets: [10, 2147483647], input0: [uint8], input3: [uint8, int8], input7: [uint8]}
    - {opsets: [10, 2147483647], attributes: {auto_pad: [SAME_UPPER, SAME_LOWER], dilations: {not: [[1], [1, 1], [1, 1, 1], [1, 1, 1, 1]]}}, refused: "remove auto_pad, and state the padding in pads"}
    - {opsets: [10, 2147483647], input5: {uniform: false}, refused: "quantize the weight symmetrically, as QInt8, or with per_channel=False"}
  QLinearMatMul:
    - {opsets: [10, 2147483647], input0: [int8], input3: [int8], input7: [int8]}
    - {opsets: [10, 2147483647], input0: [uint8], input3: [uint8, int8], input7: [uint8]}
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
  RNN:
    - {opsets: [7, 2147483647], input0: [float32]}
    - {opsets: [7, 2147483647], input0: [float64], refused: "cast its operands to float32, and its result back"}
    - {opsets: [14, 2147483647], attributes: {layout: [1]}, refused: "use layout=0, and transpose the inputs and outputs so that the batch follows the sequence"}
    - {opsets: [7, 2147483647], attributes: {hidden_size: []}, refused: "set hidden_size to the last dimension of input 'R'"}
    - {opsets: [7, 2147483647], attributes: {activations: {not: [Relu, Tanh, Sigmoid, Affine, LeakyRelu, ThresholdedRelu, ScaledTanh, HardSigmoid, Elu, Softsign, Softplus]}}, refused: "spell the activations as the specification does, such as 'Tanh'"}
  RandomNormal:
    - {opsets: [1, 5], output0: [float32, float64], widens: false}
    - {opsets: [6, 2147483647], output0: [float32, float64]}
  RandomNormalLike:
    - {opsets: [1, 5], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64], output0: [float32, float64], widens: false}
    - {opsets: [6, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64], output0: [float32, float64]}
  RandomUniform:
    - {opsets: [1, 5], output0: [float32, float64], widens: false}
    - {opsets: [6, 2147483647], output0: [float32, float64]}
  RandomUniformLike:
    - {opsets: [1, 5], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64], output0: [float32, float64], widens: false}
    - {opsets: [6, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64], output0: [float32, float64]}
  Range:
    - {opsets: [11, 2147483647], input0: [float32, int16, int32, int64, float64]}
  Reciprocal:
    - {opsets: [6, 2147483647], input0: [float32, float64]}
  ReduceL1:
    - {opsets: [1, 5], input0: [float32, int32, int64], widens: false}
    - {opsets: [6, 17], input0: [float32, int32, int64]}
    - {opsets: [18, 2147483647], input0: [float32, int32, int64, float16, float64], widens: false}
  ReduceL2:
    - {opsets: [1, 5], input0: [float32, int32, int64], widens: false}
    - {opsets: [6, 17], input0: [float32, int32, int64]}
    - {opsets: [18, 18], input0: [float32, int32, int64, float16, float64], widens: false}
    - {opsets: [19, 2147483647], input0: [float32, int32, int64]}
  ReduceLogSum:
    - {opsets: [1, 5], input0: [float32, int32, int64], widens: false}
    - {opsets: [6, 17], input0: [float32, int32, int64]}
    - {opsets: [18, 2147483647], input0: [float32, int32, int64, float16, float64], widens: false}
  ReduceLogSumExp:
    - {opsets: [1, 5], input0: [float32, int32, int64, float64], widens: false}
    - {opsets: [6, 17], input0: [float32, int32, int64, float64]}
    - {opsets: [18, 18], widens: false}
    - {opsets: [19, 2147483647], input0: [float32, int32, int64, float64]}
  ReduceMax:
    - {opsets: [1, 5], input0: [float32, int32, int64, float64], widens: false}
    - {opsets: [6, 11], input0: [float32, int32, int64, float64]}
    - {opsets: [12, 19], input0: [float32, uint8, int8, int32, int64, float64]}
    - {opsets: [20, 2147483647], input0: [float32, uint8, int8, int32, int64, bool, float64]}
  ReduceMean:
    - {opsets: [1, 5], input0: [float32, int32, float64], widens: false}
    - {opsets: [6, 2147483647], input0: [float32, int32, float64]}
  ReduceMin:
    - {opsets: [1, 5], input0: [float32, int32, int64, float64], widens: false}
    - {opsets: [6, 11], input0: [float32, int32, int64, float64]}
    - {opsets: [12, 19], input0: [float32, uint8, int8, int32, int64, float64]}
    - {opsets: [20, 2147483647], input0: [float32, uint8, int8, int32, int64, bool, float64]}
  ReduceProd:
    - {opsets: [1, 5], input0: [float32, int32, int64], widens: false}
    - {opsets: [6, 2147483647], input0: [float32, int32, int64]}
  ReduceSum:
    - {opsets: [1, 5], input0: [float32, int32, int64, float64], widens: false}
    - {opsets: [6, 2147483647], input0: [float32, int32, int64, float64]}
  ReduceSumSquare:
    - {opsets: [1, 5], input0: [float32, int32, int64, float64], widens: false}
    - {opsets: [6, 17], input0: [float32, int32, int64, float64]}
    - {opsets: [18, 2147483647], input0: [float32, int32, int64, float16, float64], widens: false}
  RegexFullMatch:
    - {opsets: [20, 2147483647]}
    - {opsets: [20, 2147483647], attributes: {pattern: []}, refused: "set pattern"}
  Relu:
    - {opsets: [6, 13], input0: [float32, float64]}
    - {opsets: [14, 17], input0: [float32, int8, int32, float64]}
    - {opsets: [18, 18], input0: [float32, int8, int32, int64, float16, float64], widens: false}
    - {opsets: [19, 2147483647], input0: [float32, int8, int32, float64]}
  Reshape:
    - {opsets: [1, 4], input0: [float32, float16, float64]}
    - {opsets: [5, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 18], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16]}
    - {opsets: [19, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz]}
  Resize:
    - {opsets: [10, 2147483647], input0: [float32, uint8, int8, int32]}
    - {opsets: [11, 2147483647], input0: [uint8, int8, int32], attributes: {mode: [cubic], antialias: []}, refused: "cast the input to float32, and the result back"}
    - {opsets: [18, 2147483647], input0: [uint8, int8, int32], attributes: {mode: [cubic], antialias: [0]}, refused: "cast the input to float32, and the result back"}
    - {opsets: [11, 2147483647], input0: {rank: [1, 6]}, attributes: {mode: [linear]}, refused: "reshape the input to rank 4, with the resized axes last, and the result back"}
    - {opsets: [11, 2147483647], input0: {rank: [1, 3, 5, 6]}, attributes: {mode: [cubic]}, refused: "reshape the input to rank 4, with the resized axes last, and the result back"}
    - {opsets: [18, 2147483647], attributes: {antialias: [1], mode: []}, refused: "remove antialias"}
    - {opsets: [11, 2147483647], attributes: {exclude_outside: [1], mode: []}, refused: "remove exclude_outside"}
    - {opsets: [18, 2147483647], attributes: {antialias: [1], mode: [nearest]}, refused: "remove antialias"}
    - {opsets: [11, 2147483647], attributes: {exclude_outside: [1], mode: [nearest]}, refused: "remove exclude_outside"}
    - {opsets: [11, 2147483647], attributes: {exclude_outside: [1], mode: [linear], antialias: []}, refused: "remove exclude_outside"}
    - {opsets: [18, 2147483647], attributes: {exclude_outside: [1], mode: [linear], antialias: [0]}, refused: "remove exclude_outside"}
    - {opsets: [11, 2147483647], input1: [float64], attributes: {coordinate_transformation_mode: [tf_crop_and_resize]}, refused: "cast roi to float32"}
  ReverseSequence:
    - {opsets: [10, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
  RoiAlign:
    - {opsets: [10, 2147483647], input0: [float32, float64]}
  Round:
    - {opsets: [11, 2147483647], input0: [float32, float16, float64]}
  STFT:
    - {opsets: [17, 2147483647], input0: [float32, float64], input1: [int32, int64]}
  Scale:
    - {opsets: [1, 5], input0: [float32], widens: false}
    - {opsets: [6, 9], input0: [float32]}
  ScaledTanh:
    - {opsets: [1, 5], input0: [float32], widens: false}
    - {opsets: [6, 9], input0: [float32]}
  Scan:
    - {opsets: [8, 8], input1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
    - {opsets: [9, 15], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
    - {opsets: [16, 18], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16]}
    - {opsets: [19, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz]}
  Scatter:
    - {opsets: [9, 10], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64], input1: [int32, int64]}
  ScatterElements:
    - {opsets: [11, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64], input1: [int32, int64]}
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16], input1: [int32, int64]}
    - {opsets: [16, 2147483647], input0: [float16, bfloat16], attributes: {reduction: [add]}, refused: "cast the data and the updates to float32, and the result back"}
    - {opsets: [16, 2147483647], input0: [string], attributes: {reduction: [mul]}, refused: "remove reduction"}
    - {opsets: [16, 2147483647], input0: [float16, bfloat16], attributes: {reduction: [mul]}, refused: "cast the data and the updates to float32, and the result back"}
    - {opsets: [18, 2147483647], input0: [string], attributes: {reduction: [min]}, refused: "remove reduction"}
    - {opsets: [18, 2147483647], input0: [bool, float16, bfloat16], attributes: {reduction: [min]}, refused: "cast the data and the updates to float32, and the result back"}
    - {opsets: [18, 2147483647], input0: [string], attributes: {reduction: [max]}, refused: "remove reduction"}
    - {opsets: [18, 2147483647], input0: [bool, float16, bfloat16], attributes: {reduction: [max]}, refused: "cast the data and the updates to float32, and the result back"}
  ScatterND:
    - {opsets: [11, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16]}
    - {opsets: [16, 2147483647], input0: [float16, bfloat16], attributes: {reduction: [add]}, refused: "cast the data and the updates to float32, and the result back"}
    - {opsets: [16, 2147483647], input0: [string], attributes: {reduction: [mul]}, refused: "remove reduction"}
    - {opsets: [16, 2147483647], input0: [float16, bfloat16], attributes: {reduction: [mul]}, refused: "cast the data and the updates to float32, and the result back"}
    - {opsets: [18, 2147483647], input0: [string], attributes: {reduction: [min]}, refused: "remove reduction"}
    - {opsets: [18, 2147483647], input0: [bool, float16, bfloat16], attributes: {reduction: [min]}, refused: "cast the data and the updates to float32, and the result back"}
    - {opsets: [18, 2147483647], input0: [string], attributes: {reduction: [max]}, refused: "remove reduction"}
    - {opsets: [18, 2147483647], input0: [bool, float16, bfloat16], attributes: {reduction: [max]}, refused: "cast the data and the updates to float32, and the result back"}
  Selu:
    - {opsets: [6, 17], input0: [float32]}
    - {opsets: [18, 18], widens: false}
    - {opsets: [19, 2147483647], input0: [float32]}
  SequenceAt:
    - {opsets: [11, 2147483647], input0: [sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>], input1: [int32, int64], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16]}
  SequenceConstruct:
    - {opsets: [11, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64], output0: [sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>]}
  SequenceEmpty:
    - {opsets: [11, 2147483647], output0: [sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>]}
  SequenceErase:
    - {opsets: [11, 2147483647], input0: [sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>], input1: [int32, int64]}
  SequenceInsert:
    - {opsets: [11, 2147483647], input0: [sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>], input2: [int32, int64]}
  SequenceLength:
    - {opsets: [11, 2147483647], input0: [sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>]}
  SequenceMap:
    - {opsets: [17, 2147483647], input0: [sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>], widens: false}
  Shape:
    - {opsets: [1, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 18], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16]}
    - {opsets: [19, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz]}
  Shrink:
    - {opsets: [9, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64]}
  Sigmoid:
    - {opsets: [6, 2147483647], input0: [float32, float64]}
  Sign:
    - {opsets: [9, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64]}
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16]}
  SimplifiedLayerNormalization:
    - {opsets: [1, 5], input0: [float32], input1: [float32], output1: [float32], widens: false}
    - {opsets: [1, 2147483647], input0: [float64], input1: [float64], output1: [float64]}
    - {opsets: [6, 2147483647], input0: [float32], input1: [float32], output1: [float32]}
  Sin:
    - {opsets: [7, 2147483647], input0: [float32, float64]}
  Sinh:
    - {opsets: [9, 2147483647], input0: [float32]}
  Size:
    - {opsets: [1, 5], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float64, uint32, uint64], widens: false}
    - {opsets: [6, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float64, uint32, uint64]}
  Slice:
    - {opsets: [1, 9], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
    - {opsets: [10, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64], input1: [int32, int64]}
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16], input1: [int32, int64]}
  Softmax:
    - {opsets: [1, 5], input0: [float32, float64], widens: false}
    - {opsets: [6, 12], input0: [float32, float64]}
    - {opsets: [13, 2147483647], input0: [float32, float16, float64], widens: false}
  SoftmaxCrossEntropyLoss:
    - {opsets: [12, 12], widens: false}
    - {opsets: [13, 2147483647], input0: [float32, float16, float64], widens: false}
  Softplus:
    - {opsets: [1, 5], input0: [float32], widens: false}
    - {opsets: [6, 17], input0: [float32]}
    - {opsets: [18, 18], widens: false}
    - {opsets: [19, 2147483647], input0: [float32]}
  Softsign:
    - {opsets: [1, 5], input0: [float32], widens: false}
    - {opsets: [6, 17], input0: [float32]}
    - {opsets: [18, 18], widens: false}
    - {opsets: [19, 2147483647], input0: [float32]}
  SpaceToDepth:
    - {opsets: [1, 5], input0: [float32, float64], widens: false}
    - {opsets: [6, 2147483647], input0: [float32, float64]}
  Split:
    - {opsets: [2, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16]}
  SplitToSequence:
    - {opsets: [11, 2147483647], input0: [float32, int32, int64, string, float16, float64], input1: [int32, int64], output0: [sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>]}
  Sqrt:
    - {opsets: [6, 2147483647], input0: [float32, float64]}
  Squeeze:
    - {opsets: [1, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16]}
  StringConcat:
    - {opsets: [20, 2147483647]}
  StringNormalizer:
    - {opsets: [10, 2147483647]}
  StringSplit:
    - {opsets: [20, 2147483647]}
  Sub:
    - {opsets: [7, 2147483647], input0: [float32, int32, int64, float64]}
  Sum:
    - {opsets: [6, 2147483647], input0: [float32, float64]}
  Tan:
    - {opsets: [7, 2147483647], input0: [float32]}
  Tanh:
    - {opsets: [6, 2147483647], input0: [float32, float64]}
  TfIdfVectorizer:
    - {opsets: [9, 2147483647], input0: [int32, int64, string]}
    - {opsets: [9, 2147483647], attributes: {min_gram_length: {max: 0}}, refused: "make min_gram_length positive"}
    - {opsets: [9, 2147483647], attributes: {max_skip_count: {max: -1}}, refused: "use 0 to skip nothing"}
    - {opsets: [9, 2147483647], attributes: {pool_int64s: [], pool_strings: []}, refused: "set pool_int64s or pool_strings"}
  ThresholdedRelu:
    - {opsets: [1, 5], input0: [float32], widens: false}
    - {opsets: [6, 17], input0: [float32]}
    - {opsets: [18, 18], widens: false}
    - {opsets: [19, 2147483647], input0: [float32]}
  Tile:
    - {opsets: [6, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float64, uint32, uint64]}
  TopK:
    - {opsets: [1, 5], input0: [float32, float64], widens: false}
    - {opsets: [6, 10], input0: [float32, float64]}
    - {opsets: [11, 2147483647], input0: [float32, int32, int64, float64]}
  Transpose:
    - {opsets: [1, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16]}
  Trilu:
    - {opsets: [14, 2147483647], input0: [float32, int64, float64]}
  Unique:
    - {opsets: [11, 2147483647], input0: [float32, int8, int64, string, float64]}
  Unsqueeze:
    - {opsets: [1, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16]}
  Upsample:
    - {opsets: [7, 9], input0: [float32, uint8, int8, int32]}
  Where:
    - {opsets: [9, 2147483647], input1: [float32, uint8, int32, int64, string, float64]}
  Xor:
    - {opsets: [7, 2147483647]}
  ai.onnx.ml.ArrayFeatureExtractor:
    - {opsets: [1, 2147483647], input0: [float32, int32, int64, string, float64]}
  ai.onnx.ml.Binarizer:
    - {opsets: [1, 2147483647], input0: [float32]}
  ai.onnx.ml.CastMap:
    - {opsets: [1, 2147483647], input0: ['map<int64,float32|string>'], output0: [float32, int64, string]}
  ai.onnx.ml.CategoryMapper:
    - {opsets: [1, 2147483647], input0: [int64, string], output0: [int64, string]}
    - {opsets: [1, 2147483647], attributes: {cats_int64s: []}, refused: "set cats_int64s"}
    - {opsets: [1, 2147483647], attributes: {cats_strings: []}, refused: "set cats_strings"}
  ai.onnx.ml.DictVectorizer:
    - {opsets: [1, 2147483647], input0: ['map<int64,float32>', 'map<string,float32>'], output0: [float32]}
    - {opsets: [1, 2147483647], input0: ['map<int64,float64>', 'map<string,float64>'], output0: [float64]}
    - {opsets: [1, 2147483647], input0: ['map<int64,string>'], output0: [string]}
    - {opsets: [1, 2147483647], input0: ['map<string,int64>'], output0: [int64]}
  ai.onnx.ml.FeatureVectorizer:
    - {opsets: [1, 2147483647], input0: [float32, int32, int64, float64]}
    - {opsets: [1, 2147483647], attributes: {inputdimensions: []}, refused: "set inputdimensions"}
  ai.onnx.ml.Imputer:
    - {opsets: [1, 2147483647], input0: [float32, int64]}
    - {opsets: [1, 2147483647], attributes: {imputed_value_floats: [], imputed_value_int64s: []}, refused: "set imputed_value_floats or imputed_value_int64s"}
  ai.onnx.ml.LabelEncoder:
    - {opsets: [1, 1], input0: [int64, string], output0: [int64, string]}
    - {opsets: [2, 3], input0: [float32, int64, string], output0: [float32, int64, string]}
    - {opsets: [4, 2147483647], input0: [float32], output0: [float32, int64, string]}
    - {opsets: [4, 2147483647], input0: [float64], output0: [int64, string, float64]}
    - {opsets: [4, 2147483647], input0: [int64], output0: [float32, int64, string, float64]}
    - {opsets: [4, 2147483647], input0: [string], output0: [float32, int16, int64, string, float64]}
    - {opsets: [2, 2147483647], attributes: {keys_int64s: [], keys_floats: [], keys_strings: [], keys_tensor: []}, refused: "set keys_int64s or keys_floats or keys_strings or keys_tensor"}
    - {opsets: [2, 2147483647], attributes: {values_floats: [], values_int64s: [], values_strings: [], values_tensor: []}, refused: "set values_floats or values_int64s or values_strings or values_tensor"}
  ai.onnx.ml.LinearClassifier:
    - {opsets: [1, 2147483647], input0: [float32, int32, int64, float64], output0: [int64, string]}
    - {opsets: [1, 2147483647], attributes: {classlabels_ints: [], classlabels_strings: []}, refused: "set classlabels_ints or classlabels_strings"}
    - {opsets: [1, 2147483647], attributes: {coefficients: []}, refused: "set coefficients"}
    - {opsets: [1, 2147483647], attributes: {intercepts: []}, refused: "set intercepts"}
  ai.onnx.ml.LinearRegressor:
    - {opsets: [1, 2147483647], input0: [float32]}
    - {opsets: [1, 2147483647], attributes: {coefficients: []}, refused: "set coefficients"}
  ai.onnx.ml.Normalizer:
    - {opsets: [1, 2147483647], input0: [float32, int32, int64, float64]}
  ai.onnx.ml.OneHotEncoder:
    - {opsets: [1, 2147483647], input0: [float32, int64, string, float64]}
    - {opsets: [1, 2147483647], attributes: {cats_int64s: [], cats_strings: []}, refused: "set cats_int64s or cats_strings"}
  ai.onnx.ml.SVMClassifier:
    - {opsets: [1, 2147483647], input0: [float32, int32, int64, float64], output0: [int64, string]}
    - {opsets: [1, 2147483647], attributes: {classlabels_ints: [], classlabels_strings: []}, refused: "set classlabels_ints or classlabels_strings"}
    - {opsets: [1, 2147483647], attributes: {coefficients: []}, refused: "set coefficients"}
    - {opsets: [1, 2147483647], attributes: {kernel_params: []}, refused: "set kernel_params"}
    - {opsets: [1, 2147483647], attributes: {rho: []}, refused: "set rho"}
  ai.onnx.ml.SVMRegressor:
    - {opsets: [1, 2147483647], input0: [float32]}
    - {opsets: [1, 2147483647], attributes: {coefficients: []}, refused: "set coefficients"}
    - {opsets: [1, 2147483647], attributes: {kernel_params: []}, refused: "set kernel_params"}
    - {opsets: [1, 2147483647], attributes: {rho: []}, refused: "set rho"}
  ai.onnx.ml.Scaler:
    - {opsets: [1, 2147483647], input0: [float32, int32, int64, float64]}
    - {opsets: [1, 2147483647], attributes: {offset: []}, refused: "set offset"}
    - {opsets: [1, 2147483647], attributes: {scale: []}, refused: "set scale"}
  ai.onnx.ml.TreeEnsembleClassifier:
    - {opsets: [1, 2147483647], input0: [float32, int32, int64, float64], output0: [int64, string]}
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
    - {opsets: [1, 2147483647], input0: [float32, float64]}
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
  ai.onnx.ml.ZipMap:
    - {opsets: [1, 2147483647], output0: ['sequence<map<int64,float32>>', 'sequence<map<string,float32>>']}
    - {opsets: [1, 2147483647], attributes: {classlabels_int64s: [], classlabels_strings: []}, refused: "set classlabels_int64s or classlabels_strings"}
  com.microsoft.Attention:
    - {opsets: [1, 2147483647], input0: [float32]}
    - {opsets: [1, 2147483647], input2: [], refused: "give it a bias of zeros"}
    - {opsets: [1, 2147483647], input3: {rank: [4]}, refused: "give the mask the shape [batch, sequence, total sequence]"}
    - {opsets: [1, 2147483647], attributes: {do_rotary: [1]}, refused: "export without this fusion, or use MultiHeadAttention after RotaryEmbedding nodes"}
  com.microsoft.AttnLSTM:
    - {opsets: [1, 2147483647], input0: [float32, float64]}
  com.microsoft.BeamSearch:
    - {opsets: [1, 2147483647], input5: [float32], input6: [float32], output1: [float32], output2: [float32], widens: false}
  com.microsoft.BiasGelu:
    - {opsets: [1, 2147483647], input0: [float32]}
  com.microsoft.BifurcationDetector:
    - {opsets: [1, 2147483647]}
  com.microsoft.CDist:
    - {opsets: [1, 2147483647], input0: [float32, float64]}
  com.microsoft.ConvTransposeWithDynamicPads:
    - {opsets: [1, 2147483647], input0: [float32]}
  com.microsoft.CropAndResize:
    - {opsets: [1, 2147483647], input0: [float32]}
  com.microsoft.DequantizeLinear:
    - {opsets: [1, 2147483647], input0: [uint8, int8, uint16, int16, int32], input1: [float32]}
    - {opsets: [1, 2147483647], input2: {types: [int32], holds: {not: [0]}}, refused: "subtract the zero point from the data"}
  com.microsoft.DynamicQuantizeLSTM:
    - {opsets: [1, 2147483647], input1: [uint8, int8]}
  com.microsoft.DynamicQuantizeMatMul:
    - {opsets: [1, 2147483647], input1: [uint8, int8]}
  com.microsoft.EmbedLayerNormalization:
    - {opsets: [1, 2147483647], input2: [float32]}
  com.microsoft.ExpandDims:
    - {opsets: [1, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
  com.microsoft.FastGelu:
    - {opsets: [1, 2147483647], input0: [float32, float16], widens: false}
  com.microsoft.FusedConv:
    - {opsets: [1, 2147483647], input0: [float32]}
    - {opsets: [1, 2147483647], attributes: {auto_pad: [SAME_UPPER, SAME_LOWER], dilations: {not: [[1], [1, 1], [1, 1, 1], [1, 1, 1, 1]]}}, refused: "remove auto_pad, and state the padding in pads"}
  com.microsoft.FusedGemm:
    - {opsets: [1, 2147483647], input0: [float32]}
  com.microsoft.FusedMatMul:
    - {opsets: [1, 2147483647], input0: [float32]}
  com.microsoft.GatherND:
    - {opsets: [1, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64], input1: [int32, int64]}
  com.microsoft.Gelu:
    - {opsets: [1, 2147483647], input0: [float32, float16], widens: false}
  com.microsoft.GreedySearch:
    - {opsets: [1, 2147483647]}
  com.microsoft.GridSample:
    - {opsets: [1, 2147483647], input0: [float32], output0: [float32]}
  com.microsoft.Inverse:
    - {opsets: [1, 2147483647], input0: [float32, float16, float64]}
  com.microsoft.MatMulBnb4:
    - {opsets: [1, 2147483647], input0: [float32]}
  com.microsoft.MatMulFpQ4:
    - {opsets: [1, 2147483647]}
  com.microsoft.MatMulInteger16:
    - {opsets: [1, 2147483647], input0: [int16], input1: [int16], output0: [int32]}
  com.microsoft.MatMulIntegerToFloat:
    - {opsets: [1, 2147483647], input0: [int8], input1: [int8]}
    - {opsets: [1, 2147483647], input0: [uint8], input1: [uint8, int8]}
  com.microsoft.MatMulNBits:
    - {opsets: [1, 2147483647], input0: [float32]}
    - {opsets: [1, 2147483647], attributes: {bits: [1, 2, 3, 5, 6, 7, 8]}, refused: "quantize again with bits=4"}
  com.microsoft.MaxpoolWithMask:
    - {opsets: [1, 2147483647]}
  com.microsoft.MultiHeadAttention:
    - {opsets: [1, 2147483647], input0: [float32]}
    - {opsets: [1, 2147483647], input0: {rank: [5]}, refused: "give it the query, the key and the value as three inputs of rank 3"}
    - {opsets: [1, 2147483647], input1: {rank: [5]}, refused: "give it the query, the key and the value as three inputs of rank 3"}
  com.microsoft.MurmurHash3:
    - {opsets: [1, 2147483647], input0: [float32, int32, int64, string, float64, uint32, uint64], output0: [int32, uint32]}
  com.microsoft.NGramRepeatBlock:
    - {opsets: [1, 2147483647]}
  com.microsoft.NhwcMaxPool:
    - {opsets: [1, 2147483647], input0: [uint8, int8]}
  com.microsoft.Pad:
    - {opsets: [1, 2147483647], input0: [float32]}
  com.microsoft.QAttention:
    - {opsets: [1, 2147483647], input0: [uint8], input1: [uint8, int8], input2: [float32]}
  com.microsoft.QEmbedLayerNormalization:
    - {opsets: [1, 2147483647]}
  com.microsoft.QGemm:
    - {opsets: [1, 2147483647], input0: [int8], input3: [int8], input8: [int8], output0: [float32, int8]}
    - {opsets: [1, 2147483647], input0: [uint8], input3: [uint8, int8], input8: [uint8], output0: [float32, uint8]}
  com.microsoft.QLinearAdd:
    - {opsets: [1, 2147483647], input0: [uint8, int8]}
  com.microsoft.QLinearAveragePool:
    - {opsets: [1, 2147483647]}
  com.microsoft.QLinearConcat:
    - {opsets: [1, 2147483647]}
  com.microsoft.QLinearConv:
    - {opsets: [1, 2147483647], input0: [int8], input3: [int8], input7: [int8]}
    - {opsets: [1, 2147483647], input0: [uint8], input3: [uint8, int8], input7: [uint8]}
    - {opsets: [1, 2147483647], input5: {uniform: false}, refused: "quantize the weight symmetrically, as QInt8, or with per_channel=False"}
  com.microsoft.QLinearGlobalAveragePool:
    - {opsets: [1, 2147483647]}
  com.microsoft.QLinearLeakyRelu:
    - {opsets: [1, 2147483647], input0: [uint8, int8]}
  com.microsoft.QLinearMul:
    - {opsets: [1, 2147483647], input0: [uint8, int8]}
  com.microsoft.QLinearSigmoid:
    - {opsets: [1, 2147483647], input0: [uint8, int8]}
  com.microsoft.QLinearSoftmax:
    - {opsets: [1, 2147483647], input0: [uint8, int8]}
  com.microsoft.QLinearWhere:
    - {opsets: [1, 2147483647], input1: [uint8, int8]}
  com.microsoft.QuantizeLinear:
    - {opsets: [1, 2147483647], input0: [float32], input2: [int16], output0: [int16]}
    - {opsets: [1, 2147483647], input0: [float32], input2: [int8], output0: [int8]}
    - {opsets: [1, 2147483647], input0: [float32], input2: [uint16], output0: [uint16]}
    - {opsets: [1, 2147483647], input0: [float32], input2: [uint8], output0: [uint8]}
  com.microsoft.QuickGelu:
    - {opsets: [1, 2147483647], input0: [float32, float16, float64], widens: false}
  com.microsoft.Range:
    - {opsets: [1, 2147483647], input0: [float32, int16, int32, int64, float64]}
  com.microsoft.RotaryEmbedding:
    - {opsets: [1, 2147483647], input0: [float32]}
  com.microsoft.SampleOp:
    - {opsets: [1, 2147483647], input0: [float32]}
  com.microsoft.Sampling:
    - {opsets: [1, 2147483647]}
  com.microsoft.SkipLayerNormalization:
    - {opsets: [1, 2147483647], input0: [float32]}
  com.microsoft.SkipSimplifiedLayerNormalization:
    - {opsets: [1, 2147483647], input0: [float32]}
  com.microsoft.SparseToDenseMatMul:
    - {opsets: [1, 2147483647], input0: [float32, int32, int64, float64, uint32, uint64], input1: [float32, int32, int64, float64, uint32, uint64]}
  com.microsoft.Tokenizer:
    - {opsets: [1, 2147483647]}
  com.microsoft.TransposeMatMul:
    - {opsets: [1, 2147483647], input0: [float32]}
  com.microsoft.Trilu:
    - {opsets: [1, 2147483647], input0: [float32, int64, float64]}
  com.microsoft.Unique:
    - {opsets: [1, 2147483647], input0: [float32]}
  com.microsoft.WhisperBeamSearch:
    - {opsets: [1, 2147483647], input5: [float32], input6: [float32], output1: [float32], output2: [float32], output4: [float32], widens: false}
  com.microsoft.WordConvEmbedding:
    - {opsets: [1, 2147483647]}
  com.microsoft.nchwc.AveragePool:
    - {opsets: [1, 2147483647]}
  com.microsoft.nchwc.Conv:
    - {opsets: [1, 2147483647]}
  com.microsoft.nchwc.GlobalAveragePool:
    - {opsets: [1, 2147483647]}
  com.microsoft.nchwc.GlobalMaxPool:
    - {opsets: [1, 2147483647]}
  com.microsoft.nchwc.MaxPool:
    - {opsets: [1, 2147483647]}
  com.microsoft.nchwc.ReorderInput:
    - {opsets: [1, 2147483647]}
  com.microsoft.nchwc.ReorderOutput:
    - {opsets: [1, 2147483647]}
  com.microsoft.nchwc.Upsample:
    - {opsets: [1, 2147483647]}
