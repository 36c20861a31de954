#include "load/skeleton.h"

#include <stdalign.h>

#include "base/number_text.h"
#include "load/limits.h"

/* A note's index travels through protobuf-c as an unknown field: the only one that it ever sees. */
enum {
    NOTE_FIELD = 1000
};

/* In strings, bytes 0 and 1 are written as ESCAPE and the byte plus one. */
enum {
    ESCAPE = 1
};

/* Lengths are written as padded varints, so that they can be filled in afterwards. */
enum {
    LENGTH_SIZE = 4,
    MAX_SKELETON_BYTES = MAX_ELEMENT_BYTES / 2
};

struct message {
    const struct message_layout *layout;
    int depth;
    uint32_t note;
    uint32_t first_part;
    uint32_t singulars; /* a bit for each field number that has parts */
    uint32_t oneof;     /* the number of the member that is set */
};

static bool write_message(struct skeleton *skeleton, const struct message_layout *layout, struct range parts,
                          uint32_t number, int depth);

static bool fail_too_large(struct skeleton *skeleton)
{
    return error_set(skeleton->wire->error, OXA_LIMIT_EXCEEDED,
                     "one node, weight or declaration takes more than the limit of %s to describe",
                     BYTES_TEXT(MAX_ELEMENT_BYTES));
}

/* Room for a tag, a number or length, and `size` bytes. */
static inline bool reserve(struct skeleton *skeleton, int64_t size)
{
    if (size > MAX_SKELETON_BYTES - (int64_t)skeleton->bytes.count)
        return fail_too_large(skeleton);
    return VEC_RESERVE(&skeleton->bytes, (uint64_t)size + WIRE_PEEK_SIZE) || error_no_memory(skeleton->wire->error);
}

static inline void put_varint(struct skeleton *skeleton, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        skeleton->bytes.items[skeleton->bytes.count++] = (uint8_t)(value | 0x80);
    skeleton->bytes.items[skeleton->bytes.count++] = (uint8_t)value;
}

static uint32_t begin_bytes(struct skeleton *skeleton, uint32_t number)
{
    put_varint(skeleton, number << 3 | WIRE_BYTES);
    return skeleton->bytes.count += LENGTH_SIZE;
}

static void end_bytes(struct skeleton *skeleton, uint32_t start)
{
    uint32_t length = skeleton->bytes.count - start;
    for (uint32_t i = 0; i < LENGTH_SIZE; i++, length >>= 7)
        skeleton->bytes.items[start - LENGTH_SIZE + i] = (uint8_t)((length & 0x7f) | (i + 1 < LENGTH_SIZE ? 0x80 : 0));
}

static bool escape_string(struct skeleton *skeleton, uint32_t start)
{
    uint32_t escapes = 0;
    for (uint32_t i = start; i < skeleton->bytes.count; i++)
        escapes += skeleton->bytes.items[i] <= ESCAPE;
    if (escapes && !reserve(skeleton, escapes))
        return false;
    uint8_t *bytes = skeleton->bytes.items;
    uint32_t from = skeleton->bytes.count;
    for (uint32_t to = skeleton->bytes.count += escapes; to > from;) {
        uint8_t byte = bytes[--from];
        bytes[--to] = (uint8_t)(byte <= ESCAPE ? byte + 1 : byte);
        if (byte <= ESCAPE)
            bytes[--to] = ESCAPE;
    }
    return true;
}

struct str skeleton_string(char *text)
{
    if (!text)
        return STR("");
    char *from = strchr(text, ESCAPE);
    if (!from)
        return str_from(text);
    char *to = from;
    for (; *from; from++)
        *to++ = (char)(*from == ESCAPE ? *++from - 1 : *from);
    return (struct str){text, (size_t)(to - text)};
}

