/* The operators whose type variables do not say all. */
#pragma once

#include "analysis/types/detail.h"

enum method {
    /* The dtype that `attribute` names, else what the type variables say, else that of `input`, else `dtype`. */
    BY_ATTRIBUTE,
    BY_BIT_CAST,     /* the same, at the width of the input */
    BY_SEQUENCE_OF,  /* a sequence of the same */
    BY_VALUE,        /* the dtype of what `attribute` holds (or the only attribute, if it is empty), else `dtype` */
    BY_ELEMENT,      /* what the first input holds */
    BY_INSERTION,    /* the sequence, which must hold the type of the second input */
    BY_OPTIONAL,     /* an optional of the input, else of `attribute` */
    BY_LABELS,       /* string if `attribute` has entries, else int64 */
    BY_LABELLED_MAP, /* a sequence of maps from the same to float32 */
    BY_OPPOSITE,     /* int64 for string, and string for int64 */
    BY_ENCODING,     /* that of the attribute values_*, while the input has that of keys_* */
    BY_CAST_MAP,
    BY_SIGN_FLAG,     /* uint32 unless `attribute` is 0, and then int32 */
    BY_SIGN_OF_INPUT, /* uint32 for an unsigned input, else int32 */
    BY_POSITION,      /* that of the input in the same slot */
    BY_OPTIMIZER,     /* inputs: rate, step, then `input` groups, of which the second is gradients and has no outputs */
    BY_CONTROL,       /* `input` is the enum control */
    /* The type variables say all, and there is one more thing to check. */
    BY_SPLIT,
    BY_BATCH_NORMALIZATION,
    BY_GRID_SAMPLE,
    BY_TREE_ENSEMBLE,
};

struct operator_rule {
    char op[32];
    uint8_t method;
    char attribute[22];
    int8_t input; /* or -1 */
    uint8_t dtype;
    uint8_t first_output; /* those before it follow the type variables */
};

/* The rule of a node that has one. */
const struct operator_rule *operator_rule(const struct types *types, uint32_t node);

/* Records what else is wrong with a node of this method. */
void operator_check(struct inference *inference, uint32_t node, enum method method);

/* Records a conflict unless an attribute, which may be NULL, holds the dtype of the node's first input. */
void operator_check_table(struct inference *inference, uint32_t node, const char *name, const struct attribute *table);

/* The type of the numbers, strings or tensor in an attribute; TYPE_UNKNOWN for any other. */
type_id attribute_held_type(const struct model *model, const struct attribute *attribute);
