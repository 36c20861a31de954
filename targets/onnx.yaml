name: onnx
description: The ONNX specification alone, and no runtime
runtime:
  version: ONNX 1.22
  evidence: read from its operator schemas
