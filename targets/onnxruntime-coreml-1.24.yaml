# From the provider's source at 1817f4a81072 and its documentation, for the option ModelFormat=MLProgram. The provider's
# default format, NeuralNetwork, has other builders, most of which take only float32.
# int32 crosses the edge of a partition, but only Cast and Shape read it. The narrowing of int64 is checked, so a value
# out of range is an error; but Slice's builder cuts constant bounds to the dimensions first.
name: onnxruntime-coreml-1.24
description: ONNX Runtime's CoreML provider with ModelFormat=MLProgram (not its default), which falls back to the CPU
runtime:
  version: ONNX Runtime 1.24
  evidence: read from its docs and source; never run
  folds_constants: true
  skips_subgraphs: true
fallback: onnxruntime-cpu-1.24
dtypes:
  supported: [float32, float16, int32]
  converted:
    int64: {to: int32, overflow: clamp-slices}
containers: [sparse]
limits:
  ir_version: 13
  opsets: {ai.onnx: [1, 25], ai.onnx.ml: [1, 5], com.microsoft: [1, 1]}
  rank: 5
operators:
  # The optimiser removes Dropout and Identity first. An operator that the CPU has no kernel for is replaced by its
  # function body: CastLike and Mish are judged as theirs, and those that are `unknown` have long ones.
  '*': none
  Add:
    - {opsets: [7, 25], input0: [float32, float16, int64]}
  ArgMax:
    - {input0: [float32, float16, int64], attributes: {select_last_index: [0]}}
  AveragePool:
    - {input0: {types: [float32, float16, int64], rank: [4]}, attributes: {dilations: [1]}}
  BatchNormalization:
    - {opsets: [7, 25], input0: {types: [float32, float16, int64], rank: [4]}, input1: {constant: true}, input2: {constant: true}, input3: {constant: true}, input4: {constant: true}, output1: []}
  Bernoulli: unknown
  Cast:
    - {input0: [float32, float16, int32, int64], output0: [float32, float16, int32, int64]}
  CastLike:
    - {input0: [float32, float16, int32, int64], output0: [float32, float16, int32, int64]}
  CenterCropPad: unknown
  Clip:
    - {input0: [float32, float16, int64], input1: {constant: true}, input2: {constant: true}}
  Concat:
    - {input0: [float32, float16, int64]}
    - {input1: [], refused: "remove a Concat of one input"}
  Conv:
    - {input0: {types: [float32, float16, int64], dims: {max: 16384}}, input1: {rank: [3, 4], dims: {max: 16384}}, input2: {constant: true}, output0: {dims: {max: 16384}}}
  ConvTranspose:
    - {input0: {types: [float32, float16, int64], dims: {max: 16384}}, input1: {constant: true, dims: {max: 16384}}, input2: {constant: true}, attributes: {auto_pad: [NOTSET, VALID], output_padding: [0], output_shape: []}}
    - {attributes: {pads: {equal_halves: false}}, refused: "remove pads, and crop the result with Slice"}
  DepthToSpace:
    - {input0: [float32, float16, int64]}
    - {input0: {static: false}, attributes: {mode: [CRD]}, refused: "export with a fixed shape"}
  Div:
    - {opsets: [7, 25], input0: [float32, float16, int64]}
  Dropout: any
  Elu:
    - {input0: [float32, float16, int64]}
  Erf:
    - {input0: [float32, float16, int64]}
  Exp:
    - {input0: [float32, float16, int64]}
  Gather:
    - {input0: [float32, float16, int64], output0: {rank: {max: 5}}}
    - {input1: {rank: [0]}, refused: "give the index a shape of [1], and Squeeze the result"}
  Gelu:
    - {input0: [float32, float16, int64]}
  Gemm:
    - {input0: [float32, float16, int64], input1: {constant: true}, input2: {constant: true}, attributes: {transA: [0], alpha: [1], beta: [1]}}
  GlobalAveragePool:
    - {input0: {types: [float32, float16, int64], rank: [4]}}
  GlobalMaxPool:
    - {input0: {types: [float32, float16, int64], rank: [4]}}
  GridSample:
    - {input0: {types: [float32, float16, int64], rank: [4]}, attributes: {mode: [linear, bilinear]}}
    - {attributes: {padding_mode: [reflection], align_corners: [0]}, refused: "use another padding_mode if the grid stays inside the image"}
    - {attributes: {padding_mode: [reflection], align_corners: []}, refused: "use another padding_mode if the grid stays inside the image"}
  GroupNormalization:
    - {input0: [float32, float16], input1: {constant: true}, input2: {constant: true}, attributes: {stash_type: [1]}}
  Identity: any
  InstanceNormalization:
    - {input0: [float32, float16], input1: {constant: true}, input2: {constant: true}}
  LayerNormalization:
    - {input0: [float32, float16], input1: {constant: true}, input2: {constant: true}, output1: [], output2: [], attributes: {stash_type: [1]}}
  LeakyRelu:
    - {input0: [float32, float16, int64]}
  MatMul:
    - {input0: [float32, float16, int64]}
    - {input0: {rank: [1]}, input1: {rank: {min: 2}}, refused: "make the vector a matrix with Unsqueeze, and Squeeze the result"}
    - {input1: {rank: [1]}, input0: {rank: {min: 2}}, refused: "make the vector a matrix with Unsqueeze, and Squeeze the result"}
  Max:
    - {opsets: [7, 25], input0: [float32, float16, int64]}
  MaxPool:
    - {input0: {types: [float32, float16, int64], rank: [4]}, output1: [], attributes: {dilations: [1], storage_order: [0]}}
  Mish:
    - {input0: [float32, float16, int64]}
  Mul:
    - {opsets: [7, 25], input0: [float32, float16, int64]}
  NegativeLogLikelihoodLoss: unknown
  PRelu:
    - {input0: {types: [float32, float16, int64], rank: [3, 4]}, input1: {constant: true, rank: [3]}}
    - {input0: {types: [float32, float16, int64], rank: [3, 4]}, input1: {constant: true, elements: [1]}}
  Pow:
    - {opsets: [7, 25], input0: [float32], input1: [float32]}
    - {opsets: [7, 25], input0: [float16], input1: [float16]}
    - {opsets: [7, 25], input0: [int64], input1: [int64]}
  Reciprocal:
    - {input0: [float32, float16, int64]}
  ReduceMax:
    - {input0: [float32, float16, int64], input1: {constant: true}}
  ReduceMean:
    - {input0: [float32, float16, int64], input1: {constant: true}}
  ReduceMin:
    - {input0: [float32, float16, int64], input1: {constant: true}}
  ReduceProd:
    - {input0: [float32, float16, int64], input1: {constant: true}}
  ReduceSum:
    - {input0: [float32, float16, int64], input1: {constant: true}}
  Relu:
    - {input0: [float32, float16, int64]}
  Reshape:
    - {opsets: [5, 25], input0: {types: [float32, float16, int64], rank: {min: 1}, static: true}, input1: {elements: {min: 1, max: 5}, constant: true}}
  Resize:
    - {opsets: [11, 25], input0: {types: [float32, float16, int64], rank: [3, 4, 5]}, input2: {constant: true}, input3: {constant: true}, attributes: {mode: [nearest], nearest_mode: [floor], coordinate_transformation_mode: [asymmetric], antialias: [0], exclude_outside: [0], keep_aspect_ratio_policy: [stretch]}, required: [nearest_mode, coordinate_transformation_mode]}
    - {opsets: [11, 25], input0: {types: [float32, float16, int64], rank: [3, 4, 5]}, input2: {constant: true}, input3: {constant: true}, attributes: {mode: [linear], coordinate_transformation_mode: [half_pixel, align_corners, pytorch_half_pixel], antialias: [0], exclude_outside: [0], keep_aspect_ratio_policy: [stretch]}, required: [mode]}
    - {opsets: [11, 25], input0: {types: [float32, float16, int64], rank: [3, 4, 5]}, input2: {constant: true}, input3: {constant: true}, attributes: {mode: [linear], coordinate_transformation_mode: [asymmetric], antialias: [0], exclude_outside: [0], keep_aspect_ratio_policy: [stretch]}, required: [mode, input3]}
  Round:
    - {input0: [float32, float16, int64]}
  SequenceMap: unknown
  Shape:
    - {input0: [float32, float16, int32, int64]}
  Sigmoid:
    - {input0: [float32, float16, int64]}
  Slice:
    - {opsets: [10, 25], input0: {types: [float32, float16, int64], static: true}, input1: {constant: true}, input2: {constant: true}, input3: {constant: true}, input4: {constant: true}}
  Softmax:
    - {opsets: [1, 12], input0: {types: [float32, float16, int64], static: true}}
    - {opsets: [13, 25], input0: [float32, float16, int64]}
  SoftmaxCrossEntropyLoss: unknown
  Softplus:
    - {input0: [float32, float16, int64]}
  Split:
    - {opsets: [13, 25], input0: [float32, float16, int64], input1: {constant: true}}
    - {output1: [], refused: "remove a Split into one part"}
  Sqrt:
    - {input0: [float32, float16, int64]}
  Squeeze:
    - {input0: [float32, float16, int64], input1: {constant: true}}
  Sub:
    - {opsets: [7, 25], input0: [float32, float16, int64]}
  Swish: unknown
  Tanh:
    - {input0: [float32, float16, int64]}
  Transpose:
    - {input0: [float32, float16, int64]}
  Unsqueeze:
    - {input0: [float32, float16, int64], input1: {constant: true}, output0: {rank: {max: 5}}}
