#include "command/steps.h"

struct analysis *command_analyse(const struct model *model, const struct types *types, const struct options *options,
                                 const struct policy *policy, struct progress progress, oxa_error *error)
{
    struct analysis_options wanted = {.types = types,
                                      .defaults = policy ? &policy->bindings : NULL,
                                      .bindings = &options->bindings,
                                      .jobs = options->jobs,
                                      .progress = progress};
    struct analysis *analysis = analysis_new(model, wanted, error);
    if (!analysis || !policy || analysis_shapes(analysis))
        return analysis;
    analysis_free(analysis);
    return NULL;
}
