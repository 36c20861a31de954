/* The steps of the clean-up that need only a node and its inputs, taken while the model is copied in order. */
#include "ops/passes/cleaned.h"
#include "ops/ports.h"

enum {
    SHARED_ELEMENTS = 8, /* the runtime merges constants up to this size */
    MAX_CALL_DEPTH = 64,
    /* Inlining can multiply a model's size without bound, so it stops at a multiple of it. */
    WORK_PER_ROW = 16,
    WORK_AT_LEAST = 1 << 21
};

struct flattener {
    struct cleaned_graph *graph;
    const struct model *model;
    struct widening widening;
    struct interner keys;   /* of small constants and of nodes */
    VEC(uint32_t) first_of; /* by key: the tensor, or the node */
    struct sink key;
    int64_t work_left;
    bool failed;
};

/* One call of a function. */
struct frame {
    const struct function_instance *instance;
    uint32_t *tensors;   /* by value of the function; NO_INDEX until it is defined or read */
    uint32_t body_scope; /* the caller's */
    uint32_t subgraphs;  /* the scope of its first subgraph */
    int depth;
};

static uint32_t scope_of(const struct flattener *flattener, const struct frame *frame, uint32_t graph)
{
    uint32_t body = flattener->model->functions.items[frame->instance->function].graphs.first;
    return graph == body ? frame->body_scope : frame->subgraphs + (graph - body - 1);
}

static void key_add(struct flattener *flattener, int64_t word)
{
    sink_put(&flattener->key, BYTES_OF(word));
}

/* What first had the key that was just built: `row` if it is new. */
static uint32_t first_with_key(struct flattener *flattener, uint32_t row)
{
    uint32_t id = flattener->key.failure ? NO_INDEX : intern(&flattener->keys, sink_contents(&flattener->key));
    flattener->work_left -= (int64_t)(flattener->key.size / sizeof(int64_t));
    if (id == NO_INDEX || (id == flattener->first_of.count && !VEC_PUSH(&flattener->first_of, row))) {
        flattener->failed = true;
        return row;
    }
    return flattener->first_of.items[id];
}

static uint32_t shared_constant(struct flattener *flattener, uint32_t index)
{
    const struct cleaned_tensor *tensor = &flattener->graph->tensors.items[index];
    oxa_dtype dtype = cleaned_dtype(flattener->graph, tensor);
    /* The runtime merges constants once, before it folds any node. */
    if (tensor->is_output || !value_weight(flattener->model, tensor->value))
        return index;
    struct shape shape = cleaned_shape(flattener->graph, tensor);
    int64_t count = shape_elements(shape);
    const struct element *contents =
        count >= 1 && count <= SHARED_ELEMENTS ? cleaned_abstract(flattener->graph, tensor, true)->contents : NULL;
    if (!contents)
        return index;
    sink_clear(&flattener->key);
    key_add(flattener, -1); /* a node's key starts with its scope */
    key_add(flattener, tensor->scope);
    key_add(flattener, dtype);
    key_add(flattener, shape.rank);
    for (int64_t i = 0; i < count; i++) {
        if (!element_is_known(contents[i]))
            return index;
        key_add(flattener, contents[i].integer);
    }
    return first_with_key(flattener, index);
}

static bool leaves_graph(const struct model *model, uint32_t value)
{
    const struct value *row = model_value(model, value);
    return row->flags & VALUE_GRAPH_OUTPUT && model_graph(model, row->graph)->kind != GRAPH_FUNCTION;
}

/* NO_INDEX without memory. */
static uint32_t new_tensor(struct flattener *flattener, const struct frame *frame, uint32_t value, uint32_t producer,
                           bool is_constant)
{
    const struct value *row = model_value(flattener->model, value);
    struct cleaned_tensor tensor = {
        .instance = frame->instance->index,
        .value = value,
        .scope = scope_of(flattener, frame, row->graph),
        .producer = producer,
        .is_constant = is_constant,
        .is_overridable = row->weight != NO_INDEX && !is_constant,
        .is_output = leaves_graph(flattener->model, value),
    };
    uint32_t index = flattener->graph->tensors.count;
    if (!VEC_PUSH(&flattener->graph->tensors, tensor)) {
        flattener->failed = true;
        return NO_INDEX;
    }
    return is_constant ? shared_constant(flattener, index) : index;
}

