/* Everything that is settled before the first model is reported: the models, their policies, and the outputs. */
#pragma once

#include <stdatomic.h>

#include "audit/verdict.h"
#include "cli/io/outputs.h"
#include "cli/run/discover.h"
#include "cli/run/policies.h"

struct run_model {
    struct model_paths paths;
    struct policy **policies; /* policies_per_model of them */
};

struct run {
    struct discovery discovery;
    struct policy_cache policies;
    struct run_model *models;
    uint32_t count;
    struct workspace workspace;
    struct outputs outputs;
    atomic_bool refused; /* a destination is a model's data, so that nothing may be written */
};

/* Complains and returns false on any fault of usage or policy. Without `with_policies`, none is looked for. */
bool run_open(struct run *run, const struct options *options, bool with_policies);

/* For any thread. It may set `refused`, and then has complained. */
struct model *run_load(struct run *run, uint32_t index, oxa_error *error);

/* Commits the outputs if the run `is_whole` and not `refused`, and frees. Returns the final exit code. */
int run_close(struct run *run, bool is_whole, int exit_code);
