#include "analysis/shapes/engine.h"

#include "analysis/shapes/liveness.h"
#include "analysis/shapes/table.h"

enum {
    SMALL_TENSOR = 64,
    BOUNDED_OUTPUTS = 8,
    /* Nested runs stop once the shapes take this much memory, beside NESTED_BYTES_PER_VALUE. */
    NESTED_BYTES = 128 << 20,
    NESTED_BYTES_PER_VALUE = 256
};

const struct abstract_value *engine_value(struct engine *engine, uint32_t value)
{
    static const struct abstract_value ABSENT = {
        .shape = {RANK_UNKNOWN, NULL}, .unknown_origin = NO_INDEX, .presence = PRESENCE_EMPTY};
    if (value == NO_INDEX)
        return &ABSENT;
    uint32_t weight = engine->model->values.items[value].weight;
    if (weight != NO_INDEX && engine->marks[value] == MARK_WANTED) {
        engine->marks[value] |= MARK_READ;
        engine->values[value].contents = engine_read_weight(engine, weight);
    }
    return &engine->values[value];
}

bool engine_afford(struct engine *engine, int64_t elements)
{
    int64_t reserve = elements > SMALL_TENSOR ? FOLD_BUDGET / 2 : 0;
    if (elements < 0 || elements > MAX_FOLDED_ELEMENTS || elements > engine->fold_budget - reserve)
        return false;
    engine->fold_budget -= elements;
    return true;
}

static bool is_weight(const struct engine *engine, uint32_t value)
{
    return engine->model->values.items[value].weight != NO_INDEX;
}

/* The unknown origin and marks that a node's outputs get from its inputs. Of several unknown origins, one that a
 * binding would close wins. */
static struct abstract_value inherited_flags(const struct engine *engine, const struct node *node, bool *out_ranks_fit)
{
    struct abstract_value inherited = ABSTRACT_UNKNOWN;
    *out_ranks_fit = true;
    FOR_RANGE (operand, node->inputs) {
        uint32_t input = engine->model->operands.items[operand];
        if (input == NO_INDEX)
            continue;
        const struct abstract_value *abstract = &engine->values[input];
        abstract_inherit(&inherited, abstract);
        if (abstract->unknown_origin != inherited.unknown_origin && abstract->unknown_origin != NO_INDEX &&
            engine->shapes->summaries[abstract->unknown_origin].reason == UNKNOWN_UNBOUND)
            inherited.unknown_origin = abstract->unknown_origin;
        *out_ranks_fit &= abstract->shape.rank <= MAX_INFERRED_RANK;
    }
    return inherited;
}

static void record_outputs(const struct step *step, const struct abstract_value *inherited, bool has_rule)
{
    struct engine *engine = step->engine;
    FOR_RANGE (operand, step->node->outputs) {
        uint32_t output = engine->model->operands.items[operand];
        if (output == NO_INDEX || is_weight(engine, output))
            continue;
        struct abstract_value *abstract = &engine->values[output];
        if (step->failed)
            *abstract = (struct abstract_value){.shape = SHAPE_UNKNOWN, .unknown_origin = NO_INDEX, .doubted = true};
        else
            abstract_inherit(abstract, inherited);
        enum unknown_reason reason = has_rule && abstract->from_data ? UNKNOWN_DATA : UNKNOWN_NO_RULE;
        if (step->rule->flow == CONTENTS_MEASURED)
            abstract->from_data = false;
        else if (step->rule->flow == CONTENTS_RANDOM)
            abstract->from_data = true;
        if (!has_rule)
            abstract->unknown_origin = NO_INDEX;
        engine_record(engine, output, step->failed ? UNKNOWN_CANNOT_RUN : reason);
    }
}

static void clear_outputs(const struct step *step)
{
    for (uint32_t slot = 0; slot < step->node->outputs.count; slot++)
        step_set_value(step, slot, ABSTRACT_UNKNOWN);
}

/* Gives each input whose rank is only bounded its highest rank, or takes that away. False if there is none. */
static bool assume_highest_ranks(const struct step *step, const struct dim *dims)
{
    bool found = false;
    FOR_RANGE (operand, step->node->inputs) {
        uint32_t input = step->engine->model->operands.items[operand];
        struct abstract_value *abstract = input == NO_INDEX ? NULL : &step->engine->values[input];
        if (abstract && abstract->rank_below > 0) {
            abstract->shape = dims ? (struct shape){abstract->rank_below - 1, dims} : SHAPE_UNKNOWN;
            found = true;
        }
    }
    return found;
}

static bool runs_a_graph(const struct model *model, const struct node *node)
{
    FOR_RANGE (attribute, node->attributes)
        if (attribute_graphs(&model->attributes.items[attribute]).count > 0)
            return true;
    return node->callee != NO_INDEX;
}

