/* Protobuf's wire format, read through a window that moves over the source. */
#pragma once

#include "base/endian.h"
#include "load/source.h"

enum wire_type {
    WIRE_VARINT,
    WIRE_FIXED64,
    WIRE_BYTES,
    WIRE_GROUP,
    WIRE_GROUP_END,
    WIRE_FIXED32
};

enum {
    LONGEST_VARINT = 10,
    WIRE_PEEK_SIZE = 2 * LONGEST_VARINT
};

struct wire {
    const struct source *source;
    oxa_error *error;
    const uint8_t *bytes; /* the window, which shows the source from `start` to `end` */
    int64_t start, end;
    uint8_t *buffer;
    /* The window before this one, in the other half of `buffer`. A message is read twice, around its payload. */
    const uint8_t *last_bytes;
    int64_t last_start, last_end;
    int64_t stride; /* the size of the last read */
};

struct record {
    uint32_t number;
    enum wire_type type;
    int64_t start; /* of its tag */
    int64_t body;  /* of its value, after any length */
    int64_t end;
    uint64_t varint;
};

/* Every function below reports to `error`. */
bool wire_open(struct wire *wire, const struct source *source, oxa_error *error);
void wire_close(struct wire *wire);

bool wire_move(struct wire *wire, int64_t offset);

/* The bytes from `offset` to `limit`, which is within the source, or as many as the window shows: at least
 * WIRE_PEEK_SIZE. Valid until the next call. NULL on failure. */
static inline const uint8_t *wire_peek(struct wire *wire, int64_t offset, int64_t limit, size_t *out_size)
{
    bool shown = offset >= wire->start && (limit <= wire->end || offset + WIRE_PEEK_SIZE <= wire->end);
    if (!shown && !wire_move(wire, offset))
        return NULL;
    *out_size = (size_t)((limit < wire->end ? limit : wire->end) - offset);
    return wire->bytes + (offset - wire->start);
}

bool wire_copy(struct wire *wire, int64_t offset, void *buffer, size_t size);

/* The record at `offset`. One that does not end by `limit` is an error, with `end` past the limit and as much filled
 * in as could be read; after any other error `end` is 0. A group comes whole, as one record. */
bool wire_any_record(struct wire *wire, int64_t offset, int64_t limit, struct record *out_record);

/* The same, with a short cut for most records: one byte of tag, then one of value or length. */
static inline bool wire_record(struct wire *wire, int64_t offset, int64_t limit, struct record *out_record)
{
    if (wire->bytes && offset >= wire->start && offset + 2 <= wire->end) {
        const uint8_t *bytes = wire->bytes + (offset - wire->start);
        uint8_t tag = bytes[0];
        uint8_t varint = bytes[1];
        bool has_length = (tag & 7) == WIRE_BYTES;
        int64_t end = offset + 2 + (has_length ? varint : 0);
        if ((tag | varint) < 0x80 && tag >> 3 && (has_length || (tag & 7) == WIRE_VARINT) && end <= limit) {
            *out_record =
                (struct record){tag >> 3, (enum wire_type)(tag & 7), offset, offset + 1 + has_length, end, varint};
            return true;
        }
    }
    return wire_any_record(wire, offset, limit, out_record);
}

/* As much of the `size` bytes from `offset` as the window shows now, which may be none. */
static inline struct str wire_shown(const struct wire *wire, int64_t offset, int64_t size)
{
    if (offset < wire->start || offset >= wire->end)
        return (struct str){0};
    return (struct str){(const char *)wire->bytes + (offset - wire->start),
                        (size_t)(size < wire->end - offset ? size : wire->end - offset)};
}

/* Takes a record off `*rest`, if it is all there and has one byte of tag and one of length. */
static inline bool wire_take_short(struct str *rest, uint32_t *out_number, struct str *out_body)
{
    const uint8_t *bytes = (const uint8_t *)rest->data;
    if (rest->size < 2 || (bytes[0] & 0x87) != WIRE_BYTES || bytes[1] >= 0x80 || bytes[1] > rest->size - 2)
        return false;
    *out_number = bytes[0] >> 3;
    *out_body = (struct str){rest->data + 2, bytes[1]};
    *rest = str_after(*rest, 2 + out_body->size);
    return true;
}

/* The numbers in a packed run whose entries have this wire type. */
bool wire_count_packed(struct wire *wire, const struct record *record, enum wire_type entry, int64_t *out_count);

/* Sets the error for bytes that are not protobuf. */
void wire_fail(struct wire *wire, int64_t offset, const char *problem);

static inline size_t wire_fixed_size(enum wire_type type)
{
    return type == WIRE_FIXED64 ? 8 : 4;
}

/* The varint's size; 0 if it is cut short or longer than LONGEST_VARINT. */
static inline size_t varint_decode(const uint8_t *bytes, size_t size, uint64_t *out_value)
{
    uint64_t value = 0;
    for (size_t i = 0; i < size && i < LONGEST_VARINT; i++) {
        value |= (uint64_t)(bytes[i] & 0x7f) << (7 * i);
        if (bytes[i] < 0x80) {
            *out_value = value;
            return i + 1;
        }
    }
    return 0;
}

/* Bit i is set if byte i of 64 continues a varint. */
static inline uint64_t continuation_bits(const uint8_t *bytes)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < 64; i += 8) {
        uint64_t word = 0;
        memcpy(&word, bytes + i, sizeof word);
        bits |= (little_endian64(word) & 0x8080808080808080) * 0x0002040810204081 >> 56 << i;
    }
    return bits;
}
