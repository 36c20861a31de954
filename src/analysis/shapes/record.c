/* From the abstract value that a rule computed to the summary that is reported: declarations, unknown origins, and
 * repeated runs. */
#include "analysis/shapes/engine.h"
#include "base/memory.h"

bool shape_contradicts(struct shape declared, struct shape computed)
{
    return computed.rank <= MAX_INFERRED_RANK && shape_differs(declared, computed);
}

/* A static declaration of what follows a dynamic input dates from before that input was made dynamic. */
static bool is_stale(const struct engine *engine, struct shape declared, const struct abstract_value *abstract)
{
    bool follows_unbound = abstract->unknown_origin != NO_INDEX &&
                           engine->shapes->notes[abstract->unknown_origin].reason == UNKNOWN_UNBOUND;
    return shape_contradicts(declared, abstract->shape) ||
           (follows_unbound && abstract->shape.rank >= 0 && !shape_is_static(abstract->shape) &&
            shape_is_static(declared));
}

static struct dim filled_dim(struct engine *engine, struct dim computed, struct dim declared, bool doubted)
{
    if (computed.size != SIZE_UNKNOWN)
        return computed;
    if (dim_is_known(declared) && (doubted || computed.name != 0) && !engine->as_loader) {
        engine->shapes->loader_may_differ = true;
        return computed;
    }
    return dim_best(computed, binder_dim(&engine->binder, declared));
}

static void note_declaration(struct engine *engine, enum fault_kind kind, uint32_t value,
                             const struct abstract_value *abstract)
{
    const struct value *row = model_value(engine->model, value);
    struct sink text = {0};
    sink_printf(&text, "gives '%s' the shape ", SHOWN(value_name(engine->model, value)));
    shape_write(&text, &engine->model->names, abstract->shape);
    sink_text(&text, ", but it is declared as ");
    shape_write(&text, &engine->model->names, row->shape);
    struct str problem = sink_contents(&text);
    engine->arena->failed |= text.failure != 0;
    fault_list_add(engine->faults, (struct node_fault){kind, 0, row->producer, value,
                                                       .problem = arena_printf(&engine->faults->arena, "%.*s",
                                                                               (int)problem.size, problem.data)});
    sink_free(&text);
}

/* Whether it has a number where the value follows a dynamic dimension of an input. */
static bool fixes_dynamic_dim(const struct engine *engine, struct shape declared, struct shape computed)
{
    for (int32_t axis = 0; axis < declared.rank && declared.rank == computed.rank; axis++)
        if (dim_is_known(declared.dims[axis]) && !dim_is_known(computed.dims[axis]) &&
            engine->store->open_dims[computed.dims[axis].name])
            return true;
    return false;
}

/* In the main graph. A loader sees the first contradiction of a chain, and forgets those sizes. It then believes the
 * next declaration, as it does one for a size that it does not know; one of those is noted. Some exporters write a
 * shape without dimensions for one that they do not know, so that is a kind of its own. */
static void check_declaration(struct engine *engine, uint32_t value, const struct abstract_value *abstract)
{
    const struct value *row = model_value(engine->model, value);
    if (!engine->faults || !engine->store->open_dims || abstract->assumed || row->graph != MAIN_GRAPH ||
        row->producer == NO_INDEX)
        return;
    if (row->shape.rank == 0) {
        if (abstract->shape.rank > 0 && !abstract->doubted && !abstract->sequence)
            note_declaration(engine, FAULT_DECLARED_SCALAR, value, abstract);
        return;
    }
    bool contradicts = shape_contradicts(row->shape, abstract->shape);
    bool is_believed =
        contradicts ? abstract->doubted || abstract->is_bound : fixes_dynamic_dim(engine, row->shape, abstract->shape);
    if (is_believed && row->readers.count && !engine->has_stale_shape) {
        engine->has_stale_shape = true;
        note_declaration(engine, FAULT_STALE_SHAPE, value, abstract);
    }
    if (contradicts && !abstract->doubted)
        note_declaration(engine, FAULT_DECLARED_SHAPE, value, abstract);
}

