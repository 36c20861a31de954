# tools/generate/probe_runtime.py writes `operators` and the loader's habits under `runtime`, and keeps the rest.
# The dtypes and limits are from reading and running small models. It checks neither the IR version nor the opset.
# float16 and bfloat16 become float32, which loses nothing.
name: opencv-5.0
description: OpenCV dnn on its default CPU backend
runtime:
  version: OpenCV 5.0.0
  evidence: probed, and compared with the runtime
  tolerates: [weight-declaration, declared-type, early-type, unknown-attribute, missing-import]
  refuses: [node-order, untyped-input, shapeless-input, shapeless-output, shapeless-branch, function-call]
  refused_storage: {typed: [bool], external: [bfloat16]}
dtypes:
  supported: [float32, float16, bfloat16, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool]
containers: []
limits:
  rank: 10
operators:
  '*': none
  Abs: any
  ai.onnx.Accum: unknown
  Acos: any
  Acosh: any
  Add: any
  AffineGrid: any
  And: any
  ArgMax: any
  ArgMin: any
  Asin: any
  Asinh: any
  Atan: any
  Atanh: any
  Attention: any
  AveragePool:
    - {input0: {stored: true}, refused: "fold the node away, or feed 'X' as an input"}
  ai.onnx.BNLL: unknown
  ai.onnx.BatchNorm: unknown
  BatchNormalization:
    - {opsets: [1, 5], known: false}
    - {opsets: [6, 2147483647]}
    - {input0: {from_data: true}, input1: {stored: true, types: [float64]}, input2: {stored: true}, input3: {stored: true}, input4: {stored: true}, refused: "use float32 for 'scale'"}
    - {input0: {from_data: true}, input1: {stored: true}, input2: {stored: true}, input3: {stored: true, types: [float64]}, input4: {stored: true}, refused: "use float32 for 'input_mean'"}
  BitShift: any
  BitwiseAnd: any
  BitwiseNot: any
  BitwiseOr: any
  BitwiseXor: any
  BlackmanWindow: any
  Cast:
    - {opsets: [1, 5], known: false}
    - {opsets: [6, 2147483647]}
  CastLike: any
  Ceil: any
  Celu: any
  CenterCropPad: any
  ai.onnx.ChannelsPReLU: unknown
  Clip: any
  Concat: any
  ConstantOfShape: any
  Conv:
    - {input0: {from_data: true, types: [bfloat16, float64]}, input1: {stored: true}, input2: {stored: true}, refused: "use float32 for 'X'"}
    - {input2: [], input0: {from_data: true, types: [float64]}, input1: {stored: true}, refused: "use float32 for 'X'"}
  ConvTranspose:
    - {attributes: {auto_pad: {not: []}, output_shape: {min: 2}}, refused: "do without 'output_shape'"}
    - {attributes: {output_shape: {min: 2}, strides: []}, refused: "do without 'output_shape'"}
  ai.onnx.Correlation: unknown
  Cos: any
  Cosh: any
  Crop: unknown
  ai.onnx.CropAndResize: unknown
  CumSum: any
  DFT: any
  DepthToSpace: any
  DequantizeLinear: any
  Det: any
  ai.onnx.DetectionOutput: unknown
  Div: any
  Dropout: any
  Einsum: any
  Elu: any
  Equal: any
  Erf: any
  Exp: any
  Expand: any
  EyeLike: any
  Flatten: any
  Floor: any
  ai.onnx.FlowWarp: unknown
  GRU: any
  Gather: any
  GatherElements: any
  GatherND: any
  Gelu: any
  Gemm: any
  GlobalAveragePool: any
  GlobalMaxPool: any
  Greater: any
  GreaterOrEqual: any
  GridSample: any
  GroupNormalization: any
  HammingWindow: any
  HannWindow: any
  HardSigmoid: any
  HardSwish: any
  Hardmax: any
  Identity: any
  If: any
  ImageScaler: unknown
  InstanceNormalization: any
  ai.onnx.Interp: unknown
  IsInf: any
  IsNaN: any
  LRN: any
  LSTM: any
  LayerNormalization: any
  LeakyRelu: any
  Less: any
  LessOrEqual: any
  Log: any
  LogSoftmax: any
  Loop: any
  LpNormalization: any
  ai.onnx.MVN: unknown
  MatMul: any
  Max: any
  MaxPool:
    - {output1: [], input0: {stored: true}, refused: "fold the node away, or feed 'X' as an input"}
  MaxUnpool: any
  Mean: any
  Min: any
  Mish: any
  Mod: any
  Mul: any
  Neg: any
  NegativeLogLikelihoodLoss: any
  NonMaxSuppression: any
  NonZero: any
  ai.onnx.Normalize: unknown
  ai.onnx.NormalizeBBox: unknown
  Not: any
  OneHot: any
  Or: any
  PRelu:
    - {input1: {from_data: true}, refused: "make 'slope' a constant"}
  Pad:
    - {opsets: [1, 1], known: false}
    - {opsets: [2, 2147483647]}
  ai.onnx.Permute: unknown
  Pow: any
  ai.onnx.Power: unknown
  ai.onnx.PriorBox: unknown
  ai.onnx.PriorBoxClustered: unknown
  ai.onnx.Proposal: unknown
  QLinearConv: any
  QLinearMatMul:
    - {input0: {from_data: true}, input1: {stored: true, types: [bfloat16]}, input2: {stored: true}, input3: {stored: true}, input4: {stored: true}, input5: {stored: true}, input6: {stored: true}, input7: {stored: true}, refused: "use float32 for 'a_scale'"}
  QuantizeLinear: any
  RMSNormalization: any
  ai.onnx.ROIPooling: unknown
  RandomNormalLike: any
  Range: any
  ai.onnx.ReLU6: unknown
  Reciprocal: any
  ReduceL1: any
  ReduceL2: any
  ReduceLogSum: any
  ReduceLogSumExp: any
  ReduceMax: any
  ReduceMean: any
  ReduceMin: any
  ReduceProd: any
  ReduceSum: any
  ReduceSumSquare: any
  RegexFullMatch: unknown
  ai.onnx.Region: unknown
  Relu: any
  ai.onnx.Reorg: unknown
  Reshape: any
  Resize:
    - {attributes: {mode: []}, refused: "state 'mode'"}
    - {input3: {stored: true}, attributes: {axes: {min: 2}}, refused: "fold the node away, or feed 'sizes' as an input"}
    - {input0: {rank: [3, 5]}, input3: {elements: [3, 5]}, refused: "reshape 'X' to rank 4, and resize two axes at a time"}
  RoiAlign: any
  RotaryEmbedding: any
  Round: any
  Scale: unknown
  Scatter: any
  ScatterElements: any
  ScatterND: any
  Selu: any
  Shape: any
  Shrink: any
  ai.onnx.ShuffleChannel: unknown
  Sigmoid: any
  Sign: any
  Sin: any
  Sinh: any
  Size: any
  Slice: any
  ai.onnx.SoftMax: unknown
  Softmax: any
  SoftmaxCrossEntropyLoss: any
  Softplus: any
  Softsign: any
  SpaceToDepth: any
  Split: any
  Sqrt: any
  Squeeze: any
  StringConcat: unknown
  StringNormalizer: unknown
  StringSplit: unknown
  Sub: any
  Sum: any
  Swish: any
  Tan: any
  Tanh: any
  ThresholdedRelu: any
  Tile:
    - {opsets: [1, 5], known: false}
    - {opsets: [6, 2147483647]}
  TopK: any
  Transpose: any
  Trilu: any
  Unique: any
  Unsqueeze: any
  Upsample:
    - {opsets: [1, 6], known: false}
    - {opsets: [7, 2147483647]}
    - {attributes: {mode: []}, refused: "state 'mode'"}
  Where: any
  Xor: any
  ai.onnx.preview.training.Gradient: unknown
  com.microsoft.Accum: unknown
  com.microsoft.Attention:
    - {attributes: {qkv_hidden_sizes: []}, refused: "state 'qkv_hidden_sizes'"}
  com.microsoft.BNLL: unknown
  com.microsoft.BatchNorm: unknown
  com.microsoft.ChannelsPReLU: unknown
  com.microsoft.Correlation: unknown
  com.microsoft.CropAndResize: unknown
  com.microsoft.DequantizeLinear: any
  com.microsoft.DetectionOutput: unknown
  com.microsoft.FlowWarp: unknown
  com.microsoft.GatherND: unknown
  com.microsoft.Gelu: any
  com.microsoft.GridSample: unknown
  com.microsoft.Interp: unknown
  com.microsoft.MVN: unknown
  com.microsoft.MatMulBlockQuantizedFp8Weight: unknown
  com.microsoft.Normalize: unknown
  com.microsoft.NormalizeBBox: unknown
  com.microsoft.Permute: unknown
  com.microsoft.Power: unknown
  com.microsoft.PriorBox: unknown
  com.microsoft.PriorBoxClustered: unknown
  com.microsoft.Proposal: unknown
  com.microsoft.QGemm: any
  com.microsoft.QLinearAdd: any
  com.microsoft.QLinearAveragePool: any
  com.microsoft.QLinearConcat:
    - {opsets: [1, 2147483647], input2: [uint8]}
    - {input0: {from_data: true}, refused: "make 'Y_scale' a constant"}
    - {input0: {rank: [2, 3, 4, 5, 6]}, input2: {stored: true}, refused: "reshape 'Y_scale' to rank 0"}
    - {input1: {from_data: true}, refused: "make 'Y_zero_point' a constant"}
    - {input1: {rank: [2]}, input2: {stored: true}, refused: "reshape 'Y_zero_point' to rank 0"}
  com.microsoft.QLinearConv: unknown
  com.microsoft.QLinearGlobalAveragePool: any
  com.microsoft.QLinearLeakyRelu: any
  com.microsoft.QLinearMul: any
  com.microsoft.QLinearSigmoid: any
  com.microsoft.QLinearSoftmax: any
  com.microsoft.QuantizeLinear: any
  com.microsoft.ROIPooling: unknown
  com.microsoft.Range: unknown
  com.microsoft.ReLU6: unknown
  com.microsoft.Region: unknown
  com.microsoft.Reorg: unknown
  com.microsoft.RotaryEmbedding: any
  com.microsoft.ShuffleChannel: unknown
  com.microsoft.SoftMax: unknown
  com.microsoft.Swish: unknown
  com.microsoft.Tokenizer: unknown
  com.microsoft.Trilu: unknown
  com.microsoft.Unique: unknown
  com.microsoft.nchwc.AveragePool: unknown
  com.microsoft.nchwc.MaxPool: unknown
  mmdeploy.Accum: unknown
  mmdeploy.BNLL: unknown
  mmdeploy.BatchNorm: unknown
  mmdeploy.ChannelsPReLU: unknown
  mmdeploy.Correlation: unknown
  mmdeploy.CropAndResize: unknown
  mmdeploy.DetectionOutput: unknown
  mmdeploy.FlowWarp: unknown
  mmdeploy.Interp: unknown
  mmdeploy.MVN: unknown
  mmdeploy.Normalize: unknown
  mmdeploy.NormalizeBBox: unknown
  mmdeploy.Permute: unknown
  mmdeploy.Power: unknown
  mmdeploy.PriorBox: unknown
  mmdeploy.PriorBoxClustered: unknown
  mmdeploy.Proposal: unknown
  mmdeploy.ROIPooling: unknown
  mmdeploy.Range: unknown
  mmdeploy.ReLU6: unknown
  mmdeploy.Region: unknown
  mmdeploy.Reorg: unknown
  mmdeploy.ShuffleChannel: unknown
  mmdeploy.SoftMax: unknown
  mmdeploy.Swish: unknown
  org.openvinotoolkit.Accum: unknown
  org.openvinotoolkit.BNLL: unknown
  org.openvinotoolkit.BatchNorm: unknown
  org.openvinotoolkit.ChannelsPReLU: unknown
  org.openvinotoolkit.Correlation: unknown
  org.openvinotoolkit.CropAndResize: unknown
  org.openvinotoolkit.DetectionOutput: unknown
  org.openvinotoolkit.FlowWarp: unknown
  org.openvinotoolkit.Interp: unknown
  org.openvinotoolkit.MVN: unknown
  org.openvinotoolkit.Normalize: unknown
  org.openvinotoolkit.NormalizeBBox: unknown
  org.openvinotoolkit.Permute: unknown
  org.openvinotoolkit.Power: unknown
  org.openvinotoolkit.PriorBox: unknown
  org.openvinotoolkit.PriorBoxClustered: unknown
  org.openvinotoolkit.Proposal: unknown
  org.openvinotoolkit.ROIPooling: unknown
  org.openvinotoolkit.Range: unknown
  org.openvinotoolkit.ReLU6: unknown
  org.openvinotoolkit.Region: unknown
  org.openvinotoolkit.Reorg: unknown
  org.openvinotoolkit.ShuffleChannel: unknown
  org.openvinotoolkit.SoftMax: unknown
  org.openvinotoolkit.Swish: unknown
  org.pytorch.aten.Accum: unknown
  org.pytorch.aten.BNLL: unknown
  org.pytorch.aten.BatchNorm: unknown
  org.pytorch.aten.ChannelsPReLU: unknown
  org.pytorch.aten.Correlation: unknown
  org.pytorch.aten.CropAndResize: unknown
  org.pytorch.aten.DetectionOutput: unknown
  org.pytorch.aten.FlowWarp: unknown
  org.pytorch.aten.Interp: unknown
  org.pytorch.aten.MVN: unknown
  org.pytorch.aten.Normalize: unknown
  org.pytorch.aten.NormalizeBBox: unknown
  org.pytorch.aten.Permute: unknown
  org.pytorch.aten.Power: unknown
  org.pytorch.aten.PriorBox: unknown
  org.pytorch.aten.PriorBoxClustered: unknown
  org.pytorch.aten.Proposal: unknown
  org.pytorch.aten.ROIPooling: unknown
  org.pytorch.aten.Range: unknown
  org.pytorch.aten.ReLU6: unknown
  org.pytorch.aten.Region: unknown
  org.pytorch.aten.Reorg: unknown
  org.pytorch.aten.ShuffleChannel: unknown
  org.pytorch.aten.SoftMax: unknown
  org.pytorch.aten.Swish: unknown
