# From loading small models on the native provider, with a software Vulkan driver and fallback turned off.
# A supported dtype is not supported by every operator: int32, uint32, bool and uint8 have few, and int4 and uint4 have
# a shader type whose operators were not checked. int64 is fine as constant indices and shapes. float16 needs the
# device feature shader-f16. The JavaScript API refuses a bfloat16 or float8 graph input or output on any provider.
name: onnxruntime-webgpu-1.30
description: ONNX Runtime's WebGPU provider, which falls back to the CPU; dtypes and limits only
runtime:
  version: ONNX Runtime 1.30.0
  evidence: run against the runtime
fallback: onnxruntime-cpu-1.30
dtypes:
  supported: [float32, float16, int32, uint32, uint8, bool, int4, uint4]
  only:
    int64: [weight]
containers: [sparse]
limits:
  ir_version: 13
  opsets: {ai.onnx: [1, 26], ai.onnx.ml: [1, 5], com.microsoft: [1, 1]}
