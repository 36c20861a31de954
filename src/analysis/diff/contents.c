#include "analysis/diff/contents.h"

#include "analysis/diff/elements.h"
#include "base/printable.h"
#include "load/strings.h"

enum {
    PAGE = 4096,
    SIDE_SPACE = 2 * ELEMENTS_CHUNK
};

struct match {
    struct contents *contents;
    const struct model *const *models;
    const struct weight *weights[SIDE_COUNT];
    const struct stored *stored[SIDE_COUNT]; /* the part of each weight that is being compared */
    oxa_error *error;
};

static uint8_t *space(const struct match *match, int side)
{
    return match->contents->buffers + (size_t)side * SIDE_SPACE;
}

/* Passes `ok` on; after a failure, the error says whose it was. */
static bool on_side(const struct match *match, int side, bool ok)
{
    if (!ok)
        error_prefix(match->error, "in the %s model it ", side == OLD ? "old" : "new");
    return ok;
}

static enum likeness likeness_of(bool was_read, bool differ)
{
    enum likeness likeness = differ ? CONTENTS_DIFFER : CONTENTS_EQUAL;
    return was_read ? likeness : CONTENTS_UNREADABLE;
}

static void advance(struct contents *contents, int64_t bytes)
{
    const struct progress *progress = &contents->request->progress;
    contents->done = size_add(contents->done, bytes);
    if (progress->report && contents->done >= 0 && contents->done <= contents->total)
        progress->report(progress->context, contents->done, contents->total);
}

static enum likeness compare_numbers(const struct match *match)
{
    struct payload *payloads[SIDE_COUNT] = {0};
    bool ok = true;
    bool differ = false;
    for (int side = OLD; ok && side < SIDE_COUNT; side++) {
        payloads[side] = payload_open(match->models[side], match->stored[side], match->error);
        ok = on_side(match, side, payloads[side] != NULL);
    }
    int64_t bytes = stored_bytes(match->stored[NEW]);
    int used_bits = (int)(stored_elements(match->stored[NEW]) % 8) * dtype_info(match->stored[NEW]->dtype)->bits % 8;
    for (int64_t offset = 0; ok && !differ && offset < bytes; offset += SIDE_SPACE) {
        size_t size = bytes - offset < SIDE_SPACE ? (size_t)(bytes - offset) : SIDE_SPACE;
        for (int side = OLD; ok && side < SIDE_COUNT; side++) {
            ok = on_side(match, side, payload_read(payloads[side], offset, space(match, side), size, match->error));
            /* The padding after the last packed element is no part of the contents. */
            if (used_bits && offset + (int64_t)size == bytes)
                space(match, side)[size - 1] &= (uint8_t)((1 << used_bits) - 1);
        }
        differ = ok && memcmp(space(match, OLD), space(match, NEW), size) != 0;
        advance(match->contents, differ ? bytes - offset : (int64_t)size);
    }
    payload_close(payloads[OLD]);
    payload_close(payloads[NEW]);
    return likeness_of(ok, differ);
}

static enum likeness compare_strings(const struct match *match)
{
    struct strings *old = strings_open(match->models[OLD], match->stored[OLD], match->error);
    struct strings *new = old ? strings_open(match->models[NEW], match->stored[NEW], match->error) : NULL;
    bool ok = new != NULL;
    bool differ = false;
    for (int64_t count = stored_elements(match->stored[NEW]); ok && !differ && count > 0; count--) {
        int64_t sizes[SIDE_COUNT] = {0};
        ok = strings_next(old, &sizes[OLD]) && strings_next(new, &sizes[NEW]);
        differ = sizes[OLD] != sizes[NEW];
        for (int64_t left = sizes[NEW]; ok && !differ && left > 0; left -= SIDE_SPACE) {
            size_t size = left < SIDE_SPACE ? (size_t)left : SIDE_SPACE;
            ok = strings_read(old, space(match, OLD), size) && strings_read(new, space(match, NEW), size);
            differ = ok && memcmp(space(match, OLD), space(match, NEW), size) != 0;
        }
    }
    strings_close(old);
    strings_close(new);
    return likeness_of(ok, differ);
}

static bool select_part(struct match *match, bool indices)
{
    bool ok = true;
    for (int side = OLD; side < SIDE_COUNT; side++) {
        uint32_t row = indices ? match->weights[side]->indices : match->weights[side]->data;
        match->stored[side] = row == NO_INDEX ? NULL : &match->models[side]->stored.items[row];
        ok = ok && match->stored[side];
    }
    return ok;
}

