#include "ops/passes/cleaned.h"

enum {
    LONGEST_CAST_CHAIN = 4
};

static const char *const OP_NAMES[KNOWN_OP_COUNT] = {
    [OP_ADD] = "Add",
    [OP_AVERAGE_POOL] = "AveragePool",
    [OP_CAST] = "Cast",
    [OP_CAST_LIKE] = "CastLike",
    [OP_CLIP] = "Clip",
    [OP_DEQUANTIZE_LINEAR] = "DequantizeLinear",
    [OP_DIV] = "Div",
    [OP_DROPOUT] = "Dropout",
    [OP_IDENTITY] = "Identity",
    [OP_MATMUL] = "MatMul",
    [OP_MATMUL_INTEGER] = "MatMulInteger",
    [OP_MAX_POOL] = "MaxPool",
    [OP_MUL] = "Mul",
    [OP_PAD] = "Pad",
    [OP_POW] = "Pow",
    [OP_QUANTIZE_LINEAR] = "QuantizeLinear",
    [OP_REDUCE_MEAN] = "ReduceMean",
    [OP_RELU] = "Relu",
    [OP_SIGMOID] = "Sigmoid",
    [OP_SQRT] = "Sqrt",
    [OP_SUB] = "Sub",
};

struct cleaned_graph cleaned_open(const struct types *types, struct value_source *source)
{
    struct cleaned_graph graph = {.types = types, .source = source, .op_names[OP_OTHER] = NO_INDEX};
    for (enum known_op op = OP_OTHER + 1; op < KNOWN_OP_COUNT; op++)
        graph.op_names[op] = intern_find(&types->model->names, str_from(OP_NAMES[op]));
    return graph;
}

bool cleaned_build(struct cleaned_graph *graph, struct widening widening)
{
    return cleaned_flatten(graph, widening) && cleaned_rewrite(graph);
}

void cleaned_free(struct cleaned_graph *graph)
{
    VEC_FREE(&graph->scopes);
    VEC_FREE(&graph->tensors);
    VEC_FREE(&graph->nodes);
    VEC_FREE(&graph->operands);
}

enum known_op cleaned_op_of(const struct cleaned_graph *graph, const struct node *node)
{
    for (enum known_op op = OP_OTHER + 1; op < KNOWN_OP_COUNT; op++)
        if (graph->op_names[op] == node->op)
            return node->domain == graph->types->model->default_domain ? op : OP_OTHER;
    return OP_OTHER;
}

struct node_view cleaned_view(const struct cleaned_graph *graph, const struct cleaned_node *node)
{
    struct node_view view = view_of(graph->types, &graph->types->instances.items[node->instance], node->index);
    view.source = graph->source;
    return view;
}

static struct cleaned_tensor *operand_at(const struct cleaned_graph *graph, struct range operands, uint32_t slot)
{
    uint32_t tensor = slot < operands.count ? graph->operands.items[operands.first + slot] : NO_INDEX;
    return tensor == NO_INDEX ? NULL : &graph->tensors.items[tensor];
}

struct cleaned_tensor *cleaned_input(const struct cleaned_graph *graph, const struct cleaned_node *node, uint32_t slot)
{
    return node ? operand_at(graph, node->inputs, slot) : NULL;
}

struct cleaned_tensor *cleaned_output(const struct cleaned_graph *graph, const struct cleaned_node *node, uint32_t slot)
{
    return node ? operand_at(graph, node->outputs, slot) : NULL;
}

struct cleaned_tensor *cleaned_other_input(const struct cleaned_graph *graph, const struct cleaned_node *node,
                                           const struct cleaned_tensor *one)
{
    return cleaned_input(graph, node, cleaned_input(graph, node, 0) == one);
}

struct cleaned_node *cleaned_producer(const struct cleaned_graph *graph, const struct cleaned_node *node, uint32_t slot)
{
    const struct cleaned_tensor *input = cleaned_input(graph, node, slot);
    bool is_computed = input && input->producer != NO_INDEX && input->scope == node->scope;
    return is_computed ? &graph->nodes.items[input->producer] : NULL;
}

