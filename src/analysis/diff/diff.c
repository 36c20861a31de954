#include "analysis/diff/diff.h"

#include "analysis/diff/contents.h"
#include "analysis/diff/pairs.h"

enum {
    INTERFACE_ROLES = ROLE_INPUT | ROLE_OUTPUT
};

const char *change_kind_name(enum change_kind kind)
{
    static const char NAMES[][12] = {
        [CHANGE_IR_VERSION] = "ir-version", [CHANGE_OPSET] = "opset",       [CHANGE_REMOVED] = "removed",
        [CHANGE_ADDED] = "added",           [CHANGE_RETYPED] = "retyped",   [CHANGE_RESHAPED] = "reshaped",
        [CHANGE_REORDERED] = "reordered",   [CHANGE_CONTENTS] = "contents",
    };
    return NAMES[kind];
}

bool change_breaks_interface(const struct change *change)
{
    return (change->roles & INTERFACE_ROLES) && change->kind != CHANGE_CONTENTS && !change->only_renames;
}

static type_id type_of(const struct diff *diff, enum side side, uint32_t value)
{
    const struct types *types = diff->types[side];
    type_id declared = types_declared(types, value);
    return types_is_whole(types, declared) || types_of(types, value) == TYPE_UNKNOWN ? declared
                                                                                     : types_of(types, value);
}

void diff_write_type(struct sink *sink, const struct diff *diff, enum side side, uint32_t value)
{
    const char *text = TYPE_TEXT(&diff->types[side]->table, type_of(diff, side, value));
    const struct weight *weight = value_weight(diff_model(diff, side), value);
    if (weight && weight->indices != NO_INDEX)
        sink_printf(sink, "%s<%s>", type_kind_name(TYPE_SPARSE), text);
    else
        sink_text(sink, text);
}

/* Being sparse is a way to be stored, which no node can tell. */
static bool types_are_equal(const struct diff *diff, const uint32_t values[SIDE_COUNT])
{
    type_id old_id = type_of(diff, OLD, values[OLD]);
    type_id new_id = type_of(diff, NEW, values[NEW]);
    while (old_id != TYPE_UNKNOWN || new_id != TYPE_UNKNOWN) {
        struct type old = type_get(&diff->types[OLD]->table, old_id);
        struct type new = type_get(&diff->types[NEW]->table, new_id);
        if (old.kind != new.kind || old.dtype != new.dtype)
            return false;
        old_id = old.element;
        new_id = new.element;
    }
    return true;
}

/* `with_names` compares the names of dynamic dimensions too. */
static bool shapes_are_equal(const struct diff *diff, const uint32_t values[SIDE_COUNT], bool with_names)
{
    const struct model *old_model = diff_model(diff, OLD);
    const struct model *new_model = diff_model(diff, NEW);
    struct shape old = old_model->values.items[values[OLD]].shape;
    struct shape new = new_model->values.items[values[NEW]].shape;
    bool equal = old.rank == new.rank;
    for (int32_t axis = 0; equal && axis < old.rank; axis++)
        equal = old.dims[axis].size == new.dims[axis].size &&
                (!with_names ||
                 str_equal(model_name(old_model, old.dims[axis].name), model_name(new_model, new.dims[axis].name)));
    return equal;
}

struct comparison {
    const struct diff_request *request;
    struct diff *diff;
    uint32_t *partners[SIDE_COUNT]; /* see pairs_match */
    struct contents contents;
    struct interner domains, dtypes; /* those seen so far */
    bool failed;                     /* memory ran out */
};

static void add_change(struct comparison *comparison, struct change change)
{
    comparison->failed |= !VEC_PUSH(&comparison->diff->changes, change);
}

static void add_version_change(struct comparison *comparison, enum change_kind kind, struct str domain, int64_t old,
                               int64_t new)
{
    struct change change = {.kind = kind, .values = {NO_INDEX, NO_INDEX}, .numbers = {old, new}, .domain = domain};
    if (old != new)
        add_change(comparison, change);
}

static int64_t opset_of(const struct model *model, struct str domain)
{
    return model_opset(model, MAIN_FUNCTION, intern_find(&model->names, domain));
}

