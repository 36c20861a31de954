#include "analysis/values/narrowing.h"

static bool is_wider(oxa_dtype dtype, oxa_dtype as)
{
    return dtype_is_known(as) && dtype_info(dtype)->kind == dtype_info(as)->kind &&
           dtype_info(dtype)->bits > dtype_info(as)->bits;
}

static bool read_weights(struct narrowing *narrowing, oxa_error *error)
{
    const struct model *model = narrowing->model;
    for (uint32_t weight = 0; weight < narrowing->count; weight++) {
        oxa_dtype dtype = model->stored.items[model->weights.items[weight].data].dtype;
        if (!scans_request(narrowing->scans, weight, is_wider(dtype, narrowing->as) ? narrowing->as : OXA_UNDEFINED,
                           error))
            return false;
    }
    return scans_read(narrowing->scans, error);
}

static void add_row(struct narrowing *narrowing, uint32_t weight, const struct value_uses *uses)
{
    const struct weight *stored = &narrowing->model->weights.items[weight];
    const struct scan *scan = scans_of(narrowing->scans, weight);
    struct weight_values *row = &narrowing->weights[weight];
    *row = (struct weight_values){weight, scan, .bytes = weight_bytes(narrowing->model, stored),
                                  .effect = effect_judge(scan, &uses[stored->value])};
    narrowing->ranked[weight] = row;
    if (scan->fault) {
        narrowing->unread++;
        return;
    }
    if (dtype_has_numbers(scan->dtype))
        row->saving = dtype_bytes(scan->dtype, scan->elements) - dtype_bytes(scan_exact_as(scan), scan->elements);
    row->judged = scan->to != OXA_UNDEFINED;
    narrowing->saving = size_add(narrowing->saving, row->saving);
    narrowing->narrowable += row->saving > 0;
    narrowing->with_nan += scan->counts.nan > 0;
    narrowing->with_inf += scan->counts.inf > 0;
    narrowing->harmless_underflows += row->effect.outcome == OUTCOME_UNDERFLOW && row->effect.harm == HARM_NONE;
    narrowing->judged += row->judged;
    narrowing->outcomes[row->effect.outcome] += row->judged;
}

bool weight_values_are_troubled(const struct weight_values *row)
{
    return row->scan->fault || effect_has_advice(&row->effect) || (row->judged && scan_loses_specials(row->scan));
}

bool weight_values_stand_out(const struct weight_values *row)
{
    return weight_values_are_troubled(row) || (!row->judged && row->scan->counts.nan);
}

enum {
    RANK_KEYS = 6
};

/* Most significant first; greater comes earlier. */
static void rank_keys(const struct weight_values *row, int64_t keys[RANK_KEYS])
{
    keys[0] = row->scan->fault != NULL;
    keys[1] = row->judged ? 1 + (int64_t)row->effect.outcome : 0;
    keys[2] = weight_values_stand_out(row);
    keys[3] = !row->judged && row->scan->counts.inf > 0;
    keys[4] = row->bytes;
    keys[5] = -(int64_t)row->weight;
}

static int compare_rows(const void *left, const void *right)
{
    int64_t a[RANK_KEYS];
    int64_t b[RANK_KEYS];
    rank_keys(*(const struct weight_values *const *)left, a);
    rank_keys(*(const struct weight_values *const *)right, b);
    for (size_t key = 0; key < RANK_KEYS; key++) {
        if (a[key] != b[key])
            return a[key] > b[key] ? -1 : 1;
    }
    return 0;
}

bool narrowing_study(const struct types *types, oxa_dtype as, int jobs, struct progress progress,
                     struct narrowing *out_narrowing, oxa_error *error)
{
    const struct model *model = types->model;
    struct narrowing narrowing = {.model = model, .as = as, .count = model->weights.count};
    narrowing.scans = scans_new(model, jobs, progress);
    narrowing.weights = calloc((size_t)narrowing.count + 1, sizeof *narrowing.weights);
    narrowing.ranked = calloc((size_t)narrowing.count + 1, sizeof(struct weight_values *));
    struct value_uses *uses = uses_trace(types);
    if (!narrowing.scans || !narrowing.weights || !narrowing.ranked || !uses || !read_weights(&narrowing, error)) {
        free(uses);
        narrowing_free(&narrowing);
        return error_no_memory(error);
    }
    for (uint32_t weight = 0; weight < narrowing.count; weight++)
        add_row(&narrowing, weight, uses);
    free(uses);
    qsort(narrowing.ranked, narrowing.count, sizeof(struct weight_values *), compare_rows);
    *out_narrowing = narrowing;
    return true;
}

void narrowing_free(struct narrowing *narrowing)
{
    scans_free(narrowing->scans);
    free(narrowing->weights);
    free(narrowing->ranked);
    *narrowing = (struct narrowing){0};
}
