#include "analysis/values/uses.h"

/* How a value gets from a node's input to its output. */
enum passage {
    PASSAGE_NONE,
    PASSAGE_WHOLE,
    PASSAGE_PART, /* the node picks from it, and so is the consumer unless a later one has a particular use */
    PASSAGE_CAST,
    PASSAGE_CHANGED, /* by a cast, after which a bound is not the bound it was */
    PASSAGE_UNREAD,  /* only its shape or type matters */
};

enum {
    LAST_SLOT = 7 /* stands for all later inputs too */
};

#define SLOT(index) (1U << (index))
#define EVERY_SLOT (SLOT(LAST_SLOT + 1) - 1)

static const struct operand_row {
    char op[20];
    uint8_t slots;
    enum passage passage;
    enum use use;
} OPERANDS[] = {
    {"Identity", SLOT(0), .passage = PASSAGE_WHOLE},
    {"Unsqueeze", SLOT(0), .passage = PASSAGE_WHOLE},
    {"Squeeze", SLOT(0), .passage = PASSAGE_WHOLE},
    {"Reshape", SLOT(0), .passage = PASSAGE_WHOLE},
    {"Flatten", SLOT(0), .passage = PASSAGE_WHOLE},
    {"Transpose", SLOT(0), .passage = PASSAGE_WHOLE},
    {"Expand", SLOT(0), .passage = PASSAGE_WHOLE},
    {"Tile", SLOT(0), .passage = PASSAGE_WHOLE},
    {"Split", SLOT(0), .passage = PASSAGE_WHOLE},
    {"Concat", EVERY_SLOT, .passage = PASSAGE_WHOLE},
    {"Gather", SLOT(0), .passage = PASSAGE_PART},
    {"Slice", SLOT(0), .passage = PASSAGE_PART},
    {"Where", SLOT(1) | SLOT(2), .passage = PASSAGE_PART},
    {"Cast", SLOT(0), .passage = PASSAGE_CAST},
    {"CastLike", SLOT(0), .passage = PASSAGE_CAST},
    {"CastLike", SLOT(1), .passage = PASSAGE_UNREAD},
    {"Shape", SLOT(0), .passage = PASSAGE_UNREAD},
    {"Size", SLOT(0), .passage = PASSAGE_UNREAD},
    {"Slice", SLOT(1) | SLOT(2) | SLOT(4), .use = USE_SLICE_BOUND},
    {"Loop", SLOT(0), .use = USE_TRIP_COUNT},
    {"Clip", SLOT(1), .use = USE_LOWER_BOUND},
    {"Clip", SLOT(2), .use = USE_UPPER_BOUND},
    {"Max", EVERY_SLOT, .use = USE_LOWER_BOUND},
    {"Min", EVERY_SLOT, .use = USE_UPPER_BOUND},
    {"Div", SLOT(1), .use = USE_DIVISOR},
    {"Mod", SLOT(1), .use = USE_DIVISOR},
    {"Reciprocal", SLOT(0), .use = USE_DIVISOR},
    {"QuantizeLinear", SLOT(1), .use = USE_DIVISOR},
};

/* Uses flow backwards, so each value lists the edges that lead to it. */
struct edge {
    uint32_t from;
    uint32_t node;
    uint32_t next;
    enum passage passage;
};

struct news {
    uint32_t value;
    enum use use;
};

struct tracer {
    const struct model *model;
    const struct types *types;
    name_id ops[COUNT_OF(OPERANDS)];
    struct value_uses *rows;
    uint32_t *first_edge; /* by value, plus one */
    VEC(struct edge) edges;
    VEC(struct news) news; /* uses that have yet to flow on */
    bool failed;
};

static void add_use(struct tracer *tracer, uint32_t value, enum use use, uint32_t node)
{
    if (value == NO_INDEX || (tracer->rows[value].uses & USE_BIT(use)))
        return;
    tracer->rows[value].uses |= USE_BIT(use);
    tracer->rows[value].consumers[use] = node;
    tracer->failed |= !VEC_PUSH(&tracer->news, (struct news){value, use});
}

static void add_edge(struct tracer *tracer, uint32_t from, uint32_t to, enum passage passage, uint32_t node)
{
    if (from == NO_INDEX || to == NO_INDEX)
        return;
    if (VEC_PUSH(&tracer->edges, (struct edge){from, node, tracer->first_edge[to], passage}))
        tracer->first_edge[to] = tracer->edges.count;
    else
        tracer->failed = true;
}

static struct range range_after(struct range range, uint32_t skipped)
{
    return skipped < range.count ? (struct range){range.first + skipped, range.count - skipped} : (struct range){0};
}

static struct range range_cut(struct range range, uint32_t count)
{
    return (struct range){range.first, count < range.count ? count : range.count};
}

/* Joins operands pairwise. */
static void connect(struct tracer *tracer, struct range from, struct range to)
{
    for (uint32_t slot = 0; slot < from.count && slot < to.count; slot++)
        add_edge(tracer, model_operand(tracer->model, from, slot), model_operand(tracer->model, to, slot),
                 PASSAGE_WHOLE, NO_INDEX);
}

