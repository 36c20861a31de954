#include "analysis/size/projection.h"

#include "base/printable.h"

enum {
    SMALLEST_BLOCK = 16,
    LARGEST_BLOCK = 1024
};

bool projection_goal_parse(struct str text, struct projection_goal *out_goal, oxa_error *error)
{
    *out_goal = (struct projection_goal){0};
    struct str name = {0};
    str_split(&text, ':', &name);
    if (!dtype_parse(name, &out_goal->dtype, error))
        return false;
    if (goal_quantizes(out_goal))
        out_goal->ops = quantizable_defaults();
    else if (dtype_info(out_goal->dtype)->kind != KIND_FLOAT)
        return error_set(error, OXA_INVALID_ARGUMENT, "weights convert to a float or an integer type, not to %s",
                         DTYPE_TEXT(out_goal->dtype));
    if (text.data && !goal_quantizes(out_goal))
        return error_set(error, OXA_INVALID_ARGUMENT, "a block size goes with an integer type, as in int4:32, not %s",
                         DTYPE_TEXT(out_goal->dtype));
    int64_t *block = &out_goal->block;
    if (text.data &&
        (!str_to_count(text, block) || *block < SMALLEST_BLOCK || *block > LARGEST_BLOCK || (*block & (*block - 1))))
        return error_set(error, OXA_INVALID_ARGUMENT, "the block size is '%s'; use a power of two from %d to %d",
                         SHOWN(text), SMALLEST_BLOCK, LARGEST_BLOCK);
    return true;
}

static enum weight_fate fate_of(const struct projection_goal *goal, const struct weight *weight, oxa_dtype dtype,
                                const struct value_uses *use)
{
    if (dtype_info(dtype)->kind != KIND_FLOAT)
        return FATE_NOT_FLOAT;
    if (dtype_info(dtype)->bits <= dtype_info(goal->dtype)->bits)
        return FATE_NOT_WIDER;
    if (!goal_quantizes(goal))
        return use->uses & USE_BIT(USE_FIXED_FLOAT) ? FATE_FIXED_TYPE : FATE_CONVERTED;
    if (!(use->uses & USE_BIT(USE_WEIGHT)))
        return FATE_OTHER_OPERAND;
    return weight->indices == NO_INDEX ? FATE_CONVERTED : FATE_SPARSE;
}

/* Adds a tensor that the conversion makes to the totals and to `kind`, and gives its bytes. */
static int64_t add_made(struct projection *projection, struct tensor_tally *kind, oxa_dtype dtype, int64_t elements,
                        int64_t bytes)
{
    totals_add(&projection->after, dtype, (struct tensor_tally){1, elements, bytes});
    tally_add(kind, (struct tensor_tally){1, elements, bytes});
    return bytes;
}

static int64_t quantize(struct projection *projection, const struct types *types, const struct stored *stored,
                        const struct value_uses *use)
{
    const struct projection_goal *goal = &projection->goal;
    int64_t elements = stored_elements(stored);
    if (elements <= 0)
        return add_made(projection, &projection->converted, goal->dtype, elements, elements);

    struct channel_split split = split_channels(stored->shape, use->layout);
    int64_t run_blocks = goal->block ? (split.depth - 1) / goal->block + 1 : 0;
    int64_t scales = goal->block ? split.runs * run_blocks : split.channels;
    int64_t value_bytes = dtype_bytes(goal->dtype, elements);
    int64_t zero_point_bytes = dtype_bytes(goal->dtype, scales);
    if (goal->block && types_op(types, use->consumers[USE_WEIGHT])->weight.whole_blocks) {
        value_bytes = size_multiply(scales, dtype_bytes(goal->dtype, goal->block));
        zero_point_bytes = size_multiply(split.runs, dtype_bytes(goal->dtype, run_blocks));
    }

    int64_t scale_bytes = dtype_bytes(stored->dtype, scales);
    int64_t bytes = add_made(projection, &projection->converted, goal->dtype, elements, value_bytes);
    bytes = size_add(bytes, add_made(projection, &projection->scales, stored->dtype, scales, scale_bytes));
    if (goal->zero_points)
        bytes = size_add(bytes, add_made(projection, &projection->zero_points, goal->dtype, scales, zero_point_bytes));
    return bytes;
}

static int64_t narrow(struct projection *projection, const struct model *model, const struct weight *weight)
{
    int64_t bytes = dtype_bytes(projection->goal.dtype, stored_elements(&model->stored.items[weight->data]));
    if (weight->indices != NO_INDEX)
        bytes = size_add(bytes, stored_bytes(&model->stored.items[weight->indices]));
    totals_add_weight(&projection->after, model, weight, projection->goal.dtype);
    tally_add(&projection->converted, (struct tensor_tally){1, weight_elements(model, weight), bytes});
    return bytes;
}

/* Gives its bytes afterwards. */
static int64_t project_weight(struct projection *projection, const struct types *types, const struct weight *weight,
                              const struct value_uses *use)
{
    const struct model *model = types->model;
    const struct stored *stored = &model->stored.items[weight->data];
    enum weight_fate fate = fate_of(&projection->goal, weight, stored->dtype, use);
    tally_add(&projection->by_fate[fate], weight_tally(model, weight));
    if (fate != FATE_CONVERTED) {
        totals_add_weight(&projection->after, model, weight, stored->dtype);
        return weight_bytes(model, weight);
    }
    return goal_quantizes(&projection->goal) ? quantize(projection, types, stored, use)
                                             : narrow(projection, model, weight);
}

bool projection_make(struct analysis *analysis, const struct projection_goal *goal, struct arena *arena,
                     struct projection *out_projection)
{
    const struct model *model = analysis->model;
    *out_projection = (struct projection){.goal = *goal};
    out_projection->bytes = ARENA_NEW(arena, int64_t, model->weights.count);
    const struct value_uses *uses = out_projection->bytes ? analysis_uses(analysis, goal->ops) : NULL;
    if (!uses)
        return false;
    for (uint32_t i = 0; i < model->weights.count; i++) {
        const struct weight *weight = &model->weights.items[i];
        out_projection->bytes[i] = project_weight(out_projection, analysis->types, weight, &uses[weight->value]);
    }
    return totals_finish(&out_projection->after);
}
