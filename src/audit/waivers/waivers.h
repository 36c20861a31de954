/* The waivers of every policy in a run: applying them, and reporting those that are of no use. */
#pragma once

#include "audit/run_coverage.h"
#include "audit/verdict.h"

/* Start with the first three fields set. */
struct waivers {
    int32_t today;
    const char *working_folder;
    const bool *ignored; /* by rule_id: turned off for this run */

    struct interner policies; /* by address */
    VEC(struct policy_waivers *) of_policy;
    struct interner places; /* a waiver's real file, line and column: the same under every policy that extends it */
    VEC(struct waiver_use) uses;
    struct arena arena;
};

/* Marks the findings that a waiver suppresses. The policy must live until waivers_report. Each is false if memory
 * runs out. */
bool waivers_apply(struct waivers *waivers, struct verdict *verdict);

/* Adds the expired waivers, and the unused ones whose models the run includes. */
bool waivers_report(struct waivers *waivers, struct run_coverage *coverage, struct findings *findings);

void waivers_free(struct waivers *waivers);
