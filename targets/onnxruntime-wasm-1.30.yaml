extends: onnxruntime-cpu-1.30
name: onnxruntime-wasm-1.30
