#include "load/strings.h"

#include "load/field_records.h"

struct strings {
    struct field_records records;
    int64_t position, end; /* of the current string */
};

struct strings *strings_open(const struct model *model, const struct stored *stored, oxa_error *error)
{
    struct strings *strings = malloc(sizeof *strings);
    if (!strings) {
        (void)error_no_memory(error);
        return NULL;
    }
    *strings = (struct strings){0};
    if (field_records_open(&strings->records, model, stored, error))
        return strings;
    free(strings);
    return NULL;
}

bool strings_next(struct strings *strings, int64_t *out_size)
{
    struct record record = {0};
    /* With no byte ranges, it is a scalar left at its default. */
    if (strings->records.stored->byte_ranges.count && !field_records_next(&strings->records, &record))
        return false;
    strings->position = record.body;
    strings->end = record.end;
    *out_size = record.end - record.body;
    return true;
}

bool strings_read(struct strings *strings, void *buffer, size_t size)
{
    if ((int64_t)size > strings->end - strings->position)
        return error_set(strings->records.wire.error, OXA_INVALID_ARGUMENT, "a read lies outside the string");
    strings->position += (int64_t)size;
    return wire_copy(&strings->records.wire, strings->position - (int64_t)size, buffer, size);
}

void strings_close(struct strings *strings)
{
    if (strings)
        wire_close(&strings->records.wire);
    free(strings);
}
