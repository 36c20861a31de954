/* Whether two weights of one dtype and shape hold the same bits, however each is stored. Memory use is constant. */
#pragma once

#include "analysis/diff/diff.h"

enum likeness {
    CONTENTS_EQUAL,
    CONTENTS_DIFFER,
    CONTENTS_UNKNOWN, /* nothing is wrong with them, but there is no telling */
    CONTENTS_UNREADABLE
};

/* Start as {.request = request}, and free `buffers` at the end. */
struct contents {
    const struct diff_request *request;
    uint8_t *buffers;
    int64_t done, total; /* bytes, for progress */
};

/* For the last two results, `out_reason` says why. */
enum likeness contents_compare(struct contents *contents, const uint32_t values[SIDE_COUNT], oxa_error *out_reason);
