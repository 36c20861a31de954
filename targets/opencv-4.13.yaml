# tools/generate/probe_runtime.py writes `operators` and the loader's habits under `runtime`, and keeps the rest.
# The dtypes and limits are from reading and running small models. It checks neither the IR version nor the opset,
# ignores the declared types of inputs and outputs, and computes in float32. float64 is not clamped: 1e300 becomes
# infinity. int64 is clamped to int32 on the way. A uint8 initializer is shifted by -128, so it passes only as a
# quantized operand, which the shift suits. The other dtypes under `only` fail the read as initializers.
name: opencv-4.13
description: OpenCV dnn on its default CPU backend
runtime:
  version: OpenCV 4.13.0
  evidence: probed, and compared with the runtime
  quantizers: [QLinearConv, QLinearMatMul, com.microsoft.QGemm, com.microsoft.QLinearAdd,
               com.microsoft.QLinearAveragePool, com.microsoft.QLinearConcat, com.microsoft.QLinearGlobalAveragePool,
               com.microsoft.QLinearLeakyRelu, com.microsoft.QLinearMul, com.microsoft.QLinearSigmoid,
               com.microsoft.QLinearSoftmax]
  tolerates: [weight-declaration, repeated-weight, declared-type, early-type, unknown-attribute]
  refuses: [node-order, repeated-node-name, untyped-input, shapeless-input, shapeless-output, external-data,
    function-call]
dtypes:
  supported: [float32, float16, int8, int32]
  only:
    uint8: [input, output, intermediate, quantized]
    bool: [input, output, intermediate]
    bfloat16: [input, output]
    int16: [input, output]
    uint16: [input, output]
    uint32: [input, output]
    uint64: [input, output]
  converted:
    float64: float32
    int64: {to: int32, overflow: clamp}
containers: []
limits:
  rank: 32
