/* Compares the values of two weights of one shape, however each is stored. Memory use is constant. */
#pragma once

#include "analysis/diff/diff.h"

/* Start as {.request = request}, and free `buffers` at the end. */
struct contents {
    const struct diff_request *request;
    uint8_t *buffers;
    int64_t done, total; /* bytes, for progress */
};

/* Whether the bits differ, for one dtype. Fails with OXA_INVALID_ARGUMENT if both weights are sound, but there is no
 * way to tell. */
bool contents_compare(struct contents *contents, const uint32_t values[SIDE_COUNT], bool *out_differ, oxa_error *error);

/* How far the values moved, for two dtypes. Fails in the same way. */
bool contents_measure(struct contents *contents, const uint32_t values[SIDE_COUNT], struct drift *out_drift,
                      oxa_error *error);
