#include "analysis/size/footprint.h"

struct span {
    uint32_t file;
    int64_t start, end;
};

/* The part of its file that a tensor takes; empty if it has none. */
static struct span span_of(const struct model *model, const struct stored *stored)
{
    if (stored->storage != STORAGE_EXTERNAL || stored->bad_range)
        return (struct span){0};
    const struct data_file *file = &model->data_files.items[stored->data_file];
    if (file->state != DATA_FILE_OK || stored->offset >= file->size)
        return (struct span){0};
    int64_t rest = file->size - stored->offset;
    int64_t length = stored->length > 0 ? stored->length : stored_bytes(stored);
    return (struct span){file->same_as, stored->offset, stored->offset + (length < 0 ? rest : MIN(length, rest))};
}

static int compare_spans(const void *left, const void *right)
{
    const struct span *a = left;
    const struct span *b = right;
    return a->file != b->file ? COMPARE(a->file, b->file) : COMPARE(a->start, b->start);
}

static void sweep(const struct span *spans, size_t count, struct external_use *use)
{
    int64_t used_end = 0;
    int64_t shared_end = 0;
    for (size_t i = 0; i < count; i++) {
        struct span span = spans[i];
        if (i > 0 && span.file != spans[i - 1].file)
            used_end = shared_end = 0;
        int64_t overlap_end = MIN(span.end, used_end);
        use->shared_bytes = size_add(use->shared_bytes, MAX(0, overlap_end - MAX(span.start, shared_end)));
        use->used_bytes = size_add(use->used_bytes, MAX(0, span.end - MAX(span.start, used_end)));
        shared_end = MAX(shared_end, overlap_end);
        used_end = MAX(used_end, span.end);
    }
}

bool external_measure(const struct model *model, struct external_use *out_use)
{
    *out_use = (struct external_use){0};
    for (uint32_t i = 0; i < model->data_files.count; i++) {
        const struct data_file *file = &model->data_files.items[i];
        out_use->unavailable += file->state != DATA_FILE_OK;
        if (file->state == DATA_FILE_OK && file->same_as == i) {
            out_use->files++;
            out_use->bytes = size_add(out_use->bytes, file->size);
        }
    }
    if (out_use->files == 0 || model->stored.count == 0)
        return true;

    struct span *spans = calloc(model->stored.count, sizeof(*spans));
    if (!spans)
        return false;
    for (uint32_t i = 0; i < model->stored.count; i++)
        spans[i] = span_of(model, &model->stored.items[i]);
    qsort(spans, model->stored.count, sizeof(*spans), compare_spans);
    sweep(spans, model->stored.count, out_use);
    free(spans);
    out_use->unused_bytes = out_use->bytes < 0 ? out_use->bytes : out_use->bytes - out_use->used_bytes;
    return true;
}
