#include "analysis/types/ties.h"

#include "ops/ports.h"

static uint32_t root_of(struct tie *ties, uint32_t value)
{
    while (ties[value].root != value)
        value = ties[value].root = ties[ties[value].root].root;
    return value;
}

static void join(struct tie *ties, uint32_t a, uint32_t b)
{
    if (a == NO_INDEX || b == NO_INDEX)
        return;
    a = root_of(ties, a);
    b = root_of(ties, b);
    ties[a < b ? b : a].root = a < b ? a : b;
}

static void join_ranges(struct tie *ties, const struct model *model, struct range a, struct range b, int64_t count)
{
    for (uint32_t slot = 0; slot < a.count && slot < b.count && slot < count; slot++)
        join(ties, model_operand(model, a, slot), model_operand(model, b, slot));
}

static void join_graphs(struct tie *ties, const struct node_view *view)
{
    for (uint32_t branch = 0; branch < ports_count(view); branch++) {
        struct ports ports = ports_of(view, branch);
        join_ranges(ties, view->model, ports.arguments, ports.parameters, INT64_MAX);
        join_ranges(ties, view->model, ports.results, view->node->outputs, INT64_MAX);
        join_ranges(ties, view->model, ports.results, ports.parameters, ports.carried);
        /* A loop's turn and condition have the one dtype each. */
        for (uint32_t slot = 0; ports.graph != NO_INDEX && slot < ports.own_inputs; slot++) {
            uint32_t value = model_operand(view->model, model_graph(view->model, ports.graph)->inputs, slot);
            if (value != NO_INDEX)
                ties[value].allowed = 0;
        }
    }
}

/* Quantized numbers mean nothing without their scale, and the int32 that a schema allows there is for a bias. So they
 * may only move to another quantized dtype that has room for them. */
static dtype_set quantized_choices(oxa_dtype dtype)
{
    dtype_set choices = 0;
    FOR_DTYPES (other) {
        if (dtype_holds(other, dtype) && dtype_info(other)->bits <= 16)
            choices |= dtype_bit(other);
    }
    return choices;
}

static bool holds_quantized(const struct node_view *view, oxa_dtype dtype)
{
    const struct dtype_info *info = dtype_info(dtype);
    bool is_narrow = info->kind == KIND_INTEGER ? info->bits < 64 : info->kind == KIND_FLOAT && info->bits <= 8;
    return is_narrow && (view->op->scales || view->op->zero_points);
}

/* Without a schema, nothing says which other dtype a quantizer would take. */
static void pin_quantized(struct tie *ties, const struct node_view *view, struct range operands)
{
    for (uint32_t slot = 0; slot < operands.count; slot++) {
        uint32_t value = model_operand(view->model, operands, slot);
        if (value != NO_INDEX && holds_quantized(view, view_dtype(view, value))) {
            ties[value].allowed = 0;
            ties[value].is_quantized = true;
        }
    }
}

/* `firsts` has a value for each type variable that the node has used so far. */
static void hold_operands(struct tie *ties, const struct node_view *view, bool outputs, uint32_t *firsts)
{
    struct range operands = outputs ? view->node->outputs : view->node->inputs;
    for (uint32_t slot = 0; slot < operands.count; slot++) {
        const struct formal *formal = outputs ? schema_output(view->schema, slot) : schema_input(view->schema, slot);
        uint32_t value = model_operand(view->model, operands, slot);
        if (!formal || value == NO_INDEX)
            continue;
        enum type_form form = FORM_TENSOR;
        oxa_dtype dtype = OXA_UNDEFINED;
        if (!type_form_of(&view->types->table, view_type(view, value), true, &form, &dtype))
            form = FORM_TENSOR;
        ties[value].allowed &= formal_types(formal)->of_form[form];
        if (holds_quantized(view, dtype)) {
            ties[value].allowed &= quantized_choices(dtype);
            ties[value].is_quantized = true;
        }
        if (formal->option == FORMAL_VARIADIC && !formal->homogeneous)
            continue;
        join(ties, firsts[formal->variable], value);
        firsts[formal->variable] = value;
    }
}

struct tie *ties_find(const struct types *types)
{
    const struct model *model = types->model;
    struct tie *ties = calloc((size_t)model->values.count + 1, sizeof *ties);
    if (!ties)
        return NULL;
    for (uint32_t value = 0; value < model->values.count; value++)
        ties[value] = (struct tie){.root = value, .allowed = ALL_DTYPES};
    for (uint32_t node = 0; node < model->nodes.count; node++) {
        uint32_t function = model_graph(model, model_node(model, node)->graph)->function;
        struct node_view view = view_of(types, &types->instances.items[types->first_instance[function]], node);
        uint32_t firsts[SCHEMA_MAX_VARIABLES];
        memset(firsts, 0xff, sizeof firsts);
        join_graphs(ties, &view);
        if (view.schema) {
            hold_operands(ties, &view, false, firsts);
            hold_operands(ties, &view, true, firsts);
        } else {
            pin_quantized(ties, &view, view.node->inputs);
            pin_quantized(ties, &view, view.node->outputs);
        }
    }
    for (uint32_t value = 0; value < model->values.count; value++) {
        struct tie *root = &ties[root_of(ties, value)];
        root->allowed &= ties[value].allowed;
        root->is_quantized |= ties[value].is_quantized;
    }
    for (uint32_t value = 0; value < model->values.count; value++)
        ties[value] = ties[root_of(ties, value)];
    return ties;
}
