extends: tensorrt-11.1
name: tensorrt-10.16
description: NVIDIA TensorRT, through its ONNX parser
runtime:
  version: TensorRT 10.16
  evidence: read from its docs and source; never run
