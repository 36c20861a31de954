/* The rules, run over one model. */
#pragma once

#include "audit/verdict.h"

struct audit_options {
    const bool *ignored;             /* by rule_id; may be NULL */
    const struct bindings *bindings; /* over the policy's own; may be NULL */
    bool all_values;
    bool lists_blind_spots; /* for a baseline */
    int jobs;               /* for reading weights */
    struct progress progress;
};

/* Fills in verdicts that have their `paths` and `policy`, up to triage. The policies differ at most in their built-in
 * target, so they share one analysis. Whatever the result, the caller frees each verdict. */
bool audit_model(const struct types *types, const struct audit_options *options, struct verdict *verdicts, size_t count,
                 oxa_error *error);

/* Shapes under a policy's bindings and, over those, `extra`, which may be NULL. */
struct shapes *audit_shapes(const struct types *types, const struct policy *policy, const struct bindings *extra,
                            oxa_error *error);

/* YYYYMMDD in UTC, so that a waiver expires at the same moment on every machine. A time that cannot be right
 * gives a day past every waiver. */
int32_t audit_day(int64_t unix_time);
