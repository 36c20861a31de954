/* Nodes. The names with which one starts are taken straight from the file, and protobuf-c decodes what follows. */
#include "load/loader.h"

/* `member` is the offset of a string field in NodeProto. An input goes in the model at once, and an output waits. */
static inline bool add_name(struct loader *loader, struct node *node, size_t member, struct str text)
{
    name_id name = 0;
    if (!load_bytes(loader, text, &name))
        return false;
    switch (member) {
    case offsetof(Onnx__NodeProto, input):
        return LOADER_ADD(loader, operands, MAX_OPERANDS, "operands", name);
    case offsetof(Onnx__NodeProto, output):
        return LOADER_PUSH(loader, &loader->outputs, name);
    case offsetof(Onnx__NodeProto, name):
        node->name = name;
        return true;
    case offsetof(Onnx__NodeProto, op_type):
        node->op = name;
        return true;
    case offsetof(Onnx__NodeProto, domain):
        node->domain = name;
        return true;
    case offsetof(Onnx__NodeProto, overload):
        node->overload = name;
        return true;
    default:
        return true;
    }
}

/* Takes the short strings at the start of `*body` off it, as far as the window shows them. */
static bool add_leading_names(struct loader *loader, struct node *node, const struct message_layout *layout,
                              struct byte_range *body)
{
    struct str rest =
        wire_shown(&loader->wire, body->offset, body->size < MAX_NAME_BYTES ? body->size : MAX_NAME_BYTES);
    struct str text;
    size_t taken = 0;
    for (uint32_t number = 0; wire_take_short(&rest, &number, &text) && layout->kept_strings >> number & 1;) {
        if (!add_name(loader, node, layout->fields[number].member, text))
            return false;
        taken += 2 + text.size;
    }
    *body = (struct byte_range){body->offset + (int64_t)taken, body->size - (int64_t)taken};
    return true;
}

static bool add_names(struct loader *loader, struct node *node, size_t member, char *const *texts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (texts[i] && !add_name(loader, node, member, skeleton_string(texts[i])))
            return false;
    }
    return true;
}

static bool add_decoded_names(struct loader *loader, struct node *node, const Onnx__NodeProto *proto)
{
    return add_names(loader, node, offsetof(Onnx__NodeProto, input), proto->input, proto->n_input) &&
           add_names(loader, node, offsetof(Onnx__NodeProto, output), proto->output, proto->n_output) &&
           add_names(loader, node, offsetof(Onnx__NodeProto, name), &proto->name, 1) &&
           add_names(loader, node, offsetof(Onnx__NodeProto, op_type), &proto->op_type, 1) &&
           add_names(loader, node, offsetof(Onnx__NodeProto, domain), &proto->domain, 1) &&
           add_names(loader, node, offsetof(Onnx__NodeProto, overload), &proto->overload, 1);
}

static bool finish_names(struct loader *loader, struct node *node)
{
    struct model *model = loader->model;
    node->inputs.count = model->operands.count - node->inputs.first;
    node->outputs = (struct range){model->operands.count, loader->outputs.count};
    node->has_own_name = node->name != 0;
    for (uint32_t i = 0; i < loader->outputs.count; i++) {
        node->name = node->name ? node->name : loader->outputs.items[i];
        if (!LOADER_ADD(loader, operands, MAX_OPERANDS, "operands", loader->outputs.items[i]))
            return false;
    }
    node->name = node->name ? node->name : node->op;
    node->domain = node->domain ? node->domain : model->default_domain;
    return true;
}

static bool add_attributes(struct loader *loader, struct node *node, const Onnx__NodeProto *proto)
{
    node->attributes.count = (uint32_t)proto->n_attribute;
    if (!check_count(proto->n_attribute, MAX_NODE_ATTRIBUTES, "attributes on one node", loader->error))
        return false;
    for (size_t i = 0; i < proto->n_attribute; i++) {
        if (!load_attribute(loader, proto->attribute[i], node))
            return false;
    }
    return true;
}

/* A node's own name and its outputs are new to the table. Those of the record at `offset`, which is likely the next
 * node, arrive from memory while this one is loaded. */
static void prefetch_new_names(const struct loader *loader, const struct message_layout *layout, int64_t offset)
{
    struct str rest = wire_shown(&loader->wire, offset + 1, MAX_NAME_BYTES);
    uint64_t size = 0;
    rest = str_after(rest, varint_decode((const uint8_t *)rest.data, rest.size, &size));
    rest.size = size < rest.size ? (size_t)size : rest.size;
    struct str text;
    for (uint32_t number = 0; wire_take_short(&rest, &number, &text) && layout->kept_strings >> number & 1;) {
        size_t member = layout->fields[number].member;
        if (member == offsetof(Onnx__NodeProto, name) || member == offsetof(Onnx__NodeProto, output))
            intern_prefetch(&loader->model->names, text);
    }
}

bool load_node(struct loader *loader, const struct message_layout *layout, struct byte_range body, int depth)
{
    struct model *model = loader->model;
    if (!check_nesting(depth, loader->error) ||
        !check_count((uint64_t)model->nodes.count + 1, MAX_NODES, "nodes", loader->error))
        return false;
    if (!VEC_RESERVE(&model->nodes, 1))
        return error_no_memory(loader->error);
    /* Subgraphs are loaded later, so the row stays where it is. */
    struct node *node = &model->nodes.items[model->nodes.count];
    *node = (struct node){.graph = loader->graph,
                          .callee = NO_INDEX,
                          .inputs.first = model->operands.count,
                          .attributes.first = model->attributes.count};
    loader->outputs.count = 0;
    if (interner_is_large(&model->names))
        prefetch_new_names(loader, layout, body.offset + body.size);
    if (!add_leading_names(loader, node, layout, &body))
        return false;
    const Onnx__NodeProto *rest = body.size ? skeleton_decode(&loader->skeleton, layout, body, depth) : NULL;
    if ((body.size && !(rest && add_decoded_names(loader, node, rest))) || !finish_names(loader, node) ||
        (rest && !add_attributes(loader, node, rest)))
        return false;
    model->nodes.count++;
    return true;
}
