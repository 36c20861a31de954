#include "report/size/size.h"
#include "base/printable.h"
#include "cli/commands/commands.h"
#include "cli/io/terminal.h"
#include "cli/run/describe.h"

enum {
    DEFAULT_TOP = 10
};

struct size_run {
    const struct options *options;
    struct projection_goal goal;
    struct footprint footprint;
};

static bool prepare(void *context, const struct subject *subject, oxa_error *error)
{
    struct size_run *run = context;
    const struct projection_goal *goal = run->options->as ? &run->goal : NULL;
    if (!footprint_measure(subject->analysis, goal, &run->footprint, error))
        return false;
    for (uint32_t i = 0; i < run->footprint.warnings.count; i++)
        warn("%s: %s", SHOWN(str_from(subject->path)), run->footprint.warnings.items[i]);
    return true;
}

static void write_entry(void *context, const struct subject *subject, struct report *report)
{
    const struct size_run *run = context;
    int64_t top = run->options->top < 0 ? DEFAULT_TOP : run->options->top;
    size_write(report, &(struct size_entry){subject->path, &run->footprint, top});
}

static int release(void *context)
{
    struct size_run *run = context;
    footprint_free(&run->footprint);
    return EXIT_CLEAN;
}

static void finish(void *context, struct report *report)
{
    (void)context;
    size_finish(report);
}

static int read_goal(const struct options *options, struct projection_goal *goal)
{
    oxa_error error;
    if (options->as && !projection_goal_parse(str_from(options->as), goal, &error))
        return complain("--as: %s", error.message);
    if ((options->ops || options->zero_points) && !goal_quantizes(goal))
        return complain("%s needs --as with an integer type, such as --as int8",
                        options->ops ? "--ops" : "--zero-points");
    if (options->ops && !quantizable_parse(str_from(options->ops), &goal->ops, &error))
        return complain("--ops: %s", error.message);
    goal->zero_points = options->zero_points;
    return EXIT_CLEAN;
}

int command_size(const struct options *options)
{
    struct size_run run = {.options = options};
    if (read_goal(options, &run.goal) != EXIT_CLEAN)
        return EXIT_TROUBLE;
    const struct describer describer = {
        .needs_shapes = true,
        .prepare = prepare,
        .write = write_entry,
        .release = release,
        .finish = finish,
        .context = &run,
    };
    return describe_models(options, &describer);
}
