#include "load/diagnose.h"

#include "base/printable.h"
#include "load/limits.h"
#include "load/message_layout.h"
#include "load/pointer_file.h"
#include "onnx.pb-c.h"

#define UNPACK "; unpack it first"
#define EXPORT "; export the model to ONNX first"

static const struct {
    size_t offset;
    const char *magic;
    const char *what;
} SIGNATURES[] = {
    {0, "\x1f\x8b", "a gzip file" UNPACK},
    {0, "\x28\xb5\x2f\xfd", "a zstd file" UNPACK},
    {0,
     "\xfd"
     "7zXZ",
     "an xz file" UNPACK},
    {0, "BZh", "a bzip2 file" UNPACK},
    {0, "7z\xbc\xaf", "a 7z archive" UNPACK},
    {257, "ustar", "a tar archive" UNPACK},
    {0, "PK\x03\x04",
     "a zip archive, such as a PyTorch checkpoint; unpack it, or export the checkpoint with torch.onnx.export"},
    {0, "PK\x05\x06", "an empty zip archive"},
    {0, "GGUF", "a GGUF file" EXPORT},
    {4, "ORTM", "an ONNX Runtime .ort file; audit the .onnx file that it was converted from"},
    {4, "TFL3", "a TensorFlow Lite file" EXPORT},
    {0, "\x89HDF", "an HDF5 file, such as a Keras model" EXPORT},
    {0, "\x93NUMPY", "a NumPy array"},
    {0, "\x80\x02", "a Python pickle, such as an old PyTorch checkpoint" EXPORT},
    {0, "\x80\x03", "a Python pickle" EXPORT},
    {0, "\x80\x04", "a Python pickle" EXPORT},
    {0, "\x80\x05", "a Python pickle" EXPORT},
    {0, "ftrt", "a TensorRT engine; audit the .onnx file that it was built from"},
    {0, "\xff\xfe", "UTF-16 text, as PowerShell's > makes of any file; copy the model as binary"},
};

static bool is_text(struct str head)
{
    for (size_t i = 0; i < head.size; i++) {
        unsigned char byte = (unsigned char)head.data[i];
        if (byte < ' ' && byte != '\t' && byte != '\n' && byte != '\r')
            return false;
    }
    return true;
}

static const char *text_kind(struct str head)
{
    struct str text = str_trim(head, " \t\r\n\xef\xbb\xbf");
    if (str_starts_with(text, "ir_version") || (str_starts_with(text, "<") && str_contains(text, "ir_version")))
        return "ONNX in a text format; save it as binary protobuf";
    if (str_starts_with(text, "<"))
        return "an HTML or XML page; download the raw file, not the page about it";
    if (str_starts_with(text, "{"))
        return "JSON text, perhaps a server's error message; download the model again";
    return "plain text";
}

static const char *foreign_kind(struct str head, char space[POINTER_TEXT_SIZE])
{
    const char *pointer = pointer_text(head, space);
    if (pointer)
        return pointer;
    if (is_text(head))
        return text_kind(head);
    for (size_t i = 0; i < COUNT_OF(SIGNATURES); i++) {
        if (head.size > SIGNATURES[i].offset &&
            str_starts_with(str_after(head, SIGNATURES[i].offset), SIGNATURES[i].magic))
            return SIGNATURES[i].what;
    }
    /* A 64-bit length, then JSON. */
    if (head.size > 8 && memcmp(head.data + 4, "\0\0\0\0{", 5) == 0)
        return "a safetensors file, which has weights but no graph" EXPORT;
    static const char ZEROES[16];
    return head.size >= sizeof ZEROES && memcmp(head.data, ZEROES, sizeof ZEROES) == 0
               ? "a file that starts with zeroes, as an unfinished download does; download it again"
               : NULL;
}

static bool is_member(const struct field_layout *field, const struct message_layout *layout,
                      const ProtobufCMessageDescriptor *message, size_t offset)
{
    return layout->descriptor == message && field->descriptor->offset == offset;
}

/* Whether every record of the file is a field of this message, the named one among them. */
static bool is_lone(struct wire *wire, const ProtobufCMessageDescriptor *message, size_t required_offset)
{
    const struct message_layout *layout = layout_for(message);
    bool has_required = false;
    for (struct record record = {0}; record.end < wire->source->size;) {
        const struct field_layout *field =
            wire_record(wire, record.end, wire->source->size, &record) ? layout_field(layout, &record) : NULL;
        if (!field)
            return false;
        has_required |= is_member(field, layout, message, required_offset);
    }
    return has_required;
}

