onnx-audit:
  image: debian:12
  before_script: # not needed in an image that has onnx-audit
    - apt-get update && apt-get install -y --no-install-recommends git git-lfs ca-certificates
    - git clone --depth 1 "$ONNX_AUDIT_URL" /opt/onnx-audit
    - /opt/onnx-audit/tools/dev build
    - export PATH="/opt/onnx-audit/build:$PATH"
  script:
    - >-
      onnx-audit check $(test -e onnx-audit-baseline.json && echo --baseline onnx-audit-baseline.json)
      --output gitlab=code-quality.json --output junit=onnx-audit.xml
  artifacts:
    when: always
    reports:
      codequality: code-quality.json
      junit: onnx-audit.xml
