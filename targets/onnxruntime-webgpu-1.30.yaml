# tools/generate/probe_runtime.py writes `operators` and the loader's habits under `runtime`, and keeps the rest.
# From loading small models on the native provider, with a software Vulkan driver and the optimiser off. float16 needs
# the device feature shader-f16. Browsers, the JSEP build and real GPUs were not tried.
name: onnxruntime-webgpu-1.30
description: ONNX Runtime's WebGPU provider, which falls back to the CPU
runtime:
  version: ONNX Runtime 1.30.0
  evidence: probed, and compared with the runtime
  external_data: pass it in the session option externalData
  interface_dtypes: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64,
    uint4, int4]
fallback: onnxruntime-cpu-1.30
dtypes:
  supported: [float32, float16, int32, uint32, uint8, bool, int4, uint4]
  only:
    int8: [kernel]
    int64: [weight, kernel]
containers: [sparse]
limits:
  ir_version: 13
  opsets:
    ai.onnx: [1, 26]
    ai.onnx.ml: [1, 5]
    com.microsoft: [1, 1]
operators:
  '*': none
  Abs:
    - {opsets: [1, 5], known: false}
    - {opsets: [7, 2147483647], input0: [float32, float16]}
  Acos:
    - {opsets: [7, 21], input0: [float32, float16]}
  Acosh:
    - {opsets: [9, 21], input0: [float32, float16]}
  Add:
    - {opsets: [1, 5], known: false}
    - {opsets: [7, 2147483647], input0: [float32, int32, float16, uint32]}
  Affine:
    - {opsets: [10, 2147483647], known: false}
  And:
    - {opsets: [7, 2147483647]}
  ArgMax:
    - {opsets: [7, 2147483647], input0: [float32, int32, float16, uint32]}
  ArgMin:
    - {opsets: [7, 2147483647], input0: [float32, int32, float16, uint32]}
  Asin:
    - {opsets: [7, 21], input0: [float32, float16]}
  Asinh:
    - {opsets: [9, 21], input0: [float32, float16]}
  Atan:
    - {opsets: [7, 21], input0: [float32, float16]}
  Atanh:
    - {opsets: [9, 21], input0: [float32, float16]}
  AveragePool:
    - {opsets: [7, 24], input0: [float32, float16]}
  BatchNormalization:
    - {opsets: [1, 5], known: false}
    - {opsets: [7, 24], input0: [float32, float16]}
  Cast:
    - {opsets: [1, 5], known: false}
    - {opsets: [7, 2147483647], input0: [float32, uint8, int32, bool, float16, uint32], output0: [float32, uint8, int32, int64, bool, float16, uint32]}
  CastLike:
    - {opsets: [15, 2147483647], input0: [float32, uint8, int32, bool, float16, uint32], input1: [float32, uint8, int32, int64, bool, float16, uint32]}
  Ceil:
    - {opsets: [1, 5], known: false}
    - {opsets: [7, 2147483647], input0: [float32, float16]}
  Clip:
    - {opsets: [11, 11], input0: [float32, float16]}
    - {opsets: [12, 2147483647], input0: [float32, int32, float16, uint32]}
  Concat:
    - {opsets: [7, 2147483647], input0: [float32, int32, float16, uint32]}
  Conv:
    - {opsets: [7, 24], input0: [float32, float16]}
  ConvTranspose:
    - {opsets: [7, 21], input0: [float32, float16]}
  Cos:
    - {opsets: [7, 21], input0: [float32, float16]}
  Cosh:
    - {opsets: [9, 21], input0: [float32, float16]}
  Crop:
    - {opsets: [10, 2147483647], known: false}
  CumSum:
    - {opsets: [11, 13], input0: [float32, int32, uint32]}
    - {opsets: [14, 2147483647], input0: [float32, int32, float16, uint32]}
  DFT:
    - {opsets: [17, 2147483647], input0: [float32, float16]}
  DepthToSpace:
    - {opsets: [11, 24], input0: [float32, float16]}
  DequantizeLinear:
    - {opsets: [10, 20]}
    - {opsets: [21, 23], input0: [uint8, int8, int32, uint4, int4]}
  Div:
    - {opsets: [7, 2147483647], input0: [float32, int32, float16, uint32]}
  DynamicSlice:
    - {opsets: [10, 2147483647], known: false}
  Einsum:
    - {opsets: [12, 2147483647], input0: [float32, float16]}
  Elu:
    - {opsets: [7, 21], input0: [float32, float16]}
  Equal:
    - {opsets: [1, 6], known: false}
    - {opsets: [7, 10], input0: [int32]}
    - {opsets: [11, 2147483647], input0: [float32, int32, float16, uint32]}
  Erf:
    - {opsets: [9, 2147483647], input0: [float32, float16]}
  Exp:
    - {opsets: [1, 5], known: false}
    - {opsets: [7, 2147483647], input0: [float32, float16]}
  Expand:
    - {opsets: [8, 2147483647], input0: [float32, uint8, int32, bool, float16, uint32]}
  Flatten:
    - {opsets: [7, 8], input0: [float32, float16]}
    - {opsets: [9, 22], input0: [float32, int32, bool, float16, uint32]}
  Floor:
    - {opsets: [1, 5], known: false}
    - {opsets: [7, 2147483647], input0: [float32, float16]}
  GRU:
    - {opsets: [7, 21], input0: [float32]}
  GRUUnit:
    - {opsets: [10, 2147483647], known: false}
  Gather:
    - {opsets: [7, 2147483647], input0: [float32, uint8, int32, bool, float16, uint32]}
  GatherElements:
    - {opsets: [11, 2147483647], input0: [float32, float16]}
  GatherND:
    - {opsets: [11, 2147483647], input0: [float32, int32, float16, uint32]}
  Gelu:
    - {opsets: [20, 2147483647], input0: [float32, float16]}
  Gemm:
    - {opsets: [7, 8], input0: [float32, float16]}
    - {opsets: [9, 2147483647], input0: [float32, int32, float16, uint32]}
  GivenTensorFill: unknown
  GlobalAveragePool:
    - {opsets: [7, 21], input0: [float32, float16]}
  GlobalLpPool:
    - {opsets: [1, 1], known: false}
  GlobalMaxPool:
    - {opsets: [7, 21], input0: [float32, float16]}
  Greater:
    - {opsets: [7, 8], input0: [float32, float16]}
    - {opsets: [9, 2147483647], input0: [float32, int32, float16, uint32]}
  GreaterOrEqual:
    - {opsets: [12, 2147483647], input0: [float32, int32, float16, uint32]}
  GridSample:
    - {opsets: [16, 19], input0: [float32, float16], input1: [float32, float16]}
  HardSigmoid:
    - {opsets: [7, 21], input0: [float32, float16]}
  HardSwish:
    - {opsets: [14, 21], input0: [float32, float16]}
  Identity:
    - {opsets: [7, 2147483647], input0: [float32, int32, float16, uint32]}
  If:
    - {opsets: [7, 22]}
  ImageScaler:
    - {opsets: [10, 2147483647], known: false}
  InstanceNormalization:
    - {opsets: [1, 5], known: false}
    - {opsets: [7, 2147483647], input0: [float32, float16]}
  LSTM:
    - {opsets: [7, 21], input0: [float32]}
  LayerNormalization:
    - {opsets: [7, 2147483647], input0: [float32, float16]}
  LeakyRelu:
    - {opsets: [7, 2147483647], input0: [float32, float16]}
  Less:
    - {opsets: [7, 8], input0: [float32, float16]}
    - {opsets: [9, 2147483647], input0: [float32, int32, float16, uint32]}
  LessOrEqual:
    - {opsets: [12, 2147483647], input0: [float32, int32, float16, uint32]}
  Log:
    - {opsets: [1, 5], known: false}
    - {opsets: [7, 2147483647], input0: [float32, float16]}
  LogSoftmax:
    - {opsets: [13, 2147483647], input0: [float16]}
  LpNormalization:
    - {opsets: [7, 2147483647], input0: [float32, float16]}
  LpPool:
    - {opsets: [1, 1], known: false}
  MatMul:
    - {opsets: [7, 2147483647], input0: [float32, float16]}
  Max:
    - {opsets: [8, 11], input0: [float32, float16]}
    - {opsets: [12, 2147483647], input0: [float32, int32, float16, uint32]}
  MaxPool:
    - {opsets: [7, 21], input0: [float32, float16]}
  Mean:
    - {opsets: [1, 5], known: false}
  MemcpyFromHost:
    - {opsets: [7, 2147483647]}
  MemcpyToHost:
    - {opsets: [7, 2147483647]}
  Min:
    - {opsets: [8, 11], input0: [float32, float16]}
    - {opsets: [12, 2147483647], input0: [float32, int32, float16, uint32]}
  Mish:
    - {opsets: [18, 2147483647], input0: [float32, float16]}
  Mul:
    - {opsets: [7, 2147483647], input0: [float32, int32, float16, uint32]}
  Neg:
    - {opsets: [1, 5], known: false}
    - {opsets: [7, 2147483647], input0: [float32, float16]}
  NegativeLogLikelihoodLoss:
    - {opsets: [12, 24], input0: [float32, float16], input1: [int32]}
    - {attributes: {ignore_index: {not: []}}, refused: "do without 'ignore_index'"}
  Not:
    - {opsets: [7, 2147483647]}
  Optional: unknown
  OptionalGetElement:
    - {opsets: [15, 17], known: false}
  OptionalHasElement:
    - {opsets: [15, 17], known: false}
  PRelu:
    - {opsets: [1, 5], known: false}
    - {opsets: [7, 15], input0: [float32, float16]}
    - {opsets: [16, 2147483647], input0: [float32, int32, float16, uint32]}
  Pad:
    - {opsets: [1, 1], known: false}
    - {opsets: [7, 10], input0: [float32, float16]}
    - {opsets: [11, 23], input0: [float32, int32, float16, uint32]}
  ParametricSoftplus:
    - {opsets: [10, 2147483647], known: false}
  Pow:
    - {opsets: [7, 11], input0: [float32, float16]}
    - {opsets: [12, 2147483647], input0: [float32, int32, float16], input1: [float32, int32, float16, uint32]}
  RMSNormalization:
    - {opsets: [23, 2147483647], input0: [float32, float16], input1: [float32, float16]}
  Range:
    - {opsets: [11, 2147483647], input0: [float32, int32]}
  Reciprocal:
    - {opsets: [1, 5], known: false}
    - {opsets: [7, 2147483647], input0: [float32, float16]}
  ReduceL1:
    - {opsets: [7, 2147483647], input0: [float32, int32, float16, uint32]}
  ReduceL2:
    - {opsets: [7, 2147483647], input0: [float32, int32, float16, uint32]}
  ReduceLogSum:
    - {opsets: [7, 2147483647], input0: [float32, int32, float16, uint32]}
  ReduceLogSumExp:
    - {opsets: [7, 2147483647], input0: [float32, int32, float16, uint32]}
  ReduceMax:
    - {opsets: [7, 2147483647], input0: [float32, int32, float16, uint32]}
  ReduceMean:
    - {opsets: [7, 2147483647], input0: [float32, int32, float16, uint32]}
  ReduceMin:
    - {opsets: [7, 2147483647], input0: [float32, int32, float16, uint32]}
  ReduceProd:
    - {opsets: [7, 2147483647], input0: [float32, int32, float16, uint32]}
  ReduceSum:
    - {opsets: [7, 2147483647], input0: [float32, int32, float16, uint32]}
  ReduceSumSquare:
    - {opsets: [7, 2147483647], input0: [float32, int32, float16, uint32]}
  Relu:
    - {opsets: [1, 5], known: false}
    - {opsets: [7, 2147483647], input0: [float32, float16]}
  Reshape:
    - {opsets: [7, 2147483647], input0: [float32, uint8, int32, bool, float16, uint32]}
  Resize:
    - {opsets: [10, 2147483647], input0: [float32, int32, float16, uint32]}
  RotaryEmbedding: any
  Scale:
    - {opsets: [10, 2147483647], known: false}
  ScaledTanh:
    - {opsets: [10, 2147483647], known: false}
  Scatter:
    - {opsets: [11, 2147483647], known: false}
  ScatterElements:
    - {opsets: [11, 2147483647], input0: [float32, int32, float16, uint32]}
  ScatterND:
    - {opsets: [11, 2147483647], input0: [float32, int32, float16, uint32]}
  Shape:
    - {opsets: [7, 24], input0: [float32, int32, float16, uint32]}
  Sigmoid:
    - {opsets: [1, 5], known: false}
    - {opsets: [7, 2147483647], input0: [float32, float16]}
  SimplifiedLayerNormalization:
    - {opsets: [7, 2147483647], input0: [float32, float16]}
  Sin:
    - {opsets: [7, 21], input0: [float32, float16]}
  Sinh:
    - {opsets: [9, 21], input0: [float32, float16]}
  Slice:
    - {opsets: [7, 2147483647], input0: [float32, float16]}
  Softmax:
    - {opsets: [7, 2147483647], input0: [float32, float16]}
  SoftmaxCrossEntropyLoss:
    - {opsets: [13, 24], input0: [float16], input1: [int32]}
    - {attributes: {ignore_index: {not: []}}, refused: "do without 'ignore_index'"}
  Softplus:
    - {opsets: [7, 2147483647], input0: [float32, float16]}
  Split:
    - {opsets: [7, 2147483647], input0: [float32, int32, float16, uint32]}
  Sqrt:
    - {opsets: [1, 5], known: false}
    - {opsets: [7, 2147483647], input0: [float32, float16]}
  Squeeze:
    - {opsets: [7, 24], input0: [float32, int32, float16, uint32]}
  Sub:
    - {opsets: [7, 2147483647], input0: [float32, int32, float16, uint32]}
  Sum:
    - {opsets: [1, 5], known: false}
  Swish:
    - {opsets: [24, 24], input0: [float32, float16]}
  Tan:
    - {opsets: [7, 21], input0: [float32, float16]}
  Tanh:
    - {opsets: [1, 5], known: false}
    - {opsets: [7, 2147483647], input0: [float32, float16]}
  ThresholdedRelu:
    - {opsets: [10, 21], input0: [float32, float16]}
  Tile:
    - {opsets: [1, 5], known: false}
    - {opsets: [7, 2147483647], input0: [float32, int32, float16, uint32]}
  TopK:
    - {opsets: [7, 2147483647], input0: [float32, float16]}
  Transpose:
    - {opsets: [7, 24], input0: [float32, int32, float16, uint32]}
  Trilu:
    - {opsets: [14, 2147483647], input0: [float32, int32, float16, uint32]}
  Unsqueeze:
    - {opsets: [7, 2147483647], input0: [float32, int32, bool, float16, uint32]}
  Upsample:
    - {opsets: [10, 2147483647], known: false}
  Where:
    - {opsets: [9, 2147483647], input1: [float32, int32, bool, float16, uint32]}
  ai.onnx.ml.CastMap: unknown
  ai.onnx.ml.DictVectorizer: unknown
  ai.onnx.ml.TreeEnsembleClassifier:
    - {opsets: [5, 2147483647], known: false}
  ai.onnx.ml.TreeEnsembleRegressor:
    - {opsets: [5, 2147483647], known: false}
  ai.onnx.preview.training.Adagrad: unknown
  ai.onnx.preview.training.Adam: unknown
  ai.onnx.preview.training.Gradient: unknown
  com.microsoft.Attention:
    - {attributes: {past_present_share_buffer: [1]}, refused: "use another 'past_present_share_buffer'"}
    - {input3: {from_data: true}, refused: "do without the input 'mask_index'"}
    - {input3: {stored: true}, refused: "do without the input 'mask_index'"}
    - {output1: {types: [float32]}, refused: "do without the output 'present'"}
  com.microsoft.BeamSearch: unknown
  com.microsoft.BiasAdd: any
  com.microsoft.BiasGelu:
    - {opsets: [1, 2147483647], input0: [float32, float16]}
  com.microsoft.BiasSplitGelu: any
  com.microsoft.CausalConvWithState: any
  com.microsoft.EngramGate: any
  com.microsoft.FastGelu:
    - {opsets: [1, 2147483647], input0: [float32, float16]}
  com.microsoft.FusedConv:
    - {opsets: [1, 2147483647], input0: [float32, float16]}
  com.microsoft.GatedAdd: any
  com.microsoft.GatedRMSNorm: any
  com.microsoft.GatherBlockQuantized: any
  com.microsoft.Gelu:
    - {opsets: [1, 2147483647], input0: [float32, float16]}
  com.microsoft.GreedySearch: unknown
  com.microsoft.GroupQueryAttention: any
  com.microsoft.LinearAttention: any
  com.microsoft.LinearAttentionGate: any
  com.microsoft.MRotaryEmbedding: any
  com.microsoft.MatMulBlockQuantizedFp8Weight: unknown
  com.microsoft.MatMulBnb4: any
  com.microsoft.MatMulNBits: any
  com.microsoft.MatMulNBitsMlp: any
  com.microsoft.MatMulNBitsQkv: any
  com.microsoft.MulInteger: unknown
  com.microsoft.MultiHeadAttention: any
  com.microsoft.MurmurHash3: unknown
  com.microsoft.NGramHashMapping: unknown
  com.microsoft.PagedAttention:
    - {opsets: [1, 2147483647], input3: [float16]}
  com.microsoft.QMoE: any
  com.microsoft.QuickGelu:
    - {opsets: [1, 2147483647], input0: [float32, float16]}
  com.microsoft.RotaryEmbedding: any
  com.microsoft.Sampling: unknown
  com.microsoft.SkipLayerNormalization: any
  com.microsoft.SkipSimplifiedLayerNormalization: any
  com.microsoft.SparseToDenseMatMul: unknown
  com.microsoft.WhisperBeamSearch: unknown