operators:
  '*': none
  Abs:
    - {input0: {stored: true}, refused: "fold the node away, or feed 'X' as an input"}
  ai.onnx.Accum: unknown
  Acos: any
  Acosh: any
  Add: any
  ArgMax:
    - {input0: {stored: true}, refused: "fold the node away, or feed 'data' as an input"}
  ArgMin:
    - {input0: {stored: true}, refused: "fold the node away, or feed 'data' as an input"}
  Asin: any
  Asinh: any
  Atan: any
  Atanh: any
  AveragePool:
    - {input0: {stored: true}, refused: "fold the node away, or feed 'X' as an input"}
  ai.onnx.BNLL: unknown
  ai.onnx.BatchNorm: unknown
  BatchNormalization:
    - {opsets: [1, 5], known: false}
    - {opsets: [6, 2147483647]}
    - {input0: {stored: true}, refused: "fold the node away, or feed 'X' as an input"}
    - {input1: {from_data: true}, refused: "make 'scale' a constant"}
    - {input2: {from_data: true}, refused: "make 'B' a constant"}
    - {input3: {from_data: true}, refused: "make 'input_mean' a constant"}
    - {input4: {from_data: true}, refused: "make 'input_var' a constant"}
  Cast:
    - {opsets: [1, 5], known: false}
    - {opsets: [6, 2147483647]}
  Ceil: any
  Celu: any
  ai.onnx.ChannelsPReLU: unknown
  Clip:
    - {input0: {stored: true}, refused: "fold the node away, or feed 'input' as an input"}
    - {input1: {from_data: true}, refused: "make 'min' a constant"}
    - {input2: {from_data: true}, refused: "make 'max' a constant"}
  Concat: any
  ConstantOfShape:
    - {opsets: [9, 2147483647], output0: [float32, uint8, int8, int32, int64, float16, float64]}
    - {input0: {from_data: true}, refused: "make 'input' a constant"}
  Conv:
    - {input0: {stored: true}, refused: "fold the node away, or feed 'X' as an input"}
    - {input1: {from_data: true}, attributes: {kernel_shape: []}, refused: "make 'W' a constant"}
  ConvTranspose:
    - {attributes: {auto_pad: {not: []}, output_shape: {min: 2}}, refused: "do without 'output_shape'"}
    - {attributes: {output_padding: {not: []}, strides: []}, refused: "do without 'output_padding'"}
    - {attributes: {output_shape: {min: 2}, strides: []}, refused: "do without 'output_shape'"}
    - {input0: {stored: true}, refused: "fold the node away, or feed 'X' as an input"}
    - {input1: {from_data: true}, refused: "make 'W' a constant"}
    - {input2: {from_data: true}, refused: "make 'B' a constant"}
  ai.onnx.Correlation: unknown
  Cos: any
  Cosh: any
  Crop: unknown
  ai.onnx.CropAndResize: unknown
  CumSum:
    - {input0: {stored: true}, input1: {stored: true}, refused: "fold the node away, or feed 'x' as an input"}
  DepthToSpace:
    - {input0: {stored: true}, refused: "fold the node away, or feed 'input' as an input"}
  DequantizeLinear:
    - {input1: {stored: true}, input2: {from_data: true}, refused: "make 'x_zero_point' a constant"}
  ai.onnx.DetectionOutput: unknown
  Div: any
  Dropout: any
  Einsum:
    - {input0: {rank: [0]}, refused: "reshape 'Inputs' to rank 3"}
  Elu:
    - {input0: {stored: true}, refused: "fold the node away, or feed 'X' as an input"}
  Equal: any
  Erf: any
  Exp: any
  Expand:
    - {input0: {static_but_batch: false}, refused: "export the model with fixed shapes; the batch may stay dynamic"}
    - {input1: {from_data: true}, refused: "make 'shape' a constant"}
  Flatten:
    - {input0: {from_data: true, rank: [0]}, refused: "reshape 'input' to rank 4"}
  Floor: any
  ai.onnx.FlowWarp: unknown
  GRU:
    - {opsets: [3, 2147483647]}
    - {input0: {stored: true}, refused: "fold the node away, or feed 'X' as an input"}
    - {input1: {from_data: true}, refused: "make 'W' a constant"}
    - {input2: {from_data: true}, refused: "make 'R' a constant"}
    - {input3: [], refused: "give the node its input 'B'"}
    - {input3: {from_data: true}, refused: "make 'B' a constant"}
    - {input5: [], refused: "give the node its input 'initial_h'"}
    - {input5: {from_data: true}, refused: "make 'initial_h' a constant"}
  Gather: any
  GatherElements: any
  Gelu: any
  Gemm: any
  GlobalAveragePool:
    - {input0: {elements: {min: 1}, rank: [5]}, refused: "reshape 'X' to rank 4"}
    - {input0: {stored: true}, refused: "fold the node away, or feed 'X' as an input"}
    - {input0: {rank: [5], static: false}, refused: "reshape 'X' to rank 4"}
  GlobalMaxPool:
    - {input0: {elements: {min: 1}, rank: [5]}, refused: "reshape 'X' to rank 4"}
    - {input0: {stored: true}, refused: "fold the node away, or feed 'X' as an input"}
    - {input0: {rank: [5], static: false}, refused: "reshape 'X' to rank 4"}
  Greater: any
  GreaterOrEqual: any
  GroupNormalization:
    - {input1: {rank: [0]}, refused: "reshape 'scale' to rank 1"}
  HardSigmoid: any
  HardSwish: any
  Identity: any
  ImageScaler: unknown
  InstanceNormalization: any
  ai.onnx.Interp: unknown
  LRN:
    - {input0: {stored: true}, refused: "fold the node away, or feed 'X' as an input"}
  LSTM:
    - {input0: {static_but_batch: false}, refused: "export the model with fixed shapes; the batch may stay dynamic"}
    - {input0: {stored: true}, refused: "fold the node away, or feed 'X' as an input"}
    - {input1: {from_data: true}, refused: "make 'W' a constant"}
    - {input2: {from_data: true}, refused: "make 'R' a constant"}
    - {input3: {from_data: true}, refused: "make 'B' a constant"}
    - {input4: {from_data: true}, refused: "make 'sequence_lens' a constant"}
    - {input5: {from_data: true}, input6: {stored: true}, refused: "make 'initial_h' a constant"}
    - {input5: {stored: true}, input6: {from_data: true}, refused: "make 'initial_c' a constant"}
    - {input6: [], input5: {from_data: true}, refused: "make 'initial_h' a constant"}
    - {input7: {from_data: true}, refused: "make 'P' a constant"}
  LayerNormalization:
    - {input0: {stored: true}, refused: "fold the node away, or feed 'X' as an input"}
    - {input1: {rank: [0], stored: true}, refused: "reshape 'Scale' to rank 2"}
    - {input1: {rank: [0]}, input2: {from_data: true}, refused: "reshape 'Scale' to rank 1"}
    - {input1: {rank: [2]}, attributes: {axis: []}, refused: "state 'axis'"}
  LeakyRelu:
    - {input0: {stored: true}, refused: "fold the node away, or feed 'X' as an input"}
  Less: any
  LessOrEqual: any
  Log: any
  LogSoftmax:
    - {input0: {stored: true}, refused: "fold the node away, or feed 'input' as an input"}
  ai.onnx.MVN: unknown
  MatMul:
    - {input0: {rank: [1]}, refused: "reshape 'A' to rank 2"}
    - {input1: {from_data: true, rank: [1]}, refused: "make 'B' a constant"}
  Max: any
  MaxPool:
    - {input0: {stored: true}, refused: "fold the node away, or feed 'X' as an input"}
  MaxUnpool:
    - {input2: [], input0: {stored: true}, refused: "fold the node away, or feed 'X' as an input"}
    - {input2: [], input1: {stored: true}, refused: "fold the node away, or feed 'I' as an input"}
  Mean: any
  Min: any
  Mish: any
  Mod: any
  Mul: any
  Neg:
    - {input0: {stored: true}, refused: "fold the node away, or feed 'X' as an input"}
  ai.onnx.Normalize: unknown
  ai.onnx.NormalizeBBox: unknown
  Not: any
  PRelu:
    - {input0: {stored: true}, refused: "fold the node away, or feed 'X' as an input"}
    - {input1: {from_data: true}, refused: "make 'slope' a constant"}
  Pad:
    - {opsets: [1, 1], known: false}
    - {opsets: [2, 2147483647]}
    - {input0: {stored: true}, refused: "fold the node away, or feed 'data' as an input"}
    - {input1: {from_data: true}, refused: "make 'pads' a constant"}
    - {input2: {from_data: true}, refused: "make 'constant_value' a constant"}
  ai.onnx.Permute: unknown
  Pow: any
  ai.onnx.Power: unknown
  ai.onnx.PriorBox: unknown
  ai.onnx.PriorBoxClustered: unknown
  ai.onnx.Proposal: unknown
  QLinearConv:
    - {attributes: {kernel_shape: []}, refused: "state 'kernel_shape'"}
    - {input0: {stored: true}, refused: "fold the node away, or feed 'x' as an input"}
    - {input1: {from_data: true}, refused: "make 'x_scale' a constant"}
    - {input2: {from_data: true}, refused: "make 'x_zero_point' a constant"}
    - {input3: {from_data: true}, refused: "make 'w' a constant"}
    - {input4: {from_data: true}, refused: "make 'w_scale' a constant"}
    - {input6: {from_data: true}, refused: "make 'y_scale' a constant"}
    - {input7: {from_data: true}, refused: "make 'y_zero_point' a constant"}
    - {input8: {from_data: true}, refused: "make 'B' a constant"}
  QLinearMatMul:
    - {input0: {rank: [3]}, input3: {rank: [3]}, refused: "reshape 'a' to rank 2"}
    - {input0: {rank: [4]}, input3: {rank: [4]}, refused: "reshape 'a' to rank 2"}
    - {input0: {rank: [5]}, input3: {rank: [5]}, refused: "reshape 'a' to rank 2"}
    - {input0: {rank: [6]}, input3: {rank: [6]}, refused: "reshape 'a' to rank 2"}
    - {input0: {stored: true}, refused: "fold the node away, or feed 'a' as an input"}
    - {input1: {from_data: true}, refused: "make 'a_scale' a constant"}
    - {input2: {from_data: true}, refused: "make 'a_zero_point' a constant"}
    - {input3: {from_data: true}, refused: "make 'b' a constant"}
    - {input4: {from_data: true}, refused: "make 'b_scale' a constant"}
    - {input5: {from_data: true}, refused: "make 'b_zero_point' a constant"}
    - {input6: {from_data: true}, refused: "make 'y_scale' a constant"}
    - {input7: {from_data: true}, refused: "make 'y_zero_point' a constant"}
  QuantizeLinear:
    - {input1: {stored: true}, input2: {from_data: true}, refused: "make 'y_zero_point' a constant"}
  ai.onnx.ROIPooling: unknown
  RandomNormalLike:
    - {input0: {stored: true}, refused: "fold the node away, or feed 'input' as an input"}
  Range:
    - {input0: {from_data: true}, refused: "make 'start' a constant"}
    - {input1: {from_data: true}, refused: "make 'limit' a constant"}
    - {input2: {from_data: true}, refused: "make 'delta' a constant"}
  ai.onnx.ReLU6: unknown
  Reciprocal: any
  ReduceL1:
    - {input0: {rank: [0]}, attributes: {axes: {min: 2}}, refused: "reshape 'data' to rank 3"}
    - {input0: {stored: true}, attributes: {axes: {min: 2}}, refused: "fold the node away, or feed 'data' as an input"}
  ReduceL2:
    - {input0: {rank: [0]}, attributes: {axes: {min: 2}}, refused: "reshape 'data' to rank 3"}
    - {input0: {stored: true}, attributes: {axes: {min: 2}}, refused: "fold the node away, or feed 'data' as an input"}
  ReduceLogSum:
    - {opsets: [1, 10], input0: {stored: true}, refused: "fold the node away, or feed 'data' as an input"}
  ReduceLogSumExp:
    - {input0: {rank: [0]}, attributes: {axes: {not: []}}, refused: "reshape 'data' to rank 3"}
    - {input0: {stored: true}, attributes: {axes: {not: []}}, refused: "fold the node away, or feed 'data' as an input"}
  ReduceMax:
    - {input0: {rank: [0]}, attributes: {axes: {not: []}}, refused: "reshape 'data' to rank 3"}
    - {input0: {stored: true}, attributes: {axes: {not: []}}, refused: "fold the node away, or feed 'data' as an input"}
  ReduceMean:
    - {input0: {rank: [0]}, attributes: {axes: {not: []}}, refused: "reshape 'data' to rank 3"}
    - {input0: {stored: true}, attributes: {axes: {not: []}}, refused: "fold the node away, or feed 'data' as an input"}
  ReduceMin:
    - {input0: {rank: [0]}, attributes: {axes: {not: []}}, refused: "reshape 'data' to rank 3"}
    - {input0: {stored: true}, attributes: {axes: {not: []}}, refused: "fold the node away, or feed 'data' as an input"}
  ReduceProd:
    - {input0: {stored: true}, input1: {stored: true}, refused: "fold the node away, or feed 'data' as an input"}
  ReduceSum:
    - {input0: {rank: [0]}, attributes: {axes: {not: []}}, refused: "reshape 'data' to rank 3"}
    - {input0: {stored: true}, attributes: {axes: {not: []}}, refused: "fold the node away, or feed 'data' as an input"}
  ReduceSumSquare:
    - {input0: {rank: [0]}, attributes: {axes: {not: []}}, refused: "reshape 'data' to rank 3"}
    - {input0: {stored: true}, attributes: {axes: {not: []}}, refused: "fold the node away, or feed 'data' as an input"}
  RegexFullMatch: unknown
  ai.onnx.Region: unknown
  Relu:
    - {input0: {stored: true}, refused: "fold the node away, or feed 'X' as an input"}
  ai.onnx.Reorg: unknown
  Reshape:
    - {input1: {from_data: true}, refused: "make 'shape' a constant"}
  Resize:
    - {attributes: {coordinate_transformation_mode: [], mode: [linear]}, refused: "use another 'mode', such as nearest"}
    - {attributes: {coordinate_transformation_mode: [tf_crop_and_resize]}, refused: "use another 'coordinate_transformation_mode', such as half_pixel"}
    - {attributes: {mode: []}, refused: "state 'mode'"}
    - {attributes: {mode: [cubic]}, refused: "use another 'mode', such as nearest"}
    - {input0: {stored: true}, refused: "fold the node away, or feed 'X' as an input"}
    - {input1: {from_data: true}, refused: "make 'roi' a constant"}
    - {input2: {from_data: true}, refused: "make 'scales' a constant"}
    - {input3: {from_data: true}, refused: "make 'sizes' a constant"}
    - {input0: {rank: [3, 5]}, input2: {elements: [3, 5]}, refused: "reshape 'X' to rank 4, and resize two axes at a time"}
    - {input0: {rank: [3, 5]}, input3: {elements: [3, 5]}, refused: "reshape 'X' to rank 4, and resize two axes at a time"}
  Round: any
  Scale: unknown
  Scatter: any
  ScatterElements:
    - {input0: {static_but_batch: false}, refused: "export the model with fixed shapes; the batch may stay dynamic"}
  ScatterND: any
  Selu: any
  Shape:
    - {input0: {static_but_batch: false}, refused: "export the model with fixed shapes; the batch may stay dynamic"}
    - {input0: {stored: true}, refused: "fold the node away, or feed 'data' as an input"}
  Shrink: any
  ai.onnx.ShuffleChannel: unknown
  Sigmoid: any
  Sign: any
  Sin: any
  Sinh: any
  Slice:
    - {input1: {from_data: true}, refused: "make 'starts' a constant"}
    - {input2: {from_data: true}, refused: "make 'ends' a constant"}
    - {input3: {from_data: true}, refused: "make 'axes' a constant"}
    - {input4: {from_data: true}, refused: "make 'steps' a constant"}
    - {input0: {from_data: true}, input4: {holds: {max: -1}}, input2: {holds: {max: -2147483647}}, refused: "use a Gather, with the indices in reverse order"}
    - {input0: {from_data: true}, input4: {holds: {max: -1}}, warns: "use a Gather, with the indices in reverse order"}
  ai.onnx.SoftMax: unknown
  Softmax:
    - {input0: {stored: true}, refused: "fold the node away, or feed 'input' as an input"}
  Softplus: any
  Softsign: any
  SpaceToDepth:
    - {input0: {stored: true}, refused: "fold the node away, or feed 'input' as an input"}
  Split:
    - {input0: {stored: true}, refused: "fold the node away, or feed 'input' as an input"}
    - {input1: {from_data: true}, refused: "make 'split' a constant"}
  Sqrt: any
  Squeeze:
    - {input0: {stored: true}, refused: "fold the node away, or feed 'data' as an input"}
    - {input1: {from_data: true}, refused: "make 'axes' a constant"}
  StringConcat: unknown
  StringNormalizer: unknown
  StringSplit: unknown
  Sub: any
  Sum: any
  Swish: any
  Tan: any
  Tanh:
    - {input0: {stored: true}, refused: "fold the node away, or feed 'input' as an input"}
  ThresholdedRelu: any
  Tile:
    - {opsets: [1, 5], known: false}
    - {opsets: [6, 2147483647]}
    - {input1: {from_data: true}, refused: "make 'repeats' a constant"}
  TopK:
    - {attributes: {sorted: [0]}, refused: "use another 'sorted'"}
    - {input0: {stored: true}, refused: "fold the node away, or feed 'X' as an input"}
    - {input1: {from_data: true}, refused: "make 'K' a constant"}
    - {input0: {static_but_batch: false}, known: false, refused: "it is refused if the axis that it works along is dynamic: fix that size"}
  Transpose: any
  Unsqueeze:
    - {input0: {from_data: true, rank: [0]}, refused: "reshape 'data' to rank 3"}
    - {input0: {from_data: true}, input1: {elements: {min: 2}}, refused: "give 'axes' one element"}
    - {input1: {from_data: true}, refused: "make 'axes' a constant"}
  Upsample:
    - {opsets: [1, 6], known: false}
    - {opsets: [7, 2147483647]}
    - {attributes: {mode: []}, refused: "state 'mode'"}
    - {input0: {stored: true}, refused: "fold the node away, or feed 'X' as an input"}
    - {input1: {from_data: true}, refused: "make 'scales' a constant"}
  Where: any
  ai.onnx.preview.training.Gradient: unknown
  com.microsoft.Attention:
    - {attributes: {qkv_hidden_sizes: []}, refused: "state 'qkv_hidden_sizes'"}
    - {input0: {stored: true}, refused: "fold the node away, or feed 'input' as an input"}
    - {input1: {from_data: true}, input2: {stored: true}, refused: "make 'weights' a constant"}
    - {input1: {stored: true}, input2: {from_data: true}, refused: "make 'bias' a constant"}
    - {input3: {from_data: true}, refused: "do without the input 'mask_index'"}
    - {input3: {stored: true}, refused: "do without the input 'mask_index'"}
    - {input5: {from_data: true}, refused: "do without the input 'attention_bias'"}
    - {input5: {stored: true}, refused: "do without the input 'attention_bias'"}
  com.microsoft.MatMulBlockQuantizedFp8Weight: unknown
  com.microsoft.QGemm: unknown
  com.microsoft.QLinearAdd:
    - {input0: {stored: true}, input3: {stored: true}, refused: "fold the node away, or feed 'A' as an input"}
    - {input1: {from_data: true}, refused: "make 'A_scale' a constant"}
    - {input2: {from_data: true}, refused: "make 'A_zero_point' a constant"}
    - {input4: {from_data: true}, refused: "make 'B_scale' a constant"}
    - {input5: {from_data: true}, refused: "make 'B_zero_point' a constant"}
    - {input6: {from_data: true}, refused: "make 'C_scale' a constant"}
    - {input7: {from_data: true}, refused: "make 'C_zero_point' a constant"}
  com.microsoft.QLinearAveragePool:
    - {input0: {stored: true}, refused: "fold the node away, or feed 'X' as an input"}
    - {input1: {from_data: true}, refused: "make 'x_scale' a constant"}
    - {input2: {from_data: true}, refused: "make 'x_zero_point' a constant"}
    - {input3: {from_data: true}, refused: "make 'y_scale' a constant"}
    - {input4: {from_data: true}, refused: "make 'y_zero_point' a constant"}
  com.microsoft.QLinearConcat:
    - {input0: {from_data: true}, refused: "make 'Y_scale' a constant"}
    - {input1: {from_data: true}, refused: "make 'Y_zero_point' a constant"}
  com.microsoft.QLinearGlobalAveragePool:
    - {input0: {stored: true}, refused: "fold the node away, or feed 'X' as an input"}
    - {input1: {from_data: true}, refused: "make 'x_scale' a constant"}
    - {input2: {from_data: true}, refused: "make 'x_zero_point' a constant"}
    - {input3: {from_data: true}, refused: "make 'y_scale' a constant"}
    - {input4: {from_data: true}, refused: "make 'y_zero_point' a constant"}
  com.microsoft.QLinearLeakyRelu: unknown
  com.microsoft.QLinearMul:
    - {input0: {stored: true}, input3: {stored: true}, refused: "fold the node away, or feed 'A' as an input"}
    - {input1: {from_data: true}, refused: "make 'A_scale' a constant"}
    - {input2: {from_data: true}, refused: "make 'A_zero_point' a constant"}
    - {input4: {from_data: true}, refused: "make 'B_scale' a constant"}
    - {input5: {from_data: true}, refused: "make 'B_zero_point' a constant"}
    - {input6: {from_data: true}, refused: "make 'C_scale' a constant"}
    - {input7: {from_data: true}, refused: "make 'C_zero_point' a constant"}
  com.microsoft.QLinearSigmoid:
    - {input0: {stored: true}, refused: "fold the node away, or feed 'X' as an input"}
    - {input1: {from_data: true}, refused: "make 'X_scale' a constant"}
    - {input2: [], refused: "give the node its input 'X_zero_point'"}
    - {input2: {from_data: true}, refused: "make 'X_zero_point' a constant"}
    - {input3: {from_data: true}, refused: "make 'Y_scale' a constant"}
    - {input4: {from_data: true}, refused: "make 'Y_zero_point' a constant"}
  com.microsoft.QLinearSoftmax:
    - {input0: {stored: true}, refused: "fold the node away, or feed 'X' as an input"}
    - {input1: {from_data: true}, refused: "make 'X_scale' a constant"}
    - {input2: [], refused: "give the node its input 'x_zero_point'"}
    - {input2: {from_data: true}, refused: "make 'x_zero_point' a constant"}
    - {input3: {from_data: true}, refused: "make 'y_scale' a constant"}
    - {input4: {from_data: true}, refused: "make 'y_zero_point' a constant"}
  com.microsoft.Tokenizer: unknown