/* A declaration only ever fills what was not computed. Its numbers count unless one on the way here proved wrong. */
static void fill_from_declaration(struct engine *engine, uint32_t value, struct abstract_value *abstract)
{
    struct shape declared = model_value(engine->model, value)->shape;
    if (declared.rank < 0 || abstract->sequence)
        return;
    if (engine->as_loader && shape_contradicts(declared, abstract->shape)) {
        abstract->shape = shape_join(engine->arena, abstract->shape, declared);
        abstract->contents = NULL;
        return;
    }
    check_declaration(engine, value, abstract);
    abstract->doubted = !engine->as_loader && (abstract->doubted || is_stale(engine, declared, abstract));
    engine->shapes->loader_may_differ |= abstract->doubted;
    if (abstract->shape.rank < 0 && !abstract->doubted) {
        abstract->shape = binder_shape(&engine->binder, engine->arena, declared);
        abstract->is_bound |= shape_binds(abstract->shape, declared);
        abstract->assumed = true;
        return;
    }
    /* Some exporters write a shape without dimensions for one that they do not know, so that is a kind of its own. */
    bool gives_rank = abstract->shape.rank < 0 && declared.rank > 0;
    if (declared.rank > MAX_INFERRED_RANK || shape_is_static(abstract->shape) ||
        !(gives_rank || abstract->shape.rank == declared.rank))
        return;
    struct dims filled;
    dims_fill(&filled, declared.rank, DIM_UNKNOWN);
    for (int32_t axis = 0; axis < declared.rank; axis++) {
        struct dim computed = shape_dim(abstract->shape, axis);
        filled.at[axis] = filled_dim(engine, computed, declared.dims[axis], abstract->doubted);
        abstract->is_bound |= filled.at[axis].size != computed.size && !dim_is_known(declared.dims[axis]);
        abstract->assumed |= gives_rank || filled.at[axis].size != computed.size;
    }
    if (!shape_is_identical(dims_shape(&filled), abstract->shape))
        abstract->shape = shape_keep(engine->arena, dims_shape(&filled));
}

/* A dimension that stays dynamic is reported under the name that the value itself declares. */
static struct shape with_declared_names(struct arena *arena, struct shape declared, struct shape shape)
{
    if (declared.rank != shape.rank || shape.rank > MAX_INFERRED_RANK)
        return shape;
    struct dims named;
    dims_set(&named, shape);
    bool renamed = false;
    for (int32_t axis = 0; axis < named.rank; axis++) {
        name_id name = declared.dims[axis].name;
        if (!dim_is_known(named.at[axis]) && name != 0 && name != named.at[axis].name) {
            named.at[axis].name = name;
            renamed = true;
        }
    }
    return renamed ? shape_keep(arena, dims_shape(&named)) : shape;
}

static bool knows_contents(const struct abstract_value *abstract)
{
    int64_t count = abstract->contents ? shape_elements(abstract->shape) : -1;
    for (int64_t index = 0; index < count && index < MAX_INFERRED_RANK; index++)
        if (!element_is_known(abstract->contents[index]))
            return false;
    return count >= 0;
}

/* With each dynamic dimension as 1. */
static int64_t least_elements(struct shape shape)
{
    int64_t elements = shape.rank < 0 ? 0 : 1;
    for (int32_t axis = 0; axis < shape.rank; axis++)
        if (shape.dims[axis].size != SIZE_UNKNOWN)
            elements = size_multiply(elements, shape.dims[axis].size);
    return elements;
}

static void bound_by(struct shape_bounds *bounds, const struct abstract_value *abstract, oxa_dtype dtype)
{
    struct shape shape = abstract->shape;
    int64_t elements = least_elements(shape);
    bounds->elements = size_larger(bounds->elements, elements);
    bounds->bytes = size_larger(bounds->bytes, dtype_bytes(dtype, elements));
    bounds->rank = shape.rank > bounds->rank ? shape.rank : bounds->rank;
    int32_t possible_rank = shape.rank;
    if (shape.rank < 0)
        possible_rank = abstract->rank_below > 0 ? abstract->rank_below - 1 : INT32_MAX;
    if (possible_rank > bounds->possible_rank)
        bounds->possible_rank = possible_rank;
}

