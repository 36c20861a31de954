/* Values that reach a node of a local function through an attribute: `Constant(value_ints=@ends)`. */
#pragma once

#include "graph/types.h"

struct attribute_argument {
    uint32_t node;                     /* which refers to the attribute, and is no call */
    uint32_t value;                    /* its first output, or NO_INDEX */
    const struct attribute *attribute; /* a call's, or the function's default */
    oxa_dtype dtype;                   /* of the plain numbers that a Constant takes; OXA_UNDEFINED for a weight */
};

typedef VEC(struct attribute_argument) attribute_arguments;

/* Each weight that a node is passed, and each number or list of numbers that a Constant is, once. The caller frees the
 * list either way. False if memory runs out. */
bool attribute_arguments_find(const struct types *types, attribute_arguments *out_list);
