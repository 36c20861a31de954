#include "report/size/size.h"
#include "cli/commands/commands.h"

enum {
    DEFAULT_TOP = 10
};

struct size_goals {
    struct projection_goal projection;
    struct fit_goal fit;
};

/* Of a policy's targets, the first that has data on memory. */
static struct memory_profile profile_of(const struct run_model *model)
{
    for (uint32_t i = 0; i < model->policy_set->policies.count; i++) {
        if (model->policies[i]->runtime.memory)
            return policy_memory_profile(model->policies[i]);
    }
    return policy_memory_profile(model->policies[0]);
}

static bool start(struct run *run)
{
    const struct size_goals *goals = run->context;
    for (uint32_t i = 0; run->options->fit && i < run->count; i++) {
        if (!profile_of(&run->models[i]).habits)
            return refuse("--fit needs a --target that has data on memory, such as onnxruntime-cpu");
    }
    return check_bindings(&goals->fit.over, "--over", &run->discovery.models);
}

/* `fit` may be NULL. */
static bool write_footprint(struct run *run, struct run_entry *entry, const struct memory_profile *profile,
                            const struct fit *fit)
{
    const struct options *options = run->options;
    const struct size_goals *goals = run->context;
    const char *path = entry->source->paths.given;
    struct analysis *analysis = fit ? fit->analysis : entry->analysis;
    struct footprint footprint;
    if (!footprint_measure(analysis, options->as ? &goals->projection : NULL, &footprint, &entry->error))
        return false;
    footprint.has_memory = options->targets.count > 0 || profile->habits;
    bool ok = (!footprint.has_memory || memory_estimate(analysis, profile, &footprint.memory)) &&
              (!options->values || footprint_find_duplicates(&footprint));
    if (ok) {
        for (uint32_t i = 0; i < footprint.warnings.count; i++)
            warn("%s: %s", SHOWN(str_from(path)), footprint.warnings.items[i]);
        FOR_REPORTS (report, run)
            size_write(report,
                       &(struct size_entry){path, &footprint, options->top < 0 ? DEFAULT_TOP : options->top, fit});
    }
    footprint_free(&footprint);
    return ok;
}

static int write_entry(struct run *run, struct run_entry *entry)
{
    const struct size_goals *goals = run->context;
    struct memory_profile profile = profile_of(entry->source);
    struct fit fit = {0};
    bool ok = entry->ok && (!run->options->fit || fit_find(entry->analysis, &profile, &goals->fit, &fit)) &&
              write_footprint(run, entry, &profile, run->options->fit ? &fit : NULL);
    fit_free(&fit);
    return ok ? EXIT_CLEAN : run_report_unreadable(run, entry);
}

static bool parse_projection(const struct options *options, struct projection_goal *goal)
{
    oxa_error error;
    if (options->as && !projection_goal_parse(str_from(options->as), goal, &error))
        return refuse("--as: %s", error.message);
    if ((options->ops || options->zero_points) && !goal_quantizes(goal))
        return refuse("%s needs --as with an integer type, such as --as int8",
                      options->ops ? "--ops" : "--zero-points");
    if (options->ops && !quantizable_parse(str_from(options->ops), &goal->ops, &error))
        return refuse("--ops: %s", error.message);
    goal->zero_points = options->zero_points;
    return true;
}

static bool parse_fit(const struct options *options, struct fit_goal *goal)
{
    if (!options->fit && !options->over)
        return true;
    if (!options->fit || !options->over || !*options->over)
        return refuse("--fit and --over go together, as in --fit 8GiB --over batch");
    if (!bytes_parse(str_from(options->fit), &goal->budget_bytes))
        return refuse("--fit: '%s' is not a size, such as 8GiB or 500MB", SHOWN(str_from(options->fit)));
    struct str rest = str_from(options->over);
    for (struct str name; str_split(&rest, ',', &name);) {
        if (!VEC_PUSH(&goal->over.dims, (struct dim_binding){.name = str_trim(name, " ")}))
            return refuse("out of memory");
    }
    return true;
}

int command_size(const struct options *options)
{
    static const struct command_steps STEPS = {.needs_policies = true,
                                               .start = start,
                                               .analyse = run_analyse,
                                               .write_entry = write_entry,
                                               .end_report = size_finish};
    if (options->targets.count > 1)
        return complain("--target: `size` takes one target");
    struct size_goals goals = {0};
    bool ok = parse_projection(options, &goals.projection) && parse_fit(options, &goals.fit);
    int code = ok ? run_command(options, &STEPS, &goals) : EXIT_TROUBLE;
    VEC_FREE(&goals.fit.over.dims);
    return code;
}
