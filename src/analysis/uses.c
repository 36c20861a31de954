#include "analysis/uses.h"

#include "dtype/coding.h"
#include "ops/ports.h"

/* How a value gets from a node's input to its output. */
enum passage {
    PASSAGE_SAME,    /* it is the same tensor */
    PASSAGE_WHOLE,   /* all its elements, perhaps in another shape */
    PASSAGE_PART,    /* the node picks from it, and so is the consumer unless a later one has a particular use */
    PASSAGE_CHANGED, /* by a cast, after which a bound is not the bound it was */
    PASSAGE_RECODED, /* by a cast that is not meant to keep its values: to bool, or between int8 and uint8 */
    /* Only USE_NONZERO goes back along these. */
    PASSAGE_POWER,
    PASSAGE_GUARD, /* it is an addend or a lower bound */
};

/* Uses flow backwards, so each value lists the edges that lead to it. */
struct edge {
    uint32_t from;
    uint32_t node;
    uint32_t next;
    enum passage passage;
};

struct pending_use {
    uint32_t value;
    enum use use;
};

struct tracer {
    const struct model *model;
    const struct types *types;
    const struct op_info *chosen[QUANTIZABLE_MAX];
    int chosen_count;
    struct value_uses *rows;
    uint32_t *first_edge; /* by value, plus one */
    VEC(struct edge) edges;
    VEC(struct pending_use) worklist; /* uses that have yet to flow on */
    bool failed;
};

/* False if the value has that use already. */
static bool add_use(struct tracer *tracer, uint32_t value, enum use use, uint32_t node)
{
    if (value == NO_INDEX || (tracer->rows[value].uses & USE_BIT(use)))
        return false;
    tracer->rows[value].uses |= (uint16_t)USE_BIT(use);
    tracer->rows[value].consumers[use] = node;
    tracer->failed |= !VEC_PUSH(&tracer->worklist, (struct pending_use){value, use});
    return true;
}

