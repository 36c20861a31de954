/* Mutations that keep a model valid protobuf. Changing bytes blindly breaks the length of every enclosing message,
 * and few inputs would get past the loader. */
#include <stdlib.h>

#include "base/str.h"
#include "onnx.pb-c.h"
#include "support/random.h"
#include "support/wire.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other, size_t other_size,
                                 uint8_t *out, size_t most, unsigned seed);

enum {
    DEEPEST = 24,
    LONGEST_VARINT = 10,
    LARGEST_PIECE = 4096,
    SEARCHES = 40
};

/* Offsets in the input. `head` is where the tag ends. */
struct record {
    size_t start, head, body, end;
    enum piece_type type;
    const ProtobufCFieldDescriptor *field;
};

/* A record, after the messages that hold it. */
struct place {
    struct record path[DEEPEST];
    int depth;
};

struct input {
    uint8_t *data;
    size_t size, most;
};

static bool read_varint(const uint8_t *data, size_t *at, size_t end, uint64_t *out_number)
{
    *out_number = 0;
    for (int shift = 0; *at < end && shift < 64; shift += 7) {
        *out_number |= (uint64_t)(data[*at] & 0x7f) << shift;
        if (data[(*at)++] < 0x80)
            return true;
    }
    return false;
}

static size_t write_varint(uint8_t *bytes, uint64_t number)
{
    size_t size = 0;
    for (; number >= 0x80; number >>= 7)
        bytes[size++] = (uint8_t)(number | 0x80);
    bytes[size++] = (uint8_t)number;
    return size;
}

static bool read_record(const uint8_t *data, size_t at, size_t end, const ProtobufCMessageDescriptor *message,
                        struct record *out_record)
{
    struct record record = {.start = at};
    uint64_t tag = 0;
    uint64_t number = 0;
    if (!read_varint(data, &at, end, &tag))
        return false;
    record.head = at;
    record.type = (enum piece_type)(tag & 7);
    record.field = protobuf_c_message_descriptor_get_field(message, (unsigned)(tag >> 3));
    if ((record.type == PIECE_VARINT || record.type == PIECE_DELIMITED) && !read_varint(data, &at, end, &number))
        return false;
    const uint64_t sizes[8] = {[PIECE_FIXED64] = 8, [PIECE_DELIMITED] = number, [PIECE_FIXED32] = 4};
    record.body = record.type == PIECE_DELIMITED ? at : record.head;
    record.end = at + sizes[record.type];
    *out_record = record;
    return sizes[record.type] <= end - at;
}

static bool is_message(const struct record *record)
{
    return record->type == PIECE_DELIMITED && record->field->type == PROTOBUF_C_TYPE_MESSAGE;
}

/* Nearly everything is in the larger messages. */
static uint64_t weight_of(const struct record *record)
{
    if (!record->field || !is_message(record))
        return record->field != NULL;
    return record->end - record->body > 16 ? 9 : 2;
}

/* Walks down at random. */
static const struct record *pick(struct random *random, const uint8_t *data, size_t size, struct place *out_place)
{
    const ProtobufCMessageDescriptor *message = &onnx__model_proto__descriptor;
    const struct record *last = NULL;
    for (out_place->depth = 0; out_place->depth < DEEPEST;) {
        uint64_t total = 0;
        size_t end = last ? last->end : size;
        for (struct record each = {.end = last ? last->body : 0}; read_record(data, each.end, end, message, &each);) {
            uint64_t weight = weight_of(&each);
            total += weight;
            if (weight && (total == weight || random_below(random, total) < weight))
                out_place->path[out_place->depth] = each;
        }
        if (!total)
            break;
        last = &out_place->path[out_place->depth++];
        if (!is_message(last) || (out_place->depth > 1 && random_below(random, 5) == 0))
            break;
        message = last->field->descriptor;
    }
    return last;
}

static void replace(struct input *input, size_t start, size_t end, const uint8_t *bytes, size_t size)
{
    memmove(input->data + start + size, input->data + end, input->size - end);
    memcpy(input->data + start, bytes, size);
    input->size += size - (end - start);
}

/* Replaces a range within the first `depth` records of a place, and corrects their lengths. */
static bool splice(struct input *input, const struct place *place, int depth, size_t start, size_t end,
                   const uint8_t *bytes, size_t size)
{
    size_t before = input->size;
    if (before - (end - start) + size + DEEPEST > input->most)
        return false;
    replace(input, start, end, bytes, size);
    while (depth-- > 0) {
        const struct record *record = &place->path[depth];
        uint8_t length[LONGEST_VARINT];
        if (record->type == PIECE_DELIMITED)
            replace(input, record->head, record->body, length,
                    write_varint(length, record->end - record->body + input->size - before));
    }
    return true;
}