static bool rewrite_record(struct skeleton *skeleton, const struct field_layout *field, const struct record *record)
{
    int64_t size = record->end - record->body;
    bool is_string = field->descriptor->type == PROTOBUF_C_TYPE_STRING;
    if (is_string && size > MAX_NAME_BYTES)
        return error_set(skeleton->wire->error, OXA_LIMIT_EXCEEDED,
                         "the name at byte %s is longer than the limit of %s", COUNT_TEXT(record->start),
                         BYTES_TEXT(MAX_NAME_BYTES));
    if (!reserve(skeleton, size))
        return false;
    uint32_t start = 0;
    if (record->type == WIRE_BYTES)
        start = begin_bytes(skeleton, record->number);
    else
        put_varint(skeleton, record->number << 3 | record->type);
    if (!wire_copy(skeleton->wire, record->body, skeleton->bytes.items + skeleton->bytes.count, (size_t)size))
        return false;
    skeleton->bytes.count += (uint32_t)size;
    if (is_string && !escape_string(skeleton, start))
        return false;
    if (record->type == WIRE_BYTES)
        end_bytes(skeleton, start);
    return true;
}

static inline bool needs_escapes(const uint8_t *bytes, size_t size)
{
    const uint64_t ones = UINT64_MAX / 0xff;
    uint64_t found = 0;
    uint64_t word = 0;
    for (; size >= sizeof word; size -= sizeof word, bytes += sizeof word) {
        memcpy(&word, bytes, sizeof word);
        found |= (word - ones * (ESCAPE + 1)) & ~word;
    }
    word = str_word((struct str){(const char *)bytes, size}) | UINT64_MAX << size * 8;
    return ((found | ((word - ones * (ESCAPE + 1)) & ~word)) & ones * 0x80) != 0;
}

/* The records at the start of `byte_range` that are short strings, in the window, and already as the skeleton needs
 * them. */
static inline struct str plain_strings(const struct wire *wire, const struct message_layout *layout,
                                       struct byte_range byte_range)
{
    struct str shown = wire_shown(wire, byte_range.offset, byte_range.size);
    struct str rest = shown;
    struct str body;
    uint32_t number = 0;
    size_t size = 0;
    while (wire_take_short(&rest, &number, &body) && layout->kept_strings >> number & 1 &&
           !needs_escapes((const uint8_t *)body.data, body.size))
        size += 2 + body.size;
    return (struct str){shown.data, size};
}

static inline bool copy_bytes(struct skeleton *skeleton, const void *bytes, size_t size)
{
    if (!reserve(skeleton, (int64_t)size))
        return false;
    memcpy(skeleton->bytes.items + skeleton->bytes.count, bytes, size);
    skeleton->bytes.count += (uint32_t)size;
    return true;
}

/* Most records are in the window whole, and are already as the skeleton needs them. */
static inline bool copy_record(struct skeleton *skeleton, const struct field_layout *field, const struct record *record)
{
    const struct wire *wire = skeleton->wire;
    int64_t size = record->end - record->start;
    int64_t header = record->body - record->start;
    if (record->start < wire->start || record->end > wire->end || header > LENGTH_SIZE || size > MAX_NAME_BYTES)
        return rewrite_record(skeleton, field, record);
    const uint8_t *bytes = wire->bytes + (record->start - wire->start);
    if (field->descriptor->type == PROTOBUF_C_TYPE_STRING && needs_escapes(bytes + header, (size_t)(size - header)))
        return rewrite_record(skeleton, field, record);
    return copy_bytes(skeleton, bytes, (size_t)size);
}

static inline bool count_entries(struct skeleton *skeleton, const struct field_layout *field,
                                 const struct record *record, int64_t *out_count)
{
    *out_count = 1;
    return record->type == field->wire_type || wire_count_packed(skeleton->wire, record, field->wire_type, out_count);
}

static void account(struct skeleton *skeleton, enum file_part part, int64_t bytes)
{
    if (skeleton->discarding)
        return;
    skeleton->file_parts[part] += bytes;
    skeleton->accounted += bytes;
}

