/* The operators whose weights can be quantized, and how a weight divides into output channels and blocks. */
#pragma once

#include "base/error.h"
#include "ops/op.h"

/* A bit for each of them. */
typedef uint32_t quantizable_set;

enum {
    QUANTIZABLE_MAX = sizeof(quantizable_set) * 8
};

/* The entries of those in `set`, those of the default domain first. Gives how many they are. */
int quantizable_list(quantizable_set set, const struct op_info *out_ops[QUANTIZABLE_MAX]);

quantizable_set quantizable_defaults(void);

/* Operator names separated by commas, in any letter case. The error lists the valid ones. */
bool quantizable_parse(struct str text, quantizable_set *out_set, oxa_error *error);

/* A weight as `runs` sequences of `depth` elements, along which its operator sums. A block never spans two runs. */
struct channel_split {
    int64_t channels, runs, depth;
};

/* `shape` is static, and its elements are not zero and do not overflow. */
struct channel_split split_channels(struct shape shape, enum channel_layout layout);
