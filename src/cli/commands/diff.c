#include "report/diff/diff.h"
#include "cli/commands/commands.h"
#include "cli/io/destinations.h"
#include "cli/io/input_file.h"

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

static int load_and_compare(struct run *run)
{
    const struct options *options = run->options;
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
    struct diff diff = {0};
    oxa_error error;
    run->is_abandoned = !destinations_spare_data(options, options->arguments.items[OLD], models[OLD]) ||
                        !destinations_spare_data(options, options->arguments.items[NEW], models[NEW]);
    if (!run->is_abandoned && models[OLD] && models[NEW]) {
        run->is_abandoned = !(diff_models(&request, &diff, &error) || refuse("%s", error.message));
        outcome.diff = run->is_abandoned ? NULL : &diff;
        outcome.failures = gate_failures(run->context, &diff);
    }
    for (size_t i = 0; !run->is_abandoned && i < run->report_count; i++)
        diff_write(&run->reports[i], &outcome);
    int code = outcome.diff ? conclude(&diff, run->context, outcome.failures) : EXIT_TROUBLE;
    diff_free(&diff);
    model_free(models[OLD]);
    model_free(models[NEW]);
    return code;
}

int command_diff(const struct options *options)
{
    struct diff_gate gate = {0};
    oxa_error error;
    if (options->fail_on && !gate_read_conditions(&gate, str_from(options->fail_on), &error))
        return complain("--fail-on: %s", error.message);
    if ((gate.conditions >> GATE_DAMAGE & 1) && !options->values)
        return complain("--fail-on damage needs --values, which reads the weights");
    if (options->max_growth && !gate_read_growth(&gate, str_from(options->max_growth), &error))
        return complain("--max-growth: %s", error.message);
    if (!spool_streams(options))
        return EXIT_TROUBLE;
    return run_command(options, &(struct command_steps){.finish = load_and_compare}, &gate);
}