static bool push_part(struct skeleton *skeleton, uint32_t number, struct byte_range byte_range)
{
    if (skeleton->parts.count >= MAX_MESSAGE_PARTS)
        return error_set(skeleton->wire->error, OXA_LIMIT_EXCEEDED,
                         "a message comes in more parts than the limit of %s", COUNT_TEXT(MAX_MESSAGE_PARTS));
    return VEC_PUSH(&skeleton->parts, (struct part){number, byte_range}) || error_no_memory(skeleton->wire->error);
}

static struct byte_range body_of(const struct record *record)
{
    return (struct byte_range){record->body, record->end - record->body};
}

/* Starts a note on the message made of the parts with this number, and writes its index. A deferred message gets only
 * its place. */
static bool write_note(struct skeleton *skeleton, struct range parts, uint32_t number, int depth, bool is_deferred)
{
    if (skeleton->notes.count + skeleton->deferred.count >= MAX_ELEMENT_BYTES / sizeof(struct note))
        return fail_too_large(skeleton);
    if (!reserve(skeleton, 0))
        return false;
    put_varint(skeleton, NOTE_FIELD << 3 | WIRE_VARINT);
    put_varint(skeleton, is_deferred ? skeleton->deferred.count : skeleton->notes.count);
    struct range byte_ranges = {skeleton->byte_ranges.count, 0};
    FOR_RANGE (i, parts) {
        struct part part = skeleton->parts.items[i];
        if (part.field_number == number && part.byte_range.size && !VEC_PUSH(&skeleton->byte_ranges, part.byte_range))
            return error_no_memory(skeleton->wire->error);
    }
    byte_ranges.count = skeleton->byte_ranges.count - byte_ranges.first;
    return (is_deferred ? VEC_PUSH(&skeleton->deferred, (struct deferred){byte_ranges, depth})
                        : VEC_PUSH(&skeleton->notes, (struct note){.byte_ranges = byte_ranges})) ||
           error_no_memory(skeleton->wire->error);
}

static uint64_t note_index(const ProtobufCMessage *message)
{
    uint64_t index = 0;
    varint_decode(message->unknown_fields[0].data, message->unknown_fields[0].len, &index);
    return index;
}

const struct note *skeleton_note(const struct skeleton *skeleton, const ProtobufCMessage *message)
{
    return &skeleton->notes.items[note_index(message)];
}

struct deferred skeleton_deferred(const struct skeleton *skeleton, const ProtobufCMessage *message)
{
    return skeleton->deferred.items[note_index(message)];
}

/* The functions from here to write_message call each other, to a depth that it bounds. */

/* Writes one record that merges those of `parts` that belong to the field. */
static bool write_submessage(struct skeleton *skeleton, const struct field_layout *field, struct range parts, int depth)
{
    uint32_t number = field->descriptor->id;
    if (skeleton->discarding)
        return write_message(skeleton, field->message, parts, number, depth + 1);
    if (!reserve(skeleton, 0))
        return false;
    uint32_t start = begin_bytes(skeleton, number);
    if (field->treatment == TREAT_DEFER) {
        FOR_RANGE (i, parts)
            skeleton->accounted +=
                skeleton->parts.items[i].field_number == number ? skeleton->parts.items[i].byte_range.size : 0;
    }
    if (field->treatment == TREAT_DEFER ? !write_note(skeleton, parts, number, depth + 1, true)
                                        : !write_message(skeleton, field->message, parts, number, depth + 1))
        return false;
    end_bytes(skeleton, start);
    return true;
}

static bool write_lone_submessage(struct skeleton *skeleton, const struct field_layout *field,
                                  struct byte_range byte_range, int depth)
{
    struct range parts = {skeleton->parts.count, 1};
    bool ok = push_part(skeleton, field->descriptor->id, byte_range) && write_submessage(skeleton, field, parts, depth);
    skeleton->parts.count = parts.first;
    return ok;
}

static bool discard_submessage(struct skeleton *skeleton, const struct field_layout *field,
                               struct byte_range byte_range, int depth)
{
    bool was_discarding = skeleton->discarding;
    skeleton->discarding = true;
    bool ok = write_lone_submessage(skeleton, field, byte_range, depth);
    skeleton->discarding = was_discarding;
    return ok;
}

