/* Fingerprints: what a CI service knows a finding by from one run to the next. Their values must never change. */
#pragma once

#include "audit/verdict.h"

/* Start as {.working_folder = folder}. */
struct fingerprints {
    const char *working_folder;
    struct interner subjects; /* the pairs of path and target so far */
    VEC(uint64_t) repeats;    /* by subject */
    struct interner steps;    /* the pairs of a hash and a long text's address */
    VEC(uint64_t) mixed;      /* by step */
};

/* Gives the findings fingerprints that no others of the run have. Each is false if memory runs out. */
bool fingerprint_verdict(struct fingerprints *fingerprints, struct verdict *verdict);
bool fingerprint_run_findings(const struct fingerprints *fingerprints, struct findings *findings);

void fingerprints_free(struct fingerprints *fingerprints);
