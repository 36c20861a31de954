/* What the weights would take after conversion to another dtype, from their shapes alone. */
#pragma once

#include "analysis/analysis.h"
#include "analysis/size/totals.h"

struct projection_goal {
    oxa_dtype dtype;
    /* For an integer dtype: */
    int64_t block; /* elements that share a scale; 0 for one scale per output channel */
    quantizable_set ops;
    bool zero_points;
};

/* Reads DTYPE[:BLOCK], and sets the default operators. */
bool projection_goal_parse(struct str text, struct projection_goal *out_goal, oxa_error *error);

static inline bool goal_quantizes(const struct projection_goal *goal)
{
    return dtype_info(goal->dtype)->kind == KIND_INTEGER;
}

/* What becomes of a weight: it is converted, or the first reason why it is left alone. */
enum weight_fate {
    FATE_CONVERTED,
    FATE_NOT_FLOAT,
    FATE_NOT_WIDER,
    FATE_FIXED_TYPE,
    FATE_OTHER_OPERAND,
    FATE_SPARSE,
    WEIGHT_FATE_COUNT
};

/* Bytes carry the marks of checked.h. */
struct projection {
    struct projection_goal goal;
    struct totals after;                            /* scales and zero points are tensors of their own */
    struct tensor_tally by_fate[WEIGHT_FATE_COUNT]; /* as they are now */
    struct tensor_tally converted, scales, zero_points;
    int64_t *bytes; /* of each weight afterwards, with its scales and zero points */
};

/* False if memory runs out; free `after` either way. The rest lives in the arena. */
bool projection_make(struct analysis *analysis, const struct projection_goal *goal, struct arena *arena,
                     struct projection *out_projection);
