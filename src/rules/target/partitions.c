/* Counts the nodes on the device and their partitions, with each call replaced by its function's nodes.
 *
 * A graph runs in turns: the fallback has the even ones and the device the odd ones. Each node takes the first turn of
 * its side in which its inputs are ready, and all the device's nodes of one turn make a partition. So no partition
 * waits for a node that waits for it, and no grouping has fewer. ONNX Runtime's providers group nodes the same way. */
#include "ops/ports.h"
#include "rules/rules.h"
#include "rules/target/places.h"

/* Calls may multiply, so counting them out has a budget. */
enum {
    MOST_CALL_DEPTH = 128,
    SPARE_STEPS = 1 << 22,
    STEPS_PER_OPERAND = 8
};

struct counter {
    struct rule_context *ctx;
    struct placement *placement;
    uint32_t *value_turns;  /* in which it is ready, in the latest run of its function */
    uint32_t *node_turns;   /* in which what its subgraphs read from its own graph is ready */
    uint32_t *last_turns;   /* by graph: the device's last; a function's body has its caller's turns */
    uint32_t *node_causes;  /* a row of placement->causes plus 1, once the node is in placement->off_device */
    struct interner causes; /* its ids are those rows */
    int64_t steps;          /* that are left */
    bool failed;
};

/* A subgraph has turns of its own. It is the node that holds it that waits for what it reads from outside. */
static uint32_t turn_of(struct counter *counter, uint32_t graph, uint32_t value)
{
    const struct model *model = counter->ctx->model;
    if (value == NO_INDEX)
        return 0;
    uint32_t home = model_value(model, value)->graph;
    if (home == graph)
        return counter->value_turns[value];
    const struct graph *inner = model_graph(model, graph);
    while (inner->node != NO_INDEX && inner->parent != home)
        inner = model_graph(model, inner->parent);
    if (inner->node != NO_INDEX && counter->node_turns[inner->node] < counter->value_turns[value])
        counter->node_turns[inner->node] = counter->value_turns[value];
    return 0;
}

static void set_turn(struct counter *counter, uint32_t value, uint32_t turn)
{
    if (value != NO_INDEX)
        counter->value_turns[value] = turn;
}

/* A placement_cause, while its name is the model's. */
struct cause_key {
    enum cause_kind kind;
    name_id name;
};

/* A subgraph that the target skips comes first, since no change to the node itself would help. */
static struct cause_key cause_of(const struct rule_context *ctx, const struct node_view *counted)
{
    uint32_t holder = model_graph(ctx->model, counted->node->graph)->node;
    if (holder != NO_INDEX && ctx->policy->runtime.skips_subgraphs)
        return (struct cause_key){CAUSE_SUBGRAPH, model_node(ctx->model, holder)->op};
    struct node_view view = analysis_view(ctx->analysis, counted->instance, counted->index);
    struct candidate candidate = candidate_of(ctx, ctx->policy, &view);
    struct judgement judgement = judge_node(&candidate);
    uint32_t operand = dynamic_operand(&judgement);
    uint32_t origin = operand == NO_INDEX ? NO_INDEX : view_abstract(&view, operand, false)->unknown_origin;
    if (origin == NO_INDEX)
        return (struct cause_key){CAUSE_OPERATOR, view.node->op};
    return (struct cause_key){CAUSE_DYNAMIC_SHAPE, model_value(ctx->model, origin)->name};
}

/* Its row of placement->causes; NO_INDEX without memory. */
static uint32_t find_cause(struct counter *counter, const struct node_view *view)
{
    struct cause_key key = cause_of(counter->ctx, view);
    uint32_t row = intern(&counter->causes, BYTES_OF(key));
    if (row != counter->placement->causes.count)
        return row;
    struct placement_cause cause = {.kind = key.kind, .name = keep_name(counter->ctx, key.name)};
    return VEC_PUSH(&counter->placement->causes, cause) ? row : NO_INDEX;
}

static void note_off_device(struct counter *counter, const struct node_view *view, enum place place, bool is_exit)
{
    struct rule_context *ctx = counter->ctx;
    struct placement *placement = counter->placement;
    uint32_t *cause = &counter->node_causes[view->index];
    if (!*cause && !counter->failed) {
        const struct node *node = view->node;
        struct off_device_node listed = {keep_name(ctx, model_graph(ctx->model, node->graph)->path),
                                         keep_name(ctx, node->name), keep_name(ctx, node->op), place};
        *cause = find_cause(counter, view) + 1;
        counter->failed = !*cause || !VEC_PUSH(&placement->off_device, listed);
    }
    if (counter->failed)
        return;
    placement->causes.items[*cause - 1].nodes++;
    placement->causes.items[*cause - 1].exits += is_exit;
    placement->unknown += place == PLACE_UNKNOWN;
}

