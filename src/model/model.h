/* A model in compact tables, read-only once loaded. Rows refer to each other by index, or NO_INDEX.
 *
 * The main graph, with any training graphs, counts as function 0; the model's local functions follow. A function
 * includes all its subgraphs. Its graphs, nodes and values are consecutive, so are the nodes of a graph (in file
 * order), and a graph comes after its parent. Everything is therefore reached by a plain loop over a table. */
#pragma once

#include "base/assert.h"
#include "model/shape.h"
#include "model/storage.h"
#include "model/type.h"

enum {
    MAIN_GRAPH = 0,
    MAIN_FUNCTION = 0
};

/* The default domain always goes by this name, however the file spells it. */
#define DEFAULT_DOMAIN "ai.onnx"

struct opset {
    name_id domain;
    int64_t version;
};

struct function {
    name_id domain, name, overload; /* 0 for the main function */
    struct range graphs;            /* the first is the main graph or the function's body */
    struct range nodes, values, declarations;
    struct range opsets;     /* as imported; a domain may repeat */
    struct range attributes; /* a function's defaults; those without one have ATTRIBUTE_UNDEFINED */
};

enum graph_kind {
    GRAPH_MAIN,
    GRAPH_TRAINING,
    GRAPH_FUNCTION,
    GRAPH_SUBGRAPH
};

struct graph {
    enum graph_kind kind;
    name_id path; /* "main", "main/NODE/ATTRIBUTE", "DOMAIN::FUNCTION" */
    uint32_t function;
    uint32_t parent; /* the graph whose values it can read; the main graph for a training graph */
    uint32_t node;   /* whose attribute it is */
    struct range nodes;
    struct range values;          /* those it defines */
    struct range inputs, outputs; /* of `operands`; inputs include those with an initializer */
};

struct node {
    name_id name; /* its own, else its first output's */
    name_id op, domain, overload;
    uint32_t graph;
    uint32_t callee;              /* the local function with this domain, op and overload */
    struct range inputs, outputs; /* of `operands`; an omitted one (empty name) is NO_INDEX */
    struct range attributes;
    bool has_own_name;
};

/* AttributeProto.AttributeType */
enum attribute_kind {
    ATTRIBUTE_UNDEFINED,
    ATTRIBUTE_FLOAT,
    ATTRIBUTE_INT,
    ATTRIBUTE_STRING,
    ATTRIBUTE_TENSOR,
    ATTRIBUTE_GRAPH,
    ATTRIBUTE_FLOATS,
    ATTRIBUTE_INTS,
    ATTRIBUTE_STRINGS,
    ATTRIBUTE_TENSORS,
    ATTRIBUTE_GRAPHS,
    ATTRIBUTE_SPARSE_TENSOR,
    ATTRIBUTE_SPARSE_TENSORS,
    ATTRIBUTE_TYPE,
    ATTRIBUTE_TYPES,
    ATTRIBUTE_KIND_COUNT
};

/* Lists and strings longer than this stay in the file: only their count is known. */
enum {
    ATTRIBUTE_KEPT_ENTRIES = 1024,
    ATTRIBUTE_KEPT_BYTES = 16384
};

struct attribute {
    name_id name;
    name_id reference; /* ref_attr_name: inside a function, the caller's attribute that gives the value */
    enum attribute_kind kind;
    /* By kind, rows of `floats`, `ints` (numbers, the name_ids of strings, type_ids), `weights` or `graphs`.
     * A single value has count 1, a reference 0. `first` is NO_INDEX if the entries stayed in the file. */
    struct range entries;
};

enum role {
    ROLE_INPUT = 1,
    ROLE_OUTPUT = 2,
    ROLE_WEIGHT = 4,
    ROLE_INTERMEDIATE = 8,
    ROLE_QUANTIZED = 16 /* depends on operators, so `value.roles` lacks it: see value_roles */
};
enum {
    ROLE_COUNT = 5
};

enum value_flag {
    VALUE_GRAPH_INPUT = 1,  /* of its own graph, whichever that is */
    VALUE_GRAPH_OUTPUT = 2, /* of some graph */
    VALUE_UNDEFINED = 4,    /* read, but nothing in scope defines it */
    VALUE_REDEFINED = 8,    /* a later definition of a name that its graph already has; readers get the first */
    VALUE_ATTRIBUTE = 16,   /* a weight named NODE.ATTRIBUTE, which no node reads as an input */
};

/* Every tensor has a row, every weight included. A value_info for a name that nothing defines or reads has none. */
struct value {
    name_id name;
    uint32_t graph;
    uint32_t producer; /* the node whose output or attribute it is */
    uint32_t weight;
    type_id type; /* its weight's, else its first declaration's, else TYPE_UNKNOWN; a sparse weight is a dense tensor */
    uint16_t roles, flags;
    struct shape shape;   /* likewise; for a container, its leaf's */
    struct range readers; /* of `readers`, in node order */
};

struct reader {
    uint32_t node;
    uint32_t slot; /* which of its inputs */
};

enum declaration_kind {
    DECLARED_INPUT,
    DECLARED_OUTPUT,
    DECLARED_INFO
};

/* One ValueInfoProto that has a type. A value may have several, and they may disagree. */
struct declaration {
    uint32_t value;
    uint32_t graph; /* where it stands, which may be below the value's */
    enum declaration_kind kind;
    type_id type;
    struct shape shape;
};

