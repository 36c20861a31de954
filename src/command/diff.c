#include "command/steps.h"

bool diff_read_gate(const struct options *options, struct diff_gate *out_gate, oxa_error *error)
{
    *out_gate = (struct diff_gate){0};
    if (options->fail_on && !gate_read_conditions(out_gate, str_from(options->fail_on), error))
        return blame_flag(error, "--fail-on");
    if ((out_gate->conditions >> GATE_DAMAGE & 1) && !options->values)
        return bad_option(error, "--fail-on damage needs --values, which reads the weights");
    if (options->max_growth && !gate_read_growth(out_gate, str_from(options->max_growth), error))
        return blame_flag(error, "--max-growth");
    return true;
}

static int64_t unreadable_weights(const struct diff *diff)
{
    int64_t count = 0;
    for (uint32_t i = 0; i < diff->uncompared.count; i++)
        count += diff->uncompared.items[i].is_fault;
    return count;
}

bool diff_is_whole(const struct diff *diff, const struct diff_gate *gate, oxa_error *error)
{
    int64_t unreadable = unreadable_weights(diff);
    if (unreadable)
        return error_set(error, OXA_IO_ERROR, "%s weight%s could not be read", COUNT_TEXT(unreadable),
                         plural(unreadable));
    return gate_can_judge(gate, diff) ||
           bad_option(error, "--max-growth: the size of the weights is not known; `onnx-audit check` says why");
}

void diff_warn(const struct diff *diff, const char *label, const struct warner *warner)
{
    int64_t others = diff->uncompared.count - unreadable_weights(diff);
    if (others)
        warner_say(warner, "%s%sthe contents of %s weight%s could not be compared", label, *label ? ": " : "",
                   COUNT_TEXT(others), plural(others));
}
