/* From names to values: definitions, scopes, readers and roles. */
#include "load/loader.h"

static bool add_value(struct loader *loader, name_id name, uint32_t producer, uint16_t flags, uint32_t *out_value)
{
    struct value value = {.name = name,
                          .graph = loader->graph,
                          .producer = producer,
                          .weight = NO_INDEX,
                          .flags = flags,
                          .shape = SHAPE_UNKNOWN};
    *out_value = loader->model->values.count;
    return LOADER_ADD(loader, values, MAX_VALUES, "values", value);
}

/* The value that this graph itself has under the name, or NULL. */
static struct value *own_value(const struct loader *loader, name_id name)
{
    uint32_t index = loader->scope.items[name];
    struct value *value = index == NO_INDEX ? NULL : &loader->model->values.items[index];
    return value && value->graph == loader->graph ? value : NULL;
}

static bool define(struct loader *loader, name_id name, uint32_t producer, uint16_t flags, uint32_t *out_value)
{
    if (own_value(loader, name))
        return add_value(loader, name, producer, flags | VALUE_REDEFINED, out_value);
    if (!add_value(loader, name, producer, flags, out_value) ||
        !LOADER_PUSH(loader, &loader->shadows, (struct shadow){name, loader->scope.items[name]}))
        return false;
    loader->scope.items[name] = *out_value;
    return true;
}

static bool resolve(struct loader *loader, name_id name, uint32_t *out_value)
{
    *out_value = loader->scope.items[name];
    return *out_value != NO_INDEX || define(loader, name, NO_INDEX, VALUE_UNDEFINED, out_value);
}

void link_leave_scope(struct loader *loader, uint32_t shadow_count)
{
    while (loader->shadows.count > shadow_count) {
        struct shadow shadow = loader->shadows.items[--loader->shadows.count];
        loader->scope.items[shadow.name] = shadow.hidden;
    }
}

static bool declare(struct loader *loader, uint32_t index, const struct mention *mention)
{
    struct value *value = &loader->model->values.items[index];
    if (mention->type == TYPE_UNKNOWN)
        return true;
    if (value->type == TYPE_UNKNOWN)
        value->type = mention->type;
    if (value->shape.rank == RANK_UNKNOWN)
        value->shape = mention->shape;
    struct declaration declaration = {index, loader->graph, mention->kind, mention->type, mention->shape};
    return LOADER_PUSH(loader, &loader->model->declarations, declaration);
}

static bool link_mention(struct loader *loader, const struct mention *mention)
{
    uint32_t value = loader->scope.items[mention->name];
    if (mention->kind == DECLARED_INFO)
        return value == NO_INDEX || declare(loader, value, mention);
    if (mention->kind == DECLARED_INPUT ? !define(loader, mention->name, NO_INDEX, 0, &value)
                                        : !resolve(loader, mention->name, &value))
        return false;
    struct value *row = &loader->model->values.items[value];
    row->flags |= mention->kind == DECLARED_INPUT ? VALUE_GRAPH_INPUT : VALUE_GRAPH_OUTPUT;
    if (loader->graph == MAIN_GRAPH)
        row->roles |= mention->kind == DECLARED_INPUT ? ROLE_INPUT : ROLE_OUTPUT;
    return LOADER_ADD(loader, operands, MAX_OPERANDS, "operands", value) && declare(loader, value, mention);
}

static bool link_mentions(struct loader *loader, enum declaration_kind kind, struct range *out_operands)
{
    out_operands->first = loader->model->operands.count;
    for (uint32_t i = 0; i < loader->mentions.count; i++) {
        if (loader->mentions.items[i].kind == kind && !link_mention(loader, &loader->mentions.items[i]))
            return false;
    }
    out_operands->count = loader->model->operands.count - out_operands->first;
    return true;
}

/* The value of a weight that is in `origins`. A Constant's is its node's output, which must be linked already. */
static bool weight_value(struct loader *loader, enum weight_kind kind, struct weight_origin origin, uint32_t *out_value)
{
    struct model *model = loader->model;
    if (kind == WEIGHT_ATTRIBUTE)
        return add_value(loader, origin.name, origin.node, VALUE_ATTRIBUTE, out_value);
    if (kind == WEIGHT_CONSTANT) {
        *out_value = model_operand(model, model->nodes.items[origin.node].outputs, 0);
        return true;
    }
    const struct value *input = own_value(loader, origin.name);
    *out_value = loader->scope.items[origin.name];
    return (input && input->weight == NO_INDEX) || define(loader, origin.name, NO_INDEX, 0, out_value);
}

static bool link_weights(struct loader *loader, bool initializers)
{
    struct model *model = loader->model;
    uint32_t first = model->weights.count - loader->origins.count;
    for (uint32_t i = 0; i < loader->origins.count; i++) {
        struct weight *weight = &model->weights.items[first + i];
        if ((weight->kind == WEIGHT_INITIALIZER) != initializers)
            continue;
        if (!weight_value(loader, weight->kind, loader->origins.items[i], &weight->value))
            return false;
        struct value *value = &model->values.items[weight->value];
        value->weight = first + i;
        value->roles = ROLE_WEIGHT;
        value->shape = loader->origins.items[i].shape;
        value->type = type_intern(&model->types,
                                  (struct type){.kind = TYPE_TENSOR, .dtype = model->stored.items[weight->data].dtype});
    }
    return !model->types.failed || error_no_memory(loader->error);
}

