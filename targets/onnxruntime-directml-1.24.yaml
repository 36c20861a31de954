# From the provider's kernel table and source at 1817f4a81072, for DirectML 1.15.2. A device may lack some dtypes.
# The dtypes are the CPU's, since the kernels decide for each node.
name: onnxruntime-directml-1.24
description: ONNX Runtime's DirectML provider, which falls back to the CPU
runtime:
  version: ONNX Runtime 1.24
  evidence: read from its docs and source; never run
  folds_constants: true
fallback: onnxruntime-cpu-1.24
dtypes:
  supported: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64,
              bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float4e2m1, uint2, int2]
  only:
    complex64: [unused]
    complex128: [unused]
    float8e8m0: [unused]
limits:
  ir_version: 13
  opsets: {ai.onnx: [1, 25], ai.onnx.ml: [1, 5], com.microsoft: [1, 1]}
  rank: 8
operators:
  # A kernel serves only the version of the schema that it is registered at, so few serve opset 22 or later.
  # The optimiser removes Dropout and Identity first. HardSwish is judged as its function body; so would be those that are
  # `unknown`. A kernel with `known: false` has a further check in code, which was not read.
  '*': none
  Abs:
    - {opsets: [6, 25], input0: [float32, int8, int16, int32, int64, float16]}
  Acos:
    - {opsets: [7, 21], input0: [float32, float16]}
  Acosh:
    - {opsets: [9, 21], input0: [float32, float16]}
  Add:
    - {opsets: [7, 13], input0: [float32, int32, int64, float16, uint32, uint64]}
    - {opsets: [14, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, uint32, uint64]}
  Affine:
    - {opsets: [1, 9], input0: [float32, float16]}
  And:
    - {opsets: [7, 25]}
  ArgMax:
    - {opsets: [1, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, uint32, uint64]}
  ArgMin:
    - {opsets: [1, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, uint32, uint64]}
  Asin:
    - {opsets: [7, 21], input0: [float32, float16]}
  Asinh:
    - {opsets: [9, 21], input0: [float32, float16]}
  Atan:
    - {opsets: [7, 21], input0: [float32, float16]}
  Atanh:
    - {opsets: [9, 21], input0: [float32, float16]}
  AveragePool:
    - {opsets: [7, 21], input0: [float32, float16]}
  BatchNormalization:
    - {opsets: [7, 25], input0: [float32, float16]}
    - {attributes: {training_mode: [1]}, refused: "export the model for inference"}
    - {input0: [float16], input1: [float32], refused: "store all its operands in one dtype"}
    - {input0: [float16], input3: [float32], refused: "store all its operands in one dtype"}
    - {input0: [float32], input1: [float16], refused: "store all its operands in one dtype"}
    - {input0: [float32], input3: [float16], refused: "store all its operands in one dtype"}
  Bernoulli: unknown
  BitShift:
    - {opsets: [11, 25], input0: [uint8, uint16, uint32, uint64]}
  BitwiseAnd:
    - {opsets: [18, 25], input0: [uint8, int8, uint16, int16, int32, int64, uint32, uint64]}
  BitwiseNot:
    - {opsets: [18, 25], input0: [uint8, int8, uint16, int16, int32, int64, uint32, uint64]}
  BitwiseOr:
    - {opsets: [18, 25], input0: [uint8, int8, uint16, int16, int32, int64, uint32, uint64]}
  BitwiseXor:
    - {opsets: [18, 25], input0: [uint8, int8, uint16, int16, int32, int64, uint32, uint64]}
  Cast:
    - {opsets: [6, 22], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64], output0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
  CastLike:
    - {opsets: [15, 22], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64], input1: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
  Ceil:
    - {opsets: [6, 25], input0: [float32, float16]}
  Celu:
    - {opsets: [12, 25]}
  CenterCropPad: unknown
  Clip:
    - {opsets: [6, 11], input0: [float32, float16]}
    - {opsets: [12, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, uint32, uint64]}
  Col2Im:
    - {opsets: [18, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
  Concat:
    - {opsets: [4, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
  ConcatFromSequence:
    - {opsets: [11, 25], output0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, sequence<float32|uint8|int8|uint16|int16|int32|int64|bool|float16|float64|uint32|uint64>]}
  ConstantOfShape:
    - {opsets: [9, 19], output0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
    - {opsets: [21, 22], output0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
  Conv:
    - {opsets: [1, 21], input0: [float32, float16]}
  ConvInteger:
    - {opsets: [10, 25], input0: [uint8, int8], input1: [uint8, int8]}
  ConvTranspose:
    - {opsets: [1, 21], input0: [float32, float16]}
  Cos:
    - {opsets: [7, 21], input0: [float32, float16]}
  Cosh:
    - {opsets: [9, 21], input0: [float32, float16]}
  Crop:
    - {opsets: [1, 9], input0: [float32, float16]}
  CumSum:
    - {opsets: [11, 13], input0: [float32, int32, int64, uint32, uint64]}
    - {opsets: [14, 25], input0: [float32, int32, int64, float16, uint32, uint64]}
  DFT:
    - {opsets: [17, 25], input0: [float32, float16, float64], input1: [int32, int64]}
  DepthToSpace:
    - {opsets: [1, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
  DequantizeLinear:
    - {opsets: [10, 18], input0: [uint8, int8, int32]}
    - {opsets: [19, 20], input0: [uint8, int8, int32], input1: [float32, float16]}
    - {opsets: [21, 22], input0: [uint8, int8, uint4, int4], input1: [float32, float16]}
  Div:
    - {opsets: [7, 13], input0: [float32, int32, int64, float16, uint32, uint64]}
    - {opsets: [14, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, uint32, uint64]}
  Dropout: any
  DynamicQuantizeLinear:
    - {opsets: [11, 25], output0: [uint8, int8]}
  Einsum:
    - {opsets: [12, 25], input0: [float32, float16], known: false}
  Elu:
    - {opsets: [6, 21], input0: [float32, float16]}
  Equal:
    - {opsets: [11, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, uint32, uint64]}
  Erf:
    - {opsets: [9, 25], input0: [float32, float16]}
  Exp:
    - {opsets: [6, 25], input0: [float32, float16]}
  Expand:
    - {opsets: [8, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
  EyeLike:
    - {opsets: [9, 21], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64], output0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
  Flatten:
    - {opsets: [1, 8], input0: [float32, float16, float64]}
    - {opsets: [9, 22], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
  Floor:
    - {opsets: [6, 25], input0: [float32, float16]}
  GRU:
    - {opsets: [7, 21], input0: [float32, float16], attributes: {layout: [0]}}
    - {opsets: [7, 21], input0: [float32, float16], known: false}
  Gather:
    - {opsets: [1, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64], input1: [int32, int64]}
  GatherElements:
    - {opsets: [11, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64], input1: [int32, int64]}
  GatherND:
    - {opsets: [11, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
  Gemm:
    - {opsets: [7, 25], input0: [float32, float16]}
  GlobalAveragePool:
    - {opsets: [1, 21], input0: [float32, float16]}
  GlobalLpPool:
    - {opsets: [2, 21], input0: [float32, float16]}
  GlobalMaxPool:
    - {opsets: [1, 21], input0: [float32, float16]}
  Greater:
    - {opsets: [7, 8], input0: [float32, float16]}
    - {opsets: [9, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, uint32, uint64]}
  GreaterOrEqual:
    - {opsets: [12, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, uint32, uint64]}
  GridSample:
    - {opsets: [16, 19], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, uint32, uint64], input1: [float32, float16]}
  GroupNormalization: unknown
  HardSigmoid:
    - {opsets: [6, 21], input0: [float32, float16]}
  HardSwish:
    - {opsets: [14, 21], input0: [float32, float16]}
  Hardmax:
    - {opsets: [1, 25], input0: [float32, float16]}
  Identity: any
  If:
    - {opsets: [11, 12], output0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16]}
    - {opsets: [13, 18], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>]}
    - {opsets: [19, 20], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16|float8e4m3fn|float8e4m3fnuz|float8e5m2|float8e5m2fnuz>]}
  ImageScaler:
    - {opsets: [1, 9], input0: [float32, float16]}
  InstanceNormalization:
    - {opsets: [6, 21], input0: [float32, float16]}
  IsInf:
    - {opsets: [10, 25], input0: [float32]}
  IsNaN:
    - {opsets: [9, 25], input0: [float32, float16]}
  LRN:
    - {opsets: [1, 25], input0: [float32, float16]}
  LSTM:
    - {opsets: [7, 21], input0: [float32, float16], attributes: {layout: [0]}}
    - {opsets: [7, 21], input0: [float32, float16], known: false}
  LayerNormalization:
    - {opsets: [1, 16], input0: [float32, float16], input1: [float32, float16], output1: [float32, float16], output2: [float32, float16]}
    - {opsets: [17, 25], input0: [float32, float16], output1: [float32], output2: [float32]}
    - {output1: [float32, float16], refused: "leave out the outputs Mean and InvStdDev"}
    - {output2: [float32, float16], refused: "leave out the outputs Mean and InvStdDev"}
  LeakyRelu:
    - {opsets: [6, 25], input0: [float32, float16]}
  Less:
    - {opsets: [7, 8], input0: [float32, float16]}
    - {opsets: [9, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, uint32, uint64]}
  LessOrEqual:
    - {opsets: [12, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, uint32, uint64]}
  Log:
    - {opsets: [6, 25], input0: [float32, float16]}
  LogSoftmax:
    - {opsets: [1, 25], input0: [float32, float16]}
  LpNormalization:
    - {opsets: [1, 21], input0: [float32, float16]}
  LpPool:
    - {opsets: [2, 21], input0: [float32, float16]}
  MatMul:
    - {opsets: [1, 25], input0: [float32, float16]}
  MatMulInteger:
    - {opsets: [10, 25], input0: [uint8, int8], input1: [uint8, int8]}
  Max:
    - {opsets: [6, 11], input0: [float32, float16]}
    - {opsets: [12, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, uint32, uint64]}
  MaxPool:
    - {opsets: [1, 11], input0: [float32, float16], attributes: {storage_order: [0]}}
    - {opsets: [12, 21], input0: [float32, uint8, int8, float16], attributes: {storage_order: [0]}}
  MaxRoiPool:
    - {opsets: [1, 21], input0: [float32, float16]}
  MaxUnpool:
    - {opsets: [9, 21], input0: [float32, float16]}
  Mean:
    - {opsets: [6, 25], input0: [float32, float16]}
  MeanVarianceNormalization:
    - {opsets: [1, 25], input0: [float32, float16]}
  Min:
    - {opsets: [6, 11], input0: [float32, float16]}
    - {opsets: [12, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, uint32, uint64]}
  Mish: unknown
  Mod:
    - {opsets: [10, 25], input0: [float32, uint8, int8, uint16, int16, int32, float16, uint32]}
  Mul:
    - {opsets: [7, 13], input0: [float32, int32, int64, float16, uint32, uint64]}
    - {opsets: [14, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, uint32, uint64]}
  Neg:
    - {opsets: [6, 25], input0: [float32, int8, int16, int32, int64, float16]}
  NegativeLogLikelihoodLoss: unknown
  NonZero:
    - {opsets: [9, 25], input0: [float32, uint8, int8, uint16, int16, int32, bool, float16, uint32]}
  Not:
    - {opsets: [1, 25]}
  OneHot:
    - {opsets: [9, 25], input0: [int32, int64, uint32, uint64], input1: [float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64], input2: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
  OptionalGetElement:
    - {opsets: [15, 17], input0: [optional<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>, optional<sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>>], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>]}
    - {opsets: [18, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, optional<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>, optional<sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>>, sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>]}
  OptionalHasElement:
    - {opsets: [15, 17], input0: [optional<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>, optional<sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>>]}
    - {opsets: [18, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, optional<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>, optional<sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>>, sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>]}
  Or:
    - {opsets: [7, 25]}
  PRelu:
    - {opsets: [7, 8], input0: [float32, float16]}
    - {opsets: [9, 25], input0: [float32, int32, float16]}
  Pad:
    - {opsets: [2, 10], input0: [float32, float16, float64]}
    - {opsets: [11, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64]}
    - {opsets: [13, 22], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
  ParametricSoftplus:
    - {opsets: [1, 9], input0: [float32, float16]}
  Pow:
    - {opsets: [7, 11], input0: [float32, float16]}
    - {opsets: [12, 25], input0: [float32, int32, float16], input1: [float32, uint8, int8, uint16, int16, int32, float16, uint32]}
  QLinearConv:
    - {opsets: [10, 25], input0: [uint8, int8], input3: [uint8, int8], input7: [uint8, int8]}
  QLinearMatMul:
    - {opsets: [10, 25], input0: [uint8, int8], input3: [uint8, int8], input7: [uint8, int8]}
  QuantizeLinear:
    - {opsets: [10, 18], input0: [float32, int32], input2: [uint8, int8], output0: [uint8, int8]}
    - {opsets: [19, 20], input0: [float32, int32, float16], input2: [uint8, int8], output0: [uint8, int8]}
    - {opsets: [21, 22], input0: [float32, float16], input2: [uint8, int8, uint4, int4], output0: [uint8, int8, uint4, int4]}
  RNN:
    - {opsets: [7, 21], input0: [float32, float16], attributes: {layout: [0]}}
    - {opsets: [7, 21], input0: [float32, float16], known: false}
  Range:
    - {opsets: [11, 25], input0: [float32, int16, int32, int64]}
  Reciprocal:
    - {opsets: [6, 25], input0: [float32, float16]}
  ReduceL1:
    - {opsets: [1, 25], input0: [float32, int32, int64, float16, uint32, uint64]}
  ReduceL2:
    - {opsets: [1, 17], input0: [float32, float16]}
    - {opsets: [18, 25], input0: [float32, int32, int64, float16, uint32, uint64]}
  ReduceLogSum:
    - {opsets: [1, 17], input0: [float32, float16]}
    - {opsets: [18, 25], input0: [float32, int32, int64, float16, uint32, uint64]}
  ReduceLogSumExp:
    - {opsets: [1, 17], input0: [float32, float16]}
    - {opsets: [18, 25], input0: [float32, int32, int64, float16, uint32, uint64]}
  ReduceMax:
    - {opsets: [1, 11], input0: [float32, float16]}
    - {opsets: [12, 17], input0: [float32, uint8, int8, int32, int64, float16, uint32, uint64]}
    - {opsets: [18, 19], input0: [float32, int32, int64, float16, uint32, uint64]}
    - {opsets: [20, 25], input0: [float32, uint8, int8, int32, int64, bool, float16, float64, uint32, uint64]}
  ReduceMean:
    - {opsets: [1, 17], input0: [float32, float16]}
    - {opsets: [18, 25], input0: [float32, int32, int64, float16, uint32, uint64]}
  ReduceMin:
    - {opsets: [1, 11], input0: [float32, float16]}
    - {opsets: [12, 17], input0: [float32, uint8, int8, int32, int64, float16, uint32, uint64]}
    - {opsets: [18, 19], input0: [float32, int32, int64, float16, uint32, uint64]}
    - {opsets: [20, 25], input0: [float32, uint8, int8, int32, int64, bool, float16, float64, uint32, uint64]}
  ReduceProd:
    - {opsets: [1, 25], input0: [float32, int32, int64, float16, uint32, uint64]}
  ReduceSum:
    - {opsets: [1, 25], input0: [float32, int32, int64, float16, uint32, uint64]}
  ReduceSumSquare:
    - {opsets: [1, 25], input0: [float32, int32, int64, float16, uint32, uint64]}
  Relu:
    - {opsets: [6, 13], input0: [float32, float16]}
    - {opsets: [14, 25], input0: [float32, int8, int16, int32, float16]}
  Reshape:
    - {opsets: [5, 22], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
  Resize:
    - {opsets: [10, 10], input0: [float32, float16], attributes: {mode: [nearest, linear], exclude_outside: [0], extrapolation_value: [0]}}
    - {opsets: [11, 25], input0: [float32, uint8, int8, float16], input1: [float32, float16], attributes: {mode: [nearest, linear], exclude_outside: [0], extrapolation_value: [0]}}
  ReverseSequence:
    - {opsets: [10, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
  RoiAlign:
    - {opsets: [10, 21], input0: [float32, float16]}
  Round:
    - {opsets: [11, 21], input0: [float32, float16]}
  STFT:
    - {opsets: [17, 25], input0: [float32, float16], input1: [int32, int64]}
  ScaledTanh:
    - {opsets: [1, 9], input0: [float32, float16]}
  Scatter:
    - {opsets: [9, 10], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64], input1: [int32, int64]}
  ScatterElements:
    - {opsets: [11, 17], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64], input1: [int32, int64], attributes: {reduction: [none]}}
    - {opsets: [11, 17], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64], input1: [int32, int64], known: false}
  ScatterND:
    - {opsets: [11, 17], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64], attributes: {reduction: [none]}}
    - {opsets: [11, 17], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64], known: false}
  Selu:
    - {opsets: [6, 21], input0: [float32, float16]}
  SequenceAt:
    - {opsets: [11, 25], input0: [sequence<float32|uint8|int8|uint16|int16|int32|int64|bool|float16|float64|uint32|uint64>], input1: [int32, int64], output0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16]}
  SequenceConstruct:
    - {opsets: [11, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64], output0: [sequence<float32|uint8|int8|uint16|int16|int32|int64|bool|float16|float64|uint32|uint64|bfloat16>]}
  SequenceEmpty:
    - {opsets: [11, 25], output0: [sequence<float32|uint8|int8|uint16|int16|int32|int64|bool|float16|float64|uint32|uint64|bfloat16>]}
  SequenceErase:
    - {opsets: [11, 25], input0: [sequence<float32|uint8|int8|uint16|int16|int32|int64|bool|float16|float64|uint32|uint64>], input1: [int32, int64]}
  SequenceInsert:
    - {opsets: [11, 25], input0: [sequence<float32|uint8|int8|uint16|int16|int32|int64|bool|float16|float64|uint32|uint64>], input2: [int32, int64]}
  SequenceLength:
    - {opsets: [11, 25], input0: [sequence<float32|uint8|int8|uint16|int16|int32|int64|bool|float16|float64|uint32|uint64>]}
  SequenceMap: unknown
  Shape:
    - {opsets: [1, 20], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
    - {opsets: [21, 22], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, uint4, int4]}
  Shrink:
    - {opsets: [9, 25], input0: [float32, uint8, int8, uint16, int16, int32, float16, uint32]}
  Sigmoid:
    - {opsets: [6, 25], input0: [float32, float16]}
  Sign:
    - {opsets: [9, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, uint32, uint64]}
  SimplifiedLayerNormalization:
    - {opsets: [1, 25], input0: [float32, float16], input1: [float32, float16], output1: [float32, float16]}
  Sin:
    - {opsets: [7, 21], input0: [float32, float16]}
  Sinh:
    - {opsets: [9, 21], input0: [float32, float16]}
  Size:
    - {opsets: [1, 20], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
    - {opsets: [21, 22], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, uint4, int4]}
  Slice:
    - {opsets: [1, 9], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
    - {opsets: [10, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64], input1: [int32, int64]}
  Softmax:
    - {opsets: [1, 25], input0: [float32, float16]}
  SoftmaxCrossEntropyLoss: unknown
  Softplus:
    - {opsets: [1, 21], input0: [float32, float16]}
  Softsign:
    - {opsets: [1, 21], input0: [float32, float16]}
  SpaceToDepth:
    - {opsets: [1, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
  Split:
    - {opsets: [2, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
  Sqrt:
    - {opsets: [6, 25], input0: [float32, float16]}
  Squeeze:
    - {opsets: [1, 22], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
  Sub:
    - {opsets: [7, 13], input0: [float32, int32, int64, float16, uint32, uint64]}
    - {opsets: [14, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, uint32, uint64]}
  Sum:
    - {opsets: [6, 25], input0: [float32, float16]}
  Swish: unknown
  Tan:
    - {opsets: [7, 21], input0: [float32, float16]}
  Tanh:
    - {opsets: [6, 25], input0: [float32, float16]}
  ThresholdedRelu:
    - {opsets: [1, 21], input0: [float32, float16]}
  Tile:
    - {opsets: [6, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
  TopK:
    - {opsets: [1, 10], input0: [float32, float16]}
    - {opsets: [11, 23], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, uint32, uint64]}
  Transpose:
    - {opsets: [1, 22], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
  Trilu:
    - {opsets: [14, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
  Unsqueeze:
    - {opsets: [1, 22], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
  Upsample:
    - {opsets: [7, 9], input0: [float32, float16]}
  Where:
    - {opsets: [9, 25], input1: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
  Xor:
    - {opsets: [7, 25]}
  com.microsoft.Attention:
    - {input0: [float32, float16], input4: [], input6: [], output1: [], attributes: {unidirectional: [0], do_rotary: [0]}}
  com.microsoft.BiasAdd:
    - {input0: [float32, float16]}
  com.microsoft.BiasGelu:
    - {input0: [float32, float16]}
  com.microsoft.BiasSplitGelu:
    - {input0: [float32, float16]}
  com.microsoft.ConvTransposeWithDynamicPads:
    - {input0: [float32, float16]}
  com.microsoft.DequantizeLinear:
    - {input0: [uint8, int8, int32], input1: [float32, float16]}
  com.microsoft.DynamicQuantizeMatMul:
    - {input1: [uint8, int8]}
  com.microsoft.EmbedLayerNormalization:
    - {input2: [float32, float16]}
  com.microsoft.FastGelu:
    - {input0: [float32, float16]}
  com.microsoft.FusedMatMul:
    - {input0: [float32, float16]}
  com.microsoft.FusedMatMulActivation:
    - {input0: [float32, float16]}
  com.microsoft.Gelu:
    - {input0: [float32, float16]}
  com.microsoft.GroupNorm:
    - {input0: [float32, float16], input1: [float32, float16]}
  com.microsoft.GroupQueryAttention:
    - {input0: [float32, float16]}
  com.microsoft.MatMulIntegerToFloat:
    - {input0: [uint8, int8], input1: [uint8, int8], input2: [float32, float16]}
  com.microsoft.MatMulNBits:
    - {input0: [float32, float16], attributes: {bits: [4, 8]}}
  com.microsoft.MultiHeadAttention:
    - {input0: [float32, float16]}
  com.microsoft.NhwcConv:
    - {input0: [float32, float16]}
  com.microsoft.QAttention:
    - {input0: [uint8, int8], input1: [uint8, int8], input2: [float32, float16], known: false}
  com.microsoft.QLinearAdd:
    - {input0: [uint8, int8]}
  com.microsoft.QLinearAveragePool:
    - {input0: [uint8, int8]}
  com.microsoft.QLinearConcat:
    - {input1: [uint8, int8], input2: [float32, uint8, int8]}
  com.microsoft.QLinearGlobalAveragePool:
    - {input0: [uint8, int8]}
  com.microsoft.QLinearSigmoid:
    - {input0: [uint8, int8], known: false}
  com.microsoft.QuantizeLinear:
    - {input0: [float32, float16], input2: [uint8, int8], output0: [uint8, int8]}
  com.microsoft.QuickGelu:
    - {input0: [float32, float16]}
  com.microsoft.RotaryEmbedding:
    - {input0: [float32, float16]}
  com.microsoft.SkipLayerNormalization:
    - {input0: [float32, float16]}
    - {output1: [float32], refused: "leave out the outputs mean and inv_std_var"}
    - {output2: [float32], refused: "leave out the outputs mean and inv_std_var"}
  com.microsoft.SkipSimplifiedLayerNormalization:
    - {input0: [float32, float16]}
    - {output1: [float32], refused: "leave out the outputs mean and inv_std_var"}
    - {output2: [float32], refused: "leave out the outputs mean and inv_std_var"}
