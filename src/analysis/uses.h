/* What each value is used for, once it has passed through the nodes that only move it about (Identity, Unsqueeze,
 * Concat, Cast...), into and out of subgraphs and functions. Time and memory are linear in the model. */
#pragma once

#include "analysis/attribute_arguments.h"
#include "ops/quantizable.h"

enum use {
    USE_DATA, /* anything not below */
    USE_OUTPUT,
    USE_DIVISOR,
    USE_ADDED_GUARD, /* added to something just before its root, logarithm or reciprocal is taken */
    USE_LOWER_BOUND, /* of Clip or Max */
    USE_UPPER_BOUND, /* of Clip or Min */
    USE_SLICE_BOUND,
    USE_COUNT_LIMIT,
    /* These hold of the tensor as it is stored, so they pass only through Identity and into functions. */
    USE_WEIGHT,      /* a weight operand of one of the chosen operators */
    USE_FIXED_FLOAT, /* an operand for which the schema allows just one float type */
    /* These say whether a weight is a parameter, and stand beside the others. */
    USE_OPERAND,   /* computed with as real numbers, quantized or not */
    USE_AUXILIARY, /* a scale, a zero point, a size or an index */
    /* These come beside the others, to find the damage of a conversion. They hold only where a run can get. */
    USE_NONZERO,    /* it, or a root or power of it, is a divisor or has its logarithm taken */
    USE_ZERO_GUARD, /* it is added to such a value, or is its lower bound; passes only through casts */
    USE_CAST,       /* all its elements go through a cast that may not hold them; the narrowest, of several */
    USE_PART_CAST,  /* some of them do */
    USE_COUNT
};

#define USE_BIT(use) (1U << (use))
#define PLAIN_USES (USE_BIT(USE_DATA) | USE_BIT(USE_OUTPUT))
#define STORAGE_USES (USE_BIT(USE_WEIGHT) | USE_BIT(USE_FIXED_FLOAT))
#define PARAMETER_USES (USE_BIT(USE_OPERAND) | USE_BIT(USE_AUXILIARY))
#define CAST_USES (USE_BIT(USE_CAST) | USE_BIT(USE_PART_CAST))
#define DAMAGE_USES (USE_BIT(USE_NONZERO) | USE_BIT(USE_ZERO_GUARD) | CAST_USES)
#define INDEX_USES (USE_BIT(USE_SLICE_BOUND) | USE_BIT(USE_COUNT_LIMIT))
#define BOUND_USES (USE_BIT(USE_LOWER_BOUND) | USE_BIT(USE_UPPER_BOUND) | INDEX_USES)

_Static_assert(USE_COUNT <= 16, "`uses` has a bit for each");

struct value_uses {
    uint16_t uses;                 /* USE_BITs */
    uint8_t layout;                /* enum channel_layout, for the consumer of USE_WEIGHT */
    uint8_t cast_to[2];            /* the dtypes of USE_CAST and USE_PART_CAST */
    uint32_t consumers[USE_COUNT]; /* a node for each of them; NO_INDEX for USE_OUTPUT */
};

/* Whether this is the Mul in which dynamic quantization multiplies a weight's scale by the one that it measured. */
bool multiplies_scales(const struct node_view *view);

/* A row for each value, to be freed by the caller. NULL if memory runs out. */
struct value_uses *uses_trace(const struct types *types, const attribute_arguments *arguments, quantizable_set ops);
