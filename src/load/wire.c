#include "load/wire.h"

#include <stdlib.h>

#include "base/number_text.h"
#include "base/os/runtime.h"
#include "load/limits.h"

/* Reads are page-aligned at both ends, in the file and in memory: the kernel copies those several times faster. */
enum {
    PAGE = 4096,
    WINDOW = 65536,
    LONGEST_TAG = 5
};

bool wire_open(struct wire *wire, const struct source *source, oxa_error *error)
{
    *wire = (struct wire){.source = source, .error = error};
    if (source->descriptor < 0) {
        wire->bytes = source->memory;
        wire->end = source->size;
        return true;
    }
    wire->bytes = wire->buffer = os_allocate_aligned(PAGE, 2 * (size_t)WINDOW);
    wire->last_bytes = wire->buffer ? wire->buffer + WINDOW : NULL;
    return wire->buffer || error_no_memory(error);
}

void wire_close(struct wire *wire)
{
    free(wire->buffer);
    wire->buffer = NULL;
}

static void swap_windows(struct wire *wire)
{
    struct wire old = *wire;
    wire->bytes = old.last_bytes, wire->start = old.last_start, wire->end = old.last_end;
    wire->last_bytes = old.bytes, wire->last_start = old.start, wire->last_end = old.end;
}

bool wire_move(struct wire *wire, int64_t offset)
{
    int64_t start = offset - offset % PAGE;
    bool sequential = wire->stride && offset >= wire->start && offset <= wire->end;
    swap_windows(wire);
    if (offset >= wire->start && offset + WIRE_PEEK_SIZE <= wire->end)
        return true;
    int64_t size = sequential ? wire->stride * 2 : PAGE;
    if (offset + WIRE_PEEK_SIZE > start + size)
        size += PAGE;
    wire->stride = size < WINDOW ? size : WINDOW;
    size = wire->stride < wire->source->size - start ? wire->stride : wire->source->size - start;
    wire->start = wire->end = 0;
    if (!source_read(wire->source, start, wire->buffer + (wire->bytes - wire->buffer), (size_t)size, wire->error))
        return false;
    wire->start = start;
    wire->end = start + size;
    return true;
}

bool wire_copy(struct wire *wire, int64_t offset, void *buffer, size_t size)
{
    int64_t limit = offset + (int64_t)size;
    for (size_t done = 0, shown = 0; done < size; done += shown) {
        const uint8_t *bytes = wire_peek(wire, offset + (int64_t)done, limit, &shown);
        if (!bytes)
            return false;
        memcpy((uint8_t *)buffer + done, bytes, shown);
    }
    return true;
}

void wire_fail(struct wire *wire, int64_t offset, const char *problem)
{
    error_format(wire->error, OXA_INVALID_MODEL, "corrupt at byte %s: %s; download or export the model again",
                 COUNT_TEXT(offset), problem);
}

static bool fail_record(struct wire *wire, struct record *record, int64_t end, const char *problem)
{
    record->end = end;
    wire_fail(wire, record->start, problem);
    return false;
}

static bool fail_overrun(struct wire *wire, struct record *record, int64_t end)
{
    return fail_record(wire, record, end, "a field runs past the end of the message that holds it");
}

static bool fail_varint(struct wire *wire, struct record *record, size_t available, int64_t limit)
{
    if (available < LONGEST_VARINT)
        return fail_overrun(wire, record, limit + 1);
    return fail_record(wire, record, 0, "a number is longer than 10 bytes");
}