/* No operator gives a lower rank for a higher one, so a trial at the highest ranks bounds those of its outputs. */
static void bound_ranks(const struct step *step, uint8_t rank_below[BOUNDED_OUTPUTS])
{
    struct engine *engine = step->engine;
    if (!assume_highest_ranks(step, NULL) || runs_a_graph(engine->model, step->node))
        return;
    struct dims unknown;
    dims_fill(&unknown, MAX_INFERRED_RANK, DIM_UNKNOWN);
    assume_highest_ranks(step, unknown.at);
    const char *problem = engine->shapes->problem;
    struct step trial = *step;
    trial.rule->infer(&trial);
    engine->shapes->problem = problem;
    for (uint32_t slot = 0; slot < BOUNDED_OUTPUTS && !trial.failed; slot++)
        if (step_output(step, slot))
            rank_below[slot] = abstract_rank_below(step_output(step, slot));
    assume_highest_ranks(step, NULL);
    clear_outputs(step);
}

static void apply_rule(struct step *step)
{
    uint8_t rank_below[BOUNDED_OUTPUTS] = {0};
    bound_ranks(step, rank_below);
    step->rule->infer(step);
    for (uint32_t slot = 0; slot < BOUNDED_OUTPUTS; slot++)
        if (rank_below[slot] > 0)
            step_output(step, slot)->rank_below = rank_below[slot];
}

// NOLINTBEGIN(misc-no-recursion): bounded by MAX_RUN_DEPTH
static void run_node(struct engine *engine, uint32_t index)
{
    const struct node *node = &engine->model->nodes.items[index];
    struct step step = {.engine = engine, .node = node, .index = index, .rule = shape_rule_at(engine->rules[index])};
    clear_outputs(&step);
    if (engine->depth > 0) {
        engine->work_budget -= 1 + (int64_t)node->inputs.count + node->outputs.count + node->attributes.count;
        engine->shapes->inner_peak[index] = 0;
    }
    bool ranks_fit = true;
    struct abstract_value inherited = inherited_flags(engine, node, &ranks_fit);
    if (ranks_fit)
        apply_rule(&step);
    record_outputs(&step, &inherited, ranks_fit && !step.declined);
}

static void run_nodes(struct engine *engine, uint32_t graph)
{
    FOR_RANGE (position, engine->model->graphs.items[graph].nodes)
        if (!engine->failed && !engine->arena->failed)
            run_node(engine, engine->shapes->order[position]);
}

void engine_run_nested(struct engine *engine, uint32_t graph, uint32_t owner)
{
    engine->depth++;
    run_nodes(engine, graph);
    engine->depth--;
    if (engine->skipped || engine->failed)
        return;
    int64_t peak = 0;
    if (!liveness_prepare(engine->shapes) || !liveness_peak(engine->shapes, graph, &peak)) {
        engine->failed = !error_no_memory(engine->error);
        return;
    }
    int64_t *inner_peak = &engine->shapes->inner_peak[owner];
    *inner_peak = size_larger(*inner_peak, peak);
}
// NOLINTEND(misc-no-recursion)

bool engine_may_run(struct engine *engine, uint32_t graph)
{
    const struct graph *row = &engine->model->graphs.items[graph];
    size_t memory = NESTED_BYTES + (size_t)engine->model->values.count * NESTED_BYTES_PER_VALUE;
    engine->work_budget -= 1 + (int64_t)row->values.count + row->inputs.count + row->outputs.count;
    if (engine->depth == MAX_RUN_DEPTH || engine->arena->total > memory)
        engine->work_budget = -1;
    return engine->work_budget >= 0 && !engine->failed;
}

void engine_feed(struct engine *engine, uint32_t graph, uint32_t position, struct abstract_value abstract)
{
    uint32_t input = model_operand(engine->model, engine->model->graphs.items[graph].inputs, position);
    if (input == NO_INDEX || is_weight(engine, input))
        return;
    engine->values[input] = abstract;
    enum unknown_reason reason = abstract.from_data ? UNKNOWN_DATA : UNKNOWN_NO_RULE;
    /* No binding gives the length of a sequence or the size of a map. */
    if (graph == MAIN_GRAPH && !shape_is_static(abstract.shape) && engine_type(engine, input).kind != TYPE_MAP)
        reason = UNKNOWN_UNBOUND;
    engine_record(engine, input, reason);
}

struct abstract_value engine_result(struct engine *engine, uint32_t graph, uint32_t position)
{
    uint32_t output = model_operand(engine->model, engine->model->graphs.items[graph].outputs, position);
    return output == NO_INDEX ? ABSTRACT_UNKNOWN : *engine_value(engine, output);
}

void engine_run(struct engine *engine)
{
    const struct model *model = engine->model;
    for (uint32_t value = 0; value < model->values.count; value++) {
        struct shape shape = model->values.items[value].shape;
        engine->values[value] = abstract_of(is_weight(engine, value) && shape_is_static(shape) ? shape : SHAPE_UNKNOWN);
    }
    struct range inputs = model->graphs.items[MAIN_GRAPH].inputs;
    for (uint32_t position = 0; position < inputs.count; position++) {
        if (model_operand(model, inputs, position) == NO_INDEX)
            continue;
        struct abstract_value abstract = abstract_of(binder_input(&engine->binder, engine->arena, position));
        abstract.from_data = true;
        engine_feed(engine, MAIN_GRAPH, position, abstract);
    }
    run_nodes(engine, MAIN_GRAPH);
    engine_record_unreached(engine);
}