struct measure {
    oxa_dtype dtype;
    int64_t elements, bytes;
};

static inline int64_t count_elements(const struct type_table *table, struct type type,
                                     const struct abstract_value *abstract)
{
    if (abstract->presence == PRESENCE_EMPTY)
        return 0;
    if (abstract->sequence)
        return abstract->sequence->elements;
    enum type_kind kind = type.kind == TYPE_OPTIONAL ? type_get(table, type.element).kind : type.kind;
    return kind == TYPE_SEQUENCE || kind == TYPE_MAP ? SIZE_UNKNOWN : shape_product(abstract->shape).size;
}

static struct measure measure_value(const struct type_table *table, struct type type,
                                    const struct abstract_value *abstract)
{
    int64_t elements = count_elements(table, type, abstract);
    if (type.kind == TYPE_OPTIONAL)
        type = type_get(table, type.element);
    struct measure measure = {type.kind == TYPE_TENSOR ? type.dtype : OXA_UNDEFINED, elements, SIZE_UNKNOWN};
    if (type.kind == TYPE_SEQUENCE) {
        struct type item = type_get(table, type.element);
        measure.dtype = item.kind == TYPE_TENSOR ? item.dtype : OXA_UNDEFINED;
    }
    measure.bytes = measure.elements == 0 ? 0 : dtype_bytes(measure.dtype, measure.elements);
    return measure;
}

/* A failure is left in the store's arena. */
static bool reserve_summaries(struct shapes *shapes)
{
    struct arena *arena = &shapes->store.arena;
    if (!shapes->summaries && !arena->failed) {
        shapes->latest_bytes = ARRAY_NEW(int64_t, shapes->model->values.count);
        shapes->summaries = shapes->latest_bytes ? ARRAY_NEW(struct value_summary, shapes->model->values.count) : NULL;
        arena->failed = !shapes->summaries;
    }
    return shapes->summaries != NULL;
}

static void record(struct shapes *shapes, uint32_t value, struct type type, const struct abstract_value *abstract,
                   bool runs)
{
    if (!reserve_summaries(shapes))
        return;
    struct measure measure = measure_value(&shapes->types->table, type, abstract);
    shapes->latest_bytes[value] = measure.bytes;
    struct value_summary *summary = &shapes->summaries[value];
    if (summary->bounds.runs && !runs)
        return;
    struct shape shape = abstract->shape;
    if (measure.elements < 0)
        shape = with_declared_names(&shapes->store.arena, model_value(shapes->model, value)->shape, shape);
    if (!summary->reached || (runs && !summary->bounds.runs)) {
        struct shape_bounds bounds = {.rank = RANK_UNKNOWN, .unknown_origin = NO_INDEX, .runs = runs};
        *summary = (struct value_summary){shape, measure.elements, measure.bytes, bounds, true};
    } else {
        summary->shape = shape_join(&shapes->store.arena, summary->shape, shape);
        summary->elements = summary->elements == measure.elements ? measure.elements : SIZE_UNKNOWN;
        summary->bytes = summary->bytes == measure.bytes ? measure.bytes : SIZE_UNKNOWN;
    }
    if (abstract->sequence && store_afford(&shapes->store, abstract->sequence->count)) {
        for (uint32_t item = 0; item < abstract->sequence->count; item++)
            bound_by(&summary->bounds, &abstract->sequence->items[item], measure.dtype);
    } else if (!abstract_is_empty(abstract)) {
        bound_by(&summary->bounds, abstract, measure.dtype);
    }
    if (measure.elements == SIZE_UNKNOWN && summary->bounds.unknown_origin == NO_INDEX)
        summary->bounds.unknown_origin = abstract->unknown_origin;
    summary->bounds.unsized |= measure.bytes == SIZE_UNKNOWN;
}

static void begin_unknown(struct engine *engine, uint32_t value, struct abstract_value *abstract,
                          enum unknown_reason reason)
{
    abstract->unknown_origin = value;
    engine->shapes->notes[value].reason = (uint8_t)(engine->work_budget < 0 ? UNKNOWN_BUDGET : reason);
}

