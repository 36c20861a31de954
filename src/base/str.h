/* A view of bytes. Names from a model may hold NULs and invalid UTF-8, so they are never C strings. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/endian.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define PRINTF_LIKE(format_index, first_argument) __attribute__((format(printf, format_index, first_argument)))

/* `data` is NULL for "absent", which differs from empty. */
struct str {
    const char *data;
    size_t size;
};

#define STR(literal) ((struct str){"" literal, sizeof(literal) - 1})

static inline struct str str_from(const char *text)
{
    return (struct str){text, text ? strlen(text) : 0};
}

static inline bool str_equal(struct str a, struct str b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static inline bool str_is(struct str a, const char *text)
{
    return str_equal(a, str_from(text));
}

/* The bytes from `start`, which is at most the size, to the end. */
static inline struct str str_after(struct str text, size_t start)
{
    return start ? (struct str){text.data + start, text.size - start} : text;
}

/* At most 8 bytes as a little-endian number. The loads overlap, which spares a loop. */
static inline uint64_t str_word(struct str text)
{
    const unsigned char *bytes = (const unsigned char *)text.data;
    size_t size = text.size;
    if (size < 4) {
        return size == 0
                   ? 0
                   : bytes[0] | (uint64_t)bytes[size / 2] << size / 2 * 8 | (uint64_t)bytes[size - 1] << (size - 1) * 8;
    }
    uint32_t low = 0;
    uint32_t high = 0;
    memcpy(&low, bytes, sizeof low);
    memcpy(&high, bytes + size - sizeof high, sizeof high);
    return little_endian32(low) | (uint64_t)little_endian32(high) << (size - sizeof high) * 8;
}

/* Unlike tolower, the same in every locale. */
static inline char ascii_lower(char byte)
{
    return (char)(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
}

static inline bool ascii_is_alphanumeric(char byte)
{
    return (byte >= '0' && byte <= '9') || (ascii_lower(byte) >= 'a' && ascii_lower(byte) <= 'z');
}

int str_compare(struct str a, struct str b);
bool str_equal_any_case(struct str a, struct str b);
bool str_is_any_case(struct str a, const char *text);
bool str_starts_with(struct str text, const char *prefix);
bool str_ends_with(struct str text, const char *suffix);
bool str_contains(struct str text, const char *part);

/* Where `part`, which is short and not empty, first stands; or NULL. */
const char *str_find(struct str text, const char *part);
const char *str_find_last(struct str text, char byte);

/* Without leading and trailing bytes that are in `set`. */
struct str str_trim(struct str text, const char *set);

/* Takes the bytes before the next `separator` off `*rest`. False once `*rest` is used up. */
bool str_split(struct str *rest, char separator, struct str *out_part);

/* Takes the leading decimal digits, if any, off `*text`. */
struct str str_take_digits(struct str *text);

/* Decimal digits only, at most INT64_MAX. */
bool str_to_count(struct str text, int64_t *out_count);
