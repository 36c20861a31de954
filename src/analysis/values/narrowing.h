/* The values of every weight of a model, and what a narrower dtype would do to them. */
#pragma once

#include "analysis/analysis.h"
#include "analysis/values/duplicates.h"
#include "analysis/values/effect.h"

struct weight_values {
    uint32_t value;
    const struct scan *scan;
    int64_t bytes;        /* with the marks of checked.h */
    int64_t saving;       /* in the narrowest dtype that loses nothing */
    bool judged;          /* it was read, and is of the kind of `as` and wider */
    struct effect effect; /* the outcome and the harm only if judged */
    enum recipe_id recipe;
};

struct narrowing {
    const struct model *model;
    oxa_dtype as; /* or OXA_UNDEFINED */
    uint32_t count;
    struct weight_values *weights;       /* in the model's order; then the attribute arguments that are judged */
    const struct weight_values **ranked; /* the unread first, then the worst, then the largest */

    uint32_t unread, judged, narrowable, with_nan, with_inf, harmless_underflows;
    uint32_t outcomes[OUTCOME_COUNT];
    int64_t bytes, saving;
    struct duplicates duplicates; /* zeroed until narrowing_find_duplicates */
};

/* False only if memory runs out, and then there is nothing to free. */
bool narrowing_study(struct analysis *analysis, oxa_dtype as, struct narrowing *out_narrowing, oxa_error *error);
void narrowing_free(struct narrowing *narrowing);

/* False only if memory runs out. */
bool narrowing_find_duplicates(struct analysis *analysis, struct narrowing *narrowing, oxa_error *error);

/* It is unread, or in `as` it overflows, underflows where that matters, or loses a NaN or an infinity. */
bool weight_values_are_troubled(const struct weight_values *row);

/* Whether a reader must not miss it: it is troubled, or, when no verdict is asked for, it holds NaN. */
bool weight_values_stand_out(const struct weight_values *row);
