/* Graphs and function bodies, read one element at a time. */
#include "load/loader.h"

bool load_body_place(struct loader *loader, const ProtobufCMessage *message, struct body *out_body)
{
    struct deferred place = skeleton_deferred(&loader->skeleton, message);
    *out_body = (struct body){{loader->byte_ranges.count, place.byte_ranges.count}, place.depth};
    FOR_RANGE (i, place.byte_ranges) {
        if (!LOADER_PUSH(loader, &loader->byte_ranges, loader->skeleton.byte_ranges.items[i]))
            return false;
    }
    return check_nesting(place.depth, loader->error);
}

bool load_graph_row(struct loader *loader, struct graph graph, struct body body)
{
    return load_composed(loader, &graph.path) &&
           LOADER_ADD(loader, graphs, MAX_GRAPHS, "graphs and functions", graph) &&
           LOADER_PUSH(loader, &loader->bodies, body);
}

bool load_deferred_graph(struct loader *loader, const ProtobufCMessage *message, struct graph graph)
{
    struct body body;
    return load_body_place(loader, message, &body) && load_graph_row(loader, graph, body);
}

static bool load_initializer(struct loader *loader, const Onnx__TensorProto *proto)
{
    struct weight_origin origin = {.node = NO_INDEX};
    return load_name(loader, proto->name, &origin.name) && load_dense_weight(loader, proto, WEIGHT_INITIALIZER, origin);
}

static bool load_sparse_initializer(struct loader *loader, const Onnx__SparseTensorProto *proto)
{
    struct weight_origin origin = {.node = NO_INDEX};
    return load_name(loader, proto->values ? proto->values->name : NULL, &origin.name) &&
           load_sparse_weight(loader, proto, WEIGHT_INITIALIZER, origin);
}

static bool load_default(struct loader *loader, const Onnx__AttributeProto *proto)
{
    struct function *function = &loader->model->functions.items[loader->model->functions.count - 1];
    return check_count(++function->attributes.count, MAX_NODE_ATTRIBUTES, "attributes on one function",
                       loader->error) &&
           load_attribute(loader, proto, NULL);
}

static bool load_decoded(struct loader *loader, enum treatment treatment, const void *proto)
{
    switch (treatment) {
    case TREAT_DEFAULT:
        return load_default(loader, proto);
    case TREAT_INITIALIZER:
        return load_initializer(loader, proto);
    case TREAT_SPARSE_INITIALIZER:
        return load_sparse_initializer(loader, proto);
    case TREAT_VALUE_INFO:
        return load_mention(loader, proto, DECLARED_INFO);
    default:
        return load_mention(loader, proto, treatment == TREAT_INPUT ? DECLARED_INPUT : DECLARED_OUTPUT);
    }
}

static inline bool load_element(struct loader *loader, struct pending_element element)
{
    static const uint8_t PARTS[] = {
        [TREAT_NODE] = PART_NODES,
        [TREAT_DEFAULT] = PART_NODES,
        [TREAT_INITIALIZER] = PART_WEIGHT_HEADERS,
        [TREAT_SPARSE_INITIALIZER] = PART_WEIGHT_HEADERS,
        [TREAT_INPUT] = PART_DECLARATIONS,
        [TREAT_OUTPUT] = PART_DECLARATIONS,
        [TREAT_VALUE_INFO] = PART_DECLARATIONS,
    };
    const struct field_layout *field = element.field;
    int depth = loader->bodies.items[loader->graph].depth + 1;
    int64_t accounted = loader->skeleton.accounted;
    bool ok = false;
    if (field->treatment == TREAT_NODE) {
        ok = load_node(loader, field->message, element.body, depth);
    } else {
        const void *proto = skeleton_decode(&loader->skeleton, field->message, element.body, depth);
        ok = proto && load_decoded(loader, field->treatment, proto);
    }
    loader->model->file_parts[PARTS[field->treatment]] +=
        element.record_size - (loader->skeleton.accounted - accounted);
    return ok;
}

enum {
    MANY_NODES = 4096,
    MOST_ROWS_PER_NODE = 4, /* that are reserved on a guess */
    SPARE_ROWS = 256
};

static uint32_t expected_rows(uint32_t rows_so_far, uint32_t nodes_to_come)
{
    uint64_t rows = rows_so_far < MANY_NODES * MOST_ROWS_PER_NODE ? rows_so_far : MANY_NODES * MOST_ROWS_PER_NODE;
    return (uint32_t)(rows * nodes_to_come / MANY_NODES + SPARE_ROWS);
}

/* Growing the tables by steps would take a sixth of a long graph's run. So once a model has shown MANY_NODES, the nodes
 * from `offset` to `limit` are counted, and get room at the rate of those so far. */
