#include "report/size/size.h"
#include "cli/commands/commands.h"

enum {
    DEFAULT_TOP = 10
};

static int write_entry(struct run *run, struct run_entry *entry)
{
    const struct projection_goal *goal = run->context;
    const char *path = entry->source->paths.given;
    struct footprint footprint;
    if (!entry->ok || !footprint_measure(entry->analysis, goal, &footprint, &entry->error))
        return run_report_unreadable(run, entry);
    for (uint32_t i = 0; i < footprint.warnings.count; i++)
        warn("%s: %s", SHOWN(str_from(path)), footprint.warnings.items[i]);
    int64_t top = run->options->top < 0 ? DEFAULT_TOP : run->options->top;
    FOR_REPORTS (report, run)
        size_write(report, &(struct size_entry){path, &footprint, top});
    footprint_free(&footprint);
    return EXIT_CLEAN;
}

int command_size(const struct options *options)
{
    static const struct command_steps STEPS = {
        .needs_policies = true, .analyse = run_analyse, .write_entry = write_entry, .end_report = size_finish};
    struct projection_goal goal = {0};
    oxa_error error;
    if (options->as && !projection_goal_parse(str_from(options->as), &goal, &error))
        return complain("--as: %s", error.message);
    if ((options->ops || options->zero_points) && !goal_quantizes(&goal))
        return complain("%s needs --as with an integer type, such as --as int8",
                        options->ops ? "--ops" : "--zero-points");
    if (options->ops && !quantizable_parse(str_from(options->ops), &goal.ops, &error))
        return complain("--ops: %s", error.message);
    goal.zero_points = options->zero_points;
    return run_command(options, &STEPS, options->as ? &goal : NULL);
}
