/* What some elements of a payload hold. The statistics of the parts of a payload merge, in any order, to that of the
 * whole. */
#pragma once

#include "analysis/values/scan_plan.h"
#include "analysis/values/scans.h"

struct value_stats {
    struct counts counts;
    int64_t min_key, max_key; /* min_key is the greater while no element is finite */
    dtype_set lossless_dtypes;
};

struct value_stats stats_empty(const struct scan_plan *plan);

/* Adds packed elements, which start at the first bit of `bytes`. */
void stats_add(struct value_stats *stats, const struct scan_plan *plan, const struct lane_loops *loops,
               const uint8_t *bytes, size_t elements);

void stats_merge(struct value_stats *stats, const struct value_stats *other);

/* Sets the counts, the range and the lossless dtypes. */
void stats_conclude(const struct value_stats *stats, const struct scan_plan *plan, struct scan *scan);
