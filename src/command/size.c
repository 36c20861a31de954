#include "report/size/size.h"
#include "command/steps.h"

enum {
    DEFAULT_TOP = 10
};

static bool parse_projection(const struct options *options, struct projection_goal *goal, oxa_error *error)
{
    if (options->as && !projection_goal_parse(str_from(options->as), goal, error))
        return blame_flag(error, "--as");
    if ((options->ops || options->zero_points) && !goal_quantizes(goal))
        return bad_option(error, "%s needs --as with an integer type, such as --as int8",
                          options->ops ? "--ops" : "--zero-points");
    if (options->ops && !quantizable_parse(str_from(options->ops), &goal->ops, error))
        return blame_flag(error, "--ops");
    goal->zero_points = options->zero_points;
    return true;
}

static bool parse_fit(const struct options *options, struct fit_goal *goal, oxa_error *error)
{
    if (!options->fit && !options->over)
        return true;
    if (!options->fit || !options->over || !*options->over)
        return bad_option(error, "--fit and --over go together, as in --fit 8GiB --over batch");
    if (!bytes_parse(str_from(options->fit), &goal->budget_bytes))
        return bad_option(error, "--fit: '%s' is not a size, such as 8GiB or 500MB", SHOWN(str_from(options->fit)));
    struct str rest = str_from(options->over);
    for (struct str name; str_split(&rest, ',', &name);) {
        if (!VEC_PUSH(&goal->over.dims, (struct dim_binding){.name = str_trim(name, " ")}))
            return error_no_memory(error);
    }
    return true;
}

bool size_read_goals(const struct options *options, struct size_goals *goals, oxa_error *error)
{
    if (options->targets.count > 1)
        return bad_option(error, "--target: `size` takes one target");
    return parse_projection(options, &goals->projection, error) && parse_fit(options, &goals->fit, error);
}

void size_free_goals(struct size_goals *goals)
{
    VEC_FREE(&goals->fit.over.dims);
}

/* Of a policy's targets, the first that has data on memory. */
static struct memory_profile profile_of(const struct policy_set *set)
{
    for (uint32_t i = 0; i < set->policies.count; i++) {
        if (set->policies.items[i]->runtime.memory)
            return policy_memory_profile(set->policies.items[i]);
    }
    return policy_memory_profile(set->policies.items[0]);
}

bool size_suits_policies(const struct options *options, const struct policy_set *set, oxa_error *error)
{
    return !options->fit || profile_of(set).habits ||
           bad_option(error, "--fit needs a --target that has data on memory, such as onnxruntime-cpu");
}

/* `fit` may be NULL. */
static bool write_footprint(struct model_job *job, const struct size_goals *goals, const struct memory_profile *profile,
                            const struct fit *fit)
{
    const struct options *options = job->options;
    struct analysis *analysis = fit ? fit->analysis : job->analysis;
    struct footprint footprint;
    if (!footprint_measure(analysis, options->as ? &goals->projection : NULL, &footprint, job->error))
        return false;
    footprint.has_memory = options->targets.count > 0 || profile->habits;
    bool ok = (!footprint.has_memory || memory_estimate(analysis, profile, &footprint.memory)) &&
              (!options->values || footprint_find_duplicates(&footprint));
    if (ok) {
        for (uint32_t i = 0; i < footprint.warnings.count; i++)
            warner_say(job->warner, "%s: %s", SHOWN(str_from(job->path)), footprint.warnings.items[i]);
        FOR_REPORTS (report, job)
            size_write(report,
                       &(struct size_entry){job->path, &footprint, options->top < 0 ? DEFAULT_TOP : options->top, fit});
    }
    footprint_free(&footprint);
    return ok;
}

bool size_report(struct model_job *job, const struct size_goals *goals)
{
    struct memory_profile profile = profile_of(job->policy_set);
    struct fit fit = {0};
    bool ok = (!job->options->fit || fit_find(job->analysis, &profile, &goals->fit, &fit)) &&
              write_footprint(job, goals, &profile, job->options->fit ? &fit : NULL);
    fit_free(&fit);
    return ok;
}
