/* Candidates start in groups by what is known without reading, and each checksum splits the groups further. So no pair
 * is ever compared, and the time is linear however many weights look alike. */
#include "analysis/values/duplicates.h"

#include <stdatomic.h>

#include "analysis/values/checksum.h"
#include "base/memory.h"

struct candidate {
    uint32_t weight, group;
    struct checksum checksum;
};

struct finder {
    const struct model *model;
    const struct scans *scans;
    int jobs;
    struct hash_key key;
    bool *shares_bytes, *is_unread;   /* by weight */
    VEC(struct candidate) candidates; /* in the model's order */
    struct duplicates *found;
    enum checksum_scope scope;
    atomic_uint next;
    atomic_bool failed;
};

static const struct stored *stored_of(const struct finder *finder, uint32_t weight)
{
    return &finder->model->stored.items[finder->model->weights.items[weight].data];
}

static uint32_t number_key(struct finder *finder, struct interner *keys, struct str key)
{
    uint32_t id = intern(keys, key);
    if (id == NO_INDEX)
        finder->failed = true;
    return id;
}

/* Weights with one range of one external file are stored once already. */
static void find_shared_ranges(struct finder *finder)
{
    struct interner ranges = {0};
    for (uint32_t weight = 0; weight < finder->model->weights.count; weight++) {
        const struct stored *stored = stored_of(finder, weight);
        if (stored->storage != STORAGE_EXTERNAL || finder->is_unread[weight])
            continue;
        int64_t key[] = {finder->model->data_files.items[stored->data_file].same_as, stored->offset,
                         stored_bytes(stored)};
        uint32_t known = ranges.keys.count;
        finder->shares_bytes[weight] = number_key(finder, &ranges, BYTES_OF(key)) < known;
    }
    interner_free(&ranges);
}

static bool may_be_duplicate(const struct finder *finder, uint32_t weight)
{
    const struct stored *stored = stored_of(finder, weight);
    return finder->model->weights.items[weight].indices == NO_INDEX && stored->dtype != OXA_STRING &&
           stored_bytes(stored) > 0 && !finder->is_unread[weight] && !finder->shares_bytes[weight] &&
           finder->found->by_weight[weight].original == NO_INDEX;
}

/* What a copy shares with its original. A transposed one has the same dimensions in another order. */
static uint32_t first_group(struct finder *finder, struct interner *groups, uint32_t weight, bool in_any_order)
{
    const struct stored *stored = stored_of(finder, weight);
    uint64_t shape = 0;
    for (int32_t axis = 0; axis < stored->shape.rank; axis++) {
        int64_t dim[] = {in_any_order ? 0 : axis, stored->shape.dims[axis].size};
        shape += hash_bytes(finder->key, BYTES_OF(dim));
    }
    const struct scan *scan = finder->scans ? scans_of(finder->scans, weight) : &(struct scan){0};
    /* Of 0 and -0, a scan keeps the one that it meets first. */
    double ends[] = {number_to_double(scan->min) + 0.0, number_to_double(scan->max) + 0.0};
    uint64_t key[] = {(uint64_t)stored->dtype, shape, (uint64_t)scan->counts.zero, (uint64_t)scan->counts.nan,
                      scan->has_range ? hash_bytes(finder->key, BYTES_OF(ends)) : 0};
    return number_key(finder, groups, BYTES_OF(key));
}

static void drop_lone_candidates(struct finder *finder, uint32_t group_count)
{
    uint32_t *sizes = finder->failed ? NULL : ARRAY_NEW(uint32_t, group_count);
    uint32_t kept = 0;
    for (uint32_t i = 0; sizes && i < finder->candidates.count; i++)
        sizes[finder->candidates.items[i].group] += !finder->is_unread[finder->candidates.items[i].weight];
    for (uint32_t i = 0; sizes && i < finder->candidates.count; i++) {
        struct candidate candidate = finder->candidates.items[i];
        if (!finder->is_unread[candidate.weight] && sizes[candidate.group] > 1)
            finder->candidates.items[kept++] = candidate;
    }
    finder->candidates.count = kept;
    finder->failed = !sizes;
    free(sizes);
}

static void gather(struct finder *finder, bool only_matrices)
{
    struct interner groups = {0};
    finder->candidates.count = 0;
    for (uint32_t weight = 0; weight < finder->model->weights.count && !finder->failed; weight++) {
        if (!may_be_duplicate(finder, weight) || (only_matrices && !checksum_is_matrix(stored_of(finder, weight))))
            continue;
        struct candidate candidate = {weight, .group = first_group(finder, &groups, weight, only_matrices)};
        if (!VEC_PUSH(&finder->candidates, candidate))
            finder->failed = true;
    }
    drop_lone_candidates(finder, groups.keys.count);
    interner_free(&groups);
}

/* Whether the scan, or the checksum of its head, has said all that this one could. */
static bool is_settled(const struct finder *finder, struct candidate *candidate)
{
    const struct scan *scan = finder->scans ? scans_of(finder->scans, candidate->weight) : NULL;
    if (scan && scan->has_range && !scan->counts.nan && !scan->counts.inf && scan->min.as_uint == scan->max.as_uint) {
        candidate->checksum = (struct checksum){scan->min.as_uint, scan->min.as_uint};
        return true;
    }
    return finder->scope == CHECKSUM_BYTES && stored_bytes(stored_of(finder, candidate->weight)) <= CHECKSUM_HEAD_BYTES;
}