static uint32_t tensor_of(struct flattener *flattener, struct frame *frame, uint32_t value)
{
    uint32_t row = value - frame->instance->values.first;
    if (value == NO_INDEX || row >= frame->instance->values.count)
        return NO_INDEX;
    if (frame->tensors[row] == NO_INDEX) {
        const struct model *model = flattener->model;
        bool is_constant = value_weight(model, value) && !weight_is_overridable(model, model_value(model, value));
        frame->tensors[row] = new_tensor(flattener, frame, value, NO_INDEX, is_constant);
    }
    return frame->tensors[row];
}

static void define(struct flattener *flattener, struct frame *frame, uint32_t value, uint32_t tensor)
{
    uint32_t row = value - frame->instance->values.first;
    if (value == NO_INDEX || tensor == NO_INDEX || row >= frame->instance->values.count)
        return;
    frame->tensors[row] = tensor;
    flattener->graph->tensors.items[tensor].is_output |= leaves_graph(flattener->model, value);
}

static bool gives_graph_output(const struct node_view *view)
{
    for (uint32_t slot = 0; slot < view->node->outputs.count; slot++)
        if (view_output(view, slot) != NO_INDEX && leaves_graph(view->model, view_output(view, slot)))
            return true;
    return false;
}

/* The input that the node's output equals, or NULL. */
static const struct cleaned_tensor *unchanged_input(const struct cleaned_graph *graph, const struct cleaned_node *node,
                                                    const struct node_view *view)
{
    const struct cleaned_tensor *first = cleaned_input(graph, node, 0);
    uint32_t mask = view_output(view, 1);
    switch (node->op) {
    case OP_IDENTITY:
        return first;
    case OP_DROPOUT:
        return mask == NO_INDEX || !model_value(view->model, mask)->readers.count ? first : NULL;
    case OP_CAST:
        return view_type(view, view_input(view, 0)) == view_type(view, view_output(view, 0)) ? first : NULL;
    default: {
        const struct cleaned_tensor *neutral = cleaned_neutral_operand(graph, node);
        const struct cleaned_tensor *other = cleaned_other_input(graph, node, neutral);
        return cleaned_is_number(graph, neutral, node->op == OP_MUL || node->op == OP_DIV) ? other : NULL;
    }
    }
}

static bool is_folded(const struct cleaned_graph *graph, const struct cleaned_node *node, const struct node_view *view)
{
    if (view->op->contents == CONTENTS_MEASURED) {
        const struct abstract_value *input = cleaned_abstract(graph, cleaned_input(graph, node, 0), false);
        if (shape_is_static(input->shape) && !input->is_bound)
            return true;
    }
    if (node->is_widened || node->op == OP_DEQUANTIZE_LINEAR || node->op == OP_CAST_LIKE ||
        view->op->contents == CONTENTS_RANDOM || view->op->control)
        return false;
    for (uint32_t slot = 0; slot < node->inputs.count; slot++)
        if (cleaned_input(graph, node, slot) && !cleaned_input(graph, node, slot)->is_constant)
            return false;
    return true;
}

/* False for an attribute whose value is not at hand. */
static bool key_add_attribute(struct flattener *flattener, const struct node_view *view, uint32_t index)
{
    const struct model *model = view->model;
    const struct attribute *attribute = instance_resolve(model, view->instance, &model->attributes.items[index]);
    if (!attribute)
        return true;
    enum attribute_kind kind = attribute->kind;
    bool is_real = kind == ATTRIBUTE_FLOAT || kind == ATTRIBUTE_FLOATS;
    bool is_integer =
        kind == ATTRIBUTE_INT || kind == ATTRIBUTE_INTS || kind == ATTRIBUTE_STRING || kind == ATTRIBUTE_STRINGS;
    if (attribute->entries.first == NO_INDEX || (!is_real && !is_integer))
        return false;
    key_add(flattener, model->attributes.items[index].name);
    key_add(flattener, attribute->entries.count);
    FOR_RANGE (i, attribute->entries)
        key_add(flattener, is_real ? element_real(model->floats.items[i]).integer : model->ints.items[i]);
    return true;
}

/* An earlier node that computes the same, or NULL. If there is none, the node must be added next. */
static const struct cleaned_node *earlier_twin(struct flattener *flattener, const struct cleaned_node *node,
                                               const struct node_view *view)
{
    const struct cleaned_graph *graph = flattener->graph;
    if (view->op->contents == CONTENTS_RANDOM || node->op == OP_DEQUANTIZE_LINEAR)
        return NULL;
    sink_clear(&flattener->key);
    key_add(flattener, node->scope);
    key_add(flattener, (int64_t)((uint64_t)view->node->domain << 32 | view->node->op));
    key_add(flattener, (int64_t)((uint64_t)node->inputs.count << 32 | view->node->outputs.count));
    FOR_RANGE (i, node->inputs)
        key_add(flattener, graph->operands.items[i]);
    FOR_RANGE (i, view->node->attributes)
        if (!key_add_attribute(flattener, view, i))
            return NULL;
    uint32_t first = first_with_key(flattener, graph->nodes.count);
    return first < graph->nodes.count ? &graph->nodes.items[first] : NULL;
}

