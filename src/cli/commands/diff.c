#include "report/diff/diff.h"
#include "base/number_text.h"
#include "base/printable.h"
#include "cli/commands/commands.h"
#include "cli/io/destinations.h"
#include "cli/io/input_file.h"
#include "cli/io/outputs.h"
#include "cli/io/terminal.h"

static bool read_gate(const struct options *options, struct diff_gate *gate)
{
    oxa_error error;
    if (options->fail_on && !gate_read_conditions(gate, str_from(options->fail_on), &error))
        return refuse("--fail-on: %s", error.message);
    if (options->max_growth && !gate_read_growth(gate, str_from(options->max_growth), &error))
        return refuse("--max-growth: %s", error.message);
    return true;
}

static int conclude(const struct diff *diff, const struct diff_gate *gate, unsigned failures)
{
    int64_t unreadable = 0;
    for (uint32_t i = 0; i < diff->uncompared.count; i++)
        unreadable += diff->uncompared.items[i].is_fault;
    int64_t others = diff->uncompared.count - unreadable;
    if (others)
        warn("the contents of %s weight%s could not be compared", COUNT_TEXT(others), plural(others));
    if (unreadable)
        return complain("%s weight%s could not be read", COUNT_TEXT(unreadable), plural(unreadable));
    if (!gate_can_judge(gate, diff))
        return complain("--max-growth: the size of the weights is not known; `onnx-audit check` says why");
    return failures ? EXIT_FINDINGS : EXIT_CLEAN;
}

static bool write_reports(const struct options *options, const struct diff_outcome *outcome)
{
    struct outputs outputs;
    if (!outputs_open(&outputs, options))
        return false;
    for (size_t i = 0; i < outputs.count; i++)
        diff_write(&outputs.reports[i], outcome);
    return outputs_close(&outputs);
}

static int compare(const struct options *options, const struct diff_request *request, const struct diff_gate *gate,
                   struct diff_outcome outcome)
{
    struct diff diff;
    oxa_error error;
    int code = EXIT_TROUBLE;
    if (diff_models(request, &diff, &error)) {
        outcome.diff = &diff;
        outcome.failures = gate_failures(gate, &diff);
        if (write_reports(options, &outcome))
            code = conclude(&diff, gate, outcome.failures);
    } else {
        complain("%s", error.message);
    }
    diff_free(&diff);
    return code;
}

int command_diff(const struct options *options)
{
    struct diff_gate gate = {0};
    if (!read_gate(options, &gate) || !spool_streams(options))
        return EXIT_TROUBLE;
    struct diff_request request = {.contents = options->values, .progress = progress_bar("comparing weights")};
    struct diff_outcome outcome = {.has_contents = options->values};
    struct model *models[SIDE_COUNT];
    oxa_error errors[SIDE_COUNT];
    for (int side = OLD; side < SIDE_COUNT; side++) {
        const char *path = options->arguments.items[side];
        request.one_is_displaced |= path_is_stream(path);
        request.models[side] = models[side] = input_load_model(path, &errors[side]);
        outcome.paths[side] = str_starts_with(str_from(path), "./") ? path + 2 : path;
        if (!models[side]) {
            outcome.errors[side] = errors[side].message;
            complain("%s: %s", SHOWN(str_from(outcome.paths[side])), errors[side].message);
        }
    }
    int code = EXIT_TROUBLE;
    bool may_write = destinations_spare_data(options, options->arguments.items[OLD], models[OLD]) &&
                     destinations_spare_data(options, options->arguments.items[NEW], models[NEW]);
    if (may_write && models[OLD] && models[NEW])
        code = compare(options, &request, &gate, outcome);
    else if (may_write)
        write_reports(options, &outcome);
    model_free(models[OLD]);
    model_free(models[NEW]);
    return code;
}
