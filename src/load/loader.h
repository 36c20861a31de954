/* The state of one load, shared by the files of this folder. */
#pragma once

#include "load/limits.h"
#include "load/skeleton.h"
#include "onnx.pb-c.h"

/* Where a graph's records are, until it is loaded. */
struct body {
    struct range byte_ranges; /* of the loader's `byte_ranges` */
    int depth;
};

/* A node, initializer or declaration that is still in the file. */
struct pending_element {
    const struct field_layout *field;
    struct byte_range body;
    int64_t record_size;
};

/* An input, output or value_info of the graph being read, before names are resolved. */
struct mention {
    name_id name;
    enum declaration_kind kind;
    type_id type;
    struct shape shape;
};

/* Likewise for a weight. */
struct weight_origin {
    name_id name;
    uint32_t node;
    struct shape shape;
};

struct shadow {
    name_id name;
    uint32_t hidden; /* what `scope` held before */
};

/* A name that was met lately. Most are met again soon: an operator, an attribute, the output of the node before. */
struct recent_name {
    uint64_t ending; /* its last 8 bytes, or all */
    uint32_t size;
    name_id name;
};

enum {
    RECENT_NAME_BITS = 8
};

struct loader {
    struct model *model;
    oxa_error *error;
    struct wire wire;
    struct skeleton skeleton;

    VEC(struct body) bodies; /* by graph */
    VEC(struct byte_range) byte_ranges;

    /* The graph being read. Until it is linked, its operands hold name_ids. */
    uint32_t graph;
    VEC(struct pending_element) initializers;
    VEC(name_id) outputs; /* of the node being read */
    VEC(struct mention) mentions;
    VEC(struct weight_origin) origins; /* of the model's last weights */

    VEC(uint32_t) scope; /* by name: the value that it stands for, or NO_INDEX */
    VEC(struct shadow) shadows;

    struct interner locations; /* of data files, by their name_id */
    struct sink composed;
    uint64_t composed_bytes;
    uint64_t dimensions;
    struct recent_name recent_names[1 << RECENT_NAME_BITS];
};

/* Appends a row to a table of the model, within its limit. */
#define LOADER_ADD(loader, table, limit, things, ...)                                                                  \
    (check_count((uint64_t)(loader)->model->table.count + 1, limit, things, (loader)->error) &&                        \
     LOADER_PUSH(loader, &(loader)->model->table, __VA_ARGS__))
#define LOADER_PUSH(loader, vec, ...) (VEC_PUSH(vec, __VA_ARGS__) || error_no_memory((loader)->error))

/* names.c. `text` is a decoded string field; see skeleton_string. */
bool load_bytes(struct loader *loader, struct str bytes, name_id *out_name);
bool load_domain(struct loader *loader, char *text, name_id *out_name);

static inline bool load_name(struct loader *loader, char *text, name_id *out_name)
{
    *out_name = 0;
    return !text || load_bytes(loader, skeleton_string(text), out_name);
}

/* Interns what has been written to `composed`, and clears that. */
bool load_composed(struct loader *loader, name_id *out_name);

/* declarations.c */
bool load_dims(struct loader *loader, size_t rank, struct dim **out_dims);
bool load_type(struct loader *loader, const Onnx__TypeProto *proto, type_id *out_type, struct shape *out_shape);
bool load_mention(struct loader *loader, const Onnx__ValueInfoProto *proto, enum declaration_kind kind);

/* weights.c. Each adds one weight. */
bool load_dense_weight(struct loader *loader, const Onnx__TensorProto *proto, enum weight_kind kind,
                       struct weight_origin origin);
bool load_sparse_weight(struct loader *loader, const Onnx__SparseTensorProto *proto, enum weight_kind kind,
                        struct weight_origin origin);

/* A Constant given as a number, a string or a list of them. */
bool load_literal_weight(struct loader *loader, const struct note *note, oxa_dtype dtype, bool is_list,
                         struct weight_origin origin);

/* attributes.c. `node` is NULL for a function's default. */
bool load_attribute(struct loader *loader, const Onnx__AttributeProto *proto, const struct node *node);

/* nodes.c */
bool load_node(struct loader *loader, const struct message_layout *layout, struct byte_range body, int depth);

/* graphs.c */

/* Each adds a graph, named by `composed`, to be loaded later. */
bool load_graph_row(struct loader *loader, struct graph graph, struct body body);
bool load_deferred_graph(struct loader *loader, const ProtobufCMessage *message, struct graph graph);

/* Notes where a deferred message is. */
bool load_body_place(struct loader *loader, const ProtobufCMessage *message, struct body *out_body);

/* Loads the graphs from `first` on, the first being the root of a function, and all their subgraphs. */
bool load_graph_tree(struct loader *loader, uint32_t first);

/* functions.c. Reads the whole file. */
bool load_functions(struct loader *loader);

/* link.c */

/* Makes the values of the graph just read, and resolves its names. They stay in scope until link_leave_scope. */
bool link_graph(struct loader *loader);
void link_leave_scope(struct loader *loader, uint32_t shadow_count);

/* Once every graph is there: calls of functions, readers and roles. */
bool link_model(struct loader *loader);

/* external.c. `model_path` may be NULL. */
bool examine_data_files(struct model *model, const char *folder, const char *model_path, oxa_error *error);
