name: onnx
description: The ONNX specification alone, and no runtime
# No limit on the IR version, and every dtype: those of IR 14 (float6e2m3, float6e3m2) too. Opset 28 is not judged.
runtime:
  version: ONNX 1.22
  evidence: read from its operator schemas
