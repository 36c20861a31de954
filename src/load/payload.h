/* Reads a numeric or bool tensor as the bytes that raw_data would hold, however it is stored.
 * Any number of readers may be open on one model, on any threads. */
#pragma once

#include "base/error.h"
#include "model/model.h"

struct payload;

/* Fails with the words of stored_fault_write. */
bool payload_check_whole(const struct model *model, const struct stored *stored, oxa_error *error);

/* NULL, with the reason, unless the payload is whole and not of strings. */
struct payload *payload_open(const struct model *model, const struct stored *stored, oxa_error *error);

/* Whether payload_read costs the same at any offset. If not (varints, several runs), read in ascending order. */
bool payload_is_seekable(const struct stored *stored);

/* Exactly `size` bytes from `offset`, within stored_bytes. Both are multiples of the size of one number.
 * A page-aligned buffer is much faster. Fails if the file has changed or shrunk. */
bool payload_read(struct payload *payload, int64_t offset, void *buffer, size_t size, oxa_error *error);

void payload_close(struct payload *payload);

/* Opens, reads all stored_bytes into `buffer`, and closes. */
bool payload_read_whole(const struct model *model, const struct stored *stored, void *buffer, oxa_error *error);
