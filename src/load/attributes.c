/* Attributes, and the weights and subgraphs in them. */
#include "load/loader.h"

struct reading {
    struct loader *loader;
    const Onnx__AttributeProto *proto;
    const struct note *note;
    const struct node *node;
    struct attribute attribute;
    bool is_constant; /* it gives the value of a Constant node */
};

static const struct {
    const char *constant; /* the attribute of Constant that has this kind */
    oxa_dtype dtype;      /* of the entries, for numbers and strings */
    bool is_list;
} KINDS[ATTRIBUTE_KIND_COUNT] = {
    [ATTRIBUTE_FLOAT] = {"value_float", OXA_FLOAT32, false},
    [ATTRIBUTE_INT] = {"value_int", OXA_INT64, false},
    [ATTRIBUTE_STRING] = {"value_string", OXA_STRING, false},
    [ATTRIBUTE_FLOATS] = {"value_floats", OXA_FLOAT32, true},
    [ATTRIBUTE_INTS] = {"value_ints", OXA_INT64, true},
    [ATTRIBUTE_STRINGS] = {"value_strings", OXA_STRING, true},
    [ATTRIBUTE_TENSOR] = {.constant = "value"},
    [ATTRIBUTE_SPARSE_TENSOR] = {.constant = "sparse_value"},
    [ATTRIBUTE_TENSORS] = {.is_list = true},
    [ATTRIBUTE_SPARSE_TENSORS] = {.is_list = true},
    [ATTRIBUTE_GRAPHS] = {.is_list = true},
    [ATTRIBUTE_TYPES] = {.is_list = true},
};

/* How many values of this kind the file gives. */
static int64_t count_given(const struct reading *reading, enum attribute_kind kind)
{
    const Onnx__AttributeProto *proto = reading->proto;
    enum data_field field = dtype_info(KINDS[kind].dtype)->field;
    if (KINDS[kind].dtype)
        return KINDS[kind].is_list ? reading->note->lists[field].entries
                                   : reading->note->scalars[field].field_number != 0;
    const size_t counts[ATTRIBUTE_KIND_COUNT] = {
        [ATTRIBUTE_TENSOR] = proto->t != NULL,
        [ATTRIBUTE_TENSORS] = proto->n_tensors,
        [ATTRIBUTE_GRAPH] = proto->g != NULL,
        [ATTRIBUTE_GRAPHS] = proto->n_graphs,
        [ATTRIBUTE_SPARSE_TENSOR] = proto->sparse_tensor != NULL,
        [ATTRIBUTE_SPARSE_TENSORS] = proto->n_sparse_tensors,
        [ATTRIBUTE_TYPE] = proto->tp != NULL,
        [ATTRIBUTE_TYPES] = proto->n_type_protos,
    };
    return (int64_t)counts[kind];
}

/* The stated kind, unless only another has a value: old files state none, and a wrong one must not hide a weight. */
static enum attribute_kind find_kind(const struct reading *reading)
{
    enum attribute_kind stated = (enum attribute_kind)reading->proto->type;
    if (count_given(reading, stated))
        return stated;
    for (enum attribute_kind kind = ATTRIBUTE_FLOAT; kind < ATTRIBUTE_KIND_COUNT; kind++) {
        if (count_given(reading, kind))
            return kind;
    }
    return stated;
}

/* Appends "OWNER" + separator + "ATTRIBUTE", and an index within a list, to `composed`. */
static void compose_name(const struct reading *reading, char separator, uint32_t index)
{
    const struct model *model = reading->loader->model;
    struct sink *composed = &reading->loader->composed;
    name_id path = model->graphs.items[reading->loader->graph].path;
    sink_put(composed, model_name(model, reading->node ? reading->node->name : path));
    sink_char(composed, separator);
    sink_put(composed, model_name(model, reading->attribute.name));
    if (KINDS[reading->attribute.kind].is_list)
        sink_printf(composed, "[%u]", index);
}

static struct weight_origin origin_of(const struct reading *reading)
{
    return (struct weight_origin){.node = reading->node ? reading->loader->model->nodes.count : NO_INDEX};
}

static bool load_tensor_entry(const struct reading *reading, uint32_t index)
{
    const Onnx__AttributeProto *proto = reading->proto;
    enum attribute_kind kind = reading->attribute.kind;
    enum weight_kind weight_kind = reading->is_constant ? WEIGHT_CONSTANT : WEIGHT_ATTRIBUTE;
    struct weight_origin origin = origin_of(reading);
    if (!reading->is_constant) {
        compose_name(reading, '.', index);
        if (!load_composed(reading->loader, &origin.name))
            return false;
    }
    if (kind == ATTRIBUTE_TENSOR || kind == ATTRIBUTE_TENSORS)
        return load_dense_weight(reading->loader, KINDS[kind].is_list ? proto->tensors[index] : proto->t, weight_kind,
                                 origin);
    return load_sparse_weight(reading->loader,
                              KINDS[kind].is_list ? proto->sparse_tensors[index] : proto->sparse_tensor, weight_kind,
                              origin);
}