static bool link_operands(struct loader *loader, struct range nodes, bool outputs)
{
    struct model *model = loader->model;
    FOR_RANGE (node, nodes) {
        struct range operands = outputs ? model->nodes.items[node].outputs : model->nodes.items[node].inputs;
        FOR_RANGE (i, operands) {
            uint32_t *operand = &model->operands.items[i];
            if (*operand == 0)
                *operand = NO_INDEX;
            else if (outputs ? !define(loader, *operand, node, 0, operand) : !resolve(loader, *operand, operand))
                return false;
        }
    }
    return true;
}

bool link_graph(struct loader *loader)
{
    struct model *model = loader->model;
    struct graph *graph = &model->graphs.items[loader->graph];
    /* Room for all values at once spares copies of the table. */
    uint64_t expected = loader->origins.count;
    FOR_RANGE (node, graph->nodes)
        expected += model->nodes.items[node].outputs.count;
    for (uint32_t i = 0; i < loader->mentions.count; i++)
        expected += loader->mentions.items[i].kind != DECLARED_INFO;
    expected = expected < MAX_VALUES ? expected : MAX_VALUES;
    if (!VEC_RESERVE(&loader->scope, model->names.keys.count - loader->scope.count) ||
        !VEC_RESERVE(&model->values, expected) || !VEC_RESERVE(&loader->shadows, expected))
        return error_no_memory(loader->error);
    while (loader->scope.count < model->names.keys.count)
        loader->scope.items[loader->scope.count++] = NO_INDEX;

    /* Every definition comes before any use is resolved, since nodes may be out of order. */
    struct range no_operands;
    graph->values.first = model->values.count;
    bool ok = link_mentions(loader, DECLARED_INPUT, &graph->inputs) && link_weights(loader, true) &&
              link_operands(loader, graph->nodes, true) && link_weights(loader, false) &&
              link_operands(loader, graph->nodes, false) && link_mentions(loader, DECLARED_OUTPUT, &graph->outputs) &&
              link_mentions(loader, DECLARED_INFO, &no_operands);
    graph->values.count = model->values.count - graph->values.first;
    loader->mentions.count = 0;
    loader->origins.count = 0;
    return ok;
}

static bool link_calls(struct model *model)
{
    struct interner keys = {0};
    VEC(uint32_t) functions = {0};
    bool ok = true;
    for (uint32_t i = MAIN_FUNCTION + 1; ok && i < model->functions.count; i++) {
        const struct function *function = &model->functions.items[i];
        name_id key[] = {function->domain, function->name, function->overload};
        uint32_t id = intern(&keys, BYTES_OF(key));
        ok = id != NO_INDEX && (id < functions.count || VEC_PUSH(&functions, i));
        if (ok)
            functions.items[id] = i;
    }
    for (uint32_t i = 0; ok && functions.count && i < model->nodes.count; i++) {
        struct node *node = &model->nodes.items[i];
        name_id key[] = {node->domain, node->op, node->overload};
        uint32_t id = intern_find(&keys, BYTES_OF(key));
        node->callee = id == NO_INDEX ? NO_INDEX : functions.items[id];
    }
    interner_free(&keys);
    VEC_FREE(&functions);
    return ok;
}

/* Counts each value's readers, or with room made for them, writes them. */
static void visit_readers(struct model *model, bool write)
{
    for (uint32_t node = 0; node < model->nodes.count; node++) {
        struct range inputs = model->nodes.items[node].inputs;
        for (uint32_t slot = 0; slot < inputs.count; slot++) {
            uint32_t value = model_operand(model, inputs, slot);
            if (value == NO_INDEX)
                continue;
            struct range *readers = &model->values.items[value].readers;
            if (write)
                model->readers.items[readers->first + readers->count] = (struct reader){node, slot};
            readers->count++;
        }
    }
}

static bool link_readers(struct model *model)
{
    visit_readers(model, false);
    uint32_t total = 0;
    for (uint32_t i = 0; i < model->values.count; i++) {
        struct range *readers = &model->values.items[i].readers;
        uint32_t count = readers->count;
        *readers = (struct range){total, 0};
        total += count;
    }
    if (!VEC_RESERVE(&model->readers, total))
        return false;
    model->readers.count = total;
    visit_readers(model, true);
    return true;
}

bool link_model(struct loader *loader)
{
    struct model *model = loader->model;
    if (!link_calls(model) || !link_readers(model))
        return error_no_memory(loader->error);
    for (uint32_t i = 0; i < model->values.count; i++) {
        struct value *value = &model->values.items[i];
        value->roles = value->roles ? value->roles : ROLE_INTERMEDIATE;
    }
    return true;
}
