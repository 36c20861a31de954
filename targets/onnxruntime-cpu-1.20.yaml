# Written by tools/generate/targets.py. Do not edit.
extends: onnxruntime-cpu-1.19
name: onnxruntime-cpu-1.20
runtime:
  version: ONNX Runtime 1.20.1
  schemas: onnxruntime-1.20
  faults: [float16-castlike, float64-silu, float64-integer-matmul, relu-clip, pad-max-pool, pad-average-pool,
    pad-unpadded-pool, computed-exponent, empty-operand, cast-layer-norm, cast-contrib-norm, per-axis-matmul]
operators:
  ArgMax:
    - {opsets: [1, 5], input0: [float32, uint8, int8, int32, int64, float64], widens: false}
    - {opsets: [6, 2147483647], input0: [float32, uint8, int8, int32, int64, float64]}
  ArgMin:
    - {opsets: [1, 5], input0: [float32, uint8, int8, int32, int64, float64], widens: false}
    - {opsets: [6, 2147483647], input0: [float32, uint8, int8, int32, int64, float64]}
  LayerNormalization:
    - {opsets: [1, 9], input0: [float16], input1: [float16], output1: [], widens: false}
    - {opsets: [1, 9], input0: [float16], input1: [float16], output1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, complex64, complex128, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float4e2m1, float8e8m0, uint2, int2], attributes: {stash_type: [10]}, required: [stash_type, output1], widens: false}
    - {opsets: [1, 9], input0: [float32], input1: [float32], output1: [], widens: false}
    - {opsets: [1, 9], input0: [float32], input1: [float32], output1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, complex64, complex128, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float4e2m1, float8e8m0, uint2, int2], attributes: {stash_type: [1]}, required: [output1], widens: false}
    - {opsets: [1, 9], input0: [float64], input1: [float64], output1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, complex64, complex128, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float4e2m1, float8e8m0, uint2, int2], attributes: {stash_type: [11]}, required: [stash_type, output1], widens: false}
    - {opsets: [1, 16], input0: [float64], input1: [float64], output1: [], widens: false}
    - {opsets: [6, 9], input0: [float16], input1: [float32], output1: [], attributes: {stash_type: [10, 16]}, required: [stash_type], widens: false}
    - {opsets: [6, 9], input0: [float32], input1: [float16], output1: [], attributes: {stash_type: [10, 16]}, required: [stash_type], widens: false}
    - {opsets: [10, 16], input0: [float16], input1: [float16], output1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, complex64, complex128, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float4e2m1, float8e8m0, uint2, int2], attributes: {stash_type: [1, 10, 11]}, required: [output1], widens: false}
    - {opsets: [10, 16], input0: [float16], input1: [float32], output1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, complex64, complex128, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float4e2m1, float8e8m0, uint2, int2], attributes: {stash_type: [1, 11]}, required: [output1], widens: false}
    - {opsets: [10, 16], input0: [float32, float16], input1: [float32, float16], output1: [], widens: false}
    - {opsets: [10, 16], input0: [float32, float16], input1: [float64], attributes: {stash_type: [1, 11]}, widens: false}
    - {opsets: [10, 16], input0: [float32], input1: [float32, float16], output1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, complex64, complex128, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float4e2m1, float8e8m0, uint2, int2], attributes: {stash_type: [1, 11]}, required: [output1], widens: false}
    - {opsets: [10, 16], input0: [float64], input1: [float32, float16], attributes: {stash_type: [1, 11]}, widens: false}
    - {opsets: [10, 16], input0: [float64], input1: [float64], output1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, complex64, complex128, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float4e2m1, float8e8m0, uint2, int2], attributes: {stash_type: [1, 11]}, required: [output1], widens: false}
    - {opsets: [13, 16], input0: [bfloat16], input1: [float32, float16, float64], attributes: {stash_type: [1, 11]}, widens: false}
    - {opsets: [17, 2147483647], input0: [float32, float16, float64], output1: [], widens: false}
    - {opsets: [17, 2147483647], input0: [float32, float16, float64], output1: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, complex64, complex128, bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float4e2m1, float8e8m0, uint2, int2], attributes: {stash_type: [1]}, required: [output1], widens: false}
  QLinearMatMul:
    - {opsets: [10, 20], input0: [int8], input3: [int8], input7: [int8]}
    - {opsets: [10, 20], input0: [uint8], input3: [uint8, int8], input7: [uint8]}
    - {opsets: [21, 2147483647], input0: [int8], input1: [float32], input3: [int8], input7: [int8]}
    - {opsets: [21, 2147483647], input0: [uint8], input1: [float32], input3: [uint8, int8], input7: [uint8]}
    - {opsets: [10, 2147483647], input2: {elements: {min: 2}}, refused: "quantize input 'a' as a whole, with one scale and one zero point"}
    - {opsets: [10, 2147483647], input7: {elements: {min: 2}}, refused: "quantize the output as a whole, with one scale and one zero point"}
  ReduceL1:
    - {opsets: [1, 5], input0: [float32, int32, int64, float64], widens: false}
    - {opsets: [6, 17], input0: [float32, int32, int64, float64]}
    - {opsets: [18, 2147483647], input0: [float32, int32, int64, float16, float64], widens: false}
  ReduceL2:
    - {opsets: [1, 5], input0: [float32, int32, int64, float64], widens: false}
    - {opsets: [6, 17], input0: [float32, int32, int64, float64]}
    - {opsets: [18, 18], input0: [float32, int32, int64, float16, float64], widens: false}
    - {opsets: [19, 2147483647], input0: [float32, int32, int64, float64]}
  ReduceLogSum:
    - {opsets: [1, 5], input0: [float32, int32, int64, float64], widens: false}
    - {opsets: [6, 17], input0: [float32, int32, int64, float64]}
    - {opsets: [18, 2147483647], input0: [float32, int32, int64, float16, float64], widens: false}
  ReduceMean:
    - {opsets: [1, 5], input0: [float32, int32, int64, float64], widens: false}
    - {opsets: [6, 2147483647], input0: [float32, int32, int64, float64]}
  ReduceProd:
    - {opsets: [1, 5], input0: [float32, int32, int64, float64], widens: false}
    - {opsets: [6, 2147483647], input0: [float32, int32, int64, float64]}
  SimplifiedLayerNormalization:
    - {opsets: [1, 5], input0: [float32], input1: [float32], output1: [float32], widens: false}
    - {opsets: [1, 2147483647], input0: [float16], input1: [float16], output1: [float16]}
    - {opsets: [1, 2147483647], input0: [float64], input1: [float64], output1: [float64]}
    - {opsets: [6, 2147483647], input0: [float32], input1: [float32], output1: [float32]}
  com.microsoft.DecoderMaskedMultiHeadAttention:
    - {opsets: [1, 2147483647], input0: [float32]}
  com.microsoft.DynamicTimeWarping:
    - {opsets: [1, 2147483647]}
  com.microsoft.GatherBlockQuantized:
    - {opsets: [1, 2147483647], input0: [uint4, int4], input1: [int32, int64], input2: [float32, float16]}
    - {opsets: [1, 2147483647], attributes: {block_size: {not: [16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768, 65536]}}, refused: "quantize again with block_size=32"}
  com.microsoft.GroupQueryAttention:
    - {opsets: [1, 2147483647], input0: [float32, float16]}
  com.microsoft.MatMulNBits:
    - {opsets: [1, 2147483647], input0: [float32, float16], input1: [uint8], input3: [float32, uint8, float16]}
    - {opsets: [1, 2147483647], attributes: {bits: [1, 2, 3, 5, 6, 7, 8]}, refused: "quantize again with bits=4"}
    - {opsets: [1, 2147483647], attributes: {block_size: {min: 512}}, refused: "quantize again with block_size=32; over 256, it fails or computes wrongly"}
  com.microsoft.RotaryEmbedding:
    - {opsets: [1, 2147483647], input0: [float32, float16]}
  com.microsoft.SkipLayerNormalization:
    - {opsets: [1, 2147483647], input0: [float32, float16]}
  com.microsoft.SkipSimplifiedLayerNormalization:
    - {opsets: [1, 2147483647], input0: [float32, float16]}
  com.microsoft.UnfoldTensor:
    - {opsets: [1, 2147483647], input0: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16]}