static void count_node(struct counter *counter, const struct node_view *view, enum place place, uint32_t *last_turn)
{
    const struct model *model = view->model;
    const struct node *node = view->node;
    FOR_RANGE (attribute, node->attributes)
        FOR_RANGE (graph, attribute_graphs(&model->attributes.items[attribute]))
            FOR_RANGE (i, model_graph(model, graph)->outputs)
                turn_of(counter, graph, model->operands.items[i]);
    uint32_t turn = counter->node_turns[view->index];
    counter->node_turns[view->index] = 0;
    for (uint32_t slot = 0; slot < node->inputs.count; slot++) {
        uint32_t ready = turn_of(counter, node->graph, view_input(view, slot));
        turn = ready > turn ? ready : turn;
    }
    counter->placement->nodes++;
    counter->placement->on_device += place <= PLACE_DEVICE;
    if (place == PLACE_FOLDED) {
        counter->placement->folded++;
        turn = 0;
    } else if (place == PLACE_DEVICE) {
        turn |= 1;
        *last_turn = turn > *last_turn ? turn : *last_turn;
    } else {
        note_off_device(counter, view, place, turn & 1);
        turn += turn & 1;
    }
    for (uint32_t slot = 0; slot < node->outputs.count; slot++)
        set_turn(counter, view_output(view, slot), turn);
}

static void count_instance(struct counter *counter, const struct function_instance *instance, uint32_t *body_turn,
                           int depth);

static void count_call(struct counter *counter, const struct node_view *view, uint32_t *last_turn, int depth)
{
    const struct model *model = view->model;
    struct ports ports = ports_of(view, 0);
    counter->steps -= ports.parameters.count;
    for (uint32_t slot = 0; slot < ports.parameters.count; slot++)
        set_turn(counter, model_operand(model, ports.parameters, slot),
                 turn_of(counter, view->node->graph, view_input(view, slot)));
    count_instance(counter, instance_callee(view->types, view->instance, view->index), last_turn, depth + 1);
    for (uint32_t slot = 0; slot < view->node->outputs.count; slot++)
        set_turn(counter, view_output(view, slot),
                 turn_of(counter, ports.graph, model_operand(model, ports.results, slot)));
}

/* `body_turn` is the last turn of the device in the graph that the instance's body becomes part of. */
static void count_instance(struct counter *counter, const struct function_instance *instance, uint32_t *body_turn,
                           int depth)
{
    const struct rule_context *ctx = counter->ctx;
    struct range graphs = ctx->model->functions.items[instance->function].graphs;
    counter->steps = depth > MOST_CALL_DEPTH ? -1 : counter->steps - graphs.count;
    FOR_RANGE (position, instance->nodes) {
        struct node_view view = view_of(ctx->types, instance, ctx->types->order[position]);
        const struct node *node = view.node;
        enum place place = ctx->places[instance_row(instance, view.index)];
        uint32_t *last_turn = node->graph == graphs.first ? body_turn : &counter->last_turns[node->graph];
        counter->steps -= 1 + (int64_t)node->inputs.count + node->outputs.count + node->attributes.count;
        if (counter->steps < 0)
            return;
        if (place == PLACE_CALL)
            count_call(counter, &view, last_turn, depth);
        else if (place != PLACE_NONE)
            count_node(counter, &view, place, last_turn);
    }
    FOR_RANGE (graph, range_after(graphs, 1)) {
        counter->placement->partitions += (counter->last_turns[graph] + 1) / 2;
        counter->last_turns[graph] = 0;
        counter->steps -= model_graph(ctx->model, graph)->outputs.count;
    }
}

static int compare_causes(const void *left, const void *right)
{
    const struct placement_cause *a = left;
    const struct placement_cause *b = right;
    if (a->exits != b->exits)
        return COMPARE(b->exits, a->exits);
    if (a->nodes != b->nodes)
        return COMPARE(b->nodes, a->nodes);
    int order = str_compare(a->name, b->name);
    return order ? order : COMPARE(a->kind, b->kind);
}

bool summarize_placement(struct rule_context *ctx)
{
    const struct model *model = ctx->model;
    if (!ctx->policy->fallback)
        return true;
    int64_t size = (int64_t)model->operands.count + model->nodes.count + model->attributes.count + model->graphs.count;
    struct counter counter = {
        .ctx = ctx,
        .placement = ctx->placement,
        .value_turns = calloc((size_t)model->values.count + 1, sizeof(uint32_t)),
        .node_turns = calloc((size_t)model->nodes.count + 1, sizeof(uint32_t)),
        .last_turns = calloc(model->graphs.count, sizeof(uint32_t)),
        .node_causes = calloc((size_t)model->nodes.count + 1, sizeof(uint32_t)),
        .steps = SPARE_STEPS + STEPS_PER_OPERAND * size,
    };
    bool ok = counter.value_turns && counter.node_turns && counter.last_turns && counter.node_causes;
    if (ok) {
        uint32_t last_turn = 0;
        count_instance(&counter, &ctx->types->instances.items[0], &last_turn, 0);
        ctx->placement->partitions += (last_turn + 1) / 2;
        ctx->placement->has_fallback = true;
        ctx->placement->is_counted = counter.steps >= 0;
        if (!ctx->placement->is_counted)
            ctx->placement->causes.count = 0;
        VEC_SORT(&ctx->placement->causes, compare_causes);
    }
    free(counter.value_turns);
    free(counter.node_turns);
    free(counter.last_turns);
    free(counter.node_causes);
    interner_free(&counter.causes);
    return (ok && !counter.failed) || error_no_memory(ctx->error);
}
