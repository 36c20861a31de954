/* Protobuf's text format to the wire format, driven by protobuf-c's descriptors. */
#include <inttypes.h>

#include "onnx.pb-c.h"
#include "support/shorthand.h"
#include "support/test.h"

static const ProtobufCMessageDescriptor *const MESSAGES[] = {
    &onnx__model_proto__descriptor,     &onnx__graph_proto__descriptor,    &onnx__node_proto__descriptor,
    &onnx__attribute_proto__descriptor, &onnx__tensor_proto__descriptor,   &onnx__value_info_proto__descriptor,
    &onnx__type_proto__descriptor,      &onnx__function_proto__descriptor,
};

/* The field that holds an attribute's value, by AttributeType. */
static const char *const ATTRIBUTE_FIELDS[] = {
    "",
    "f",
    "i",
    "s",
    "t",
    "g",
    "floats",
    "ints",
    "strings",
    "tensors",
    "graphs",
    "sparse_tensor",
    "sparse_tensors",
    "tp",
    "type_protos",
};

struct message {
    const ProtobufCMessageDescriptor *descriptor;
    struct pieces {
        struct str *items;
        size_t count;
    } pieces;
    int implied_type; /* of an attribute */
    bool has_type;
};

static void encode_fields(const char **text, struct message *message);

static void append(struct pieces *pieces, struct str piece)
{
    if ((pieces->count & (pieces->count - 1)) == 0) {
        struct str *items = scratch_bytes((2 * pieces->count + 1) * sizeof(*items));
        pieces->items = pieces->count ? memcpy(items, pieces->items, pieces->count * sizeof(*items)) : items;
    }
    pieces->items[pieces->count++] = piece;
}

static char peek(const char **text)
{
    *text += strspn(*text, " \t\n,;");
    return **text;
}

static bool accept(const char **text, char expected)
{
    bool found = peek(text) == expected;
    *text += found;
    return found;
}

static bool at_string(const char **text)
{
    return peek(text) == '\'' || **text == '"';
}

static const char *take_word(const char **text)
{
    peek(text);
    struct str word = {*text, strcspn(*text, " \t\n,;:{}[]'\"")};
    REQUIRE(word.size, "expected a word at: %.60s", *text);
    *text += word.size;
    return scratch_text(word);
}

static struct str take_string(const char **text)
{
    REQUIRE(at_string(text), "expected a string at: %.60s", *text);
    const char *end = strchr(*text + 1, **text);
    REQUIRE(end, "unclosed string: %.60s", *text);
    char *bytes = scratch_bytes((size_t)(end - *text));
    size_t size = 0;
    for (const char *at = *text + 1; at < end; size++) {
        if (end - at >= 4 && at[0] == '\\' && at[1] == 'x') {
            bytes[size] = (char)strtol((char[]){at[2], at[3], '\0'}, NULL, 16);
            at += 4;
        } else {
            bytes[size] = *at++;
        }
    }
    *text = end + 1;
    return (struct str){bytes, size};
}

static struct str finish(struct message *message)
{
    if (message->descriptor == &onnx__attribute_proto__descriptor && message->implied_type && !message->has_type)
        append(&message->pieces, piece_number(20, message->implied_type));
    return pieces_join(message->pieces.items, message->pieces.count);
}

static struct str take_message(const char **text, const ProtobufCMessageDescriptor *descriptor)
{
    struct message message = {.descriptor = descriptor};
    if (at_string(text)) {
        const char *expanded = shorthand_expand(descriptor->short_name, take_string(text).data);
        encode_fields(&expanded, &message);
    } else {
        REQUIRE(peek(text) == '{', "expected a message at: %.60s", *text);
    }
    if (accept(text, '{')) {
        encode_fields(text, &message);
        REQUIRE(accept(text, '}'), "a %s is not closed", descriptor->short_name);
    }
    return finish(&message);
}

