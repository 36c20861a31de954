# See docs/probing.md.
extends: onnxruntime-cpu-1.30
name: onnxruntime-wasm-1.30
description: ONNX Runtime Web on WebAssembly
runtime:
  version: ONNX Runtime 1.30.0
  evidence: probed, and compared with the runtime
  external_data: pass it in the session option externalData
  memory: null
  refuses: [declared-shape, declared-scalar]
  interface_dtypes: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64,
    uint4, int4]
operators:
  com.microsoft.nchwc.AveragePool: none
  com.microsoft.nchwc.Conv: none
  com.microsoft.nchwc.GlobalAveragePool: none
  com.microsoft.nchwc.GlobalMaxPool: none
  com.microsoft.nchwc.MaxPool: none
  com.microsoft.nchwc.ReorderInput: none
  com.microsoft.nchwc.ReorderOutput: none
  com.microsoft.nchwc.Upsample: none
