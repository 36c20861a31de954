/* Finds the waivers that match a finding. Each waiver is hashed by its rule and by the longest plain start among its
 * globs, "enc." for `tensor: enc.*`, so a finding is tried only against those whose start it has. */
#pragma once

#include "findings/finding.h"
#include "policy/policy.h"

enum {
    WAIVER_LONGEST_START = 255
};

/* Start as {.policy = policy}. */
struct waiver_matcher {
    const struct policy *policy;
    struct interner folders;                  /* of the files that hold the waivers */
    struct str model_paths[POLICY_MAX_FILES]; /* the current model, from each of them */
    bool has_start[WAIVER_LONGEST_START + 1]; /* by size */
    struct interner starts;
    VEC(uint32_t) last;     /* by start: its last waiver */
    VEC(uint32_t) previous; /* by waiver: the one before it with the same start, or NO_INDEX */
};

/* Whether the waiver is for the policy's target. */
bool waiver_fits_target(const struct waiver *waiver, const struct policy *policy);

/* Each is false if memory runs out. */
bool waiver_matcher_build(struct waiver_matcher *matcher);

/* Sets the model of the findings that follow. Its paths live in `arena`. */
bool waiver_matcher_set_model(struct waiver_matcher *matcher, struct arena *arena, const char *absolute_path);

/* Calls `visit` with the number of each of the policy's waivers that matches, expired or not. */
typedef void waiver_visit_fn(void *context, uint32_t waiver);
void waiver_matcher_find(const struct waiver_matcher *matcher, const struct finding *finding, waiver_visit_fn *visit,
                         void *context);

void waiver_matcher_free(struct waiver_matcher *matcher);
