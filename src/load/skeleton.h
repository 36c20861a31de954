/* Decodes one element of a model without its payloads.
 *
 * The pre-pass validates the element and rewrites it as a small, canonical skeleton: no payloads, docs or unknown
 * fields, and each singular message merged into one record. That spares protobuf-c everything that it does badly:
 * deep nesting, merging, groups, huge fields and NULs in strings. protobuf-c then decodes the skeleton. */
#pragma once

#include "load/message_layout.h"
#include "model/model.h"

struct list_note {
    uint32_t field_number;
    uint32_t runs; /* records, counted up to 2 */
    int64_t entries;
    int64_t bytes;  /* of the records' bodies */
    int64_t offset; /* of the last record's body */
};

struct scalar_note {
    uint32_t field_number; /* 0 if absent */
    struct byte_range record;
    int64_t bytes;
};

/* Where a graph or function is, which is loaded later. */
struct deferred {
    struct range byte_ranges; /* of the skeleton's `byte_ranges` */
    int depth;
};

/* What the pre-pass left in the file, for a TensorProto or an AttributeProto. */
struct note {
    struct range byte_ranges; /* of the skeleton's `byte_ranges`: where the message is */
    bool has_raw;
    struct byte_range raw;
    struct list_note lists[FIELD_COUNT];
    struct scalar_note scalars[FIELD_COUNT];
};

struct part {
    uint32_t field_number;
    struct byte_range byte_range;
};

/* Start zeroed but for `wire` and `file_parts`. */
struct skeleton {
    struct wire *wire;
    int64_t *file_parts; /* grows by the payloads, lists and docs that are met */
    int64_t accounted;   /* the sum of that growth, and the size of what was deferred */
    bool discarding;
    VEC(uint8_t) bytes;
    VEC(struct part) parts; /* a stack of the singular messages that wait to be merged */
    VEC(struct note) notes;
    VEC(struct deferred) deferred;
    VEC(struct byte_range) byte_ranges;
    struct arena arena;
};

/* The message at `byte_range`, nested `depth` deep. It and its notes are valid until the next call. NULL on failure. */
const void *skeleton_decode(struct skeleton *skeleton, const struct message_layout *layout,
                            struct byte_range byte_range, int depth);

/* Validates a record of a message nested `depth` deep, and drops it. */
bool skeleton_discard(struct skeleton *skeleton, const struct field_layout *field, const struct record *record,
                      int depth);

/* The note of a decoded tensor or attribute, and the place of a decoded graph or function. */
const struct note *skeleton_note(const struct skeleton *skeleton, const ProtobufCMessage *message);
struct deferred skeleton_deferred(const struct skeleton *skeleton, const ProtobufCMessage *message);

/* The bytes of a decoded `string` field, NULs included; empty for NULL. Call it once per field: it works in place. */
struct str skeleton_string(char *text);

void skeleton_free(struct skeleton *skeleton);
