/* One run of an audit, as the program and the library both make it: open, then for each model judge and accept, then
 * finish. */
#pragma once

#include "audit/triage.h"

struct audit_options {
    struct workspace workspace;      /* with every model located */
    const struct bindings *bindings; /* over each policy's own; may be NULL */
    bool all_values;                 /* read every weight */
    enum severity fail_on;
    int64_t now; /* the Unix time, by which waivers expire */
    int jobs;    /* for reading one model's weights */
    struct progress progress;
    struct triage_options triage;
};

struct audit_run {
    struct audit_options options;
    struct triage *triage;
    struct run_summary summary; /* whole once the run is finished */
};

/* Fails on a faulty baseline. Close the run either way. */
bool audit_open(struct audit_run *run, const struct audit_options *options, oxa_error *error);
void audit_close(struct audit_run *run);

/* Runs the rules for verdicts that have their `paths` and `policy`. The policies differ at most in their built-in
 * target, so they share one analysis. `types` may be NULL. For any thread. Whatever the result, the caller frees each
 * verdict. */
bool audit_judge(const struct audit_run *run, const struct model *model, const struct types *types,
                 struct verdict *verdicts, size_t count, oxa_error *error);

/* Applies waivers and the baseline to one model's verdicts, gives each its status, and counts them. For one thread,
 * which brings the models in the order of the report. */
bool audit_accept(struct audit_run *run, struct verdict *verdicts, size_t count, oxa_error *error);

/* Adds the findings of no model: unused and expired waivers. */
bool audit_finish(struct audit_run *run, oxa_error *error);
