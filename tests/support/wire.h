/* Pieces of protobuf's wire format, in scratch memory. Joining two messages merges them. */
#pragma once

#include "base/str.h"

enum piece_type {
    PIECE_VARINT,
    PIECE_FIXED64,
    PIECE_DELIMITED,
    PIECE_GROUP_START,
    PIECE_GROUP_END,
    PIECE_FIXED32
};

struct str piece_varint(uint64_t number);
struct str piece_tag(uint32_t field, enum piece_type type);

/* Whole fields: a varint, and delimited bytes. */
struct str piece_number(uint32_t field, int64_t number);
struct str piece_bytes(uint32_t field, struct str bytes);

struct str pieces_join(const struct str *pieces, size_t count);
#define JOIN(...) pieces_join((struct str[]){__VA_ARGS__}, COUNT_OF(((struct str[]){__VA_ARGS__})))

/* A quoted string that stands for these bytes in the text of builder.h. */
const char *quoted_bytes(const void *bytes, size_t size);