/* A group's start and end each come as a record. */
static inline bool read_record(struct wire *wire, int64_t offset, int64_t limit, struct record *record)
{
    *record = (struct record){.start = offset};
    size_t size = 0;
    const uint8_t *bytes = wire_peek(wire, offset, limit, &size);
    if (!bytes)
        return false;
    uint64_t tag = 0;
    size_t used = varint_decode(bytes, size, &tag);
    if (used == 0)
        return fail_varint(wire, record, size, limit);
    if (used > LONGEST_TAG || tag > UINT32_MAX || tag >> 3 == 0 || (tag & 7) > WIRE_FIXED32)
        return fail_record(wire, record, 0, "no protobuf field starts like this");
    record->number = (uint32_t)(tag >> 3);
    record->type = (enum wire_type)(tag & 7);
    record->end = record->body = offset + (int64_t)used;
    if (record->type == WIRE_VARINT || record->type == WIRE_BYTES) {
        size_t length = varint_decode(bytes + used, size - used, &record->varint);
        if (length == 0)
            return fail_varint(wire, record, size - used, limit);
        record->end += (int64_t)length;
    } else if (record->type == WIRE_FIXED32 || record->type == WIRE_FIXED64) {
        record->end += (int64_t)wire_fixed_size(record->type);
    }
    if (record->type == WIRE_BYTES) {
        record->body = record->end;
        if (record->varint > (uint64_t)(INT64_MAX - record->body))
            return fail_record(wire, record, 0, "a field's length is past 2^63");
        record->end += (int64_t)record->varint;
    }
    return record->end <= limit || fail_overrun(wire, record, record->end);
}

/* ONNX has no groups, but protobuf skips them like any unknown field. */
static bool skip_group(struct wire *wire, int64_t limit, struct record *group)
{
    uint32_t open[MAX_NESTING] = {group->number};
    struct record inner = *group;
    for (int depth = 1; depth > 0;) {
        if (!read_record(wire, inner.end, limit, &inner)) {
            group->end = 0;
            return false;
        }
        if (inner.type == WIRE_GROUP_END && open[--depth] != inner.number)
            return fail_record(wire, group, 0, "a group ends under another number");
        if (inner.type == WIRE_GROUP && depth == MAX_NESTING)
            return fail_record(wire, group, 0, "groups are nested more than 100 deep");
        if (inner.type == WIRE_GROUP)
            open[depth++] = inner.number;
    }
    group->end = inner.end;
    return true;
}

bool wire_any_record(struct wire *wire, int64_t offset, int64_t limit, struct record *out_record)
{
    if (!read_record(wire, offset, limit, out_record))
        return false;
    if (out_record->type == WIRE_GROUP_END)
        return fail_record(wire, out_record, 0, "a group ends that never began");
    return out_record->type != WIRE_GROUP || skip_group(wire, limit, out_record);
}

struct varint_count {
    int64_t ends;
    int run; /* continuation bytes since the last end */
    bool too_long;
};

static void count_varints(struct varint_count *count, const uint8_t *bytes, size_t size)
{
    size_t i = 0;
    for (; size - i >= 64; i += 64) {
        uint64_t bits = continuation_bits(bytes + i);
        uint64_t twos = bits & bits >> 1;
        uint64_t fours = twos & twos >> 2;
        if ((fours & fours >> 4 & twos >> 8) || count->run + __builtin_ctzll(~bits) >= LONGEST_VARINT) {
            count->too_long = true;
            return;
        }
        count->ends += __builtin_popcountll(~bits);
        count->run = __builtin_clzll(~bits);
    }
    for (; i < size; i++) {
        count->ends += bytes[i] < 0x80;
        count->run = bytes[i] < 0x80 ? 0 : count->run + 1;
        count->too_long |= count->run >= LONGEST_VARINT;
    }
}

bool wire_count_packed(struct wire *wire, const struct record *record, enum wire_type entry, int64_t *out_count)
{
    struct varint_count count = {0};
    if (entry != WIRE_VARINT) {
        count.ends = (record->end - record->body) / (int64_t)wire_fixed_size(entry);
        count.run = (int)((record->end - record->body) % (int64_t)wire_fixed_size(entry));
    }
    size_t size = 0;
    for (int64_t offset = record->body; entry == WIRE_VARINT && offset < record->end; offset += (int64_t)size) {
        const uint8_t *bytes = wire_peek(wire, offset, record->end, &size);
        if (!bytes)
            return false;
        count_varints(&count, bytes, size);
    }
    *out_count = count.ends;
    if (count.too_long || count.run)
        wire_fail(wire, record->start,
                  count.too_long ? "a packed list has a number longer than 10 bytes"
                                 : "a packed list ends inside a number");
    return !count.too_long && !count.run;
}
