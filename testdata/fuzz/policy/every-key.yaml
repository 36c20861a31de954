version: 1
name: fleet
extends: ./parent.yaml
dtypes:
  supported: &kept [float32, float16, int32]
  only: {uint8: [input, output], int8: [quantized]}
  converted: {float64: float32, int64: {to: int32, overflow: clamp}}
  denied: [bfloat16]
  suggest: {bfloat16: float32}
containers: [sequence]
limits:
  ir_version: 10
  opsets: {ai.onnx: [9, 20]}
  rank: null
  tensor_elements: 2147483647
  tensor_bytes: 1 GiB
  weight_bytes: 0.5 kB
  activation_bytes: 16
  memory_bytes: 1 MiB
  alignment: 4096
  static_shapes: true
dims: {batch: 1}
shapes: {x: [1, 1, 3]}
operators:
  Cast: *kept
  my.F: any
  Conv:
    - {inputs: {static: true, dims: {max: 9}}, input1: {stored: true}, host: [input2]}
    - {attributes: {pads: {equal_halves: false}, auto_pad: {glob: 'S*'}}, warns: pad first}
  '*': none
runtime:
  interface_dtypes: *kept
  refused_storage: {typed: [bool]}
  external_data: hand it over
  quantizers: [my.F]
  ignores_opsets: true
  folds_constants: true
fallback: onnxruntime-cpu-1.26
rules: {converted-dtype: error, nan-value: off}
waivers:
  - {rule: unsupported-dtype, model: "**/m.onnx", tensor: "[a-u]*", reason: cast by the server, expires: 2027-06-30}
  - {rule: cpu-fallback, node: "a?d", dtype: "float*", reason: "rare", expires: 2020-02-29}
