# From the parser's documentation and part of its source at onnx-tensorrt 6bde6596eca8; the rest is from 10.10 and 10.14.
# The plugins are those of late 2025. The headers no longer state a limit on elements. uint8 Q/DQ needs a DLA parser
# flag, so it is left out. ONNX Runtime's Attention and RotaryEmbedding would be misread as the standard's.
extends: tensorrt-10.7
name: tensorrt-10.16
runtime:
  version: TensorRT 10.16
dtypes:
  only:
    float4e2m1: [quantized]
    float8e8m0: [quantized]
limits:
  opsets: {ai.onnx: [9, 24]}
  tensor_elements: null
operators:
  Attention:
    - {data: [float32, float16, bfloat16, float8e4m3fn, int8]}
    - {input4: [float32, float16, bfloat16, float64], refused: "join the past to K and V with Concat, give the causal mask as attn_mask, and leave out past_key and past_value"}
    - {input5: [float32, float16, bfloat16, float64], refused: "join the past to K and V with Concat, give the causal mask as attn_mask, and leave out past_key and past_value"}
    - {input6: [int64], refused: "mask the padding with attn_mask, and leave out nonpad_kv_seqlen"}
    - {output1: [float32, float16, bfloat16, float64], refused: "keep only the first output, and compute the others with nodes of their own"}
    - {output2: [float32, float16, bfloat16, float64], refused: "keep only the first output, and compute the others with nodes of their own"}
    - {output3: [float32, float16, bfloat16, float64], refused: "keep only the first output, and compute the others with nodes of their own"}
    - {attributes: {softcap: {not: [0]}}, refused: "write it out with MatMul, Tanh and Softmax"}
    - {attributes: {softmax_precision: {not: []}}, refused: "remove softmax_precision"}
  Cast:
    - {data: [float32, float16, bfloat16, uint8, int32, int64, bool]}
    - {input0: {types: [float8e4m3fn, float4e2m1, int4, int8], constant: true}}
  ConstantOfShape: [float32, float16, bfloat16, float8e4m3fn, float4e2m1, int4, int32, int64, bool]
  CumSum:
    - {data: [float32, float16, bfloat16]}
    - {data: [int32, int64], known: false}
    - {input1: {from_data: true}, refused: "make the axis a constant"}
  DequantizeLinear:
    - {data: [float8e4m3fn, float4e2m1, int4, int8]}
    - {input2: {holds: {not: [0]}}, refused: "quantize symmetrically to int8, so that every zero point is 0", recipe: quantize-symmetrically}
    - {input1: {holds: {max: 0}}, input0: [int4], refused: "make every scale positive", recipe: quantize-blocked-int4}
    - {input1: {holds: {max: 0}}, refused: "make every scale positive: quantize symmetrically, and use 1 for a channel of zeros"}
    - {input1: {holds: {not: {min: 0}}}, refused: "a scale is NaN; calibrate and quantize again"}
  DistCollective: any
  GroupNormalization:
    - {data: [float32, float16, bfloat16]}
    - {input0: {rank: {max: 2}}, refused: "add a last axis of 1 before the node, and remove it after"}
  Identity:
    - {data: [float32, float16, bfloat16, int32, int64, bool]}
    - {input0: {types: [float8e4m3fn, float4e2m1, int4, int8], constant: true}}
  Pow: [float32, float16, bfloat16, int32, int64]
  RMSNormalization: [float32, float16, bfloat16]
  RandomNormalLike:
    - {output0: [float32, float16, bfloat16]}
    - {attributes: {dtype: {not: [1, 10]}}, refused: "draw float32, and cast the result"}
  RandomUniformLike:
    - {output0: [float32, float16, bfloat16]}
    - {attributes: {dtype: {not: [1, 10]}}, refused: "draw float32, and cast the result"}
  RotaryEmbedding: [float32, float16, bfloat16]
  ScatterND:
    - {data: [float32, float16, bfloat16, int32, int64]}
    - {data: [bool], known: false}
    - {attributes: {reduction: {not: [none]}}, refused: "flatten the indexed axes, and use ScatterElements, which takes a reduction"}
  TRT_BlockDequantize: any
  TRT_DynamicQuantize: any
  TRT_FP4DynamicQuantize: any
  TRT_MXFP8DequantizeLinear: any
  TRT_MXFP8DynamicQuantize: any
  TRT_MXFP8QuantizeLinear: any
  TRT_QuantizedAttention: any
  TensorScatter:
    - {data: [float32, float16, bfloat16, int32]}
    - {input0: {rank: {not: [4]}}, refused: "reshape the cache and the update to [batch, heads, sequence, size]"}
    - {attributes: {axis: {not: [-2, 2]}}, refused: "transpose, so that the sequence is the last axis but one"}
    - {attributes: {mode: [circular]}, refused: "compute the positions with Mod, and use ScatterND"}
  com.microsoft.Attention: none
  com.microsoft.RotaryEmbedding: none
