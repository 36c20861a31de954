# From the parser's documentation and source at onnx-tensorrt 6ba67d3428e0, and the headers of TensorRT 8.6.1.
# A uint8 initializer becomes int32. The opset range is the documented one: the parser only warns below it.
name: tensorrt-8.6
description: NVIDIA TensorRT, through its ONNX parser
runtime:
  version: TensorRT 8.6.1
  evidence: read from its docs and source; never run
dtypes:
  supported: [float32, float16, int8, int32, bool]
  only:
    uint8: [input, output, weight]
  converted:
    float64: {to: float32, overflow: clamp}
    int64: {to: int32, overflow: clamp}
containers: []
limits:
  opsets: {ai.onnx: [7, 17]}
  rank: 8
  tensor_elements: 2147483647
operators:
  # NVIDIA gives one list per operator, for its data operand. Constant is left out, as it is a weight.
  '*': none  # looked up as a plugin; without one the parse fails
  Abs: [float32, float16, int32]
  Acos: [float32, float16]
  Acosh: [float32, float16]
  Add: [float32, float16, int32]
  And: [bool]
  ArgMax: [float32, float16, int32]
  ArgMin: [float32, float16, int32]
  Asin: [float32, float16]
  Asinh: [float32, float16]
  Atan: [float32, float16]
  Atanh: [float32, float16]
  AveragePool: [float32, float16, int8, int32]
  BatchNormalization: [float32, float16]
  Bernoulli: none
  BitShift: none
  BlackmanWindow: none
  Cast: [float32, float16, int8, uint8, int32, bool]
  Ceil: [float32, float16]
  Celu: [float32, float16]
  Clip: [float32, float16, int8]
  Compress: none
  Concat: [float32, float16, int8, int32, bool]
  ConcatFromSequence: none
  ConstantOfShape: any  # its list has only float32, but it has no data input
  Conv: [float32, float16, int8]
  ConvInteger: none
  ConvTranspose: [float32, float16, int8]
  Cos: [float32, float16]
  Cosh: [float32, float16]
  CumSum: [float32, float16]
  DFT: none
  DepthToSpace: [float32, float16, int32]
  DequantizeLinear: [int8]
  Det: none
  Div: [float32, float16, int32]
  Dropout: [float32, float16]
  DynamicQuantizeLinear: none
  Einsum: [float32, float16]
  Elu: [float32, float16, int8]
  Equal: [float32, float16, int32]
  Erf: [float32, float16]
  Exp: [float32, float16]
  Expand: [float32, float16, int32, bool]
  EyeLike: [float32, float16, int32, bool]
  Flatten: [float32, float16, int32, bool]
  Floor: [float32, float16]
  GRU: [float32, float16]
  Gather: [float32, float16, int8, int32, bool]
  GatherElements: [float32, float16, int8, int32, bool]
  GatherND: [float32, float16, int8, int32, bool]
  Gemm: [float32, float16, int8]
  GlobalAveragePool: [float32, float16, int8]
  GlobalLpPool: [float32, float16, int8]
  GlobalMaxPool: [float32, float16, int8]
  Greater: [float32, float16, int32]
  GreaterOrEqual: [float32, float16, int32]
  GridSample: [float32, float16]
  GroupNormalization: [float32, float16]
  HammingWindow: none
  HannWindow: none
  HardSigmoid: [float32, float16, int8]
  HardSwish: [float32, float16, int8]
  Hardmax: none
  Identity: [float32, float16, int8, int32, bool]
  If: [float32, float16, int32, bool]
  ImageScaler: [float32, float16]
  InstanceNormalization: [float32, float16]
  IsInf: [float32, float16]
  IsNaN: [float32, float16, int32]
  LRN: [float32, float16]
  LSTM: [float32, float16]
  LayerNormalization: [float32, float16]
  LeakyRelu: [float32, float16, int8]
  Less: [float32, float16, int32]
  LessOrEqual: [float32, float16, int32]
  Log: [float32, float16]
  LogSoftmax: [float32, float16]
  Loop: [float32, float16, int32, bool]
  LpNormalization: [float32, float16]
  LpPool: [float32, float16, int8]
  MatMul: [float32, float16]
  MatMulInteger: none
  Max: [float32, float16, int32]
  MaxPool: [float32, float16, int8]
  MaxRoiPool: none
  MaxUnpool: none
  Mean: [float32, float16, int32]
  MeanVarianceNormalization: [float32, float16]
  MelWeightMatrix: none
  Min: [float32, float16, int32]
  Mod: [float32, float16, int32]
  Mul: [float32, float16, int32]
  Multinomial: none
  Neg: [float32, float16, int32]
  NegativeLogLikelihoodLoss: none
  NonMaxSuppression: [float32, float16]
  NonZero: [float32, float16]
  Not: [bool]
  OneHot: [float32, float16, int32, bool]
  Optional: none
  OptionalGetElement: none
  OptionalHasElement: none
  Or: [bool]
  PRelu: [float32, float16, int8]
  Pad: [float32, float16, int8, int32]
  ParametricSoftplus: [float32, float16, int8]
  Pow: [float32, float16]
  QLinearConv: none
  QLinearMatMul: none
  QuantizeLinear: [float32, float16]
  RNN: [float32, float16]
  RandomNormal: [float32, float16]
  RandomNormalLike:
    - {output0: [float32, float16]}
  RandomUniform: [float32, float16]
  RandomUniformLike:
    - {output0: [float32, float16]}
  Range: [float32, float16, int32]
  Reciprocal: [float32, float16]
  ReduceL1: [float32, float16]
  ReduceL2: [float32, float16]
  ReduceLogSum: [float32, float16]
  ReduceLogSumExp: [float32, float16]
  ReduceMax: [float32, float16]
  ReduceMean: [float32, float16]
  ReduceMin: [float32, float16]
  ReduceProd: [float32, float16]
  ReduceSum: [float32, float16]
  ReduceSumSquare: [float32, float16]
  Relu: [float32, float16, int8]
  Reshape: [float32, float16, int8, int32, bool]
  Resize: [float32, float16]
  ReverseSequence: [float32, float16, int8, int32, bool]
  RoiAlign: [float32, float16]
  Round: [float32, float16, int8]
  STFT: none
  ScaledTanh: [float32, float16, int8]
  Scan: [float32, float16]
  Scatter: [float32, float16, int8, int32]
  ScatterElements: [float32, float16, int8, int32]
  ScatterND: [float32, float16, int8, int32]
  Selu: [float32, float16, int8]
  SequenceAt: none
  SequenceConstruct: none
  SequenceEmpty: none
  SequenceErase: none
  SequenceInsert: none
  SequenceLength: none
  SequenceMap: none
  Shape: [float32, float16, int8, int32, bool]
  Shrink: [float32, float16, int32]
  Sigmoid: [float32, float16, int8]
  Sign: [float32, float16, int8, int32]
  Sin: [float32, float16]
  Sinh: [float32, float16]
  Size: [float32, float16, int8, int32, bool]
  Slice: [float32, float16, int8, int32, bool]
  Softmax: [float32, float16]
  SoftmaxCrossEntropyLoss: none
  Softplus: [float32, float16, int8]
  Softsign: [float32, float16, int8]
  SpaceToDepth: [float32, float16, int32]
  Split: [float32, float16, int32, bool]
  SplitToSequence: none
  Sqrt: [float32, float16]
  Squeeze: [float32, float16, int8, int32, bool]
  StringNormalizer: none
  Sub: [float32, float16, int32]
  Sum: [float32, float16, int32]
  Tan: [float32, float16]
  Tanh: [float32, float16, int8]
  TfIdfVectorizer: none
  ThresholdedRelu: [float32, float16, int8]
  Tile: [float32, float16, int32, bool]
  TopK: [float32, float16, int32]
  Transpose: [float32, float16, int8, int32, bool]
  Trilu: [float32, float16, int8, int32, bool]
  Unique: none
  Unsqueeze: [float32, float16, int8, int32, bool]
  Upsample: [float32, float16]
  Where: [float32, float16, int32, bool]
  Xor: [bool]
