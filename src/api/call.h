/* What the program sets up before a command starts, for one call of the library. */
#pragma once

#include "api/api.h"
#include "command/flags.h"
#include "command/policies.h"
#include "command/steps.h"

/* Start zeroed, and do not move it. Close it whatever fails. */
struct call {
    struct options options;
    struct workspace workspace;
    struct model_paths paths;
    const struct policy_set *set;
    struct policy_cache policies;
    struct warner warner; /* into `warnings` */
    word_list warnings;
    struct arena arena;
};

/* `words` end with NULL, or are NULL. */
bool call_open(struct call *call, enum command_id command, const char *const *words, oxa_error *error);

/* Sets `workspace`, `paths` and `set`, and checks that the bindings name something in the model. */
bool call_locate(struct call *call, const oxa_model *model, const oxa_policy *policy, oxa_error *error);

void call_close(struct call *call);

bool bindings_fit_model(const struct bindings *bindings, const char *dim_flag, const oxa_model *model,
                        oxa_error *error);

/* On success the report has taken what `text` held. */
bool call_report(const struct call *call, struct sink *text, bool passed, oxa_report **out_report, oxa_error *error);