static void use_all(struct tracer *tracer, struct range operands, enum use use, uint32_t node)
{
    FOR_RANGE (operand, operands)
        add_use(tracer, tracer->model->operands.items[operand], use, node);
}

static const struct operand_row *operand_row(const struct tracer *tracer, const struct node *node, uint32_t slot)
{
    static const struct operand_row data = {.use = USE_DATA};
    if (node->domain != tracer->model->default_domain)
        return &data;
    for (size_t row = 0; row < COUNT_OF(OPERANDS); row++) {
        if (tracer->ops[row] == node->op && (OPERANDS[row].slots & SLOT(slot < LAST_SLOT ? slot : LAST_SLOT)))
            return &OPERANDS[row];
    }
    return &data;
}

static bool is_guarding_add(const struct tracer *tracer, const struct node *node)
{
    const struct model *model = tracer->model;
    uint32_t sum = model_operand(model, node->outputs, 0);
    if (sum == NO_INDEX || !node_is(model, node, "Add"))
        return false;
    FOR_RANGE (index, model->values.items[sum].readers) {
        struct reader reader = model->readers.items[index];
        const struct node *next = &model->nodes.items[reader.node];
        if (node_is(model, next, "Sqrt") || node_is(model, next, "Log") ||
            operand_row(tracer, next, reader.slot)->use == USE_DIVISOR)
            return true;
    }
    return false;
}

static enum passage cast_passage(const struct tracer *tracer, uint32_t input, uint32_t output)
{
    if (input == NO_INDEX || output == NO_INDEX)
        return PASSAGE_CHANGED;
    const struct types *types = tracer->types;
    oxa_dtype from = type_get(&types->table, types_of(types, input)).dtype;
    oxa_dtype to = type_get(&types->table, types_of(types, output)).dtype;
    bool widens = dtype_is_known(from) && dtype_info(from)->kind == dtype_info(to)->kind && dtype_holds(to, from);
    return widens ? PASSAGE_WHOLE : PASSAGE_CHANGED;
}

/* Min or Max of weights alone bounds nothing: any of them may be the result. */
static bool chooses_among_weights(const struct model *model, const struct node *node)
{
    if (!node_is(model, node, "Min") && !node_is(model, node, "Max"))
        return false;
    FOR_RANGE (operand, node->inputs) {
        uint32_t input = model->operands.items[operand];
        if (input != NO_INDEX && model->values.items[input].weight == NO_INDEX)
            return false;
    }
    return true;
}

/* The first `count` inputs, by the table. */
static void trace_inputs(struct tracer *tracer, uint32_t index, uint32_t count)
{
    const struct model *model = tracer->model;
    const struct node *node = &model->nodes.items[index];
    static const struct operand_row chosen = {.slots = EVERY_SLOT, .passage = PASSAGE_PART};
    bool guards = is_guarding_add(tracer, node);
    bool chooses = chooses_among_weights(model, node);
    for (uint32_t slot = 0; slot < count; slot++) {
        uint32_t input = model_operand(model, node->inputs, slot);
        const struct operand_row *row = chooses ? &chosen : operand_row(tracer, node, slot);
        if (row->passage == PASSAGE_NONE)
            add_use(tracer, input, guards ? USE_ADDED_GUARD : row->use, index);
        if (row->passage == PASSAGE_NONE || row->passage == PASSAGE_UNREAD)
            continue;
        FOR_RANGE (operand, row->slots == SLOT(0) ? node->outputs : range_cut(node->outputs, 1)) {
            uint32_t output = model->operands.items[operand];
            enum passage passage = row->passage == PASSAGE_CAST ? cast_passage(tracer, input, output) : row->passage;
            add_edge(tracer, input, output, passage, index);
        }
    }
}

/* NULL unless the node is this operator and has a body. */
static const struct graph *body_of(const struct model *model, const struct node *node, const char *op)
{
    const struct attribute *body =
        node_is(model, node, op) ? model_find_attribute(model, node->attributes, "body") : NULL;
    struct range graphs = body ? attribute_graphs(body) : (struct range){0};
    return graphs.count == 1 ? &model->graphs.items[graphs.first] : NULL;
}

/* The first `carried` results of a trip are inputs of the next. Without a trip, those inputs are the results. */
static void trace_iteration(struct tracer *tracer, const struct node *node, struct range inputs,
                            struct range parameters, struct range results, uint32_t carried)
{
    connect(tracer, inputs, parameters);
    connect(tracer, range_cut(inputs, carried), node->outputs);
    connect(tracer, range_cut(results, carried), parameters);
    connect(tracer, results, node->outputs);
}

static bool trace_loop(struct tracer *tracer, uint32_t index)
{
    const struct node *node = &tracer->model->nodes.items[index];
    const struct graph *body = body_of(tracer->model, node, "Loop");
    if (!body)
        return false;
    struct range carried = range_after(node->inputs, 2);
    trace_inputs(tracer, index, 2);
    use_all(tracer, range_cut(body->outputs, 1), USE_DATA, index);
    trace_iteration(tracer, node, carried, range_after(body->inputs, 2), range_after(body->outputs, 1), carried.count);
    return true;
}

