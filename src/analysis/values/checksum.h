/* A checksum of a stored tensor under a random key, in constant memory beyond one number for each column. It is the
 * product u·M·v for random vectors u and v, as in Freivalds' test, so that of the transpose costs no further read. */
#pragma once

#include "base/hash.h"
#include "model/model.h"

enum checksum_scope {
    CHECKSUM_HEAD, /* the first CHECKSUM_HEAD_BYTES */
    CHECKSUM_BYTES,
    /* These two need checksum_is_matrix. */
    CHECKSUM_DIAGONAL, /* a few elements, which a transpose leaves in place */
    CHECKSUM_MATRIX,
};

enum {
    CHECKSUM_HEAD_BYTES = 4096
};

struct checksum {
    uint64_t sum;
    uint64_t transposed; /* CHECKSUM_MATRIX: the sum that the transpose has */
};

/* Of rank 2, with elements of 1, 2, 4 or 8 bytes, and at most 2^22 rows and columns. */
bool checksum_is_matrix(const struct stored *stored);

/* Fails as payload_open and payload_read do. */
bool checksum_read(const struct model *model, const struct stored *stored, enum checksum_scope scope,
                   struct hash_key key, struct checksum *out_checksum, oxa_error *error);
