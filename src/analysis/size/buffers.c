#include "analysis/size/buffers.h"

#include "analysis/folding.h"
#include "analysis/size/footprint.h"
#include "base/memory.h"

enum {
    SHORT_LIST = 16 /* entries of an attribute such as `pads`, which is a part of the graph and no weight */
};

oxa_dtype buffers_computed_in(const struct buffers *buffers, oxa_dtype dtype)
{
    return dtype_is_known(dtype) && buffers->profile->widens[dtype] ? buffers->profile->widens[dtype] : dtype;
}

int64_t buffers_known(struct buffers *buffers, int64_t bytes)
{
    buffers->unsized += bytes == SIZE_UNKNOWN;
    return bytes == SIZE_UNKNOWN ? 0 : bytes;
}

static bool is_interface(const struct buffers *buffers, uint32_t value)
{
    return model_value(buffers->model, value)->roles & (ROLE_INPUT | ROLE_OUTPUT);
}

bool buffers_is_kv_cache(const struct buffers *buffers, uint32_t value)
{
    return is_interface(buffers, value) && is_kv_cache_name(value_name(buffers->model, value));
}

static oxa_dtype dtype_of(const struct buffers *buffers, uint32_t value)
{
    return type_leaf(&buffers->types->table, types_of(buffers->types, value)).dtype;
}

/* What `bytes` of the value take once widened; 0 if it is computed as it is. */
static int64_t widened_bytes(const struct buffers *buffers, uint32_t value, int64_t bytes)
{
    int bits = dtype_info(dtype_of(buffers, value))->bits;
    int wide_bits = dtype_info(buffers_computed_in(buffers, dtype_of(buffers, value)))->bits;
    return bits > 0 && wide_bits > bits ? size_multiply(bytes, wide_bits / bits) : 0;
}

static uint32_t first_input(const struct buffers *buffers, uint32_t node)
{
    return model_operand(buffers->model, model_node(buffers->model, node)->inputs, 0);
}

static uint32_t first_output(const struct buffers *buffers, uint32_t node)
{
    return model_operand(buffers->model, model_node(buffers->model, node)->outputs, 0);
}

/* ---- Weights ---- */

static bool comes_from_quantizer(const struct buffers *buffers, uint32_t value)
{
    uint32_t producer = value == NO_INDEX ? NO_INDEX : model_value(buffers->model, value)->producer;
    return producer != NO_INDEX && types_op(buffers->types, producer)->is_quantizer;
}

static bool is_dequantized(const struct buffers *buffers, uint32_t value)
{
    return comes_from_quantizer(buffers, value) && dtype_info(dtype_of(buffers, value))->bits > 8 &&
           dtype_info(dtype_of(buffers, value))->kind == KIND_FLOAT;
}

/* A runtime plans its buffers as it loads, so it has the file's shapes and not those that the user binds. */
static bool inputs_are_static(const struct model *model)
{
    FOR_RANGE (operand, model_graph(model, MAIN_GRAPH)->inputs) {
        uint32_t input = model->operands.items[operand];
        if (input != NO_INDEX && !shape_is_static(model_value(model, input)->shape))
            return false;
    }
    return true;
}

/* Not in functions, whose calls may differ. */
static bool mark_folded(struct buffers *buffers, struct analysis *analysis)
{
    const struct model *model = buffers->model;
    const struct function_instance *top = buffers->types->instances.items;
    bool *folded = inputs_are_static(model) ? folding_find(analysis) : folding_find_from_weights(analysis);
    if (!folded)
        return false;
    FOR_RANGE (value, top->values) {
        uint32_t producer = model_value(model, value)->producer;
        buffers->constant[value] |= producer != NO_INDEX && folded[instance_row(top, producer)];
    }
    free(folded);
    return true;
}

/* How the nodes that are left to run read a constant. */
struct constant_use {
    bool is_read, is_computed_with, is_heavy, is_convolved;
};

