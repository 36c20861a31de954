#include "analysis/size/footprint.h"

#include "base/number_text.h"
#include "base/printable.h"

static void sort_weights(struct footprint *footprint)
{
    const struct model *model = footprint->model;
    for (uint32_t i = 0; i < model->weights.count; i++)
        footprint->arena.failed |=
            !VEC_PUSH(&footprint->largest, (struct sized_row){i, weight_bytes(model, &model->weights.items[i])});
    VEC_SORT(&footprint->largest, sized_rows_compare);
}

/* Passes over NULL. */
static void keep_warning(struct footprint *footprint, const char *text)
{
    footprint->arena.failed |= text && !VEC_PUSH(&footprint->warnings, text);
}
#define add_warning(footprint, ...) keep_warning(footprint, arena_printf(&(footprint)->arena, __VA_ARGS__))

/* Warns of the weights whose size is `mark`; false if there is none. */
static bool warn_of_weights(struct footprint *footprint, int64_t mark, const char *words)
{
    const struct model *model = footprint->model;
    int64_t count = 0;
    uint32_t first = 0;
    for (uint32_t i = 0; i < model->weights.count; i++) {
        struct tensor_tally tally = weight_tally(model, &model->weights.items[i]);
        if ((tally.elements == mark || tally.bytes == mark) && count++ == 0)
            first = model->weights.items[i].value;
    }
    const char *others = count > 1 ? arena_printf(&footprint->arena, " (and %s more)", COUNT_TEXT(count - 1)) : "";
    if (count > 0)
        add_warning(footprint, "the size of weight '%s'%s %s, so no total that holds it can be given",
                    SHOWN(value_name(model, first)), others, words);
    return count > 0;
}

static void warn_of_files(struct footprint *footprint)
{
    const struct model *model = footprint->model;
    for (uint32_t i = 0; i < model->data_files.count; i++) {
        const struct data_file *file = &model->data_files.items[i];
        if (file->state == DATA_FILE_OK)
            continue;
        struct sink fault = {0};
        data_file_fault_write(&fault, model, file);
        footprint->arena.failed |= fault.failure != 0;
        add_warning(footprint, "the bytes on disk leave out %s external file%s, %s %s",
                    COUNT_TEXT(footprint->external.unavailable), plural(footprint->external.unavailable),
                    footprint->external.unavailable > 1 ? "such as" : "namely", sink_contents(&fault).data);
        sink_free(&fault);
        return;
    }
}

static void warn_of_total(struct footprint *footprint, int64_t size, const char *what)
{
    if (size == SIZE_OVERFLOW)
        add_warning(footprint, "the size of %s overflows 2^63-1", what);
}

static bool gather_warnings(struct footprint *footprint)
{
    struct tensor_tally weights = footprint->weights.all;
    if (!warn_of_weights(footprint, SIZE_OVERFLOW, "overflows 2^63-1")) {
        warn_of_total(footprint, weights.elements == SIZE_OVERFLOW ? SIZE_OVERFLOW : weights.bytes, "all weights");
        if (weights.bytes != SIZE_OVERFLOW)
            warn_of_total(footprint, footprint->projection.after.all.bytes, "the converted weights");
    }
    warn_of_weights(footprint, SIZE_UNKNOWN, "is unknown (its dtype is, or a dimension is negative)");
    warn_of_files(footprint);
    warn_of_total(footprint, footprint->external.bytes, "the external files");
    warn_of_total(footprint, footprint->inputs.all.bytes, "the inputs");
    warn_of_total(footprint, footprint->outputs.all.bytes, "the outputs");
    warn_of_total(footprint, footprint->activations.peak_bytes, "the activations");
    keep_warning(footprint, footprint->analysis->shape_conflict);
    keep_warning(footprint, footprint->analysis->overruled_binding);
    return !footprint->arena.failed;
}

bool footprint_measure(struct analysis *analysis, const struct projection_goal *goal, struct footprint *out_footprint,
                       oxa_error *error)
{
    struct shapes *shapes = analysis_shapes(analysis);
    *out_footprint =
        (struct footprint){analysis, analysis->model, analysis->types, shapes, .is_projected = goal != NULL};
    if (!shapes || !activations_measure(shapes, &out_footprint->activations, error))
        return false;
    const struct model *model = analysis->model;
    sort_weights(out_footprint);
    if (totals_of_weights(model, &out_footprint->weights) && external_measure(model, &out_footprint->external) &&
        interface_measure(model, shapes, ROLE_INPUT, &out_footprint->inputs) &&
        interface_measure(model, shapes, ROLE_OUTPUT, &out_footprint->outputs) &&
        parameters_count(analysis, &out_footprint->parameters) &&
        (!goal || projection_make(analysis, goal, &out_footprint->arena, &out_footprint->projection)) &&
        gather_warnings(out_footprint))
        return true;
    footprint_free(out_footprint);
    return error_no_memory(error);
}

bool footprint_find_duplicates(struct footprint *footprint)
{
    struct analysis *analysis = footprint->analysis;
    if (!duplicates_find(footprint->model, NULL, analysis->options.jobs, &footprint->duplicates))
        return error_no_memory(analysis->error);
    uint32_t unread = footprint->duplicates.unread;
    if (unread)
        add_warning(footprint, "the search for copies leaves out %s weight%s that could not be read",
                    COUNT_TEXT(unread), plural(unread));
    return !footprint->arena.failed || error_no_memory(analysis->error);
}

void footprint_free(struct footprint *footprint)
{
    free(footprint->duplicates.by_weight);
    totals_free(&footprint->weights);
    VEC_FREE(&footprint->largest);
    VEC_FREE(&footprint->inputs.values);
    VEC_FREE(&footprint->outputs.values);
    activations_free(&footprint->activations);
    totals_free(&footprint->projection.after);
    VEC_FREE(&footprint->parameters.unquantized);
    VEC_FREE(&footprint->warnings);
    arena_free(&footprint->arena);
}
