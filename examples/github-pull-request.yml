name: models
on: pull_request
permissions: {contents: read}
jobs:
  onnx-audit:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with: {lfs: true}
      - uses: OWNER/onnx-audit@main
        with:
          base: ${{ github.event.pull_request.base.sha }}
          diff-args: --values --fail-on damage
