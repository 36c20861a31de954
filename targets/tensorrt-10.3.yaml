extends: tensorrt-10.1
name: tensorrt-10.3
description: NVIDIA TensorRT, through its ONNX parser
runtime:
  version: TensorRT 10.3
  evidence: read from its docs and source; never run
