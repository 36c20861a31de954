/* What the nodes that read a weight make of it, looking through Identity and into local functions. */
#pragma once

#include "analysis/size/quantizable.h"
#include "analysis/types/types.h"

struct weight_use {
    const struct quantizable *op; /* the first that takes it as a weight operand, or NULL */
    enum channel_layout layout;   /* for that node */
    bool fixed_float;             /* the schema of some reader takes just one float type there */
};

/* An array to free, indexed by value, that holds for every weight's value. NULL if memory runs out. */
struct weight_use *weight_uses(const struct types *types, quantizable_set ops);
