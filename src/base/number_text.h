/* Numbers as people read and write them. */
#pragma once

#include "base/str.h"

enum {
    NUMBER_TEXT_SIZE = 32
};

/* "1,048,576" and "417.6 MiB"; "unknown" or "overflow" for the marks of checked.h. */
const char *count_text(int64_t count, char space[NUMBER_TEXT_SIZE]);
const char *bytes_text(int64_t bytes, char space[NUMBER_TEXT_SIZE]);

/* For printf arguments; valid to the end of the enclosing block. */
#define COUNT_TEXT(count) count_text(count, (char[NUMBER_TEXT_SIZE]){0})
#define BYTES_TEXT(bytes) bytes_text(bytes, (char[NUMBER_TEXT_SIZE]){0})

static inline const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

/* "1.5" as a count of `unit`ths, rounded down. False for anything else, and past INT64_MAX. */
bool scaled_parse(struct str text, int64_t unit, int64_t *out_amount);

/* "4096", "500 MB" (powers of 1000), "1.5GiB" (of 1024), in any letter case. A fraction of a byte is dropped.
 * False for anything else, and past INT64_MAX. */
bool bytes_parse(struct str text, int64_t *out_bytes);

/* The whole of a NUL-terminated text, in any locale. NaN is no number. */
bool real_parse(struct str text, double *out_real);
bool integer_parse(struct str text, int64_t *out_integer);
