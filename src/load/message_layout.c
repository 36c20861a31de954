#include "load/message_layout.h"

#include <pthread.h>

#include "onnx.pb-c.h"

#define TENSOR(member) &onnx__tensor_proto__descriptor, offsetof(Onnx__TensorProto, member)
#define ATTRIBUTE(member) &onnx__attribute_proto__descriptor, offsetof(Onnx__AttributeProto, member)
#define GRAPH(member) &onnx__graph_proto__descriptor, offsetof(Onnx__GraphProto, member)
#define FUNCTION(member) &onnx__function_proto__descriptor, offsetof(Onnx__FunctionProto, member)

static const struct {
    const ProtobufCMessageDescriptor *message;
    size_t offset;
    enum treatment treatment;
    enum data_field list;
} BY_MEMBER[] = {
    {TENSOR(raw_data), TREAT_RAW, 0},
    {TENSOR(float_data), TREAT_PAYLOAD, FIELD_FLOAT_DATA},
    {TENSOR(int32_data), TREAT_PAYLOAD, FIELD_INT32_DATA},
    {TENSOR(string_data), TREAT_PAYLOAD, FIELD_STRING_DATA},
    {TENSOR(int64_data), TREAT_PAYLOAD, FIELD_INT64_DATA},
    {TENSOR(double_data), TREAT_PAYLOAD, FIELD_DOUBLE_DATA},
    {TENSOR(uint64_data), TREAT_PAYLOAD, FIELD_UINT64_DATA},
    {ATTRIBUTE(floats), TREAT_LIST, FIELD_FLOAT_DATA},
    {ATTRIBUTE(ints), TREAT_LIST, FIELD_INT64_DATA},
    {ATTRIBUTE(strings), TREAT_LIST, FIELD_STRING_DATA},
    {ATTRIBUTE(f), TREAT_SCALAR, FIELD_FLOAT_DATA},
    {ATTRIBUTE(i), TREAT_SCALAR, FIELD_INT64_DATA},
    {ATTRIBUTE(s), TREAT_SCALAR, FIELD_STRING_DATA},
    {GRAPH(node), TREAT_NODE, 0},
    {GRAPH(initializer), TREAT_INITIALIZER, 0},
    {GRAPH(sparse_initializer), TREAT_SPARSE_INITIALIZER, 0},
    {GRAPH(input), TREAT_INPUT, 0},
    {GRAPH(output), TREAT_OUTPUT, 0},
    {GRAPH(value_info), TREAT_VALUE_INFO, 0},
    {FUNCTION(node), TREAT_NODE, 0},
    {FUNCTION(value_info), TREAT_VALUE_INFO, 0},
    {FUNCTION(attribute_proto), TREAT_DEFAULT, 0},
};

/* In whichever message they occur. */
static const struct {
    const char *name;
    enum treatment treatment;
} BY_NAME[] = {
    {"doc_string", TREAT_DOC},
    {"metadata_props", TREAT_DOC},
    {"denotation", TREAT_DOC},
    {"configuration", TREAT_DISCARD},
    {"device_configurations", TREAT_DISCARD},
    {"quantization_annotation", TREAT_DISCARD},
    {"initialization_binding", TREAT_DISCARD},
    {"update_binding", TREAT_DISCARD},
};

enum {
    MESSAGE_LIMIT = 40
};

static struct message_layout layouts[MESSAGE_LIMIT];
static pthread_once_t layouts_once = PTHREAD_ONCE_INIT;

static enum wire_type wire_type_of(ProtobufCType type)
{
    switch (type) {
    case PROTOBUF_C_TYPE_FLOAT:
        return WIRE_FIXED32;
    case PROTOBUF_C_TYPE_DOUBLE:
        return WIRE_FIXED64;
    case PROTOBUF_C_TYPE_STRING:
    case PROTOBUF_C_TYPE_BYTES:
    case PROTOBUF_C_TYPE_MESSAGE:
        return WIRE_BYTES;
    default:
        return WIRE_VARINT;
    }
}

/* Its layout, else the first free one. */
static struct message_layout *slot_of(const ProtobufCMessageDescriptor *descriptor)
{
    struct message_layout *layout = layouts;
    while (layout->descriptor && layout->descriptor != descriptor)
        layout++;
    return layout;
}

static void layout_one_field(struct message_layout *layout, const ProtobufCFieldDescriptor *descriptor)
{
    struct field_layout *field = &layout->fields[descriptor->id];
    *field = (struct field_layout){.descriptor = descriptor,
                                   .member = descriptor->offset,
                                   .treatment = TREAT_KEEP,
                                   .wire_type = wire_type_of(descriptor->type),
                                   .repeated = descriptor->label == PROTOBUF_C_LABEL_REPEATED};
    if (descriptor->type == PROTOBUF_C_TYPE_MESSAGE) {
        struct message_layout *inner = slot_of(descriptor->descriptor);
        inner->descriptor = descriptor->descriptor;
        field->message = inner;
        if (inner->descriptor == &onnx__graph_proto__descriptor ||
            inner->descriptor == &onnx__function_proto__descriptor)
            field->treatment = TREAT_DEFER;
    }
    for (size_t i = 0; i < COUNT_OF(BY_NAME); i++) {
        if (BY_NAME[i].name[0] == descriptor->name[0] && strcmp(BY_NAME[i].name, descriptor->name) == 0)
            field->treatment = BY_NAME[i].treatment;
    }
    for (size_t i = 0; i < COUNT_OF(BY_MEMBER); i++) {
        if (BY_MEMBER[i].message == layout->descriptor && BY_MEMBER[i].offset == descriptor->offset) {
            field->treatment = BY_MEMBER[i].treatment;
            field->list = BY_MEMBER[i].list;
            layout->takes_note |= field->treatment < TREAT_DEFER;
        }
    }
    if (descriptor->type == PROTOBUF_C_TYPE_STRING && field->treatment == TREAT_KEEP &&
        !(descriptor->flags & PROTOBUF_C_FIELD_FLAG_ONEOF))
        layout->kept_strings |= UINT32_C(1) << descriptor->id;
}

static void make_layouts(void)
{
    layouts[0].descriptor = &onnx__model_proto__descriptor;
    for (struct message_layout *layout = layouts; layout->descriptor; layout++) {
        for (unsigned i = 0; i < layout->descriptor->n_fields; i++)
            layout_one_field(layout, &layout->descriptor->fields[i]);
    }
}

const struct message_layout *layout_for(const ProtobufCMessageDescriptor *descriptor)
{
    pthread_once(&layouts_once, make_layouts);
    return slot_of(descriptor);
}