static void mark_untaken_branch(struct flattener *flattener, const struct frame *frame, const struct cleaned_node *node,
                                const struct node_view *view)
{
    const struct cleaned_tensor *condition = cleaned_input(flattener->graph, node, 0);
    for (uint32_t branch = 0; branch < ports_count(view); branch++) {
        uint32_t graph = ports_of(view, branch).graph;
        if (graph != NO_INDEX && cleaned_is_number(flattener->graph, condition, branch))
            flattener->graph->scopes.items[scope_of(flattener, frame, graph)].is_untaken = true;
    }
}

/* Gives the node's outputs to other tensors, if it changes nothing or repeats another. */
static bool replace_node(struct flattener *flattener, struct frame *frame, const struct cleaned_node *node,
                         const struct node_view *view)
{
    struct cleaned_graph *graph = flattener->graph;
    bool must_stay = gives_graph_output(view);
    const struct cleaned_tensor *same = must_stay ? NULL : unchanged_input(graph, node, view);
    if (same) {
        define(flattener, frame, view_output(view, 0), (uint32_t)(same - graph->tensors.items));
        return true;
    }
    const struct cleaned_node *twin = earlier_twin(flattener, node, view);
    if (!twin || must_stay)
        return false;
    for (uint32_t slot = 0; slot < view->node->outputs.count; slot++)
        define(flattener, frame, view_output(view, slot), graph->operands.items[twin->outputs.first + slot]);
    return true;
}

