/* What the weights of one model hold, read on demand and remembered. For one thread, which starts others to read. */
#pragma once

#include "analysis/attribute_arguments.h"
#include "base/parallel.h"
#include "dtype/coding.h"

/* A complex value counts once, as NaN, infinite or overflowing if either part is, and as zero if both are. */
struct counts {
    int64_t nan, inf, zero;
    int64_t overflow, underflow; /* see enum fate */
};

/* The stored values of one weight. Those of a sparse weight are its values, without the zeroes between them. */
struct scan {
    const char *fault; /* why it could not be read, in printable words that follow its name; then nothing is counted */
    bool read_failed;  /* the fault is not one that stored_fault knows: the file has changed, or the disk failed */
    bool requested;
    oxa_dtype dtype;
    oxa_dtype to; /* what `overflow` and `underflow` were counted for, or OXA_UNDEFINED */
    int64_t elements;
    struct counts counts;
    bool has_range;
    struct number min, max;    /* of the finite values; of both parts of complex ones */
    dtype_set lossless_dtypes; /* those of its own kind, and `to`, that lose nothing */
};

struct scans;

/* Reads nothing yet. NULL if memory runs out. */
struct scans *scans_new(const struct model *model, int jobs, struct progress progress);
void scans_free(struct scans *scans);

/* Asks the next scans_read for a weight, unless the answer is known. `to` may be OXA_UNDEFINED. */
bool scans_request(struct scans *scans, uint32_t weight, oxa_dtype to, oxa_error *error);

/* A weight that cannot be read is a result (see `fault`). False only if memory runs out. */
bool scans_read(struct scans *scans, oxa_error *error);

/* Of a weight that was requested and read. */
const struct scan *scans_of(const struct scans *scans, uint32_t weight);

struct scanned {
    uint32_t value;
    const struct scan *scan;
};

typedef VEC(struct scanned) scanned_list;

enum scan_scope {
    SCAN_CONVERTED,
    SCAN_WEIGHTS, /* those, and every weight */
    SCAN_EVERYTHING
};

/* Reads the weights in the model's order, then the numbers that calls pass to Constants. `to` is by dtype. The list
 * lasts until the next call. NULL if memory runs out, or has: if `scans` or `arguments` is NULL. */
const scanned_list *scans_gather(struct scans *scans, const attribute_arguments *arguments,
                                 const oxa_dtype to[DTYPE_COUNT], enum scan_scope scope, oxa_error *error);

/* The narrowest dtype of its kind that loses nothing. */
oxa_dtype scan_exact_as(const struct scan *scan);

enum loss {
    LOSS_UNKNOWN, /* the weight could not be read */
    LOSS_NONE,
    LOSS_SOME
};

/* Whether any value of a weight changes in `dtype`. For runs that read every weight, which the first call does. */
bool scans_loss(struct scans *scans, uint32_t weight, oxa_dtype dtype, enum loss *out_loss, oxa_error *error);
