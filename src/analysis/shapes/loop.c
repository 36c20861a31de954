/* Nodes that run a body many times. Trips are followed one by one while that is cheap and certain. For the rest, the
 * abstract values that pass from trip to trip are widened until they hold of any. */
#include "analysis/shapes/engine.h"

enum {
    MAX_FOLLOWED_TRIPS = 1024,
    MAX_WIDENINGS = 8,
    BATCHLESS_SCAN_OPSET = 9
};

struct loop {
    struct node_view *view;
    struct engine *engine;
    struct ports ports;
    uint32_t carried, scanned;     /* the outputs of the node: first those, then these */
    struct abstract_value *values; /* for each: its state, or what all its slices have in common */
    struct element condition;      /* whether there is another trip, if the count allows */
    bool has_run;
};

static bool loop_open(struct loop *loop, struct engine *engine, struct node_view *view)
{
    struct ports ports = ports_of(view, 0);
    *loop = (struct loop){.view = view, .engine = engine, .ports = ports, .condition = element_integer(1)};
    view->declined = ports.graph == NO_INDEX || ports.carried < 0 || ports.carried > ports.results.count ||
                     (ports.own_outputs && ports.condition == NO_INDEX);
    if (view->declined)
        return false;
    loop->carried = (uint32_t)ports.carried;
    loop->scanned = ports.results.count - loop->carried;
    loop->values = calloc((size_t)ports.results.count + 1, sizeof *loop->values);
    engine->arena->failed |= !loop->values;
    for (uint32_t index = 0; loop->values && index < ports.results.count; index++) {
        uint32_t initial = view_operand(view, ports.arguments, index);
        loop->values[index] = index < loop->carried ? *view_abstract(view, initial, true) : ABSTRACT_UNKNOWN;
    }
    return loop->values != NULL;
}

/* Nothing that a body is given is a constant to it. */
static void feed(const struct loop *loop, struct range inputs, uint32_t position, struct abstract_value abstract)
{
    uint32_t input = loop->engine->as_loader ? model_operand(loop->engine->model, inputs, position) : NO_INDEX;
    struct shape declared = input == NO_INDEX ? SHAPE_UNKNOWN : model_value(loop->engine->model, input)->shape;
    if (declared.rank >= 0 && !abstract.sequence && shape_contradicts(declared, abstract.shape))
        view_fail_shapes(loop->view, "what it gives its body differs from what that declares", abstract.shape,
                         declared);
    abstract.may_vary = true;
    engine_feed(loop->engine, inputs, position, abstract);
}

static struct abstract_value result_of(const struct loop *loop, uint32_t index)
{
    return engine_result(loop->engine, loop->ports.results, index);
}

/* Feeds the body's inputs other than the carried ones. `trip` is unknown for a run that stands for many. */
typedef void feed_fn(struct loop *loop, struct element trip);

static bool run_trip(struct loop *loop, feed_fn *feed_trip, struct element trip)
{
    loop->view->declined = !engine_may_run(loop->engine, loop->ports.graph);
    if (loop->view->declined)
        return false;
    feed_trip(loop, trip);
    for (uint32_t index = 0; index < loop->carried; index++)
        feed(loop, loop->ports.parameters, index, loop->values[index]);
    engine_run_nested(loop->engine, loop->ports.graph, loop->view->index);
    for (uint32_t index = loop->carried; index < loop->carried + loop->scanned; index++) {
        struct abstract_value slice = result_of(loop, index);
        if (loop->has_run)
            abstract_join(loop->engine->arena, &loop->values[index], &slice);
        else
            loop->values[index] = slice;
    }
    loop->has_run = true;
    return true;
}

static void take_results(struct loop *loop)
{
    for (uint32_t index = 0; index < loop->carried; index++)
        loop->values[index] = result_of(loop, index);
}

/* True if the state had to grow. The body's declarations may describe only its first trip. */
static bool widen(struct loop *loop, bool to_unknown)
{
    bool widened = false;
    for (uint32_t index = 0; index < loop->carried; index++) {
        struct abstract_value next = to_unknown ? ABSTRACT_UNKNOWN : result_of(loop, index);
        struct abstract_value *state = &loop->values[index];
        const struct dim *dims = state->shape.dims;
        widened |= abstract_join(loop->engine->arena, state, &next);
        state->doubted |= state->shape.dims != dims;
    }
    return widened;
}

static bool run_any_trips(struct loop *loop, feed_fn *feed_trip)
{
    for (int pass = 0; run_trip(loop, feed_trip, ELEMENT_NOT_KNOWN); pass++)
        if (pass > MAX_WIDENINGS || !widen(loop, pass == MAX_WIDENINGS))
            return true;
    return false;
}