static void join_nested(struct engine *engine, uint32_t value, const struct abstract_value *abstract)
{
    const struct function_instance *instance = engine->frame->instance;
    struct joined_value **rows = &engine->shapes->nested[instance->index];
    if (!*rows)
        *rows = calloc(instance->values.count, sizeof **rows);
    engine->arena->failed |= !*rows;
    struct joined_value *joined = *rows ? &(*rows)[value - instance->values.first] : NULL;
    if (joined && joined->is_set)
        abstract_join(engine->arena, &joined->abstract, abstract);
    else if (joined)
        *joined = (struct joined_value){*abstract, true};
}

void engine_record(struct engine *engine, uint32_t value, enum unknown_reason reason)
{
    struct abstract_value *abstract = &engine->store->values[value];
    if (reason != UNKNOWN_UNBOUND)
        fill_from_declaration(engine, value, abstract);
    if (abstract->shape.rank >= 0)
        abstract->rank_below = 0;
    if (abstract->shape.rank > MAX_INFERRED_RANK)
        engine->work_budget -= abstract->shape.rank;
    struct type type = engine_type(engine, value);
    bool is_static = count_elements(&engine->shapes->types->table, type, abstract) != SIZE_UNKNOWN &&
                     (abstract->sequence || abstract_is_empty(abstract) || shape_is_static(abstract->shape));
    if (!is_static && abstract->unknown_origin == NO_INDEX)
        begin_unknown(engine, value, abstract, reason);
    else if (is_static && abstract->unknown_origin != NO_INDEX &&
             (!engine->store->marks[value] || knows_contents(abstract)))
        abstract->unknown_origin = NO_INDEX;
    /* The main graph runs once, so its abstract values stay. A sequence's summary draws on the budget of the moment. */
    bool is_nested = model_value(engine->model, value)->graph != MAIN_GRAPH;
    if (is_nested || abstract->sequence)
        record(engine->shapes, value, type, abstract, !engine->skipped);
    else
        engine->shapes->notes[value].is_postponed = true;
    if (is_nested)
        join_nested(engine, value, abstract);
}

void engine_record_unreached(struct engine *engine)
{
    const struct model *model = engine->model;
    const struct types *types = engine->shapes->types;
    engine->shapes->cut_short = engine->work_budget < 0;
    for (uint32_t value = 0; value < model->values.count; value++) {
        const struct value *row = model_value(model, value);
        struct value_note *note = &engine->shapes->notes[value];
        note->is_postponed =
            note->is_postponed || (row->graph == MAIN_GRAPH && row->weight != NO_INDEX && shape_is_static(row->shape));
        if (note->is_postponed || !reserve_summaries(engine->shapes))
            continue;
        struct value_summary *summary = &engine->shapes->summaries[value];
        bool cut_short = engine->shapes->cut_short && row->graph != MAIN_GRAPH && row->weight == NO_INDEX;
        if (summary->reached && !cut_short)
            continue;
        summary->reached = summary->bounds.runs = false;
        struct abstract_value abstract = abstract_of(row->shape);
        if (row->weight == NO_INDEX)
            abstract.shape = cut_short ? SHAPE_UNKNOWN : binder_shape(&engine->binder, engine->arena, row->shape);
        else if (!shape_is_static(row->shape))
            abstract.shape = SHAPE_UNKNOWN;
        struct type type = type_get(&types->table, types_of(types, value));
        if (count_elements(&types->table, type, &abstract) == SIZE_UNKNOWN)
            begin_unknown(engine, value, &abstract, UNKNOWN_NO_RULE);
        record(engine->shapes, value, type, &abstract, cut_short || row->graph == MAIN_GRAPH);
    }
}

bool shapes_summarize(struct shapes *shapes)
{
    const struct types *types = shapes->types;
    if (!shapes->is_summarized && reserve_summaries(shapes)) {
        FOR_RANGE (value, model_graph(shapes->model, MAIN_GRAPH)->values)
            if (shapes->notes[value].is_postponed)
                record(shapes, value, type_get(&types->table, types_of(types, value)), &shapes->store.values[value],
                       true);
    }
    shapes->is_summarized = true;
    return !shapes->store.arena.failed;
}
