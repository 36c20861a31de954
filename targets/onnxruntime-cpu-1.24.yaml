# Written by tools/generate/targets.py. Do not edit.
name: onnxruntime-cpu-1.24
description: ONNX Runtime's CPU provider
runtime:
  version: ONNX Runtime 1.24.2
  evidence: read from its kernel registry, and run against the runtime
  schemas: onnxruntime-1.24
  tolerates: [output-type, missing-import, node-order, weight-declaration, repeated-weight]
  refuses: [function-import, repeated-node-name, node-order, input-as-output, outer-output, untyped-body,
            dropped-outputs, uncalled-signature, default-domain-call, weight-shape, missing-dtype, untyped-input,
            external-key]
  any_attributes: [Affine, Constant, Crop, DynamicSlice, GRUUnit, GivenTensorFill, ImageScaler, LayerNormalization,
                   ParametricSoftplus, Scale, ScaledTanh, SimplifiedLayerNormalization, com.microsoft.BiasDropout,
                   com.microsoft.BitmaskBiasDropout, com.microsoft.BitmaskDropout, com.microsoft.EPContext,
                   com.microsoft.QOrderedLayerNormalization, com.microsoft.Snpe]
  widens: {float16: float32}
  inlines_functions: true
  interface_containers: ['map<int64,float32|int64|string|float64>', 'map<string,float32|int64|string|float64>',
                         optional<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16|float8e4m3fn|float8e4m3fnuz|float8e5m2|float8e5m2fnuz|uint4|int4|uint2|int2>,
                         optional<sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16|float8e4m3fn|float8e4m3fnuz|float8e5m2|float8e5m2fnuz|uint4|int4|uint2|int2>>,
                         sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16|float8e4m3fn|float8e4m3fnuz|float8e5m2|float8e5m2fnuz|uint4|int4|uint2|int2>,
                         'sequence<map<int64,float32>>', 'sequence<map<string,float32>>']
  sparse_weights: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16,
                   float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz]
dtypes:
  supported: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64,
              bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float4e2m1, uint2, int2]
  only:
    complex64: [unused]
    complex128: [unused]
    float8e8m0: [unused]
limits:
  ir_version: 13
  opsets:
    ai.onnx: [1, 25]
    ai.onnx.ml: [1, 5]
    ai.onnx.preview.training: [1, 1]
    ai.onnx.training: [1, 1]
    com.microsoft: [1, 1]
    com.microsoft.nchwc: [1, 1]
    com.ms.internal.nhwc: [1, 25]