/* `axes` gives the axis along which each scanned output stacks its slices. */
static void set_outputs(struct loop *loop, struct dim trips, struct number_list axes)
{
    for (uint32_t index = 0; index < loop->carried + loop->scanned; index++) {
        view_set_value(loop->view, index, loop->values[index]);
        struct abstract_value *output = view_result(loop->view, index);
        if (output)
            output->may_vary = true;
        if (!output || index < loop->carried)
            continue;
        struct dims stacked;
        dims_set(&stacked, output->shape);
        struct element given = list_at_or(axes, index - loop->carried, 0);
        int32_t axis = -1;
        if (stacked.rank >= 0 && given.kind == ELEMENT_INTEGER)
            view_axis(loop->view, given.integer, stacked.rank + 1, &axis);
        dims_insert(&stacked, axis, trips);
        output->contents = NULL;
        output->rank_below = 0;
        view_set_shape(loop->view, index, dims_shape(&stacked));
    }
}

/* The body declares whether these are scalars or vectors of one. */
static void feed_scalar(struct loop *loop, uint32_t position, struct element value)
{
    struct engine *engine = loop->engine;
    struct range inputs = model_graph(engine->model, loop->ports.graph)->inputs;
    uint32_t input = model_operand(engine->model, inputs, position);
    if (input == NO_INDEX)
        return;
    static const struct dim ONE = {1, 0};
    struct abstract_value abstract =
        abstract_of(model_value(engine->model, input)->shape.rank > 0 ? (struct shape){1, &ONE} : SHAPE_SCALAR);
    struct element *contents = element_is_known(value) ? ARENA_NEW(engine->arena, struct element, 1) : NULL;
    if (contents) {
        *contents = value;
    } else {
        abstract_inherit(&abstract, view_value(loop->view, 0));
        abstract.from_data |= !view_has_input(loop->view, 0);
    }
    abstract.contents = contents;
    feed(loop, inputs, position, abstract);
}

static void feed_loop(struct loop *loop, struct element trip)
{
    feed_scalar(loop, 0, trip);
    feed_scalar(loop, 1, element_integer(1));
}

static struct element next_condition(const struct loop *loop)
{
    struct abstract_value condition = *store_value(loop->engine->store, loop->ports.condition);
    return abstract_scalar(&condition);
}

/* Follows trips while it is certain that they happen, and gives their number. */
static int64_t follow_trips(struct loop *loop, struct element limit)
{
    struct engine *engine = loop->engine;
    bool is_open = !view_has_input(loop->view, 0);
    int64_t most = is_open ? MAX_FOLLOWED_TRIPS : element_to_dim(limit).size;
    /* Exporters write a `while` as the longest possible `for`. */
    if (most > MAX_FOLLOWED_TRIPS)
        most = most >= INT32_MAX ? MAX_FOLLOWED_TRIPS : 0;
    int64_t reserve = engine->work_budget - engine->work_budget / 4;
    int64_t trips = 0;
    while (trips < most && element_is(loop->condition, 1) && engine->work_budget > reserve &&
           run_trip(loop, feed_loop, element_integer(trips))) {
        take_results(loop);
        loop->condition = next_condition(loop);
        trips++;
    }
    return trips;
}

/* A body that never runs still has ranks to judge. */
static void run_no_trips(struct loop *loop)
{
    uint32_t conflicts = loop->engine->conflicts;
    bool skipped = loop->engine->skipped;
    loop->engine->skipped = true;
    run_trip(loop, feed_loop, ELEMENT_NOT_KNOWN);
    loop->engine->skipped = skipped;
    loop->engine->conflicts = conflicts;
}

/* Runs the trips that were not followed, and gives the number of all. */
static struct dim run_other_trips(struct loop *loop, struct element limit)
{
    bool is_certain =
        element_is(loop->condition, 1) && (limit.kind == ELEMENT_INTEGER || !view_has_input(loop->view, 0));
    uint32_t conflicts = loop->engine->conflicts;
    bool outer_uncertain = loop->engine->uncertain;
    loop->engine->uncertain |= !is_certain;
    bool has_run = run_any_trips(loop, feed_loop);
    loop->engine->uncertain = outer_uncertain;
    if (!has_run)
        return DIM_UNKNOWN;
    if (is_certain)
        take_results(loop);
    else
        loop->engine->conflicts = conflicts;
    struct abstract_value condition = *store_value(loop->engine->store, loop->ports.condition);
    for (uint32_t index = 0; index < loop->carried + loop->scanned; index++)
        abstract_inherit(&loop->values[index], &condition);
    bool runs_all = element_is(loop->condition, 1) && element_is(abstract_scalar(&condition), 1);
    return runs_all ? element_to_dim(limit) : DIM_UNKNOWN;
}

