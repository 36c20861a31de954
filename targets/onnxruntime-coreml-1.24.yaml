# From the provider's source at 1817f4a81072 and its documentation, for the MLProgram format.
# int32 crosses the edge of a partition and Cast takes it; other operators may not. The narrowing of int64 is checked,
# so a value out of range is an error; but Slice's builder cuts constant bounds to the dimensions first.
name: onnxruntime-coreml-1.24
description: ONNX Runtime's CoreML provider (MLProgram), which falls back to the CPU; dtypes and limits only
runtime:
  version: ONNX Runtime 1.24
  evidence: read from its docs and source; never run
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
