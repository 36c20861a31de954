#include "support/wire.h"

#include <stdio.h>

#include "support/scratch.h"

struct str piece_varint(uint64_t number)
{
    char *bytes = scratch_bytes(10);
    size_t size = 0;
    for (; number >= 0x80; number >>= 7)
        bytes[size++] = (char)(number | 0x80);
    bytes[size++] = (char)number;
    return (struct str){bytes, size};
}

struct str piece_tag(uint32_t field, enum piece_type type)
{
    return piece_varint((uint64_t)field << 3 | type);
}

struct str piece_number(uint32_t field, int64_t number)
{
    return JOIN(piece_tag(field, PIECE_VARINT), piece_varint((uint64_t)number));
}

struct str piece_bytes(uint32_t field, struct str bytes)
{
    return JOIN(piece_tag(field, PIECE_DELIMITED), piece_varint(bytes.size), bytes);
}

struct str pieces_join(const struct str *pieces, size_t count)
{
    size_t size = 0;
    for (size_t index = 0; index < count; index++)
        size += pieces[index].size;
    char *bytes = scratch_bytes(size);
    for (size_t index = 0, at = 0; index < count; at += pieces[index++].size)
        if (pieces[index].size)
            memcpy(bytes + at, pieces[index].data, pieces[index].size);
    return (struct str){bytes, size};
}

const char *quoted_bytes(const void *bytes, size_t size)
{
    char *text = scratch_bytes(4 * size + 3);
    text[0] = '\'';
    for (size_t at = 0; at < size; at++)
        snprintf(text + 1 + 4 * at, 5, "\\x%02x", ((const uint8_t *)bytes)[at]);
    text[1 + 4 * size] = '\'';
    return text;
}
