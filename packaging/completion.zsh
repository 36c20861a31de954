#compdef onnx-audit

_onnx_audit_output() {
    if compset -P 1 '*='; then
        _files
    else
        compadd -S = -- "$@"
    fi
}

_onnx_audit() {
    local command=
    local -a specifications
    if ((CURRENT > 2)); then
        command=$words[2]
        shift words
        ((CURRENT--))
    fi
    case $command in
    # CASES
    *) return 1 ;;
    esac
    _arguments -S $specifications
}

_onnx_audit "$@"
