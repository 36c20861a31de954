# shellcheck shell=bash
# Completion of onnx-audit in bash.

# Sets `kind` and `words` for "COMMAND PREVIOUS-WORD flag" or "COMMAND PREVIOUS-WORD operand".
_onnx_audit_offer() {
    case $1 in
    # CASES
    *) kind=words words= ;;
    esac
}

_onnx_audit_files() {
    local file
    compopt -o filenames 2>/dev/null
    while IFS= read -r file; do
        [[ $1 == files || -d ${file/#\~/$HOME} || $file == *.[oO][nN][nN][xX] ]] && COMPREPLY+=("$file")
    done < <(compgen -f -- "$2")
    return 0
}

_onnx_audit() {
    local current=${COMP_WORDS[COMP_CWORD]} index=$((COMP_CWORD - 1)) place=operand kind words
    COMPREPLY=()
    # Bash makes a word of each `=`, as in `--output=html=FILE`.
    [[ $current != = ]] || current='' index=$COMP_CWORD
    [[ ${COMP_WORDS[index]} != = ]] || index=$((index - 1))
    local previous=${COMP_WORDS[index]}
    [[ $current != -* ]] || place=flag

    if ((COMP_CWORD == 1)); then
        _onnx_audit_offer " $place"
    elif [[ ${COMP_WORDS[index + 1]} == = && $previous != -* ]]; then
        kind=words words=
        [[ " ${COMP_WORDS[*]:1:index}" != *" --output "?(= )"$previous" ]] || kind=files
    else
        _onnx_audit_offer "${COMP_WORDS[1]} $previous $place"
    fi

    case $kind in
    files | models) _onnx_audit_files "$kind" "$current" ;;
    words) mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current") ;;
    outputs)
        compopt -o nospace 2>/dev/null
        mapfile -t COMPREPLY < <(compgen -W "$words" -S = -- "$current")
        ;;
    esac
}

complete -F _onnx_audit onnx-audit