static bool load_graph_entry(const struct reading *reading, uint32_t index)
{
    struct loader *loader = reading->loader;
    const struct graph *parent = &loader->model->graphs.items[loader->graph];
    const Onnx__GraphProto *proto =
        KINDS[reading->attribute.kind].is_list ? reading->proto->graphs[index] : reading->proto->g;
    if (reading->node) {
        sink_put(&loader->composed, model_name(loader->model, parent->path));
        sink_char(&loader->composed, '/');
    }
    compose_name(reading, '/', index);
    struct graph graph = {
        .kind = GRAPH_SUBGRAPH, .function = parent->function, .parent = loader->graph, .node = origin_of(reading).node};
    return load_deferred_graph(loader, &proto->base, graph);
}

static bool load_plain_entry(const struct reading *reading, uint32_t index)
{
    const Onnx__AttributeProto *proto = reading->proto;
    struct loader *loader = reading->loader;
    enum attribute_kind kind = reading->attribute.kind;
    bool is_list = KINDS[kind].is_list;
    if (KINDS[kind].dtype == OXA_FLOAT32)
        return LOADER_PUSH(loader, &loader->model->floats, is_list ? proto->floats[index] : proto->f);
    if (KINDS[kind].dtype == OXA_INT64)
        return LOADER_PUSH(loader, &loader->model->ints, is_list ? proto->ints[index] : proto->i);
    uint32_t id = 0;
    struct shape shape;
    if (KINDS[kind].dtype == OXA_STRING) {
        ProtobufCBinaryData text = is_list ? proto->strings[index] : proto->s;
        if (!load_bytes(loader, (struct str){(const char *)text.data, text.len}, &id))
            return false;
    } else if (!load_type(loader, is_list ? proto->type_protos[index] : proto->tp, &id, &shape)) {
        return false;
    }
    return LOADER_PUSH(loader, &loader->model->ints, id);
}

static bool stayed_in_file(const struct reading *reading, int64_t count)
{
    enum attribute_kind kind = reading->attribute.kind;
    enum data_field field = dtype_info(KINDS[kind].dtype)->field;
    int64_t bytes = KINDS[kind].is_list ? reading->note->lists[field].bytes : reading->note->scalars[field].bytes;
    return KINDS[kind].dtype && (count > ATTRIBUTE_KEPT_ENTRIES || bytes > ATTRIBUTE_KEPT_BYTES);
}

static bool load_entries(struct reading *reading)
{
    const struct model *model = reading->loader->model;
    enum attribute_kind kind = reading->attribute.kind;
    struct range *entries = &reading->attribute.entries;
    /* A writer may leave out a number or string that is 0 or empty. */
    int64_t count = KINDS[kind].dtype && !KINDS[kind].is_list ? 1 : count_given(reading, kind);
    *entries = (struct range){NO_INDEX, count < UINT32_MAX ? (uint32_t)count : UINT32_MAX};
    if (stayed_in_file(reading, count) || (count == 0 && !KINDS[kind].is_list))
        return true;

    bool (*load_entry)(const struct reading *, uint32_t) = load_tensor_entry;
    entries->first = model->weights.count;
    if (KINDS[kind].dtype || kind == ATTRIBUTE_TYPE || kind == ATTRIBUTE_TYPES) {
        load_entry = load_plain_entry;
        entries->first = KINDS[kind].dtype == OXA_FLOAT32 ? model->floats.count : model->ints.count;
    } else if (kind == ATTRIBUTE_GRAPH || kind == ATTRIBUTE_GRAPHS) {
        load_entry = load_graph_entry;
        entries->first = model->graphs.count;
    }
    for (uint32_t i = 0; i < entries->count; i++) {
        if (!load_entry(reading, i))
            return false;
    }
    return true;
}

static bool gives_constant(const struct reading *reading)
{
    const struct loader *loader = reading->loader;
    const struct model *model = loader->model;
    const struct node *node = reading->node;
    const char *name = KINDS[reading->attribute.kind].constant;
    if (!node || !name || !node_is_constant(model, node) || !str_is(model_name(model, reading->attribute.name), name))
        return false;
    /* Of several values, which the specification forbids, the first counts. */
    for (uint32_t back = 1; back <= loader->origins.count; back++) {
        if (loader->origins.items[loader->origins.count - back].node != model->nodes.count)
            break;
        if (model->weights.items[model->weights.count - back].kind == WEIGHT_CONSTANT)
            return false;
    }
    return node->outputs.count > 0 && model->operands.items[node->outputs.first] != 0;
}

bool load_attribute(struct loader *loader, const Onnx__AttributeProto *proto, const struct node *node)
{
    struct reading reading = {
        .loader = loader, .proto = proto, .note = skeleton_note(&loader->skeleton, &proto->base), .node = node};
    struct attribute *attribute = &reading.attribute;
    if (!load_name(loader, proto->name, &attribute->name) ||
        !load_name(loader, proto->ref_attr_name, &attribute->reference))
        return false;
    attribute->kind = attribute->reference ? (enum attribute_kind)proto->type : find_kind(&reading);
    if (!attribute->reference) {
        reading.is_constant = gives_constant(&reading);
        if (!load_entries(&reading))
            return false;
    }
    oxa_dtype dtype = KINDS[attribute->kind].dtype;
    if (reading.is_constant && dtype &&
        !load_literal_weight(loader, reading.note, dtype, KINDS[attribute->kind].is_list, origin_of(&reading)))
        return false;
    return LOADER_ADD(loader, attributes, MAX_ATTRIBUTES, "attributes", *attribute);
}