static struct constant_use find_constant_use(const struct buffers *buffers, const struct value *value)
{
    struct constant_use use = {.is_read = value->readers.count == 0 || (value->flags & VALUE_GRAPH_OUTPUT)};
    FOR_RANGE (index, value->readers) {
        struct reader reader = buffers->model->readers.items[index];
        const struct op_info *op = types_op(buffers->types, reader.node);
        uint32_t output = first_output(buffers, reader.node);
        if (output != NO_INDEX && buffers->constant[output] && !op->is_identity)
            continue;
        use.is_read = true;
        use.is_computed_with |= !op_has(op->picked | op->scales, reader.slot);
        use.is_heavy |= op_has(op_heavy_inputs(op), reader.slot);
        use.is_convolved |= op_has(op->weight.inputs, reader.slot) && op->weight.layout == CHANNELS_FIRST;
    }
    return use;
}

/* The copies of a constant that exist only while the model loads. */
static void add_repacked(struct buffers *buffers, uint32_t value, struct constant_use use, int64_t bytes)
{
    const struct weight *weight = value_weight(buffers->model, value);
    oxa_dtype dtype = buffers_computed_in(buffers, dtype_of(buffers, value));
    bool is_packed = use.is_heavy && (dtype == OXA_FLOAT32 || dtype_info(dtype)->bits == 8);
    if (use.is_convolved && dtype == OXA_FLOAT32)
        buffers->loading_bytes =
            size_add(buffers->loading_bytes, size_larger(bytes, widened_bytes(buffers, value, bytes)));
    else if (weight && weight->kind != WEIGHT_INITIALIZER && use.is_read)
        buffers->loading_bytes = size_add(buffers->loading_bytes, bytes);
    if (weight && (is_packed || buffers->model->stored.items[weight->data].storage != STORAGE_EXTERNAL))
        buffers->largest_copy = size_larger(buffers->largest_copy, bytes);
}

static void add_constant(struct buffers *buffers, uint32_t value)
{
    const struct value *row = model_value(buffers->model, value);
    const struct weight *weight = value_weight(buffers->model, value);
    if (!weight &&
        (types_op(buffers->types, row->producer)->is_identity || !shapes_bounds(buffers->shapes, value)->runs))
        return;
    /* A sparse weight is made dense. */
    int64_t bytes = weight && weight->indices != NO_INDEX
                        ? dtype_bytes(dtype_of(buffers, value), shape_elements(row->shape))
                        : shapes_bytes(buffers->shapes, value);
    buffers->has_unsized_weight |= bytes == SIZE_UNKNOWN;
    bytes = buffers_known(buffers, bytes);
    struct constant_use use = find_constant_use(buffers, row);
    int64_t wide = use.is_computed_with ? widened_bytes(buffers, value, bytes) : 0;
    if (use.is_read)
        buffers->weight_bytes = size_add(buffers->weight_bytes, size_add(bytes, wide));
    else if (weight)
        buffers->loading_bytes = size_add(buffers->loading_bytes, bytes);
    if (memory_has(buffers->profile, MEMORY_REPACKING))
        add_repacked(buffers, value, use, bytes);
}

/* A tree ensemble or a linear model keeps what it learned in long lists. The node holds them, and its kernel a copy. */
static void add_attribute_lists(struct buffers *buffers)
{
    /* A string is an object on the heap, however short. */
    static const int ENTRY_BYTES[] = {[ATTRIBUTE_FLOATS] = 4, [ATTRIBUTE_INTS] = 8, [ATTRIBUTE_STRINGS] = 56};
    const struct model *model = buffers->model;
    for (uint32_t node = 0; node < model->nodes.count; node++) {
        FOR_RANGE (index, model_node(model, node)->attributes) {
            const struct attribute *list = &model->attributes.items[index];
            if (list->entries.count <= SHORT_LIST || list->kind >= COUNT_OF(ENTRY_BYTES) ||
                types_op(buffers->types, node)->gives_attribute)
                continue;
            int64_t bytes = (int64_t)list->entries.count * ENTRY_BYTES[list->kind];
            buffers->weight_bytes = size_add(buffers->weight_bytes, 2 * bytes);
            if (memory_has(buffers->profile, MEMORY_REPACKING))
                buffers->loading_bytes = size_add(buffers->loading_bytes, bytes);
        }
    }
}

