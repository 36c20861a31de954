#include "analysis/values/narrowing.h"

static bool is_wider(oxa_dtype dtype, oxa_dtype as)
{
    return dtype_is_known(as) && dtype_info(dtype)->kind == dtype_info(as)->kind &&
           dtype_info(dtype)->bits > dtype_info(as)->bits;
}

static bool read_weights(struct narrowing *narrowing, oxa_error *error)
{
    const struct model *model = narrowing->model;
    for (uint32_t weight = 0; weight < model->weights.count; weight++) {
        oxa_dtype dtype = model->stored.items[model->weights.items[weight].data].dtype;
        if (!scans_request(narrowing->scans, weight, is_wider(dtype, narrowing->as) ? narrowing->as : OXA_UNDEFINED,
                           error))
            return false;
    }
    return scans_read(narrowing->scans, error);
}

static void add_row(struct narrowing *narrowing, uint32_t value, const struct scan *scan, int64_t bytes,
                    const struct value_uses *uses)
{
    struct weight_values *row = &narrowing->weights[narrowing->count];
    *row = (struct weight_values){value, scan, .bytes = bytes, .effect = effect_judge(scan, &uses[value])};
    narrowing->ranked[narrowing->count++] = row;
    narrowing->bytes = size_add(narrowing->bytes, bytes);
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
    RANK_KEYS = 5
};

/* Most significant first; greater comes earlier. */
static void rank_keys(const struct weight_values *row, int64_t keys[RANK_KEYS])
{
    keys[0] = row->scan->fault != NULL;
    keys[1] = row->judged ? (int64_t)row->effect.outcome : -1;
    keys[2] = weight_values_stand_out(row);
    keys[3] = !row->judged && row->scan->counts.inf > 0;
    keys[4] = row->bytes;
}

static int compare_rows(const void *left, const void *right)
{
    const struct weight_values *first = *(const struct weight_values *const *)left;
    const struct weight_values *second = *(const struct weight_values *const *)right;
    int64_t a[RANK_KEYS];
    int64_t b[RANK_KEYS];
    rank_keys(first, a);
    rank_keys(second, b);
    for (size_t key = 0; key < RANK_KEYS; key++) {
        if (a[key] != b[key])
            return a[key] > b[key] ? -1 : 1;
    }
    return (first > second) - (first < second);
}

static bool add_rows(struct narrowing *narrowing, const attribute_arguments *arguments, const struct value_uses *uses)
{
    const struct model *model = narrowing->model;
    size_t most = (size_t)model->weights.count + arguments->count + 1;
    narrowing->weights = calloc(most, sizeof *narrowing->weights);
    narrowing->ranked = calloc(most, sizeof(struct weight_values *));
    if (!narrowing->weights || !narrowing->ranked)
        return false;
    for (uint32_t index = 0; index < model->weights.count; index++) {
        const struct weight *weight = &model->weights.items[index];
        add_row(narrowing, weight->value, scans_of(narrowing->scans, index), weight_bytes(model, weight), uses);
    }
    for (uint32_t index = 0; index < arguments->count; index++) {
        const struct attribute_argument *numbers = &arguments->items[index];
        if (!is_wider(numbers->dtype, narrowing->as))
            continue;
        const struct scan *scan =
            scans_of_attribute(narrowing->scans, numbers->attribute, numbers->dtype, narrowing->as);
        if (!scan)
            return false;
        add_row(narrowing, numbers->value, scan, dtype_bytes(scan->dtype, scan->elements), uses);
    }
    return true;
}

bool narrowing_study(struct analysis *analysis, oxa_dtype as, struct narrowing *out_narrowing, oxa_error *error)
{
    struct narrowing narrowing = {.model = analysis->model, .as = as, .scans = analysis_scans(analysis)};
    const struct value_uses *uses = analysis_uses(analysis, 0);
    if (!narrowing.scans || !uses || !read_weights(&narrowing, error) ||
        !add_rows(&narrowing, analysis_arguments(analysis), uses)) {
        narrowing_free(&narrowing);
        return error_no_memory(error);
    }
    qsort(narrowing.ranked, narrowing.count, sizeof(struct weight_values *), compare_rows);
    *out_narrowing = narrowing;
    return true;
}

void narrowing_free(struct narrowing *narrowing)
{
    free(narrowing->weights);
    free(narrowing->ranked);
    *narrowing = (struct narrowing){0};
}