struct cleaned_node *cleaned_only_reader(const struct cleaned_graph *graph, const struct cleaned_node *node)
{
    const struct cleaned_tensor *output = cleaned_output(graph, node, 0);
    bool has_one = output && output->uses == 1 && !output->is_output && !output->is_captured;
    return has_one ? &graph->nodes.items[output->reader] : NULL;
}

oxa_dtype cleaned_dtype(const struct cleaned_graph *graph, const struct cleaned_tensor *tensor)
{
    const struct types *types = graph->types;
    type_id type = tensor ? instance_type(types, &types->instances.items[tensor->instance], tensor->value) : 0;
    return type < DTYPE_COUNT ? (oxa_dtype)type : OXA_UNDEFINED;
}

const struct abstract_value *cleaned_abstract(const struct cleaned_graph *graph, const struct cleaned_tensor *tensor,
                                              bool with_contents)
{
    if (!tensor)
        return &UNKNOWN_VALUE;
    return graph->source->find(graph->source, &graph->types->instances.items[tensor->instance], tensor->value,
                               with_contents);
}

struct shape cleaned_shape(const struct cleaned_graph *graph, const struct cleaned_tensor *tensor)
{
    return cleaned_abstract(graph, tensor, false)->shape;
}

bool cleaned_is_number(const struct cleaned_graph *graph, const struct cleaned_tensor *tensor, double number)
{
    if (!tensor || !tensor->is_constant || shape_elements(cleaned_shape(graph, tensor)) != 1)
        return false;
    struct element element = abstract_scalar(cleaned_abstract(graph, tensor, true));
    return element_is_known(element) && element_to_real(element) == number;
}

struct cleaned_tensor *cleaned_neutral_operand(const struct cleaned_graph *graph, const struct cleaned_node *node)
{
    struct cleaned_tensor *left = cleaned_input(graph, node, 0);
    struct cleaned_tensor *right = cleaned_input(graph, node, 1);
    if (!left || !right || left->is_constant == right->is_constant)
        return NULL;
    bool commutes = node->op == OP_ADD || node->op == OP_MUL;
    if (!commutes && !(right->is_constant && (node->op == OP_SUB || node->op == OP_DIV)))
        return NULL;
    struct cleaned_tensor *constant = left->is_constant ? left : right;
    int32_t rank = cleaned_shape(graph, constant).rank;
    return rank >= 0 && rank <= cleaned_shape(graph, left->is_constant ? right : left).rank ? constant : NULL;
}

static bool means_last_axis(const struct cleaned_graph *graph, const struct cleaned_node *mean)
{
    const struct cleaned_tensor *input = cleaned_input(graph, mean, 1);
    if (input && !input->is_constant)
        return false;
    struct node_view view = cleaned_view(graph, mean);
    struct number_list axes = view_list(&view, "axes", 1);
    int32_t rank = view_shape(&view, 0).rank;
    return axes.count == 1 &&
           (element_is(list_at(axes, 0), -1) || (rank > 1 && element_is(list_at(axes, 0), rank - 1)));
}

static struct cleaned_tensor *input_of_rank_1(const struct cleaned_graph *graph, const struct cleaned_node *node)
{
    for (uint32_t slot = 2; slot-- > 0;)
        if (cleaned_shape(graph, cleaned_input(graph, node, slot)).rank == 1)
            return cleaned_input(graph, node, slot);
    return NULL;
}

bool cleaned_is_cast(const struct cleaned_node *node)
{
    return node && (node->op == OP_CAST || node->op == OP_CAST_LIKE);
}

static bool changes_precision(const struct cleaned_graph *graph, const struct cleaned_node *node)
{
    const dtype_set both = dtype_bit(OXA_FLOAT16) | dtype_bit(OXA_FLOAT32);
    return cleaned_is_cast(node) && dtype_in(both, cleaned_dtype(graph, cleaned_input(graph, node, 0))) &&
           dtype_in(both, cleaned_dtype(graph, cleaned_output(graph, node, 0)));
}

