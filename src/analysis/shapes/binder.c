#include "analysis/shapes/binder.h"

#include <inttypes.h>

#include "analysis/shapes/expression.h"
#include "analysis/shapes/shapes.h"
#include "base/printable.h"
#include "graph/dims.h"

struct bound_name {
    int64_t size;
    uint32_t input;  /* whose shape bound it, or NO_INDEX */
    bool is_default; /* see struct bindings */
};

/* A name can be a long formula that many values declare, so it is worked out once. */
struct name_size {
    int64_t size; /* negative if unbound */
    bool is_worked_out;
};

/* Exporters give these names to dimensions that have nothing to do with each other. */
static bool is_placeholder(struct str name)
{
    return name.size == 0 || str_is(name, "?") || str_is(name, "None") || str_is(name, "-1");
}

static struct range main_inputs(const struct model *model)
{
    return model_graph(model, MAIN_GRAPH)->inputs;
}

static bool is_fed(const struct model *model, uint32_t value)
{
    return value != NO_INDEX && model_value(model, value)->weight == NO_INDEX;
}

static struct bound_name *find_name(const struct binder *binder, struct str name)
{
    uint32_t id = intern_find(&binder->names, name);
    return id == NO_INDEX ? NULL : &binder->bound.items[id];
}

static bool bind_name(struct binder *binder, struct str name, struct bound_name bound, oxa_error *error)
{
    uint32_t id = VEC_RESERVE(&binder->bound, 1) ? intern(&binder->names, name) : NO_INDEX;
    if (id == NO_INDEX)
        return error_no_memory(error);
    binder->bound.items[id] = bound;
    binder->bound.count = binder->names.keys.count;
    return true;
}

static bool refuse_second_size(const struct binder *binder, struct str name, const struct bound_name *first,
                               struct bound_name second, oxa_error *error)
{
    if (first->input == NO_INDEX)
        error_format(error, OXA_INVALID_ARGUMENT, "it is also bound to %" PRId64, first->size);
    else
        error_format(error, OXA_INVALID_ARGUMENT, "that of '%s' makes it %" PRId64,
                     SHOWN(value_name(binder->model, first->input)), first->size);
    error_prefix(error, "the shape given for input '%s' makes '%s' %" PRId64 ", but ",
                 SHOWN(value_name(binder->model, second.input)), SHOWN(name), second.size);
    return false;
}

static bool bind_axis(struct binder *binder, int32_t axis, struct bound_name bound, oxa_error *error)
{
    const struct model *model = binder->model;
    struct dim declared = model_value(model, bound.input)->shape.dims[axis];
    if (dim_is_known(declared) && declared.size != bound.size)
        return error_set(error, OXA_INVALID_ARGUMENT,
                         "the shape given for input '%s' has %" PRId64 " at axis %d, which the model fixes at %" PRId64,
                         SHOWN(value_name(model, bound.input)), bound.size, axis, declared.size);
    struct str name = model_name(model, declared.name);
    if (dim_is_known(declared) || is_placeholder(name))
        return true;
    const struct bound_name *first = find_name(binder, name);
    if (!first || (first->is_default && !bound.is_default))
        return bind_name(binder, name, bound, error);
    if (first->size != bound.size && first->is_default == bound.is_default)
        return refuse_second_size(binder, name, first, bound, error);
    return true;
}

static bool bind_input(struct binder *binder, uint32_t input, const struct shape_binding *given, bool is_default,
                       oxa_error *error)
{
    struct shape declared = model_value(binder->model, input)->shape;
    if (declared.rank >= 0 && declared.rank != given->rank)
        return error_set(error, OXA_INVALID_ARGUMENT,
                         "the shape given for input '%s' has rank %d, but the input has %d", SHOWN(given->input),
                         given->rank, declared.rank);
    for (int32_t axis = 0; axis < declared.rank; axis++)
        if (!bind_axis(binder, axis, (struct bound_name){given->sizes[axis], input, is_default}, error))
            return false;
    return true;
}

static bool bind_inputs(struct binder *binder, const struct bindings *bindings, oxa_error *error)
{
    const struct model *model = binder->model;
    for (uint32_t position = 0; position < main_inputs(model).count; position++) {
        uint32_t input = model_operand(model, main_inputs(model), position);
        uint32_t after = is_fed(model, input) ? bindings->shapes.count : 0;
        while (after > 0 && !str_equal(bindings->shapes.items[after - 1].input, value_name(model, input)))
            after--;
        if (after == 0)
            continue;
        binder->inputs[position] = &bindings->shapes.items[after - 1];
        if (!bind_input(binder, input, binder->inputs[position], after <= bindings->default_shapes, error))
            return false;
    }
    return true;
}

bool binder_open(struct binder *binder, const struct model *model, const struct bindings *bindings, oxa_error *error)
{
    *binder = (struct binder){.model = model};
    binder->inputs = calloc((size_t)main_inputs(model).count + 1, sizeof(const struct shape_binding *));
    binder->sizes = calloc(model->names.keys.count, sizeof *binder->sizes);
    if (!binder->inputs || !binder->sizes)
        return error_no_memory(error);
    if (!bindings)
        return true;
    for (uint32_t index = 0; index < bindings->dims.count; index++) {
        const struct dim_binding *given = &bindings->dims.items[index];
        struct bound_name bound = {given->size, NO_INDEX, index < bindings->default_dims};
        if (!bind_name(binder, given->name, bound, error))
            return false;
    }
    return bind_inputs(binder, bindings, error);
}

