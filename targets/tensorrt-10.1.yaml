# From the parser's documentation and source at onnx-tensorrt 96e781103cfc, and the headers of TensorRT 10.1.
# The opset range is the documented one: the parser only warns below 7.
# A uint8 zero point parses with a warning, but is read as int8, which changes the range; so uint8 Q/DQ is refused here.
name: tensorrt-10.1
description: NVIDIA TensorRT, through its ONNX parser
runtime:
  version: TensorRT 10.1
  evidence: read from its docs and source; never run
dtypes:
  supported: [float32, float16, bfloat16, int32, int64, bool]
  only:
    uint8: [input, output]
    int8: [quantized]
    int4: [quantized]
    float8e4m3fn: [quantized]
  converted:
    float64: {to: float32, overflow: clamp}
containers: []
limits:
  opsets: {ai.onnx: [9, 20]}
  rank: 8
  tensor_elements: 2147483647
operators:
  # NVIDIA gives one list per operator, for its data operand. Constant is left out, as it is a weight.
  '*': none  # looked up as a plugin; without one the parse fails
  Abs: [float32, float16, bfloat16, int32, int64]
  Acos: [float32, float16, bfloat16]
  Acosh: [float32, float16, bfloat16]
  Add: [float32, float16, bfloat16, int32, int64]
  AffineGrid: none
  And: [bool]
  ArgMax: [float32, float16, bfloat16, int32, int64]
  ArgMin: [float32, float16, bfloat16, int32, int64]
  Asin: [float32, float16, bfloat16]
  Asinh: [float32, float16, bfloat16]
  Atan: [float32, float16, bfloat16]
  Atanh: [float32, float16, bfloat16]
  AveragePool: [float32, float16, bfloat16]
  BatchNormalization: [float32, float16, bfloat16]
  Bernoulli: none
  BitShift: none
  BitwiseAnd: none
  BitwiseNot: none
  BitwiseOr: none
  BitwiseXor: none
  BlackmanWindow: none
  Cast: [float32, float16, bfloat16, uint8, int32, int64, bool]
  CastLike: [float32, float16, bfloat16, uint8, int32, int64, bool]
  Ceil: [float32, float16, bfloat16]
  Celu: [float32, float16, bfloat16]
  CenterCropPad: none
  Clip: [float32, float16, bfloat16]
  Col2Im: none
  Compress: none
  Concat: [float32, float16, bfloat16, int32, int64, bool]
  ConcatFromSequence: none
  ConstantOfShape: [float32, float16, bfloat16, int32, int64, bool]
  Conv: [float32, float16, bfloat16]
  ConvInteger: none
  ConvTranspose: [float32, float16, bfloat16]
  Cos: [float32, float16, bfloat16]
  Cosh: [float32, float16, bfloat16]
  CumSum: [float32, float16, bfloat16]
  DFT: none
  DeformConv: [float32, float16]
  DepthToSpace: [float32, float16, bfloat16, int32, int64]
  DequantizeLinear: [float8e4m3fn, int4, int8]
  Det: none
  Div: [float32, float16, bfloat16, int32, int64]
  Dropout: [float32, float16, bfloat16]
  DynamicQuantizeLinear: none
  Einsum: [float32, float16, bfloat16]
  Elu: [float32, float16, bfloat16]
  Equal: [float32, float16, bfloat16, int32, int64]
  Erf: [float32, float16, bfloat16]
  Exp: [float32, float16, bfloat16]
  Expand: [float32, float16, bfloat16, int32, int64, bool]
  EyeLike: [float32, float16, bfloat16, int32, int64, bool]
  Flatten: [float32, float16, bfloat16, int32, int64, bool]
  Floor: [float32, float16, bfloat16]
  GRU: [float32, float16, bfloat16]
  Gather: [float32, float16, bfloat16, int32, int64, bool]
  GatherElements: [float32, float16, bfloat16, int32, int64, bool]
  GatherND: [float32, float16, bfloat16, int32, int64, bool]
  Gelu: [float32, float16, bfloat16, int8, int32, int64]
  Gemm: [float32, float16, bfloat16]
  GlobalAveragePool: [float32, float16, bfloat16]
  GlobalLpPool: [float32, float16, bfloat16]
  GlobalMaxPool: [float32, float16, bfloat16]
  Greater: [float32, float16, bfloat16, int32, int64]
  GreaterOrEqual: [float32, float16, bfloat16, int32, int64]
  GridSample: [float32, float16]
  GroupNormalization: [float32, float16, bfloat16]
  HammingWindow: none
  HannWindow: none
  HardSigmoid: [float32, float16, bfloat16]
  HardSwish: [float32, float16, bfloat16]
  Hardmax: [float32, float16, bfloat16]
  Identity: [float32, float16, bfloat16, int32, int64, bool]
  If: [float32, float16, bfloat16, int32, int64, bool]
  ImageDecoder: none
  ImageScaler: [float32, float16, bfloat16]
  InstanceNormalization: [float32, float16, bfloat16]
  IsInf: [float32, float16, bfloat16]
  IsNaN: [float32, float16, bfloat16, int32, int64]
  LRN: [float32, float16, bfloat16]
  LSTM: [float32, float16, bfloat16]
  LayerNormalization: [float32, float16, bfloat16]
  LeakyRelu: [float32, float16, bfloat16]
  Less: [float32, float16, bfloat16, int32, int64]
  LessOrEqual: [float32, float16, bfloat16, int32, int64]
  Log: [float32, float16, bfloat16]
  LogSoftmax: [float32, float16, bfloat16]
  Loop: [float32, float16, bfloat16, int32, int64, bool]
  LpNormalization: [float32, float16, bfloat16]
  LpPool: [float32, float16, bfloat16]
  MatMul: [float32, float16, bfloat16]
  MatMulInteger: none
  Max: [float32, float16, bfloat16, int32, int64]
  MaxPool: [float32, float16, bfloat16]
  MaxRoiPool: none
  MaxUnpool: none
  Mean: [float32, float16, bfloat16, float8e4m3fn, int32, int64]
  MeanVarianceNormalization: [float32, float16, bfloat16]
  MelWeightMatrix: none
  Min: [float32, float16, bfloat16, int32, int64]
  Mish: [float32, float16]
  Mod: [float32, float16, bfloat16, int32, int64]
  Mul: [float32, float16, bfloat16, int32, int64]
  Multinomial: none
  Neg: [float32, float16, bfloat16, int32, int64]
  NegativeLogLikelihoodLoss: none
  NonMaxSuppression: [float32, float16]
  NonZero: [float32, float16]
  Not: [bool]
  OneHot: [float32, float16, bfloat16, int32, int64, bool]
  Optional: none
  OptionalGetElement: none
  OptionalHasElement: none
  Or: [bool]
  PRelu: [float32, float16, bfloat16]
  Pad: [float32, float16, bfloat16, int32, int64]
  ParametricSoftplus: [float32, float16, bfloat16]
  Pow: [float32, float16, bfloat16]
  QLinearConv: none
  QLinearMatMul: none
  QuantizeLinear: [float32, float16, bfloat16]
  RNN: [float32, float16, bfloat16]
  RandomNormal: [float32, float16, bfloat16]
  RandomNormalLike:
    - {output0: [float32, float16, bfloat16]}
  RandomUniform: [float32, float16, bfloat16]
  RandomUniformLike:
    - {output0: [float32, float16, bfloat16]}
  Range: [float32, float16, bfloat16, int32, int64]
  Reciprocal: [float32, float16, bfloat16]
  ReduceL1: [float32, float16, bfloat16, int32, int64]
  ReduceL2: [float32, float16, bfloat16, int32, int64]
  ReduceLogSum: [float32, float16, bfloat16, int32, int64]
  ReduceLogSumExp: [float32, float16, bfloat16, int32, int64]
  ReduceMax: [float32, float16, bfloat16, int32, int64]
  ReduceMean: [float32, float16, bfloat16, int32, int64]
  ReduceMin: [float32, float16, bfloat16, int32, int64]
  ReduceProd: [float32, float16, bfloat16, int32, int64]
  ReduceSum: [float32, float16, bfloat16, int32, int64]
  ReduceSumSquare: [float32, float16, bfloat16, int32, int64]
  RegexFullMatch: none
  Relu: [float32, float16, bfloat16, int32, int64]
  Reshape: [float32, float16, bfloat16, int32, int64, bool]
  Resize: [float32, float16, bfloat16]
  ReverseSequence: [float32, float16, bfloat16, int32, int64, bool]
  RoiAlign: [float32, float16]
  Round: [float32, float16, bfloat16]
  STFT: none
  ScaledTanh: [float32, float16, bfloat16]
  Scan: [float32, float16, bfloat16]
  Scatter: [float32, float16, bfloat16, int32, int64]
  ScatterElements: [float32, float16, bfloat16, int32, int64]
  ScatterND: [float32, float16, bfloat16, int32, int64]
  Selu: [float32, float16, bfloat16]
  SequenceAt: none
  SequenceConstruct: none
  SequenceEmpty: none
  SequenceErase: none
  SequenceInsert: none
  SequenceLength: none
  SequenceMap: none
  Shape: [float32, float16, bfloat16, int32, int64, bool]
  Shrink: [float32, float16, bfloat16, int32, int64]
  Sigmoid: [float32, float16, bfloat16]
  Sign: [float32, float16, bfloat16, int32, int64]
  Sin: [float32, float16, bfloat16]
  Sinh: [float32, float16, bfloat16]
  Size: [float32, float16, bfloat16, int32, int64, bool]
  Slice: [float32, float16, bfloat16, int32, int64, bool]
  Softmax: [float32, float16, bfloat16]
  SoftmaxCrossEntropyLoss: none
  Softplus: [float32, float16, bfloat16]
  Softsign: [float32, float16, bfloat16]
  SpaceToDepth: [float32, float16, bfloat16, int32, int64]
  Split: [float32, float16, bfloat16, int32, int64, bool]
  SplitToSequence: none
  Sqrt: [float32, float16, bfloat16]
  Squeeze: [float32, float16, bfloat16, int32, int64, bool]
  StringConcat: none
  StringNormalizer: none
  StringSplit: none
  Sub: [float32, float16, bfloat16, int32, int64]
  Sum: [float32, float16, bfloat16, int32, int64]
  Tan: [float32, float16, bfloat16]
  Tanh: [float32, float16, bfloat16]
  TfIdfVectorizer: none
  ThresholdedRelu: [float32, float16, bfloat16]
  Tile: [float32, float16, bfloat16, int32, int64, bool]
  TopK: [float32, float16, bfloat16, int32, int64]
  Transpose: [float32, float16, bfloat16, int32, int64, bool]
  Trilu: [float32, float16, bfloat16, int32, int64, bool]
  Unique: none
  Unsqueeze: [float32, float16, bfloat16, int32, int64, bool]
  Upsample: [float32, float16, bfloat16]
  Where: [float32, float16, bfloat16, int32, int64, bool]
  Xor: [bool]
