# From the parser's documentation at onnx-tensorrt 9c69a24bc2e2, and its source at 10.1 and 10.10, with the changelog.
extends: tensorrt-10.3
name: tensorrt-10.7
runtime:
  version: TensorRT 10.7
limits:
  opsets: {ai.onnx: [9, 22]}
operators:
  BlackmanWindow:
    - {attributes: {output_datatype: {not: [1]}}, refused: "remove output_datatype, and cast the result"}
  GroupNormalization:
    - {opsets: [18, 20], data: [float32, float16, bfloat16]}
    - {input0: {rank: {max: 2}}, refused: "add a last axis of 1 before the node, and remove it after"}
  HammingWindow:
    - {attributes: {output_datatype: {not: [1]}}, refused: "remove output_datatype, and cast the result"}
  HannWindow:
    - {attributes: {output_datatype: {not: [1]}}, refused: "remove output_datatype, and cast the result"}
  Pad:
    - {data: [float32, float16, bfloat16, int32, int64]}
    - {data: [bool], known: false}
  STFT:
    - {data: [float32]}
    - {input1: {stored: false}, refused: "store frame_step as an initializer or a Constant; if it follows from constants, `polygraphy surgeon sanitize --fold-constants` does that"}
    - {input2: {stored: false}, refused: "store the window as an initializer or a Constant; if it follows from constants, `polygraphy surgeon sanitize --fold-constants` does that"}
    - {input3: {stored: false}, refused: "store frame_length as an initializer or a Constant; if it follows from constants, `polygraphy surgeon sanitize --fold-constants` does that"}
    - {input2: [], input3: [], refused: "give frame_length"}
    - {input0: {rank: [3], dims: {not: [1]}, static: true}, refused: "transform the real and the imaginary part each on its own, and combine the results"}
  Squeeze:
    - {data: [float32, float16, bfloat16, int32, int64, bool]}
    - {input1: {from_data: true}, refused: "make axes a constant"}
    - {input0: {static: false}, input1: [], attributes: {axes: []}, refused: "name the axes to remove; in PyTorch, write squeeze(dim)"}
  Unsqueeze:
    - {data: [float32, float16, bfloat16, int32, int64, bool]}
    - {input1: {from_data: true}, refused: "make axes a constant"}