void binder_free(struct binder *binder)
{
    interner_free(&binder->names);
    VEC_FREE(&binder->bound);
    free((void *)binder->inputs);
    free(binder->sizes);
}

static int64_t size_of_name(void *binder, struct str name)
{
    const struct bound_name *bound = find_name(binder, name);
    return bound ? bound->size : SIZE_UNKNOWN;
}

struct dim binder_dim(struct binder *binder, struct dim declared)
{
    if (dim_is_known(declared) || declared.name == 0)
        return dim_of(declared.size);
    struct str name = model_name(binder->model, declared.name);
    struct name_size *remembered = &binder->sizes[declared.name];
    if (!remembered->is_worked_out) {
        int64_t size = size_of_name(binder, name);
        if (size < 0 && binder->bound.count > 0)
            size = dim_expression_evaluate(name, size_of_name, binder);
        *remembered = (struct name_size){size, true};
    }
    if (remembered->size >= 0)
        return dim_of(remembered->size);
    return (struct dim){SIZE_UNKNOWN, is_placeholder(name) ? 0 : declared.name};
}

struct shape binder_shape(struct binder *binder, struct arena *arena, struct shape declared)
{
    if (declared.rank < 0 || shape_is_static(declared))
        return declared;
    struct dim *dims = ARENA_NEW(arena, struct dim, (size_t)declared.rank);
    if (!dims)
        return SHAPE_UNKNOWN;
    for (int32_t axis = 0; axis < declared.rank; axis++)
        dims[axis] = binder_dim(binder, declared.dims[axis]);
    return (struct shape){declared.rank, dims};
}

bool shape_binds(struct shape bound, struct shape declared)
{
    for (int32_t axis = 0; axis < bound.rank; axis++) {
        if (dim_is_known(bound.dims[axis]) && !dim_is_known(shape_dim(declared, axis)))
            return true;
    }
    return bound.rank != declared.rank;
}

struct shape binder_input(struct binder *binder, struct arena *arena, uint32_t position)
{
    const struct model *model = binder->model;
    struct shape declared = model->values.items[model_operand(model, main_inputs(model), position)].shape;
    const struct shape_binding *given = binder->inputs[position];
    if (!given)
        return binder_shape(binder, arena, declared);
    struct dim *dims = ARENA_NEW(arena, struct dim, (size_t)given->rank);
    if (!dims)
        return SHAPE_UNKNOWN;
    for (int32_t axis = 0; axis < given->rank; axis++) {
        /* The name's size is the given one, unless that was a default and gave way. */
        name_id name = declared.rank < 0 ? 0 : declared.dims[axis].name;
        bool named = !is_placeholder(model_name(model, name));
        dims[axis] = named ? binder_dim(binder, declared.dims[axis]) : dim_of(given->sizes[axis]);
    }
    return (struct shape){given->rank, dims};
}

struct name_collector {
    struct interner *names;
    bool failed;
};

static int64_t collect_name(void *context, struct str name)
{
    struct name_collector *collector = context;
    if (!str_contains(name, "/"))
        collector->failed |= intern(collector->names, name) == NO_INDEX;
    return SIZE_UNKNOWN;
}

/* A slash or a hyphen alone is more often part of a name, such as "Squeeze/decoder/2/out_dim_0", than an operator. */
static bool looks_like_formula(struct str name)
{
    size_t word = strcspn(name.data, "/-");
    int64_t number = 0;
    if (word < name.size && str_to_count(str_trim(str_after(name, word), "/-"), &number))
        return true;
    return strpbrk(name.data, "+*%(") || str_contains(name, " - ") || str_contains(name, " /");
}

static bool collect_dim_names(const struct model *model, struct shape shape, struct interner *names)
{
    struct name_collector collector = {names, false};
    for (int32_t axis = 0; axis < shape.rank; axis++) {
        if (dim_is_known(shape.dims[axis]) || shape.dims[axis].name == 0)
            continue;
        struct str name = model_name(model, shape.dims[axis].name);
        if (intern_is_new(names, name, &collector.failed) && looks_like_formula(name))
            dim_expression_evaluate(name, collect_name, &collector);
    }
    return !collector.failed;
}

bool bindable_names(const struct model *model, struct interner *dims, struct interner *inputs)
{
    FOR_RANGE (operand, main_inputs(model)) {
        uint32_t input = model->operands.items[operand];
        if (is_fed(model, input) && (intern(inputs, value_name(model, input)) == NO_INDEX ||
                                     !collect_dim_names(model, model_value(model, input)->shape, dims)))
            return false;
    }
    for (uint32_t value = 0; value < model->values.count; value++)
        if (!collect_dim_names(model, model_value(model, value)->shape, dims))
            return false;
    return true;
}