static void compare_versions(struct comparison *comparison)
{
    const struct model *const *models = comparison->request->models;
    add_version_change(comparison, CHANGE_IR_VERSION, (struct str){0}, models[OLD]->ir_version,
                       models[NEW]->ir_version);
    for (int side = OLD; side < SIDE_COUNT; side++) {
        FOR_RANGE (i, models[side]->functions.items[MAIN_FUNCTION].opsets) {
            struct str domain = model_name(models[side], models[side]->opsets.items[i].domain);
            if (intern_is_new(&comparison->domains, domain, &comparison->failed))
                add_version_change(comparison, CHANGE_OPSET, domain, opset_of(models[OLD], domain),
                                   opset_of(models[NEW], domain));
        }
    }
}

static bool compare_bits(struct comparison *comparison, struct change change, oxa_error *error)
{
    bool differ = false;
    change.kind = CHANGE_CONTENTS;
    if (!contents_compare(&comparison->contents, change.values, &differ, error))
        return false;
    if (differ)
        add_change(comparison, change);
    return true;
}

static bool holds_quantized_numbers(const struct diff *diff, enum side side, uint32_t value)
{
    oxa_dtype dtype = type_leaf(&diff->types[side]->table, type_of(diff, side, value)).dtype;
    return (value_roles(diff->types[side], value) & ROLE_QUANTIZED) &&
           (dtype_info(dtype)->kind == KIND_INTEGER || dtype_info(dtype)->bits <= 8);
}

static bool compare_across_dtypes(struct comparison *comparison, struct change change, oxa_error *error)
{
    struct diff *diff = comparison->diff;
    struct converted row = {.value = change.values[NEW]};
    if (holds_quantized_numbers(diff, OLD, change.values[OLD]) || holds_quantized_numbers(diff, NEW, row.value))
        return error_set(error, OXA_INVALID_ARGUMENT, "it is quantized, so what its numbers mean depends on a scale");
    return contents_measure(&comparison->contents, change.values, &row.drift, error) &&
           (VEC_PUSH(&diff->converted, row) || error_no_memory(error));
}

static void compare_contents(struct comparison *comparison, struct change change, bool retyped)
{
    struct diff *diff = comparison->diff;
    oxa_error trouble;
    if (retyped ? compare_across_dtypes(comparison, change, &trouble) : compare_bits(comparison, change, &trouble)) {
        diff->compared++;
        return;
    }
    struct uncompared row = {change.values[NEW], trouble.status != OXA_INVALID_ARGUMENT,
                             arena_printf(&diff->arena, "%s", trouble.message)};
    comparison->failed |= trouble.status == OXA_NO_MEMORY || diff->arena.failed || !VEC_PUSH(&diff->uncompared, row);
}

static void compare_tensor(struct comparison *comparison, struct change change)
{
    bool retyped = !types_are_equal(comparison->diff, change.values);
    bool reshaped = !shapes_are_equal(comparison->diff, change.values, true);
    if (!reshaped && comparison->request->contents && (change.roles & ROLE_WEIGHT))
        compare_contents(comparison, change, retyped);
    change.kind = CHANGE_RETYPED;
    if (retyped)
        add_change(comparison, change);
    change.kind = CHANGE_RESHAPED;
    change.only_renames = reshaped && shapes_are_equal(comparison->diff, change.values, false);
    if (reshaped)
        add_change(comparison, change);
}

static unsigned roles_of(const struct comparison *comparison, enum side side, uint32_t value)
{
    return value == NO_INDEX ? 0 : comparison->request->models[side]->values.items[value].roles & PAIRED_ROLES;
}

/* A tensor that changes its role is removed from one and added to another. */
static void compare_side(struct comparison *comparison, enum side side, bool interface)
{
    enum side other = side == OLD ? NEW : OLD;
    for (uint32_t value = 0; value < comparison->request->models[side]->values.count; value++) {
        uint32_t partner = comparison->partners[side][value];
        unsigned own = roles_of(comparison, side, value);
        unsigned kept = own & roles_of(comparison, other, partner);
        unsigned lone = own & ~kept;
        struct change change = {.kind = side == OLD ? CHANGE_REMOVED : CHANGE_ADDED, .roles = lone};
        change.values[side] = value;
        change.values[other] = NO_INDEX;
        if (lone && ((lone & INTERFACE_ROLES) != 0) == interface)
            add_change(comparison, change);
        change.values[other] = partner;
        change.roles = kept;
        if (side == NEW && kept && ((kept & INTERFACE_ROLES) != 0) == interface)
            compare_tensor(comparison, change);
    }
}

