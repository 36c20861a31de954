#include "report/values/values.h"
#include "cli/commands/commands.h"

static int write_entry(struct run *run, struct run_entry *entry)
{
    const oxa_dtype *as = run->context;
    const char *path = entry->source->paths.given;
    struct narrowing narrowing;
    if (!entry->ok || !narrowing_study(entry->analysis, *as, &narrowing, &entry->error))
        return run_report_unreadable(run, entry);
    bool shows_duplicates = false;
    FOR_REPORTS (report, run)
        shows_duplicates |= values_shows_duplicates(report, *as);
    if (shows_duplicates && !narrowing_find_duplicates(entry->analysis, &narrowing, &entry->error)) {
        narrowing_free(&narrowing);
        return run_report_unreadable(run, entry);
    }
    FOR_REPORTS (report, run)
        values_write(report, path, &narrowing, run->options->top);
    int code = narrowing.outcomes[OUTCOME_OVERFLOW] ? EXIT_FINDINGS : EXIT_CLEAN;
    if (narrowing.unread)
        code = complain("%s: %s weight%s could not be read", SHOWN(str_from(path)), COUNT_TEXT(narrowing.unread),
                        plural(narrowing.unread));
    narrowing_free(&narrowing);
    return code;
}

int command_values(const struct options *options)
{
    static const struct command_steps STEPS = {
        .analyse = run_analyse, .write_entry = write_entry, .end_report = report_end_models};
    oxa_dtype as = OXA_UNDEFINED;
    oxa_error error;
    if (options->as && strchr(options->as, ':'))
        return complain("--as: `values` judges a plain cast, which has no block size; `size --as` takes one");
    if (options->as && !dtype_parse(str_from(options->as), &as, &error))
        return complain("--as: %s", error.message);
    if (as == OXA_STRING || as == OXA_BOOL)
        return complain("--as: no dtype narrows to %s; give an integer, float or complex dtype", DTYPE_TEXT(as));
    return run_command(options, &STEPS, &as);
}