static enum likeness compare_part(struct match *match, bool indices)
{
    if (!select_part(match, indices) || match->stored[OLD]->dtype != match->stored[NEW]->dtype ||
        stored_elements(match->stored[OLD]) != stored_elements(match->stored[NEW]))
        return CONTENTS_DIFFER;
    return match->stored[NEW]->dtype == OXA_STRING ? compare_strings(match) : compare_numbers(match);
}

static enum likeness compare_elements(const struct match *match)
{
    struct elements elements[SIDE_COUNT] = {0};
    bool ok = true;
    bool equal = true;
    for (int side = OLD; ok && side < SIDE_COUNT; side++)
        ok = on_side(match, side,
                     elements_open(&elements[side], match->models[side], match->weights[side], space(match, side),
                                   match->error));
    while (ok && equal && elements[NEW].position != INT64_MAX) {
        for (int side = OLD; ok && side < SIDE_COUNT; side++)
            ok = on_side(match, side, elements_next(&elements[side], match->error));
        equal = elements[OLD].position == elements[NEW].position &&
                memcmp(elements[OLD].bits, elements[NEW].bits, WIDEST_ELEMENT) == 0;
    }
    elements_close(&elements[OLD]);
    elements_close(&elements[NEW]);
    return likeness_of(ok, !equal);
}

/* The same tensor can be sparse in several ways, so only equal indices let the values speak for it. */
static enum likeness compare_sparse(struct match *match)
{
    enum likeness indices = compare_part(match, true);
    if (indices != CONTENTS_DIFFER)
        return indices == CONTENTS_EQUAL ? compare_part(match, false) : indices;
    if (match->models[NEW]->stored.items[match->weights[NEW]->data].dtype != OXA_STRING)
        return compare_elements(match);
    error_format(match->error, OXA_INVALID_ARGUMENT,
                 "it holds strings, and is not sparse in the same way in both models");
    return CONTENTS_UNKNOWN;
}

static bool is_whole(const struct match *match, int side)
{
    if (!match->stored[side] || stored_fault(match->models[side], match->stored[side]) == PAYLOAD_WHOLE)
        return true;
    struct sink fault = {0};
    stored_fault_write(&fault, match->models[side], match->stored[side]);
    if (sink_flush(&fault, match->error))
        error_format(match->error, OXA_INVALID_MODEL, "%s", sink_contents(&fault).data);
    sink_free(&fault);
    return on_side(match, side, false);
}

static const struct data_file *data_file_of(const struct match *match, int side)
{
    const struct stored *stored = match->stored[side];
    return stored && stored->storage == STORAGE_EXTERNAL ? &match->models[side]->data_files.items[stored->data_file]
                                                         : NULL;
}

static bool borrows_data_file(const struct match *match)
{
    const struct data_file *old = data_file_of(match, OLD);
    const struct data_file *new = data_file_of(match, NEW);
    if (!match->contents->request->one_is_displaced || !old || !new || !old->path || !new->path ||
        strcmp(old->path, new->path) != 0)
        return false;
    error_format(match->error, OXA_INVALID_ARGUMENT,
                 "both models would read it from the same '%s'; put each in a folder with its own data",
                 SHOWN(model_name(match->models[NEW], new->location)));
    return true;
}

enum likeness contents_compare(struct contents *contents, const uint32_t values[SIDE_COUNT], oxa_error *out_reason)
{
    struct match match = {.contents = contents, .models = contents->request->models, .error = out_reason};
    if (!contents->buffers) {
        contents->buffers = aligned_alloc(PAGE, (size_t)SIDE_COUNT * SIDE_SPACE);
        contents->total = model_weight_bytes(match.models[NEW]);
    }
    if (!contents->buffers) {
        (void)error_no_memory(out_reason);
        return CONTENTS_UNREADABLE;
    }
    for (int side = OLD; side < SIDE_COUNT; side++)
        match.weights[side] = &match.models[side]->weights.items[match.models[side]->values.items[values[side]].weight];
    for (int indices = 0; indices < 2; indices++) {
        select_part(&match, indices);
        if (borrows_data_file(&match))
            return CONTENTS_UNKNOWN;
        if (!is_whole(&match, OLD) || !is_whole(&match, NEW))
            return CONTENTS_UNREADABLE;
    }
    bool has_sparse = match.weights[OLD]->indices != NO_INDEX || match.weights[NEW]->indices != NO_INDEX;
    return has_sparse ? compare_sparse(&match) : compare_part(&match, false);
}