/* One model's inputs or outputs, read in order. */
struct port_cursor {
    enum side side;
    unsigned role;
    uint32_t slot;
    int64_t position; /* among those of the role: an input with an initializer has none */
};

/* The next that the other model has too, or NO_INDEX. */
static uint32_t next_shared_port(const struct comparison *comparison, struct port_cursor *cursor)
{
    const struct model *model = comparison->request->models[cursor->side];
    const struct graph *graph = model_graph(model, MAIN_GRAPH);
    struct range ports = cursor->role == ROLE_INPUT ? graph->inputs : graph->outputs;
    while (cursor->slot < ports.count) {
        uint32_t value = model_operand(model, ports, cursor->slot++);
        if (!(roles_of(comparison, cursor->side, value) & cursor->role))
            continue;
        cursor->position++;
        if (roles_of(comparison, cursor->side == OLD ? NEW : OLD, comparison->partners[cursor->side][value]) &
            cursor->role)
            return value;
    }
    return NO_INDEX;
}

/* Callers that go by position break when two ports swap. The first that is out of place says so. */
static void compare_order(struct comparison *comparison, unsigned role)
{
    struct port_cursor old = {OLD, role, 0, -1};
    struct port_cursor new = {NEW, role, 0, -1};
    struct change change = {.kind = CHANGE_REORDERED, .roles = role};
    uint32_t port = NO_INDEX;
    do {
        port = next_shared_port(comparison, &old);
        change.values[NEW] = next_shared_port(comparison, &new);
        if (port == NO_INDEX || change.values[NEW] == NO_INDEX)
            return;
        change.values[OLD] = comparison->partners[NEW][change.values[NEW]];
    } while (port == change.values[OLD]);
    for (old = (struct port_cursor){OLD, role, 0, -1}; port != change.values[OLD] && port != NO_INDEX;)
        port = next_shared_port(comparison, &old);
    change.numbers[OLD] = old.position;
    change.numbers[NEW] = new.position;
    add_change(comparison, change);
}

/* The old side goes first. */
static void gather_dtypes(struct comparison *comparison, enum side side)
{
    const struct types *types = comparison->diff->types[side];
    dtype_set known = 0;
    for (uint32_t i = 0; i < types->instances.count; i++) {
        const struct function_instance *instance = &types->instances.items[i];
        FOR_RANGE (value, types->model->functions.items[instance->function].values) {
            oxa_dtype dtype = type_leaf(&types->table, instance_type(types, instance, value)).dtype;
            if (dtype != OXA_UNDEFINED && !dtype_in(known, dtype) &&
                intern_is_new(&comparison->dtypes, BYTES_OF(dtype), &comparison->failed) && side == NEW)
                comparison->failed |= !VEC_PUSH(&comparison->diff->new_dtypes, dtype);
            known |= dtype_bit(dtype);
        }
    }
}

bool diff_models(const struct diff_request *request, struct diff *out_diff, oxa_error *error)
{
    *out_diff = (struct diff){0};
    for (int side = OLD; side < SIDE_COUNT; side++) {
        out_diff->types[side] = types_infer(request->models[side], error);
        if (!out_diff->types[side])
            return false;
        if (!totals_of_weights(request->models[side], &out_diff->weights[side]))
            return error_no_memory(error);
    }
    struct comparison comparison = {.request = request, .diff = out_diff, .contents = {.request = request}};
    if (!pairs_match(request->models, &out_diff->arena, comparison.partners))
        return error_no_memory(error);
    compare_versions(&comparison);
    for (enum side side = OLD; side < SIDE_COUNT; side++) {
        gather_dtypes(&comparison, side);
        compare_side(&comparison, side, true);
    }
    compare_order(&comparison, ROLE_INPUT);
    compare_order(&comparison, ROLE_OUTPUT);
    compare_side(&comparison, OLD, false);
    compare_side(&comparison, NEW, false);
    interner_free(&comparison.domains);
    interner_free(&comparison.dtypes);
    free(comparison.contents.buffers);
    return !comparison.failed || error_no_memory(error);
}

void diff_free(struct diff *diff)
{
    for (int side = OLD; side < SIDE_COUNT; side++) {
        types_free(diff->types[side]);
        totals_free(&diff->weights[side]);
    }
    VEC_FREE(&diff->changes);
    VEC_FREE(&diff->new_dtypes);
    VEC_FREE(&diff->uncompared);
    VEC_FREE(&diff->converted);
    arena_free(&diff->arena);
}
