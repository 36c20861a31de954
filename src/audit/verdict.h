/* The result of auditing one model under one policy, and of a whole run. Neither refers to the model. */
#pragma once

#include "audit/repository_paths.h"
#include "policy/policy_set.h"
#include "rules/context.h"

enum verdict_status {
    VERDICT_PASS,
    VERDICT_FAIL,
    VERDICT_UNREADABLE,
    VERDICT_STATUS_COUNT
};

struct tally {
    int64_t by_severity[SEVERITY_COUNT]; /* without the suppressed */
    int64_t waived, baselined;
};

/* A tensor, a node, or a limit on the whole model, that some rules could not judge. */
struct blind_spot {
    rule_set rules;
    struct str graph, subject; /* its graph and name; or no graph, and the limit's key */
};

struct verdict {
    struct model_paths paths;
    const struct policy *policy;
    const struct policy_set *set; /* which holds `policy`: the model has a verdict for each */
    enum verdict_status status;
    struct findings findings;      /* an unreadable model has one, whose `problem` is the cause */
    bool file_is_sound;            /* "unreadable" only because memory ran out, or a given shape does not fit it */
    const char *overruled_binding; /* a warning on the caller's bindings, in a model's first verdict; or NULL */
    struct tally tally;
    struct coverage coverage;
    struct placement placement;
    rule_set unjudged, partly_judged;   /* the rules that judged nothing, and those with a blind spot */
    VEC(struct blind_spot) blind_spots; /* if audit_options asks for them; the texts are in `findings` */

    int64_t ir_version;
    int64_t opset; /* of the default domain, or -1 */
    int64_t weights, weight_bytes;
    int64_t typed_values, values;
};

struct run_summary {
    int64_t models;
    int64_t targets_each;              /* 0 unless all models have the same */
    const struct policy_set *last_set; /* the last model's */
    const char *const *excluded;       /* the models and folders that were left out, as a search came to them */
    uint32_t excluded_count;
    int64_t verdicts[VERDICT_STATUS_COUNT];
    int64_t plain_verdicts;   /* the models that passed or failed by the specification alone */
    struct tally tally;       /* of every verdict, and of `findings` */
    int64_t mended;           /* baseline entries whose finding is gone */
    struct findings findings; /* those of no model, with file and line */
    enum severity fail_on;
    struct workspace workspace;
};

/* "pass", "fail", "unreadable" */
const char *verdict_status_name(enum verdict_status status);

/* Whether anything is at or above `fail_on`. */
bool tally_fails(const struct tally *tally, enum severity fail_on);

/* Replaces the findings by the one that gives the cause. Without memory, `findings.failed` is set. */
void verdict_set_unreadable(struct verdict *verdict, const oxa_error *cause);

void verdict_free(struct verdict *verdict);
