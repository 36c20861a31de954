#include "analysis/folding.h"

#include "ops/op.h"

bool folding_gives_weight(const bool *folded, const struct node_view *view, uint32_t value)
{
    const struct value *row = model_value(view->model, value);
    if (row->weight != NO_INDEX)
        return !weight_is_overridable(view->model, row);
    return row->producer != NO_INDEX && folded[instance_row(view->instance, row->producer)];
}

/* A quantizer is kept, for a device to fuse. */
static bool is_folded(const bool *folded, const struct node_view *view, bool knows_shapes)
{
    const struct op_info *op = view->op;
    if (!view->schema || op->is_quantizer || op->control || op->contents == CONTENTS_RANDOM)
        return false;
    for (uint32_t slot = 0; slot < view->node->inputs.count; slot++) {
        uint32_t input = view_input(view, slot);
        if (input != NO_INDEX && !folding_gives_weight(folded, view, input) &&
            !(knows_shapes && op->contents == CONTENTS_MEASURED && shape_is_static(view_shape(view, slot))))
            return false;
    }
    return true;
}

static bool *find_folded(struct analysis *analysis, bool knows_shapes)
{
    const struct types *types = analysis->types;
    bool *folded = calloc(types->rows + 1, sizeof *folded);
    for (uint32_t i = 0; folded && i < types->instances.count; i++) {
        const struct function_instance *instance = &types->instances.items[i];
        FOR_RANGE (position, instance->nodes) {
            struct node_view view = analysis_view(analysis, instance, types->order[position]);
            folded[instance_row(instance, view.index)] = is_folded(folded, &view, knows_shapes);
        }
    }
    return folded;
}

bool *folding_find(struct analysis *analysis)
{
    return find_folded(analysis, true);
}

bool *folding_find_from_weights(struct analysis *analysis)
{
    return find_folded(analysis, false);
}
