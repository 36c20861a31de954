/* Attention in its standard and fused forms, with their caches, and what surrounds it in a transformer. */
#include <inttypes.h>

#include "ops/rule/attribute_rule.h"
#include "ops/rule/shape_rule.h"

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

static struct dim head_count(const struct node_view *view, const char *attribute)
{
    return dim_of(view_int(view, attribute, -1));
}

static struct dim with_past(const struct node_view *view, uint32_t slot, struct dim length)
{
    return view_has_input(view, slot) ? dim_add(view_dim(view, slot, -2), length) : length;
}

/* Outputs 1 to 3: the keys and values with their past, and the scores. */
static void set_caches(const struct node_view *view, struct heads query, struct heads key, struct dim value_size)
{
    struct dim batch = view_dim(view, 0, 0);
    view_set_shape(view, 1, SHAPE_OF(batch, key.count, key.length, key.size));
    view_set_shape(view, 2, SHAPE_OF(batch, key.count, key.length, value_size));
    view_set_shape(view, 3, SHAPE_OF(batch, query.count, query.length, key.length));
}

/* Of an input of rank 3, whose last axis holds all the heads. */
static void check_head_count(struct node_view *view, uint32_t slot, struct dim count)
{
    struct shape shape = view_shape(view, slot);
    if (shape.rank == 3 && count.size > 0 && shape.dims[2].size % count.size > 0)
        view_fail(view, "a hidden size of %" PRId64 " does not divide into %" PRId64 " heads", shape.dims[2].size,
                  count.size);
}

static void check_heads(struct node_view *view, struct heads query, struct heads key)
{
    for (uint32_t slot = 0; slot < 3; slot++)
        check_head_count(view, slot, slot ? key.count : query.count);
    if (key.count.size > 0 && query.count.size % key.count.size > 0)
        view_fail(view, "its %" PRId64 " query heads are no multiple of its %" PRId64 " key heads", query.count.size,
                  key.count.size);
}

static void check_keys_and_values(struct node_view *view, struct heads query, struct heads key, struct heads value)
{
    struct shape queries = view_shape(view, 0);
    struct shape keys = view_shape(view, 1);
    struct shape values = view_shape(view, 2);
    if (dim_differs(dim_of(queries.rank), dim_of(keys.rank)) || (keys.rank == 4 && dim_differs(query.size, key.size)) ||
        dim_differs(shape_dim(queries, 0), shape_dim(keys, 0)))
        view_fail_shapes(view, "its queries and its keys do not fit together", queries, keys);
    if (dim_differs(dim_of(keys.rank), dim_of(values.rank)) || dim_differs(key.count, value.count) ||
        dim_differs(key.length, value.length) || dim_differs(shape_dim(keys, 0), shape_dim(values, 0)))
        view_fail_shapes(view, "its keys and its values do not fit together", keys, values);
}

static void check_mask(struct node_view *view, struct dim keys)
{
    struct dim length = view_dim(view, 3, -1);
    if (!dim_differs(length, keys))
        return;
    if (length.size > keys.size)
        view_fail(view, "its mask covers %" PRId64 " keys, and it has %" PRId64, length.size, keys.size);
    else if (view->faults)
        view_fault(view, FAULT_SHORT_MASK, NO_INDEX, "extend the mask's last axis to cover every key",
                   "has a mask for %" PRId64 " of its %" PRId64 " keys, which the target does not extend", length.size,
                   keys.size);
}