/* The node with this operator that `node` feeds only, through at most `casts` between float16 and float32. A
 * way from float32 to float32 through float16 rounds, so the runtime keeps it. */
static struct cleaned_node *next_step(const struct cleaned_graph *graph, const struct cleaned_node *node,
                                      enum known_op op, int casts)
{
    struct cleaned_node *next = cleaned_only_reader(graph, node);
    oxa_dtype first = cleaned_dtype(graph, cleaned_output(graph, node, 0));
    oxa_dtype last = first;
    bool narrows = false;
    for (; casts > 0 && changes_precision(graph, next); casts--) {
        last = cleaned_dtype(graph, cleaned_output(graph, next, 0));
        narrows |= last == OXA_FLOAT16;
        next = cleaned_only_reader(graph, next);
    }
    return narrows && first == OXA_FLOAT32 && last == OXA_FLOAT32 ? NULL : cleaned_if_op(next, op);
}

static const struct cleaned_tensor *before_casts(const struct cleaned_graph *graph, const struct cleaned_node *node,
                                                 int casts)
{
    while (casts-- > 0 && changes_precision(graph, cleaned_producer(graph, node, 0)))
        node = cleaned_producer(graph, node, 0);
    return cleaned_input(graph, node, 0);
}

static void find_layer_norm(const struct cleaned_graph *graph, struct spelled_norm *norm)
{
    struct cleaned_node *sub = cleaned_if_op(cleaned_producer(graph, norm->pow, 0), OP_SUB);
    struct cleaned_node *mean = cleaned_if_op(cleaned_producer(graph, sub, 1), OP_REDUCE_MEAN);
    struct cleaned_node *add = cleaned_feeds_only(graph, norm->mul, OP_ADD);
    if (!mean || !add || cleaned_only_reader(graph, mean) != sub || norm->x->uses != 2 || norm->x->is_output ||
        norm->x->is_captured || cleaned_input(graph, mean, 0) != cleaned_input(graph, sub, 0) ||
        !means_last_axis(graph, mean) || !input_of_rank_1(graph, add))
        return;
    norm->first_mean = mean;
    norm->sub = sub;
    norm->bias_add = add;
    const struct cleaned_tensor *input = cleaned_input(graph, sub, 0);
    struct cleaned_node *cast = cleaned_if_op(cleaned_producer(graph, sub, 0), OP_CAST);
    norm->leading_cast = input && input->uses == 2 && !input->is_output && !input->is_captured ? cast : NULL;
    norm->input = norm->leading_cast ? cleaned_input(graph, cast, 0) : input;
}

bool cleaned_norm_at(const struct cleaned_graph *graph, struct cleaned_node *pow, enum norm_casts casts,
                     struct spelled_norm *out_norm)
{
    if (pow->op != OP_POW)
        return false;
    int between = casts == CASTS_ANYWHERE ? LONGEST_CAST_CHAIN : 0;
    struct spelled_norm norm = {pow, .x = cleaned_input(graph, pow, 0), .exponent = cleaned_input(graph, pow, 1)};
    norm.mean = next_step(graph, pow, OP_REDUCE_MEAN, between);
    norm.add = next_step(graph, norm.mean, OP_ADD, between);
    norm.sqrt = next_step(graph, norm.add, OP_SQRT, between);
    norm.div = next_step(graph, norm.sqrt, OP_DIV, between);
    norm.mul = next_step(graph, norm.div, OP_MUL, casts == CAST_BEFORE_SCALE ? 1 : between);
    if (!norm.mul || !norm.x || !norm.exponent ||
        before_casts(graph, norm.div, between) != before_casts(graph, pow, between) ||
        !means_last_axis(graph, norm.mean))
        return false;
    norm.scale = input_of_rank_1(graph, norm.mul);
    find_layer_norm(graph, &norm);
    *out_norm = norm;
    return norm.scale != NULL;
}
