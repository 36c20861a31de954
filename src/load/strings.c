#include "load/strings.h"

#include "load/field_records.h"

enum {
    CHUNK = 8192
};

/* With no byte ranges, the tensor is a scalar left at its default, and `record` stays empty. */
static bool next_string(struct field_records *strings, struct record *record)
{
    return !strings->stored->byte_ranges.count || field_records_next(strings, record);
}

static bool compare_next(struct field_records strings[2], bool *out_differ)
{
    struct record records[2] = {0};
    bool ok = next_string(&strings[0], &records[0]) && next_string(&strings[1], &records[1]);
    int64_t length = records[0].end - records[0].body;
    *out_differ = length != records[1].end - records[1].body;
    for (int64_t done = 0; ok && !*out_differ && done < length; done += CHUNK) {
        char chunks[2][CHUNK];
        size_t size = length - done < CHUNK ? (size_t)(length - done) : CHUNK;
        for (int side = 0; ok && side < 2; side++)
            ok = wire_copy(&strings[side].wire, records[side].body + done, chunks[side], size);
        *out_differ = ok && memcmp(chunks[0], chunks[1], size) != 0;
    }
    return ok;
}

bool strings_compare(const struct model *const models[2], const struct stored *const stored[2], bool *out_differ,
                     oxa_error *error)
{
    struct field_records strings[2] = {0};
    bool ok = field_records_open(&strings[0], models[0], stored[0], error) &&
              field_records_open(&strings[1], models[1], stored[1], error);
    *out_differ = false;
    for (int64_t count = stored_elements(stored[0]); ok && !*out_differ && count > 0; count--)
        ok = compare_next(strings, out_differ);
    wire_close(&strings[0].wire);
    wire_close(&strings[1].wire);
    return ok;
}
