/* An estimate of the memory that a runtime needs to load a model and run it once. */
#pragma once

#include "analysis/analysis.h"

/* What a runtime does that changes its memory. The values below these are those of enum scratch_kind. */
enum memory_habit {
    MEMORY_FUSION = SCRATCH_KIND_COUNT, /* it folds constants, and fuses elementwise nodes and quantizers */
    MEMORY_BUFFER_REUSE, /* with static shapes, it keeps a dead buffer for the next value of that shape */
    MEMORY_REPACKING,    /* while it loads, it copies weights: one at a time, and all those of convolutions */
    MEMORY_HABIT_COUNT,
    MEMORY_IS_KNOWN = MEMORY_HABIT_COUNT /* the target states its habits, though they may be none */
};

struct memory_profile {
    const char *target;
    unsigned habits;         /* bit 1 << memory_habit for each */
    const oxa_dtype *widens; /* by dtype: the one that it is computed in, or OXA_UNDEFINED */
};

static inline bool memory_has(const struct memory_profile *profile, unsigned habit)
{
    return profile->habits >> habit & 1;
}

/* Why there is no total. */
enum memory_gap {
    GAP_NONE,
    GAP_NO_PROFILE,
    GAP_CANNOT_RUN, /* at these shapes */
    GAP_UNSIZED,
    GAP_OVERFLOW,
};

/* Bytes carry the marks of checked.h. The first three add up to the total, at the peak. */
struct memory_estimate {
    const char *target;
    int64_t weight_bytes, activation_bytes, scratch_bytes, total_bytes;
    int64_t kv_cache_bytes; /* of the activations */
    int64_t least_bytes;    /* the total, with 0 for whatever has no size */
    uint32_t peak_node;     /* NO_INDEX without nodes, with a gap, or if the peak is while the model loads */
    uint32_t declared;      /* the first value whose shape is declared and cannot be computed; or NO_INDEX */
    uint32_t unsized;       /* values, weights and scratch buffers */
    enum memory_gap gap;
};

#define MEMORY_LEAVES_OUT                                                                                              \
    "the runtime's code and graph, an arena's slack, further threads, and the scratch of other kernels"

/* Fails as analysis_shapes does. */
bool memory_estimate(struct analysis *analysis, const struct memory_profile *profile,
                     struct memory_estimate *out_estimate);

/* Words that follow "unknown: "; NULL for GAP_NONE. */
const char *memory_gap_text(enum memory_gap gap);