/* ---- Computed values ---- */

/* The caller holds an input to the end. It and an output keep their dtype, so a node works on a wider copy. */
static void place_interface(struct buffers *buffers, uint32_t value)
{
    const struct value *row = model_value(buffers->model, value);
    uint32_t node = row->producer;
    if (node == NO_INDEX) {
        struct range nodes = model_graph(buffers->model, MAIN_GRAPH)->nodes;
        buffers->spans[value].count = nodes.count > 0 ? nodes.count : 1;
        node = row->readers.count ? buffers->model->readers.items[row->readers.first].node : NO_INDEX;
    }
    if (node != NO_INDEX && !buffers_is_kv_cache(buffers, value))
        buffers->at_node[node] = size_add(buffers->at_node[node], widened_bytes(buffers, value, buffers->bytes[value]));
}

static void place_value(struct buffers *buffers, uint32_t value)
{
    const struct shape_bounds *bounds = shapes_bounds(buffers->shapes, value);
    buffers->spans[value] = liveness_span(buffers->shapes, value);
    if (!bounds->runs || buffers->spans[value].count == 0)
        return;
    /* The bounds cover every run of a nested graph, but only one tensor of a sequence. */
    int64_t bytes = size_larger(bounds->bytes, buffers->shapes->latest_bytes[value]);
    buffers->bytes[value] = bytes = buffers_known(buffers, bounds->unsized ? SIZE_UNKNOWN : bytes);
    if (is_interface(buffers, value))
        place_interface(buffers, value);
    else
        buffers->bytes[value] = size_larger(bytes, widened_bytes(buffers, value, bytes));
}

/* ---- Fusion ---- */

/* The quantized form of the node's output, if it stands between quantizers and so runs on integers; else NO_INDEX. */
static uint32_t quantized_output(const struct buffers *buffers, uint32_t node)
{
    uint32_t output = first_output(buffers, node);
    if (output == NO_INDEX || !is_dequantized(buffers, first_input(buffers, node)))
        return NO_INDEX;
    struct range readers = model_value(buffers->model, output)->readers;
    uint32_t reader = readers.count == 1 ? buffers->model->readers.items[readers.first].node : NO_INDEX;
    return reader != NO_INDEX && types_op(buffers->types, reader)->is_quantizer ? first_output(buffers, reader)
                                                                                : NO_INDEX;
}

static void start_at(struct range *span, uint32_t position)
{
    if (position > span->first)
        *span = range_after(*span, position - span->first);
}

/* A weight is dequantized when it is first needed; one of less than a byte that only MatMul reads, within the kernel,
 * for which all such are repacked at once. */
static void fuse_dequantizer(struct buffers *buffers, uint32_t node, uint32_t output)
{
    const struct model *model = buffers->model;
    uint32_t input = first_input(buffers, node);
    if (input == NO_INDEX)
        return;
    bool is_fused = !is_interface(buffers, output);
    bool stays_packed = buffers->constant[input] && DTYPE_IS_PACKED(dtype_info(dtype_of(buffers, input)));
    uint32_t first_use = NO_INDEX;
    FOR_RANGE (index, model_value(model, output)->readers) {
        uint32_t reader = model->readers.items[index].node;
        is_fused &= quantized_output(buffers, reader) != NO_INDEX;
        stays_packed &= types_op(buffers->types, reader)->weight.whole_blocks;
        bool is_nested = model_node(model, reader)->graph != model_node(model, node)->graph;
        uint32_t position = is_nested ? 0 : buffers->shapes->position[reader];
        first_use = position < first_use ? position : first_use;
    }
    if (is_fused || stays_packed)
        buffers->bytes[output] = buffers->bytes[input];
    if (stays_packed && memory_has(buffers->profile, MEMORY_REPACKING))
        buffers->loading_bytes =
            size_add(buffers->loading_bytes, buffers_known(buffers, shapes_bytes(buffers->shapes, input)));
    if (buffers->constant[input] && first_use != NO_INDEX)
        start_at(&buffers->spans[output], first_use);
}