operators:
  '*': none
  Abs:
    - {opsets: [6, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64]}
  Acos:
    - {opsets: [7, 25], input0: [float32]}
  Acosh:
    - {opsets: [9, 25], input0: [float32]}
  Add:
    - {opsets: [7, 13], input0: [float32, int32, int64, float64, uint32, uint64]}
    - {opsets: [14, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64]}
  Affine:
    - {opsets: [1, 5], input0: [float32], widens: false}
    - {opsets: [6, 9], input0: [float32]}
  AffineGrid:
    - {opsets: [20, 20], input0: [float32, float16, float64], widens: false}
    - {opsets: [21, 25], input0: [float32, float64]}
  And:
    - {opsets: [7, 25]}
  ArgMax:
    - {opsets: [1, 5], input0: [float32, uint8, int8, int32, int64, float64], widens: false}
    - {opsets: [6, 25], input0: [float32, uint8, int8, int32, int64, float64]}
  ArgMin:
    - {opsets: [1, 5], input0: [float32, uint8, int8, int32, int64, float64], widens: false}
    - {opsets: [6, 25], input0: [float32, uint8, int8, int32, int64, float64]}
  Asin:
    - {opsets: [7, 25], input0: [float32]}
  Asinh:
    - {opsets: [9, 25], input0: [float32]}
  Atan:
    - {opsets: [7, 25], input0: [float32]}
  Atanh:
    - {opsets: [9, 25], input0: [float32]}
  Attention:
    - {opsets: [23, 23], input0: [float32], input2: [float32], input3: [uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16], attributes: {is_causal: [0]}, required: [input3], widens: false}
    - {opsets: [23, 23], input0: [float64], input2: [float64], input3: [uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16], attributes: {is_causal: [0]}, required: [input3], widens: false}
    - {opsets: [23, 25], input0: [float16], input2: [float16], input3: [bool, float16], widens: false}
    - {opsets: [23, 25], input0: [float32], input2: [float32], input3: [float32, bool], widens: false}
    - {opsets: [23, 25], input0: [float64], input2: [float64], input3: [float32, bool], widens: false}
    - {opsets: [24, 25], input0: [float32], input2: [float32], input3: [uint8, int8, int32, int64, float16, float64, uint32, uint64], input6: [], attributes: {is_causal: [0]}, required: [input3], widens: false}
    - {opsets: [24, 25], input0: [float64], input2: [float64], input3: [uint8, int8, int32, int64, float16, float64, uint32, uint64], input6: [], attributes: {is_causal: [0]}, required: [input3], widens: false}
  AveragePool:
    - {opsets: [7, 25], input0: [float32]}
  BatchNormalization:
    - {opsets: [7, 13], input0: [float32, float64]}
    - {opsets: [14, 14], input0: [float32], input3: [float32]}
    - {opsets: [14, 14], input0: [float64], input3: [float64]}
    - {opsets: [15, 25], input0: [float32], input1: [float32], input3: [float32]}
    - {opsets: [15, 25], input0: [float64], input1: [float64], input3: [float64]}
  Bernoulli:
    - {opsets: [15, 21], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2], widens: false}
  BitShift:
    - {opsets: [11, 25], input0: [uint8, uint32, uint64]}
  BitwiseAnd:
    - {opsets: [18, 25], input0: [uint8, int8, uint16, int16, int32, int64, uint32, uint64]}
  BitwiseNot:
    - {opsets: [18, 25], input0: [uint8, int8, uint16, int16, int32, int64, uint32, uint64]}
  BitwiseOr:
    - {opsets: [18, 25], input0: [uint8, int8, uint16, int16, int32, int64, uint32, uint64]}
  BitwiseXor:
    - {opsets: [18, 25], input0: [uint8, int8, uint16, int16, int32, int64, uint32, uint64]}
  BlackmanWindow:
    - {opsets: [17, 18], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2], widens: false}
    - {opsets: [19, 25], input0: [int32, int64], output0: [float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64]}
  Cast:
    - {opsets: [6, 8], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2]}
    - {opsets: [9, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2]}
    - {opsets: [13, 18], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2]}
    - {opsets: [19, 20], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2]}
    - {opsets: [21, 24], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2]}
    - {opsets: [25, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2]}
  CastLike:
    - {opsets: [15, 22], widens: false}
    - {opsets: [23, 24], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4], input1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4], widens: false}
    - {opsets: [25, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2], input1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2], widens: false}
  Ceil:
    - {opsets: [6, 25], input0: [float32, float64]}
  Celu:
    - {opsets: [12, 25]}
  CenterCropPad:
    - {opsets: [18, 25], input0: [float32, uint8, int8, int32, int64, bool, float16, float64, uint32, uint64], input1: [int64], widens: false}
  Clip:
    - {opsets: [6, 11], input0: [float32]}
    - {opsets: [12, 12], input0: [float32, uint8, int8, int32, int64, float16, float64, uint32, uint64]}
    - {opsets: [13, 25], input0: [float32, uint8, int8, int32, int64, float16, float64, uint32, uint64], widens: false}
    - {opsets: [13, 25], input0: [uint16, int16, bfloat16], input1: [], input2: [], widens: false}
  Col2Im:
    - {opsets: [18, 25], input0: [float32]}
  Compress:
    - {opsets: [9, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
  Concat:
    - {opsets: [4, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16]}
  ConcatFromSequence:
    - {opsets: [11, 25], input0: [sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>]}
  ConstantOfShape:
    - {opsets: [9, 25], output0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16], widens: false}
  Conv:
    - {opsets: [1, 5], input0: [float32], widens: false}
    - {opsets: [6, 25], input0: [float32]}
  ConvInteger:
    - {opsets: [10, 25], input0: [uint8, int8], input1: [uint8, int8]}
  ConvTranspose:
    - {opsets: [1, 5], input0: [float32], widens: false}
    - {opsets: [6, 25], input0: [float32]}
  Cos:
    - {opsets: [7, 25], input0: [float32]}
  Cosh:
    - {opsets: [9, 25], input0: [float32]}
  Crop:
    - {opsets: [1, 5], input0: [float32], widens: false}
    - {opsets: [6, 9], input0: [float32]}
  CumSum:
    - {opsets: [11, 25], input0: [float32, int32, int64, float64], input1: [int32, int64]}
  DFT:
    - {opsets: [17, 25], input0: [float32, float64], input1: [int32, int64]}
  DepthToSpace:
    - {opsets: [1, 5], input0: [float32, float64], widens: false}
    - {opsets: [6, 10], input0: [float32, float64]}
    - {opsets: [11, 25], input0: [float32, uint8, float64]}
  DequantizeLinear:
    - {opsets: [10, 18], input0: [uint8, int8, int32]}
    - {opsets: [19, 20], input0: [uint8, int8, int32, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz], input1: [float32, float16]}
    - {opsets: [21, 24], input0: [uint8, int8, uint16, int16, int32, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4], input1: [float32, float16]}
    - {opsets: [25, 25], input0: [uint8, int8, uint16, int16, int32, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2], input1: [float32, float16]}
  Det:
    - {opsets: [11, 25], input0: [float32]}
  Div:
    - {opsets: [7, 13], input0: [float32, int32, int64, float64, uint32, uint64]}
    - {opsets: [14, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64]}
  Dropout:
    - {opsets: [7, 11], input0: [float32, float16, float64]}
    - {opsets: [12, 25], input0: [float32, float64], input1: [float32, float64]}
  DynamicQuantizeLinear:
    - {opsets: [11, 25]}
  DynamicSlice:
    - {opsets: [1, 9], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64], input1: [int32, int64]}
  Einsum:
    - {opsets: [12, 25], input0: [float32, int32, int64, float64]}
  Elu:
    - {opsets: [6, 17], input0: [float32]}
    - {opsets: [18, 18], widens: false}
    - {opsets: [19, 25], input0: [float32]}
  Equal:
    - {opsets: [7, 10], input0: [int32, int64, bool]}
    - {opsets: [11, 18], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float64, uint32, uint64]}
    - {opsets: [19, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float64, uint32, uint64]}
  Erf:
    - {opsets: [9, 25], input0: [float32]}
  Exp:
    - {opsets: [6, 25], input0: [float32, float64]}
  Expand:
    - {opsets: [8, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
  EyeLike:
    - {opsets: [9, 25], input0: [float32, int32, int64, float64, uint64], output0: [float32, int32, int64, float64, uint64]}
  Flatten:
    - {opsets: [1, 8], input0: [float32, float16, float64]}
    - {opsets: [9, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16]}
  Floor:
    - {opsets: [6, 25], input0: [float32, float64]}
  GRU:
    - {opsets: [7, 25], input0: [float32, float64]}
  Gather:
    - {opsets: [1, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64], input1: [int32, int64]}
    - {opsets: [13, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16], input1: [int32, int64]}
  GatherElements:
    - {opsets: [11, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64], input1: [int32, int64]}
    - {opsets: [13, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16], input1: [int32, int64]}
  GatherND:
    - {opsets: [11, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16]}
  Gelu:
    - {opsets: [20, 25], input0: [float32, float16], widens: false}
    - {opsets: [20, 25], input0: [float64], attributes: {approximate: [tanh]}, required: [approximate], widens: false}
  Gemm:
    - {opsets: [7, 25], input0: [float32, float64]}
  GlobalAveragePool:
    - {opsets: [1, 5], input0: [float32], widens: false}
    - {opsets: [6, 25], input0: [float32]}
  GlobalLpPool:
    - {opsets: [2, 5], input0: [float32], widens: false}
    - {opsets: [6, 21], input0: [float32]}
  GlobalMaxPool:
    - {opsets: [1, 5], input0: [float32], widens: false}
    - {opsets: [6, 25], input0: [float32]}
  Greater:
    - {opsets: [7, 8], input0: [float32, float64]}
    - {opsets: [9, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64]}
  GreaterOrEqual:
    - {opsets: [12, 15], input0: [float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64]}
    - {opsets: [16, 18], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64], widens: false}
    - {opsets: [19, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64]}
  GridSample:
    - {opsets: [16, 25], input0: [float32], input1: [float32]}
    - {opsets: [20, 25], input0: [float64], input1: [float64]}
  GroupNormalization:
    - {opsets: [18, 20], input0: [float32, float16, float64], widens: false}
    - {opsets: [21, 25], input0: [float32, float16, float64], attributes: {stash_type: [1, 10, 11]}, widens: false}
  HammingWindow:
    - {opsets: [17, 18], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2], widens: false}
    - {opsets: [19, 25], input0: [int32, int64], output0: [float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64]}
  HannWindow:
    - {opsets: [17, 18], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2], widens: false}
    - {opsets: [19, 25], input0: [int32, int64], output0: [float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64]}
  HardSigmoid:
    - {opsets: [6, 17], input0: [float32]}
    - {opsets: [18, 18], widens: false}
    - {opsets: [19, 25], input0: [float32]}
  HardSwish:
    - {opsets: [14, 17], input0: [float32, float16], widens: false}
    - {opsets: [18, 18], widens: false}
    - {opsets: [19, 25], input0: [float32, float16], widens: false}
  Hardmax:
    - {opsets: [1, 5], input0: [float32], widens: false}
    - {opsets: [6, 25], input0: [float32]}
  Identity:
    - {opsets: [1, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 13], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16]}
    - {opsets: [14, 15], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>]}
    - {opsets: [16, 18], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, optional<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>, optional<sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>>, sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>]}
    - {opsets: [19, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, optional<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>, optional<sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>>, sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>]}
  If:
    - {opsets: [1, 12], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16]}
    - {opsets: [13, 15], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>]}
    - {opsets: [16, 18], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, optional<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>, optional<sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>>, sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>]}
    - {opsets: [19, 25], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, optional<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>, optional<sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>>, sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16|float8e4m3fn|float8e4m3fnuz|float8e5m2|float8e5m2fnuz>]}
  ImageScaler:
    - {opsets: [1, 5], input0: [float32], widens: false}
    - {opsets: [6, 9], input0: [float32]}
  InstanceNormalization:
    - {opsets: [6, 25], input0: [float32]}
  IsInf:
    - {opsets: [10, 19], input0: [float32, float64]}
    - {opsets: [20, 25], input0: [float32, float16, float64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz]}
  IsNaN:
    - {opsets: [9, 19], input0: [float32, float16, float64]}
    - {opsets: [20, 25], input0: [float32, float16, float64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz]}
  LRN:
    - {opsets: [1, 5], input0: [float32], widens: false}
    - {opsets: [6, 25], input0: [float32]}
  LSTM:
    - {opsets: [7, 25], input0: [float32, float64]}
  LayerNormalization:
    - {opsets: [1, 9], input0: [float16], input1: [float16], output1: [], widens: false}
    - {opsets: [1, 9], input0: [float16], input1: [float16], output1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, complex64, complex128, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float4e2m1, float8e8m0, uint2, int2], attributes: {stash_type: [10]}, required: [stash_type, output1], widens: false}
    - {opsets: [1, 9], input0: [float32], input1: [float32], output1: [], widens: false}
    - {opsets: [1, 9], input0: [float32], input1: [float32], output1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, complex64, complex128, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float4e2m1, float8e8m0, uint2, int2], attributes: {stash_type: [1]}, required: [output1], widens: false}
    - {opsets: [1, 9], input0: [float64], input1: [float64], output1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, complex64, complex128, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float4e2m1, float8e8m0, uint2, int2], attributes: {stash_type: [11]}, required: [stash_type, output1], widens: false}
    - {opsets: [1, 16], input0: [float64], input1: [float64], output1: [], widens: false}
    - {opsets: [6, 9], input0: [float16], input1: [float32], output1: [], attributes: {stash_type: [10, 16]}, required: [stash_type], widens: false}
    - {opsets: [6, 9], input0: [float32], input1: [float16], output1: [], attributes: {stash_type: [10, 16]}, required: [stash_type], widens: false}
    - {opsets: [10, 16], input0: [float16], input1: [float16], output1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, complex64, complex128, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float4e2m1, float8e8m0, uint2, int2], attributes: {stash_type: [1, 10, 11]}, required: [output1], widens: false}
    - {opsets: [10, 16], input0: [float16], input1: [float32], output1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, complex64, complex128, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float4e2m1, float8e8m0, uint2, int2], attributes: {stash_type: [1, 11]}, required: [output1], widens: false}
    - {opsets: [10, 16], input0: [float32, float16], input1: [float32, float16], output1: [], widens: false}
    - {opsets: [10, 16], input0: [float32, float16], input1: [float64], attributes: {stash_type: [1, 11]}, widens: false}
    - {opsets: [10, 16], input0: [float32], input1: [float32, float16], output1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, complex64, complex128, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float4e2m1, float8e8m0, uint2, int2], attributes: {stash_type: [1, 11]}, required: [output1], widens: false}
    - {opsets: [10, 16], input0: [float64], input1: [float32, float16], attributes: {stash_type: [1, 11]}, widens: false}
    - {opsets: [10, 16], input0: [float64], input1: [float64], output1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, complex64, complex128, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float4e2m1, float8e8m0, uint2, int2], attributes: {stash_type: [1, 11]}, required: [output1], widens: false}
    - {opsets: [13, 16], input0: [bfloat16], input1: [float32, float16, float64], attributes: {stash_type: [1, 11]}, widens: false}
    - {opsets: [17, 25], input0: [float32, float16, float64], output1: [], widens: false}
    - {opsets: [17, 25], input0: [float32, float16, float64], output1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, complex64, complex128, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float4e2m1, float8e8m0, uint2, int2], attributes: {stash_type: [1]}, required: [output1], widens: false}
  LeakyRelu:
    - {opsets: [6, 15], input0: [float32]}
    - {opsets: [16, 18], input0: [float32, float16, float64], widens: false}
    - {opsets: [19, 25], input0: [float32]}
  Less:
    - {opsets: [7, 8], input0: [float32, float64]}
    - {opsets: [9, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64]}
  LessOrEqual:
    - {opsets: [12, 15], input0: [float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64]}
    - {opsets: [16, 18], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64], widens: false}
    - {opsets: [19, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64]}
  Log:
    - {opsets: [6, 25], input0: [float32, float64]}
  LogSoftmax:
    - {opsets: [1, 5], input0: [float32, float64], widens: false}
    - {opsets: [6, 12], input0: [float32, float64]}
    - {opsets: [13, 25], input0: [float32, float16, float64], widens: false}
  Loop:
    - {opsets: [1, 12], input2: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 15], input2: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>]}
    - {opsets: [16, 18], input2: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, optional<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>, optional<sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>>, sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>]}
    - {opsets: [19, 25], input2: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, optional<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>, optional<sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>>, sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16|float8e4m3fn|float8e4m3fnuz|float8e5m2|float8e5m2fnuz>]}
  LpNormalization:
    - {opsets: [1, 5], input0: [float32, float64], widens: false}
    - {opsets: [6, 21], input0: [float32, float64]}
  LpPool:
    - {opsets: [2, 5], input0: [float32], widens: false}
    - {opsets: [6, 25], input0: [float32]}
  MatMul:
    - {opsets: [1, 5], input0: [float32, float64], widens: false}
    - {opsets: [6, 8], input0: [float32, float64]}
    - {opsets: [9, 25], input0: [float32, int32, int64, float64, uint32, uint64]}
  MatMulInteger:
    - {opsets: [10, 25], input0: [uint8, int8], input1: [uint8, int8]}
  Max:
    - {opsets: [6, 7], input0: [float32]}
    - {opsets: [8, 11], input0: [float32, float64]}
    - {opsets: [12, 25], input0: [float32, uint8, int8, int32, int64, float16, float64, uint32, uint64]}
  MaxPool:
    - {opsets: [1, 5], input0: [float32], widens: false}
    - {opsets: [6, 7], input0: [float32]}
    - {opsets: [8, 11], input0: [float32, float64]}
    - {opsets: [12, 25], input0: [float32, uint8, int8, float64]}
  MaxRoiPool:
    - {opsets: [1, 5], input0: [float32], widens: false}
    - {opsets: [6, 21], input0: [float32]}
  MaxUnpool:
    - {opsets: [9, 25], input0: [float32]}
  Mean:
    - {opsets: [6, 25], input0: [float32]}
  MeanVarianceNormalization:
    - {opsets: [1, 5], input0: [float32], widens: false}
    - {opsets: [6, 8], input0: [float32]}
    - {opsets: [9, 10], input0: [float32], widens: false}
    - {opsets: [11, 12], input0: [float32]}
    - {opsets: [13, 13], input0: [float32], widens: false}
    - {opsets: [14, 17], input0: [float32]}
    - {opsets: [18, 18], input0: [float32], widens: false}
    - {opsets: [19, 25], input0: [float32]}
  MelWeightMatrix:
    - {opsets: [17, 25], input0: [int32, int64], input3: [float32], output0: [float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64]}
  MemcpyFromHost:
    - {opsets: [1, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, sequence<float32|uint8|int8|uint16|int16|int32|int64|bool|float16|float64|uint32|uint64|bfloat16>]}
  MemcpyToHost:
    - {opsets: [1, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, sequence<float32|uint8|int8|uint16|int16|int32|int64|bool|float16|float64|uint32|uint64|bfloat16>]}
  Min:
    - {opsets: [6, 7], input0: [float32]}
    - {opsets: [8, 11], input0: [float32, float64]}
    - {opsets: [12, 25], input0: [float32, uint8, int8, int32, int64, float16, float64, uint32, uint64]}
  Mish:
    - {opsets: [18, 18], widens: false}
    - {opsets: [19, 25], input0: [float32, float16], widens: false}
  Mod:
    - {opsets: [10, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64]}
  Mul:
    - {opsets: [7, 13], input0: [float32, int32, int64, float64, uint32, uint64]}
    - {opsets: [14, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64]}
  Multinomial:
    - {opsets: [7, 21], input0: [float32], output0: [int32, int64]}
  Neg:
    - {opsets: [6, 25], input0: [float32, int8, int16, int32, int64, float64]}
  NegativeLogLikelihoodLoss:
    - {opsets: [12, 21], widens: false}
    - {opsets: [22, 25], input0: [float32, float16, float64], widens: false}
  NonMaxSuppression:
    - {opsets: [10, 25]}
  NonZero:
    - {opsets: [9, 25], input0: [float32, uint8, int32, int64, bool]}
  Not:
    - {opsets: [1, 25]}
  OneHot:
    - {opsets: [9, 25], input0: [float32], input1: [float32], input2: [float32]}
    - {opsets: [9, 25], input0: [float32], input1: [int64], input2: [int64, string]}
    - {opsets: [9, 25], input0: [int32], input1: [float32, int32], input2: [float32]}
    - {opsets: [9, 25], input0: [int64], input1: [float32], input2: [float32, int32]}
    - {opsets: [9, 25], input0: [int64], input1: [int32], input2: [float32]}
    - {opsets: [9, 25], input0: [int64], input1: [int64], input2: [float32, int64, string]}
  Optional:
    - {opsets: [15, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>], output0: [optional<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>, optional<sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>>]}
  OptionalGetElement:
    - {opsets: [15, 17], input0: [optional<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>, optional<sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>>], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>]}
    - {opsets: [18, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, optional<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>, optional<sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>>, sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>]}
  OptionalHasElement:
    - {opsets: [15, 17], input0: [optional<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>, optional<sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>>]}
    - {opsets: [18, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, optional<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>, optional<sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>>, sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>]}
  Or:
    - {opsets: [7, 25]}
  PRelu:
    - {opsets: [7, 15], input0: [float32]}
    - {opsets: [16, 18], input0: [float32, int32, int64, float16, float64], widens: false}
    - {opsets: [19, 25], input0: [float32]}
  Pad:
    - {opsets: [2, 5], input0: [float32, float64], widens: false}
    - {opsets: [6, 10], input0: [float32, float64]}
    - {opsets: [11, 12], input0: [float32, uint8, int8, int32, int64, float64, uint32, uint64]}
    - {opsets: [13, 25], input0: [float32, uint8, int8, int32, int64, bool, float64, uint32, uint64]}
  ParametricSoftplus:
    - {opsets: [1, 5], input0: [float32], widens: false}
    - {opsets: [6, 9], input0: [float32]}
  Pow:
    - {opsets: [7, 11], input0: [float32, float64]}
    - {opsets: [12, 25], input0: [float32, int32, int64, float64], input1: [float32, int32, int64, float64]}
  QLinearConv:
    - {opsets: [10, 25], input0: [int8], input3: [int8], input7: [int8]}
    - {opsets: [10, 25], input0: [uint8], input3: [uint8, int8], input7: [uint8]}
  QLinearMatMul:
    - {opsets: [10, 20], input0: [int8], input3: [int8], input7: [int8]}
    - {opsets: [10, 20], input0: [uint8], input3: [uint8, int8], input7: [uint8]}
    - {opsets: [21, 25], input0: [int8], input1: [float32], input3: [int8], input7: [int8]}
    - {opsets: [21, 25], input0: [uint8], input1: [float32], input3: [uint8, int8], input7: [uint8]}
  QuantizeLinear:
    - {opsets: [10, 18], input0: [float32], input2: [int8], output0: [int8]}
    - {opsets: [10, 18], input0: [float32], input2: [uint8], output0: [uint8]}
    - {opsets: [19, 22], input0: [float32, float16], input2: [float8e4m3fn], output0: [float8e4m3fn]}
    - {opsets: [19, 22], input0: [float32, float16], input2: [float8e4m3fnuz], output0: [float8e4m3fnuz]}
    - {opsets: [19, 22], input0: [float32, float16], input2: [float8e5m2], output0: [float8e5m2]}
    - {opsets: [19, 22], input0: [float32, float16], input2: [float8e5m2fnuz], output0: [float8e5m2fnuz]}
    - {opsets: [19, 22], input0: [float32, float16], input2: [int8], output0: [int8]}
    - {opsets: [19, 22], input0: [float32, float16], input2: [uint8], output0: [uint8]}
    - {opsets: [21, 22], input0: [float32, float16], input2: [int16], output0: [int16]}
    - {opsets: [21, 22], input0: [float32, float16], input2: [int4], output0: [int4]}
    - {opsets: [21, 22], input0: [float32, float16], input2: [uint16], output0: [uint16]}
    - {opsets: [21, 22], input0: [float32, float16], input2: [uint4], output0: [uint4]}
    - {opsets: [23, 25], input0: [float32, float16], input1: [float32, float16], input2: [float8e4m3fn], output0: [float8e4m3fn]}
    - {opsets: [23, 25], input0: [float32, float16], input1: [float32, float16], input2: [float8e4m3fnuz], output0: [float8e4m3fnuz]}
    - {opsets: [23, 25], input0: [float32, float16], input1: [float32, float16], input2: [float8e5m2], output0: [float8e5m2]}
    - {opsets: [23, 25], input0: [float32, float16], input1: [float32, float16], input2: [float8e5m2fnuz], output0: [float8e5m2fnuz]}
    - {opsets: [23, 25], input0: [float32, float16], input1: [float32, float16], input2: [int16], output0: [int16]}
    - {opsets: [23, 25], input0: [float32, float16], input1: [float32, float16], input2: [int4], output0: [int4]}
    - {opsets: [23, 25], input0: [float32, float16], input1: [float32, float16], input2: [int8], output0: [int8]}
    - {opsets: [23, 25], input0: [float32, float16], input1: [float32, float16], input2: [uint16], output0: [uint16]}
    - {opsets: [23, 25], input0: [float32, float16], input1: [float32, float16], input2: [uint4], output0: [uint4]}
    - {opsets: [23, 25], input0: [float32, float16], input1: [float32, float16], input2: [uint8], output0: [uint8]}
    - {opsets: [25, 25], input0: [float32, float16], input1: [float32, float16], input2: [int2], output0: [int2]}
    - {opsets: [25, 25], input0: [float32, float16], input1: [float32, float16], input2: [uint2], output0: [uint2]}
  RMSNormalization:
    - {opsets: [23, 25], input0: [float16], input1: [float16], widens: false}
    - {opsets: [23, 25], input0: [float32], input1: [float32], widens: false}
    - {opsets: [23, 25], input0: [float64], input1: [float64], widens: false}
  RNN:
    - {opsets: [7, 25], input0: [float32]}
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
  Range:
    - {opsets: [11, 25], input0: [float32, int16, int32, int64, float64]}
  Reciprocal:
    - {opsets: [6, 25], input0: [float32, float64]}
  ReduceL1:
    - {opsets: [1, 5], input0: [float32, int32, int64, float64], widens: false}
    - {opsets: [6, 17], input0: [float32, int32, int64, float64]}
    - {opsets: [18, 25], input0: [float32, int32, int64, float16, float64], widens: false}
  ReduceL2:
    - {opsets: [1, 5], input0: [float32, int32, int64, float64], widens: false}
    - {opsets: [6, 17], input0: [float32, int32, int64, float64]}
    - {opsets: [18, 18], input0: [float32, int32, int64, float16, float64], widens: false}
    - {opsets: [19, 25], input0: [float32, int32, int64, float64]}
  ReduceLogSum:
    - {opsets: [1, 5], input0: [float32, int32, int64, float64], widens: false}
    - {opsets: [6, 17], input0: [float32, int32, int64, float64]}
    - {opsets: [18, 25], input0: [float32, int32, int64, float16, float64], widens: false}
  ReduceLogSumExp:
    - {opsets: [1, 5], input0: [float32, int32, int64, float64], widens: false}
    - {opsets: [6, 17], input0: [float32, int32, int64, float64]}
    - {opsets: [18, 18], widens: false}
    - {opsets: [19, 25], input0: [float32, int32, int64, float64]}
  ReduceMax:
    - {opsets: [1, 5], input0: [float32, int32, int64, float64], widens: false}
    - {opsets: [6, 11], input0: [float32, int32, int64, float64]}
    - {opsets: [12, 19], input0: [float32, uint8, int8, int32, int64, float64]}
    - {opsets: [20, 25], input0: [float32, uint8, int8, int32, int64, bool, float64]}
  ReduceMean:
    - {opsets: [1, 5], input0: [float32, int32, int64, float64], widens: false}
    - {opsets: [6, 25], input0: [float32, int32, int64, float64]}
  ReduceMin:
    - {opsets: [1, 5], input0: [float32, int32, int64, float64], widens: false}
    - {opsets: [6, 11], input0: [float32, int32, int64, float64]}
    - {opsets: [12, 19], input0: [float32, uint8, int8, int32, int64, float64]}
    - {opsets: [20, 25], input0: [float32, uint8, int8, int32, int64, bool, float64]}
  ReduceProd:
    - {opsets: [1, 5], input0: [float32, int32, int64, float64], widens: false}
    - {opsets: [6, 25], input0: [float32, int32, int64, float64]}
  ReduceSum:
    - {opsets: [1, 5], input0: [float32, int32, int64, float64], widens: false}
    - {opsets: [6, 25], input0: [float32, int32, int64, float64]}
  ReduceSumSquare:
    - {opsets: [1, 5], input0: [float32, int32, int64, float64], widens: false}
    - {opsets: [6, 17], input0: [float32, int32, int64, float64]}
    - {opsets: [18, 25], input0: [float32, int32, int64, float16, float64], widens: false}
  RegexFullMatch:
    - {opsets: [20, 25]}
  Relu:
    - {opsets: [6, 13], input0: [float32, float64]}
    - {opsets: [14, 17], input0: [float32, int8, int32, float64]}
    - {opsets: [18, 18], input0: [float32, int8, int32, int64, float16, float64], widens: false}
    - {opsets: [19, 25], input0: [float32, int8, int32, float64]}
  Reshape:
    - {opsets: [1, 4], input0: [float32, float16, float64]}
    - {opsets: [5, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 20], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16]}
    - {opsets: [21, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz]}
  Resize:
    - {opsets: [10, 25], input0: [float32, uint8, int8, int32]}
  ReverseSequence:
    - {opsets: [10, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
  RoiAlign:
    - {opsets: [10, 21], input0: [float32, float64]}
  RotaryEmbedding:
    - {opsets: [23, 25], input0: [float32, float16]}
  Round:
    - {opsets: [11, 25], input0: [float32, float16, float64]}
  STFT:
    - {opsets: [17, 25], input0: [float32, float64], input1: [int32, int64]}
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
    - {opsets: [19, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz]}
  Scatter:
    - {opsets: [9, 10], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64], input1: [int32, int64]}
  ScatterElements:
    - {opsets: [11, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64], input1: [int32, int64]}
    - {opsets: [13, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16], input1: [int32, int64]}
  ScatterND:
    - {opsets: [11, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16]}
  Selu:
    - {opsets: [6, 17], input0: [float32]}
    - {opsets: [18, 18], widens: false}
    - {opsets: [19, 25], input0: [float32]}
  SequenceAt:
    - {opsets: [11, 25], input0: [sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>], input1: [int32, int64], output0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16]}
  SequenceConstruct:
    - {opsets: [11, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64], output0: [sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>]}
  SequenceEmpty:
    - {opsets: [11, 25], output0: [sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>]}
  SequenceErase:
    - {opsets: [11, 25], input0: [sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>], input1: [int32, int64]}
  SequenceInsert:
    - {opsets: [11, 25], input0: [sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>], input2: [int32, int64]}
  SequenceLength:
    - {opsets: [11, 25], input0: [sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>]}
  SequenceMap:
    - {opsets: [17, 25], input0: [sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64>], widens: false}
  Shape:
    - {opsets: [1, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 20], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16]}
    - {opsets: [21, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz]}
  Shrink:
    - {opsets: [9, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64]}
  Sigmoid:
    - {opsets: [6, 25], input0: [float32, float64]}
  Sign:
    - {opsets: [9, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64]}
    - {opsets: [13, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16]}
  SimplifiedLayerNormalization:
    - {opsets: [1, 5], input0: [float32], input1: [float32], output1: [float32], widens: false}
    - {opsets: [1, 25], input0: [float16], input1: [float16], output1: [float16]}
    - {opsets: [1, 25], input0: [float64], input1: [float64], output1: [float64]}
    - {opsets: [6, 25], input0: [float32], input1: [float32], output1: [float32]}
  Sin:
    - {opsets: [7, 25], input0: [float32, float64]}
  Sinh:
    - {opsets: [9, 25], input0: [float32]}
  Size:
    - {opsets: [1, 5], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float64, uint32, uint64], widens: false}
    - {opsets: [6, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float64, uint32, uint64]}
  Slice:
    - {opsets: [1, 9], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
    - {opsets: [10, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64], input1: [int32, int64]}
    - {opsets: [13, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16], input1: [int32, int64]}
  Softmax:
    - {opsets: [1, 5], input0: [float32, float64], widens: false}
    - {opsets: [6, 12], input0: [float32, float64]}
    - {opsets: [13, 25], input0: [float32, float16, float64], widens: false}
  SoftmaxCrossEntropyLoss:
    - {opsets: [12, 12], widens: false}
    - {opsets: [13, 25], input0: [float32, float16, float64], widens: false}
  Softplus:
    - {opsets: [1, 5], input0: [float32], widens: false}
    - {opsets: [6, 17], input0: [float32]}
    - {opsets: [18, 18], widens: false}
    - {opsets: [19, 25], input0: [float32]}
  Softsign:
    - {opsets: [1, 5], input0: [float32], widens: false}
    - {opsets: [6, 17], input0: [float32]}
    - {opsets: [18, 18], widens: false}
    - {opsets: [19, 25], input0: [float32]}
  SpaceToDepth:
    - {opsets: [1, 5], input0: [float32, float64], widens: false}
    - {opsets: [6, 25], input0: [float32, float64]}
  Split:
    - {opsets: [2, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16]}
  SplitToSequence:
    - {opsets: [11, 25], input0: [float32, int32, int64, string, bool, float16, float64], input1: [int32, int64], output0: [sequence<float32|uint8|int8|uint16|int16|int32|int64|string|bool|float16|float64|uint32|uint64|bfloat16>]}
  Sqrt:
    - {opsets: [6, 25], input0: [float32, float64]}
  Squeeze:
    - {opsets: [1, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16]}
  StringConcat:
    - {opsets: [20, 25]}
  StringNormalizer:
    - {opsets: [10, 25]}
  StringSplit:
    - {opsets: [20, 25]}
  Sub:
    - {opsets: [7, 13], input0: [float32, int32, int64, float64, uint32, uint64]}
    - {opsets: [14, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64]}
  Sum:
    - {opsets: [6, 25], input0: [float32, float64]}
  Swish:
    - {opsets: [24, 24], input0: [float32, float16, float64], widens: false}
  Tan:
    - {opsets: [7, 25], input0: [float32]}
  Tanh:
    - {opsets: [6, 25], input0: [float32, float64]}
  TfIdfVectorizer:
    - {opsets: [9, 25], input0: [int32, int64, string]}
  ThresholdedRelu:
    - {opsets: [1, 5], input0: [float32], widens: false}
    - {opsets: [6, 17], input0: [float32]}
    - {opsets: [18, 18], widens: false}
    - {opsets: [19, 25], input0: [float32]}
  Tile:
    - {opsets: [6, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float64, uint32, uint64]}
  TopK:
    - {opsets: [1, 5], input0: [float32, float64], widens: false}
    - {opsets: [6, 10], input0: [float32, float64]}
    - {opsets: [11, 25], input0: [float32, int32, int64, float64]}
  Transpose:
    - {opsets: [1, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 20], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16]}
    - {opsets: [21, 24], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4]}
    - {opsets: [25, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, uint2, int2]}
  Trilu:
    - {opsets: [14, 25], input0: [float32, int64, bool, float64]}
  Unique:
    - {opsets: [11, 25], input0: [float32, int8, int64, string, float64]}
  Unsqueeze:
    - {opsets: [1, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 25], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16]}
  Upsample:
    - {opsets: [7, 9], input0: [float32, uint8, int8, int32]}
  Where:
    - {opsets: [9, 25], input1: [float32, uint8, int32, int64, string, float64]}
  Xor:
    - {opsets: [7, 25]}
  ai.onnx.ml.ArrayFeatureExtractor:
    - {opsets: [1, 5], input0: [float32, int32, int64, string, float64]}
  ai.onnx.ml.Binarizer:
    - {opsets: [1, 5], input0: [float32]}
  ai.onnx.ml.CastMap:
    - {opsets: [1, 5], input0: ['map<int64,float32|string>'], output0: [float32, int64, string]}
  ai.onnx.ml.CategoryMapper:
    - {opsets: [1, 5], input0: [int64, string], output0: [int64, string]}
  ai.onnx.ml.DictVectorizer:
    - {opsets: [1, 5], input0: ['map<int64,float32>', 'map<string,float32>'], output0: [float32]}
    - {opsets: [1, 5], input0: ['map<int64,float64>', 'map<string,float64>'], output0: [float64]}
    - {opsets: [1, 5], input0: ['map<int64,string>'], output0: [string]}
    - {opsets: [1, 5], input0: ['map<string,int64>'], output0: [int64]}
  ai.onnx.ml.FeatureVectorizer:
    - {opsets: [1, 5], input0: [float32, int32, int64, float64]}
  ai.onnx.ml.Imputer:
    - {opsets: [1, 5], input0: [float32, int64]}
  ai.onnx.ml.LabelEncoder:
    - {opsets: [1, 1], input0: [int64, string], output0: [int64, string]}
    - {opsets: [2, 3], input0: [float32, int64, string], output0: [float32, int64, string]}
    - {opsets: [4, 5], input0: [float32], output0: [float32, int64, string]}
    - {opsets: [4, 5], input0: [float64], output0: [int64, string, float64]}
    - {opsets: [4, 5], input0: [int64], output0: [float32, int64, string, float64]}
    - {opsets: [4, 5], input0: [string], output0: [float32, int16, int64, string, float64]}
  ai.onnx.ml.LinearClassifier:
    - {opsets: [1, 5], input0: [float32, int32, int64, float64], output0: [int64, string]}
  ai.onnx.ml.LinearRegressor:
    - {opsets: [1, 5], input0: [float32]}
  ai.onnx.ml.Normalizer:
    - {opsets: [1, 5], input0: [float32, int32, int64, float64]}
  ai.onnx.ml.OneHotEncoder:
    - {opsets: [1, 5], input0: [float32, int64, string, float64]}
  ai.onnx.ml.SVMClassifier:
    - {opsets: [1, 5], input0: [float32, int32, int64, float64], output0: [int64, string]}
  ai.onnx.ml.SVMRegressor:
    - {opsets: [1, 5], input0: [float32]}
  ai.onnx.ml.Scaler:
    - {opsets: [1, 5], input0: [float32, int32, int64, float64]}
  ai.onnx.ml.TreeEnsemble:
    - {opsets: [5, 5], input0: [float32, float64]}
  ai.onnx.ml.TreeEnsembleClassifier:
    - {opsets: [1, 4], input0: [float32, int32, int64, float64], output0: [int64, string]}
  ai.onnx.ml.TreeEnsembleRegressor:
    - {opsets: [1, 4], input0: [float32, float64]}
  ai.onnx.ml.ZipMap:
    - {opsets: [1, 5], output0: ['sequence<map<int64,float32>>', 'sequence<map<string,float32>>']}
  com.microsoft.Attention:
    - {opsets: [1, 1], input0: [float32]}
  com.microsoft.AttnLSTM:
    - {opsets: [1, 1], input0: [float32, float64]}
  com.microsoft.BeamSearch:
    - {opsets: [1, 1], input5: [float32], input6: [float32], output1: [float32], output2: [float32], widens: false}
  com.microsoft.BiasGelu:
    - {opsets: [1, 1], input0: [float32]}
  com.microsoft.BifurcationDetector:
    - {opsets: [1, 1]}
  com.microsoft.CDist:
    - {opsets: [1, 1], input0: [float32, float64]}
  com.microsoft.ConvTransposeWithDynamicPads:
    - {opsets: [1, 1], input0: [float32]}
  com.microsoft.CropAndResize:
    - {opsets: [1, 1], input0: [float32]}
  com.microsoft.DecoderMaskedMultiHeadAttention:
    - {opsets: [1, 1], input0: [float32]}
  com.microsoft.DequantizeLinear:
    - {opsets: [1, 1], input0: [uint8, int8, uint16, int16, int32, uint4, int4], input1: [float32]}
  com.microsoft.DynamicQuantizeLSTM:
    - {opsets: [1, 1], input1: [uint8, int8]}
  com.microsoft.DynamicQuantizeMatMul:
    - {opsets: [1, 1], input1: [uint8, int8]}
  com.microsoft.DynamicTimeWarping:
    - {opsets: [1, 1]}
  com.microsoft.EmbedLayerNormalization:
    - {opsets: [1, 1], input2: [float32]}
  com.microsoft.ExpandDims:
    - {opsets: [1, 1], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64]}
  com.microsoft.FastGelu:
    - {opsets: [1, 1], input0: [float32, float16, float64], widens: false}
  com.microsoft.FusedConv:
    - {opsets: [1, 1], input0: [float32]}
  com.microsoft.FusedGemm:
    - {opsets: [1, 1], input0: [float32]}
  com.microsoft.FusedMatMul:
    - {opsets: [1, 1], input0: [float32]}
  com.microsoft.GatherBlockQuantized:
    - {opsets: [1, 1], input0: [uint8, uint4, int4], input1: [int32, int64], input2: [float32, float16]}
  com.microsoft.GatherND:
    - {opsets: [1, 1], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64], input1: [int32, int64]}
  com.microsoft.Gelu:
    - {opsets: [1, 1], input0: [float32, float16], widens: false}
  com.microsoft.GreedySearch:
    - {opsets: [1, 1]}
  com.microsoft.GridSample:
    - {opsets: [1, 1], input0: [float32], output0: [float32]}
  com.microsoft.GroupQueryAttention:
    - {opsets: [1, 1], input0: [float32, float16]}
  com.microsoft.Inverse:
    - {opsets: [1, 1], input0: [float32, float16, float64]}
  com.microsoft.MatMulBnb4:
    - {opsets: [1, 1], input0: [float32]}
  com.microsoft.MatMulFpQ4:
    - {opsets: [1, 1]}
  com.microsoft.MatMulInteger16:
    - {opsets: [1, 1], input0: [int16], input1: [int16], output0: [int32]}
  com.microsoft.MatMulIntegerToFloat:
    - {opsets: [1, 1], input0: [int8], input1: [int8], input2: [float32]}
    - {opsets: [1, 1], input0: [uint8], input1: [uint8, int8], input2: [float32]}
  com.microsoft.MatMulNBits:
    - {opsets: [1, 1], input0: [float16], input3: [uint8, float16]}
    - {opsets: [1, 1], input0: [float32], input3: [float32, uint8]}
  com.microsoft.MaxpoolWithMask:
    - {opsets: [1, 1]}
  com.microsoft.MoE:
    - {opsets: [1, 1], input0: [float32]}
  com.microsoft.MultiHeadAttention:
    - {opsets: [1, 1], input0: [float32]}
  com.microsoft.MurmurHash3:
    - {opsets: [1, 1], input0: [float32, int32, int64, string, float64, uint32, uint64], output0: [int32, uint32]}
  com.microsoft.NGramRepeatBlock:
    - {opsets: [1, 1]}
  com.microsoft.NhwcMaxPool:
    - {opsets: [1, 1], input0: [uint8, int8]}
  com.microsoft.Pad:
    - {opsets: [1, 1], input0: [float32]}
  com.microsoft.QAttention:
    - {opsets: [1, 1], input0: [uint8], input1: [uint8, int8], input2: [float32]}
  com.microsoft.QEmbedLayerNormalization:
    - {opsets: [1, 1]}
  com.microsoft.QGemm:
    - {opsets: [1, 1], input0: [int8], input3: [int8], input8: [int8], output0: [float32, int8]}
    - {opsets: [1, 1], input0: [uint8], input3: [uint8, int8], input8: [uint8], output0: [float32, uint8]}
  com.microsoft.QLinearAdd:
    - {opsets: [1, 1], input0: [uint8, int8]}
  com.microsoft.QLinearAveragePool:
    - {opsets: [1, 1]}
  com.microsoft.QLinearConcat:
    - {opsets: [1, 1]}
  com.microsoft.QLinearConv:
    - {opsets: [1, 1], input0: [int8], input3: [int8], input7: [int8]}
    - {opsets: [1, 1], input0: [uint8], input3: [uint8, int8], input7: [uint8]}
  com.microsoft.QLinearGlobalAveragePool:
    - {opsets: [1, 1]}
  com.microsoft.QLinearLeakyRelu:
    - {opsets: [1, 1], input0: [uint8, int8]}
  com.microsoft.QLinearMul:
    - {opsets: [1, 1], input0: [uint8, int8]}
  com.microsoft.QLinearSigmoid:
    - {opsets: [1, 1], input0: [uint8, int8]}
  com.microsoft.QLinearSoftmax:
    - {opsets: [1, 1], input0: [uint8, int8]}
  com.microsoft.QLinearWhere:
    - {opsets: [1, 1], input1: [uint8, int8]}
  com.microsoft.QMoE:
    - {opsets: [1, 1], input0: [float16], input3: [float16]}
    - {opsets: [1, 1], input0: [float32], input3: [float32]}
  com.microsoft.QuantizeLinear:
    - {opsets: [1, 1], input0: [float32], input2: [int16], output0: [int16]}
    - {opsets: [1, 1], input0: [float32], input2: [int4], output0: [int4]}
    - {opsets: [1, 1], input0: [float32], input2: [int8], output0: [int8]}
    - {opsets: [1, 1], input0: [float32], input2: [uint16], output0: [uint16]}
    - {opsets: [1, 1], input0: [float32], input2: [uint4], output0: [uint4]}
    - {opsets: [1, 1], input0: [float32], input2: [uint8], output0: [uint8]}
  com.microsoft.QuickGelu:
    - {opsets: [1, 1], input0: [float32, float16, float64], widens: false}
  com.microsoft.Range:
    - {opsets: [1, 1], input0: [float32, int16, int32, int64, float64]}
  com.microsoft.RotaryEmbedding:
    - {opsets: [1, 1], input0: [float32, float16]}
  com.microsoft.SampleOp:
    - {opsets: [1, 1], input0: [float32]}
  com.microsoft.Sampling:
    - {opsets: [1, 1]}
  com.microsoft.SkipLayerNormalization:
    - {opsets: [1, 1], input0: [float32, float16]}
  com.microsoft.SkipSimplifiedLayerNormalization:
    - {opsets: [1, 1], input0: [float32, float16]}
  com.microsoft.SparseAttention:
    - {opsets: [1, 1], input0: [float32, float16]}
  com.microsoft.SparseToDenseMatMul:
    - {opsets: [1, 1], input0: [float32, int32, int64, float64, uint32, uint64], input1: [float32, int32, int64, float64, uint32, uint64]}
  com.microsoft.Tokenizer:
    - {opsets: [1, 1]}
  com.microsoft.TransposeMatMul:
    - {opsets: [1, 1], input0: [float32]}
  com.microsoft.Trilu:
    - {opsets: [1, 1], input0: [float32, int64, float64]}
  com.microsoft.UnfoldTensor:
    - {opsets: [1, 1], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16]}
  com.microsoft.Unique:
    - {opsets: [1, 1], input0: [float32]}
  com.microsoft.WhisperBeamSearch:
    - {opsets: [1, 1], input5: [float32], input6: [float32], input14: [float32], output1: [float32], output2: [float32], output4: [float32], widens: false}
  com.microsoft.WordConvEmbedding:
    - {opsets: [1, 1]}
  com.microsoft.nchwc.AveragePool:
    - {opsets: [1, 1]}
  com.microsoft.nchwc.Conv:
    - {opsets: [1, 1]}
  com.microsoft.nchwc.GlobalAveragePool:
    - {opsets: [1, 1]}
  com.microsoft.nchwc.GlobalMaxPool:
    - {opsets: [1, 1]}
  com.microsoft.nchwc.MaxPool:
    - {opsets: [1, 1]}
  com.microsoft.nchwc.ReorderInput:
    - {opsets: [1, 1]}
  com.microsoft.nchwc.ReorderOutput:
    - {opsets: [1, 1]}
  com.microsoft.nchwc.Upsample:
    - {opsets: [1, 1]}
