/* `dtypes`, `explain` and `targets`, which read no model. */
#include "report/reference/reference.h"
#include "cli/commands/commands.h"

static int write_dtypes(struct run *run)
{
    FOR_REPORTS (report, run)
        reference_write_dtypes(report, *(const dtype_set *)run->context, run->options->arguments.count > 1);
    return EXIT_CLEAN;
}

int command_dtypes(const struct options *options)
{
    dtype_set dtypes = options->arguments.count ? 0 : ALL_DTYPES;
    for (uint32_t i = 0; i < options->arguments.count; i++) {
        oxa_dtype dtype = OXA_UNDEFINED;
        oxa_error error;
        if (!dtype_parse(str_from(options->arguments.items[i]), &dtype, &error))
            return complain("%s", error.message);
        dtypes |= dtype_bit(dtype);
    }
    return run_command(options, &(struct command_steps){.finish = write_dtypes}, &dtypes);
}

static int write_rules(struct run *run)
{
    FOR_REPORTS (report, run)
        reference_write_rules(report, *(const enum rule_id *)run->context);
    return EXIT_CLEAN;
}

int command_explain(const struct options *options)
{
    enum rule_id rule = RULE_COUNT;
    oxa_error error;
    if (options->arguments.count && !rule_parse(str_from(options->arguments.items[0]), &rule, &error))
        return complain("%s", error.message);
    return run_command(options, &(struct command_steps){.finish = write_rules}, &rule);
}

static int write_targets(struct run *run)
{
    FOR_REPORTS (report, run)
        reference_write_targets(report, run->context);
    return EXIT_CLEAN;
}

int command_targets(const struct options *options)
{
    struct builtin target;
    oxa_error error;
    if (options->arguments.count && !builtin_find(str_from(options->arguments.items[0]), true, &target, &error))
        return complain("%s", error.message);
    return run_command(options, &(struct command_steps){.finish = write_targets},
                       options->arguments.count ? &target : NULL);
}