static struct str take_number(const char **text, const ProtobufCFieldDescriptor *field)
{
    const char *word = take_word(text);
    const ProtobufCEnumValue *named = field->type == PROTOBUF_C_TYPE_ENUM
                                          ? protobuf_c_enum_descriptor_get_value_by_name(field->descriptor, word)
                                          : NULL;
    if (named)
        return piece_varint((uint64_t)named->value);
    char *end = NULL;
    struct str bytes;
    if (field->type == PROTOBUF_C_TYPE_FLOAT)
        bytes = JOIN({(char *)&(float){strtof(word, &end)}, sizeof(float)});
    else if (field->type == PROTOBUF_C_TYPE_DOUBLE)
        bytes = JOIN({(char *)&(double){strtod(word, &end)}, sizeof(double)});
    else
        bytes = piece_varint(strtoumax(word, &end, 0));
    REQUIRE(*end == '\0', "'%s' is no value for %s", word, field->name);
    return bytes;
}

static struct str take_record(const char **text, const ProtobufCFieldDescriptor *field)
{
    if (field->type == PROTOBUF_C_TYPE_MESSAGE)
        return piece_bytes(field->id, take_message(text, field->descriptor));
    if (field->type == PROTOBUF_C_TYPE_STRING || field->type == PROTOBUF_C_TYPE_BYTES)
        return piece_bytes(field->id, take_string(text));
    enum piece_type type = PIECE_VARINT;
    if (field->type == PROTOBUF_C_TYPE_FLOAT || field->type == PROTOBUF_C_TYPE_DOUBLE)
        type = field->type == PROTOBUF_C_TYPE_FLOAT ? PIECE_FIXED32 : PIECE_FIXED64;
    return JOIN(piece_tag(field->id, type), take_number(text, field));
}

/* A list is packed if its field is; a value that stands alone never is. */
static struct str take_field(const char **text, const ProtobufCFieldDescriptor *field)
{
    if (!accept(text, '['))
        return take_record(text, field);
    bool packed = field->flags & PROTOBUF_C_FIELD_FLAG_PACKED;
    struct pieces pieces = {0};
    while (!accept(text, ']'))
        append(&pieces, packed ? take_number(text, field) : take_record(text, field));
    struct str bytes = pieces_join(pieces.items, pieces.count);
    return packed ? piece_bytes(field->id, bytes) : bytes;
}

static struct str take_named_field(const char **text, const char *name, struct message *message)
{
    if (strcmp(name, "wire") == 0)
        return take_string(text);
    if (strcmp(name, "zeros") == 0) {
        size_t size = strtoumax(take_word(text), NULL, 0);
        return piece_bytes(9, (struct str){scratch_bytes(size), size});
    }
    const ProtobufCFieldDescriptor *field = protobuf_c_message_descriptor_get_field_by_name(message->descriptor, name);
    REQUIRE(field, "%s has no field '%s'", message->descriptor->short_name, name);
    message->has_type |= strcmp(name, "type") == 0;
    for (int type = 0; type < (int)COUNT_OF(ATTRIBUTE_FIELDS); type++)
        if (strcmp(name, ATTRIBUTE_FIELDS[type]) == 0)
            message->implied_type = type;
    return take_field(text, field);
}

static void encode_fields(const char **text, struct message *message)
{
    while (peek(text) && **text != '}') {
        const char *name = take_word(text);
        accept(text, ':');
        append(&message->pieces, take_named_field(text, name, message));
    }
}

struct str encode_message(const char *message, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = scratch_vprintf(format, arguments);
    va_end(arguments);
    struct message root = {0};
    for (size_t row = 0; row < COUNT_OF(MESSAGES); row++)
        if (strcmp(message, MESSAGES[row]->short_name) == 0)
            root.descriptor = MESSAGES[row];
    REQUIRE(root.descriptor, "no message is named '%s'", message);
    encode_fields(&text, &root);
    REQUIRE(!*text, "a brace too many at: %.60s", text);
    return finish(&root);
}

struct str encode_graph(int opset, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = scratch_vprintf(format, arguments);
    va_end(arguments);
    return encode_message("ModelProto", "ir_version: 10 graph { %s } opset_import '%d'", text, opset);
}
