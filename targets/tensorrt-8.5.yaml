extends: tensorrt-8.6
name: tensorrt-8.5
description: NVIDIA TensorRT, through its ONNX parser
runtime:
  version: TensorRT 8.5
  evidence: read from its docs and source; never run
