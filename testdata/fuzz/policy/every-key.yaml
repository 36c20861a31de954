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
  alignment: 4096
  static_shapes: true
dims: {batch: 1}
shapes: {x: [1, 1, 3]}
operators: {Cast: *kept, my.F: any, '*': none}
fallback: onnxruntime-cpu-1.26
rules: {converted-dtype: error, nan-value: off}
waivers:
  - {rule: unsupported-dtype, model: "**/m.onnx", tensor: "[a-u]*", reason: cast by the server, expires: 2027-06-30}
  - {rule: cpu-fallback, node: "a?d", dtype: "float*", reason: "rare", expires: 2020-02-29}
