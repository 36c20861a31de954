#include "analysis/diff/contents.h"

#include "analysis/diff/elements.h"
#include "base/os/runtime.h"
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
    bool *differ;
    struct drift *drift;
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

static void advance(struct contents *contents, int64_t bytes)
{
    const struct progress *progress = &contents->request->progress;
    contents->done = size_add(contents->done, bytes);
    if (progress->report && contents->done >= 0 && contents->done <= contents->total)
        progress->report(progress->context, contents->done, contents->total);
}

static bool open_payloads(const struct match *match, struct payload *out_payloads[SIDE_COUNT])
{
    bool ok = true;
    for (int side = OLD; ok && side < SIDE_COUNT; side++) {
        out_payloads[side] = payload_open(match->models[side], match->stored[side], match->error);
        ok = on_side(match, side, out_payloads[side] != NULL);
    }
    return ok;
}

static bool compare_numbers(const struct match *match)
{
    struct payload *payloads[SIDE_COUNT] = {0};
    bool ok = open_payloads(match, payloads);
    int64_t bytes = stored_bytes(match->stored[NEW]);
    int used_bits = (int)(stored_elements(match->stored[NEW]) % 8) * dtype_info(match->stored[NEW]->dtype)->bits % 8;
    for (int64_t offset = 0; ok && !*match->differ && offset < bytes; offset += SIDE_SPACE) {
        size_t size = bytes - offset < SIDE_SPACE ? (size_t)(bytes - offset) : SIDE_SPACE;
        for (int side = OLD; ok && side < SIDE_COUNT; side++) {
            ok = on_side(match, side, payload_read(payloads[side], offset, space(match, side), size, match->error));
            /* The padding after the last packed element is no part of the contents. */
            if (used_bits && offset + (int64_t)size == bytes)
                space(match, side)[size - 1] &= (uint8_t)((1 << used_bits) - 1);
        }
        *match->differ = ok && memcmp(space(match, OLD), space(match, NEW), size) != 0;
        advance(match->contents, *match->differ ? bytes - offset : (int64_t)size);
    }
    payload_close(payloads[OLD]);
    payload_close(payloads[NEW]);
    return ok;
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

static bool compare_part(struct match *match, bool indices)
{
    *match->differ = !select_part(match, indices) || match->stored[OLD]->dtype != match->stored[NEW]->dtype ||
                     stored_elements(match->stored[OLD]) != stored_elements(match->stored[NEW]);
    if (*match->differ)
        return true;
    if (match->stored[NEW]->dtype == OXA_STRING)
        return strings_compare(match->models, match->stored, match->differ, match->error);
    return compare_numbers(match);
}

static bool open_elements(const struct match *match, struct elements elements[SIDE_COUNT])
{
    bool ok = true;
    for (int side = OLD; ok && side < SIDE_COUNT; side++)
        ok = on_side(match, side,
                     elements_open(&elements[side], match->models[side], match->weights[side], space(match, side),
                                   match->error));
    return ok;
}

static bool compare_elements(const struct match *match)
{
    struct elements elements[SIDE_COUNT] = {0};
    bool ok = open_elements(match, elements);
    *match->differ = false;
    while (ok && !*match->differ && elements[NEW].position != INT64_MAX) {
        for (int side = OLD; ok && side < SIDE_COUNT; side++)
            ok = on_side(match, side, elements_next(&elements[side], match->error));
        *match->differ = elements[OLD].position != elements[NEW].position ||
                         memcmp(elements[OLD].bits, elements[NEW].bits, WIDEST_ELEMENT) != 0;
    }
    elements_close(&elements[OLD]);
    elements_close(&elements[NEW]);
    return ok;
}

/* The same tensor can be sparse in several ways, so only equal indices let the values speak for it. */
static bool compare_sparse(struct match *match)
{
    if (!compare_part(match, true))
        return false;
    if (!*match->differ)
        return compare_part(match, false);
    if (match->models[NEW]->stored.items[match->weights[NEW]->data].dtype != OXA_STRING)
        return compare_elements(match);
    return error_set(match->error, OXA_INVALID_ARGUMENT,
                     "it holds strings, and is not sparse in the same way in both models");
}

static bool is_whole(const struct match *match, int side)
{
    return !match->stored[side] ||
           on_side(match, side, payload_check_whole(match->models[side], match->stored[side], match->error));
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

static bool begin(struct match *match, const uint32_t values[SIDE_COUNT])
{
    struct contents *contents = match->contents;
    if (!contents->buffers) {
        contents->buffers = os_allocate_aligned(PAGE, (size_t)SIDE_COUNT * SIDE_SPACE);
        contents->total = model_weight_bytes(match->models[NEW]);
    }
    if (!contents->buffers)
        return error_no_memory(match->error);
    for (int side = OLD; side < SIDE_COUNT; side++)
        match->weights[side] = value_weight(match->models[side], values[side]);
    for (int indices = 0; indices < 2; indices++) {
        select_part(match, indices);
        if (borrows_data_file(match) || !is_whole(match, OLD) || !is_whole(match, NEW))
            return false;
    }
    return true;
}

static bool has_sparse(const struct match *match)
{
    return match->weights[OLD]->indices != NO_INDEX || match->weights[NEW]->indices != NO_INDEX;
}

bool contents_compare(struct contents *contents, const uint32_t values[SIDE_COUNT], bool *out_differ, oxa_error *error)
{
    struct match match = {contents, contents->request->models, .error = error};
    match.differ = out_differ;
    return begin(&match, values) && (has_sparse(&match) ? compare_sparse(&match) : compare_part(&match, false));
}

static bool measure_dense(const struct match *match)
{
    const int64_t per_chunk = SIDE_SPACE / WIDEST_ELEMENT;
    struct payload *payloads[SIDE_COUNT] = {0};
    bool ok = open_payloads(match, payloads);
    int64_t total = stored_elements(match->stored[NEW]);
    for (int64_t first = 0; ok && first < total; first += per_chunk) {
        int64_t count = total - first < per_chunk ? total - first : per_chunk;
        for (int side = OLD; ok && side < SIDE_COUNT; side++) {
            oxa_dtype dtype = match->stored[side]->dtype;
            ok = on_side(match, side,
                         payload_read(payloads[side], dtype_bytes(dtype, first), space(match, side),
                                      (size_t)dtype_bytes(dtype, count), match->error));
        }
        if (ok)
            drift_add(match->drift, match->stored[OLD]->dtype, space(match, OLD), match->stored[NEW]->dtype,
                      space(match, NEW), (size_t)count);
        advance(match->contents, dtype_bytes(match->stored[NEW]->dtype, count));
    }
    payload_close(payloads[OLD]);
    payload_close(payloads[NEW]);
    return ok;
}

/* Merges the two lists of elements. What only one of them has is zero in the other. */
static bool measure_sparse(const struct match *match)
{
    static const uint8_t ZERO[WIDEST_ELEMENT] = {0};
    struct elements elements[SIDE_COUNT] = {0};
    bool ok = open_elements(match, elements);
    for (int64_t position = -1; ok;) {
        for (int side = OLD; ok && side < SIDE_COUNT; side++)
            ok = elements[side].position > position ||
                 on_side(match, side, elements_next(&elements[side], match->error));
        position = elements[OLD].position < elements[NEW].position ? elements[OLD].position : elements[NEW].position;
        if (!ok || position == INT64_MAX)
            break;
        drift_add(match->drift, match->stored[OLD]->dtype,
                  elements[OLD].position == position ? elements[OLD].bits : ZERO, match->stored[NEW]->dtype,
                  elements[NEW].position == position ? elements[NEW].bits : ZERO, 1);
    }
    elements_close(&elements[OLD]);
    elements_close(&elements[NEW]);
    return ok;
}

bool contents_measure(struct contents *contents, const uint32_t values[SIDE_COUNT], struct drift *out_drift,
                      oxa_error *error)
{
    struct match match = {contents, contents->request->models, .drift = out_drift, .error = error};
    *out_drift = (struct drift){0};
    if (!begin(&match, values) || !select_part(&match, false))
        return false;
    if (!dtype_has_numbers(match.stored[OLD]->dtype) || !dtype_has_numbers(match.stored[NEW]->dtype))
        return error_set(error, OXA_INVALID_ARGUMENT, "it holds strings in one model and numbers in the other");
    return has_sparse(&match) ? measure_sparse(&match) : measure_dense(&match);
}