struct cut {
    const char *noun; /* of the innermost weight or node that the file ends in */
    struct record name;
    int64_t needed; /* to complete that */
};

/* Follows the records that the end of the file interrupts. False if the first fault is anything else. */
static bool find_cut(struct wire *wire, struct cut *cut)
{
    const struct message_layout *layout = layout_for(&onnx__model_proto__descriptor);
    int64_t size = wire->source->size;
    struct record record = {0};
    for (int depth = 0; depth <= MAX_NESTING;) {
        if (record.end >= size)
            return depth > 0;
        bool whole = wire_record(wire, record.end, size, &record);
        const struct field_layout *field = layout_field(layout, &record);
        if (whole && field && !cut->name.varint &&
            (is_member(field, layout, &onnx__tensor_proto__descriptor, offsetof(Onnx__TensorProto, name)) ||
             is_member(field, layout, &onnx__node_proto__descriptor, offsetof(Onnx__NodeProto, output))))
            cut->name = record;
        if (whole)
            continue;
        if (record.end == 0 || (depth == 0 && !field && record.number))
            return false;
        cut->needed = depth == 0 ? record.end - size : cut->needed;
        if (!field || !field->message || record.body + (int64_t)record.varint != record.end)
            return true;
        layout = field->message;
        if (field->treatment >= TREAT_NODE)
            *cut = (struct cut){.noun = field->treatment == TREAT_NODE ? "node" : NULL, .needed = record.end - size};
        if (layout->descriptor == &onnx__tensor_proto__descriptor)
            cut->noun = "weight";
        record.end = record.body;
        depth++;
    }
    return false;
}

static void describe_cut(struct wire *wire, const struct cut *cut, oxa_error *error)
{
    char name[200];
    const char *advice = "download or copy it again";
    size_t size = cut->name.varint < sizeof name ? (size_t)cut->name.varint : sizeof name;
    if (cut->noun && size && wire_copy(wire, cut->name.body, name, size))
        error_format(error, OXA_INVALID_MODEL, "truncated at byte %s, inside %s '%s', which needs %s more bytes; %s",
                     COUNT_TEXT(wire->source->size), cut->noun, SHOWN(((struct str){name, size})),
                     COUNT_TEXT(cut->needed), advice);
    else
        error_format(error, OXA_INVALID_MODEL, "truncated at byte %s%s%s, at least %s bytes short; %s",
                     COUNT_TEXT(wire->source->size), cut->noun ? ", inside a " : "", cut->noun ? cut->noun : "",
                     COUNT_TEXT(cut->needed), advice);
}

void diagnose(struct wire *wire, oxa_error *error)
{
    char bytes[HEAD_SIZE];
    char space[POINTER_TEXT_SIZE];
    struct str head = {bytes, wire->source->size < HEAD_SIZE ? (size_t)wire->source->size : HEAD_SIZE};
    struct cut cut = {0};
    oxa_error ignored;
    wire->error = &ignored;
    const char *kind = wire_copy(wire, 0, bytes, head.size) ? foreign_kind(head, space) : NULL;
    if (!kind && is_lone(wire, &onnx__tensor_proto__descriptor, offsetof(Onnx__TensorProto, data_type)))
        kind = "a lone TensorProto, such as a test input; give the model that it belongs to";
    if (!kind && is_lone(wire, &onnx__graph_proto__descriptor, offsetof(Onnx__GraphProto, node)))
        kind = "a lone GraphProto; wrap it with onnx.helper.make_model";
    if (head.size == 0)
        error_format(error, OXA_INVALID_MODEL,
                     "the file is empty; download or export it again, with external data if it is over 2 GiB");
    else if (kind)
        error_format(error, OXA_INVALID_MODEL, "not an ONNX model: this is %s", kind);
    else if (find_cut(wire, &cut))
        describe_cut(wire, &cut, error);
    else if (head.data[0] != '\x08' && str_starts_with(str_from(error->message), "corrupt"))
        error_prefix(error, "not an ONNX model, or ");
    wire->error = error;
}
