# A list of dtypes. The two float8 types are carried in uint8 storage, with saturating arithmetic.
name: rlx
description: RLX, dtypes only
runtime:
  version: not recorded
  evidence: a list of its dtypes; never run
dtypes:
  supported: [float32, float16, bfloat16, float64, int8, int16, int32, int64, uint8, uint32, bool, complex64,
              float8e4m3fn, float8e5m2]
