/* The bytes of a model: a regular file or memory. Files are read and not mapped, since a mapped file that shrinks kills
 * the process. */
#pragma once

#include "base/error.h"

struct source {
    int descriptor; /* -1 for memory */
    const uint8_t *memory;
    int64_t size;
    uint64_t modified; /* see struct os_status */
};

/* Exactly `size` bytes, which lie within the source's size. */
bool source_read(const struct source *source, int64_t offset, void *buffer, size_t size, oxa_error *error);

/* Skipped bytes are never read, so only this notices that they are gone. */
bool source_is_unchanged(const struct source *source, oxa_error *error);
