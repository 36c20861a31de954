# Builds every package, and tests each on its own system. A tag's packages are kept as an artifact; nothing is published.
name: Platforms

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git bzip2
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
          micromamba-binary-path: /usr/local/bin/micromamba
      - run: tools/dev test
      - run: tools/dev package --all
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist/
          retention-days: ${{ github.ref_type == 'tag' && 90 || 1 }}

  test:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - {runner: ubuntu-24.04, program: linux-amd64}
          - {runner: ubuntu-24.04-arm, program: linux-aarch64}
          - {runner: macos-14, program: macos-aarch64}
          - {runner: windows-2022, program: windows-x86_64.exe}
    runs-on: ${{ matrix.runner }}
    env:
      PYTHONUTF8: 1
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: '3.11'
      - uses: actions/download-artifact@v4
        with:
          name: dist
          path: dist
      - name: Find the program
        run: |
          chmod +x dist/*-${{ matrix.program }}
          echo ONNX_AUDIT=dist/"$(basename dist/*-${{ matrix.program }})" >>"$GITHUB_ENV"
      - name: Test the program
        if: runner.os == 'Linux'
        run: python tests/run.py tests/cli
      # The other files need Linux for the tests' own sake: its shell, terminals, limits and file names.
      - name: Test the program's results and paths
        if: runner.os != 'Linux'
        run: |
          for name in cases shapes size values diff external platforms windows; do
            python tests/run.py "tests/cli/test_$name.py"
          done
      - name: Try the wheel
        run: |
          python -m pip install --no-index --find-links dist onnx-audit
          onnx-audit check testdata/models/resnet-script.onnx
          python -c 'import onnx_audit; assert onnx_audit.check("testdata/models/resnet-script.onnx").passed'
