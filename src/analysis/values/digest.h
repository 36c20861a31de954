/* What some elements of a payload hold. Digests of the parts of a payload merge, in any order, to that of the whole. */
#pragma once

#include "analysis/values/plan.h"
#include "analysis/values/scans.h"

struct digest {
    struct counts counts;
    int64_t min_key, max_key; /* min_key is the greater while no element is finite */
    dtype_set holders;
};

struct digest digest_empty(const struct plan *plan);

/* Adds packed elements, which start at the first bit of `bytes`. */
void digest_add(struct digest *digest, const struct plan *plan, const struct lane_loops *loops, const uint8_t *bytes,
                size_t elements);

void digest_merge(struct digest *digest, const struct digest *other);

/* Sets the counts, the range and the holders. */
void digest_conclude(const struct digest *digest, const struct plan *plan, struct scan *scan);
