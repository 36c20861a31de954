/* From the fact that a rule computed to the outcome that is reported: declarations, gaps, and repeated runs. */
#include "analysis/shapes/engine.h"
#include "analysis/shapes/liveness.h"

static bool contradicts(struct shape declared, struct shape computed)
{
    if (computed.rank < 0 || computed.rank > MAX_INFERRED_RANK)
        return false;
    if (declared.rank != computed.rank)
        return true;
    for (int32_t axis = 0; axis < declared.rank; axis++)
        if (dim_differs(declared.dims[axis], computed.dims[axis]))
            return true;
    return false;
}

/* A static declaration of what follows a dynamic input dates from before that input was made dynamic. */
static bool is_stale(const struct engine *engine, struct shape declared, const struct fact *fact)
{
    bool follows_unbound = fact->gap != NO_INDEX && engine->shapes->outcomes[fact->gap].reason == GAP_UNBOUND;
    return contradicts(declared, fact->shape) ||
           (follows_unbound && fact->shape.rank >= 0 && !shape_is_static(fact->shape) && shape_is_static(declared));
}

static struct dim filled_dim(struct engine *engine, struct dim computed, struct dim declared, bool doubted)
{
    if (computed.size != SIZE_UNKNOWN || (dim_is_known(declared) && (doubted || computed.name != 0)))
        return computed;
    return dim_best(computed, binder_dim(&engine->binder, declared));
}

/* A declaration only ever fills what was not computed. Its numbers count unless one on the way here proved wrong. */
static void fill_from_declaration(struct engine *engine, struct shape declared, struct fact *fact)
{
    if (declared.rank < 0 || fact->sequence)
        return;
    fact->doubted |= is_stale(engine, declared, fact);
    if (fact->shape.rank < 0 && !fact->doubted) {
        fact->shape = binder_shape(&engine->binder, engine->arena, declared);
        return;
    }
    /* Some exporters write a shape without dimensions for one that they do not know. */
    bool gives_rank = fact->shape.rank < 0 && declared.rank > 0;
    if (declared.rank > MAX_INFERRED_RANK || shape_is_static(fact->shape) ||
        !(gives_rank || fact->shape.rank == declared.rank))
        return;
    struct dims filled;
    dims_fill(&filled, declared.rank, DIM_UNKNOWN);
    for (int32_t axis = 0; axis < declared.rank; axis++)
        filled.at[axis] = filled_dim(engine, shape_dim(fact->shape, axis), declared.dims[axis], fact->doubted);
    if (!shape_is_identical(dims_shape(&filled), fact->shape))
        fact->shape = shape_keep(engine->arena, dims_shape(&filled));
}

/* A dimension that stays dynamic is reported under the name that the value itself declares. */
static struct shape with_declared_names(struct engine *engine, struct shape declared, struct shape shape)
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
    return renamed ? shape_keep(engine->arena, dims_shape(&named)) : shape;
}

