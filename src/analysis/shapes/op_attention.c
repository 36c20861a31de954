/* Attention in its standard and fused forms, with their caches, and recurrent layers. */
#include "analysis/shapes/table.h"

/* A query, key or value, whichever way it is laid out. */
struct heads {
    struct dim count, length, size;
};

/* From [batch, length, count * size] or [batch, count, length, size], or [batch, length, count, parts, size]. */
static struct heads heads_of(struct shape shape, struct dim count)
{
    if (shape.rank == 4)
        return (struct heads){shape.dims[1], shape.dims[2], shape.dims[3]};
    if (shape.rank == 5)
        return (struct heads){shape.dims[2], shape.dims[1], shape.dims[4]};
    if (shape.rank == 3)
        return (struct heads){count, shape.dims[1], dim_divide(shape.dims[2], count)};
    return (struct heads){count, DIM_UNKNOWN, DIM_UNKNOWN};
}

static struct dim head_count(const struct step *step, const char *attribute)
{
    return dim_of(step_int(step, attribute, -1));
}

static struct dim with_past(const struct step *step, uint32_t slot, struct dim length)
{
    return step_has_input(step, slot) ? dim_add(step_dim(step, slot, -2), length) : length;
}

/* Outputs 1 to 3: the keys and values with their past, and the scores. */
static void set_caches(const struct step *step, struct heads query, struct heads key, struct dim value_size)
{
    struct dim batch = step_dim(step, 0, 0);
    step_set(step, 1, SHAPE_OF(batch, key.count, key.length, key.size));
    step_set(step, 2, SHAPE_OF(batch, key.count, key.length, value_size));
    step_set(step, 3, SHAPE_OF(batch, query.count, query.length, key.length));
}

void shape_attention(struct step *step)
{
    struct shape input = step_shape(step, 0);
    struct dim batch = shape_dim(input, 0);
    struct heads query = heads_of(input, head_count(step, "q_num_heads"));
    struct heads key = heads_of(step_shape(step, 1), head_count(step, "kv_num_heads"));
    struct heads value = heads_of(step_shape(step, 2), key.count);
    if (input.rank == 4)
        step_set(step, 0, SHAPE_OF(batch, query.count, query.length, value.size));
    else if (input.rank == 3)
        step_set(step, 0, SHAPE_OF(batch, query.length, dim_multiply(query.count, value.size)));
    key.length = with_past(step, 4, key.length);
    set_caches(step, query, key, value.size);
}

void shape_multi_head_attention(struct step *step)
{
    struct dim count = head_count(step, "num_heads");
    struct heads query = heads_of(step_shape(step, 0), count);
    struct heads key = step_has_input(step, 1) ? heads_of(step_shape(step, 1), count) : query;
    struct heads value = step_has_input(step, 2) ? heads_of(step_shape(step, 2), count) : key;
    step_set(step, 0, SHAPE_OF(step_dim(step, 0, 0), query.length, dim_multiply(count, value.size)));
    /* With its length in input 8, the past is a buffer that the present is written into. */
    bool shares_buffer = step_has_input(step, 8) && step_has_input(step, 6);
    key.length = shares_buffer ? step_dim(step, 6, 2) : with_past(step, 6, key.length);
    set_caches(step, query, key, value.size);
    if (shares_buffer)
        step_set(step, 3, SHAPE_OF(step_dim(step, 0, 0), count, query.length, DIM_UNKNOWN));
}

/* The cache is as long as input 6 says, or as the past if that is a larger buffer. */
void shape_group_query_attention(struct step *step)
{
    struct dim batch = step_dim(step, 0, 0);
    struct dim count = head_count(step, "num_heads");
    struct dim kv_count = head_count(step, "kv_num_heads");
    bool is_packed = !step_has_input(step, 1);
    struct heads query = heads_of(step_shape(step, 0), is_packed ? dim_add(count, dim_add(kv_count, kv_count)) : count);
    step_set(step, 0, SHAPE_OF(batch, query.length, dim_multiply(count, query.size)));
    struct dim total = element_to_dim(step_scalar(step, 6, ELEMENT_NOT_KNOWN));
    struct dim past = step_has_input(step, 3) ? step_dim(step, 3, 2) : dim_of(0);
    struct dim length = DIM_UNKNOWN;
    if (dim_is_known(total) && dim_is_known(past))
        length = total.size > past.size ? total : past;
    struct dim size = dim_best(step_dim(step, 3, 3), query.size);
    step_set(step, 1, SHAPE_OF(batch, kv_count, length, size));
    step_set(step, 2, SHAPE_OF(batch, kv_count, length, size));
    step_set(step, 3, SHAPE_OF(batch, count, query.length, total));
}

/* ONNX Runtime's Attention, which projects its input itself. The variant is the slot of the past. */
void shape_projected_attention(struct step *step)
{
    struct list sizes = step_list(step, "qkv_hidden_sizes", NO_INDEX);
    struct dim hidden =
        sizes.count > 0 ? element_to_dim(list_at(sizes, 2)) : dim_divide(step_dim(step, 1, 1), dim_of(3));
    struct dim batch = step_dim(step, 0, 0);
    struct dim length = step_dim(step, 0, 1);
    struct dim count = head_count(step, "num_heads");
    step_set(step, 0, SHAPE_OF(batch, length, hidden));
    uint32_t past = step->rule->variant;
    if (step_int(step, "past_present_share_buffer", 0) != 0)
        step_share(step, 1, step_shape(step, past));
    else
        step_set(step, 1, SHAPE_OF(dim_of(2), batch, count, with_past(step, past, length), dim_divide(hidden, count)));
}

void shape_linear_attention(struct step *step)
{
    struct dim batch = step_dim(step, 0, 0);
    struct heads query = heads_of(step_shape(step, 0), head_count(step, "q_num_heads"));
    struct heads value = heads_of(step_shape(step, 2), head_count(step, "kv_num_heads"));
    struct dim count = query.count.size > value.count.size ? query.count : value.count;
    step_set(step, 0, SHAPE_OF(batch, query.length, dim_multiply(count, value.size)));
    step_set(step, 1, SHAPE_OF(batch, value.count, query.size, value.size));
}

/* The variant is the axis of the recurrent weights that has the hidden size. */
void shape_recurrent(struct step *step)
{
    bool batch_first = step_int(step, "layout", 0) != 0;
    struct dim length = step_dim(step, 0, batch_first ? 1 : 0);
    struct dim batch = step_dim(step, 0, batch_first ? 0 : 1);
    struct dim directions = dim_of(step_string_is(step, "direction", "bidirectional") ? 2 : 1);
    struct dim hidden = dim_best(dim_of(step_int(step, "hidden_size", -1)), step_dim(step, 2, step->rule->variant));
    step_set(step, 0,
             batch_first ? SHAPE_OF(batch, length, directions, hidden) : SHAPE_OF(length, directions, batch, hidden));
    for (uint32_t slot = 1; slot <= 2; slot++)
        step_set(step, slot, batch_first ? SHAPE_OF(batch, directions, hidden) : SHAPE_OF(directions, batch, hidden));
}
