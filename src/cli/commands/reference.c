/* `dtypes`, `explain` and `targets`, which read no model. */
#include "report/reference/reference.h"
#include "cli/commands/commands.h"
#include "cli/io/outputs.h"
#include "cli/io/terminal.h"

struct dtype_query {
    dtype_set dtypes;
    bool with_common;
};

static void write_dtypes(struct report *report, const void *context)
{
    const struct dtype_query *query = context;
    reference_write_dtypes(report, query->dtypes, query->with_common);
}

int command_dtypes(const struct options *options)
{
    struct dtype_query query = {options->arguments.count ? 0 : ALL_DTYPES, options->arguments.count > 1};
    for (uint32_t i = 0; i < options->arguments.count; i++) {
        oxa_dtype dtype = OXA_UNDEFINED;
        oxa_error error;
        if (!dtype_parse(str_from(options->arguments.items[i]), &dtype, &error))
            return complain("%s", error.message);
        query.dtypes |= dtype_bit(dtype);
    }
    return outputs_write(options, write_dtypes, &query);
}

static void write_rule(struct report *report, const void *context)
{
    if (context)
        reference_write_rule(report, *(const enum rule_id *)context);
    else
        reference_write_rules(report);
}

int command_explain(const struct options *options)
{
    enum rule_id rule = 0;
    oxa_error error;
    if (options->arguments.count && !rule_parse(str_from(options->arguments.items[0]), &rule, &error))
        return complain("%s", error.message);
    return outputs_write(options, write_rule, options->arguments.count ? &rule : NULL);
}

static void write_target(struct report *report, const void *context)
{
    if (context)
        reference_write_target(report, context);
    else
        reference_write_targets(report);
}

int command_targets(const struct options *options)
{
    struct builtin target;
    oxa_error error;
    if (options->arguments.count && !builtin_find(str_from(options->arguments.items[0]), true, &target, &error))
        return complain("%s", error.message);
    return outputs_write(options, write_target, options->arguments.count ? &target : NULL);
}