static void shape_attention(struct node_view *view)
{
    struct shape input = view_shape(view, 0);
    if (input.rank == 3 && (view_int(view, "q_num_heads", 0) <= 0 || view_int(view, "kv_num_heads", 0) <= 0))
        view_fail(view, "inputs of rank 3 need a positive q_num_heads and kv_num_heads");
    struct dim batch = shape_dim(input, 0);
    struct heads query = heads_of(input, head_count(view, "q_num_heads"));
    struct heads key = heads_of(view_shape(view, 1), head_count(view, "kv_num_heads"));
    struct heads value = heads_of(view_shape(view, 2), key.count);
    if (input.rank == 4)
        view_set_shape(view, 0, SHAPE_OF(batch, query.count, query.length, value.size));
    else if (input.rank == 3)
        view_set_shape(view, 0, SHAPE_OF(batch, query.length, dim_multiply(query.count, value.size)));
    view->loads = !view->failed;
    check_heads(view, query, key);
    check_keys_and_values(view, query, key, value);
    key.length = with_past(view, 4, key.length);
    set_caches(view, query, key, value.size);
    check_mask(view, key.length);
}

/* Inputs 1 and 2 hold a cosine and a sine for each pair of the elements of a head that it rotates. */
static void shape_rotary_embedding(struct node_view *view)
{
    shape_same(view);
    if (view_shape(view, 0).rank == 3 && view_int(view, "num_heads", 0) <= 0) {
        view_fail(view, "an input of rank 3 needs a positive num_heads");
        return;
    }
    view->loads = true;
    struct heads heads = heads_of(view_shape(view, 0), head_count(view, "num_heads"));
    check_head_count(view, 0, heads.count);
    int64_t rotated = view_int(view, "rotary_embedding_dim", 0);
    if (dim_is_known(heads.size) && rotated > heads.size.size)
        view_fail(view, "it rotates %" PRId64 " elements of a head of %" PRId64, rotated, heads.size.size);
    rotated = rotated > 0 ? rotated : heads.size.size;
    struct dim pairs = view_dim(view, 1, -1);
    if (rotated >= 0 && dim_differs(pairs, dim_of(rotated / 2)))
        view_fail(view, "its caches hold %" PRId64 " angles for %" PRId64 " rotated elements", pairs.size, rotated);
}

static void shape_multi_head_attention(struct node_view *view)
{
    struct dim count = head_count(view, "num_heads");
    struct heads query = heads_of(view_shape(view, 0), count);
    struct heads key = view_has_input(view, 1) ? heads_of(view_shape(view, 1), count) : query;
    struct heads value = view_has_input(view, 2) ? heads_of(view_shape(view, 2), count) : key;
    view_set_shape(view, 0, SHAPE_OF(view_dim(view, 0, 0), query.length, dim_multiply(count, value.size)));
    /* With its length in input 8, the past is a buffer that the present is written into. */
    bool shares_buffer = view_has_input(view, 8) && view_has_input(view, 6);
    key.length = shares_buffer ? view_dim(view, 6, 2) : with_past(view, 6, key.length);
    set_caches(view, query, key, value.size);
    if (shares_buffer)
        view_set_shape(view, 3, SHAPE_OF(view_dim(view, 0, 0), count, query.length, DIM_UNKNOWN));
}

/* The cache is as long as input 6 says, or as the past if that is a larger buffer. */
static void shape_group_query_attention(struct node_view *view)
{
    struct dim batch = view_dim(view, 0, 0);
    struct dim count = head_count(view, "num_heads");
    struct dim kv_count = head_count(view, "kv_num_heads");
    bool is_packed = !view_has_input(view, 1);
    struct heads query = heads_of(view_shape(view, 0), is_packed ? dim_add(count, dim_add(kv_count, kv_count)) : count);
    view_set_shape(view, 0, SHAPE_OF(batch, query.length, dim_multiply(count, query.size)));
    struct dim total = element_to_dim(view_scalar(view, 6, ELEMENT_NOT_KNOWN));
    struct dim positions = view_int(view, "do_rotary", 0) != 0 ? view_dim(view, 7, 0) : DIM_UNKNOWN;
    if (dim_is_known(positions) && total.size > positions.size) {
        view_fail(view, "its cos_cache has %" PRId64 " positions for %" PRId64 " tokens", positions.size, total.size);
        view->loads = true;
    }
    struct dim past = view_has_input(view, 3) ? view_dim(view, 3, 2) : dim_of(0);
    struct dim length = DIM_UNKNOWN;
    if (dim_is_known(total) && dim_is_known(past))
        length = total.size > past.size ? total : past;
    struct dim size = dim_best(view_dim(view, 3, 3), query.size);
    view_set_shape(view, 1, SHAPE_OF(batch, kv_count, length, size));
    view_set_shape(view, 2, SHAPE_OF(batch, kv_count, length, size));
    view_set_shape(view, 3, SHAPE_OF(batch, count, query.length, total));
}