/* The functions whose definitions start and end with nodes that have no float16 kernel. */
static bool widens_if_expanded(const struct node_view *view)
{
    static const char *const NAMES[] = {"Elu",  "Gelu", "HardSigmoid", "HardSwish", "LeakyRelu", "LogSoftmax",
                                        "Mish", "Selu", "Softmax",     "Softplus",  "Softsign",  "ThresholdedRelu"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (str_is(model_name(view->model, view->node->op), NAMES[i]))
            return view->node->domain == view->model->default_domain;
    return false;
}

static void add_node(struct flattener *flattener, struct frame *frame, const struct node_view *view)
{
    struct cleaned_graph *graph = flattener->graph;
    struct cleaned_node node = {
        .instance = frame->instance->index,
        .index = view->index,
        .scope = scope_of(flattener, frame, view->node->graph),
        .inputs = {graph->operands.count, view->node->inputs.count},
        .outputs = {graph->operands.count + view->node->inputs.count, view->node->outputs.count},
        .op = (uint8_t)cleaned_op_of(graph, view->node),
    };
    if (!VEC_RESERVE(&graph->operands, (uint64_t)node.inputs.count + node.outputs.count) ||
        !VEC_RESERVE(&graph->nodes, 1)) {
        flattener->failed = true;
        return;
    }
    flattener->work_left -= (int64_t)node.inputs.count + node.outputs.count + view->node->attributes.count;
    bool reads_float16 = false;
    for (uint32_t slot = 0; slot < node.inputs.count; slot++) {
        graph->operands.items[node.inputs.first + slot] = tensor_of(flattener, frame, view_input(view, slot));
        reads_float16 |= view_type(view, view_input(view, slot)) == OXA_FLOAT16;
    }
    node.is_widened =
        reads_float16 && flattener->widening.lacks_kernel(flattener->widening.context, view, widens_if_expanded(view));
    /* The step that inlines local functions, if there are any, also expands CastLike before the clean-up. */
    if (node.op == OP_CAST_LIKE && view->model->functions.count > 1) {
        node.op = OP_CAST;
        node.inputs = range_cut(node.inputs, 1);
        node.is_widened = false;
    }
    if (view->op->control == CONTROL_IF)
        mark_untaken_branch(flattener, frame, &node, view);
    if (replace_node(flattener, frame, &node, view))
        return;
    /* A folded node keeps its row, for its twins to find. */
    node.is_removed = is_folded(graph, &node, view);
    uint32_t producer = node.is_removed ? NO_INDEX : graph->nodes.count;
    for (uint32_t slot = 0; slot < node.outputs.count; slot++) {
        uint32_t value = view_output(view, slot);
        uint32_t tensor = value == NO_INDEX ? NO_INDEX : new_tensor(flattener, frame, value, producer, node.is_removed);
        graph->operands.items[node.outputs.first + slot] = tensor;
        define(flattener, frame, value, tensor);
    }
    graph->operands.count = node.outputs.first + node.outputs.count;
    graph->nodes.items[graph->nodes.count++] = node;
}

static bool open_frame(struct flattener *flattener, struct frame *frame)
{
    const struct function_instance *instance = frame->instance;
    struct range subgraphs = range_after(flattener->model->functions.items[instance->function].graphs, 1);
    flattener->work_left -= 1 + (int64_t)instance->values.count + instance->nodes.count + subgraphs.count;
    frame->subgraphs = flattener->graph->scopes.count;
    frame->tensors = malloc(((size_t)instance->values.count + 1) * sizeof *frame->tensors);
    if (!frame->tensors || !VEC_RESERVE(&flattener->graph->scopes, subgraphs.count)) {
        flattener->failed = true;
        return false;
    }
    memset(frame->tensors, 0xff, instance->values.count * sizeof *frame->tensors);
    FOR_RANGE (graph, subgraphs)
        flattener->graph->scopes.items[flattener->graph->scopes.count++] =
            (struct cleaned_scope){.parent = scope_of(flattener, frame, model_graph(flattener->model, graph)->parent)};
    return true;
}

static void add_function(struct flattener *flattener, struct frame *frame);

// NOLINTNEXTLINE(misc-no-recursion): bounded by MAX_CALL_DEPTH
static void add_call(struct flattener *flattener, struct frame *caller, const struct node_view *view,
                     const struct function_instance *callee)
{
    const struct graph *body = function_body(flattener->model, callee->function);
    struct frame frame = {callee, .body_scope = scope_of(flattener, caller, view->node->graph),
                          .depth = caller->depth + 1};
    if (open_frame(flattener, &frame)) {
        flattener->work_left -= (int64_t)body->inputs.count + body->outputs.count;
        for (uint32_t slot = 0; slot < body->inputs.count; slot++)
            define(flattener, &frame, model_operand(view->model, body->inputs, slot),
                   tensor_of(flattener, caller, view_input(view, slot)));
        add_function(flattener, &frame);
        for (uint32_t slot = 0; slot < body->outputs.count; slot++)
            define(flattener, caller, view_output(view, slot),
                   tensor_of(flattener, &frame, model_operand(view->model, body->outputs, slot)));
    }
    free(frame.tensors);
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by MAX_CALL_DEPTH
static void add_function(struct flattener *flattener, struct frame *frame)
{
    const struct types *types = flattener->graph->types;
    FOR_RANGE (position, frame->instance->nodes) {
        struct node_view view = view_of(types, frame->instance, types->order[position]);
        view.source = flattener->graph->source;
        if (flattener->failed)
            return;
        if (!instance_runs(view.model, frame->instance, view.node->graph) ||
            value_weight(view.model, view_output(&view, 0)))
            continue;
        const struct function_instance *callee = instance_callee(types, frame->instance, view.index);
        bool can_inline = frame->depth < MAX_CALL_DEPTH && flattener->work_left > 0;
        flattener->graph->is_partial |= callee && !can_inline;
        if (callee && can_inline)
            add_call(flattener, frame, &view, callee);
        else
            add_node(flattener, frame, &view);
    }
}

bool cleaned_flatten(struct cleaned_graph *graph, struct widening widening)
{
    const struct model *model = graph->types->model;
    int64_t rows = (int64_t)model->nodes.count + model->operands.count + model->ints.count + model->floats.count;
    struct flattener flattener = {graph, model, widening, .work_left = WORK_AT_LEAST + WORK_PER_ROW * rows};
    struct frame frame = {graph->types->instances.items, .body_scope = MAIN_SCOPE};
    flattener.failed = !VEC_PUSH(&graph->scopes, (struct cleaned_scope){.parent = NO_INDEX});
    if (!flattener.failed && open_frame(&flattener, &frame))
        add_function(&flattener, &frame);
    for (uint32_t scope = MAIN_SCOPE + 1; scope < graph->scopes.count; scope++)
        graph->scopes.items[scope].is_untaken |= graph->scopes.items[graph->scopes.items[scope].parent].is_untaken;
    free(frame.tensors);
    interner_free(&flattener.keys);
    VEC_FREE(&flattener.first_of);
    sink_free(&flattener.key);
    return !flattener.failed;
}
