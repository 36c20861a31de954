/* The model's header, its main graph and its functions. */
#include "load/loader.h"

enum {
    FIRST_IR_WITH_OPSETS = 3
};

typedef VEC(struct body) body_list;

static bool load_opsets(struct loader *loader, Onnx__OperatorSetIdProto **protos, size_t count,
                        struct range *out_opsets)
{
    *out_opsets = (struct range){loader->model->opsets.count, (uint32_t)count};
    if (!check_count(count, MAX_OPSETS, "opset imports", loader->error))
        return false;
    for (size_t i = 0; i < count; i++) {
        struct opset opset = {.version = protos[i]->version};
        if (!load_domain(loader, protos[i]->domain, &opset.domain) ||
            !LOADER_PUSH(loader, &loader->model->opsets, opset))
            return false;
    }
    return true;
}

/* Loads the graphs that have been added from `first_graph` on as a new function. */
static bool load_function(struct loader *loader, struct function header, uint32_t first_graph)
{
    struct model *model = loader->model;
    uint32_t first_node = model->nodes.count;
    uint32_t first_value = model->values.count;
    uint32_t first_declaration = model->declarations.count;
    if (!LOADER_PUSH(loader, &model->functions, header) || !load_graph_tree(loader, first_graph))
        return false;
    struct function *function = &model->functions.items[model->functions.count - 1];
    function->graphs = (struct range){first_graph, model->graphs.count - first_graph};
    function->nodes = (struct range){first_node, model->nodes.count - first_node};
    function->values = (struct range){first_value, model->values.count - first_value};
    function->declarations = (struct range){first_declaration, model->declarations.count - first_declaration};
    return true;
}

static bool load_formals(struct loader *loader, char **names, size_t count, enum declaration_kind kind)
{
    for (size_t i = 0; i < count; i++) {
        if (!load_mention(loader, &(Onnx__ValueInfoProto){.name = names[i]}, kind))
            return false;
    }
    return true;
}

static bool load_local_function(struct loader *loader, struct body body)
{
    struct model *model = loader->model;
    struct byte_range byte_range =
        body.byte_ranges.count ? loader->byte_ranges.items[body.byte_ranges.first] : (struct byte_range){0};
    const Onnx__FunctionProto *proto =
        skeleton_decode(&loader->skeleton, layout_for(&onnx__function_proto__descriptor), byte_range, body.depth);
    if (!proto)
        return false;
    struct function function = {.attributes = {model->attributes.count, (uint32_t)proto->n_attribute}};
    if (!load_domain(loader, proto->domain, &function.domain) || !load_name(loader, proto->name, &function.name) ||
        !load_name(loader, proto->overload, &function.overload) ||
        !load_opsets(loader, proto->opset_import, proto->n_opset_import, &function.opsets) ||
        !load_formals(loader, proto->input, proto->n_input, DECLARED_INPUT) ||
        !load_formals(loader, proto->output, proto->n_output, DECLARED_OUTPUT) ||
        !check_count(proto->n_attribute, MAX_NODE_ATTRIBUTES, "attributes on one function", loader->error))
        return false;
    for (size_t i = 0; i < proto->n_attribute; i++) {
        struct attribute attribute = {0};
        if (!load_name(loader, proto->attribute[i], &attribute.name) ||
            !LOADER_ADD(loader, attributes, MAX_ATTRIBUTES, "attributes", attribute))
            return false;
    }
    sink_put(&loader->composed, model_name(model, function.domain));
    sink_text(&loader->composed, "::");
    sink_put(&loader->composed, model_name(model, function.name));
    sink_text(&loader->composed, function.overload ? ":" : "");
    sink_put(&loader->composed, model_name(model, function.overload));
    struct graph graph = {
        .kind = GRAPH_FUNCTION, .function = model->functions.count, .parent = NO_INDEX, .node = NO_INDEX};
    return load_graph_row(loader, graph, body) && load_function(loader, function, model->graphs.count - 1);
}

static bool load_training_graph(struct loader *loader, const Onnx__GraphProto *proto, size_t index, const char *field)
{
    if (!proto)
        return true;
    sink_printf(&loader->composed, "main/training_info[%zu]/%s", index, field);
    return load_deferred_graph(loader, &proto->base,
                               (struct graph){.kind = GRAPH_TRAINING, .parent = MAIN_GRAPH, .node = NO_INDEX});
}

/* A file that is cut between two fields is valid protobuf. */
static bool check_whole(const Onnx__ModelProto *proto, const struct model *model, oxa_error *error)
{
    const char *missing = NULL;
    if (!proto->graph)
        missing = "graph";
    else if (proto->ir_version <= 0)
        missing = "ir_version";
    else if (proto->ir_version >= FIRST_IR_WITH_OPSETS && proto->n_opset_import == 0)
        missing = "opset_import";
    if (missing && proto->ir_version > 0)
        return error_set(error, OXA_INVALID_MODEL,
                         "it has no %s: truncated at byte %s, or never a whole model; download or export it again",
                         missing, COUNT_TEXT(model->file_bytes));
    return !missing || error_set(error, OXA_INVALID_MODEL, "not a whole ONNX model: it has no %s", missing);
}

static bool load_header(struct loader *loader, struct function *out_main, body_list *out_functions)
{
    struct model *model = loader->model;
    const Onnx__ModelProto *proto = skeleton_decode(&loader->skeleton, layout_for(&onnx__model_proto__descriptor),
                                                    (struct byte_range){0, model->file_bytes}, 0);
    if (!proto || !check_whole(proto, model, loader->error))
        return false;
    model->ir_version = proto->ir_version;
    sink_text(&loader->composed, "main");
    if (!load_deferred_graph(loader, &proto->graph->base,
                             (struct graph){.kind = GRAPH_MAIN, .parent = NO_INDEX, .node = NO_INDEX}) ||
        !load_name(loader, proto->producer_name, &model->producer) ||
        !load_name(loader, proto->producer_version, &model->producer_version) ||
        !load_opsets(loader, proto->opset_import, proto->n_opset_import, &out_main->opsets))
        return false;
    /* Before imports existed, the first opset was implied. */
    if (out_main->opsets.count == 0 && !LOADER_PUSH(loader, &model->opsets, (struct opset){model->default_domain, 1}))
        return false;
    out_main->opsets.count = model->opsets.count;
    for (size_t i = 0; i < proto->n_training_info; i++) {
        if (!load_training_graph(loader, proto->training_info[i]->initialization, i, "initialization") ||
            !load_training_graph(loader, proto->training_info[i]->algorithm, i, "algorithm"))
            return false;
    }
    for (size_t i = 0; i < proto->n_functions; i++) {
        struct body body;
        if (!load_body_place(loader, &proto->functions[i]->base, &body) || !LOADER_PUSH(loader, out_functions, body))
            return false;
    }
    return true;
}

bool load_functions(struct loader *loader)
{
    struct function main_function = {0};
    body_list bodies = {0};
    bool ok = load_header(loader, &main_function, &bodies) && load_function(loader, main_function, MAIN_GRAPH);
    for (uint32_t i = 0; ok && i < bodies.count; i++)
        ok = load_local_function(loader, bodies.items[i]);
    VEC_FREE(&bodies);
    return ok;
}
