/* Limits on a model, far above real ones. They bound the memory that a small hostile file can claim. */
#pragma once

#include "base/error.h"
#include "base/number_text.h"

enum {
    MAX_NESTING = 100, /* messages within messages; protobuf's own cap, and 3 for each subgraph */
    MAX_NODES = 5000000,
    MAX_VALUES = 10000000,
    MAX_WEIGHTS = 2000000,
    MAX_GRAPHS = 200000, /* functions included */
    MAX_ATTRIBUTES = 10000000,
    MAX_OPERANDS = 30000000,
    MAX_DECLARATIONS = 10000000,
    MAX_DIMENSIONS = 30000000,
    MAX_RANK = 1024,
    MAX_NODE_ATTRIBUTES = 1024,
    MAX_OPSETS = 1024, /* of the model, or of one function */
    MAX_NAME_BYTES = 1 << 20,
    MAX_COMPOSED_NAME_BYTES = 128 << 20, /* all graph paths and NODE.ATTRIBUTE names together */
    MAX_MESSAGE_PARTS = 1000000,         /* records that must be merged within one element */
    MAX_ELEMENT_BYTES = 128 << 20,       /* one node, weight or declaration, decoded, without payloads */
};

static inline bool check_nesting(int depth, oxa_error *error)
{
    return depth <= MAX_NESTING ||
           error_set(
               error, OXA_LIMIT_EXCEEDED,
               "subgraphs or types are nested more than %d messages deep, which is protobuf's limit; flatten them",
               MAX_NESTING);
}

/* `things` is in the plural. */
static inline bool check_count(uint64_t count, int limit, const char *things, oxa_error *error)
{
    return count <= (uint64_t)limit ||
           error_set(error, OXA_LIMIT_EXCEEDED, "the model has more %s than the limit of %s", things,
                     COUNT_TEXT(limit));
}
