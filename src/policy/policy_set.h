/* One policy file, opened once for each target that a model is to be judged for. */
#pragma once

#include "policy/builtin.h"
#include "policy/policy.h"

/* The policies differ only in their built-in target. Read-only once opened. */
struct policy_set {
    VEC(struct policy *) policies; /* at least one */
};

/* A file; or `yaml` in memory, which `path` names; or neither, for built-in targets alone. */
struct policy_source {
    const char *path;
    struct str yaml;
};

/* For each of `targets`; with none, for each of the file's own `targets`; with neither, for the one that it extends.
 * NULL on failure. */
struct policy_set *policy_set_open(struct policy_source source, const target_list *targets, oxa_error *error);
void policy_set_free(struct policy_set *set);
