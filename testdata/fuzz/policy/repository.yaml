targets: ['tensorrt-8.*', OpenVINO]
exclude: [lab, ./a/*.onnx]
waivers: [{rule: size-limit, reason: r, target: tensorrt}]
