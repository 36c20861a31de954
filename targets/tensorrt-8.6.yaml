# From the parser's documentation and source at onnx-tensorrt 6ba67d3428e0, and the headers and plugins of TensorRT 8.6.1.
# A uint8 weight becomes int32.
extends: tensorrt-8.5
name: tensorrt-8.6
runtime:
  version: TensorRT 8.6.1
operators:
  ArgMax: [float32, float16, int32]
  ArgMin: [float32, float16, int32]
  Cast: [float32, float16, int8, uint8, int32, bool]
  GroupNormalization:
    - {data: [float32, float16]}
    - {input0: {rank: {max: 2}}, refused: "add a last axis of 1 before the node, and remove it after"}
  IsInf: [float32, float16]
  LayerNormalization:
    - {data: [float32, float16]}
    - {output1: [float32, bfloat16], refused: "leave out the outputs Mean and InvStdDev"}
    - {output2: [float32, bfloat16], refused: "leave out the outputs Mean and InvStdDev"}
  ModulatedDeformConv2d: any
  ReduceL1:
    - {data: [float32, float16]}
    - {data: [int32], known: false}
    - {input1: {stored: false}, refused: "store axes as an initializer or a Constant; if it follows from constants, `polygraphy surgeon sanitize --fold-constants` does that"}
  ReduceL2:
    - {data: [float32, float16]}
    - {input1: {stored: false}, refused: "store axes as an initializer or a Constant; if it follows from constants, `polygraphy surgeon sanitize --fold-constants` does that"}
  ReduceLogSumExp:
    - {data: [float32, float16]}
    - {input1: {stored: false}, refused: "store axes as an initializer or a Constant; if it follows from constants, `polygraphy surgeon sanitize --fold-constants` does that"}
  ReduceMax:
    - {data: [float32, float16]}
    - {data: [int32], known: false}
    - {input1: {stored: false}, refused: "store axes as an initializer or a Constant; if it follows from constants, `polygraphy surgeon sanitize --fold-constants` does that"}
  ReduceMean:
    - {data: [float32, float16]}
    - {data: [int32], known: false}
    - {input1: {stored: false}, refused: "store axes as an initializer or a Constant; if it follows from constants, `polygraphy surgeon sanitize --fold-constants` does that"}
  ReduceMin:
    - {data: [float32, float16]}
    - {data: [int32], known: false}
    - {input1: {stored: false}, refused: "store axes as an initializer or a Constant; if it follows from constants, `polygraphy surgeon sanitize --fold-constants` does that"}
  ReduceProd:
    - {data: [float32, float16]}
    - {data: [int32], known: false}
    - {input1: {stored: false}, refused: "store axes as an initializer or a Constant; if it follows from constants, `polygraphy surgeon sanitize --fold-constants` does that"}
  ReduceSumSquare:
    - {data: [float32, float16]}
    - {data: [int32], known: false}
    - {input1: {stored: false}, refused: "store axes as an initializer or a Constant; if it follows from constants, `polygraphy surgeon sanitize --fold-constants` does that"}
  ReverseSequence: [float32, float16, int8, int32, bool]
  TRT_FP8DequantizeLinear:
    - {input1: {holds: {max: 0}}, refused: "make every scale positive: quantize symmetrically, and use 1 for a channel of zeros"}
    - {input1: {holds: {not: {min: 0}}}, refused: "a scale is NaN; calibrate and quantize again"}
  TRT_FP8QuantizeLinear:
    - {input1: {holds: {max: 0}}, refused: "make every scale positive: quantize symmetrically, and use 1 for a channel of zeros"}
    - {input1: {holds: {not: {min: 0}}}, refused: "a scale is NaN; calibrate and quantize again"}
  TopK:
    - {data: [float32, float16, int32]}
    - {input1: {values: {min: 3841}}, refused: "keep K at 3840 or less"}
    - {attributes: {k: {min: 3841}}, refused: "keep k at 3840 or less"}
  Trilu:
    - {data: [float32, float16, int8, int32, bool]}
    - {attributes: {upper: []}, warns: "the parser takes an omitted upper for 0, and keeps the lower triangle: set upper=1"}
  GroupNorm: null
  LayerNorm: null
  SeqLen2Spatial: null
  SplitGeLU: null
  fMHA_V2: null
  fMHCA: null
