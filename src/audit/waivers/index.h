/* Finds the waivers that match a finding without trying them all.
 *
 * A glob fixes all of a text, or its start, its end and perhaps a part between. Waivers of one rule that fix the same
 * lengths in the same fields share a form, and are filed under the fixed parts. A finding costs a look-up for each form
 * of its rule; with an inner part, one for each place where that could stand. */
#pragma once

#include "findings/finding.h"
#include "policy/policy.h"

struct waiver_bucket {
    uint32_t first;
    uint64_t last_search;
};

/* Start as {.policy = policy}. */
struct waiver_index {
    const struct policy *policy;
    struct interner folders;                   /* of the files that hold the waivers */
    const char *model_paths[POLICY_MAX_FILES]; /* the current model, from each of them */
    struct interner forms;
    VEC(uint32_t) forms_of_rule[RULE_COUNT];
    struct interner keys;
    VEC(struct waiver_bucket) buckets; /* by key */
    VEC(uint32_t) next_in_bucket;      /* by waiver */
    struct sink key;
    uint64_t searches;
};

/* Each is false if memory runs out. */
bool waiver_index_build(struct waiver_index *index);

/* Sets the model of the findings that follow. Its paths live in `arena`. */
bool waiver_index_set_model(struct waiver_index *index, struct arena *arena, const char *absolute_path);

/* Calls `visit` with the number of each of the policy's waivers that matches, expired or not. */
typedef void waiver_visit_fn(void *context, uint32_t waiver);
bool waiver_index_find(struct waiver_index *index, const struct finding *finding, waiver_visit_fn *visit,
                       void *context);

void waiver_index_free(struct waiver_index *index);