/* The output takes over the buffer of an input that dies here. Gives that input, or NO_INDEX. */
static uint32_t work_in_place(struct buffers *buffers, uint32_t node, uint32_t output)
{
    uint32_t position = buffers->shapes->position[node];
    FOR_RANGE (operand, model_node(buffers->model, node)->inputs) {
        uint32_t input = buffers->model->operands.items[operand];
        if (input == NO_INDEX || is_interface(buffers, input) || buffers->bytes[input] != buffers->bytes[output])
            continue;
        struct range span = buffers->spans[input];
        if (span.count > 0 && span.first + span.count - 1 == position) {
            start_at(&buffers->spans[output], position + 1);
            return input;
        }
    }
    return NO_INDEX;
}

/* Whether an elementwise node is part of a function of one value, as in a spelt-out GELU. Only those are fused: the sum
 * of two results gets a buffer of its own. */
static bool extends_chain(struct buffers *buffers, uint32_t node, uint32_t output)
{
    uint32_t start = 0;
    FOR_RANGE (operand, model_node(buffers->model, node)->inputs) {
        uint32_t input = buffers->model->operands.items[operand];
        if (input == NO_INDEX || buffers->constant[input])
            continue;
        uint32_t own = buffers->chain_start[input] ? buffers->chain_start[input] : input + 1;
        if (start && own != start)
            return false;
        start = own;
    }
    buffers->chain_start[output] = start;
    return true;
}

/* Gives the value whose buffer the node's first output takes over, or NO_INDEX. */
static uint32_t fuse_node(struct buffers *buffers, uint32_t node)
{
    const struct op_info *op = types_op(buffers->types, node);
    uint32_t output = first_output(buffers, node);
    if (output == NO_INDEX || buffers->constant[output])
        return NO_INDEX;
    uint32_t quantized = quantized_output(buffers, node);
    if (is_dequantized(buffers, output))
        fuse_dequantizer(buffers, node, output);
    else if (quantized != NO_INDEX && !is_interface(buffers, output))
        buffers->bytes[output] = buffers->bytes[quantized];
    return op->in_place || op->is_quantizer || (op_is_elementwise(op) && extends_chain(buffers, node, output))
               ? work_in_place(buffers, node, output)
               : NO_INDEX;
}

/* ---- Reuse ---- */

/* Dead buffers, in a stack for each size. Links are values plus one. */
struct free_lists {
    struct interner sizes;
    VEC(uint32_t) tops; /* by size */
    uint32_t *below;    /* by value; NO_INDEX once another value has its buffer */
};

/* NULL if memory runs out. */
static uint32_t *free_list(struct free_lists *lists, int64_t bytes)
{
    uint32_t id = intern(&lists->sizes, BYTES_OF(bytes));
    return id == NO_INDEX || (id == lists->tops.count && !VEC_PUSH(&lists->tops, 0)) ? NULL : &lists->tops.items[id];
}

