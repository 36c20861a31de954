/* What each command does with its options and one model, for the program and the library alike. A function that is
 * false has filled its error. */
#pragma once

#include "analysis/size/fit.h"
#include "analysis/size/projection.h"
#include "audit/run.h"
#include "command/options.h"
#include "command/warner.h"
#include "policy/policy_set.h"
#include "report/diff/diff.h"

/* One model on its way into the reports of `size`, `list` or `values`. */
struct model_job {
    const struct options *options;
    const char *path;
    const struct policy_set *policy_set; /* NULL for `values` */
    struct analysis *analysis;           /* from command_analyse */
    struct report *reports;
    size_t report_count;
    const struct warner *warner;
    oxa_error *error;         /* the analysis's own */
    enum exit_code exit_code; /* once the reports have the model; for EXIT_TROUBLE, `error` says what they lack */
};

// NOLINTBEGIN(bugprone-macro-parentheses)
#define FOR_REPORTS(each, run)                                                                                         \
    for (struct report *each = (run)->reports; (each) < (run)->reports + (run)->report_count; (each)++)
// NOLINTEND(bugprone-macro-parentheses)

/* Infers shapes too if there is a `policy`, which may bind dimensions. `types` may be NULL. NULL on failure. */
struct analysis *command_analyse(const struct model *model, const struct types *types, const struct options *options,
                                 const struct policy *policy, struct progress progress, oxa_error *error);

/* The names that bindings can give in some models. Start zeroed, and fill it with bindable_names. */
struct bindable {
    struct interner dims, inputs;
};

/* A --dim or --shape that fits no model would leave sizes unknown, and limits unjudged, without a word. The error lists
 * the names there are, and may be NULL. */
bool bindings_fit(const struct bindings *bindings, const char *dim_flag, const struct bindable *names,
                  oxa_error *error);
void bindable_free(struct bindable *names);

/* ---- check ---- */

/* Sets what follows from the flags, and leaves the workspace, the time and the threads to the caller. */
bool check_read_options(const struct options *options, struct audit_options *out_audit, oxa_error *error);

void check_warn(const struct verdict *verdict, const struct warner *warner);

/* ---- size ---- */

struct size_goals {
    struct projection_goal projection;
    struct fit_goal fit;
};

/* `goals` starts zeroed. Free it either way. */
bool size_read_goals(const struct options *options, struct size_goals *goals, oxa_error *error);
void size_free_goals(struct size_goals *goals);

bool size_suits_policies(const struct options *options, const struct policy_set *set, oxa_error *error);
bool size_report(struct model_job *job, const struct size_goals *goals);

/* ---- list ---- */

void list_report(struct model_job *job);

/* ---- values ---- */

/* OXA_UNDEFINED without --as. */
bool values_read_dtype(const struct options *options, oxa_dtype *out_as, oxa_error *error);
bool values_report(struct model_job *job, oxa_dtype as);

/* ---- diff ---- */

bool diff_read_gate(const struct options *options, struct diff_gate *out_gate, oxa_error *error);

/* False if not all that the options ask for could be compared. */
bool diff_is_whole(const struct diff *diff, const struct diff_gate *gate, oxa_error *error);

/* Of weights that are sound, but could not be compared. `label` may be empty. */
void diff_warn(const struct diff *diff, const char *label, const struct warner *warner);