static void *read_candidates(void *context)
{
    struct finder *finder = context;
    for (uint32_t index; (index = finder->next++) < finder->candidates.count;) {
        struct candidate *candidate = &finder->candidates.items[index];
        oxa_error error;
        if (is_settled(finder, candidate) || checksum_read(finder->model, stored_of(finder, candidate->weight),
                                                           finder->scope, finder->key, &candidate->checksum, &error))
            continue;
        finder->is_unread[candidate->weight] = true;
        if (error.status == OXA_NO_MEMORY)
            finder->failed = true;
    }
    return NULL;
}

static void read_checksums(struct finder *finder, enum checksum_scope scope)
{
    finder->scope = scope;
    finder->next = 0;
    if (finder->candidates.count > 0)
        parallel_run(scope == CHECKSUM_BYTES || scope == CHECKSUM_MATRIX ? finder->jobs : 1, read_candidates, finder);
}

static void split_groups(struct finder *finder, enum checksum_scope scope)
{
    read_checksums(finder, scope);
    struct interner groups = {0};
    for (uint32_t i = 0; i < finder->candidates.count; i++) {
        struct candidate *candidate = &finder->candidates.items[i];
        uint64_t key[] = {candidate->group, candidate->checksum.sum};
        candidate->group = number_key(finder, &groups, BYTES_OF(key));
    }
    drop_lone_candidates(finder, groups.keys.count);
    interner_free(&groups);
}

/* Each candidate is a copy of the first that has its checksum, or that of its transpose. */
static void match(struct finder *finder, bool transposed)
{
    struct interner contents = {0};
    VEC(uint32_t) originals = {0};
    for (uint32_t i = 0; i < finder->candidates.count && !finder->failed; i++) {
        const struct candidate *candidate = &finder->candidates.items[i];
        const struct dim *dims = stored_of(finder, candidate->weight)->shape.dims;
        uint64_t own[] = {candidate->group, candidate->checksum.sum, transposed ? (uint64_t)dims[0].size : 0};
        uint64_t flipped[] = {candidate->group, candidate->checksum.transposed,
                              transposed ? (uint64_t)dims[1].size : 0};
        if (finder->is_unread[candidate->weight])
            continue;
        uint32_t id = intern_find(&contents, transposed ? BYTES_OF(flipped) : BYTES_OF(own));
        if (id < originals.count)
            finder->found->by_weight[candidate->weight] = (struct duplicate){originals.items[id], transposed};
        else if (number_key(finder, &contents, BYTES_OF(own)) == originals.count &&
                 !VEC_PUSH(&originals, finder->model->weights.items[candidate->weight].value))
            finder->failed = true;
    }
    interner_free(&contents);
    VEC_FREE(&originals);
}

/* A copy of a transposed copy is itself one of the original. */
static void add_up(const struct finder *finder)
{
    const struct model *model = finder->model;
    struct duplicates *found = finder->found;
    for (uint32_t weight = 0; weight < model->weights.count; weight++) {
        struct duplicate *row = &found->by_weight[weight];
        found->unread += finder->is_unread[weight];
        if (row->original == NO_INDEX)
            continue;
        struct duplicate earlier = found->by_weight[model_value(model, row->original)->weight];
        *row = earlier.original == NO_INDEX ? *row : earlier;
        found->count++;
        found->bytes = size_add(found->bytes, weight_bytes(model, &model->weights.items[weight]));
    }
}

bool duplicates_find(const struct model *model, const struct scans *scans, int jobs, struct duplicates *out_duplicates)
{
    *out_duplicates = (struct duplicates){.by_weight = ARRAY_NEW(struct duplicate, model->weights.count)};
    struct finder finder = {model,
                            scans,
                            jobs,
                            hash_random_key(),
                            ARRAY_NEW(bool, model->weights.count),
                            ARRAY_NEW(bool, model->weights.count),
                            .found = out_duplicates};
    bool ok = out_duplicates->by_weight && finder.shares_bytes && finder.is_unread;
    if (ok) {
        for (uint32_t weight = 0; weight < model->weights.count; weight++) {
            out_duplicates->by_weight[weight].original = NO_INDEX;
            finder.is_unread[weight] = stored_fault(model, stored_of(&finder, weight)) != PAYLOAD_WHOLE;
        }
        find_shared_ranges(&finder);
        gather(&finder, false);
        split_groups(&finder, CHECKSUM_HEAD);
        read_checksums(&finder, CHECKSUM_BYTES);
        match(&finder, false);
        gather(&finder, true);
        split_groups(&finder, CHECKSUM_DIAGONAL);
        read_checksums(&finder, CHECKSUM_MATRIX);
        match(&finder, true);
        add_up(&finder);
    }
    free(finder.shares_bytes);
    free(finder.is_unread);
    VEC_FREE(&finder.candidates);
    return ok && !finder.failed;
}
