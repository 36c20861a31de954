/* The report of `check`. A format is a findings_writer in a file of its own, and a row in report/formats.c. */
#pragma once

#include "report/check/annotation_list.h"

/* The first once, the second for each model and target in order, and the third at the end, even after a failure. A
 * verdict need not outlive its call. They use the report's state. */
void check_report_begin(struct report *report);
void check_report_add(struct report *report, const struct verdict *verdict);
void check_report_end(struct report *report, const struct run_summary *summary);

/* What is kept for every format. A problem is a group of similar findings, which people read as one message. */
struct check_report {
    struct report *report;
    void *state;                  /* the format's own, zeroed at first */
    struct finding_groups groups; /* of the verdict at hand; at the end, of the findings of no model */
    struct tally problems;        /* those groups, counted; the waived and the baselined are still counts of findings */
    struct tally all_problems;    /* the same for the run so far */
    struct annotation_list list;
};

struct findings_writer {
    size_t state_size;
    bool is_ungrouped;                    /* it needs neither `groups` nor the counts of problems */
    struct annotation_limits limits;      /* with a `total`, `list` is filled, and is whole when `end` is called */
    void (*begin)(struct report *report); /* optional */
    void (*verdict)(struct check_report *check, const struct verdict *verdict); /* optional */
    void (*end)(struct check_report *check, const struct run_summary *summary); /* frees what `state` holds */
};

/* ---- What several formats say in the same words ---- */

/* "3 errors, 1 warning, 2 findings waived, 12 findings in the baseline" */
void tally_write(struct sink *sink, const struct tally *tally);

/* The policy file of a finding of no model, from the repository's root. */
const char *run_finding_path(struct arena *arena, const struct run_summary *summary, const struct finding *finding);

/* "3 models: 2 passed, 1 failed. 4 errors, 0 warnings"; or "3 models, 2 targets, 6 verdicts: ..." */
void summary_write(struct sink *sink, const struct run_summary *summary, const struct tally *problems);

/* `before` and a line, if only the specification applied to some model. */
void plain_models_write(struct report *report, const struct run_summary *summary, const char *before);

/* Whether a report must say that operators were not judged: `onnx` stands for no runtime, so it has none to judge. */
bool leaves_operators_unjudged(const struct policy *policy);

/* "412 of 433 nodes reach the device, in 22 partitions." */
void placement_write_summary(struct sink *sink, const struct placement *placement);

/* "Split most by HardSigmoid (21 nodes), the dynamic shape of 'x' (3 nodes)."; or nothing. */
void placement_write_causes(struct sink *sink, const struct placement *placement, bool all);

/* For a terminal. Each group follows a blank line. */
void text_write_groups(struct report *report, const struct finding_groups *groups);

/* The parts of one group: the blank line and all but the help; and the help and recipe, if there are any. */
void text_write_group(struct report *report, const struct finding_group *group);
void text_write_help(struct report *report, const char *help, enum recipe_id recipe);