static bool knows_contents(const struct fact *fact)
{
    int64_t count = fact->contents ? shape_elements(fact->shape) : -1;
    for (int64_t index = 0; index < count && index < MAX_INFERRED_RANK; index++)
        if (!element_is_known(fact->contents[index]))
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

static void bound_by(struct shape_bounds *bounds, const struct fact *fact, oxa_dtype dtype)
{
    struct shape shape = fact->shape;
    int64_t elements = least_elements(shape);
    bounds->elements = size_larger(bounds->elements, elements);
    bounds->bytes = size_larger(bounds->bytes, dtype_bytes(dtype, elements));
    bounds->rank = shape.rank > bounds->rank ? shape.rank : bounds->rank;
    int32_t possible_rank = shape.rank;
    if (shape.rank < 0)
        possible_rank = fact->rank_below > 0 ? fact->rank_below - 1 : INT32_MAX;
    if (possible_rank > bounds->possible_rank)
        bounds->possible_rank = possible_rank;
}

struct measure {
    oxa_dtype dtype;
    int64_t elements, bytes;
};

static struct measure measure_fact(const struct type_table *table, struct type type, const struct fact *fact)
{
    if (type.kind == TYPE_OPTIONAL)
        type = type_get(table, type.element);
    struct measure measure = {type.kind == TYPE_TENSOR ? type.dtype : OXA_UNDEFINED, SIZE_UNKNOWN, SIZE_UNKNOWN};
    if (type.kind == TYPE_SEQUENCE) {
        struct type item = type_get(table, type.element);
        measure.dtype = item.kind == TYPE_TENSOR ? item.dtype : OXA_UNDEFINED;
    }
    if (fact->presence == PRESENCE_EMPTY)
        measure.elements = 0;
    else if (fact->sequence)
        measure.elements = fact->sequence->elements;
    else if (type.kind != TYPE_SEQUENCE && type.kind != TYPE_MAP)
        measure.elements = shape_product(fact->shape).size;
    measure.bytes = measure.elements == 0 ? 0 : dtype_bytes(measure.dtype, measure.elements);
    return measure;
}

static void record(struct engine *engine, uint32_t value, const struct fact *fact, struct measure measure, bool runs)
{
    struct outcome *outcome = &engine->shapes->outcomes[value];
    if (outcome->bounds.runs && !runs)
        return;
    struct shape shape = fact->shape;
    if (measure.elements < 0)
        shape = with_declared_names(engine, engine->model->values.items[value].shape, shape);
    if (!outcome->reached || (runs && !outcome->bounds.runs)) {
        struct shape_bounds bounds = {.rank = RANK_UNKNOWN, .gap = NO_INDEX, .runs = runs};
        *outcome = (struct outcome){shape, measure.elements, measure.bytes, bounds, outcome->reason, true};
    } else {
        outcome->shape = shape_join(engine->arena, outcome->shape, shape);
        outcome->elements = outcome->elements == measure.elements ? measure.elements : SIZE_UNKNOWN;
        outcome->bytes = outcome->bytes == measure.bytes ? measure.bytes : SIZE_UNKNOWN;
    }
    if (fact->sequence && engine_afford(engine, fact->sequence->count)) {
        for (uint32_t item = 0; item < fact->sequence->count; item++)
            bound_by(&outcome->bounds, &fact->sequence->items[item], measure.dtype);
    } else if (!fact_is_empty(fact)) {
        bound_by(&outcome->bounds, fact, measure.dtype);
    }
    if (measure.elements == SIZE_UNKNOWN && outcome->bounds.gap == NO_INDEX)
        outcome->bounds.gap = fact->gap;
    outcome->bounds.unsized |= measure.bytes == SIZE_UNKNOWN;
}

static void open_gap(struct engine *engine, uint32_t value, struct fact *fact, enum gap_reason reason)
{
    fact->gap = value;
    engine->shapes->outcomes[value].reason = (uint8_t)(engine->work_budget < 0 ? GAP_BUDGET : reason);
}

void engine_settle(struct engine *engine, uint32_t value, enum gap_reason reason)
{
    struct fact *fact = &engine->facts[value];
    if (reason != GAP_UNBOUND)
        fill_from_declaration(engine, engine->model->values.items[value].shape, fact);
    if (fact->shape.rank >= 0)
        fact->rank_below = 0;
    if (fact->shape.rank > MAX_INFERRED_RANK)
        engine->work_budget -= fact->shape.rank;
    struct measure measure = measure_fact(&engine->shapes->types->table, engine_type(engine, value), fact);
    bool is_static =
        measure.elements != SIZE_UNKNOWN && (fact->sequence || fact_is_empty(fact) || shape_is_static(fact->shape));
    if (!is_static && fact->gap == NO_INDEX)
        open_gap(engine, value, fact, reason);
    else if (is_static && fact->gap != NO_INDEX && (!engine->marks[value] || knows_contents(fact)))
        fact->gap = NO_INDEX;
    engine->shapes->latest_bytes[value] = measure.bytes;
    record(engine, value, fact, measure, !engine->skipped);
}

void engine_settle_unreached(struct engine *engine)
{
    const struct model *model = engine->model;
    const struct types *types = engine->shapes->types;
    for (uint32_t value = 0; value < model->values.count; value++) {
        const struct value *row = &model->values.items[value];
        struct outcome *outcome = &engine->shapes->outcomes[value];
        /* With runs left undone, what the others showed of a nested value may not hold. */
        bool cut_short = engine->work_budget < 0 && row->graph != MAIN_GRAPH && row->weight == NO_INDEX;
        if (outcome->reached && !cut_short)
            continue;
        outcome->reached = outcome->bounds.runs = false;
        struct fact fact = fact_of(row->shape);
        if (row->weight == NO_INDEX)
            fact.shape = cut_short ? SHAPE_UNKNOWN : binder_shape(&engine->binder, engine->arena, row->shape);
        else if (!shape_is_static(row->shape))
            fact.shape = SHAPE_UNKNOWN;
        struct measure measure = measure_fact(&types->table, type_get(&types->table, types_of(types, value)), &fact);
        if (measure.elements == SIZE_UNKNOWN)
            open_gap(engine, value, &fact, GAP_NO_RULE);
        engine->shapes->latest_bytes[value] = measure.bytes;
        record(engine, value, &fact, measure, cut_short || row->graph == MAIN_GRAPH);
    }
}