static bool reserve_for_nodes(struct loader *loader, uint32_t field_number, int64_t offset, int64_t limit)
{
    struct model *model = loader->model;
    uint32_t count = 0;
    for (struct record record = {.end = offset}; record.end < limit && count < MAX_NODES;) {
        if (!wire_record(&loader->wire, record.end, limit, &record))
            return false;
        count += record.number == field_number && record.type == WIRE_BYTES;
    }
    return (VEC_RESERVE(&model->nodes, count) &&
            VEC_RESERVE(&model->operands, expected_rows(model->operands.count, count)) &&
            interner_reserve(&model->names, expected_rows(model->names.keys.count, count))) ||
           error_no_memory(loader->error);
}

enum pass {
    PASS_GRAPH,
    PASS_FUNCTION_DEFAULTS,
    PASS_FUNCTION_BODY
};

/* A function's other fields were decoded with its header. Its defaults get a pass of their own, so that their rows
 * are consecutive. */
static bool load_record(struct loader *loader, enum pass pass, const struct field_layout *field,
                        const struct record *record, int depth)
{
    if (field->treatment < TREAT_NODE)
        return pass != PASS_GRAPH || skeleton_discard(&loader->skeleton, field, record, depth);
    struct pending_element element = {field, {record->body, record->end - record->body}, record->end - record->start};
    if (field->treatment == TREAT_INITIALIZER || field->treatment == TREAT_SPARSE_INITIALIZER)
        return check_count((uint64_t)loader->initializers.count + 1, MAX_WEIGHTS, "weights", loader->error) &&
               LOADER_PUSH(loader, &loader->initializers, element);
    return (field->treatment == TREAT_DEFAULT) != (pass == PASS_FUNCTION_DEFAULTS) || load_element(loader, element);
}

static bool load_initializers(struct loader *loader, enum treatment treatment)
{
    for (uint32_t i = 0; i < loader->initializers.count; i++) {
        struct pending_element element = loader->initializers.items[i];
        if (element.field->treatment == treatment && !load_element(loader, element))
            return false;
    }
    return true;
}

static bool load_records(struct loader *loader, enum pass pass)
{
    const struct message_layout *layout =
        layout_for(pass == PASS_GRAPH ? &onnx__graph_proto__descriptor : &onnx__function_proto__descriptor);
    struct body body = loader->bodies.items[loader->graph];
    FOR_RANGE (i, body.byte_ranges) {
        struct byte_range byte_range = loader->byte_ranges.items[i];
        int64_t limit = byte_range.offset + byte_range.size;
        for (struct record record = {.end = byte_range.offset}; record.end < limit;) {
            if (!wire_record(&loader->wire, record.end, limit, &record))
                return false;
            const struct field_layout *field = layout_field(layout, &record);
            uint32_t nodes_before = loader->model->nodes.count;
            if (field && !load_record(loader, pass, field, &record, body.depth))
                return false;
            if (loader->model->nodes.count == MANY_NODES && nodes_before < MANY_NODES &&
                !reserve_for_nodes(loader, record.number, record.end, limit))
                return false;
        }
    }
    return true;
}

/* Initializers come last, so that the order of the weights does not depend on how a writer interleaves the fields. */
static bool load_elements(struct loader *loader)
{
    if (loader->model->graphs.items[loader->graph].kind == GRAPH_FUNCTION)
        return load_records(loader, PASS_FUNCTION_DEFAULTS) && load_records(loader, PASS_FUNCTION_BODY);
    loader->initializers.count = 0;
    return load_records(loader, PASS_GRAPH) && load_initializers(loader, TREAT_INITIALIZER) &&
           load_initializers(loader, TREAT_SPARSE_INITIALIZER);
}

/* Loads a graph, then its children: those from `first_child` on, which its own nodes add to. */
static bool load_graph(struct loader *loader, uint32_t graph, uint32_t first_child)
{
    struct model *model = loader->model;
    uint32_t first_node = model->nodes.count;
    uint32_t shadow_count = loader->shadows.count;
    loader->graph = graph;
    if (!load_elements(loader))
        return false;
    model->graphs.items[graph].nodes = (struct range){first_node, model->nodes.count - first_node};
    if (!link_graph(loader))
        return false;
    for (uint32_t child = first_child, end = model->graphs.count; child < end; child++) {
        if (!load_graph(loader, child, model->graphs.count))
            return false;
    }
    link_leave_scope(loader, shadow_count);
    return true;
}

bool load_graph_tree(struct loader *loader, uint32_t first)
{
    return load_graph(loader, first, first + 1);
}
