# Ids 1 to 13 and 16 to 23: no complex type, and no id from 24 up.
name: onnx-runtime-ir
description: onnx-runtime-ir, dtypes only
runtime:
  version: onnx-runtime-ir 0.1
  evidence: a list of its dtypes; never run
dtypes:
  supported: [float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64,
              bfloat16, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, uint4, int4, float4e2m1]
