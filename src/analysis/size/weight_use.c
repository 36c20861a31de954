#include "analysis/size/weight_use.h"

struct visit {
    uint32_t value;
    uint32_t readers_done;
};

struct walk {
    const struct types *types;
    quantizable_set ops;
    struct weight_use *uses;
    bool *seen;                  /* by value */
    uint32_t *function_instance; /* the first of each function */
    VEC(struct visit) stack;
};

/* The value that a reader merely hands its input on as, or NO_INDEX. */
static uint32_t handed_on(const struct model *model, struct reader reader)
{
    const struct node *node = &model->nodes.items[reader.node];
    if (node->callee != NO_INDEX) {
        const struct graph *body = &model->graphs.items[model->functions.items[node->callee].graphs.first];
        return model_operand(model, body->inputs, reader.slot);
    }
    return node_is(model, node, "Identity") ? model_operand(model, node->outputs, 0) : NO_INDEX;
}

static bool fixes_float(const struct types *types, struct reader reader)
{
    const struct schema *schema = types_schema(types, reader.node);
    const struct formal *formal = schema ? schema_input(schema, reader.slot) : NULL;
    dtype_set allowed = formal ? formal_dtypes(formal) : 0;
    int floats = 0;
    FOR_DTYPES (dtype)
        floats += dtype_in(allowed, dtype) && dtype_info(dtype)->kind == KIND_FLOAT;
    return floats == 1;
}

static bool is_transposed(const struct walk *walk, const struct node *node, const struct quantizable *op)
{
    const struct model *model = walk->types->model;
    uint32_t instance = walk->function_instance[model->graphs.items[node->graph].function];
    if (!op->transposer[0] || instance == NO_INDEX)
        return false;
    const struct attribute *attribute =
        instance_attribute(walk->types, &walk->types->instances.items[instance], node, op->transposer);
    return attribute_int(model, attribute, 0) != 0;
}

static struct weight_use direct_use(const struct walk *walk, struct reader reader)
{
    const struct model *model = walk->types->model;
    const struct node *node = &model->nodes.items[reader.node];
    struct weight_use use = {.fixed_float = fixes_float(walk->types, reader)};
    const struct quantizable *op = quantizable_find(walk->ops, model_name(model, node->op));
    if (op && reader.slot < 8 && (op->slots >> reader.slot & 1)) {
        use.op = op;
        use.layout = is_transposed(walk, node, op) ? CHANNELS_ROWS : op->layout;
    }
    return use;
}

static void merge(struct weight_use *use, struct weight_use other)
{
    use->fixed_float |= other.fixed_float;
    if (!use->op) {
        use->op = other.op;
        use->layout = other.layout;
    }
}

static bool enter(struct walk *walk, uint32_t value)
{
    walk->seen[value] = true;
    return VEC_PUSH(&walk->stack, (struct visit){value, 0});
}

/* Depth first, each value once. A reader that hands on is looked at again once its result is known. */
static bool follow(struct walk *walk, uint32_t root)
{
    const struct model *model = walk->types->model;
    if (!walk->seen[root] && !enter(walk, root))
        return false;
    while (walk->stack.count > 0) {
        struct visit *visit = &walk->stack.items[walk->stack.count - 1];
        struct range readers = model->values.items[visit->value].readers;
        if (visit->readers_done == readers.count) {
            walk->stack.count--;
            continue;
        }
        struct reader reader = model->readers.items[readers.first + visit->readers_done];
        uint32_t next = handed_on(model, reader);
        if (next != NO_INDEX && !walk->seen[next]) {
            if (!enter(walk, next))
                return false;
            continue;
        }
        merge(&walk->uses[visit->value], next == NO_INDEX ? direct_use(walk, reader) : walk->uses[next]);
        visit->readers_done++;
    }
    return true;
}

static bool follow_weights(struct walk *walk)
{
    const struct types *types = walk->types;
    memset(walk->function_instance, 0xff, types->model->functions.count * sizeof(*walk->function_instance));
    for (uint32_t i = types->instances.count; i-- > 0;)
        walk->function_instance[types->instances.items[i].function] = i;
    for (uint32_t i = 0; i < types->model->weights.count; i++) {
        if (!follow(walk, types->model->weights.items[i].value))
            return false;
    }
    return true;
}

struct weight_use *weight_uses(const struct types *types, quantizable_set ops)
{
    size_t values = (size_t)types->model->values.count + 1;
    struct walk walk = {
        .types = types,
        .ops = ops,
        .uses = calloc(values, sizeof(*walk.uses)),
        .seen = calloc(values, sizeof(*walk.seen)),
        .function_instance = calloc(types->model->functions.count, sizeof(*walk.function_instance)),
    };
    if (!walk.uses || !walk.seen || !walk.function_instance || !follow_weights(&walk)) {
        free(walk.uses);
        walk.uses = NULL;
    }
    free(walk.seen);
    free(walk.function_instance);
    VEC_FREE(&walk.stack);
    return walk.uses;
}