bool skeleton_discard(struct skeleton *skeleton, const struct field_layout *field, const struct record *record,
                      int depth)
{
    int64_t count = 0;
    if (field->treatment == TREAT_DOC)
        account(skeleton, PART_DOCS, record->end - record->start);
    return field->message ? discard_submessage(skeleton, field, body_of(record), depth)
                          : count_entries(skeleton, field, record, &count);
}

/* Setting one member of a oneof clears the member before it. */
static bool switch_oneof(struct skeleton *skeleton, struct message *message, uint32_t number)
{
    uint32_t earlier = message->oneof;
    message->oneof = number;
    if (earlier == number || !(message->singulars & 1U << earlier))
        return true;
    message->singulars &= ~(1U << earlier);
    uint32_t kept = message->first_part;
    for (uint32_t i = kept; i < skeleton->parts.count; i++) {
        struct part part = skeleton->parts.items[i];
        if (part.field_number != earlier)
            skeleton->parts.items[kept++] = part;
        else if (!discard_submessage(skeleton, &message->layout->fields[earlier], part.byte_range, message->depth))
            return false;
    }
    skeleton->parts.count = kept;
    return true;
}

static bool keep_record(struct skeleton *skeleton, struct message *message, const struct field_layout *field,
                        const struct record *record)
{
    const ProtobufCFieldDescriptor *descriptor = field->descriptor;
    if (descriptor->flags & PROTOBUF_C_FIELD_FLAG_ONEOF && !switch_oneof(skeleton, message, record->number))
        return false;
    if (field->message && field->repeated)
        return write_lone_submessage(skeleton, field, body_of(record), message->depth);
    if (field->message) {
        message->singulars |= 1U << record->number;
        return push_part(skeleton, record->number, body_of(record));
    }
    /* protobuf treats a value that its enum lacks as an unknown field. */
    if (descriptor->type == PROTOBUF_C_TYPE_ENUM &&
        !protobuf_c_enum_descriptor_get_value(descriptor->descriptor, (int)record->varint))
        return true;
    int64_t count = 0;
    return count_entries(skeleton, field, record, &count) && (count == 0 || copy_record(skeleton, field, record));
}

static bool note_list(struct skeleton *skeleton, struct note *note, const struct field_layout *field,
                      const struct record *record)
{
    struct list_note *list = &note->lists[field->list];
    int64_t count = 0;
    if (!count_entries(skeleton, field, record, &count))
        return false;
    if (count == 0)
        return true;
    list->field_number = record->number;
    list->runs += list->runs < 2;
    list->entries += count;
    list->bytes += record->end - record->body;
    list->offset = record->body;
    account(skeleton, field->treatment == TREAT_PAYLOAD ? PART_PAYLOADS : PART_ATTRIBUTE_LISTS,
            record->end - record->body);
    bool is_short = list->entries <= ATTRIBUTE_KEPT_ENTRIES && list->bytes <= ATTRIBUTE_KEPT_BYTES;
    return field->treatment == TREAT_PAYLOAD || !is_short || copy_record(skeleton, field, record);
}

static bool note_record(struct skeleton *skeleton, struct note *note, const struct field_layout *field,
                        const struct record *record)
{
    int64_t size = record->end - record->body;
    if (field->treatment == TREAT_RAW) {
        account(skeleton, PART_PAYLOADS, size - note->raw.size);
        note->has_raw = true;
        note->raw = body_of(record);
        return true;
    }
    if (field->treatment != TREAT_SCALAR)
        return note_list(skeleton, note, field, record);
    note->scalars[field->list] =
        (struct scalar_note){record->number, {record->start, record->end - record->start}, size};
    if (size <= ATTRIBUTE_KEPT_BYTES)
        return copy_record(skeleton, field, record);
    account(skeleton, PART_ATTRIBUTE_LISTS, size);
    return true;
}

