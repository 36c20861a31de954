name: models
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
  security-events: write # for the last step alone
  actions: read # likewise, in a private repository
jobs:
  onnx-audit:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          lfs: true
      - uses: OWNER/onnx-audit@main
        with:
          baseline: onnx-audit-baseline.json
          sarif-file: onnx-audit.sarif
          base: ${{ github.event.pull_request.base.sha }} # empty for a push
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && hashFiles('onnx-audit.sarif') != '' }}
        with:
          sarif_file: onnx-audit.sarif
          category: onnx-audit