static int64_t telling_number(struct random *random)
{
    if (random_below(random, 3))
        return (int64_t)random_below(random, random_below(random, 2) ? 8 : 32) - 3;
    return random_below(random, 4) ? random_magnitude(random) : -random_magnitude(random) - 1;
}

static bool change_value(struct random *random, struct input *input, const struct place *place)
{
    const struct record *record = &place->path[place->depth - 1];
    size_t size = record->end - record->body;
    uint8_t bytes[LARGEST_PIECE];
    if (record->type == PIECE_VARINT) {
        size = write_varint(bytes, (uint64_t)telling_number(random));
    } else if (record->field->type == PROTOBUF_C_TYPE_BYTES && size >= 8 && random_below(random, 2)) {
        /* Shapes and axes are payloads of int64. */
        memcpy(input->data + record->body + random_below(random, size / 8) * 8, &(int64_t){telling_number(random)}, 8);
        return true;
    } else if (size < sizeof bytes / 2) {
        memcpy(bytes, input->data + record->body, size);
        size = LLVMFuzzerMutate(bytes, size, record->type == PIECE_DELIMITED ? 2 * size + 8 : size);
    } else {
        return false;
    }
    return splice(input, place, place->depth, record->body, record->end, bytes, size);
}

/* Finds a record that can stand where `wanted` does: of the same field or message, or any name for a name. */
static const struct record *pick_like(struct random *random, const uint8_t *data, size_t size,
                                      const struct record *wanted, struct place *out_place)
{
    bool any_name = wanted->field->type == PROTOBUF_C_TYPE_STRING && strcmp(wanted->field->name, "op_type") != 0;
    for (int search = 0; search < SEARCHES && pick(random, data, size, out_place); search++) {
        for (const struct record *found = out_place->path + out_place->depth; found-- > out_place->path;) {
            bool is_like = found->field == wanted->field ||
                           (any_name && found->field->type == PROTOBUF_C_TYPE_STRING) ||
                           (is_message(wanted) && found->field->descriptor == wanted->field->descriptor);
            if (is_like && found->type == wanted->type && found->end - found->start < LARGEST_PIECE / 2)
                return found;
        }
    }
    return NULL;
}

/* Puts a like record from `donor` in place of the one at `place`, or after it. */
static bool graft(struct random *random, struct input *input, const struct place *place, const uint8_t *donor,
                  size_t donor_size)
{
    const struct record *record = &place->path[place->depth - 1];
    struct place other;
    const struct record *like = pick_like(random, donor, donor_size, record, &other);
    if (!like)
        return false;
    uint8_t bytes[LARGEST_PIECE];
    size_t tag_size = record->head - record->start;
    memcpy(bytes, input->data + record->start, tag_size);
    memcpy(bytes + tag_size, donor + like->head, like->end - like->head);
    size_t start = random_below(random, 2) ? record->start : record->end;
    return splice(input, place, place->depth - 1, start, record->end, bytes, tag_size + like->end - like->head);
}

/* Gives a message some field that it may never have had in any seed. */
static bool add_field(struct random *random, struct input *input, const struct place *place)
{
    const struct record *record = &place->path[place->depth - 1];
    int depth = is_message(record) ? place->depth : place->depth - 1;
    const ProtobufCMessageDescriptor *message =
        depth ? place->path[depth - 1].field->descriptor : &onnx__model_proto__descriptor;
    const ProtobufCFieldDescriptor *field = &message->fields[random_below(random, message->n_fields)];
    bool is_number = field->type < PROTOBUF_C_TYPE_FLOAT || field->type == PROTOBUF_C_TYPE_ENUM;
    uint8_t bytes[2 * LONGEST_VARINT];
    size_t size = write_varint(bytes, field->id << 3 | (is_number ? PIECE_VARINT : PIECE_DELIMITED));
    size += write_varint(bytes + size, is_number ? (uint64_t)telling_number(random) : 0);
    return splice(input, place, depth, record->end, record->end, bytes, size);
}

static bool mutate_record(struct random *random, struct input *input)
{
    struct place place;
    const struct record *record = pick(random, input->data, input->size, &place);
    if (!record)
        return false;
    switch (random_below(random, 10)) {
    case 0:
        return false;
    case 1:
        return splice(input, &place, place.depth - 1, record->start, record->end, input->data, 0);
    case 2:
        return add_field(random, input, &place);
    case 3:
    case 4:
    case 5:
        return graft(random, input, &place, input->data, input->size);
    default:
        return change_value(random, input, &place);
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    struct input input = {data, size, most};
    return mutate_record(&(struct random){seed}, &input) ? input.size : LLVMFuzzerMutate(data, size, most);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other, size_t other_size,
                                 uint8_t *out, size_t most, unsigned seed)
{
    struct random random = {seed};
    struct place place;
    if (size > most || !pick(&random, data, size, &place))
        return 0;
    struct input input = {memcpy(out, data, size), size, most};
    return graft(&random, &input, &place, other, other_size) ? input.size : 0;
}
