#include "analysis/size/footprint.h"

bool is_kv_cache_name(struct str name)
{
    static const char PREFIXES[][20] = {
        "past_key_values.", "present.", "past_key_", "past_value_", "present_key_", "present_value_",
    };
    for (size_t i = 0; i < COUNT_OF(PREFIXES); i++) {
        if (str_starts_with(name, PREFIXES[i]))
            return true;
    }
    return false;
}

static void add_tensor(struct interface_total *total, int64_t bytes)
{
    total->tensors++;
    if (bytes == SIZE_UNKNOWN)
        total->unsized++;
    else
        total->bytes = size_add(total->bytes, bytes);
}

bool interface_measure(const struct model *model, const struct shapes *shapes, enum role role,
                       struct interface_side *out_side)
{
    *out_side = (struct interface_side){0};
    const struct graph *graph = model_graph(model, MAIN_GRAPH);
    struct range operands = role == ROLE_INPUT ? graph->inputs : graph->outputs;
    bool *listed = calloc((size_t)model->values.count + 1, sizeof(*listed));
    bool ok = listed && VEC_RESERVE(&out_side->values, operands.count);
    for (uint32_t slot = 0; ok && slot < operands.count; slot++) {
        uint32_t value = model_operand(model, operands, slot);
        if (value == NO_INDEX || listed[value] || !(model_value(model, value)->roles & role))
            continue;
        listed[value] = true;
        out_side->values.items[out_side->values.count++] = value;
        add_tensor(&out_side->all, shapes_bytes(shapes, value));
        if (is_kv_cache_name(value_name(model, value)))
            add_tensor(&out_side->kv_cache, shapes_bytes(shapes, value));
    }
    free(listed);
    return ok;
}
