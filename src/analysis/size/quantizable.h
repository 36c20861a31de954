/* The operators whose weights can be quantized, and how each divides a weight into output channels and blocks. */
#pragma once

#include "base/error.h"
#include "model/shape.h"

enum channel_layout {
    CHANNELS_FIRST,  /* [channels, ...] */
    CHANNELS_SECOND, /* [depth, channels, ...] */
    CHANNELS_LAST,   /* [..., depth, channels] */
    CHANNELS_ROWS    /* [..., depth], and every row is a channel */
};

struct quantizable {
    char op[16];
    char transposer[8]; /* an attribute that, if set, makes the layout CHANNELS_ROWS */
    enum channel_layout layout;
    uint8_t slots;     /* a bit for each input that is a weight operand */
    bool whole_blocks; /* its blocked form pads each run of elements to whole blocks, as MatMulNBits does */
    bool by_default;
};

/* A bit for each row of the table. */
typedef uint32_t quantizable_set;

/* NULL past the last row. */
const struct quantizable *quantizable_row(int index);

quantizable_set quantizable_defaults(void);

/* Operator names separated by commas, in any letter case. The error lists the valid ones. */
bool quantizable_parse(struct str text, quantizable_set *out_set, oxa_error *error);

/* NULL unless `op` is in the set. */
const struct quantizable *quantizable_find(quantizable_set set, struct str op);

/* A weight as `runs` sequences of `depth` elements, along which its operator sums. A block never spans two runs. */
struct channel_split {
    int64_t channels, runs, depth;
};

/* `shape` is static, and its elements are not zero and do not overflow. */
struct channel_split split_channels(struct shape shape, enum channel_layout layout);
