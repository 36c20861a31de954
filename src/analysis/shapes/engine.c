#include "analysis/shapes/engine.h"

#include "analysis/shapes/liveness.h"

enum {
    BOUNDED_OUTPUTS = 8,
    /* Nested runs stop once the shapes take this much memory, beside NESTED_BYTES_PER_VALUE. */
    NESTED_BYTES = 128 << 20,
    NESTED_BYTES_PER_VALUE = 256
};

/* The unknown origin and marks that a node's outputs get from its inputs. Of several unknown origins, one that a
 * binding would close wins. */
static struct abstract_value inherited_flags(const struct engine *engine, const struct node_view *view,
                                             bool *out_ranks_fit)
{
    struct abstract_value inherited = ABSTRACT_UNKNOWN;
    *out_ranks_fit = true;
    for (uint32_t slot = 0; slot < view->node->inputs.count; slot++) {
        uint32_t input = view_input(view, slot);
        if (input == NO_INDEX || (op_has(view->op->unread, slot) && view->op->contents != CONTENTS_MEASURED))
            continue;
        inherited.may_vary |= op_has(view->op->training, slot);
        const struct abstract_value *abstract = &engine->store->values[input];
        abstract_inherit(&inherited, abstract);
        if (abstract->unknown_origin != inherited.unknown_origin && abstract->unknown_origin != NO_INDEX &&
            engine->shapes->notes[abstract->unknown_origin].reason == UNKNOWN_UNBOUND)
            inherited.unknown_origin = abstract->unknown_origin;
        *out_ranks_fit &= abstract->shape.rank <= MAX_INFERRED_RANK;
    }
    return inherited;
}

static void record_outputs(struct engine *engine, const struct node_view *view, const struct abstract_value *inherited,
                           bool has_rule)
{
    for (uint32_t slot = 0; slot < view->node->outputs.count; slot++) {
        struct abstract_value *abstract = view_result(view, slot);
        if (!abstract)
            continue;
        if (view->failed)
            *abstract = (struct abstract_value){.shape = SHAPE_UNKNOWN, .unknown_origin = NO_INDEX, .doubted = true};
        else
            abstract_inherit(abstract, inherited);
        enum unknown_reason reason = has_rule && abstract->from_data ? UNKNOWN_DATA : UNKNOWN_NO_RULE;
        abstract->may_vary |= view->failed || !has_rule || abstract->from_data;
        if (view->op->contents == CONTENTS_MEASURED)
            abstract->from_data = false;
        else if (view->op->contents == CONTENTS_RANDOM)
            abstract->from_data = true;
        if (!has_rule)
            abstract->unknown_origin = NO_INDEX;
        engine_record(engine, view_output(view, slot), view->failed ? UNKNOWN_CANNOT_RUN : reason);
    }
}

static void clear_outputs(const struct node_view *view)
{
    for (uint32_t slot = 0; slot < view->node->outputs.count; slot++)
        view_set_value(view, slot, UNKNOWN_VALUE);
}

/* Gives each input whose rank is only bounded its highest rank, or takes that away. False if there is none. */
static bool assume_highest_ranks(const struct node_view *view, const struct dim *dims)
{
    bool found = false;
    FOR_RANGE (operand, view->node->inputs) {
        uint32_t input = view->model->operands.items[operand];
        struct abstract_value *abstract = input == NO_INDEX ? NULL : &view->store->values[input];
        if (abstract && abstract->rank_below > 0) {
            abstract->shape = dims ? (struct shape){abstract->rank_below - 1, dims} : SHAPE_UNKNOWN;
            found = true;
        }
    }
    return found;
}

/* No operator gives a lower rank for a higher one, so a trial at the highest ranks bounds those of its outputs. */
static void bound_ranks(const struct node_view *view, uint8_t rank_below[BOUNDED_OUTPUTS])
{
    struct dims unknown;
    dims_fill(&unknown, MAX_INFERRED_RANK, DIM_UNKNOWN);
    assume_highest_ranks(view, unknown.at);
    struct node_view trial = *view;
    trial.faults = NULL;
    view->op->shape(&trial);
    for (uint32_t slot = 0; slot < BOUNDED_OUTPUTS && !trial.failed; slot++)
        if (view_result(view, slot))
            rank_below[slot] = abstract_rank_below(view_result(view, slot));
    assume_highest_ranks(view, NULL);
    clear_outputs(view);
}