/* A use is raised at most once for each dtype. */
static void add_cast(struct tracer *tracer, uint32_t value, enum use use, uint32_t node, oxa_dtype to)
{
    struct value_uses *row = &tracer->rows[value];
    uint8_t *known = &row->cast_to[use == USE_PART_CAST];
    if (*known && number_to_double(dtype_highest(*known)) <= number_to_double(dtype_highest(to)))
        return;
    *known = (uint8_t)to;
    row->uses &= (uint16_t)~USE_BIT(use);
    add_use(tracer, value, use, node);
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

/* Joins operands pairwise. */
static void connect(struct tracer *tracer, struct range from, struct range to, enum passage passage)
{
    for (uint32_t slot = 0; slot < from.count && slot < to.count; slot++)
        add_edge(tracer, model_operand(tracer->model, from, slot), model_operand(tracer->model, to, slot), passage,
                 NO_INDEX);
}

static void use_all(struct tracer *tracer, struct range operands, enum use use, uint32_t node)
{
    FOR_RANGE (operand, operands)
        add_use(tracer, tracer->model->operands.items[operand], use, node);
}

/* Whether the node adds something just before a root, a logarithm or a division is taken of the sum. */
static bool is_guard(const struct node_view *view)
{
    uint32_t sum = view_output(view, 0);
    if (sum == NO_INDEX || !view->op->addends)
        return false;
    FOR_RANGE (index, model_value(view->model, sum)->readers) {
        struct reader reader = view->model->readers.items[index];
        const struct op_info *next = types_op(view->types, reader.node);
        if (op_has(next->positive | next->divisors, reader.slot))
            return true;
    }
    return false;
}

/* Min or Max of weights alone bounds nothing: any of them may be the result. */
static bool chooses_among_weights(const struct node_view *view)
{
    if ((view->op->lower_bounds | view->op->upper_bounds) != EVERY_INPUT)
        return false;
    for (uint32_t slot = 0; slot < view->node->inputs.count; slot++) {
        if (view_has_input(view, slot) && !value_weight(view->model, view_input(view, slot)))
            return false;
    }
    return true;
}

static enum use use_of(const struct op_info *op, uint32_t slot)
{
    const op_inputs by_use[USE_COUNT] = {
        [USE_DIVISOR] = op->divisors,         [USE_LOWER_BOUND] = op->lower_bounds,
        [USE_UPPER_BOUND] = op->upper_bounds, [USE_SLICE_BOUND] = op->slice_bounds,
        [USE_COUNT_LIMIT] = op->count_limit,
    };
    for (enum use use = USE_DIVISOR; use <= USE_COUNT_LIMIT; use++) {
        if (op_has(by_use[use], slot))
            return use;
    }
    return USE_DATA;
}

static enum passage moving_passage(const struct node_view *view, uint32_t input, uint32_t output)
{
    if (view->op->operation != OPERATION_CAST)
        return view->op->is_identity ? PASSAGE_SAME : PASSAGE_WHOLE;
    oxa_dtype from = view_dtype(view, input);
    oxa_dtype to = view_dtype(view, output);
    enum dtype_kind kind = dtype_info(to)->kind;
    bool keeps_kind = dtype_is_known(from) && dtype_info(from)->kind == kind;
    if (keeps_kind && dtype_holds(to, from))
        return PASSAGE_WHOLE;
    bool changes_sign = keeps_kind && kind == KIND_INTEGER && dtype_info(from)->bits == dtype_info(to)->bits;
    return (kind == KIND_FLOAT || kind == KIND_INTEGER) && !changes_sign ? PASSAGE_CHANGED : PASSAGE_RECODED;
}

static void trace_damage(struct tracer *tracer, const struct node_view *view)
{
    const struct op_info *op = view->op;
    uint32_t output = view_output(view, 0);
    if (output == NO_INDEX || !instance_runs(view->model, view->instance, view->node->graph))
        return;
    for (uint32_t slot = 0; slot < view->node->inputs.count; slot++) {
        uint32_t input = view_input(view, slot);
        if (slot == 0 && (op->operation == OPERATION_SQRT || op->operation == OPERATION_POW))
            add_edge(tracer, input, output, PASSAGE_POWER, view->index);
        else if (op_has(op->divisors | op->positive, slot))
            add_use(tracer, input, USE_NONZERO, view->index);
        else if (op_has(op->addends | op->lower_bounds, slot))
            add_edge(tracer, input, output, PASSAGE_GUARD, view->index);
        else if (slot == 0 && input != NO_INDEX && op->operation == OPERATION_CAST &&
                 moving_passage(view, input, output) == PASSAGE_CHANGED)
            add_cast(tracer, input, USE_CAST, view->index, view_dtype(view, output));
    }
}

bool multiplies_scales(const struct node_view *view)
{
    for (uint32_t slot = 0; slot < 2 && view->op->operation == OPERATION_MUL; slot++) {
        uint32_t input = view_input(view, slot);
        uint32_t producer = input == NO_INDEX ? NO_INDEX : model_value(view->model, input)->producer;
        if (producer != NO_INDEX && types_op(view->types, producer)->measures_scale &&
            model_operand(view->model, model_node(view->model, producer)->outputs, 1) == input)
            return true;
    }
    return false;
}

static enum use parameter_use(const struct node_view *view, uint32_t slot)
{
    const struct op_info *op = view->op;
    if (op_has(op->scales | op->zero_points | op->sizes | op->indices | op->angles, slot) || multiplies_scales(view))
        return USE_AUXILIARY;
    /* Beside packed weights, all but a bias says how to unpack them. */
    const struct formal *formal = view->schema ? schema_input(view->schema, slot) : NULL;
    if (op->unpacked && op->quantized_weights && slot > 0 && !op_has(op->quantized_weights, slot))
        return formal && strstr(schema_text(formal->name), "bias") ? USE_OPERAND : USE_AUXILIARY;
    bool is_quantized = op->scales || op->zero_points || op->quantized_weights;
    bool is_float = dtype_info(view_dtype(view, view_input(view, slot)))->kind == KIND_FLOAT;
    return is_quantized || is_float || !view->schema ? USE_OPERAND : USE_AUXILIARY;
}

/* The first `count` inputs, by the operator's traits. */
static void trace_inputs(struct tracer *tracer, const struct node_view *view, uint32_t count)
{
    const struct op_info *op = view->op;
    bool guards = is_guard(view);
    op_inputs picked = chooses_among_weights(view) ? EVERY_INPUT : op->picked;
    for (uint32_t slot = 0; slot < count; slot++) {
        uint32_t input = view_input(view, slot);
        if (!op_has(op->moved | picked | op->unread, slot)) {
            add_use(tracer, input, guards ? USE_ADDED_GUARD : use_of(op, slot), view->index);
            add_use(tracer, input, parameter_use(view, slot), view->index);
        }
        if (!op_has(op->moved | picked, slot))
            continue;
        FOR_RANGE (operand, slot == 0 ? view->node->outputs : range_cut(view->node->outputs, 1)) {
            uint32_t output = view->model->operands.items[operand];
            add_edge(tracer, input, output, op_has(picked, slot) ? PASSAGE_PART : moving_passage(view, input, output),
                     view->index);
        }
    }
}

static bool fixes_float(const struct schema *schema, uint32_t slot)
{
    const struct formal *formal = schema ? schema_input(schema, slot) : NULL;
    int floats = 0;
    for (dtype_set rest = formal ? formal_dtypes(formal) : 0; rest && floats < 2; rest &= rest - 1)
        floats += dtype_info(__builtin_ctzll(rest))->kind == KIND_FLOAT;
    return floats == 1;
}

static void trace_storage(struct tracer *tracer, const struct node_view *view)
{
    const struct op_info *op = view->op;
    op_inputs weights = 0;
    for (int i = 0; i < tracer->chosen_count; i++)
        weights |= tracer->chosen[i] == op ? op->weight.inputs : 0;
    bool is_transposed = weights && op->weight.transposer && view_int(view, op->weight.transposer, 0) != 0;
    for (uint32_t slot = 0; slot < view->node->inputs.count && !op->is_identity; slot++) {
        uint32_t input = view_input(view, slot);
        if (op_has(weights, slot) && add_use(tracer, input, USE_WEIGHT, view->index))
            tracer->rows[input].layout = is_transposed ? CHANNELS_ROWS : op->weight.layout;
        if (fixes_float(view->schema, slot))
            add_use(tracer, input, USE_FIXED_FLOAT, view->index);
    }
}

/* The first results of a turn are parameters of the next. Without a turn, their arguments are the outputs. */
static void trace_ports(struct tracer *tracer, const struct node_view *view, struct ports ports)
{
    uint32_t carried = ports.carried > 0 ? (uint32_t)ports.carried : 0;
    add_use(tracer, ports.condition, USE_DATA, view->index);
    connect(tracer, ports.arguments, ports.parameters,
            view->op->control == CONTROL_CALL ? PASSAGE_SAME : PASSAGE_WHOLE);
    connect(tracer, range_cut(ports.arguments, carried), view->node->outputs, PASSAGE_WHOLE);
    connect(tracer, range_cut(ports.results, carried), ports.parameters, PASSAGE_WHOLE);
    connect(tracer, ports.results, view->node->outputs, PASSAGE_WHOLE);
}

static void trace_node(struct tracer *tracer, const struct node_view *view)
{
    uint32_t count = ports_count(view);
    struct ports ports = count ? ports_of(view, 0) : (struct ports){.graph = NO_INDEX};
    trace_storage(tracer, view);
    trace_damage(tracer, view);
    trace_inputs(tracer, view, view->node->inputs.count - (ports.graph == NO_INDEX ? 0 : ports.arguments.count));
    for (uint32_t branch = 0; branch < count; branch++)
        trace_ports(tracer, view, ports_of(view, branch));
    if (count && view->op->control != CONTROL_CALL)
        return;
    FOR_RANGE (attribute, view->node->attributes)
        FOR_RANGE (graph, attribute_graphs(&view->model->attributes.items[attribute]))
            use_all(tracer, model_graph(view->model, graph)->outputs, USE_DATA, view->index);
}

/* What the node `index` does with the weight `value`, which is its attribute. */
static void trace_attribute_weight(struct tracer *tracer, uint32_t value, uint32_t index)
{
    const struct node *node = model_node(tracer->model, index);
    if (types_op(tracer->types, index)->gives_attribute)
        add_edge(tracer, value, model_operand(tracer->model, node->outputs, 0), PASSAGE_WHOLE, index);
    else if (node->callee == NO_INDEX)
        add_use(tracer, value, USE_DATA, index);
}

static void trace_attribute_weights(struct tracer *tracer, const attribute_arguments *arguments)
{
    const struct model *model = tracer->model;
    for (uint32_t index = 0; index < model->weights.count; index++) {
        const struct weight *weight = &model->weights.items[index];
        uint32_t owner = model_value(model, weight->value)->producer;
        if (weight->kind == WEIGHT_ATTRIBUTE && owner != NO_INDEX)
            trace_attribute_weight(tracer, weight->value, owner);
    }
    for (uint32_t index = 0; index < arguments->count; index++) {
        FOR_RANGE (weight, attribute_weights(arguments->items[index].attribute))
            trace_attribute_weight(tracer, model->weights.items[weight].value, arguments->items[index].node);
    }
}

static void flow_damage(struct tracer *tracer, struct pending_use pending, const struct edge *edge)
{
    const struct value_uses *row = &tracer->rows[pending.value];
    uint32_t consumer = row->consumers[pending.use];
    enum passage passage = edge->passage;
    if (pending.use == USE_NONZERO) {
        if (passage == PASSAGE_GUARD)
            add_use(tracer, edge->from, USE_ZERO_GUARD, edge->node);
        else if (passage != PASSAGE_PART && passage != PASSAGE_RECODED)
            add_use(tracer, edge->from, USE_NONZERO, consumer);
    } else if (pending.use == USE_ZERO_GUARD) {
        bool is_cast = edge->node != NO_INDEX && types_op(tracer->types, edge->node)->operation == OPERATION_CAST;
        if (passage == PASSAGE_SAME || (is_cast && passage != PASSAGE_RECODED))
            add_use(tracer, edge->from, USE_ZERO_GUARD, consumer);
    } else if (passage < PASSAGE_RECODED) {
        add_cast(tracer, edge->from, passage == PASSAGE_PART ? USE_PART_CAST : pending.use, consumer,
                 row->cast_to[pending.use == USE_PART_CAST]);
    }
}

static void flow_back(struct tracer *tracer, struct pending_use pending)
{
    const struct value_uses *row = &tracer->rows[pending.value];
    unsigned use = USE_BIT(pending.use);
    for (uint32_t link = tracer->first_edge[pending.value]; link; link = tracer->edges.items[link - 1].next) {
        const struct edge *edge = &tracer->edges.items[link - 1];
        if (use & DAMAGE_USES)
            flow_damage(tracer, pending, edge);
        if ((use & DAMAGE_USES) || edge->passage >= PASSAGE_POWER ||
            (edge->passage != PASSAGE_SAME && (use & STORAGE_USES)))
            continue;
        if ((edge->passage == PASSAGE_PART && (use & PLAIN_USES)) ||
            (edge->passage >= PASSAGE_CHANGED && (use & BOUND_USES)))
            add_use(tracer, edge->from, USE_DATA, edge->node);
        else if (add_use(tracer, edge->from, pending.use, row->consumers[pending.use]) && pending.use == USE_WEIGHT)
            tracer->rows[edge->from].layout = row->layout;
    }
}

static void trace_model(struct tracer *tracer, const attribute_arguments *arguments)
{
    const struct model *model = tracer->model;
    for (uint32_t index = 0; index < tracer->types->instances.count; index++) {
        const struct function_instance *instance = &tracer->types->instances.items[index];
        FOR_RANGE (node, instance->nodes) {
            struct node_view view = view_of(tracer->types, instance, node);
            trace_node(tracer, &view);
        }
    }
    FOR_RANGE (index, model->functions.items[MAIN_FUNCTION].graphs) {
        if (model_graph(model, index)->kind != GRAPH_SUBGRAPH)
            use_all(tracer, model_graph(model, index)->outputs, USE_OUTPUT, NO_INDEX);
    }
    trace_attribute_weights(tracer, arguments);
    for (uint32_t next = 0; next < tracer->worklist.count; next++)
        flow_back(tracer, tracer->worklist.items[next]);
}

struct value_uses *uses_trace(const struct types *types, const attribute_arguments *arguments, quantizable_set ops)
{
    size_t count = (size_t)types->model->values.count + 1;
    struct tracer tracer = {.model = types->model, .types = types};
    tracer.chosen_count = quantizable_list(ops, tracer.chosen);
    tracer.rows = calloc(count, sizeof *tracer.rows);
    tracer.first_edge = calloc(count, sizeof *tracer.first_edge);
    tracer.failed = !tracer.rows || !tracer.first_edge;
    if (!tracer.failed)
        trace_model(&tracer, arguments);
    free(tracer.first_edge);
    VEC_FREE(&tracer.edges);
    VEC_FREE(&tracer.worklist);
    if (!tracer.failed)
        return tracer.rows;
    free(tracer.rows);
    return NULL;
}