static bool trace_scan(struct tracer *tracer, const struct node *node)
{
    const struct model *model = tracer->model;
    const struct graph *body = body_of(model, node, "Scan");
    if (!body || body->inputs.count != node->inputs.count)
        return false;
    int64_t scanned = attribute_int(model, model_find_attribute(model, node->attributes, "num_scan_inputs"), -1);
    if (scanned < 0 || scanned > node->inputs.count)
        return false;
    trace_iteration(tracer, node, node->inputs, body->inputs, body->outputs, node->inputs.count - (uint32_t)scanned);
    return true;
}

static void trace_node(struct tracer *tracer, uint32_t index)
{
    const struct model *model = tracer->model;
    const struct node *node = &model->nodes.items[index];
    if (node->callee != NO_INDEX) {
        const struct graph *body = &model->graphs.items[model->functions.items[node->callee].graphs.first];
        connect(tracer, node->inputs, body->inputs);
        connect(tracer, body->outputs, node->outputs);
    } else if (trace_loop(tracer, index) || trace_scan(tracer, node)) {
        return;
    } else {
        trace_inputs(tracer, index, node->inputs.count);
    }
    FOR_RANGE (attribute, node->attributes) {
        FOR_RANGE (graph, attribute_graphs(&model->attributes.items[attribute])) {
            if (node_is(model, node, "If"))
                connect(tracer, model->graphs.items[graph].outputs, node->outputs);
            else
                use_all(tracer, model->graphs.items[graph].outputs, USE_DATA, index);
        }
    }
}

/* What the node `index` does with the weight `value`, which is its attribute. */
static void trace_attribute_weight(struct tracer *tracer, uint32_t value, uint32_t index)
{
    const struct model *model = tracer->model;
    const struct node *node = &model->nodes.items[index];
    if (node_is(model, node, "Constant") || node_is(model, node, "ConstantOfShape"))
        add_edge(tracer, value, model_operand(model, node->outputs, 0), PASSAGE_WHOLE, index);
    else if (node->callee == NO_INDEX)
        add_use(tracer, value, USE_DATA, index);
}

static void trace_attribute_weights(struct tracer *tracer, const attribute_arguments *passed)
{
    const struct model *model = tracer->model;
    for (uint32_t index = 0; index < model->weights.count; index++) {
        const struct weight *weight = &model->weights.items[index];
        uint32_t owner = model->values.items[weight->value].producer;
        if (weight->kind == WEIGHT_ATTRIBUTE && owner != NO_INDEX)
            trace_attribute_weight(tracer, weight->value, owner);
    }
    for (uint32_t index = 0; index < passed->count; index++) {
        FOR_RANGE (weight, attribute_weights(passed->items[index].attribute))
            trace_attribute_weight(tracer, model->weights.items[weight].value, passed->items[index].node);
    }
}

static void flow_back(struct tracer *tracer, struct news news)
{
    uint32_t consumer = tracer->rows[news.value].consumers[news.use];
    for (uint32_t link = tracer->first_edge[news.value]; link; link = tracer->edges.items[link - 1].next) {
        const struct edge *edge = &tracer->edges.items[link - 1];
        if ((edge->passage == PASSAGE_PART && (USE_BIT(news.use) & PLAIN_USES)) ||
            (edge->passage == PASSAGE_CHANGED && (USE_BIT(news.use) & BOUND_USES)))
            add_use(tracer, edge->from, USE_DATA, edge->node);
        else
            add_use(tracer, edge->from, news.use, consumer);
    }
}

static void trace_model(struct tracer *tracer, const attribute_arguments *passed)
{
    const struct model *model = tracer->model;
    for (size_t row = 0; row < COUNT_OF(OPERANDS); row++)
        tracer->ops[row] = intern_find(&model->names, str_from(OPERANDS[row].op));
    for (uint32_t node = 0; node < model->nodes.count; node++)
        trace_node(tracer, node);
    for (uint32_t graph = 0; graph < model->graphs.count; graph++) {
        if (model->graphs.items[graph].kind == GRAPH_MAIN || model->graphs.items[graph].kind == GRAPH_TRAINING)
            use_all(tracer, model->graphs.items[graph].outputs, USE_OUTPUT, NO_INDEX);
    }
    trace_attribute_weights(tracer, passed);
    for (uint32_t next = 0; next < tracer->news.count; next++)
        flow_back(tracer, tracer->news.items[next]);
}

struct value_uses *uses_trace(const struct types *types, const attribute_arguments *passed)
{
    size_t count = (size_t)types->model->values.count + 1;
    struct tracer tracer = {.model = types->model, .types = types};
    tracer.rows = calloc(count, sizeof *tracer.rows);
    tracer.first_edge = calloc(count, sizeof *tracer.first_edge);
    tracer.failed = !tracer.rows || !tracer.first_edge;
    if (!tracer.failed)
        trace_model(&tracer, passed);
    free(tracer.first_edge);
    VEC_FREE(&tracer.edges);
    VEC_FREE(&tracer.news);
    if (!tracer.failed)
        return tracer.rows;
    free(tracer.rows);
    return NULL;
}
