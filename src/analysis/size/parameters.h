/* How many numbers a model has learned, and how many of its heavy nodes keep theirs quantized. */
#pragma once

#include "analysis/analysis.h"

struct heavy_node {
    uint32_t node;
    uint32_t weight; /* the value of the largest weight that it reads unquantized */
    int64_t bytes;   /* of all those */
};

struct parameters {
    int64_t count;                      /* packed ones unpacked; with the marks of checked.h */
    double bits_each;                   /* all weight bits over the count; 0 if there is no such figure */
    uint32_t heavy_nodes;               /* see op_heavy_inputs; only those that read a weight */
    VEC(struct heavy_node) unquantized; /* largest first */
};

/* False if memory runs out; free `unquantized` either way. */
bool parameters_count(struct analysis *analysis, struct parameters *out_parameters);

static inline uint32_t parameters_quantized_nodes(const struct parameters *parameters)
{
    return parameters->heavy_nodes - parameters->unquantized.count;
}