static bool reuse_at(struct buffers *buffers, struct free_lists *lists, uint32_t index)
{
    const struct model *model = buffers->model;
    const struct node *node = model_node(model, index);
    uint32_t position = buffers->shapes->position[index];
    FOR_RANGE (operand, node->outputs) {
        uint32_t output = model->operands.items[operand];
        if (output == NO_INDEX || is_interface(buffers, output) || buffers->spans[output].first != position)
            continue;
        uint32_t *top = free_list(lists, buffers->bytes[output]);
        if (!top)
            return false;
        if (*top) {
            uint32_t dead = *top - 1;
            *top = lists->below[dead];
            lists->below[dead] = NO_INDEX;
            buffers->spans[dead].count = position - buffers->spans[dead].first;
        }
    }
    return true;
}

static bool release_at(struct buffers *buffers, struct free_lists *lists, uint32_t index)
{
    FOR_RANGE (operand, model_node(buffers->model, index)->inputs) {
        uint32_t input = buffers->model->operands.items[operand];
        if (input == NO_INDEX || is_interface(buffers, input) || buffers->bytes[input] == 0 || lists->below[input])
            continue;
        struct range span = buffers->spans[input];
        if (span.count == 0 || span.first + span.count - 1 != buffers->shapes->position[index])
            continue;
        uint32_t *top = free_list(lists, buffers->bytes[input]);
        if (!top)
            return false;
        if (*top == input + 1)
            continue;
        lists->below[input] = *top;
        *top = input + 1;
    }
    return true;
}

static bool apply_habits(struct buffers *buffers)
{
    const struct model *model = buffers->model;
    bool reuses = memory_has(buffers->profile, MEMORY_BUFFER_REUSE) && inputs_are_static(model);
    struct free_lists lists = {.below = ARRAY_NEW(uint32_t, model->values.count)};
    bool ok = lists.below != NULL;
    for (uint32_t position = 0; ok && position < model->nodes.count; position++) {
        uint32_t node = buffers->shapes->order[position];
        uint32_t taken = memory_has(buffers->profile, MEMORY_FUSION) ? fuse_node(buffers, node) : NO_INDEX;
        if (taken != NO_INDEX)
            lists.below[taken] = NO_INDEX;
        if (reuses && model_node(model, node)->graph == MAIN_GRAPH)
            ok = reuse_at(buffers, &lists, node) && release_at(buffers, &lists, node);
    }
    interner_free(&lists.sizes);
    VEC_FREE(&lists.tops);
    free(lists.below);
    return ok;
}

bool buffers_plan(struct analysis *analysis, const struct memory_profile *profile, struct buffers *out_buffers)
{
    struct shapes *shapes = analysis->shapes;
    const struct model *model = analysis->model;
    uint32_t count = model->values.count;
    *out_buffers = (struct buffers){model,
                                    shapes->types,
                                    shapes,
                                    profile,
                                    .spans = ARRAY_NEW(struct range, count),
                                    .bytes = ARRAY_NEW(int64_t, count),
                                    .at_node = ARRAY_NEW(int64_t, model->nodes.count),
                                    .constant = ARRAY_NEW(bool, count),
                                    .chain_start = ARRAY_NEW(uint32_t, count)};
    struct buffers *buffers = out_buffers;
    if (!buffers->spans || !buffers->bytes || !buffers->at_node || !buffers->constant || !buffers->chain_start ||
        !liveness_prepare(shapes))
        return false;
    for (uint32_t index = 0; index < model->weights.count; index++)
        buffers->constant[model->weights.items[index].value] = true;
    if (memory_has(profile, MEMORY_FUSION) && !mark_folded(buffers, analysis))
        return false;
    for (uint32_t value = 0; value < count; value++) {
        if (buffers->constant[value])
            add_constant(buffers, value);
        else
            place_value(buffers, value);
    }
    add_attribute_lists(buffers);
    bool ok = apply_habits(buffers);
    buffers->loading_bytes = size_larger(buffers->loading_bytes, buffers->largest_copy);
    return ok;
}

void buffers_free(struct buffers *buffers)
{
    free(buffers->spans);
    free(buffers->bytes);
    free(buffers->at_node);
    free(buffers->constant);
    free(buffers->chain_start);
}
