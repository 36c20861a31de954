# tools/generate/probe_runtime.py writes `operators` and the loader's habits under `runtime`, and keeps the rest.
# The dtypes and limits are from running small models. It checks neither the IR version nor the opset.
# The types below 8 bits and the float8 types were tried as input, output and cast constant, not in arithmetic.
name: openvino-2026.4
description: OpenVINO's ONNX frontend and CPU plugin
runtime:
  version: OpenVINO 2026.4.0
  evidence: probed, and compared with the runtime
  interface_containers: []
  tolerates: [node-order, weight-declaration, repeated-weight, early-type, unknown-attribute, missing-import]
  refuses: [node-order, untyped-input, shapeless-input, function-call]
dtypes:
  supported: [float32, float16, bfloat16, int8, uint8, int16, uint16, int32, bool, int4, uint4, float8e4m3fn,
              float8e5m2, float4e2m1, float8e8m0]
  only:
    string: [input, output]
  converted:
    float64: {to: float32, overflow: clamp}
    int64: {to: int32, overflow: clamp}
    uint32: {to: int32, overflow: clamp}
    uint64: {to: int32, overflow: clamp}
containers: [sequence]
limits:
  rank: 32
operators:
  '*': none
  ai.onnx.ATen: unknown
  Abs: any
  Acos: any
  Acosh: any
  Add: any
  Affine: unknown
  AffineGrid:
    - {opsets: [20, 2147483647], input0: [float32]}
  And: any
  ArgMax:
    - {input0: {ranked: false}, refused: "export the model with fixed shapes, and fold the If before the node away"}
  ArgMin:
    - {input0: {ranked: false}, refused: "export the model with fixed shapes, and fold the If before the node away"}
  Asin: any
  Asinh: any
  Atan: any
  Atanh: any
  Attention:
    - {opsets: [23, 2147483647], input3: [float32, bool, float16, float64, bfloat16]}
    - {input0: {ranked: false}, refused: "export the model with fixed shapes, and fold the If before the node away"}
    - {input0: {types: [float32]}, input3: {types: [bfloat16]}, refused: "use float32 for 'attn_mask'"}
    - {output1: [], output2: {types: [float32]}, refused: "do without the output 'present_value'"}
    - {output2: [], output1: {types: [float32]}, refused: "do without the output 'present_key'"}
  AveragePool: any
  BatchNormalization:
    - {opsets: [1, 5], known: false}
    - {opsets: [6, 2147483647]}
  BitShift: any
  BitwiseAnd: any
  BitwiseNot: any
  BitwiseOr: any
  BitwiseXor: any
  BlackmanWindow:
    - {input0: {ranked: false}, refused: "export the model with fixed shapes, and fold the If before the node away"}
  Cast:
    - {opsets: [1, 5], known: false}
    - {opsets: [6, 8]}
    - {opsets: [9, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64], output0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 18], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16], output0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16]}
    - {opsets: [19, 20], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e5m2], output0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e5m2]}
    - {opsets: [21, 22], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e5m2, uint4, int4], output0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e5m2, uint4, int4]}
    - {opsets: [23, 23], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e5m2, uint4, int4, float4e2m1], output0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e5m2, uint4, int4, float4e2m1]}
    - {opsets: [24, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e5m2, uint4, int4, float4e2m1, float8e8m0], output0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e5m2, uint4, int4, float4e2m1, float8e8m0]}
    - {opsets: [1, 12], input0: {ranked: false}, refused: "export the model with fixed shapes, and fold the If before the node away"}
  CastLike:
    - {opsets: [15, 18], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16], input1: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16]}
    - {opsets: [19, 20], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e5m2], input1: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e5m2]}
    - {opsets: [21, 22], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e5m2, uint4, int4], input1: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e5m2, uint4, int4]}
    - {opsets: [23, 23], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e5m2, uint4, int4, float4e2m1], input1: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e5m2, uint4, int4, float4e2m1]}
    - {opsets: [24, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e5m2, uint4, int4, float4e2m1, float8e8m0], input1: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16, float8e4m3fn, float8e5m2, uint4, int4, float4e2m1, float8e8m0]}
  Ceil: any
  Celu: any
  CenterCropPad:
    - {opsets: [18, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16]}
  Clip: any
  Col2Im: any
  Compress: any
  Concat: any
  ConcatFromSequence: any
  ConstantOfShape: any
  Conv:
    - {input0: {ranked: false}, refused: "export the model with fixed shapes, and fold the If before the node away"}
    - {input1: {static: false}, refused: "export the model with fixed shapes"}
  ConvInteger:
    - {input0: {ranked: false}, refused: "export the model with fixed shapes, and fold the If before the node away"}
    - {input1: {static_but_batch: false}, refused: "export the model with fixed shapes; the batch may stay dynamic"}
    - {input2: [], input3: {stored: true}, refused: "give the node its input 'x_zero_point'"}
  ConvTranspose:
    - {input1: {static: false}, refused: "export the model with fixed shapes"}
  Cos: any
  Cosh: any
  Crop: unknown
  CumSum: any
  DFT:
    - {opsets: [17, 2147483647], input0: [float32, float16, bfloat16]}
    - {input0: {rank: [2]}, refused: "reshape 'input' to rank 3"}
  ai.onnx.DeformableConv2D: unknown
  DepthToSpace:
    - {input0: {ranked: false}, refused: "export the model with fixed shapes, and fold the If before the node away"}
  DequantizeLinear:
    - {input0: {ranked: false}, input1: {rank: [4]}, refused: "export the model with fixed shapes, and fold the If before the node away"}
  ai.onnx.DetectionOutput: unknown
  Div: any
  Dropout:
    - {opsets: [7, 2147483647]}
    - {input2: {from_data: true}, refused: "make 'training_mode' a constant"}
    - {input2: {values: [1]}, refused: "give 'training_mode' the other value"}
  DynamicQuantizeLinear: any
  Einsum:
    - {input0: {ranked: false}, refused: "export the model with fixed shapes, and fold the If before the node away"}
  Elu: any
  Equal:
    - {opsets: [1, 18]}
    - {opsets: [19, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16]}
  Erf: any
  Exp: any
  Expand:
    - {opsets: [8, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16]}
    - {input1: {rank: [0]}, refused: "reshape 'shape' to rank 1"}
  ai.onnx.ExperimentalDetectronDetectionOutput: unknown
  ai.onnx.ExperimentalDetectronGenerateProposalsSingleImage: unknown
  ai.onnx.ExperimentalDetectronGroupNorm: unknown
  ai.onnx.ExperimentalDetectronPriorGridGenerator: unknown
  ai.onnx.ExperimentalDetectronROIFeatureExtractor: unknown
  ai.onnx.ExperimentalDetectronTopKROIs: unknown
  EyeLike: any
  ai.onnx.FakeQuantize: unknown
  Flatten: any
  Floor: any
  GRU: any
  Gather: any
  GatherElements:
    - {opsets: [11, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16]}
  GatherND:
    - {opsets: [11, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16]}
  Gelu: any
  Gemm: any
  ai.onnx.GenerateProposals: unknown
  GlobalAveragePool: any
  GlobalLpPool: any
  GlobalMaxPool: any
  Greater: any
  GreaterOrEqual: any
  GridSample:
    - {opsets: [16, 21], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
    - {opsets: [22, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16]}
    - {input0: {rank: [5]}, refused: "reshape 'X' to rank 4"}
  ai.onnx.GroupNorm: unknown
  GroupNormalization:
    - {opsets: [18, 20], input0: [float32, float16, float64]}
    - {opsets: [21, 2147483647]}
    - {input1: {rank: [0]}, refused: "reshape 'scale' to rank 1"}
    - {opsets: [21, 2147483647], input1: {rank: [2]}, refused: "reshape 'scale' to rank 1"}
  HammingWindow:
    - {input0: {ranked: false}, refused: "export the model with fixed shapes, and fold the If before the node away"}
  HannWindow:
    - {input0: {ranked: false}, refused: "export the model with fixed shapes, and fold the If before the node away"}
  HardSigmoid: any
  HardSwish: any
  Hardmax: any
  Identity: any
  If: any
  ImageScaler: unknown
  InstanceNormalization:
    - {input0: {ranked: false}, refused: "export the model with fixed shapes, and fold the If before the node away"}
  IsInf:
    - {opsets: [10, 19]}
    - {opsets: [20, 2147483647], input0: [float32, float16, float64, bfloat16]}
  IsNaN:
    - {opsets: [9, 19]}
    - {opsets: [20, 2147483647], input0: [float32, float16, float64, bfloat16]}
  LRN: any
  LSTM: any
  LayerNormalization: any
  LeakyRelu: any
  Less: any
  LessOrEqual: any
  Log: any
  LogSoftmax:
    - {input0: {ranked: false}, refused: "export the model with fixed shapes, and fold the If before the node away"}
  Loop: any
  LpNormalization:
    - {input0: {ranked: false}, refused: "export the model with fixed shapes, and fold the If before the node away"}
  LpPool:
    - {opsets: [1, 1], known: false}
    - {opsets: [2, 2147483647]}
    - {attributes: {p: [0]}, refused: "use another 'p'"}
  MatMul: any
  MatMulInteger:
    - {input2: [], input3: {from_data: true}, refused: "give the node its input 'a_zero_point'"}
    - {input2: [], input3: {stored: true}, refused: "give the node its input 'a_zero_point'"}
  Max: any
  MaxPool:
    - {input0: {ranked: false}, refused: "export the model with fixed shapes, and fold the If before the node away"}
  MaxRoiPool:
    - {opsets: [1, 21]}
    - {opsets: [22, 2147483647], input0: [float32, float16, float64]}
    - {input1: {static_but_batch: false}, refused: "export the model with fixed shapes; the batch may stay dynamic"}
  Mean: any
  MeanVarianceNormalization:
    - {opsets: [1, 8], input0: {rank: [6]}, refused: "reshape 'input' to rank 4"}
  Min: any
  Mish: any
  Mod: any
  Mul: any
  Multinomial: any
  Neg: any
  NegativeLogLikelihoodLoss:
    - {attributes: {ignore_index: {not: []}}, refused: "do without 'ignore_index'"}
  NonMaxSuppression: any
  NonZero:
    - {opsets: [9, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16]}
  ai.onnx.Normalize: unknown
  Not: any
  OneHot: any
  Or: any
  PRelu: any
  Pad:
    - {opsets: [1, 1], known: false}
    - {opsets: [2, 2147483647]}
    - {attributes: {mode: [wrap]}, refused: "use another 'mode', such as constant"}
    - {input0: {ranked: false}, refused: "export the model with fixed shapes, and fold the If before the node away"}
  Pow: any
  ai.onnx.PriorBox: unknown
  ai.onnx.PriorBoxClustered: unknown
  QLinearConv:
    - {input0: {ranked: false}, refused: "export the model with fixed shapes, and fold the If before the node away"}
    - {input3: {static: false}, refused: "export the model with fixed shapes"}
  QLinearMatMul:
    - {input0: {rank: [1]}, refused: "reshape 'a' to rank 2"}
    - {input0: {ranked: false}, refused: "export the model with fixed shapes, and fold the If before the node away"}
  QuantizeLinear:
    - {opsets: [10, 22]}
    - {opsets: [23, 2147483647], input2: [uint8, int8, uint16, int16, float8e4m3fn, float8e5m2, uint4, int4], output0: [uint8, int8, uint16, int16, float8e4m3fn, float8e5m2, uint4, int4]}
  RMSNormalization: any
  RNN: any
  RandomNormal: any
  RandomNormalLike: any
  RandomUniform:
    - {opsets: [1, 2147483647], output0: [float32]}
  RandomUniformLike:
    - {opsets: [1, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, uint32, uint64], output0: [float32]}
  Range: any
  Reciprocal: any
  ReduceL1:
    - {input0: {rank: [0]}, attributes: {axes: {min: 2}}, refused: "reshape 'data' to rank 3"}
  ReduceL2:
    - {input0: {rank: [0]}, attributes: {axes: {min: 2}}, refused: "reshape 'data' to rank 3"}
    - {opsets: [1, 12], input0: [bfloat16], refused: "cast to float32 first"}
  ReduceLogSum:
    - {input1: {from_data: true, rank: [2]}, refused: "reshape 'axes' to rank 1"}
    - {input1: {static: false}, refused: "export the model with fixed shapes"}
  ReduceLogSumExp:
    - {input0: {rank: [0]}, attributes: {axes: {not: []}}, refused: "reshape 'data' to rank 3"}
  ReduceMax:
    - {opsets: [1, 11]}
    - {opsets: [12, 12], input0: [float32, int32, int64, float16, float64, uint32, uint64]}
    - {opsets: [13, 2147483647]}
    - {input0: {rank: [0]}, attributes: {axes: {not: []}}, refused: "reshape 'data' to rank 3"}
    - {opsets: [1, 11], input0: [int8], refused: "cast to float32 first"}
    - {opsets: [1, 11], input0: [uint8], refused: "cast to float32 first"}
    - {opsets: [1, 12], input0: [bfloat16], refused: "cast to float32 first"}
    - {opsets: [1, 19], input0: [bool], refused: "cast to float32 first"}
  ReduceMean:
    - {input0: {rank: [0]}, attributes: {axes: {not: []}}, refused: "reshape 'data' to rank 3"}
    - {opsets: [1, 12], input0: [bfloat16], refused: "cast to float32 first"}
  ReduceMin:
    - {opsets: [1, 11]}
    - {opsets: [12, 12], input0: [float32, int32, int64, float16, float64, uint32, uint64]}
    - {opsets: [13, 2147483647]}
    - {input0: {rank: [0]}, attributes: {axes: {not: []}}, refused: "reshape 'data' to rank 3"}
    - {opsets: [1, 11], input0: [int8], refused: "cast to float32 first"}
    - {opsets: [1, 11], input0: [uint8], refused: "cast to float32 first"}
    - {opsets: [1, 12], input0: [bfloat16], refused: "cast to float32 first"}
    - {opsets: [1, 19], input0: [bool], refused: "cast to float32 first"}
  ReduceProd:
    - {opsets: [1, 12], input0: [bfloat16], refused: "cast to float32 first"}
  ReduceSum:
    - {input0: {rank: [0]}, attributes: {axes: {not: []}}, refused: "reshape 'data' to rank 3"}
    - {opsets: [1, 12], input0: [bfloat16], refused: "cast to float32 first"}
  ReduceSumSquare:
    - {input0: {rank: [0]}, attributes: {axes: {not: []}}, refused: "reshape 'data' to rank 3"}
    - {opsets: [1, 12], input0: [bfloat16], refused: "cast to float32 first"}
  Relu: any
  Reshape: any
  Resize:
    - {opsets: [10, 12], input0: [float32, uint8, int8, int32, int64, float16, float64]}
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, int32, int64, float16, float64, bfloat16]}
    - {attributes: {coordinate_transformation_mode: [half_pixel_symmetric, tf_crop_and_resize]}, refused: "use another 'coordinate_transformation_mode', such as half_pixel"}
    - {input1: {rank: [2]}, input2: {rank: [2]}, refused: "reshape 'roi' to rank 1"}
  ReverseSequence:
    - {opsets: [10, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
    - {input0: {ranked: false}, refused: "export the model with fixed shapes, and fold the If before the node away"}
  RoiAlign:
    - {input1: {static_but_batch: false}, refused: "export the model with fixed shapes; the batch may stay dynamic"}
  RotaryEmbedding:
    - {input0: {ranked: false}, refused: "export the model with fixed shapes, and fold the If before the node away"}
  Round: any
  STFT:
    - {input0: {rank: [2]}, input1: {rank: [1, 2]}, refused: "reshape 'frame_step' to rank 0"}
    - {input0: {ranked: false}, refused: "export the model with fixed shapes, and fold the If before the node away"}
    - {input1: {from_data: true}, attributes: {onesided: [0]}, refused: "use another 'onesided'"}
    - {input2: [], input0: {rank: [2]}, refused: "give the node its input 'window'"}
    - {input2: {stored: true}, attributes: {onesided: [0]}, refused: "use another 'onesided'"}
    - {input3: [], input0: {rank: [2]}, refused: "give the node its input 'frame_length'"}
    - {input3: [], input1: {from_data: true}, refused: "make 'frame_step' a constant"}
    - {input0: {rank: [3], static: false}, refused: "export the model with fixed shapes"}
  Scan: any
  Scatter:
    - {opsets: [9, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
  ScatterElements:
    - {opsets: [11, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16]}
  ScatterND:
    - {opsets: [11, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16]}
  Selu: any
  SequenceAt:
    - {input1: {rank: [1, 2]}, refused: "reshape 'position' to rank 0"}
  SequenceConstruct: any
  SequenceEmpty: any
  SequenceErase:
    - {input1: {rank: [1, 2]}, refused: "reshape 'position' to rank 0"}
  SequenceInsert:
    - {input2: {from_data: true}, refused: "make 'position' a constant"}
  SequenceLength: any
  Shape: any
  Shrink: any
  Sigmoid: any
  Sign: any
  SimplifiedLayerNormalization:
    - {attributes: {axis: [0, 1]}, refused: "use another 'axis'"}
  Sin: any
  Sinh: any
  Size: any
  Slice: any
  Softmax:
    - {opsets: [11, 2147483647], input0: {ranked: false}, refused: "export the model with fixed shapes, and fold the If before the node away"}
  SoftmaxCrossEntropyLoss: any
  Softplus: any
  Softsign: any
  SpaceToDepth:
    - {input0: {ranked: false}, refused: "export the model with fixed shapes, and fold the If before the node away"}
  Split: any
  SplitToSequence:
    - {input0: {ranked: false}, refused: "export the model with fixed shapes, and fold the If before the node away"}
    - {input1: {from_data: true, rank: [0]}, refused: "reshape 'split' to rank 1"}
    - {input1: {from_data: true}, attributes: {axis: [1]}, refused: "make 'split' a constant"}
    - {input1: {rank: [2]}, refused: "reshape 'split' to rank 1"}
    - {input0: {static: false}, input1: {rank: [0]}, known: false, refused: "it is refused if the axis that it works along is dynamic: fix that size"}
  Sqrt: any
  Squeeze: any
  Sub: any
  Sum: any
  Swish: any
  Tan: any
  Tanh: any
  ThresholdedRelu: any
  Tile:
    - {opsets: [1, 5], known: false}
    - {opsets: [6, 12], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
    - {opsets: [13, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16]}
  TopK: any
  Transpose:
    - {input0: {ranked: false}, attributes: {perm: {not: []}}, refused: "export the model with fixed shapes, and fold the If before the node away"}
  Trilu:
    - {opsets: [14, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16]}
    - {input0: {elements: [0], stored: true}, refused: "fold the node away, or feed 'input' as an input"}
  Unique:
    - {opsets: [11, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
  Unsqueeze:
    - {input1: {from_data: true}, refused: "make 'axes' a constant"}
  Upsample:
    - {opsets: [1, 6], known: false}
    - {opsets: [7, 2147483647], input0: [float32, uint8, int8, int32, int64, float16, float64]}
    - {opsets: [1, 8], input0: {ranked: false}, refused: "export the model with fixed shapes, and fold the If before the node away"}
  Where:
    - {opsets: [9, 15], input1: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64]}
    - {opsets: [16, 2147483647], input1: [float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16]}
  Xor: any
  ai.onnx.ml.Normalizer: any
  com.microsoft.Attention: any
  com.microsoft.BiasAdd: any
  com.microsoft.BiasGelu: any
  com.microsoft.BifurcationDetector: unknown
  com.microsoft.DequantizeLinear: any
  com.microsoft.DynamicQuantizeLSTM: unknown
  com.microsoft.DynamicQuantizeMatMul: any
  com.microsoft.EmbedLayerNormalization:
    - {attributes: {epsilon: []}, refused: "state 'epsilon'"}
    - {input0: {ranked: false}, refused: "export the model with fixed shapes, and fold the If before the node away"}
    - {output2: {types: [float32]}, refused: "do without the output 'embedding_sum'"}
  com.microsoft.FastGelu:
    - {opsets: [1, 2147483647], input0: [float32, float16, bfloat16]}
  com.microsoft.FusedConv:
    - {input0: {ranked: false}, refused: "export the model with fixed shapes, and fold the If before the node away"}
    - {input1: {static: false}, refused: "export the model with fixed shapes"}
  com.microsoft.FusedGemm: any
  com.microsoft.FusedMatMul: any
  com.microsoft.GatherBlockQuantized: unknown
  com.microsoft.GatherND: unknown
  com.microsoft.Gelu: any
  com.microsoft.GroupNorm: unknown
  com.microsoft.GroupQueryAttention:
    - {opsets: [1, 2147483647], input0: [float32, float16], input3: [float32, float16], input4: [float32, float16]}
  com.microsoft.MatMulIntegerToFloat: any
  com.microsoft.MatMulNBits:
    - {opsets: [1, 2147483647], input0: [float32, float16]}
    - {input1: {from_data: true}, refused: "make 'B' a constant"}
    - {input1: {rank: [0, 1, 2]}, refused: "reshape 'B' to rank 3"}
  com.microsoft.MultiHeadAttention: any
  com.microsoft.Pad: unknown
  com.microsoft.QLinearAdd: any
  com.microsoft.QLinearAveragePool:
    - {input0: {ranked: false}, refused: "export the model with fixed shapes, and fold the If before the node away"}
    - {input4: [], refused: "give the node its input 'y_zero_point'"}
  com.microsoft.QLinearConcat:
    - {opsets: [1, 2147483647], input2: [float32, uint8]}
  com.microsoft.QLinearLeakyRelu: unknown
  com.microsoft.QLinearMul: any
  com.microsoft.QLinearReduceMean: unknown
  com.microsoft.QLinearSigmoid: any
  com.microsoft.QLinearSoftmax: any
  com.microsoft.QLinearWhere: unknown
  com.microsoft.QuantizeLinear: any
  com.microsoft.QuickGelu:
    - {opsets: [1, 2147483647], input0: [float32]}
  com.microsoft.Range: unknown
  com.microsoft.RotaryEmbedding: unknown
  com.microsoft.SkipLayerNormalization: any
  com.microsoft.SkipSimplifiedLayerNormalization: any
  com.microsoft.Trilu: unknown
  mmdeploy.MMCVRoIAlignRotated: unknown
  mmdeploy.NMSRotated: unknown
  org.openvinotoolkit.DeformableConv2D: unknown
  org.openvinotoolkit.DetectionOutput: unknown
  org.openvinotoolkit.ExperimentalDetectronDetectionOutput: unknown
  org.openvinotoolkit.ExperimentalDetectronGenerateProposalsSingleImage: unknown
  org.openvinotoolkit.ExperimentalDetectronGroupNorm: unknown
  org.openvinotoolkit.ExperimentalDetectronPriorGridGenerator: unknown
  org.openvinotoolkit.ExperimentalDetectronROIFeatureExtractor: unknown
  org.openvinotoolkit.ExperimentalDetectronTopKROIs: unknown
  org.openvinotoolkit.FakeQuantize: unknown
  org.openvinotoolkit.GenerateProposals: unknown
  org.openvinotoolkit.GroupNorm: unknown
  org.openvinotoolkit.Normalize: unknown
  org.openvinotoolkit.PriorBox: unknown
  org.openvinotoolkit.PriorBoxClustered: unknown
  org.openvinotoolkit.Swish: unknown
  org.pytorch.aten.adaptive_avg_pool2d: unknown