/* ONNX Runtime's Attention, which projects its input itself. */
static void projected_attention(struct node_view *view, uint32_t past)
{
    struct number_list sizes = view_list(view, "qkv_hidden_sizes", NO_INDEX);
    struct dim hidden =
        sizes.count > 0 ? element_to_dim(list_at(sizes, 2)) : dim_divide(view_dim(view, 1, 1), dim_of(3));
    struct dim batch = view_dim(view, 0, 0);
    struct dim length = view_dim(view, 0, 1);
    struct dim count = head_count(view, "num_heads");
    view_set_shape(view, 0, SHAPE_OF(batch, length, hidden));
    if (view_int(view, "past_present_share_buffer", 0) != 0)
        view_share_shape(view, 1, view_shape(view, past));
    else
        view_set_shape(view, 1,
                       SHAPE_OF(dim_of(2), batch, count, with_past(view, past, length), dim_divide(hidden, count)));
}

static void shape_projected_attention(struct node_view *view)
{
    projected_attention(view, 4);
}

static void shape_quantized_attention(struct node_view *view)
{
    projected_attention(view, 8);
}

static void shape_linear_attention(struct node_view *view)
{
    struct dim batch = view_dim(view, 0, 0);
    struct heads query = heads_of(view_shape(view, 0), head_count(view, "q_num_heads"));
    struct heads value = heads_of(view_shape(view, 2), head_count(view, "kv_num_heads"));
    struct dim count = query.count.size > value.count.size ? query.count : value.count;
    view_set_shape(view, 0, SHAPE_OF(batch, query.length, dim_multiply(count, value.size)));
    view_set_shape(view, 1, SHAPE_OF(batch, value.count, query.size, value.size));
}

static void check_projected_attention(struct node_view *view)
{
    view_check_length(view, "qkv_hidden_sizes", 3, "the sizes of the query, the key and the value");
}

static struct scratch scores(const struct node_view *view, enum scratch_kind kind, struct heads query, struct dim keys)
{
    return (struct scratch){kind, .elements =
                                      shape_elements(SHAPE_OF(view_dim(view, 0, 0), query.count, query.length, keys))};
}

static struct scratch attention_scores(const struct node_view *view)
{
    struct heads query = heads_of(view_shape(view, 0), head_count(view, "q_num_heads"));
    return scores(view, SCRATCH_SCORES, query, with_past(view, 4, heads_of(view_shape(view, 1), DIM_UNKNOWN).length));
}

static struct scratch self_scores(const struct node_view *view, uint32_t past)
{
    struct heads query = heads_of(view_shape(view, 0), head_count(view, "num_heads"));
    return scores(view, SCRATCH_SCORES, query, with_past(view, past, query.length));
}

static struct scratch projected_scores(const struct node_view *view)
{
    return self_scores(view, 4);
}

static struct scratch quantized_scores(const struct node_view *view)
{
    return self_scores(view, 8);
}

