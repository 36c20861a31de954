# From the parser's documentation and source at onnx-tensorrt 7583da4c6247, and the plugins of TensorRT 8.5.
# A uint8 weight becomes int32. The plugins for diffusion models depend on the GPU, so they are not judged.
# The parser ignores domains, so ONNX Runtime's operators are refused where a namesake would misread them.
name: tensorrt-8.5
description: NVIDIA TensorRT, through its ONNX parser
runtime:
  version: TensorRT 8.5
  evidence: read from its docs and source; never run
  ignores_domains: true
  ignores_opsets: true
  tolerates: [node-order, nonstandard-operator, unknown-domain, early-type]
  refuses: [branch-ranks, external-key, long-scatter, function-call]
  recipes:
    quantize-statically: {operators: [DynamicQuantizeLinear, ConvInteger, MatMulInteger, com.microsoft.DynamicQuantizeLSTM, com.microsoft.DynamicQuantizeMatMul, com.microsoft.MatMulIntegerToFloat, com.microsoft.QAttention], dtypes: [int8, uint8]}
    quantize-as-qdq: {operators: [QLinearConv, QLinearMatMul, com.microsoft.QGemm, com.microsoft.QLinearAdd, com.microsoft.QLinearAveragePool, com.microsoft.QLinearConcat, com.microsoft.QLinearGlobalAveragePool, com.microsoft.QLinearLeakyRelu, com.microsoft.QLinearMul, com.microsoft.QLinearSigmoid, com.microsoft.QLinearSoftmax, com.microsoft.QLinearWhere], dtypes: [int8, uint8]}
    quantize-symmetrically: {operators: [QuantizeLinear, DequantizeLinear, com.microsoft.QuantizeLinear, com.microsoft.DequantizeLinear], dtypes: [uint8, int16, uint16]}
    keep-bias-in-float: {operators: [DequantizeLinear, com.microsoft.DequantizeLinear], dtypes: [int32]}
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
  # A list is NVIDIA's, for the data operand, corrected by the parser's source. `any` is a plugin that ships with
  # TensorRT or an operator of its own. Any other name is looked up as a plugin, and without one the parse fails.
  '*': none
  Abs: [float32, float16, int32]
  Acos: [float32, float16]
  Acosh: [float32, float16]
  Add: [float32, float16, int32]
  And: [bool]
  ArgMax: [float32, float16]
  ArgMin: [float32, float16]
  Asin: [float32, float16]
  Asinh: [float32, float16]
  Atan: [float32, float16]
  Atanh: [float32, float16]
  AveragePool:
    - {data: [float32, float16, int8, int32]}
    - {attributes: {dilations: {not: [[1], [1, 1], [1, 1, 1]]}}, refused: "take each offset of the window with a strided Slice, and combine the slices element by element"}
    - {input0: {rank: {min: 6}}, refused: "pool over at most 3 axes at a time"}
  BatchNormalization:
    - {data: [float32, float16]}
    - {attributes: {training_mode: [1]}, refused: "export the model for inference; in PyTorch, call model.eval() first"}
    - {output1: [float32, float16, bfloat16, float64], refused: "export the model for inference; in PyTorch, call model.eval() first"}
  BatchTilePlugin_TRT: any
  BatchedNMSDynamic_TRT: any
  BatchedNMS_TRT: any
  Bernoulli: none
  BitShift: none
  BlackmanWindow: none
  Cast:
    - {data: [float32, float16, int8, uint8, int32, bool]}
    - {input0: {types: [uint8], stored: false}, output0: [int8, uint8, int32, int64, bool], refused: "cast to float32 first"}
    - {input0: [int8, int32, int64, bool], output0: [uint8], refused: "cast to float32 first"}
  Ceil: [float32, float16]
  Celu: [float32, float16]
  Clip: [float32, float16, int8, int32]
  Clip_TRT: any
  Compress: none
  Concat: [float32, float16, int8, int32, bool]
  ConcatFromSequence: none
  ConstantOfShape:
    - {output0: [uint8], refused: "fill with float32, and cast the result to uint8"}
  Conv: [float32, float16, int8]
  ConvInteger: none
  ConvTranspose:
    - {data: [float32, float16, int8]}
    - {input0: {rank: {min: 6}}, refused: "convolve over at most 3 axes"}
  CoordConvAC: any
  Cos: [float32, float16]
  Cosh: [float32, float16]
  CropAndResize: any
  CropAndResizeDynamic: any
  CumSum:
    - {data: [float32, float16]}
    - {data: [int32], known: false}
    - {input1: {stored: false}, refused: "store the axis as an initializer or a Constant; if it follows from constants, `polygraphy surgeon sanitize --fold-constants` does that"}
  CustomEmbLayerNormPluginDynamic: any
  CustomFCPluginDynamic: any
  CustomGeluPluginDynamic: any
  CustomQKVToContextPluginDynamic: any
  CustomSkipLayerNormPluginDynamic: any
  DFT: none
  DecodeBbox3DPlugin: any
  DepthToSpace: [float32, float16, int32]
  DequantizeLinear:
    - {data: [int8]}
    - {input2: [], refused: "quantize symmetrically to int8, and give the node a zero point: int8 zeros in the shape of its scale"}
    - {input2: {holds: {not: [0]}}, refused: "quantize symmetrically to int8, so that every zero point is 0", recipe: quantize-symmetrically}
    - {input1: {holds: {max: 0}}, refused: "make every scale positive: quantize symmetrically, and use 1 for a channel of zeros"}
    - {input1: {holds: {not: {min: 0}}}, refused: "a scale is NaN; calibrate and quantize again"}
  Det: none
  DetectionLayer_TRT: any
  DisentangledAttention_TRT: any
  Div: [float32, float16, int32]
  Dropout:
    - {data: [float32, float16]}
    - {input2: {stored: false}, refused: "export the model for inference; in PyTorch, call model.eval() first"}
    - {input2: {values: [1]}, refused: "export the model for inference; in PyTorch, call model.eval() first"}
  DynamicQuantizeLinear: none
  EfficientNMS_Explicit_TF_TRT: any
  EfficientNMS_Implicit_TF_TRT: any
  EfficientNMS_ONNX_TRT: any
  EfficientNMS_TRT: any
  Einsum:
    - {data: [float32, float16], attributes: {equation: {not: {glob: '*...*'}}}}
    - {data: [float32, float16], known: false}
    - {attributes: {equation: {glob: '*[A-Z]*'}}, refused: "write the equation in small letters, and state its output after ->"}
  Elu: [float32, float16, int8]
  Equal:
    - {data: [float32, float16, int32]}
    - {data: [bool], known: false}
  Erf: [float32, float16]
  Exp: [float32, float16]
  Expand: [float32, float16, int32, bool]
  EyeLike:
    - {data: [float32, float16, int32, bool]}
    - {input0: {static: false}, refused: "export with a fixed shape, or compare two Ranges with Equal"}
  Flatten: [float32, float16, int32, bool]
  FlattenConcat_TRT: any
  Floor: [float32, float16]
  GRU:
    - {data: [float32, float16]}
    - {attributes: {direction: [bidirectional], activations: {equal_halves: false}}, refused: "use one node for each direction, and join their outputs with Concat"}
    - {attributes: {layout: [1]}, warns: "the parser does not read layout, and takes the batch for the sequence: use layout=0, and transpose the inputs and outputs"}
  Gather:
    - {data: [float32, float16, int8, int32, bool]}
    - {input0: {types: [uint8], stored: true}}
  GatherElements: [float32, float16, int8, int32, bool]
  GatherND: [float32, float16, int8, int32, bool]
  Gemm: [float32, float16, int8]
  GenerateDetection_TRT: any
  GlobalAveragePool: [float32, float16, int8]
  GlobalLpPool: [float32, float16, int8]
  GlobalMaxPool: [float32, float16, int8]
  Greater: [float32, float16, int32]
  GreaterOrEqual: [float32, float16, int32]
  GridAnchorRect_TRT: any
  GridAnchor_TRT: any
  GridSample:
    - {data: [float32, float16]}
    - {input0: {rank: {not: [4]}}, refused: "sample 2-D images, of rank 4; for a volume, sample its slices and blend them"}
    - {attributes: {mode: [linear, cubic]}, warns: "the parser knows these modes only as bilinear and bicubic, and silently uses nearest: export at an opset from 16 to 19"}
  GroupNorm: unknown
  GroupNormalizationPlugin: any
  HammingWindow: none
  HannWindow: none
  HardSigmoid: [float32, float16, int8]
  HardSwish: [float32, float16, int8]
  Hardmax: none
  Identity: [float32, float16, int8, int32, bool]
  If: [float32, float16, int32, bool]
  ImageScaler: [float32, float16]
  InstanceNormalization:
    - {data: [float32, float16]}
    - {input1: {stored: false}, refused: "give the node stored ones and zeros, and scale and shift its result with Mul and Add"}
    - {input2: {stored: false}, refused: "give the node stored ones and zeros, and scale and shift its result with Mul and Add"}
    - {input0: {rank: {min: 6}}, refused: "reshape to rank 3 before the node, and back after it"}
    - {input0: {rank: {max: 2}}, refused: "add a last axis of 1 before the node, and remove it after"}
  InstanceNormalization_TRT: any
  IsInf: none
  IsNaN: [float32, float16, int32]
  LRN: [float32, float16]
  LReLU_TRT: any
  LSTM:
    - {data: [float32, float16]}
    - {attributes: {direction: [bidirectional], activations: {equal_halves: false}}, refused: "use one node for each direction, and join their outputs with Concat"}
    - {attributes: {input_forget: [1]}, refused: "remove input_forget, and give the forget gate the input gate's weights and biases, negated"}
    - {attributes: {layout: [1]}, warns: "the parser does not read layout, and takes the batch for the sequence: use layout=0, and transpose the inputs and outputs"}
  LayerNorm: unknown
  LayerNormalization: none
  LeakyRelu: [float32, float16, int8]
  Less: [float32, float16, int32]
  LessOrEqual: [float32, float16, int32]
  Log: [float32, float16]
  LogSoftmax: [float32, float16]
  Loop: [float32, float16, int32, bool]
  LpNormalization: [float32, float16]
  LpPool:
    - {data: [float32, float16, int8]}
    - {attributes: {dilations: {not: [[1], [1, 1], [1, 1, 1]]}}, refused: "take each offset of the window with a strided Slice, and combine the slices element by element"}
    - {attributes: {p: {not: [1, 2]}}, refused: "write it out with Abs, Pow and AveragePool"}
  MatMul: [float32, float16]
  MatMulInteger: none
  Max: [float32, float16, int32]
  MaxPool:
    - {data: [float32, float16, int8]}
    - {attributes: {dilations: {not: [[1], [1, 1], [1, 1, 1]]}}, refused: "take each offset of the window with a strided Slice, and combine the slices element by element"}
    - {input0: {rank: {min: 6}}, refused: "pool over at most 3 axes at a time"}
    - {output1: [int64], refused: "leave out the output Indices; in PyTorch, export with return_indices=False"}
  MaxRoiPool: none
  MaxUnpool: none
  Mean: [float32, float16, int32]
  MeanVarianceNormalization: [float32, float16]
  MelWeightMatrix: none
  Min: [float32, float16, int32]
  Mod: [float32, float16, int32]
  Mul: [float32, float16, int32]
  MultilevelCropAndResize_TRT: any
  MultilevelProposeROI_TRT: any
  Multinomial: none
  MultiscaleDeformableAttnPlugin_TRT: any
  NMSDynamic_TRT: any
  NMS_TRT: any
  Neg: [float32, float16, int32]
  NegativeLogLikelihoodLoss: none
  NonMaxSuppression: [float32, float16]
  NonZero: [float32, float16, int8, int32, bool]
  Normalize_TRT: any
  Not: [bool]
  OneHot:
    - {data: [float32, float16, int32, bool]}
    - {input1: {from_data: true}, refused: "make the depth a constant"}
  Optional: none
  OptionalGetElement: none
  OptionalHasElement: none
  Or: [bool]
  PRelu: [float32, float16, int8]
  Pad:
    - {opsets: [1, 10], data: [float32, float16, int8, int32], attributes: {pads: {min: 0}}}
    - {opsets: [11, 17], data: [float32, float16, int8, int32], input1: {values: {min: 0}}}
    - {opsets: [11, 17], data: [float32, float16, int8, int32], input1: {stored: false}}
    - {data: [bool], known: false}
    - {input3: [int32, int64], refused: "give pads for every axis, and leave out axes"}
    - {attributes: {mode: [wrap]}, refused: "write it out with Slice and Concat"}
  ParametricSoftplus: [float32, float16, int8]
  PillarScatterPlugin: any
  Pow:
    - {data: [float32, float16]}
    - {input1: [int32, int64], refused: "cast the exponent to the base's dtype"}
  PriorBox_TRT: any
  Proposal: any
  ProposalDynamic: any
  ProposalLayer_TRT: any
  PyramidROIAlign_TRT: any
  QLinearConv: none
  QLinearMatMul: none
  QuantizeLinear:
    - {data: [float32, float16]}
    - {input2: [], refused: "quantize symmetrically to int8, and give the node a zero point: int8 zeros in the shape of its scale"}
    - {input2: [uint8], refused: "quantize symmetrically to int8"}
    - {input2: {holds: {not: [0]}}, refused: "quantize symmetrically to int8, so that every zero point is 0", recipe: quantize-symmetrically}
    - {input1: {holds: {max: 0}}, refused: "make every scale positive: quantize symmetrically, and use 1 for a channel of zeros"}
    - {input1: {holds: {not: {min: 0}}}, refused: "a scale is NaN; calibrate and quantize again"}
  RNN:
    - {data: [float32, float16]}
    - {attributes: {direction: [bidirectional], activations: {equal_halves: false}}, refused: "use one node for each direction, and join their outputs with Concat"}
    - {attributes: {layout: [1]}, warns: "the parser does not read layout, and takes the batch for the sequence: use layout=0, and transpose the inputs and outputs"}
  ROIAlign_TRT: any
  RPROI_TRT: any
  RandomNormal:
    - {data: [float32, float16]}
    - {attributes: {dtype: {not: [1, 10]}}, refused: "draw float32, and cast the result"}
  RandomNormalLike:
    - {output0: [float32, float16]}
    - {attributes: {dtype: {not: [1, 10]}}, refused: "draw float32, and cast the result"}
    - {input0: {stored: true}, refused: "use RandomNormal or RandomUniform, with the shape as an attribute"}
  RandomUniform:
    - {data: [float32, float16]}
    - {attributes: {dtype: {not: [1, 10]}}, refused: "draw float32, and cast the result"}
  RandomUniformLike:
    - {output0: [float32, float16]}
    - {attributes: {dtype: {not: [1, 10]}}, refused: "draw float32, and cast the result"}
    - {input0: {stored: true}, refused: "use RandomNormal or RandomUniform, with the shape as an attribute"}
  Range: [float32, int32]
  Reciprocal: [float32, float16]
  ReduceL1:
    - {data: [float32, float16]}
    - {data: [int32], known: false}
  ReduceL2:
    - {data: [float32, float16]}
    - {input1: [int64], warns: "the parser does not read this input, and reduces over every axis: export at opset 17, where axes is an attribute"}
  ReduceLogSum:
    - {data: [float32, float16]}
    - {input1: {stored: false}, refused: "store axes as an initializer or a Constant; if it follows from constants, `polygraphy surgeon sanitize --fold-constants` does that"}
  ReduceLogSumExp:
    - {data: [float32, float16]}
    - {input1: [int64], warns: "the parser does not read this input, and reduces over every axis: export at opset 17, where axes is an attribute"}
  ReduceMax:
    - {data: [float32, float16]}
    - {data: [int32], known: false}
    - {input1: [int64], warns: "the parser does not read this input, and reduces over every axis: export at opset 17, where axes is an attribute"}
  ReduceMean:
    - {data: [float32, float16]}
    - {data: [int32], known: false}
    - {input1: [int64], warns: "the parser does not read this input, and reduces over every axis: export at opset 17, where axes is an attribute"}
  ReduceMin:
    - {data: [float32, float16]}
    - {data: [int32], known: false}
    - {input1: [int64], warns: "the parser does not read this input, and reduces over every axis: export at opset 17, where axes is an attribute"}
  ReduceProd:
    - {data: [float32, float16]}
    - {data: [int32], known: false}
    - {input1: [int64], warns: "the parser does not read this input, and reduces over every axis: export at opset 17, where axes is an attribute"}
  ReduceSum:
    - {data: [float32, float16]}
    - {data: [int32], known: false}
    - {input1: {stored: false}, refused: "store axes as an initializer or a Constant; if it follows from constants, `polygraphy surgeon sanitize --fold-constants` does that"}
  ReduceSumSquare:
    - {data: [float32, float16]}
    - {data: [int32], known: false}
    - {input1: [int64], warns: "the parser does not read this input, and reduces over every axis: export at opset 17, where axes is an attribute"}
  Region_TRT: any
  Relu: [float32, float16, int8]
  Reorg_TRT: any
  Reshape: [float32, float16, int8, int32, bool]
  Resize:
    - {data: [float32, float16]}
    - {attributes: {coordinate_transformation_mode: [tf_crop_and_resize]}, refused: "sample the region with GridSample"}
    - {attributes: {coordinate_transformation_mode: [half_pixel_symmetric]}, refused: "use half_pixel, which is the same where the scaled size is a whole number"}
    - {attributes: {coordinate_transformation_mode: [tf_half_pixel_for_nn], nearest_mode: {not: [round_prefer_floor]}}, refused: "with nearest_mode=floor, use half_pixel and round_prefer_ceil, which pick the same pixels"}
    - {attributes: {antialias: [1]}, warns: "the parser does not read it: export with antialias=False, which changes the result when it shrinks, or resize outside the model"}
    - {attributes: {keep_aspect_ratio_policy: [not_larger, not_smaller]}, warns: "the parser does not read it: give the final sizes, and remove keep_aspect_ratio_policy"}
    - {input2: {elements: [4], stored: true, values: {not: [[1, {min: 0}, {min: 0}, {min: 0}]]}}, attributes: {mode: [linear], axes: []}, refused: "transpose, so that only the last 3 axes are scaled"}
    - {input2: {elements: [5], stored: true, values: {not: [[1, 1, {min: 0}, {min: 0}, {min: 0}]]}}, attributes: {mode: [linear], axes: []}, refused: "transpose, so that only the last 3 axes are scaled"}
    - {input2: {elements: [4], stored: true, values: {not: [[1, 1, {min: 0}, {min: 0}]]}}, attributes: {mode: [cubic], axes: []}, refused: "transpose, so that only the last 2 axes are scaled"}
  ResizeNearest_TRT: any
  ReverseSequence: [float32, float16]
  RoiAlign: [float32, float16]
  Round: [float32, float16, int8]
  STFT: none
  ScaledTanh: [float32, float16, int8]
  Scan:
    - {data: [float32, float16]}
    - {opsets: [8, 8], input0: [int64], refused: "export at opset 9 or later"}
  Scatter: [float32, float16, int8, int32]
  ScatterElements:
    - {data: [float32, float16, int8, int32]}
    - {attributes: {reduction: {not: [none]}}, warns: "the parser does not read reduction, and overwrites: if no index repeats, gather the old values, combine them with the updates, and scatter without a reduction"}
  ScatterND:
    - {data: [float32, float16, int8, int32]}
    - {data: [bool], known: false}
    - {attributes: {reduction: {not: [none]}}, warns: "the parser does not read reduction, and overwrites: if no index repeats, gather the old values, combine them with the updates, and scatter without a reduction"}
  Selu: [float32, float16, int8]
  SeqLen2Spatial: unknown
  SequenceAt: none
  SequenceConstruct: none
  SequenceEmpty: none
  SequenceErase: none
  SequenceInsert: none
  SequenceLength: none
  SequenceMap: none
  Shape:
    - {data: [float32, float16, int8, int32, bool]}
    - {attributes: {start: {not: [0]}}, warns: "the parser does not read start and end, and gives the whole shape: take the whole shape, and Slice it"}
    - {attributes: {end: {not: []}}, warns: "the parser does not read start and end, and gives the whole shape: take the whole shape, and Slice it"}
  Shrink: [float32, float16, int32]
  Sigmoid: [float32, float16, int8]
  Sign: [float32, float16, int8, int32]
  Sin: [float32, float16]
  Sinh: [float32, float16]
  Size: [float32, float16, int8, int32, bool]
  Slice:
    - {data: [float32, float16, int8, int32, bool]}
    - {input3: {stored: false}, refused: "store axes as an initializer or a Constant; if it follows from constants, `polygraphy surgeon sanitize --fold-constants` does that"}
  Softmax: [float32, float16]
  SoftmaxCrossEntropyLoss: none
  Softplus: [float32, float16, int8]
  Softsign: [float32, float16, int8]
  SpaceToDepth: [float32, float16, int32]
  SpecialSlice_TRT: any
  Split: [float32, float16, int32, bool]
  SplitGeLU: unknown
  SplitToSequence: none
  Sqrt: [float32, float16]
  Squeeze:
    - {data: [float32, float16, int8, int32, bool]}
    - {input1: {stored: false}, refused: "store axes as an initializer or a Constant; if it follows from constants, `polygraphy surgeon sanitize --fold-constants` does that"}
    - {input0: {static: false}, input1: [], attributes: {axes: []}, refused: "name the axes to remove; in PyTorch, write squeeze(dim)"}
  StringNormalizer: none
  Sub: [float32, float16, int32]
  Sum: [float32, float16, int32]
  Tan: [float32, float16]
  Tanh: [float32, float16, int8]
  TfIdfVectorizer: none
  ThresholdedRelu: [float32, float16, int8]
  Tile: [float32, float16, int32, bool]
  TopK:
    - {data: [float32, float16]}
    - {input1: {stored: false}, refused: "store K as an initializer or a Constant; if it follows from constants, `polygraphy surgeon sanitize --fold-constants` does that"}
    - {input1: {values: {min: 3841}}, refused: "keep K at 3840 or less"}
    - {attributes: {k: {min: 3841}}, refused: "keep k at 3840 or less"}
  Transpose: [float32, float16, int8, int32, bool]
  Trilu:
    - {data: [float32, float16, int8, int32, bool]}
    - {input0: {rank: {min: 4}}, refused: "reshape to rank 3 before the node, and back after it"}
    - {attributes: {upper: []}, warns: "the parser takes an omitted upper for 0, and keeps the lower triangle: set upper=1"}
  Unique: none
  Unsqueeze:
    - {data: [float32, float16, int8, int32, bool]}
    - {input1: {stored: false}, refused: "store axes as an initializer or a Constant; if it follows from constants, `polygraphy surgeon sanitize --fold-constants` does that"}
  Upsample: [float32, float16]
  VoxelGeneratorPlugin: any
  Where: [float32, float16, int32, bool]
  Xor: [bool]
  com.microsoft.CropAndResize: none
  'com.microsoft.nchwc.*': none
  'com.ms.internal.nhwc.*': none
  fMHA_V2: unknown
  fMHCA: unknown
  op: none
