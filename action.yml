name: onnx-audit
description: Check ONNX models against a policy, and show the findings and the changed models in the pull request.
branding:
  icon: check-circle
  color: blue

inputs:
  paths:
    description: Models, folders or globs, one per line.
    default: .
  targets:
    description: Built-in targets, one per line. By default, the policy's.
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
  base:
    description: A commit or branch to compare the models with, such as the pull request's base. By default, none.
    default: ''
  diff-args:
    description: More options of `onnx-audit diff`, one per line, such as --fail-on interface.
    default: ''
  install:
    description: The file of a wheel or of a static program, to use in place of building. It may be a glob with one match.
    default: ''

outputs:
  exit-code:
    description: 0 for a pass, 1 for findings or a refused change, 2 if something could not be audited.
    value: ${{ steps.check.outputs.exit-code }}

runs:
  using: composite
  steps:
    - name: Install onnx-audit; or build it, unless it is on PATH
      shell: bash
      env:
        INPUT_INSTALL: ${{ inputs.install }}
      run: |
        read -r file <<<"${INPUT_INSTALL%%$'\r'*}"
        if [[ -n $file ]]; then
          files=("$file")
          if [[ ! -f $file ]]; then mapfile -t files < <(compgen -G "$file"); fi
          if [[ ${#files[@]} != 1 || ! -f ${files[0]} ]]; then
            echo "::error title=onnx-audit::The input install must match one file, a wheel or a static program; it has ${#files[@]} matches."
            exit 2
          fi
          folder=$(mktemp -d "$RUNNER_TEMP/onnx-audit.XXXXXX")
          if [[ ${files[0]} == *.whl ]]; then
            python3 -m pip install --quiet --no-index --target "$folder" -- "${files[0]}"
          else
            install -D -- "${files[0]}" "$folder/bin/onnx-audit"
          fi
          "$folder/bin/onnx-audit" --version
          echo "$folder/bin" >>"$GITHUB_PATH"
        elif ! command -v onnx-audit >/dev/null; then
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
        INPUT_BASE: ${{ inputs.base }}
        INPUT_DIFF_ARGS: ${{ inputs.diff-args }}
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
        add_options() {
          named='^(-[-a-z]+)( +|=)(.+)$' quoted="^['\"](.*)['\"]$"
          split "$(sed -E 's/ (-[-a-z])/\n\1/g' <<<"$1")"
          for line in "${lines[@]}"; do
            if [[ $line =~ $named ]]; then
              name=${BASH_REMATCH[1]} joint=${BASH_REMATCH[2]} value=${BASH_REMATCH[3]}
              if [[ $value =~ $quoted ]]; then value=${BASH_REMATCH[1]}; fi
              if [[ $joint == = ]]; then arguments+=("$name=$value"); else arguments+=("$name" "$value"); fi
            else
              arguments+=("$line")
            fi
          done
        }
        add_options "$INPUT_ARGS"

        # What decides which models there are holds for the comparison too.
        scope=() previous=
        for word in "${arguments[@]}"; do
          if [[ $word =~ ^--(exclude|policy)(=|$) || $previous =~ ^--(exclude|policy)$ ]]; then scope+=("$word"); fi
          previous=$word
        done

        # A glob that matches nothing is passed on, and reported as a missing model.
        arguments+=(--)
        split "$INPUT_PATHS"
        shopt -s globstar
        IFS=
        for line in "${lines[@]}"; do
          # shellcheck disable=SC2206
          if [[ -e $line ]]; then arguments+=("$line"); else arguments+=($line); fi
          scope+=("--include=./$(realpath -ms --relative-to=. -- "$line")")
        done

        status=0
        onnx-audit check "${arguments[@]}" || status=$?
        if [[ -f $reports/annotations ]]; then cat "$reports/annotations"; fi
        if [[ -f $reports/summary ]]; then cat "$reports/summary" >>"$GITHUB_STEP_SUMMARY"; fi

        # Checks out commit $2 of the repository in $1 as the folder $3, with the submodules that $1 has checked out.
        check_out() {
          local commit entry path depth=() only=('--include=*.onnx,*.ONNX')
          if ! commit=$(git -C "$1" rev-parse -q --verify --end-of-options "$2^{commit}"); then
            if [[ $(git -C "$1" rev-parse --is-shallow-repository) == true ]]; then depth=(--depth=1); fi
            git -C "$1" fetch -q --no-tags --no-recurse-submodules "${depth[@]}" --end-of-options origin "${2#origin/}" || return
            commit=FETCH_HEAD
          fi
          GIT_LFS_SKIP_SMUDGE=1 git -C "$1" worktree add -q --detach "$3" "$commit" || return
          worktrees=("$3" "${worktrees[@]}")
          if [[ -n $(git -C "$3" lfs ls-files 2>/dev/null) ]]; then
            # Only --values reads external weights.
            if [[ $INPUT_DIFF_ARGS == *--values* ]]; then only=(); fi
            git -C "$3" lfs pull "${only[@]}" || compared=2
          fi
          while read -r -d '' entry <&3; do
            path=${entry#*$'\t'}
            if [[ -e $1/$path/.git ]]; then
              check_out "$1/$path" "$(git -C "$3" rev-parse "HEAD:$path")" "$3/$path" || return
            elif [[ ! -d $1/$path ]]; then
              printf '\nA submodule was moved or removed; the models that it had in the base are not compared.\n' >"$reports/remark"
            fi
          done 3< <(git -C "$3" ls-files -z --stage | grep -z '^160000')
        }

        split "$INPUT_BASE"
        if ((${#lines[@]})); then
          compared=0 base=${lines[0]} worktrees=()
          arguments=(--allow-empty --allow-repairs --output "markdown=$reports/changes" "${scope[@]}")
          add_options "$INPUT_DIFF_ARGS"
          if root=$(git rev-parse --show-toplevel) && check_out "$root" "$base" "$reports/base"; then
            old=$reports/base/$(git rev-parse --show-prefix)
            mkdir -p -- "$old"
            code=0
            onnx-audit diff "${arguments[@]}" -- "$old" . || code=$?
            # With no gate to decide, what cannot be read in the base fails nothing.
            if ((code == 2)) && [[ -f $reports/changes && ! $INPUT_DIFF_ARGS =~ --(fail-on|max-growth) ]]; then
              echo "::warning title=onnx-audit::Some models could not be compared with the base; the summary names them."
            elif ((code > compared)); then
              compared=$code
            fi
          else
            compared=2
          fi
          for worktree in "${worktrees[@]}"; do git -C "$worktree" worktree remove --force "$worktree" || true; done
          if [[ ! -f $reports/changes ]]; then
            printf '## onnx-audit: changes to models\n\nThe models could not be compared with the base; see the log.\n' >"$reports/changes"
          fi
          { echo && cat "$reports/changes"; } >>"$GITHUB_STEP_SUMMARY"
          if [[ -f $reports/remark ]]; then cat "$reports/remark" >>"$GITHUB_STEP_SUMMARY"; fi
          if ((compared == 1)); then echo "::error title=onnx-audit::A model changed in a way that diff-args refuses."; fi
          if ((compared == 2)); then echo "::error title=onnx-audit::The models could not all be compared with the base."; fi
          if ((compared > status)); then status=$compared; fi
        fi

        echo "exit-code=$status" >>"$GITHUB_OUTPUT"
        exit "$status"
