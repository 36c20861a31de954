/* `dtypes`, `explain` and `targets`, which read no model. */
#include "report/reference/reference.h"
#include "base/printable.h"
#include "base/spelling.h"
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

static int write_topics(struct run *run)
{
    FOR_REPORTS (report, run)
        reference_explain(report, *(const struct topics *)run->context);
    return EXIT_CLEAN;
}

static bool find_topic(struct str name, struct topics *out_topics, oxa_error *error)
{
    enum recipe_id recipe = recipe_find(name);
    enum rule_id rule = RULE_COUNT;
    if (recipe || rule_parse(name, &rule, error)) {
        *out_topics = (struct topics){.rules = {rule, !recipe}, .recipes = {recipe, recipe != RECIPE_NONE}};
        return true;
    }
    struct spelling spelling = {.typed = name};
    for (recipe = RECIPE_NONE + 1; recipe < RECIPE_COUNT; recipe++)
        spelling_offer(&spelling, recipe_info(recipe)->id);
    return spelling.nearest && error_set(error, OXA_INVALID_ARGUMENT, "unknown recipe '%s'; did you mean '%s'?",
                                         SHOWN(name), spelling.nearest);
}

int command_explain(const struct options *options)
{
    struct topics topics = {.rules = {0, RULE_COUNT}, .recipes = {RECIPE_NONE + 1, RECIPE_COUNT - 1}};
    oxa_error error;
    if (options->arguments.count && !find_topic(str_from(options->arguments.items[0]), &topics, &error))
        return complain("%s", error.message);
    return run_command(options, &(struct command_steps){.finish = write_topics}, &topics);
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