static void apply_rule(struct engine *engine, struct node_view *view)
{
    static control_rule_fn *const CONTROL_RULES[] = {
        [CONTROL_NONE] = shape_unknown, [CONTROL_CALL] = shape_call, [CONTROL_IF] = shape_if,
        [CONTROL_LOOP] = shape_loop,    [CONTROL_SCAN] = shape_scan, [CONTROL_SEQUENCE_MAP] = shape_sequence_map,
    };
    if (!view->op->shape) {
        CONTROL_RULES[view->op->control](engine, view);
        return;
    }
    if (view->op->needs)
        view_check_needs(view);
    if (view->failed)
        return;
    if (!assume_highest_ranks(view, NULL)) {
        view->op->shape(view);
        return;
    }
    uint8_t rank_below[BOUNDED_OUTPUTS] = {0};
    bound_ranks(view, rank_below);
    view->op->shape(view);
    for (uint32_t slot = 0; slot < BOUNDED_OUTPUTS; slot++)
        if (rank_below[slot] > 0)
            view_result(view, slot)->rank_below = rank_below[slot];
}

/* A node may run many times, and keeps one conflict of each certainty. */
enum certainty {
    NOT_REPORTED,
    LIKELY,
    SURE
};

static enum certainty certainty_of(const struct engine *engine, const struct node_view *view,
                                   const struct abstract_value *inherited)
{
    if (engine->as_loader)
        return view->loads || inherited->resizable ? NOT_REPORTED : SURE;
    if (engine->skipped)
        return NOT_REPORTED;
    return engine->uncertain || inherited->resizable || (inherited->assumed && view->loads) ? LIKELY : SURE;
}

/* The node's conflict is among the faults from `first` on, which include those of its subgraphs. */
static void qualify_conflict(struct engine *engine, const struct node_view *view, uint32_t first,
                             const struct abstract_value *inherited)
{
    enum certainty certainty = certainty_of(engine, view, inherited);
    engine->shapes->loader_may_differ |= certainty != SURE && !view->loads;
    struct fault_list *faults = view->faults;
    uint32_t kept = first;
    for (uint32_t index = first; faults && index < faults->list.count; index++) {
        struct node_fault fault = faults->list.items[index];
        if (fault.node == view->index && fault.kind == FAULT_SHAPE_CONFLICT) {
            if (certainty <= engine->recorded[fault.node])
                continue;
            engine->recorded[fault.node] = (uint8_t)certainty;
            if (engine->as_loader || certainty == LIKELY)
                fault.kind = engine->as_loader ? FAULT_STATIC_CONFLICT : FAULT_LIKELY_CONFLICT;
            fault.is_bound = inherited->is_bound;
            fault.problem = arena_printf(&faults->arena, "%s: %s",
                                         engine->as_loader     ? "fails the shape inference of a loader"
                                         : certainty == LIKELY ? "may not run at these shapes"
                                                               : "cannot run at these shapes",
                                         fault.problem);
        }
        faults->list.items[kept++] = fault;
    }
    if (faults)
        faults->list.count = kept;
}

static void run_node(struct engine *engine, uint32_t index)
{
    struct node_view view = view_of(engine->shapes->types, engine->frame->instance, index);
    const struct node *node = view.node;
    view.store = engine->store;
    view.faults = engine->recorded[index] < certainty_of(engine, &view, &UNKNOWN_VALUE) ? engine->faults : NULL;
    view.is_sure = !engine->skipped && !engine->uncertain && !engine->guarded;
    uint32_t first_fault = view.faults ? view.faults->list.count : 0;
    clear_outputs(&view);
    if (engine->depth > 0) {
        engine->work_budget -= 1 + (int64_t)node->inputs.count + node->outputs.count + node->attributes.count;
        engine->shapes->inner_peak[index] = 0;
    }
    bool ranks_fit = true;
    struct abstract_value inherited = inherited_flags(engine, &view, &ranks_fit);
    if (ranks_fit)
        apply_rule(engine, &view);
    /* Each result of a call that was followed knows what it depends on. */
    if (view.op->control == CONTROL_CALL && ranks_fit && !view.declined)
        inherited.from_data = inherited.may_vary = inherited.overridable = inherited.rank_overridable = false;
    engine->conflicts += view.failed;
    if (view.failed)
        qualify_conflict(engine, &view, first_fault, &inherited);
    record_outputs(engine, &view, &inherited, ranks_fit && !view.declined);
}