void shape_loop(struct engine *engine, struct node_view *view)
{
    if (engine->as_loader) {
        shape_unknown(engine, view);
        return;
    }
    struct loop loop;
    if (!loop_open(&loop, engine, view))
        return;
    struct element limit = view_scalar(view, 0, ELEMENT_NOT_KNOWN);
    loop.condition = view_scalar(view, 1, element_integer(1));
    struct dim trips = dim_of(follow_trips(&loop, limit));
    bool is_done = element_is(loop.condition, 0) || (limit.kind == ELEMENT_INTEGER && trips.size >= limit.integer);
    if (!is_done)
        trips = run_other_trips(&loop, limit);
    else if (trips.size == 0)
        run_no_trips(&loop);
    if (!view->declined)
        set_outputs(&loop, trips, (struct number_list){0});
    free(loop.values);
}

/* A slice of a scanned input, and in `out_length` how many there are. */
static struct abstract_value scanned_slice(const struct loop *loop, uint32_t slot, struct dim *out_length)
{
    const struct abstract_value *input = view_value(loop->view, slot);
    struct element given = list_at_or(view_list(loop->view, "scan_input_axes", NO_INDEX), slot - loop->carried, 0);
    struct abstract_value slice = ABSTRACT_UNKNOWN;
    abstract_inherit(&slice, input);
    int32_t axis = 0;
    if (given.kind != ELEMENT_INTEGER || !view_axis(loop->view, given.integer, input->shape.rank, &axis))
        return slice;
    if (!view_match(loop->view, *out_length, input->shape.dims[axis]))
        view_fail_shapes(loop->view, "its scanned inputs differ in length", SHAPE_OF(*out_length),
                         SHAPE_OF(input->shape.dims[axis]));
    *out_length = dim_best(*out_length, input->shape.dims[axis]);
    struct dims rest;
    dims_set(&rest, shape_part(input->shape, 0, axis));
    dims_append(&rest, shape_part(input->shape, axis + 1, INT64_MAX));
    slice.shape = shape_keep(loop->engine->arena, dims_shape(&rest));
    return slice;
}

static void feed_scan(struct loop *loop, struct element trip)
{
    (void)trip;
    struct dim length = DIM_UNKNOWN;
    for (uint32_t slot = loop->carried; slot < loop->view->node->inputs.count; slot++)
        feed(loop, loop->ports.parameters, slot, scanned_slice(loop, slot, &length));
}

void shape_scan(struct engine *engine, struct node_view *view)
{
    if (view_version(view) < BATCHLESS_SCAN_OPSET) {
        shape_unknown(engine, view);
        return;
    }
    struct loop loop;
    view->declined = !view_attribute(view, "num_scan_inputs");
    if (view->declined || !loop_open(&loop, engine, view))
        return;
    struct dim length = DIM_UNKNOWN;
    for (uint32_t slot = loop.carried; slot < view->node->inputs.count; slot++)
        scanned_slice(&loop, slot, &length);
    if (run_any_trips(&loop, feed_scan))
        set_outputs(&loop, length, view_list(view, "scan_output_axes", NO_INDEX));
    free(loop.values);
}

static void feed_map(struct loop *loop, struct element trip)
{
    (void)trip;
    for (uint32_t slot = 0; slot < loop->view->node->inputs.count; slot++) {
        const struct abstract_value *input = view_value(loop->view, slot);
        feed(loop, loop->ports.parameters, slot, input->sequence ? sequence_any_item(input) : *input);
    }
}

void shape_sequence_map(struct engine *engine, struct node_view *view)
{
    struct loop loop;
    if (!loop_open(&loop, engine, view))
        return;
    const struct sequence *input = view_value(view, 0)->sequence;
    uint32_t outputs = run_trip(&loop, feed_map, ELEMENT_NOT_KNOWN) ? loop.scanned : 0;
    for (uint32_t slot = 0; slot < outputs; slot++) {
        struct sequence *mapped = input ? sequence_new(view->store, input->count) : NULL;
        for (uint32_t index = 0; mapped && index < mapped->count; index++)
            mapped->items[index] = loop.values[slot];
        view_set_value(view, slot,
                       mapped ? sequence_value(view->store, mapped) : sequence_any_item(&loop.values[slot]));
    }
    free(loop.values);
}
