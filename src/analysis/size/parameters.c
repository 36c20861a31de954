#include "analysis/size/parameters.h"

#include "base/memory.h"
#include "ops/ports.h"

static int64_t weight_parameters(const struct types *types, const struct weight *weight, const struct value_uses *use)
{
    const struct model *model = types->model;
    oxa_dtype dtype = model->stored.items[weight->data].dtype;
    enum dtype_kind kind = dtype_info(dtype)->kind;
    int64_t elements = shape_elements(model_value(model, weight->value)->shape);
    bool is_operand = use->uses & USE_BIT(USE_OPERAND);
    if (kind == KIND_BOOL || kind == KIND_STRING)
        return 0;
    if (kind != KIND_INTEGER)
        return is_operand || !(use->uses & USE_BIT(USE_AUXILIARY)) ? elements : 0;
    /* No quantizer writes 64 bits: such a weight is a size on its way into a formula. */
    if (!is_operand || dtype_info(dtype)->bits == 64)
        return 0;
    uint32_t node = use->consumers[USE_OPERAND];
    uint32_t function = model_graph(model, model_node(model, node)->graph)->function;
    struct node_view view = view_of(types, &types->instances.items[types->first_instance[function]], node);
    return dtype == OXA_UINT8 && view.op->unpacked ? view.op->unpacked(&view, elements) : elements;
}

/* The weight that a value is, moved about or in another dtype. */
struct origin {
    uint32_t weight; /* its value, plus one */
    bool is_quantized;
};

static struct origin origin_of(const struct origin *origins, uint32_t value)
{
    return value == NO_INDEX ? (struct origin){0} : origins[value];
}

static void pass_origins(const struct node_view *view, struct origin *origins)
{
    const struct op_info *op = view->op;
    struct origin origin = origin_of(origins, view_input(view, 0));
    origin.is_quantized |= op->is_quantizer;
    /* A quantized weight may be dequantized by plain arithmetic. */
    bool is_scaled = origin.is_quantized && (op->operation == OPERATION_MUL || op->operation == OPERATION_SUB);
    if (origin.weight && (op_has(op->moved, 0) || op->is_quantizer || is_scaled)) {
        FOR_RANGE (operand, view->node->outputs)
            if (view->model->operands.items[operand] != NO_INDEX)
                origins[view->model->operands.items[operand]] = origin;
    }
    struct ports ports = op->control == CONTROL_CALL ? ports_of(view, 0) : (struct ports){0};
    for (uint32_t slot = 0; slot < ports.parameters.count; slot++) {
        uint32_t parameter = model_operand(view->model, ports.parameters, slot);
        if (parameter != NO_INDEX && !origins[parameter].weight)
            origins[parameter] = origin_of(origins, model_operand(view->model, ports.arguments, slot));
    }
}

/* A product may have its weight on the left. A vector there only makes a table, as of a rotation's angles. */
static bool is_matrix(const struct model *model, struct origin origin)
{
    struct shape shape = model_value(model, origin.weight - 1)->shape;
    int long_axes = 0;
    for (int32_t axis = 0; axis < shape.rank; axis++)
        long_axes += shape.dims[axis].size > 1;
    return long_axes > 1;
}

static bool add_heavy_node(const struct node_view *view, const struct origin *origins, struct parameters *parameters)
{
    const struct model *model = view->model;
    struct heavy_node heavy = {view->index, NO_INDEX, 0};
    int64_t largest = 0;
    bool has_weight = false;
    for (uint32_t slot = 0; slot < view->node->inputs.count; slot++) {
        struct origin origin = origin_of(origins, view_input(view, slot));
        if (!origin.weight || !(op_has(op_heavy_inputs(view->op), slot) || (slot == 0 && is_matrix(model, origin))))
            continue;
        has_weight = true;
        int64_t bytes = weight_bytes(model, value_weight(model, origin.weight - 1));
        if (origin.is_quantized || view->op->quantized_weights)
            continue;
        heavy.bytes = size_add(heavy.bytes, bytes);
        if (heavy.weight == NO_INDEX || size_rank(bytes, largest) < 0) {
            heavy.weight = origin.weight - 1;
            largest = bytes;
        }
    }
    parameters->heavy_nodes += has_weight;
    return heavy.weight == NO_INDEX || VEC_PUSH(&parameters->unquantized, heavy);
}

static int compare_heavy_nodes(const void *left, const void *right)
{
    const struct heavy_node *a = left;
    const struct heavy_node *b = right;
    int order = size_rank(a->bytes, b->bytes);
    return order ? order : COMPARE(a->node, b->node);
}

/* A node of a function counts once, with the weights of the first call. */
static bool find_heavy_nodes(const struct types *types, struct parameters *parameters)
{
    const struct model *model = types->model;
    struct origin *origins = ARRAY_NEW(struct origin, model->values.count);
    bool ok = origins != NULL;
    for (uint32_t i = 0; ok && i < model->weights.count; i++) {
        const struct weight *weight = &model->weights.items[i];
        int bits = dtype_info(model->stored.items[weight->data].dtype)->bits;
        origins[weight->value] = (struct origin){weight->value + 1, bits > 0 && bits <= 8};
    }
    for (uint32_t index = 0; ok && index < types->instances.count; index++) {
        const struct function_instance *instance = &types->instances.items[index];
        if (!instance->reached || types->first_instance[instance->function] != index)
            continue;
        FOR_RANGE (position, instance->nodes) {
            struct node_view view = view_of(types, instance, types->order[position]);
            pass_origins(&view, origins);
            ok = ok && (!op_heavy_inputs(view.op) || add_heavy_node(&view, origins, parameters));
        }
    }
    free(origins);
    VEC_SORT(&parameters->unquantized, compare_heavy_nodes);
    return ok;
}

bool parameters_count(struct analysis *analysis, struct parameters *out_parameters)
{
    const struct model *model = analysis->model;
    *out_parameters = (struct parameters){0};
    const struct value_uses *uses = analysis_uses(analysis, 0);
    if (!uses)
        return false;
    for (uint32_t i = 0; i < model->weights.count; i++) {
        const struct weight *weight = &model->weights.items[i];
        out_parameters->count =
            size_add(out_parameters->count, weight_parameters(analysis->types, weight, &uses[weight->value]));
    }
    int64_t bytes = model_weight_bytes(model);
    if (bytes >= 0 && out_parameters->count > 0)
        out_parameters->bits_each = (double)bytes * 8 / (double)out_parameters->count;
    return find_heavy_nodes(analysis->types, out_parameters);
}