static struct scratch multi_head_scores(const struct node_view *view)
{
    struct heads query = heads_of(view_shape(view, 0), head_count(view, "num_heads"));
    struct heads key = view_has_input(view, 1) ? heads_of(view_shape(view, 1), query.count) : query;
    bool is_plain = !view_has_input(view, 4) && !view_has_input(view, 5) && !view_has_input(view, 6) &&
                    view_output(view, 1) == NO_INDEX && view_int(view, "unidirectional", 0) == 0;
    return scores(view, is_plain ? SCRATCH_PLAIN_SCORES : SCRATCH_SCORES, query, with_past(view, 6, key.length));
}

/* Each query has a row as long as the cache. */
static struct scratch group_query_scores(const struct node_view *view)
{
    struct heads query = {head_count(view, "num_heads"), view_dim(view, 0, 1), DIM_UNKNOWN};
    bool is_plain = view_dtype(view, view_input(view, 0)) == OXA_FLOAT32 && !view_has_input(view, 11) &&
                    view_int(view, "smooth_softmax", 0) != 1 && view_output(view, 3) == NO_INDEX &&
                    attribute_float(view->model, view_attribute(view, "softcap"), 0) == 0;
    return scores(view, is_plain ? SCRATCH_GROUP_SCORES : SCRATCH_SCORES, query,
                  shape_dim(view_abstract(view, view_output(view, 1), false)->shape, 2));
}

static int64_t expert_elements(const struct node_view *view, int64_t bytes)
{
    return packed_elements(bytes, view_int(view, "expert_weight_bits", 4));
}

const struct op_info ATTENTION_OPS[] = {
    {"Attention", ONNX, .shape = shape_attention, .scratch = attention_scores},
    {"Attention", MICROSOFT, .shape = shape_projected_attention, .needs = "$0:3 $1:2 $2:1 $1[0]~$0[2] $2[0]~$1[1]",
     .check = check_projected_attention, ATTRIBUTES(POSITIVE("num_heads")), .weight = {IN(1), .layout = CHANNELS_LAST},
     .scratch = projected_scores},
    {"QAttention", MICROSOFT, .shape = shape_quantized_attention, .scales = IN(3) | IN(4), .zero_points = IN(6) | IN(7),
     .quantized_weights = IN(1), .scratch = quantized_scores},
    {"MultiHeadAttention", MICROSOFT, .type = {type_by_attribute, .like = IN(0), .first_output = 3},
     .shape = shape_multi_head_attention, .scratch = multi_head_scores},
    {"DecoderMaskedMultiHeadAttention", MICROSOFT, .type = {type_by_attribute, .like = IN(0), .first_output = 3}},
    {"GroupQueryAttention", MICROSOFT, .type = {type_by_attribute, .like = IN(0), .first_output = 1},
     .shape = shape_group_query_attention, .sizes = IN(6), .angles = IN(7) | IN(8), .scratch = group_query_scores},
    {"LinearAttention", ONNX | MICROSOFT, .type = {type_by_attribute, .like = IN(0), .first_output = 1},
     .shape = shape_linear_attention},
    {"LongformerAttention MoE", MICROSOFT, .shape = shape_same},
    {"QMoE", MICROSOFT, .shape = shape_same, .quantized_weights = IN(2) | IN(5) | IN(8), .unpacked = expert_elements},
    {"RotaryEmbedding", ONNX, .shape = shape_rotary_embedding, .angles = IN(1) | IN(2),
     ATTRIBUTES(BETWEEN("rotary_embedding_dim", 0, INT32_MAX))},
    {"RotaryEmbedding", MICROSOFT, .shape = shape_same, .angles = IN(2) | IN(3)},
    {"GemmaRotaryEmbedding", MICROSOFT, PATTERN("$1; $3")},
    {"RelativePositionBias", MICROSOFT, PATTERN("1 $0[1] #1 #2"), .sizes = IN(1) | IN(2)},
    {"NGramRepeatBlock", MICROSOFT, PATTERN("$1")},
    {"BeamSearch WhisperBeamSearch", MICROSOFT, .type = {type_by_attribute, .dtype = OXA_FLOAT32, .first_output = 1}},
    {0},
};
