#include "load/strings.h"

#include "load/wire.h"

struct strings {
    const struct model *model;
    const struct stored *stored;
    struct wire wire;
    uint32_t extents_begun;
    int64_t position; /* within the current string */
    int64_t next_record, extent_end;
};

struct strings *strings_open(const struct model *model, const struct stored *stored, oxa_error *error)
{
    struct strings *strings = malloc(sizeof *strings);
    if (!strings) {
        (void)error_no_memory(error);
        return NULL;
    }
    *strings = (struct strings){.model = model, .stored = stored};
    if (wire_open(&strings->wire, model->source, error))
        return strings;
    free(strings);
    return NULL;
}

static bool fail_changed(const struct strings *strings)
{
    return error_set(strings->wire.error, OXA_IO_ERROR, "the file changed while it was read");
}

bool strings_next(struct strings *strings, int64_t *out_size)
{
    const struct stored *stored = strings->stored;
    struct record record = {0};
    /* With no extents, it is a scalar left at its default. */
    while (stored->extents.count && (record.number != stored->field_number || record.type != WIRE_BYTES)) {
        if (strings->next_record >= strings->extent_end) {
            if (strings->extents_begun == stored->extents.count)
                return fail_changed(strings);
            struct extent extent = strings->model->extents.items[stored->extents.first + strings->extents_begun++];
            strings->next_record = extent.offset;
            strings->extent_end = extent.offset + extent.size;
        }
        if (!wire_record(&strings->wire, strings->next_record, strings->extent_end, &record))
            return false;
        strings->next_record = record.end;
    }
    strings->position = record.body;
    *out_size = record.end - record.body;
    return true;
}

bool strings_read(struct strings *strings, void *buffer, size_t size)
{
    if ((int64_t)size > strings->next_record - strings->position)
        return error_set(strings->wire.error, OXA_INVALID_ARGUMENT, "a read lies outside the string");
    strings->position += (int64_t)size;
    return wire_copy(&strings->wire, strings->position - (int64_t)size, buffer, size);
}

void strings_close(struct strings *strings)
{
    if (strings)
        wire_close(&strings->wire);
    free(strings);
}
