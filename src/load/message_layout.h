/* What the pre-pass does with each field. It is derived from protobuf-c's descriptors, so field numbers stand only
 * in onnx.proto. */
#pragma once

#include <protobuf-c/protobuf-c.h>

#include "dtype/dtype.h"
#include "load/wire.h"

enum treatment {
    TREAT_UNKNOWN, /* skipped */
    TREAT_KEEP,    /* passed on to protobuf-c */
    TREAT_DOC,     /* validated, and counted as documentation */
    TREAT_DISCARD, /* validated */
    TREAT_RAW,     /* stays in the file */
    TREAT_PAYLOAD, /* counted, and stays in the file */
    TREAT_LIST,    /* counted, and passed on while it is short */
    TREAT_SCALAR,  /* passed on if short, and its place noted */
    TREAT_DEFER,   /* a graph or function, loaded later from its place */
    /* The elements of a graph or function, which are decoded one at a time. */
    TREAT_NODE,
    TREAT_INITIALIZER,
    TREAT_SPARSE_INITIALIZER,
    TREAT_INPUT,
    TREAT_OUTPUT,
    TREAT_VALUE_INFO,
    TREAT_DEFAULT,
};

enum {
    FIELD_NUMBER_LIMIT = 32
};

struct field_layout {
    const ProtobufCFieldDescriptor *descriptor;
    const struct message_layout *message;
    uint32_t member; /* its offset in the decoded message */
    enum treatment treatment;
    enum wire_type wire_type; /* of one value */
    enum data_field list;     /* under which a payload, list or scalar is noted */
    bool repeated;
};

struct message_layout {
    const ProtobufCMessageDescriptor *descriptor;
    bool takes_note;
    uint32_t kept_strings;                          /* a bit for the number of each string that is simply passed on */
    struct field_layout fields[FIELD_NUMBER_LIMIT]; /* by number */
};

/* Plans for every message that a model can hold, made on first use and never changed. */
const struct message_layout *layout_for(const ProtobufCMessageDescriptor *descriptor);

/* NULL if the record is to be skipped: as in protobuf, a known number with another wire type counts as unknown. */
static inline const struct field_layout *layout_field(const struct message_layout *layout, const struct record *record)
{
    if (record->number >= FIELD_NUMBER_LIMIT)
        return NULL;
    const struct field_layout *field = &layout->fields[record->number];
    bool fits = record->type == field->wire_type || (field->repeated && record->type == WIRE_BYTES);
    return field->treatment != TREAT_UNKNOWN && fits ? field : NULL;
}
