# Written by tools/generate/targets.py. Do not edit.
extends: onnxruntime-cpu-1.21
name: onnxruntime-cpu-1.22
runtime:
  version: ONNX Runtime 1.22.2
  schemas: onnxruntime-1.22
operators:
  com.microsoft.GatherBlockQuantized:
    - {opsets: [1, 2147483647], input0: [uint8, uint4, int4], input1: [int32, int64], input2: [float32, float16]}
  com.microsoft.SparseAttention:
    - {opsets: [1, 2147483647], input0: [float32, float16]}
