#include "analysis/shapes/activations.h"

#include "analysis/shapes/liveness.h"

int sized_rows_compare(const void *left, const void *right)
{
    const struct sized_row *a = left;
    const struct sized_row *b = right;
    int order = size_rank(a->bytes, b->bytes);
    return order ? order : COMPARE(a->row, b->row);
}

static bool list_alive(const struct shapes *shapes, uint32_t position, struct activations *activations)
{
    VEC(struct sized_row) alive = {0};
    bool ok = true;
    FOR_RANGE (value, model_graph(shapes->model, MAIN_GRAPH)->values) {
        struct range span = liveness_span(shapes, value);
        if (position >= span.first && position - span.first < span.count)
            ok = ok && VEC_PUSH(&alive, (struct sized_row){value, shapes->latest_bytes[value]});
    }
    VEC_SORT(&alive, sized_rows_compare);
    for (uint32_t index = 0; index < alive.count; index++)
        ok = ok && VEC_PUSH(&activations->at_peak, alive.items[index].row);
    VEC_FREE(&alive);
    return ok;
}

static bool read_profile(const struct shapes *shapes, const int64_t *profile, struct activations *activations)
{
    struct range nodes = model_graph(shapes->model, MAIN_GRAPH)->nodes;
    FOR_RANGE (position, nodes)
        if (!VEC_PUSH(&activations->live, (struct sized_row){shapes->order[position], profile[position - nodes.first]}))
            return false;
    uint32_t peak = liveness_top(profile, nodes.count);
    activations->peak_bytes = profile[peak];
    activations->peak_node = nodes.count > 0 ? shapes->order[nodes.first + peak] : NO_INDEX;
    return list_alive(shapes, nodes.first + peak, activations);
}

bool activations_measure(struct shapes *shapes, struct activations *out_activations, oxa_error *error)
{
    *out_activations = (struct activations){.peak_node = NO_INDEX};
    int64_t *profile = liveness_prepare(shapes) ? liveness_profile(shapes, MAIN_GRAPH) : NULL;
    bool ok = profile && read_profile(shapes, profile, out_activations);
    for (uint32_t value = 0; ok && value < shapes->model->values.count; value++) {
        const struct shape_bounds *bounds = shapes_bounds(shapes, value);
        if (bounds->runs && bounds->unsized && liveness_span(shapes, value).count > 0)
            out_activations->unsized++;
    }
    free(profile);
    if (!ok)
        activations_free(out_activations);
    return ok || error_no_memory(error);
}

void activations_free(struct activations *activations)
{
    VEC_FREE(&activations->live);
    VEC_FREE(&activations->at_peak);
}
