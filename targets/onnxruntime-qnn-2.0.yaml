# From the plugin's source at cee6c0d91e58 and its documentation, for the HTP backend with default options, which
# computes float32 as float16. Rank limits are per operator, so none is stated. The fallback and the version limits are
# those of ONNX Runtime 1.24, the release whose source was read beside the plugin's.
# What becomes of an int64 out of range is not known, but Slice's builder cuts constant bounds to the dimensions first.
name: onnxruntime-qnn-2.0
description: ONNX Runtime's QNN plugin (HTP), which falls back to the CPU; dtypes and limits only
runtime:
  version: QNN plugin 2.0.0
  evidence: read from its docs and source; never run
fallback: onnxruntime-cpu-1.24
dtypes:
  supported: [float16, int32, uint32, uint64, bool]
  only:
    uint8: [quantized]
    int8: [quantized]
    uint16: [quantized]
    int16: [quantized]
    uint4: [quantized]
    int4: [quantized]
  converted:
    float32: float16
    int64: {to: int32, overflow: clamp-slices}
containers: [sparse]
limits:
  ir_version: 13
  opsets: {ai.onnx: [1, 25], ai.onnx.ml: [1, 5], com.microsoft: [1, 1]}
  static_shapes: true
