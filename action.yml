name: onnx-audit
description: Check ONNX models against a policy, and show the findings in the pull request.
branding:
  icon: check-circle
  color: blue

inputs:
  paths:
    description: Models or folders, one per line.
    default: .
  targets:
    description: Built-in targets, one per line. By default, the one that the policy extends.
    default: ''
  policy:
    description: A policy file for all models. By default, each model's nearest .onnx-audit.yaml.
    default: ''
  baseline:
    description: A baseline file, whose findings do not count.
    default: ''
  fail-on:
    description: The lowest severity that fails the step, error or warning.
    default: error
  sarif-file:
    description: Where to write a SARIF report for code scanning. By default, none is written.
    default: ''
  args:
    description: More arguments of `onnx-audit check`, one per line, such as --exclude=vendor/**.
    default: ''

outputs:
  exit-code:
    description: 0 for a pass, 1 for findings, 2 if something could not be audited.
    value: ${{ steps.check.outputs.exit-code }}

runs:
  using: composite
  steps:
    - name: Build onnx-audit, unless it is on PATH
      shell: bash
      run: |
        if ! command -v onnx-audit >/dev/null; then
          "$GITHUB_ACTION_PATH/tools/dev" run --version
          echo "$GITHUB_ACTION_PATH/build" >>"$GITHUB_PATH"
        fi
    - name: Check the models
      id: check
      shell: bash
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_TARGETS: ${{ inputs.targets }}
        INPUT_POLICY: ${{ inputs.policy }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        INPUT_ARGS: ${{ inputs.args }}
      run: |
        reports=$(mktemp -d "$RUNNER_TEMP/onnx-audit.XXXXXX")
        arguments=(--output "github=$reports/annotations" --output "markdown=$reports/summary")
        add_lines() {
          while read -r line; do
            line=${line%$'\r'}
            if [[ -n $line ]]; then arguments+=("$1$line"); fi
          done <<<"$2"
        }
        add_lines --target= "$INPUT_TARGETS"
        add_lines --policy= "$INPUT_POLICY"
        add_lines --baseline= "$INPUT_BASELINE"
        add_lines --fail-on= "$INPUT_FAIL_ON"
        add_lines --output=sarif= "$INPUT_SARIF_FILE"
        add_lines '' "$INPUT_ARGS"
        arguments+=(--)
        add_lines '' "$INPUT_PATHS"

        status=0
        onnx-audit check "${arguments[@]}" || status=$?
        if [[ -f $reports/annotations ]]; then cat "$reports/annotations"; fi
        if [[ -f $reports/summary ]]; then cat "$reports/summary" >>"$GITHUB_STEP_SUMMARY"; fi
        echo "exit-code=$status" >>"$GITHUB_OUTPUT"
        exit "$status"
