/* What a conversion does to one weight, given what the weight is used for, and how to say so. */
#pragma once

#include "analysis/uses.h"
#include "analysis/values/scans.h"

/* From best to worst. */
enum conversion_outcome {
    OUTCOME_EXACT,
    OUTCOME_ROUNDED,
    OUTCOME_UNDERFLOW,
    OUTCOME_SATURABLE, /* what overflows is an open bound: safe if clamped, wrong if cast */
    OUTCOME_OVERFLOW,
    OUTCOME_COUNT
};

/* Why it matters that values become zero. */
enum harm {
    HARM_NONE,
    HARM_EPSILON,
    HARM_DIVISOR,
    HARM_BOUND,
    HARM_VANISHES
};

struct effect {
    enum conversion_outcome outcome;
    enum harm harm;
    enum use use;      /* the one that decides the outcome; USE_COUNT if the weight has none */
    uint32_t consumer; /* a node with that use, or NO_INDEX */
};

/* "exact", "rounded", "underflow", "saturable", "overflow" */
const char *outcome_name(enum conversion_outcome outcome);

/* The outcome means nothing for a scan with a fault, or without `to`. `uses` may be NULL if nothing overflows or
 * underflows, and the consumer is not wanted. */
struct effect effect_judge(const struct scan *scan, const struct value_uses *uses);

/* Whether it holds a NaN or an infinity, and the dtype that it is converted to has none. */
bool scan_loses_specials(const struct scan *scan);

/* Whether all that overflows is a fill such as the lowest float32, which nothing but a mask has. */
bool scan_is_mask(const struct scan *scan);

/* "Slice bound", "Loop trip count" or "bound" */
const char *effect_bound_name(const struct effect *effect);

/* Words that follow the weight's name, and what to do about it, for a scan with overflow, or an effect with harm. */
void overflow_write(struct sink *sink, const struct scan *scan);
void overflow_write_advice(struct sink *sink, const struct scan *scan, const struct effect *effect);
void underflow_write(struct sink *sink, const struct scan *scan, const struct effect *effect);
void underflow_write_advice(struct sink *sink, const struct scan *scan, const struct effect *effect);

/* The recipe of the consumer's operator, for a float that overflows; else RECIPE_NONE. */
enum recipe_id effect_recipe(const struct types *types, const struct scan *scan, const struct effect *effect);

/* The advice on overflow if there is any, else on underflow. */
bool effect_has_advice(const struct effect *effect);
void effect_write_advice(struct sink *sink, const struct scan *scan, const struct effect *effect);
