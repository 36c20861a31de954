# From reading and running small models. It checks neither the IR version nor the opset.
# float16 and bfloat16 become float32, which loses nothing.
name: opencv-5.0
description: OpenCV dnn on its default CPU backend, dtypes and limits only
runtime:
  version: OpenCV 5.0.0
  evidence: run against the runtime
dtypes:
  supported: [float32, float16, bfloat16, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool]
containers: []
limits:
  rank: 10
