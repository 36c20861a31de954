# NVIDIA's table for 10.3 is that of 10.1. The parser's conditions are those of 10.1, and what its changelog adds.
extends: tensorrt-10.1
name: tensorrt-10.3
runtime:
  version: TensorRT 10.3
operators:
  Slice: [float32, float16, bfloat16, int32, int64, bool]
