#include "ops/op.h"

/* `size` lists the operators that have weights in this order. */
static const struct op_info *const FAMILIES[] = {
    ATTENTION_OPS,   MATMUL_OPS, WINDOW_OPS, GATHER_OPS,        RECURRENT_OPS, CONTROL_OPS, CREATE_OPS,
    ELEMENTWISE_OPS, LAYOUT_OPS, ML_OPS,     NORMALIZATION_OPS, QUANTIZE_OPS,  REDUCE_OPS,  RESIZE_OPS,
    SEQUENCE_OPS,    SIGNAL_OPS, SLICE_OPS,  TEXT_OPS,          TRAINING_OPS,
};

/* In the order of enum op_domain. */
static const char DOMAINS[][28] = {
    DEFAULT_DOMAIN,         "ai.onnx.ml", "ai.onnx.preview.training", "com.microsoft", "com.microsoft.nchwc",
    "com.ms.internal.nhwc", "trt"};

/* The first rows of `types->ops`. */
enum {
    ROW_UNKNOWN,
    ROW_CALL
};
static const struct op_info UNKNOWN = {.names = ""};
static const struct op_info CALL = {.names = "", .control = CONTROL_CALL, FOLDS};

const struct op_info *ops_next(struct op_cursor *cursor)
{
    while (cursor->family < COUNT_OF(FAMILIES) && !FAMILIES[cursor->family][cursor->row].names)
        *cursor = (struct op_cursor){cursor->family + 1, 0};
    return cursor->family < COUNT_OF(FAMILIES) ? &FAMILIES[cursor->family][cursor->row++] : NULL;
}

const char *op_domain_name(int index)
{
    return (size_t)index < COUNT_OF(DOMAINS) ? DOMAINS[index] : NULL;
}

typedef uint16_t rows_by_domain[COUNT_OF(DOMAINS)];

/* Goes from the entries to the model's names, so that the time does not grow with the kinds of node. */
static bool note_entry(struct types *types, rows_by_domain *by_name, const struct op_info *op)
{
    struct str rest = str_from(op->names);
    struct str name;
    while (str_split(&rest, ' ', &name)) {
        name_id id = intern_find(&types->model->names, name);
        if (id == NO_INDEX)
            continue;
        for (size_t domain = 0; domain < COUNT_OF(DOMAINS); domain++) {
            if (op->domains >> domain & 1)
                by_name[id][domain] = (uint16_t)types->ops.count;
        }
        if (!VEC_PUSH(&types->ops, op))
            return false;
    }
    return true;
}

/* Importers trace a zero point back through the nodes that only pass it on. */
static bool passes_on(const struct types *types, uint32_t node)
{
    return types_op(types, node)->is_identity || types_op(types, node)->operation == OPERATION_CAST;
}

static bool is_only_zero_point(const struct types *types, const bool *zero_points, const struct value *value)
{
    FOR_RANGE (i, value->readers) {
        struct reader reader = types->model->readers.items[i];
        const struct op_info *op = types_op(types, reader.node);
        uint32_t output = model_operand(types->model, model_node(types->model, reader.node)->outputs, 0);
        if (op->is_quantizer
                ? !op_has(op->zero_points, reader.slot)
                : !passes_on(types, reader.node) || reader.slot || output == NO_INDEX || !zero_points[output])
            return false;
    }
    return value->readers.count > 0;
}

/* A reader stands after the node that it reads, so one pass from the end follows every chain. */
static bool mark_zero_points(struct types *types)
{
    const struct model *model = types->model;
    bool *zero_points = calloc((size_t)model->values.count + 1, sizeof *zero_points);
    for (uint32_t node = model->nodes.count; zero_points && node-- > 0;) {
        uint32_t output = model_operand(model, model_node(model, node)->outputs, 0);
        if (output != NO_INDEX && model_value(model, output)->producer == node && passes_on(types, node))
            zero_points[output] = is_only_zero_point(types, zero_points, model_value(model, output));
    }
    for (uint32_t value = 0; zero_points && value < model->values.count; value++) {
        const struct value *row = model_value(model, value);
        types->quantized[value] |=
            row->weight == NO_INDEX ? zero_points[value] : is_only_zero_point(types, zero_points, row);
    }
    bool ok = zero_points != NULL;
    free(zero_points);
    return ok;
}