static void run_nodes(struct engine *engine, uint32_t graph)
{
    FOR_RANGE (position, model_graph(engine->model, graph)->nodes)
        if (!engine->store->failed && !engine->arena->failed)
            run_node(engine, engine->shapes->order[position]);
}

void engine_run_nested(struct engine *engine, uint32_t graph, uint32_t owner)
{
    engine->depth++;
    run_nodes(engine, graph);
    engine->depth--;
    if (engine->skipped || engine->store->failed)
        return;
    int64_t peak = 0;
    if (!liveness_prepare(engine->shapes) || !liveness_peak(engine->shapes, graph, &peak)) {
        engine->store->failed = !error_no_memory(engine->store->error);
        return;
    }
    int64_t *inner_peak = &engine->shapes->inner_peak[owner];
    *inner_peak = size_larger(*inner_peak, peak);
}

bool engine_may_run(struct engine *engine, uint32_t graph)
{
    const struct graph *row = model_graph(engine->model, graph);
    size_t memory = NESTED_BYTES + (size_t)engine->model->values.count * NESTED_BYTES_PER_VALUE;
    engine->work_budget -= 1 + (int64_t)row->values.count + row->inputs.count + row->outputs.count;
    if (engine->depth == MAX_RUN_DEPTH || engine->arena->total > memory)
        engine->work_budget = -1;
    return engine->work_budget >= 0 && !engine->store->failed;
}

void engine_feed(struct engine *engine, struct range inputs, uint32_t position, struct abstract_value abstract)
{
    uint32_t input = model_operand(engine->model, inputs, position);
    if (input == NO_INDEX || value_weight(engine->model, input))
        return;
    engine->store->values[input] = abstract;
    enum unknown_reason reason = abstract.from_data ? UNKNOWN_DATA : UNKNOWN_NO_RULE;
    /* No binding gives the length of a sequence or the size of a map. */
    if (model_value(engine->model, input)->graph == MAIN_GRAPH && !shape_is_static(abstract.shape) &&
        engine_type(engine, input).kind != TYPE_MAP)
        reason = UNKNOWN_UNBOUND;
    engine_record(engine, input, reason);
}

struct abstract_value engine_result(struct engine *engine, struct range outputs, uint32_t position)
{
    uint32_t output = model_operand(engine->model, outputs, position);
    return output == NO_INDEX ? ABSTRACT_UNKNOWN : *store_value(engine->store, output);
}

void engine_run(struct engine *engine)
{
    if (engine->faults && !engine->as_loader) {
        engine->store->open_dims = calloc((size_t)engine->model->names.keys.count + 1, sizeof(bool));
        engine->arena->failed |= !engine->store->open_dims;
    }
    struct range inputs = model_graph(engine->model, MAIN_GRAPH)->inputs;
    for (uint32_t position = 0; position < inputs.count; position++) {
        uint32_t input = model_operand(engine->model, inputs, position);
        if (input == NO_INDEX)
            continue;
        struct abstract_value abstract = abstract_of(binder_input(&engine->binder, engine->arena, position));
        abstract.from_data = true;
        abstract.is_bound = shape_binds(abstract.shape, model_value(engine->model, input)->shape);
        for (int32_t axis = 0; engine->store->open_dims && axis < abstract.shape.rank; axis++)
            engine->store->open_dims[abstract.shape.dims[axis].name] = abstract.shape.dims[axis].name != 0;
        engine_feed(engine, inputs, position, abstract);
    }
    run_nodes(engine, MAIN_GRAPH);
    engine_record_unreached(engine);
}
