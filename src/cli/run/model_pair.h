/* The two models of a diff, loaded and compared. */
#pragma once

#include "cli/run/run.h"
#include "report/diff/diff.h"

/* Start with the outcome's `paths`. One of them may be NULL; the other model is then compared with itself. */
struct model_pair {
    struct diff_outcome outcome;
    struct model *models[SIDE_COUNT];
    oxa_error errors[SIDE_COUNT];
    struct diff diff;
    bool has_trouble;  /* both were read, but not all that the run asks for could be compared */
    oxa_error trouble; /* why */
};

/* For any thread. It abandons the run, with a complaint, if memory runs out or a report would go into a model's data.
 */
void model_pair_compare(struct model_pair *pair, struct run *run, const struct diff_gate *gate,
                        struct progress progress);

/* Tells standard error what was not read or compared, and returns the exit code. `label` starts the lines that are
 * about both models. */
int model_pair_conclude(const struct model_pair *pair, const char *label);

void model_pair_free(struct model_pair *pair);
