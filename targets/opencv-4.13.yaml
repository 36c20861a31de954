# From reading and running small models. It checks neither the IR version nor the opset, ignores the declared types
# of inputs and outputs, and computes in float32. float64 is not clamped: 1e300 becomes infinity. int64 is clamped to
# int32 on the way. A uint8 initializer is shifted by -128, so it passes only as a Q/DQ operand. The other dtypes under
# `only` fail the read as initializers.
# The shift may suit the weights of QLinearConv and its kin, which were not tried; they are refused here.
name: opencv-4.13
description: OpenCV dnn on its default CPU backend, dtypes and limits only
runtime:
  version: OpenCV 4.13.0
  evidence: run against the runtime
dtypes:
  supported: [float32, float16, int8, int32]
  only:
    uint8: [input, output, intermediate, quantized]
    bool: [input, output, intermediate]
    bfloat16: [input, output]
    int16: [input, output]
    uint16: [input, output]
    uint32: [input, output]
    uint64: [input, output]
  converted:
    float64: float32
    int64: {to: int32, overflow: clamp}
containers: []
limits:
  rank: 32
