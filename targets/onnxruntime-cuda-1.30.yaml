# Written by tools/generate/targets.py. Do not edit.
name: onnxruntime-cuda-1.30
description: ONNX Runtime's CUDA provider, which falls back to the CPU
runtime:
  version: ONNX Runtime 1.30.0
  evidence: read from its kernel registry and source; never run
  folds_constants: true
fallback: onnxruntime-cpu-1.30
dtypes:
  supported: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64,
    bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float4e2m1, float8e8m0, uint2,
    int2]
  only:
    complex64: [unused]
    complex128: [unused]
limits:
  ir_version: 13
  opsets:
    ai.onnx: [1, 26]
    ai.onnx.ml: [1, 5]
    ai.onnx.preview: [1, 1]
    ai.onnx.preview.training: [1, 1]
    ai.onnx.training: [1, 1]
    com.microsoft: [1, 1]
    com.microsoft.nchwc: [1, 1]
    com.ms.internal.nhwc: [1, 26]
operators:
  '*': none
  Abs:
    - {opsets: [6, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64]}
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16]}
  Add:
    - {opsets: [7, 12], input0: [float32, int32, int64, float16, float64, uint32, uint64]}
    - {opsets: [13, 13], input0: [float32, int32, int64, float16, float64, uint32, uint64, bfloat16]}
    - {opsets: [14, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16]}
  Affine:
    - {opsets: [1, 9], input0: [float32, float16, float64]}
  AffineGrid:
    - {opsets: [20, 20], known: false}
  And:
    - {opsets: [7, 2147483647]}
  ArgMax:
    - {opsets: [1, 2147483647], input0: [float32, float16, float64]}
    - {attributes: {select_last_index: [1]}, refused: "remove select_last_index, if either of a tie will do"}
  ArgMin:
    - {opsets: [1, 2147483647], input0: [float32, float16, float64]}
    - {attributes: {select_last_index: [1]}, refused: "remove select_last_index, if either of a tie will do"}
  Attention:
    - {opsets: [23, 2147483647], input0: [bfloat16], input2: [bfloat16], input3: [bool, bfloat16]}
    - {opsets: [23, 2147483647], input0: [float16], input2: [float16], input3: [bool, float16]}
    - {opsets: [23, 2147483647], input0: [float32], input2: [float32], input3: [float32, bool]}
    - {opsets: [23, 2147483647], known: false}
  AveragePool:
    - {opsets: [7, 21], input0: [float32, float16, float64]}
    - {opsets: [22, 2147483647], input0: [float32, float16, float64, bfloat16]}
  BatchNormalization:
    - {opsets: [7, 13], input0: [float32, float16, float64]}
    - {opsets: [14, 14], input0: [float16], input3: [float16]}
    - {opsets: [14, 14], input0: [float32], input3: [float32]}
    - {opsets: [14, 14], input0: [float64], input3: [float64]}
    - {opsets: [15, 2147483647], input0: [float16], input1: [float16], input3: [float16]}
    - {opsets: [15, 2147483647], input0: [float32], input1: [float32], input3: [float32]}
    - {opsets: [15, 2147483647], input0: [float64], input1: [float64], input3: [float64]}
  Bernoulli:
    - {opsets: [15, 21], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2], widens: false}
    - {opsets: [15, 2147483647], known: false}
  BlackmanWindow:
    - {opsets: [17, 18], known: false}
  Cast:
    - {opsets: [6, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64], output0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e5m2, float4e2m1]}
    - {opsets: [13, 18], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16], output0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e5m2, float4e2m1]}
    - {opsets: [19, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e5m2], output0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e5m2, float4e2m1]}
    - {opsets: [23, 2147483647], input0: [float4e2m1], output0: [float32]}
  CastLike:
    - {opsets: [15, 22], widens: false}
    - {opsets: [15, 2147483647], known: false}
    - {opsets: [23, 23], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4], input1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4], widens: false}
    - {opsets: [24, 24], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float8e8m0], input1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float8e8m0], widens: false}
    - {opsets: [25, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float8e8m0, uint2, int2], input1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float8e8m0, uint2, int2], widens: false}
  Ceil:
    - {opsets: [6, 2147483647], input0: [float32, float16, float64]}
  CenterCropPad:
    - {opsets: [18, 2147483647], input0: [float32, uint8, int8, int32, int64, bool, float16, float64, uint32, uint64], input1: [int64], widens: false}
    - {opsets: [18, 2147483647], known: false}
  Clip:
    - {opsets: [6, 11], input0: [float32]}
    - {opsets: [12, 2147483647], input0: [float32, uint8, int8, int64, float16, float64, uint64]}
    - {opsets: [13, 2147483647], known: false}
  Compress:
    - {opsets: [9, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
  Concat:
    - {opsets: [4, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16]}
  ConcatFromSequence:
    - {opsets: [11, 2147483647], input0: [sequence<float32|uint8|int8|uint16|int16|int32|int64|bool|float16|float64|uint32|uint64>]}
  ConstantOfShape:
    - {opsets: [9, 2147483647], output0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16]}
  Conv:
    - {opsets: [1, 21], input0: [float32, float16, float64]}
    - {opsets: [22, 2147483647], input0: [float32, float16, float64, bfloat16]}
  ConvTranspose:
    - {opsets: [1, 2147483647], input0: [float32, float16, float64]}
    - {attributes: {pads: {equal_halves: false}}, refused: "remove pads, and crop the result with Slice"}
    - {attributes: {auto_pad: [SAME_UPPER, SAME_LOWER]}, refused: "remove auto_pad, and crop the result with Slice"}
  Cos:
    - {opsets: [7, 21], input0: [float32, float16, float64]}
    - {opsets: [22, 2147483647], input0: [float32, float16, float64, bfloat16]}
  Crop:
    - {opsets: [1, 9], input0: [float32, float16, float64]}
  CumSum:
    - {opsets: [11, 13], input0: [float32, int32, int64, float64, uint32, uint64], input1: [int32, int64]}
    - {opsets: [14, 2147483647], input0: [float32, int32, int64, float16, float64, uint32, uint64], input1: [int32, int64]}
  DeformConv:
    - {opsets: [19, 21], input0: [float32, float16, float64]}
    - {opsets: [22, 2147483647], input0: [float32, float16, float64, bfloat16]}
  DepthToSpace:
    - {opsets: [1, 2147483647], input0: [float32, float16, float64]}
  DequantizeLinear:
    - {opsets: [10, 18], input0: [uint8, int8]}
    - {opsets: [19, 20], input0: [uint8, int8, float8e4m3fn, float8e5m2], input1: [float32, float16]}
    - {opsets: [21, 22], input0: [uint8, int8, float8e4m3fn, float8e5m2, uint4, int4], input1: [float32, float16]}
    - {opsets: [23, 2147483647], input0: [uint8, int8, float8e4m3fn, float8e5m2, uint4, int4], input1: [float16], output0: [float16]}
    - {opsets: [23, 2147483647], input0: [uint8, int8, float8e4m3fn, float8e5m2, uint4, int4], input1: [float32], output0: [float32]}
  Div:
    - {opsets: [7, 12], input0: [float32, int32, int64, float16, float64, uint32, uint64]}
    - {opsets: [13, 13], input0: [float32, int32, int64, float16, float64, uint32, uint64, bfloat16]}
    - {opsets: [14, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16]}
  Dropout:
    - {opsets: [7, 11], input0: [float32, float16, float64]}
    - {opsets: [12, 12], input0: [float32, float16, float64], input1: [float32, float16, float64]}
    - {opsets: [13, 21], input0: [float32, float16, float64, bfloat16], input1: [float32, float16, float64]}
  DynamicSlice:
    - {opsets: [1, 9], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64], input1: [int32, int64]}
  Einsum:
    - {opsets: [12, 2147483647], input0: [float32, float16, float64]}
  Elu:
    - {opsets: [6, 21], input0: [float32, float16, float64]}
    - {opsets: [18, 18], known: false}
  Equal:
    - {opsets: [7, 10], input0: [int32, int64, bool]}
    - {opsets: [11, 2147483647], input0: [float32, int32, int64, bool, float16, float64, uint32, uint64]}
  Erf:
    - {opsets: [9, 12], input0: [float32, float16, float64]}
    - {opsets: [13, 2147483647], input0: [float32, float16, float64, bfloat16]}
  Exp:
    - {opsets: [6, 12], input0: [float32, float16, float64]}
    - {opsets: [13, 2147483647], input0: [float32, float16, float64, bfloat16]}
  Expand:
    - {opsets: [8, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16]}
  EyeLike:
    - {opsets: [9, 21], input0: [float32, int32, int64, float64, uint64], output0: [float32, int32, int64, float64, uint64]}
  Flatten:
    - {opsets: [1, 8], input0: [float32, float16, float64]}
    - {opsets: [9, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16]}
  Floor:
    - {opsets: [6, 2147483647], input0: [float32, float16, float64]}
  GRU:
    - {opsets: [7, 2147483647], input0: [float32, float16, float64]}
    - {attributes: {activations: {not: [[Sigmoid, Tanh], [Sigmoid, Tanh, Sigmoid, Tanh], [sigmoid, tanh], [sigmoid, tanh, sigmoid, tanh]]}}, refused: "train it with the default activations"}
    - {attributes: {activation_alpha: {not: []}}, refused: "remove activation_alpha; the defaults do not use it"}
    - {attributes: {activation_beta: {not: []}}, refused: "remove activation_beta; the defaults do not use it"}
    - {attributes: {clip: {not: []}}, refused: "remove clip, if no gate reaches it"}
    - {attributes: {linear_before_reset: {not: [1]}}, refused: "train it with linear_before_reset=1, as PyTorch does, and Keras with reset_after=True"}
    - {attributes: {linear_before_reset: []}, refused: "train it with linear_before_reset=1, as PyTorch does, and Keras with reset_after=True"}
  Gather:
    - {opsets: [1, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64], input1: [int32, int64]}
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16], input1: [int32, int64]}
  GatherElements:
    - {opsets: [11, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64], input1: [int32, int64]}
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16], input1: [int32, int64]}
  GatherND:
    - {opsets: [11, 12], input0: [float32, int64, bool, float16, float64]}
    - {opsets: [13, 2147483647], input0: [float32, int64, bool, float16, float64, bfloat16]}
  Gelu:
    - {opsets: [20, 2147483647], input0: [float32, float16, float64, bfloat16]}
    - {opsets: [20, 2147483647], known: false}
  Gemm:
    - {opsets: [7, 12], input0: [float32, float16, float64]}
    - {opsets: [13, 2147483647], input0: [float32, float16, float64, bfloat16]}
  GlobalAveragePool:
    - {opsets: [1, 2147483647], input0: [float32, float16, float64]}
  GlobalMaxPool:
    - {opsets: [1, 2147483647], input0: [float32, float16, float64]}
  Greater:
    - {opsets: [7, 8], input0: [float32, float16, float64]}
    - {opsets: [9, 2147483647], input0: [float32, int32, int64, float16, float64, uint32, uint64]}
  GreaterOrEqual:
    - {opsets: [12, 2147483647], input0: [float32, int32, int64, float16, float64, uint32, uint64]}
    - {opsets: [16, 18], known: false}
  GridSample:
    - {opsets: [16, 2147483647], input0: [float32], input1: [float32]}
  GroupNormalization:
    - {opsets: [18, 20], input0: [float32, float16, float64], widens: false}
    - {opsets: [18, 2147483647], known: false}
    - {opsets: [21, 2147483647], input0: [float32, float16, float64], attributes: {stash_type: [1, 10, 11]}, widens: false}
  HammingWindow:
    - {opsets: [17, 18], known: false}
  HannWindow:
    - {opsets: [17, 18], known: false}
  HardSigmoid:
    - {opsets: [6, 21], input0: [float32, float16, float64]}
    - {opsets: [18, 18], known: false}
    - {opsets: [22, 2147483647], input0: [float32, float16, float64, bfloat16]}
  HardSwish:
    - {opsets: [14, 17], input0: [float32, float16], widens: false}
    - {opsets: [14, 21], input0: [float32, float16, float64]}
    - {opsets: [14, 2147483647], known: false}
    - {opsets: [18, 18], widens: false}
    - {opsets: [19, 2147483647], input0: [float32, float16], widens: false}
    - {opsets: [22, 2147483647], input0: [float32, float16, float64, bfloat16]}
  Identity:
    - {opsets: [1, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 13], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16]}
    - {opsets: [14, 18], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16, sequence<float32|uint8|int8|uint16|int16|int32|int64|bool|float16|float64|uint32|uint64>]}
    - {opsets: [19, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, sequence<float32|uint8|int8|uint16|int16|int32|int64|bool|float16|float64|uint32|uint64>]}
  If:
    - {opsets: [1, 12], output0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16]}
    - {opsets: [13, 18], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>]}
    - {opsets: [19, 2147483647], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16|float8e4m3fn|float8e4m3fnuz|float8e5m2|float8e5m2fnuz>]}
  ImageScaler:
    - {opsets: [1, 9], input0: [float32, float16, float64]}
  InstanceNormalization:
    - {opsets: [6, 21], input0: [float32, float16, float64]}
  IsInf:
    - {opsets: [10, 19], input0: [float32, float64]}
    - {opsets: [20, 2147483647], input0: [float32, float16, float64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz]}
  IsNaN:
    - {opsets: [9, 12], input0: [float32, float16, float64]}
    - {opsets: [13, 19], input0: [float32, float16, float64, bfloat16]}
    - {opsets: [20, 2147483647], input0: [float32, float16, float64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz]}
  LRN:
    - {opsets: [1, 2147483647], input0: [float32, float16, float64]}
  LSTM:
    - {opsets: [7, 2147483647], input0: [float32, float16, float64]}
    - {attributes: {activations: {not: [[Sigmoid, Tanh, Tanh], [Sigmoid, Tanh, Tanh, Sigmoid, Tanh, Tanh], [sigmoid, tanh, tanh], [sigmoid, tanh, tanh, sigmoid, tanh, tanh]]}}, refused: "train it with the default activations"}
    - {attributes: {activation_alpha: {not: []}}, refused: "remove activation_alpha; the defaults do not use it"}
    - {attributes: {activation_beta: {not: []}}, refused: "remove activation_beta; the defaults do not use it"}
    - {attributes: {clip: {not: []}}, refused: "remove clip, if no gate reaches it"}
    - {attributes: {input_forget: [1]}, refused: "remove input_forget, and give the forget gate the input gate's weights and biases, negated"}
    - {input7: [float32, float16, float64], refused: "leave out the peepholes if they are zero, or train without"}
  LayerNormalization:
    - {opsets: [1, 16], input0: [bfloat16], input1: [bfloat16], output1: [float32], output2: [float32]}
    - {opsets: [1, 16], input0: [float32, float16], input1: [float32, float16], output1: [float32], output2: [float32]}
    - {opsets: [1, 16], input0: [float64], input1: [float64], output1: [float64], output2: [float64]}
    - {opsets: [1, 16], known: false}
    - {opsets: [17, 2147483647], input0: [float32, float16, float64, bfloat16], output1: [float32], output2: [float32]}
  LeakyRelu:
    - {opsets: [6, 2147483647], input0: [float32, float16, float64]}
    - {opsets: [16, 18], known: false}
  Less:
    - {opsets: [7, 8], input0: [float32, float16, float64]}
    - {opsets: [9, 2147483647], input0: [float32, int32, int64, float16, float64, uint32, uint64]}
  LessOrEqual:
    - {opsets: [12, 2147483647], input0: [float32, int32, int64, float16, float64, uint32, uint64]}
    - {opsets: [16, 18], known: false}
  Log:
    - {opsets: [6, 2147483647], input0: [float32, float16, float64]}
  LogSoftmax:
    - {opsets: [1, 2147483647], input0: [float32, float16, float64]}
    - {opsets: [13, 2147483647], known: false}
  Loop:
    - {opsets: [1, 12], input2: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 15], input2: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>]}
    - {opsets: [16, 18], input2: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>]}
    - {opsets: [19, 2147483647], input2: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16|float8e4m3fn|float8e4m3fnuz|float8e5m2|float8e5m2fnuz>]}
  LpNormalization:
    - {opsets: [1, 21], input0: [float32, float16]}
    - {opsets: [22, 2147483647], input0: [float32, float16, bfloat16]}
  MatMul:
    - {opsets: [1, 12], input0: [float32, float16, float64]}
    - {opsets: [13, 2147483647], input0: [float32, float16, float64, bfloat16]}
  MatMulInteger:
    - {opsets: [10, 2147483647], input0: [int8], input1: [int8]}
  Max:
    - {opsets: [6, 11], input0: [float32, float16, float64]}
    - {opsets: [12, 12], input0: [float32, int32, int64, float16, float64, uint32, uint64]}
    - {opsets: [13, 2147483647], input0: [float32, int32, int64, float16, float64, uint32, uint64, bfloat16]}
  MaxPool:
    - {opsets: [1, 11], input0: [float32, float16, float64]}
    - {opsets: [12, 21], input0: [float32, uint8, int8, float16, float64]}
  MeanVarianceNormalization:
    - {opsets: [9, 10], known: false}
    - {opsets: [13, 13], known: false}
    - {opsets: [18, 18], known: false}
  MemcpyFromHost:
    - {opsets: [1, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, sequence<float32|uint8|int8|uint16|int16|int32|int64|bool|float16|float64|uint32|uint64|bfloat16>]}
  MemcpyToHost:
    - {opsets: [1, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, sequence<float32|uint8|int8|uint16|int16|int32|int64|bool|float16|float64|uint32|uint64|bfloat16>]}
  Min:
    - {opsets: [6, 11], input0: [float32, float16, float64]}
    - {opsets: [12, 12], input0: [float32, int32, int64, float16, float64, uint32, uint64]}
    - {opsets: [13, 2147483647], input0: [float32, int32, int64, float16, float64, uint32, uint64, bfloat16]}
  Mish:
    - {opsets: [18, 18], widens: false}
    - {opsets: [18, 2147483647], known: false}
    - {opsets: [19, 2147483647], input0: [float32, float16], widens: false}
  Mod:
    - {opsets: [10, 12], input0: [float32, int32, int64, float16, float64, uint32, uint64]}
    - {opsets: [13, 2147483647], input0: [float32, int32, int64, float16, float64, uint32, uint64, bfloat16]}
  Mul:
    - {opsets: [7, 12], input0: [float32, int32, int64, float16, float64, uint32, uint64]}
    - {opsets: [13, 13], input0: [float32, int32, int64, float16, float64, uint32, uint64, bfloat16]}
    - {opsets: [14, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16]}
  Neg:
    - {opsets: [6, 12], input0: [float32, int8, int16, int32, int64, float16, float64]}
    - {opsets: [13, 2147483647], input0: [float32, int8, int16, int32, int64, float16, float64, bfloat16]}
  NegativeLogLikelihoodLoss:
    - {opsets: [12, 21], widens: false}
    - {opsets: [12, 2147483647], known: false}
    - {opsets: [22, 2147483647], input0: [float32, float16, float64], widens: false}
  NonMaxSuppression:
    - {opsets: [10, 2147483647]}
  NonZero:
    - {opsets: [9, 2147483647], input0: [float32, uint8, int32, int64, bool, float16]}
  Not:
    - {opsets: [1, 2147483647]}
  OneHot:
    - {opsets: [11, 2147483647], input0: [int32], input1: [int32], input2: [float32, float16]}
    - {opsets: [11, 2147483647], input0: [int64], input1: [int64], input2: [float32, int64, float16]}
  Or:
    - {opsets: [7, 2147483647]}
  PRelu:
    - {opsets: [7, 2147483647], input0: [float32, float16, float64]}
    - {opsets: [16, 18], known: false}
  Pad:
    - {opsets: [2, 12], input0: [float32, float16, float64]}
    - {opsets: [13, 2147483647], input0: [float32, bool, float16, float64]}
  ParametricSoftplus:
    - {opsets: [1, 9], input0: [float32, float16, float64]}
  Pow:
    - {opsets: [7, 11], input0: [float32, float16, float64]}
    - {opsets: [12, 12], input0: [float32, int32, int64, float16, float64], input1: [float32, int32, int64, float16, float64]}
    - {opsets: [13, 14], input0: [float32, int32, int64, float16, float64, bfloat16], input1: [float32, int32, int64, float16, float64]}
    - {opsets: [15, 2147483647], input0: [float32, int32, int64, float16, float64, bfloat16], input1: [float32, int32, int64, float16, float64, bfloat16]}
  QuantizeLinear:
    - {opsets: [10, 18], input0: [float32], input2: [int8], output0: [int8]}
    - {opsets: [10, 18], input0: [float32], input2: [uint8], output0: [uint8]}
    - {opsets: [19, 22], input0: [float32, float16], input2: [float8e4m3fn], output0: [float8e4m3fn]}
    - {opsets: [19, 22], input0: [float32, float16], input2: [float8e5m2], output0: [float8e5m2]}
    - {opsets: [19, 22], input0: [float32, float16], input2: [int8], output0: [int8]}
    - {opsets: [19, 22], input0: [float32, float16], input2: [uint8], output0: [uint8]}
    - {opsets: [21, 22], input0: [float32, float16], input2: [int4], output0: [int4]}
    - {opsets: [21, 22], input0: [float32, float16], input2: [uint4], output0: [uint4]}
    - {opsets: [23, 2147483647], input0: [float16], input1: [float16], input2: [float8e4m3fn], output0: [float8e4m3fn]}
    - {opsets: [23, 2147483647], input0: [float16], input1: [float16], input2: [float8e5m2], output0: [float8e5m2]}
    - {opsets: [23, 2147483647], input0: [float16], input1: [float16], input2: [int4], output0: [int4]}
    - {opsets: [23, 2147483647], input0: [float16], input1: [float16], input2: [int8], output0: [int8]}
    - {opsets: [23, 2147483647], input0: [float16], input1: [float16], input2: [uint4], output0: [uint4]}
    - {opsets: [23, 2147483647], input0: [float16], input1: [float16], input2: [uint8], output0: [uint8]}
    - {opsets: [23, 2147483647], input0: [float32], input1: [float32], input2: [float8e4m3fn], output0: [float8e4m3fn]}
    - {opsets: [23, 2147483647], input0: [float32], input1: [float32], input2: [float8e5m2], output0: [float8e5m2]}
    - {opsets: [23, 2147483647], input0: [float32], input1: [float32], input2: [int4], output0: [int4]}
    - {opsets: [23, 2147483647], input0: [float32], input1: [float32], input2: [int8], output0: [int8]}
    - {opsets: [23, 2147483647], input0: [float32], input1: [float32], input2: [uint4], output0: [uint4]}
    - {opsets: [23, 2147483647], input0: [float32], input1: [float32], input2: [uint8], output0: [uint8]}
  RMSNormalization:
    - {opsets: [23, 2147483647], input0: [bfloat16], input1: [bfloat16]}
    - {opsets: [23, 2147483647], input0: [float32, float16], input1: [float32, float16]}
    - {opsets: [23, 2147483647], input0: [float64], input1: [float64]}
    - {opsets: [23, 2147483647], known: false}
  RNN:
    - {opsets: [7, 2147483647], input0: [float32, float16, float64]}
    - {attributes: {activations: {not: [[Tanh], [Tanh, Tanh], [tanh], [tanh, tanh]]}}, refused: "train it with the default activations"}
    - {attributes: {activation_alpha: {not: []}}, refused: "remove activation_alpha; the defaults do not use it"}
    - {attributes: {activation_beta: {not: []}}, refused: "remove activation_beta; the defaults do not use it"}
    - {attributes: {clip: {not: []}}, refused: "remove clip, if no gate reaches it"}
  RandomNormal:
    - {opsets: [1, 21], output0: [float32, float16, float64]}
    - {opsets: [22, 2147483647], output0: [float32, float16, float64, bfloat16]}
  RandomNormalLike:
    - {opsets: [1, 21], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64], output0: [float32, float16, float64]}
    - {opsets: [22, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16], output0: [float32, float16, float64, bfloat16]}
  RandomUniform:
    - {opsets: [1, 21], output0: [float32, float16, float64]}
    - {opsets: [22, 2147483647], output0: [float32, float16, float64, bfloat16]}
  RandomUniformLike:
    - {opsets: [1, 21], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64], output0: [float32, float16, float64]}
    - {opsets: [22, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16], output0: [float32, float16, float64, bfloat16]}
  Range:
    - {opsets: [11, 2147483647], input0: [float32, int16, int32, int64, float64]}
  Reciprocal:
    - {opsets: [6, 2147483647], input0: [float32, float16, float64]}
  ReduceL1:
    - {opsets: [1, 2147483647], input0: [float32, int32, float16, float64]}
    - {opsets: [18, 2147483647], known: false}
  ReduceL2:
    - {opsets: [1, 2147483647], input0: [float32, int32, float16, float64]}
    - {opsets: [18, 18], known: false}
  ReduceLogSum:
    - {opsets: [1, 2147483647], input0: [float32, float16, float64]}
    - {opsets: [18, 2147483647], known: false}
  ReduceLogSumExp:
    - {opsets: [1, 2147483647], input0: [float32, float16, float64]}
    - {opsets: [18, 18], known: false}
  ReduceMax:
    - {opsets: [1, 11], input0: [float32, int32, int64, float16, float64]}
    - {opsets: [12, 2147483647], input0: [float32, uint8, int8, int32, int64, float16, float64]}
  ReduceMean:
    - {opsets: [1, 12], input0: [float32, int32, float16, float64]}
    - {opsets: [13, 2147483647], input0: [float32, int32, float16, float64, bfloat16]}
  ReduceMin:
    - {opsets: [1, 11], input0: [float32, int32, int64, float16, float64]}
    - {opsets: [12, 2147483647], input0: [float32, uint8, int8, int32, int64, float16, float64]}
  ReduceProd:
    - {opsets: [1, 2147483647], input0: [float32, int32, float16, float64]}
  ReduceSum:
    - {opsets: [1, 12], input0: [float32, int32, int64, float16, float64]}
    - {opsets: [13, 2147483647], input0: [float32, int32, int64, float16, float64, bfloat16]}
  ReduceSumSquare:
    - {opsets: [1, 2147483647], input0: [float32, float16, float64]}
    - {opsets: [18, 2147483647], known: false}
  Relu:
    - {opsets: [6, 12], input0: [float32, float16, float64]}
    - {opsets: [13, 2147483647], input0: [float32, float16, float64, bfloat16]}
    - {opsets: [18, 18], known: false}
  Reshape:
    - {opsets: [1, 4], input0: [float32, float16, float64]}
    - {opsets: [5, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 18], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16]}
    - {opsets: [19, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz]}
  Resize:
    - {opsets: [10, 2147483647], input0: [float32, uint8, int32, float16, float64]}
  ReverseSequence:
    - {opsets: [10, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
  RoiAlign:
    - {opsets: [10, 15], input0: [float32, float64]}
    - {opsets: [16, 21], input0: [float32, float16, float64]}
    - {opsets: [22, 2147483647], input0: [float32, float16, float64, bfloat16]}
  RotaryEmbedding:
    - {opsets: [23, 2147483647], input0: [float32, float16, bfloat16]}
  Round:
    - {opsets: [11, 2147483647], input0: [float32, float16, float64]}
  ScaledTanh:
    - {opsets: [1, 9], input0: [float32, float16, float64]}
  Scan:
    - {opsets: [8, 8], input1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
    - {opsets: [9, 15], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
    - {opsets: [16, 18], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16]}
    - {opsets: [19, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz]}
  Scatter:
    - {opsets: [9, 10], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64], input1: [int32, int64]}
  ScatterElements:
    - {opsets: [11, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64], input1: [int32, int64]}
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16], input1: [int32, int64]}
  ScatterND:
    - {opsets: [11, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16]}
  Selu:
    - {opsets: [6, 21], input0: [float32, float16, float64]}
    - {opsets: [18, 18], known: false}
  SequenceAt:
    - {opsets: [11, 2147483647], input0: [sequence<float32|uint8|int8|uint16|int16|int32|int64|bool|float16|float64|uint32|uint64>], input1: [int32, int64], output0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16]}
  SequenceConstruct:
    - {opsets: [11, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64], output0: [sequence<float32|uint8|int8|uint16|int16|int32|int64|bool|float16|float64|uint32|uint64|bfloat16>]}
  SequenceEmpty:
    - {opsets: [11, 2147483647], output0: [sequence<float32|uint8|int8|uint16|int16|int32|int64|bool|float16|float64|uint32|uint64|bfloat16>]}
  SequenceErase:
    - {opsets: [11, 2147483647], input0: [sequence<float32|uint8|int8|uint16|int16|int32|int64|bool|float16|float64|uint32|uint64>], input1: [int32, int64]}
  SequenceInsert:
    - {opsets: [11, 2147483647], input0: [sequence<float32|uint8|int8|uint16|int16|int32|int64|bool|float16|float64|uint32|uint64>], input2: [int32, int64]}
  SequenceLength:
    - {opsets: [11, 2147483647], input0: [sequence<float32|uint8|int8|uint16|int16|int32|int64|bool|float16|float64|uint32|uint64>]}
  SequenceMap:
    - {opsets: [17, 2147483647], input0: [sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>], widens: false}
    - {opsets: [17, 2147483647], known: false}
  Shape:
    - {opsets: [1, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 18], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16]}
    - {opsets: [19, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz]}
  Shrink:
    - {opsets: [9, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64]}
  Sigmoid:
    - {opsets: [6, 12], input0: [float32, float16, float64]}
    - {opsets: [13, 2147483647], input0: [float32, float16, float64, bfloat16]}
  Sign:
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16]}
  SimplifiedLayerNormalization:
    - {opsets: [1, 2147483647], input0: [bfloat16], input1: [bfloat16], output1: [float32]}
    - {opsets: [1, 2147483647], input0: [float32, float16], input1: [float32, float16], output1: [float32]}
    - {opsets: [1, 2147483647], input0: [float64], input1: [float64], output1: [float64]}
  Sin:
    - {opsets: [7, 21], input0: [float32, float16, float64]}
    - {opsets: [22, 2147483647], input0: [float32, float16, float64, bfloat16]}
  Size:
    - {opsets: [1, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16]}
  Slice:
    - {opsets: [1, 9], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
    - {opsets: [10, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64], input1: [int32, int64]}
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16], input1: [int32, int64]}
  Softmax:
    - {opsets: [1, 12], input0: [float32, float16, float64]}
    - {opsets: [13, 2147483647], input0: [float32, float16, float64, bfloat16]}
    - {opsets: [13, 2147483647], known: false}
  SoftmaxCrossEntropyLoss:
    - {opsets: [12, 12], widens: false}
    - {opsets: [12, 2147483647], known: false}
    - {opsets: [13, 2147483647], input0: [float32, float16, float64], widens: false}
  Softplus:
    - {opsets: [1, 21], input0: [float32, float16, float64]}
    - {opsets: [18, 18], known: false}
    - {opsets: [22, 2147483647], input0: [float32, float16, float64, bfloat16]}
  Softsign:
    - {opsets: [1, 21], input0: [float32, float16, float64]}
    - {opsets: [18, 18], known: false}
    - {opsets: [22, 2147483647], input0: [float32, float16, float64, bfloat16]}
  SpaceToDepth:
    - {opsets: [1, 2147483647], input0: [float32, float16, float64]}
  Split:
    - {opsets: [2, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16]}
  Sqrt:
    - {opsets: [6, 12], input0: [float32, float16, float64]}
    - {opsets: [13, 2147483647], input0: [float32, float16, float64, bfloat16]}
  Squeeze:
    - {opsets: [1, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16]}
  Sub:
    - {opsets: [7, 12], input0: [float32, int32, int64, float16, float64, uint32, uint64]}
    - {opsets: [13, 13], input0: [float32, int32, int64, float16, float64, uint32, uint64, bfloat16]}
    - {opsets: [14, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16]}
  Sum:
    - {opsets: [6, 12], input0: [float32, float16, float64]}
    - {opsets: [13, 2147483647], input0: [float32, float16, float64, bfloat16]}
  Swish:
    - {opsets: [24, 24], input0: [float32, float16, float64], widens: false}
    - {opsets: [24, 24], known: false}
  Tanh:
    - {opsets: [6, 12], input0: [float32, float16, float64]}
    - {opsets: [13, 2147483647], input0: [float32, float16, float64, bfloat16]}
  TensorScatter:
    - {opsets: [24, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16]}
  ThresholdedRelu:
    - {opsets: [1, 21], input0: [float32, float16, float64]}
    - {opsets: [18, 18], known: false}
  Tile:
    - {opsets: [6, 12], input0: [float32, int32, int64, float16, float64]}
    - {opsets: [13, 2147483647], input0: [float32, int32, int64, float16, float64, bfloat16]}
  TopK:
    - {opsets: [1, 10], input0: [float32, float16, float64]}
    - {opsets: [11, 23], input0: [float32, uint8, int8, int16, int32, int64, float16, float64]}
    - {opsets: [24, 2147483647], input0: [float32, uint8, int8, int16, int32, int64, float16, float64, bfloat16]}
  Transpose:
    - {opsets: [1, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16]}
  Trilu:
    - {opsets: [14, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16]}
  Unsqueeze:
    - {opsets: [1, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16]}
  Upsample:
    - {opsets: [7, 9], input0: [float32, uint8, int32, float16, float64]}
  Where:
    - {opsets: [9, 15], input1: [float32, uint8, int32, int64, float16, float64]}
    - {opsets: [16, 2147483647], input1: [float32, uint8, int32, int64, float16, float64, bfloat16]}
  Xor:
    - {opsets: [7, 2147483647]}
  ai.onnx.ml.LabelEncoder:
    - {opsets: [2, 3], input0: [float32, int64], output0: [float32, int64]}
    - {opsets: [4, 2147483647], input0: [float32], output0: [float32, int64]}
    - {opsets: [4, 2147483647], input0: [float64], output0: [int64, float64]}
    - {opsets: [4, 2147483647], input0: [int64], output0: [float32, int64, float64]}
  com.microsoft.Attention:
    - {opsets: [1, 2147483647], input0: [float32, float16, bfloat16]}
  com.microsoft.BeamSearch:
    - {opsets: [1, 2147483647], input5: [float32, float16], input6: [float32, float16], output1: [float32, float16], output2: [float32, float16]}
  com.microsoft.BiasAdd:
    - {opsets: [1, 2147483647], input0: [float32, float16]}
  com.microsoft.BiasDropout:
    - {opsets: [1, 2147483647], input0: [float32, float16, float64, bfloat16], input3: [float32, float16, float64, bfloat16]}
  com.microsoft.BiasGelu:
    - {opsets: [1, 2147483647], input0: [float32, float16, float64, bfloat16]}
  com.microsoft.BiasSoftmax:
    - {opsets: [1, 2147483647], input0: [float32, float16, float64]}
  com.microsoft.BiasSplitGelu:
    - {opsets: [1, 2147483647], input0: [float32, float16]}
  com.microsoft.BitmaskBiasDropout:
    - {opsets: [1, 2147483647], input0: [float32, float16, float64, bfloat16], input3: [float32, float16, float64, bfloat16]}
  com.microsoft.BitmaskDropout:
    - {opsets: [1, 2147483647], input0: [float32, float16, float64, bfloat16], input1: [float32, float16, float64, bfloat16]}
  com.microsoft.CausalConvWithState:
    - {opsets: [1, 2147483647], input0: [float32, float16, bfloat16]}
  com.microsoft.ComplexMul:
    - {opsets: [1, 2147483647], input0: [float32, float16]}
  com.microsoft.ComplexMulConj:
    - {opsets: [1, 2147483647], input0: [float32, float16]}
  com.microsoft.ConvTransposeWithDynamicPads:
    - {opsets: [1, 2147483647], input0: [float32]}
  com.microsoft.DecoderAttention:
    - {opsets: [1, 2147483647], input0: [float32, float16]}
  com.microsoft.DecoderMaskedMultiHeadAttention:
    - {opsets: [1, 2147483647], input0: [float32, float16], output3: [float32, float16]}
  com.microsoft.DecoderMaskedSelfAttention:
    - {opsets: [1, 2147483647], input0: [float32, float16]}
  com.microsoft.DequantizeLinear:
    - {opsets: [1, 2147483647], input0: [uint8, int8], input1: [float16]}
  com.microsoft.DequantizeWithOrder:
    - {opsets: [1, 2147483647], output0: [float32, float16]}
  com.microsoft.DynamicTimeWarping:
    - {opsets: [1, 2147483647]}
  com.microsoft.EmbedLayerNormalization:
    - {opsets: [1, 2147483647], input2: [float32, float16]}
  com.microsoft.EngramGate:
    - {opsets: [1, 2147483647], input0: [float32, float16, bfloat16]}
  com.microsoft.FastGelu:
    - {opsets: [1, 2147483647], input0: [float32, float16, float64, bfloat16]}
    - {opsets: [1, 2147483647], known: false}
  com.microsoft.FusedConv:
    - {opsets: [1, 2147483647], input0: [float32]}
  com.microsoft.FusedMatMul:
    - {opsets: [1, 2147483647], input0: [float32, float16, float64, bfloat16]}
  com.microsoft.GatedAdd:
    - {opsets: [1, 2147483647], input0: [float32, float16, bfloat16]}
  com.microsoft.GatedDeltaNet:
    - {opsets: [1, 2147483647], input0: [float32, float16, bfloat16]}
  com.microsoft.GatedRMSNorm:
    - {opsets: [1, 2147483647], input0: [float32, float16, bfloat16]}
  com.microsoft.GatedRelativePositionBias:
    - {opsets: [1, 2147483647], input0: [float32, float16]}
  com.microsoft.GatherBlockQuantized:
    - {opsets: [1, 2147483647], input0: [uint8, uint4, int4], input1: [int32, int64], input2: [float32, float16, bfloat16]}
  com.microsoft.Gelu:
    - {opsets: [1, 2147483647], input0: [float32, float16, float64, bfloat16]}
    - {opsets: [1, 2147483647], known: false}
  com.microsoft.GemmFloat8:
    - {opsets: [1, 2147483647], input0: [float32, float16, bfloat16, float8e4m3fn, float8e5m2], input1: [float32, float16, bfloat16, float8e4m3fn, float8e5m2], output0: [float32, float16, bfloat16, float8e4m3fn, float8e5m2]}
  com.microsoft.GemmaRotaryEmbedding:
    - {opsets: [1, 2147483647]}
  com.microsoft.GreedySearch:
    - {opsets: [1, 2147483647]}
  com.microsoft.GridSample:
    - {opsets: [1, 2147483647], input0: [float32], output0: [float32]}
  com.microsoft.GroupNorm:
    - {opsets: [1, 2147483647], input0: [float32, float16]}
  com.microsoft.GroupQueryAttention:
    - {opsets: [1, 2147483647], input0: [bfloat16], input3: [bfloat16], input4: [bfloat16], output1: [bfloat16], output2: [bfloat16]}
    - {opsets: [1, 2147483647], input0: [float16, bfloat16], input3: [float8e4m3fn], input4: [float8e4m3fn], output1: [float8e4m3fn], output2: [float8e4m3fn]}
    - {opsets: [1, 2147483647], input0: [float16, bfloat16], input3: [int8], input4: [int8], output1: [int8], output2: [int8]}
    - {opsets: [1, 2147483647], input0: [float16, bfloat16], input3: [uint8], input4: [uint8], output1: [uint8], output2: [uint8]}
    - {opsets: [1, 2147483647], input0: [float16], input3: [float16], input4: [float16], output1: [float16], output2: [float16]}
  com.microsoft.Inverse:
    - {opsets: [1, 2147483647], input0: [float32, float16, float64]}
  com.microsoft.Irfft:
    - {opsets: [1, 2147483647], input0: [float32, float16, float64]}
  com.microsoft.LinearAttention:
    - {opsets: [1, 2147483647], input0: [float32, float16, bfloat16]}
  com.microsoft.LinearAttentionGate:
    - {opsets: [1, 2147483647], input0: [float32, float16, bfloat16]}
  com.microsoft.LongformerAttention:
    - {opsets: [1, 2147483647], input0: [float32, float16]}
  com.microsoft.MRotaryEmbedding:
    - {opsets: [1, 2147483647], input0: [float32, float16, bfloat16]}
  com.microsoft.MatMulBlockQuantizedFp4Weight:
    - {opsets: [1, 2147483647], input0: [float16, bfloat16]}
  com.microsoft.MatMulBlockQuantizedFp8Weight:
    - {opsets: [1, 2147483647], input0: [float16, bfloat16]}
  com.microsoft.MatMulBnb4:
    - {opsets: [1, 2147483647], input0: [float32, float16, bfloat16]}
  com.microsoft.MatMulNBits:
    - {opsets: [1, 2147483647], input0: [bfloat16], input3: [uint8, bfloat16]}
    - {opsets: [1, 2147483647], input0: [float16], input3: [uint8, float16]}
    - {opsets: [1, 2147483647], input0: [float32], input3: [float32, uint8]}
  com.microsoft.MoE:
    - {opsets: [1, 2147483647], input0: [float32, float16, bfloat16]}
  com.microsoft.MultiHeadAttention:
    - {opsets: [1, 2147483647], input0: [bfloat16], output3: [float32, bfloat16]}
    - {opsets: [1, 2147483647], input0: [float16], output3: [float32, float16]}
    - {opsets: [1, 2147483647], input0: [float32], output3: [float32, float16, bfloat16]}
  com.microsoft.NGramHashMapping:
    - {opsets: [1, 2147483647], input0: [int32, int64]}
  com.microsoft.NGramRepeatBlock:
    - {opsets: [1, 2147483647]}
  com.microsoft.NhwcConv:
    - {opsets: [1, 2147483647], input0: [float32, float16]}
  com.microsoft.PackedAttention:
    - {opsets: [1, 2147483647], input0: [float32, float16]}
  com.microsoft.PackedMultiHeadAttention:
    - {opsets: [1, 2147483647], input0: [float32, float16]}
  com.microsoft.PagedAttention:
    - {opsets: [1, 2147483647], input0: [bfloat16], input3: [uint8, int8, bfloat16, float8e4m3fn]}
    - {opsets: [1, 2147483647], input0: [float16], input3: [uint8, int8, float16, float8e4m3fn]}
  com.microsoft.QAttention:
    - {opsets: [1, 2147483647], input0: [int8], input1: [int8], input2: [float32, float16]}
  com.microsoft.QMoE:
    - {opsets: [1, 2147483647], input0: [bfloat16], input2: [uint8, float8e4m3fn], input3: [bfloat16, float8e4m3fn, float8e8m0], input6: [bfloat16, float8e4m3fn, float8e8m0], input9: [bfloat16, float8e4m3fn, float8e8m0], input19: [bfloat16, float8e4m3fn, float8e8m0], input20: [bfloat16, float8e4m3fn, float8e8m0]}
    - {opsets: [1, 2147483647], input0: [float16], input2: [uint8, float8e4m3fn], input3: [float16, float8e4m3fn, float8e8m0], input6: [float16, float8e4m3fn, float8e8m0], input9: [float16, float8e4m3fn, float8e8m0], input19: [float16, float8e4m3fn, float8e8m0], input20: [float16, float8e4m3fn, float8e8m0]}
  com.microsoft.QOrderedAttention:
    - {opsets: [1, 2147483647]}
  com.microsoft.QOrderedGelu:
    - {opsets: [1, 2147483647]}
  com.microsoft.QOrderedLayerNormalization:
    - {opsets: [1, 2147483647], input2: [float32, float16]}
  com.microsoft.QOrderedLongformerAttention:
    - {opsets: [1, 2147483647]}
  com.microsoft.QOrderedMatMul:
    - {opsets: [1, 2147483647]}
  com.microsoft.QuantizeLinear:
    - {opsets: [1, 2147483647], input0: [float16], input2: [int8], output0: [int8]}
    - {opsets: [1, 2147483647], input0: [float16], input2: [uint8], output0: [uint8]}
  com.microsoft.QuantizeWithOrder:
    - {opsets: [1, 2147483647], input0: [float32, float16]}
  com.microsoft.QuickGelu:
    - {opsets: [1, 2147483647], input0: [float32, float16, float64, bfloat16]}
    - {opsets: [1, 2147483647], known: false}
  com.microsoft.RelativePositionBias:
    - {opsets: [1, 2147483647], input0: [float32, float16]}
  com.microsoft.RemovePadding:
    - {opsets: [1, 2147483647], input0: [float32, float16]}
  com.microsoft.RestorePadding:
    - {opsets: [1, 2147483647], input0: [float32, float16]}
  com.microsoft.Rfft:
    - {opsets: [1, 2147483647], input0: [float32, float16, float64]}
  com.microsoft.RotaryEmbedding:
    - {opsets: [1, 2147483647], input0: [float32, float16, bfloat16]}
  com.microsoft.Sampling:
    - {opsets: [1, 2147483647], output1: [float32, float16]}
  com.microsoft.SkipGroupNorm:
    - {opsets: [1, 2147483647], input0: [float32, float16]}
  com.microsoft.SkipLayerNormalization:
    - {opsets: [1, 2147483647], input0: [float32, float16, bfloat16]}
  com.microsoft.SkipSimplifiedLayerNormalization:
    - {opsets: [1, 2147483647], input0: [float32, float16, bfloat16]}
  com.microsoft.SparseAttention:
    - {opsets: [1, 2147483647], input0: [float16, bfloat16]}
  com.microsoft.TransposeMatMul:
    - {opsets: [1, 2147483647], input0: [float32, float16, float64, bfloat16]}
  com.microsoft.Trilu:
    - {opsets: [1, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16]}
  com.microsoft.UnfoldTensor:
    - {opsets: [1, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16]}
  com.microsoft.VarlenCausalConvWithState:
    - {opsets: [1, 2147483647], input0: [float32, float16, bfloat16]}
  com.microsoft.WhisperBeamSearch:
    - {opsets: [1, 2147483647], input5: [float32, float16], input6: [float32, float16], input14: [float32, float16], output1: [float32, float16], output2: [float32, float16], output4: [float32, float16]}
  com.ms.internal.nhwc.AveragePool:
    - {opsets: [7, 2147483647], input0: [float32, float16]}
  com.ms.internal.nhwc.BatchNormalization:
    - {opsets: [7, 13], input0: [float32, float16, float64]}
    - {opsets: [14, 14], input0: [float16], input3: [float16]}
    - {opsets: [14, 14], input0: [float32], input3: [float32]}
    - {opsets: [14, 14], input0: [float64], input3: [float64]}
    - {opsets: [15, 2147483647], input0: [float16], input1: [float16], input3: [float16]}
    - {opsets: [15, 2147483647], input0: [float32], input1: [float32], input3: [float32]}
    - {opsets: [15, 2147483647], input0: [float64], input1: [float64], input3: [float64]}
  com.ms.internal.nhwc.Conv:
    - {opsets: [1, 2147483647], input0: [float32, float16]}
  com.ms.internal.nhwc.ConvTranspose:
    - {opsets: [1, 2147483647], input0: [float32, float16]}
  com.ms.internal.nhwc.DepthToSpace:
    - {opsets: [1, 2147483647], input0: [float32, float16, float64]}
  com.ms.internal.nhwc.GlobalAveragePool:
    - {opsets: [1, 2147483647], input0: [float32, float16]}
  com.ms.internal.nhwc.GlobalMaxPool:
    - {opsets: [1, 2147483647], input0: [float32, float16]}
  com.ms.internal.nhwc.GridSample:
    - {opsets: [16, 2147483647], input0: [float32], input1: [float32]}
  com.ms.internal.nhwc.LRN:
    - {opsets: [1, 2147483647], input0: [float32, float16, float64]}
  com.ms.internal.nhwc.MaxPool:
    - {opsets: [1, 11], input0: [float32, float16]}
    - {opsets: [12, 2147483647], input0: [float32, uint8, int8, float16]}
  com.ms.internal.nhwc.SpaceToDepth:
    - {opsets: [1, 2147483647], input0: [float32, float16, float64]}