enum weight_kind {
    WEIGHT_INITIALIZER,
    WEIGHT_CONSTANT,
    WEIGHT_ATTRIBUTE
};

struct weight {
    enum weight_kind kind;
    uint32_t value;
    uint32_t data;    /* of `stored`; the values of a sparse weight, whose dense shape is its value's */
    uint32_t indices; /* of `stored`, for a sparse weight only */
};

/* Where the bytes of the model's own file are. The parts add up to its size. */
enum file_part {
    PART_PAYLOADS,
    PART_NODES,
    PART_ATTRIBUTE_LISTS,
    PART_DECLARATIONS,
    PART_WEIGHT_HEADERS,
    PART_DOCS,
    PART_OTHER,
    PART_COUNT
};

struct model {
    int64_t ir_version;
    name_id producer, producer_version;
    name_id default_domain;
    int64_t file_bytes;
    int64_t file_parts[PART_COUNT];

    struct interner names;
    struct type_table types;
    VEC(struct function) functions;
    VEC(struct graph) graphs;
    VEC(struct node) nodes;
    VEC(struct attribute) attributes;
    VEC(struct value) values;
    VEC(struct declaration) declarations;
    VEC(struct weight) weights;
    VEC(struct stored) stored;
    VEC(struct byte_range) byte_ranges;
    VEC(struct data_file) data_files;
    VEC(struct opset) opsets;
    VEC(uint32_t) operands; /* indices of values */
    VEC(struct reader) readers;
    VEC(int64_t) ints;
    VEC(float) floats;
    struct arena arena; /* dimensions and paths */

    struct source *source; /* the open file, for reading payloads; see load/payload.h */
};

static inline struct str model_name(const struct model *model, name_id name)
{
    return model->names.keys.items[name];
}

static inline struct str value_name(const struct model *model, uint32_t value)
{
    return model_name(model, model->values.items[value].name);
}

static inline const struct node *model_node(const struct model *model, uint32_t node)
{
    ASSERT(node < model->nodes.count);
    return &model->nodes.items[node];
}

static inline const struct value *model_value(const struct model *model, uint32_t value)
{
    ASSERT(value < model->values.count);
    return &model->values.items[value];
}

static inline const struct graph *model_graph(const struct model *model, uint32_t graph)
{
    ASSERT(graph < model->graphs.count);
    return &model->graphs.items[graph];
}

/* The main graph, or the body of a local function. */
static inline const struct graph *function_body(const struct model *model, uint32_t function)
{
    return model_graph(model, model->functions.items[function].graphs.first);
}

/* NULL if the value is no weight, or is NO_INDEX. */
static inline const struct weight *value_weight(const struct model *model, uint32_t value)
{
    uint32_t weight = value == NO_INDEX ? NO_INDEX : model_value(model, value)->weight;
    return weight == NO_INDEX ? NULL : &model->weights.items[weight];
}

/* From IR 4, the caller of a model may feed an initializer that is also an input. */
static inline bool weight_is_overridable(const struct model *model, const struct value *value)
{
    return model->ir_version >= 4 && (value->flags & VALUE_GRAPH_INPUT);
}

/* The value at `slot` of some inputs or outputs; NO_INDEX if omitted or past the end. */
static inline uint32_t model_operand(const struct model *model, struct range operands, uint32_t slot)
{
    return slot < operands.count ? model->operands.items[operands.first + slot] : NO_INDEX;
}

/* Whether some node computes or reads it, and every such node is marked in `nodes`. */
bool value_is_only_used_by(const struct model *model, const struct value *value, const bool *nodes);

/* Whether it is a Constant, whose value the loader makes a weight. */
bool node_is_constant(const struct model *model, const struct node *node);

/* The version of `domain` that applies in a function: its own import, else the model's, else -1. */
int64_t model_opset(const struct model *model, uint32_t function, name_id domain);

/* NULL if absent. A reference is returned as it is. */
const struct attribute *model_find_attribute(const struct model *model, struct range attributes, const char *name);

/* The value of an attribute. NULL, a reference, another kind or entries left in the file give the fallback or an
 * absent str. */
int64_t attribute_int(const struct model *model, const struct attribute *attribute, int64_t fallback);
float attribute_float(const struct model *model, const struct attribute *attribute, float fallback);
struct str attribute_string(const struct model *model, const struct attribute *attribute);

/* The rows of `graphs`, or of `weights`, that an attribute holds; none for any other kind. */
struct range attribute_graphs(const struct attribute *attribute);
struct range attribute_weights(const struct attribute *attribute);

/* Its value for a message, printable and cut short: 1, 0.5, 'cubic', [1, 2]. */
void attribute_write(struct sink *sink, const struct model *model, const struct attribute *attribute);

/* The type of the numbers, strings or tensor in an attribute; TYPE_UNKNOWN for any other. */
type_id attribute_type(const struct model *model, const struct attribute *attribute);

/* What a weight stores, with the marks of checked.h. A sparse one counts as its values plus its indices. */
int64_t weight_elements(const struct model *model, const struct weight *weight);
int64_t weight_bytes(const struct model *model, const struct weight *weight);
int64_t model_weight_bytes(const struct model *model);

/* The name of role number `index`, whose bit is 1 << index. */
const char *role_name(int index);

/* The names of a set of roles. */
void roles_write(struct sink *sink, unsigned roles, const char *separator);
