name: onnx-audit
description: Check ONNX models against a policy, and show the findings in the pull request.
branding:
  icon: check-circle
  color: blue

inputs:
  paths:
    description: Models, folders or globs, one per line.
    default: .
  targets:
    description: Built-in targets, one per line. By default, the one that the policy extends.
    default: ''
  policy:
    description: A policy file for all models. By default, each model's nearest .onnx-audit.yaml.
    default: ''
  baseline:
    description: A baseline file, whose findings do not count. Until it exists, every finding counts.
    default: ''
  fail-on:
    description: The lowest severity that fails the step, error or warning.
    default: error
  sarif-file:
    description: Where to write a SARIF report for code scanning. By default, none is written.
    default: ''
  args:
    description: More options of `onnx-audit check`, one per line, such as --dim batch=1.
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
        # Sets `lines` to those of the text that are not blank.
        split() { mapfile -t lines < <(sed -E 's/^[[:space:]]+|[[:space:]]+$//g; /^$/d' <<<"$1"); }
        add_lines() {
          split "$2"
          for line in "${lines[@]}"; do arguments+=("$1$line"); done
        }
        add_lines --target= "$INPUT_TARGETS"
        add_lines --policy= "$INPUT_POLICY"
        add_lines --fail-on= "$INPUT_FAIL_ON"
        add_lines --output=sarif= "$INPUT_SARIF_FILE"
        for line in "${lines[@]}"; do mkdir -p -- "$(dirname -- "$line")" || true; done

        split "$INPUT_BASELINE"
        for line in "${lines[@]}"; do
          if [[ -e $line || -L $line ]]; then
            arguments+=("--baseline=$line")
          else
            echo "::notice title=onnx-audit::The baseline file does not exist, so every finding counts."
          fi
        done

        # A value may hold spaces, so a line is split only before an option, and after its name.
        named='^(-[-a-z]+)( +|=)(.+)$' quoted="^['\"](.*)['\"]$"
        split "$(sed -E 's/ (-[-a-z])/\n\1/g' <<<"$INPUT_ARGS")"
        for line in "${lines[@]}"; do
          if [[ $line =~ $named ]]; then
            name=${BASH_REMATCH[1]} joint=${BASH_REMATCH[2]} value=${BASH_REMATCH[3]}
            if [[ $value =~ $quoted ]]; then value=${BASH_REMATCH[1]}; fi
            if [[ $joint == = ]]; then arguments+=("$name=$value"); else arguments+=("$name" "$value"); fi
          else
            arguments+=("$line")
          fi
        done

        # A glob that matches nothing is passed on, and reported as a missing model.
        arguments+=(--)
        split "$INPUT_PATHS"
        shopt -s globstar
        IFS=
        for line in "${lines[@]}"; do
          # shellcheck disable=SC2206
          if [[ -e $line ]]; then arguments+=("$line"); else arguments+=($line); fi
        done

        status=0
        onnx-audit check "${arguments[@]}" || status=$?
        if [[ -f $reports/annotations ]]; then cat "$reports/annotations"; fi
        if [[ -f $reports/summary ]]; then cat "$reports/summary" >>"$GITHUB_STEP_SUMMARY"; fi
        echo "exit-code=$status" >>"$GITHUB_OUTPUT"
        exit "$status"
