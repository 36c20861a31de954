# Written by tools/generate/targets.py. Do not edit.
extends: onnxruntime-cpu-1.21
name: onnxruntime-cpu-1.22
runtime:
  version: ONNX Runtime 1.22.2
  schemas: onnxruntime-1.22
operators:
  com.microsoft.GatherBlockQuantized:
    - {opsets: [1, 2147483647], input0: [uint8, uint4, int4], input1: [int32, int64], input2: [float32, float16]}
    - {opsets: [1, 2147483647], attributes: {block_size: {not: [16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768, 65536]}}, refused: "quantize again with block_size=32"}
  com.microsoft.SparseAttention:
    - {opsets: [1, 2147483647], input0: [float32, float16]}
