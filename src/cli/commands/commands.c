#include "cli/commands/commands.h"

#include "cli/args/syntax.h"

#define PATHS "A PATH is a model, a folder to search for *.onnx, or - for standard input."

// clang-format off
const struct command COMMANDS[COMMAND_COUNT] = {
    [COMMAND_CHECK] = {command_check, "[PATH...]", 0, UINT32_MAX, true, REPORT_FINDINGS,
        "Say whether a runtime or a policy takes a model, and what to change",
        PATHS " The default is the\n"
        "working folder. Each model gets its nearest .onnx-audit.yaml; with no target anywhere, only the\n"
        "ONNX specification applies. Exit code: 0 passed, 1 findings, 2 could not audit.",
        "check model.onnx --target onnxruntime-cpu\n"
        "check model.onnx --target tensorrt-8.6 --target openvino\n"
        "check model.onnx --target 'onnxruntime-cpu-*'\n"
        "check models/ --baseline baseline.json --output sarif=audit.sarif"},
    [COMMAND_SIZE] = {command_size, "PATH...", 1, UINT32_MAX, true, REPORT_TABLES | REPORT_PAGE,
        "Show the bytes of weights and activations, as stored or after conversion",
        PATHS "\n"
        "Activations are sized once every dynamic dimension is bound. Only --values reads the weights.",
        "size model.onnx --dim batch=8 --dim seq=4096\n"
        "size model.onnx --target onnxruntime-cpu --dim seq=512 --fit 8GiB --over batch\n"
        "size model.onnx --as int4:32\n"
        "size model.onnx --output html=size.html"},
    [COMMAND_LIST] = {command_list, "MODEL", 1, 1, false, REPORT_TABLES,
        "List every tensor with its type, shape and size",
        "MODEL may be - for standard input. The text has no path in it, so it serves as a git textconv.",
        "list model.onnx --role input --role output\n"
        "list model.onnx --dtype int64 --name '/encoder/*'"},
    [COMMAND_VALUES] = {command_values, "MODEL", 1, 1, false, REPORT_TABLES,
        "Read the weights: their ranges, and what a narrower type does to them",
        "MODEL may be - for standard input. Exit code: 1 if --as overflows a weight, 2 if one cannot be read.",
        "values model.onnx\n"
        "values model.onnx --as float16"},
    [COMMAND_DIFF] = {command_diff, "OLD NEW", 2, 2, true, REPORT_TABLES,
        "Compare the interfaces, opsets and weights of two models, or two folders of them",
        "One model may be - for standard input. The models of two folders are matched by path, and a removed\n"
        "one is a change of interface. The exit code is 1 only for --fail-on and --max-growth.",
        "diff old.onnx new.onnx --values\n"
        "diff old.onnx new.onnx --fail-on interface --max-growth 5%\n"
        "diff base/ . --values --output markdown=comment.md"},
    [COMMAND_TARGETS] = {command_targets, "[NAME]", 0, 1, false, REPORT_TABLES,
        "List the built-in targets, or print one as a policy file",
        "The list gives the highest IR version and the opsets of ai.onnx that each takes.\n"
        "A name without a version means the newest.",
        "targets\n"
        "targets tensorrt-10.1"},
    [COMMAND_DTYPES] = {command_dtypes, "[NAME...]", 0, UINT32_MAX, false, REPORT_TABLES,
        "Show the dtype table, or the common type of several dtypes",
        "Names may be written as in ONNX, numpy, PyTorch or MLIR, or as ids.",
        "dtypes\n"
        "dtypes fp16 torch.bfloat16"},
    [COMMAND_EXPLAIN] = {command_explain, "[RULE|RECIPE]", 0, 1, false, REPORT_TABLES,
        "Explain a rule or a recipe, or list them all",
        "A finding shows its rule in brackets: error[unsupported-dtype]. Where a cure has been tried, it names a recipe.",
        "explain unsupported-dtype"},
};
// clang-format on
