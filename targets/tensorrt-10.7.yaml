extends: tensorrt-10.3
name: tensorrt-10.7
description: NVIDIA TensorRT, through its ONNX parser
runtime:
  version: TensorRT 10.7
  evidence: read from its docs and source; never run
