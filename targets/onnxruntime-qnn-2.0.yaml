# From the plugin's source at cee6c0d91e58 and its documentation, for the HTP backend with default options, which
# computes float32 as float16. Rank limits are per operator. The fallback and the version limits are those of
# ONNX Runtime 1.24, the release whose source was read beside the plugin's.
# What becomes of an int64 out of range is not known, but Slice's builder cuts constant bounds to the dimensions first.
name: onnxruntime-qnn-2.0
description: ONNX Runtime's QNN plugin (HTP), which falls back to the CPU
runtime:
  version: QNN plugin 2.0.0
  evidence: read from its docs and source; never run
  folds_constants: true
  skips_subgraphs: true
fallback: onnxruntime-cpu-1.24
dtypes:
  supported: [float16, int32, uint32, uint64, bool]
  only:
    uint8: [quantized]
    int8: [quantized]
    uint16: [quantized]
    int16: [quantized]
    uint4: [quantized]
    int4: [quantized]
  converted:
    float32: float16
    int64: {to: int32, overflow: clamp-slices}
containers: [sparse]
limits:
  ir_version: 13
  opsets: {ai.onnx: [1, 25], ai.onnx.ml: [1, 5], com.microsoft: [1, 1]}
  static_shapes: fallback
operators:
  # These are the plugin's builders. Qualcomm's library then accepts or declines each node, by rules that are not here.
  # The optimiser first removes Dropout and Identity, and CastLike becomes a Cast.
  # Erf is taken only inside a Gelu, and Einsum for some equations. The other `unknown` ones become their function bodies.
  '*': none
  Abs: any
  Add: any
  And: any
  ArgMax:
    - {attributes: {select_last_index: [0]}}
  ArgMin:
    - {attributes: {select_last_index: [0]}}
  Asin: any
  Atan: any
  AveragePool:
    - {input0: {rank: [3, 4, 5]}, attributes: {dilations: [1]}}
  BatchNormalization:
    - {input0: {rank: {max: 4}}, input1: {constant: true}, input2: {constant: true}, input3: {constant: true}, input4: {constant: true}, output1: [], host: [input1, input2, input3, input4]}
  Bernoulli: unknown
  Cast: any
  CastLike: any
  Ceil: any
  CenterCropPad: unknown
  Clip:
    - {input1: {constant: true}, input2: {constant: true}}
  Concat: any
  Conv:
    - {input0: {rank: [3, 4, 5]}}
  ConvTranspose:
    - {input0: {rank: [3, 4, 5]}}
    - {input0: {rank: [4]}, attributes: {dilations: {not: [[1, 1]]}}, refused: "spread the kernel out with zeros, and remove dilations"}
  Cos: any
  CumSum:
    - {input1: {constant: true}, attributes: {exclusive: [0], reverse: [0]}}
  DepthToSpace: any
  DequantizeLinear: any
  Div: any
  Dropout: any
  Einsum: unknown
  Elu: any
  Equal: any
  Erf: unknown
  Exp: any
  Expand:
    - {input1: {constant: true}}
  Flatten: any
  Floor: any
  Gather: any
  GatherElements: any
  GatherND:
    - {input1: {rank: {min: 1}}}
  Gelu: any
  Gemm:
    - {attributes: {alpha: [1], beta: [1]}}
  GlobalAveragePool:
    - {input0: {rank: [3, 4, 5]}}
  GlobalMaxPool:
    - {input0: {rank: [3, 4]}}
  Greater: any
  GreaterOrEqual: any
  GridSample:
    - {attributes: {mode: [linear, bilinear, nearest]}}
  GroupNormalization:
    - {input0: {rank: {min: 3}}}
  HardSigmoid: any
  HardSwish: any
  Identity: any
  InstanceNormalization:
    - {input0: {rank: [3, 4]}}
  IsNaN:
    - {input0: [float32, float16]}
  LRN:
    - {input0: {rank: [3, 4]}}
  LSTM:
    - {input4: {constant: true}, attributes: {activations: [[Sigmoid, Tanh, Tanh], [Sigmoid, Tanh, Tanh, Sigmoid, Tanh, Tanh]], clip: [], layout: [0], hidden_size: {min: 1}}, required: [hidden_size]}
  LayerNormalization:
    - {output1: [], output2: []}
    - {input0: {rank: [2]}, attributes: {axis: {not: [-1, 1]}}, refused: "merge the normalized axes into the last with Reshape"}
    - {input0: {rank: [3]}, attributes: {axis: {not: [-1, 2]}}, refused: "merge the normalized axes into the last with Reshape"}
    - {input0: {rank: [4]}, attributes: {axis: {not: [-1, 3]}}, refused: "merge the normalized axes into the last with Reshape"}
    - {input0: {rank: [5]}, attributes: {axis: {not: [-1, 4]}}, refused: "merge the normalized axes into the last with Reshape"}
  LeakyRelu: any
  Less: any
  LessOrEqual: any
  Log: any
  LogSoftmax: any
  LpNormalization:
    - {attributes: {p: [2]}}
  MatMul: any
  Max:
    - {input2: []}
    - {input1: [], refused: "remove a node of one input"}
  MaxPool:
    - {input0: {rank: [3, 4]}, output1: [], attributes: {dilations: [1]}}
  Mean:
    - {input1: [], refused: "remove a node of one input"}
  Min:
    - {input2: []}
    - {input1: [], refused: "remove a node of one input"}
  Mish: unknown
  Mod:
    - {attributes: {fmod: [0]}}
  Mul: any
  Neg: any
  NegativeLogLikelihoodLoss: unknown
  Not: any
  Or: any
  PRelu: any
  Pad:
    - {opsets: [2, 25], input0: {rank: {max: 5}}, input1: {constant: true}, input2: {constant: true}, input3: [], attributes: {mode: [constant, edge, reflect]}}
  Pow: any
  QuantizeLinear: any
  RMSNormalization:
    - {input0: {rank: {max: 4}}}
    - {input0: {rank: [2]}, attributes: {axis: {not: [-1, 1]}}, refused: "merge the normalized axes into the last with Reshape"}
    - {input0: {rank: [3]}, attributes: {axis: {not: [-1, 2]}}, refused: "merge the normalized axes into the last with Reshape"}
    - {input0: {rank: [4]}, attributes: {axis: {not: [-1, 3]}}, refused: "merge the normalized axes into the last with Reshape"}
  RandomUniformLike: any
  Reciprocal: any
  ReduceL2:
    - {input1: {constant: true}}
  ReduceMax:
    - {input1: {constant: true}}
  ReduceMean:
    - {input1: {constant: true}}
  ReduceMin:
    - {input1: {constant: true}}
  ReduceSum:
    - {input1: {constant: true}}
  Relu: any
  Reshape: any
  Resize:
    - {input0: {rank: [3, 4, 5]}, attributes: {antialias: [0]}}
  RoiAlign:
    - {attributes: {coordinate_transformation_mode: [output_half_pixel], mode: [avg], sampling_ratio: {min: 1}}, required: [sampling_ratio]}
    - {opsets: [16, 25], attributes: {coordinate_transformation_mode: []}, refused: "subtract 0.5 / spatial_scale from the boxes, and use output_half_pixel"}
  Round: any
  STFT: any
  ScatterElements:
    - {attributes: {reduction: [none, add, mul, max]}}
  ScatterND:
    - {attributes: {reduction: [none, add, mul]}}
  SequenceMap: unknown
  Sigmoid: any
  Sign: any
  SimplifiedLayerNormalization:
    - {input0: {rank: {max: 4}}, output1: []}
    - {input0: {rank: [2]}, attributes: {axis: {not: [-1, 1]}}, refused: "merge the normalized axes into the last with Reshape"}
    - {input0: {rank: [3]}, attributes: {axis: {not: [-1, 2]}}, refused: "merge the normalized axes into the last with Reshape"}
    - {input0: {rank: [4]}, attributes: {axis: {not: [-1, 3]}}, refused: "merge the normalized axes into the last with Reshape"}
  Sin: any
  Slice:
    - {input1: {constant: true}, input2: {constant: true}, input3: {constant: true}, input4: {constant: true}}
  Softmax: any
  SoftmaxCrossEntropyLoss: unknown
  SpaceToDepth: any
  Split:
    - {input1: {constant: true}}
  Sqrt: any
  Squeeze: any
  Sub: any
  Sum:
    - {input2: []}
    - {input1: [], refused: "remove a node of one input"}
  Swish: unknown
  Tan:
    - {input0: [float32, float16]}
  Tanh: any
  ThresholdedRelu: any
  Tile:
    - {input1: {constant: true}}
  TopK:
    - {input1: {constant: true}}
  Transpose: any
  Unsqueeze: any
  Upsample:
    - {input0: {rank: [3, 4, 5]}, input1: {constant: true}}
  Where: any
  com.microsoft.DequantizeLinear: any
  com.microsoft.FusedMatMul: any
  com.microsoft.Gelu: any
  com.microsoft.Inverse: any
  com.microsoft.QuantizeLinear: any
  com.microsoft.QuickGelu: any
