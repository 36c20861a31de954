/* The steps of the clean-up that need to know a tensor's readers, and then the runtime's choice of the nodes that run
 * in float32. */
#include "ops/passes/cleaned.h"

static void count_uses(struct cleaned_graph *graph)
{
    for (uint32_t index = 0; index < graph->tensors.count; index++)
        graph->tensors.items[index].uses = graph->tensors.items[index].widened_uses = 0;
    for (uint32_t index = 0; index < graph->nodes.count; index++) {
        const struct cleaned_node *node = &graph->nodes.items[index];
        for (uint32_t slot = 0; slot < node->inputs.count && !node->is_removed; slot++) {
            struct cleaned_tensor *input = cleaned_input(graph, node, slot);
            if (input && input->scope != node->scope) {
                input->is_captured |= !graph->scopes.items[node->scope].is_untaken;
            } else if (input) {
                input->uses++;
                input->widened_uses += node->is_widened;
                input->reader = index;
            }
        }
    }
}

static bool set_inputs(struct cleaned_graph *graph, struct cleaned_node *node,
                       const struct cleaned_tensor *const *inputs, uint32_t count)
{
    node->inputs = (struct range){graph->operands.count, 0};
    for (; node->inputs.count < count; node->inputs.count++) {
        const struct cleaned_tensor *input = inputs[node->inputs.count];
        if (!VEC_PUSH(&graph->operands, input ? (uint32_t)(input - graph->tensors.items) : NO_INDEX))
            return false;
    }
    return true;
}

/* a * (1 / b) */
static bool fuse_reciprocal(struct cleaned_graph *graph, struct cleaned_node *div)
{
    struct cleaned_node *mul = cleaned_feeds_only(graph, cleaned_if_op(div, OP_DIV), OP_MUL);
    if (!mul || !cleaned_is_number(graph, cleaned_input(graph, div, 0), 1))
        return true;
    const struct cleaned_tensor *inputs[] = {cleaned_other_input(graph, mul, cleaned_output(graph, div, 0)),
                                             cleaned_input(graph, div, 1)};
    div->is_removed = true;
    mul->op = OP_DIV;
    return set_inputs(graph, mul, inputs, COUNT_OF(inputs));
}

/* In other dtypes the pair stays, for the pattern relu-clip to find. */
static bool fuse_relu(struct cleaned_graph *graph, struct cleaned_node *relu)
{
    const struct cleaned_node *clip = cleaned_feeds_only(graph, cleaned_if_op(relu, OP_RELU), OP_CLIP);
    const struct cleaned_tensor *minimum = cleaned_input(graph, clip, 1);
    if (clip && cleaned_input(graph, clip, 0) == cleaned_output(graph, relu, 0) && (!minimum || minimum->is_constant) &&
        cleaned_dtype(graph, cleaned_input(graph, relu, 0)) == OXA_FLOAT16) {
        graph->operands.items[clip->inputs.first] = graph->operands.items[relu->inputs.first];
        relu->is_removed = true;
    }
    return true;
}

/* LayerNormalization has a float16 kernel. A norm with Casts of its own stays, for the patterns to find. */
static bool fuse_layer_norm(struct cleaned_graph *graph, struct cleaned_node *pow)
{
    struct spelled_norm norm;
    if (!cleaned_norm_at(graph, pow, NO_CASTS, &norm) || !norm.bias_add ||
        cleaned_dtype(graph, norm.input) != cleaned_dtype(graph, norm.scale))
        return true;
    const struct cleaned_tensor *inputs[] = {
        cleaned_input(graph, norm.sub, 0), norm.scale,
        cleaned_other_input(graph, norm.bias_add, cleaned_output(graph, norm.mul, 0))};
    struct cleaned_node *parts[] = {norm.first_mean, norm.sub, pow, norm.mean, norm.add, norm.sqrt, norm.div, norm.mul};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        parts[i]->is_removed = true;
    norm.bias_add->op = OP_OTHER;
    norm.bias_add->is_widened = false;
    return set_inputs(graph, norm.bias_add, inputs, COUNT_OF(inputs));
}

/* The runtime replaces a CastLike with a Cast, which has one input and a float16 kernel. */
static bool expand_cast_like(struct cleaned_graph *graph, struct cleaned_node *node)
{
    (void)graph;
    if (node->op == OP_CAST_LIKE) {
        node->inputs = range_cut(node->inputs, 1);
        node->is_widened = false;
    }
    return true;
}

static bool rewrite_each(struct cleaned_graph *graph, bool (*rewrite)(struct cleaned_graph *, struct cleaned_node *))
{
    for (uint32_t index = 0; index < graph->nodes.count; index++)
        if (!graph->nodes.items[index].is_removed && !rewrite(graph, &graph->nodes.items[index]))
            return false;
    count_uses(graph);
    return true;
}

/* Of a variadic input, the runtime looks at the first tensor alone. */
static bool inputs_are_widened(const struct cleaned_graph *graph, const struct cleaned_node *node)
{
    const struct schema *schema = types_schema(graph->types, node->index);
    bool has_producer = false;
    bool reads_float16 = false;
    for (uint32_t slot = 0; slot < node->inputs.count; slot++) {
        const struct cleaned_node *producer = cleaned_producer(graph, node, slot);
        bool is_variadic = schema && slot >= schema->input_count && schema_input(schema, slot) &&
                           schema_input(schema, slot)->option == FORMAL_VARIADIC;
        has_producer |= producer != NULL;
        if (is_variadic || cleaned_dtype(graph, cleaned_input(graph, node, slot)) != OXA_FLOAT16)
            continue;
        if (producer && !producer->is_widened)
            return false;
        reads_float16 = true;
    }
    return has_producer && reads_float16;
}

static bool outputs_are_widened(const struct cleaned_graph *graph, const struct cleaned_node *node)
{
    bool gives_float16 = false;
    for (uint32_t slot = 0; slot < node->outputs.count; slot++) {
        const struct cleaned_tensor *output = cleaned_output(graph, node, slot);
        bool is_float16 = cleaned_dtype(graph, output) == OXA_FLOAT16;
        if (output &&
            (output->is_output || (is_float16 && (output->is_captured || output->widened_uses < output->uses))))
            return false;
        gives_float16 |= is_float16;
    }
    return gives_float16;
}

/* A node that has a float16 kernel runs in float32 too if all its float16 neighbours do, which saves two Casts. */
static bool widen_if_isolated(struct cleaned_graph *graph, struct cleaned_node *node)
{
    if (!node->is_widened && !types_op(graph->types, node->index)->control)
        node->is_widened = outputs_are_widened(graph, node) && inputs_are_widened(graph, node);
    return true;
}

bool cleaned_rewrite(struct cleaned_graph *graph)
{
    const struct model *model = graph->types->model;
    count_uses(graph);
    bool has_layer_norm = model_opset(model, MAIN_FUNCTION, model->default_domain) >= LAYER_NORM_OPSET;
    if (!rewrite_each(graph, fuse_reciprocal) || !rewrite_each(graph, fuse_relu) ||
        (has_layer_norm && !rewrite_each(graph, fuse_layer_norm)) || !rewrite_each(graph, expand_cast_like) ||
        !rewrite_each(graph, widen_if_isolated))
        return false;
    for (uint32_t index = 0; index < graph->tensors.count; index++) {
        const struct cleaned_tensor *tensor = &graph->tensors.items[index];
        graph->widens_a_weight |= tensor->is_constant && tensor->scope == MAIN_SCOPE && tensor->widened_uses == 1 &&
                                  cleaned_dtype(graph, tensor) == OXA_FLOAT16;
    }
    return true;
}
