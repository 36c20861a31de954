#include "analysis/values/narrowing.h"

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

static int compare_rows(const void *left, const void *right)
{
    const struct weight_values *a = *(const struct weight_values *const *)left;
    const struct weight_values *b = *(const struct weight_values *const *)right;
    int order = COMPARE(b->scan->fault != NULL, a->scan->fault != NULL);
    order = order ? order : COMPARE(b->judged ? (int)b->effect.outcome : -1, a->judged ? (int)a->effect.outcome : -1);
    order = order ? order : COMPARE(weight_values_stand_out(b), weight_values_stand_out(a));
    order = order ? order : COMPARE(!b->judged && b->scan->counts.inf, !a->judged && a->scan->counts.inf);
    order = order ? order : COMPARE(b->bytes, a->bytes);
    return order ? order : COMPARE(a, b);
}

bool narrowing_study(struct analysis *analysis, oxa_dtype as, struct narrowing *out_narrowing, oxa_error *error)
{
    const struct model *model = analysis->model;
    oxa_dtype to[DTYPE_COUNT] = {0};
    FOR_DTYPES (dtype) {
        if (dtype_info(dtype)->kind == dtype_info(as)->kind && dtype_info(dtype)->bits > dtype_info(as)->bits)
            to[dtype] = as;
    }
    const struct value_uses *uses = analysis_uses(analysis, 0);
    const scanned_list *list =
        scans_gather(analysis_scans(analysis), analysis_arguments(analysis), to, SCAN_WEIGHTS, error);
    if (!uses || !list)
        return error_no_memory(error);
    *out_narrowing = (struct narrowing){.model = model, .as = as};
    out_narrowing->weights = calloc((size_t)list->count + 1, sizeof(struct weight_values));
    out_narrowing->ranked = calloc((size_t)list->count + 1, sizeof(struct weight_values *));
    if (!out_narrowing->weights || !out_narrowing->ranked) {
        narrowing_free(out_narrowing);
        return error_no_memory(error);
    }
    for (uint32_t i = 0; i < list->count; i++) {
        const struct scan *scan = list->items[i].scan;
        int64_t bytes = i < model->weights.count ? weight_bytes(model, &model->weights.items[i])
                                                 : dtype_bytes(scan->dtype, scan->elements);
        add_row(out_narrowing, list->items[i].value, scan, bytes, uses);
        struct weight_values *row = &out_narrowing->weights[i];
        row->recipe = row->judged ? effect_recipe(analysis->types, scan, &row->effect) : RECIPE_NONE;
    }
    qsort(out_narrowing->ranked, list->count, sizeof(struct weight_values *), compare_rows);
    return true;
}

bool narrowing_find_duplicates(struct analysis *analysis, struct narrowing *narrowing, oxa_error *error)
{
    return duplicates_find(analysis->model, analysis->scans, analysis->options.jobs, &narrowing->duplicates) ||
           error_no_memory(error);
}

void narrowing_free(struct narrowing *narrowing)
{
    free(narrowing->duplicates.by_weight);
    free(narrowing->weights);
    free(narrowing->ranked);
}
