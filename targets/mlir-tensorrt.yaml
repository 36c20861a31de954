# A list of dtypes, for dense and contiguous tensors. Nothing is known of operators.
name: mlir-tensorrt
description: MLIR-TensorRT, dtypes only
runtime:
  version: not recorded
  evidence: a list of its dtypes; never run
dtypes:
  supported: [float32, float16, bfloat16, int32, bool]
  suggest:
    float64: float32
    complex64: float32
    complex128: float32
    int8: int32
    int16: int32
    int64: int32
    uint8: int32
    uint16: int32
    uint32: int32
    uint64: int32
containers: []
