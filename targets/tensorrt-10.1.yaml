# From the parser's documentation and source at onnx-tensorrt 96e781103cfc, and the headers and plugins of TensorRT 10.1.
# A uint8 weight becomes int32. A uint8 zero point parses with a warning, but is read as int8, which changes the range;
# so uint8 Q/DQ is refused here.
extends: tensorrt-8.6
name: tensorrt-10.1
runtime:
  version: TensorRT 10.1
  refuses: [branch-ranks, external-key, long-scatter]
  recipes:
    quantize-blocked-int4: {operators: [DequantizeLinear, com.microsoft.GatherBlockQuantized, com.microsoft.MatMulNBits], dtypes: [uint4, uint8, int4]}
dtypes:
  supported: [float32, float16, bfloat16, int32, int64, bool]
  only:
    int8: [quantized]
    int4: [quantized]
    float8e4m3fn: [quantized]
  converted:
    int64: null
limits:
  opsets: {ai.onnx: [9, 20]}
operators:
  Abs: [float32, float16, bfloat16, int32, int64]
  Acos: [float32, float16, bfloat16]
  Acosh: [float32, float16, bfloat16]
  Add:
    - {data: [float32, float16, bfloat16, int32, int64]}
    - {opsets: [1, 6], attributes: {broadcast: [1]}, refused: "export at opset 9 or later"}
  AffineGrid: none
  ArgMax: [float32, float16, bfloat16, int32, int64]
  ArgMin: [float32, float16, bfloat16, int32, int64]
  Asin: [float32, float16, bfloat16]
  Asinh: [float32, float16, bfloat16]
  Atan: [float32, float16, bfloat16]
  Atanh: [float32, float16, bfloat16]
  AveragePool:
    - {data: [float32, float16, bfloat16]}
    - {attributes: {dilations: {not: [[1], [1, 1], [1, 1, 1]]}}, refused: "take each offset of the window with a strided Slice, and combine the slices element by element"}
    - {input0: {rank: {min: 6}}, refused: "pool over at most 3 axes at a time"}
  BatchNormalization:
    - {data: [float32, float16, bfloat16]}
    - {attributes: {training_mode: [1]}, refused: "export the model for inference; in PyTorch, call model.eval() first"}
    - {output1: [float32, float16, bfloat16, float64], refused: "export the model for inference; in PyTorch, call model.eval() first"}
  BitwiseAnd: none
  BitwiseNot: none
  BitwiseOr: none
  BitwiseXor: none
  Cast:
    - {data: [float32, float16, bfloat16, uint8, int32, int64, bool]}
    - {input0: {types: [float8e4m3fn, int4, int8], constant: true}}
  CastLike: [float32, float16, bfloat16, uint8, int32, int64, bool]
  Ceil: [float32, float16, bfloat16]
  Celu: [float32, float16, bfloat16]
  CenterCropPad: none
  Clip: [float32, float16, bfloat16, int32, int64]
  Col2Im: none
  Concat: [float32, float16, bfloat16, int32, int64, bool]
  ConstantOfShape: [float32, float16, bfloat16, int32, int64, bool]
  Conv: [float32, float16, bfloat16]
  ConvTranspose:
    - {data: [float32, float16, bfloat16]}
    - {input0: {rank: {min: 6}}, refused: "convolve over at most 3 axes"}
  Cos: [float32, float16, bfloat16]
  Cosh: [float32, float16, bfloat16]
  CumSum:
    - {data: [float32, float16, bfloat16]}
    - {data: [int32, int64], known: false}
    - {input1: {stored: false}, refused: "store the axis as an initializer or a Constant; if it follows from constants, `polygraphy surgeon sanitize --fold-constants` does that"}
  DeformConv:
    - {data: [float32, float16]}
    - {input0: {rank: {min: 5}}, refused: "convolve over at most 2 axes"}
    - {attributes: {pads: {equal_halves: false}}, refused: "pad with a Pad node before it, and remove pads"}
  DepthToSpace: [float32, float16, bfloat16, int32, int64]
  DequantizeLinear:
    - {data: [float8e4m3fn, int4, int8]}
    - {input2: {holds: {not: [0]}}, refused: "quantize symmetrically to int8, so that every zero point is 0", recipe: quantize-symmetrically}
    - {input1: {holds: {max: 0}}, input0: [int4], refused: "make every scale positive", recipe: quantize-blocked-int4}
    - {input1: {holds: {max: 0}}, refused: "make every scale positive: quantize symmetrically, and use 1 for a channel of zeros"}
    - {input1: {holds: {not: {min: 0}}}, refused: "a scale is NaN; calibrate and quantize again"}
  Div:
    - {data: [float32, float16, bfloat16, int32, int64]}
    - {opsets: [1, 6], attributes: {broadcast: [1]}, refused: "export at opset 9 or later"}
  Dropout:
    - {data: [float32, float16, bfloat16]}
    - {input2: {stored: false}, refused: "export the model for inference; in PyTorch, call model.eval() first"}
    - {input2: {values: [1]}, refused: "export the model for inference; in PyTorch, call model.eval() first"}
  Einsum:
    - {data: [float32, float16, bfloat16]}
    - {attributes: {equation: {glob: '*[A-Z]*'}}, refused: "write the equation in small letters, and state its output after ->"}
  Elu: [float32, float16, bfloat16]
  Equal:
    - {data: [float32, float16, bfloat16, int32, int64]}
    - {data: [bool], known: false}
  Erf: [float32, float16, bfloat16]
  Exp: [float32, float16, bfloat16]
  Expand: [float32, float16, bfloat16, int32, int64, bool]
  EyeLike:
    - {data: [float32, float16, bfloat16, int32, int64, bool]}
    - {input0: {static: false}, refused: "export with a fixed shape, or compare two Ranges with Equal"}
  Flatten: [float32, float16, bfloat16, int32, int64, bool]
  Floor: [float32, float16, bfloat16]
  GRU:
    - {data: [float32, float16, bfloat16]}
    - {attributes: {direction: [bidirectional], activations: {equal_halves: false}}, refused: "use one node for each direction, and join their outputs with Concat"}
    - {attributes: {layout: [1]}, warns: "the parser does not read layout, and takes the batch for the sequence: use layout=0, and transpose the inputs and outputs"}
  Gather:
    - {data: [float32, float16, bfloat16, int32, int64, bool]}
    - {input0: {types: [uint8], stored: true}}
  GatherElements: [float32, float16, bfloat16, int32, int64, bool]
  GatherND: [float32, float16, bfloat16, int32, int64, bool]
  Gelu: [float32, float16, bfloat16, int8, int32, int64]
  Gemm: [float32, float16, bfloat16]
  GlobalAveragePool: [float32, float16, bfloat16]
  GlobalLpPool: [float32, float16]
  GlobalMaxPool: [float32, float16, bfloat16]
  Greater: [float32, float16, bfloat16, int32, int64]
  GreaterOrEqual: [float32, float16, bfloat16, int32, int64]
  GroupNormalization:
    - {data: [float32, float16, bfloat16]}
    - {input0: {rank: {max: 2}}, refused: "add a last axis of 1 before the node, and remove it after"}
  HardSigmoid: [float32, float16, bfloat16]
  HardSwish: [float32, float16]
  Hardmax: [float32, float16, bfloat16]
  Identity:
    - {data: [float32, float16, bfloat16, int32, int64, bool]}
    - {input0: {types: [float8e4m3fn, int4, int8], constant: true}}
  If: [float32, float16, bfloat16, int32, int64, bool]
  ImageDecoder: none
  ImageScaler: [float32, float16, bfloat16]
  InstanceNormalization:
    - {data: [float32, float16, bfloat16]}
    - {input0: {rank: {max: 2}}, refused: "add a last axis of 1 before the node, and remove it after"}
  IsInf: [float32, float16, bfloat16]
  IsNaN: [float32, float16, bfloat16, int32, int64]
  LRN: [float32, float16, bfloat16]
  LSTM:
    - {data: [float32, float16, bfloat16]}
    - {attributes: {direction: [bidirectional], activations: {equal_halves: false}}, refused: "use one node for each direction, and join their outputs with Concat"}
    - {attributes: {input_forget: [1]}, refused: "remove input_forget, and give the forget gate the input gate's weights and biases, negated"}
    - {attributes: {layout: [1]}, warns: "the parser does not read layout, and takes the batch for the sequence: use layout=0, and transpose the inputs and outputs"}
  LayerNormalization:
    - {data: [float32, float16, bfloat16]}
    - {output1: [float32, bfloat16], refused: "leave out the outputs Mean and InvStdDev"}
    - {output2: [float32, bfloat16], refused: "leave out the outputs Mean and InvStdDev"}
  LeakyRelu: [float32, float16, bfloat16]
  Less: [float32, float16, bfloat16, int32, int64]
  LessOrEqual: [float32, float16, bfloat16, int32, int64]
  Log: [float32, float16, bfloat16]
  LogSoftmax: [float32, float16, bfloat16]
  Loop: [float32, float16, bfloat16, int32, int64, bool]
  LpPool:
    - {data: [float32, float16]}
    - {attributes: {dilations: {not: [[1], [1, 1], [1, 1, 1]]}}, refused: "take each offset of the window with a strided Slice, and combine the slices element by element"}
    - {attributes: {p: {not: [1, 2]}}, refused: "write it out with Abs, Pow and AveragePool"}
  MatMul: [float32, float16, bfloat16]
  Max: [float32, float16, bfloat16, int32, int64]
  MaxPool:
    - {data: [float32, float16, bfloat16]}
    - {attributes: {dilations: {not: [[1], [1, 1], [1, 1, 1]]}}, refused: "take each offset of the window with a strided Slice, and combine the slices element by element"}
    - {input0: {rank: {min: 6}}, refused: "pool over at most 3 axes at a time"}
    - {output1: [int64], refused: "leave out the output Indices; in PyTorch, export with return_indices=False"}
  Mean: [float32, float16, bfloat16, float8e4m3fn, int32, int64]
  MeanVarianceNormalization: [float32, float16, bfloat16]
  Min: [float32, float16, bfloat16, int32, int64]
  Mish: [float32, float16]
  Mod: [float32, float16, bfloat16, int32, int64]
  Mul:
    - {data: [float32, float16, bfloat16, int32, int64]}
    - {opsets: [1, 6], attributes: {broadcast: [1]}, refused: "export at opset 9 or later"}
  Neg: [float32, float16, bfloat16, int32, int64]
  NonZero: [float32, float16, bfloat16, int8, int32, int64, bool]
  OneHot:
    - {data: [float32, float16, bfloat16, int32, int64, bool]}
    - {input1: {from_data: true}, refused: "make the depth a constant"}
  PRelu: [float32, float16, bfloat16]
  Pad:
    - {opsets: [1, 10], data: [float32, float16, bfloat16, int32, int64], attributes: {pads: {min: 0}}}
    - {opsets: [11, 20], data: [float32, float16, bfloat16, int32, int64], input1: {values: {min: 0}}}
    - {opsets: [11, 20], data: [float32, float16, bfloat16, int32, int64], input1: {stored: false}}
    - {data: [float32, float16, bfloat16, int32, int64], known: false}
    - {data: [bool], known: false}
    - {input3: {stored: false}, refused: "give pads for every axis, and leave out axes"}
  ParametricSoftplus: [float32, float16, bfloat16]
  Pow:
    - {data: [float32, float16, bfloat16]}
    - {input1: [int32, int64], refused: "cast the exponent to the base's dtype"}
  QuantizeLinear:
    - {data: [float32, float16, bfloat16]}
    - {input2: [uint8], refused: "quantize symmetrically to int8"}
    - {input2: {holds: {not: [0]}}, refused: "quantize symmetrically to int8, so that every zero point is 0", recipe: quantize-symmetrically}
    - {input1: {holds: {max: 0}}, refused: "make every scale positive: quantize symmetrically, and use 1 for a channel of zeros"}
    - {input1: {holds: {not: {min: 0}}}, refused: "a scale is NaN; calibrate and quantize again"}
  RNN:
    - {data: [float32, float16, bfloat16]}
    - {attributes: {direction: [bidirectional], activations: {equal_halves: false}}, refused: "use one node for each direction, and join their outputs with Concat"}
    - {attributes: {layout: [1]}, warns: "the parser does not read layout, and takes the batch for the sequence: use layout=0, and transpose the inputs and outputs"}
  RandomNormal:
    - {data: [float32, float16, bfloat16]}
    - {attributes: {dtype: {not: [1, 10]}}, refused: "draw float32, and cast the result"}
  RandomNormalLike:
    - {output0: [float32, float16, bfloat16]}
    - {attributes: {dtype: {not: [1, 10]}}, refused: "draw float32, and cast the result"}
    - {input0: {stored: true}, refused: "use RandomNormal or RandomUniform, with the shape as an attribute"}
  RandomUniform:
    - {data: [float32, float16, bfloat16]}
    - {attributes: {dtype: {not: [1, 10]}}, refused: "draw float32, and cast the result"}
  RandomUniformLike:
    - {output0: [float32, float16, bfloat16]}
    - {attributes: {dtype: {not: [1, 10]}}, refused: "draw float32, and cast the result"}
    - {input0: {stored: true}, refused: "use RandomNormal or RandomUniform, with the shape as an attribute"}
  Range: [float32, int32, int64]
  Reciprocal: [float32, float16, bfloat16]
  ReduceL1:
    - {data: [float32, float16, bfloat16, int32, int64]}
    - {input1: {stored: false}, refused: "store axes as an initializer or a Constant; if it follows from constants, `polygraphy surgeon sanitize --fold-constants` does that"}
  ReduceL2:
    - {data: [float32, float16, bfloat16, int32, int64]}
    - {input1: {stored: false}, refused: "store axes as an initializer or a Constant; if it follows from constants, `polygraphy surgeon sanitize --fold-constants` does that"}
  ReduceLogSum:
    - {data: [float32, float16, bfloat16, int32, int64]}
    - {input1: {stored: false}, refused: "store axes as an initializer or a Constant; if it follows from constants, `polygraphy surgeon sanitize --fold-constants` does that"}
  ReduceLogSumExp:
    - {data: [float32, float16, bfloat16, int32, int64]}
    - {input1: {stored: false}, refused: "store axes as an initializer or a Constant; if it follows from constants, `polygraphy surgeon sanitize --fold-constants` does that"}
  ReduceMax:
    - {data: [float32, float16, bfloat16, int32, int64]}
    - {input1: {stored: false}, refused: "store axes as an initializer or a Constant; if it follows from constants, `polygraphy surgeon sanitize --fold-constants` does that"}
  ReduceMean:
    - {data: [float32, float16, bfloat16, int32, int64]}
    - {input1: {stored: false}, refused: "store axes as an initializer or a Constant; if it follows from constants, `polygraphy surgeon sanitize --fold-constants` does that"}
  ReduceMin:
    - {data: [float32, float16, bfloat16, int32, int64]}
    - {input1: {stored: false}, refused: "store axes as an initializer or a Constant; if it follows from constants, `polygraphy surgeon sanitize --fold-constants` does that"}
  ReduceProd:
    - {data: [float32, float16, bfloat16, int32, int64]}
    - {input1: {stored: false}, refused: "store axes as an initializer or a Constant; if it follows from constants, `polygraphy surgeon sanitize --fold-constants` does that"}
  ReduceSum:
    - {data: [float32, float16, bfloat16, int32, int64]}
    - {input1: {stored: false}, refused: "store axes as an initializer or a Constant; if it follows from constants, `polygraphy surgeon sanitize --fold-constants` does that"}
  ReduceSumSquare:
    - {data: [float32, float16, bfloat16, int32, int64]}
    - {input1: {stored: false}, refused: "store axes as an initializer or a Constant; if it follows from constants, `polygraphy surgeon sanitize --fold-constants` does that"}
  RegexFullMatch: none
  Relu: [float32, float16, bfloat16, int64]
  Reshape: [float32, float16, bfloat16, int32, int64, bool]
  Resize:
    - {data: [float32, float16, bfloat16]}
    - {attributes: {coordinate_transformation_mode: [tf_crop_and_resize]}, refused: "sample the region with GridSample"}
    - {attributes: {coordinate_transformation_mode: [half_pixel_symmetric]}, refused: "use half_pixel, which is the same where the scaled size is a whole number"}
    - {attributes: {coordinate_transformation_mode: [tf_half_pixel_for_nn], nearest_mode: {not: [round_prefer_floor]}}, refused: "with nearest_mode=floor, use half_pixel and round_prefer_ceil, which pick the same pixels"}
    - {attributes: {antialias: [1]}, refused: "export with antialias=False, which changes the result when it shrinks, or resize outside the model"}
    - {attributes: {keep_aspect_ratio_policy: [not_larger, not_smaller]}, refused: "give the final sizes, and remove keep_aspect_ratio_policy"}
    - {input2: {elements: [4], stored: true, values: {not: [[1, {min: 0}, {min: 0}, {min: 0}]]}}, attributes: {mode: [linear], axes: []}, refused: "transpose, so that only the last 3 axes are scaled"}
    - {input2: {elements: [5], stored: true, values: {not: [[1, 1, {min: 0}, {min: 0}, {min: 0}]]}}, attributes: {mode: [linear], axes: []}, refused: "transpose, so that only the last 3 axes are scaled"}
    - {input2: {elements: [4], stored: true, values: {not: [[1, 1, {min: 0}, {min: 0}]]}}, attributes: {mode: [cubic], axes: []}, refused: "transpose, so that only the last 2 axes are scaled"}
    - {input2: {stored: false}, input3: [], attributes: {axes: {not: [[0], [0, 1], [0, 1, 2], [0, 1, 2, 3], [0, 1, 2, 3, 4]]}}, refused: "give a scale for every axis, and remove axes"}
  ReverseSequence: [float32, float16, bfloat16, int32, int64, bool]
  Round: [float32, float16, bfloat16]
  ScaledTanh: [float32, float16, bfloat16]
  Scan:
    - {data: [float32, float16, bfloat16]}
    - {opsets: [8, 8], input0: [int64], refused: "export at opset 9 or later"}
  Scatter: [float32, float16, bfloat16, int32, int64]
  ScatterElements: [float32, float16, bfloat16, int32, int64]
  ScatterND:
    - {data: [float32, float16, bfloat16, int32, int64]}
    - {data: [bool], known: false}
    - {attributes: {reduction: {not: [none]}}, refused: "flatten the indexed axes, and use ScatterElements, which takes a reduction"}
    - {attributes: {reduction: [none]}, refused: "remove the attribute: none is its default"}
  Selu: [float32, float16, bfloat16]
  Shape: [float32, float16, bfloat16, int32, int64, bool]
  Shrink: [float32, float16, int32, int64]
  Sigmoid: [float32, float16, bfloat16]
  Sign: [float32, float16, bfloat16, int32, int64]
  Sin: [float32, float16, bfloat16]
  Sinh: [float32, float16, bfloat16]
  Size: [float32, float16, bfloat16, int32, int64, bool]
  Slice:
    - {data: [float32, float16, bfloat16, int32, int64, bool]}
    - {input3: {stored: false}, refused: "store axes as an initializer or a Constant; if it follows from constants, `polygraphy surgeon sanitize --fold-constants` does that"}
  Softmax: [float32, float16, bfloat16]
  Softplus: [float32, float16, bfloat16]
  Softsign: [float32, float16, bfloat16]
  SpaceToDepth: [float32, float16, bfloat16, int32, int64]
  Split: [float32, float16, bfloat16, int32, int64, bool]
  Sqrt: [float32, float16, bfloat16]
  Squeeze:
    - {data: [float32, float16, bfloat16, int32, int64, bool]}
    - {input1: {stored: false}, refused: "store axes as an initializer or a Constant; if it follows from constants, `polygraphy surgeon sanitize --fold-constants` does that"}
    - {input0: {static: false}, input1: [], attributes: {axes: []}, refused: "name the axes to remove; in PyTorch, write squeeze(dim)"}
  StringConcat: none
  StringSplit: none
  Sub:
    - {data: [float32, float16, bfloat16, int32, int64]}
    - {opsets: [1, 6], attributes: {broadcast: [1]}, refused: "export at opset 9 or later"}
  Sum: [float32, float16, bfloat16, int32, int64]
  TRT_INT4DequantizeLinear:
    - {input2: {holds: {not: [0]}}, refused: "quantize symmetrically to int8, so that every zero point is 0"}
    - {input1: {holds: {max: 0}}, refused: "make every scale positive: quantize symmetrically, and use 1 for a channel of zeros"}
    - {input1: {holds: {not: {min: 0}}}, refused: "a scale is NaN; calibrate and quantize again"}
  TRT_INT4QuantizeLinear:
    - {input2: {holds: {not: [0]}}, refused: "quantize symmetrically to int8, so that every zero point is 0"}
    - {input1: {holds: {max: 0}}, refused: "make every scale positive: quantize symmetrically, and use 1 for a channel of zeros"}
    - {input1: {holds: {not: {min: 0}}}, refused: "a scale is NaN; calibrate and quantize again"}
  Tan: [float32, float16, bfloat16]
  Tanh: [float32, float16, bfloat16]
  ThresholdedRelu: [float32, float16, bfloat16]
  Tile: [float32, float16, bfloat16, int32, int64, bool]
  TopK:
    - {data: [float32, float16, bfloat16, int32, int64]}
    - {input1: {values: {min: 3841}}, refused: "keep K at 3840 or less"}
    - {attributes: {k: {min: 3841}}, refused: "keep k at 3840 or less"}
  Transpose: [float32, float16, bfloat16, int32, int64, bool]
  Trilu:
    - {data: [float32, float16, bfloat16, int32, int64, bool]}
    - {attributes: {upper: []}, warns: "the parser takes an omitted upper for 0, and keeps the lower triangle: set upper=1"}
  Unsqueeze:
    - {data: [float32, float16, bfloat16, int32, int64, bool]}
    - {input1: {stored: false}, refused: "store axes as an initializer or a Constant; if it follows from constants, `polygraphy surgeon sanitize --fold-constants` does that"}
  Upsample: [float32, float16, bfloat16]
  Where: [float32, float16, bfloat16, int32, int64, bool]