static bool mark_quantized(struct types *types)
{
    const struct model *model = types->model;
    bool has_quantizer = false;
    for (uint32_t row = 0; row < types->ops.count; row++)
        has_quantizer |= types->ops.items[row]->is_quantizer;
    if (!has_quantizer)
        return true;
    bool *quantizers = calloc(model->nodes.count + 1, sizeof *quantizers);
    types->quantized = quantizers ? ARENA_NEW(&types->arena, bool, model->values.count) : NULL;
    for (uint32_t node = 0; types->quantized && node < model->nodes.count; node++)
        quantizers[node] = types_op(types, node)->is_quantizer;
    for (uint32_t value = 0; types->quantized && value < model->values.count; value++)
        types->quantized[value] = value_is_only_used_by(model, model_value(model, value), quantizers);
    free(quantizers);
    return types->quantized && mark_zero_points(types);
}

static bool is_read_as_quantized(const struct types *types, const struct value *weight)
{
    const struct dtype_info *info = dtype_info(type_get(&types->table, weight->type).dtype);
    bool is_narrow = info->bits <= 8 && (info->kind == KIND_INTEGER || info->kind == KIND_FLOAT);
    FOR_RANGE (i, weight->readers) {
        struct reader reader = types->model->readers.items[i];
        const struct op_info *op = types_op(types, reader.node);
        op_inputs parameters = op->scales | op->zero_points;
        if (!op->is_quantizer && !(parameters && (is_narrow || op_has(parameters | op->integer_bias, reader.slot))))
            return false;
    }
    return weight->readers.count > 0;
}

static bool mark_packed(struct types *types)
{
    const struct model *model = types->model;
    bool has_quantized_operator = false;
    for (uint32_t row = 0; row < types->ops.count; row++)
        has_quantized_operator |= types->ops.items[row]->scales || types->ops.items[row]->zero_points;
    if (!has_quantized_operator)
        return true;
    types->packed = ARENA_NEW(&types->arena, bool, model->values.count);
    for (uint32_t index = 0; types->packed && index < model->weights.count; index++) {
        uint32_t value = model->weights.items[index].value;
        types->packed[value] = is_read_as_quantized(types, model_value(model, value));
    }
    return types->packed != NULL;
}

bool ops_resolve(struct types *types)
{
    const struct model *model = types->model;
    rows_by_domain *by_name = calloc(model->names.keys.count, sizeof *by_name);
    bool ok = by_name && VEC_PUSH(&types->ops, &UNKNOWN) && VEC_PUSH(&types->ops, &CALL);
    struct op_cursor cursor = {0};
    for (const struct op_info *op = ops_next(&cursor); ok && op; op = ops_next(&cursor))
        ok = note_entry(types, by_name, op);
    name_id domains[COUNT_OF(DOMAINS)];
    for (size_t domain = 0; domain < COUNT_OF(DOMAINS); domain++)
        domains[domain] = intern_find(&model->names, str_from(DOMAINS[domain]));
    for (uint32_t index = 0; ok && index < model->nodes.count; index++) {
        const struct node *node = model_node(model, index);
        size_t domain = 0;
        while (domain < COUNT_OF(DOMAINS) && node->domain != domains[domain])
            domain++;
        uint16_t row = domain < COUNT_OF(DOMAINS) ? by_name[node->op][domain] : ROW_UNKNOWN;
        types->nodes[index].op = node->callee == NO_INDEX ? row : ROW_CALL;
    }
    free(by_name);
    return ok && mark_quantized(types) && mark_packed(types);
}

uint32_t op_data_input(const struct op_info *op, uint32_t index)
{
    uint32_t slot = 0;
    while (op_has(op->scales | op->zero_points, slot) || index-- > 0)
        slot++;
    return slot;
}