static bool write_record(struct skeleton *skeleton, struct message *message, const struct record *record)
{
    const struct field_layout *field = layout_field(message->layout, record);
    if (!field)
        return true;
    if (skeleton->discarding || field->treatment == TREAT_DOC || field->treatment == TREAT_DISCARD)
        return skeleton_discard(skeleton, field, record, message->depth);
    if (field->treatment == TREAT_KEEP || field->treatment == TREAT_DEFER)
        return keep_record(skeleton, message, field, record);
    return field->treatment >= TREAT_NODE ||
           note_record(skeleton, &skeleton->notes.items[message->note], field, record);
}

static bool write_records(struct skeleton *skeleton, struct message *message, struct byte_range byte_range)
{
    int64_t limit = byte_range.offset + byte_range.size;
    struct str plain =
        skeleton->discarding ? (struct str){0} : plain_strings(skeleton->wire, message->layout, byte_range);
    if (plain.size && !copy_bytes(skeleton, plain.data, plain.size))
        return false;
    for (struct record record = {.end = byte_range.offset + (int64_t)plain.size}; record.end < limit;) {
        if (!wire_record(skeleton->wire, record.end, limit, &record) || !write_record(skeleton, message, &record))
            return false;
    }
    return true;
}

/* Writes the fields of the message that the parts with this number make up. */
static bool write_message(struct skeleton *skeleton, const struct message_layout *layout, struct range parts,
                          uint32_t number, int depth)
{
    struct message message = {
        .layout = layout, .depth = depth, .note = skeleton->notes.count, .first_part = skeleton->parts.count};
    if (!check_nesting(depth, skeleton->wire->error))
        return false;
    if (layout->takes_note && !skeleton->discarding && !write_note(skeleton, parts, number, depth, false))
        return false;
    FOR_RANGE (i, parts) {
        struct part part = skeleton->parts.items[i];
        if (part.field_number == number && !write_records(skeleton, &message, part.byte_range))
            return false;
    }
    struct range own_parts = {message.first_part, skeleton->parts.count - message.first_part};
    for (uint32_t waiting = message.singulars; waiting; waiting &= waiting - 1) {
        if (!write_submessage(skeleton, &layout->fields[__builtin_ctz(waiting)], own_parts, depth))
            return false;
    }
    skeleton->parts.count = message.first_part;
    return true;
}

static void *allocate(void *context, size_t size)
{
    struct arena *arena = context;
    return arena->total + size > MAX_ELEMENT_BYTES ? NULL : arena_take(arena, size, alignof(int64_t));
}

static void release(void *context, void *memory)
{
    (void)context;
    (void)memory;
}

const void *skeleton_decode(struct skeleton *skeleton, const struct message_layout *layout,
                            struct byte_range byte_range, int depth)
{
    skeleton->bytes.count = skeleton->parts.count = skeleton->notes.count = skeleton->byte_ranges.count = 0;
    skeleton->deferred.count = 0;
    arena_reset(&skeleton->arena);
    if (!reserve(skeleton, 0) || !push_part(skeleton, 0, byte_range) ||
        !write_message(skeleton, layout, (struct range){0, 1}, 0, depth))
        return NULL;
    ProtobufCAllocator allocator = {allocate, release, &skeleton->arena};
    const void *message =
        protobuf_c_message_unpack(layout->descriptor, &allocator, skeleton->bytes.count, skeleton->bytes.items);
    /* The skeleton is valid, so protobuf-c can only have lacked memory. */
    if (!message && skeleton->arena.failed)
        (void)error_no_memory(skeleton->wire->error);
    else if (!message)
        fail_too_large(skeleton);
    return message;
}

void skeleton_free(struct skeleton *skeleton)
{
    VEC_FREE(&skeleton->bytes);
    VEC_FREE(&skeleton->parts);
    VEC_FREE(&skeleton->notes);
    VEC_FREE(&skeleton->deferred);
    VEC_FREE(&skeleton->byte_ranges);
    arena_free(&skeleton->arena);
}
