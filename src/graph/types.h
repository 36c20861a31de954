/* The type of every value, declared or inferred; where the two differ, the inferred one. analysis/types fills these
 * tables, and they are read-only afterwards, so threads may share them. */
#pragma once

#include "graph/fault.h"

/* Of a node in every instance. */
enum node_flag {
    NODE_NOT_IMPORTED = 1, /* its function does not import its domain */
    NODE_TOO_NEW = 2,      /* its opset is past the known schemas, so it is typed but not judged */
    NODE_LATE = 4,         /* it stands after a node that needs it */
    NODE_IN_CYCLE = 8,     /* one node of each cycle */
    NODE_OTHER_OPSET = 16, /* its function's opset and the model's give it different schemas */
    NODE_HAS_GRAPHS = 32,
};

/* Of a node in one instance. */
enum node_state {
    NODE_SUSPECT = 1, /* without this, no source's schema has anything against it */
    NODE_BROKEN = 2,  /* it has an error of types, an undefined input, or a conflict that follows from an earlier one */
};

/* Of a value in one instance. */
enum value_state {
    VALUE_OMITTED = 1, /* an input of the function that the call leaves out */
    VALUE_EXCUSED = 2  /* a declaration that contradicts its type only follows from a fault found earlier */
};

struct attribute_binding {
    name_id name;
    uint32_t attribute;
};

/* A function as called with one list of argument types and attribute values, like an instance of a C++ template. The
 * main graph has one instance. A function that is never called has one too, from its declarations alone. */
struct function_instance {
    uint32_t index; /* in `instances` */
    uint32_t function;
    uint32_t caller;            /* the instance of the first such call, or NO_INDEX */
    bool reached;               /* from the main graph; these come before the others */
    struct range values, nodes; /* its function's; the arrays by value and by node start at their first */
    size_t first_row;           /* for arrays with a row for each node of each instance */

    type_id *of_value;
    uint32_t *causes; /* an input of the function is its own cause here, so that every caller can map it back */
    uint8_t *value_states, *node_states;
    uint32_t *callees;                  /* by node: an instance, or 0; NULL in a model without functions */
    uint32_t *argument_causes;          /* of the first call, by slot */
    struct attribute_binding *bindings; /* sorted by name */
    uint32_t binding_count;
};

/* What a node was resolved to. */
struct resolved_node {
    uint16_t schema; /* a row of schema_all plus 1, or 0 */
    uint16_t op;     /* of `ops` */
    uint8_t flags;   /* enum node_flag */
};

struct types {
    const struct model *model;
    struct type_table table;                 /* the model's, and those that inference adds */
    VEC(struct function_instance) instances; /* the main graph's is first */
    size_t rows;                             /* the nodes of all instances */
    uint32_t *first_instance;                /* by function */
    uint32_t typed, total; /* values, for the summary; the untyped ones of a function never reached do not count */

    struct resolved_node *nodes;
    const struct schema *schemas;
    VEC(const struct op_info *) ops; /* see ops/op.h */
    /* Each function's nodes, in its own range. A node comes after the producers of its inputs and after the nodes of
     * its own subgraphs (cycles aside). */
    uint32_t *order;
    type_id *declared; /* see types_declared; NULL where every value has at most one declaration */
    type_id *agreed;   /* see types_of; by value minus the main function's count */
    bool *quantized;   /* by value: only quantizers compute and read it; NULL in a model without any */
    bool *packed;      /* likewise: a weight that only quantized operators read, as numbers, a scale or a zero point */
    struct fault_list faults;
    struct arena arena;
};

void types_free(struct types *types);

/* A value's type across instances: TYPE_UNKNOWN if it could not be typed, or if calls of its function disagree. */
type_id types_of(const struct types *types, uint32_t value);

/* Its type in one instance. For a value outside the instance's function, as types_of. */
static inline type_id instance_type(const struct types *types, const struct function_instance *instance, uint32_t value)
{
    uint32_t row = value - instance->values.first;
    return row < instance->values.count ? instance->of_value[row] : types_of(types, value);
}

/* The declaration that counts, of several: an input's, else an output's, else the last. A weight's is its own type. */
type_id types_declared(const struct types *types, uint32_t value);

/* The roles by which a policy allows a dtype. A runtime that takes int8 between quantizers need not take it in a
 * quantized operator, so a packed weight is not `quantized` here. */
static inline unsigned value_policy_roles(const struct types *types, uint32_t value)
{
    return model_value(types->model, value)->roles |
           (types->quantized && types->quantized[value] ? ROLE_QUANTIZED : 0U);
}

static inline unsigned value_roles(const struct types *types, uint32_t value)
{
    return value_policy_roles(types, value) | (types->packed && types->packed[value] ? ROLE_QUANTIZED : 0U);
}

/* False for TYPE_UNKNOWN, and for a type that lacks a part, which only a weight or an input of the model keeps. */
bool types_is_whole(const struct types *types, type_id type);

/* Whether `declared` agrees with `type` as far as it goes. */
bool types_agree(const struct types *types, type_id declared, type_id type);

static inline bool instance_value_is(const struct function_instance *instance, uint32_t value, enum value_state state)
{
    ASSERT(value - instance->values.first < instance->values.count);
    return (instance->value_states[value - instance->values.first] & state) != 0;
}

static inline bool instance_node_is(const struct function_instance *instance, uint32_t node, enum node_state state)
{
    ASSERT(node - instance->nodes.first < instance->nodes.count);
    return (instance->node_states[node - instance->nodes.first] & state) != 0;
}

/* See `first_row`. */
static inline size_t instance_row(const struct function_instance *instance, uint32_t node)
{
    return instance->first_row + (node - instance->nodes.first);
}

/* Whether a run of the model can execute this graph, at some shapes: its function is called, and it is not for
 * training. */
bool instance_runs(const struct model *model, const struct function_instance *instance, uint32_t graph);

/* What a reference stands for; NULL if nothing. Any other attribute stands for itself. */
const struct attribute *instance_resolve(const struct model *model, const struct function_instance *instance,
                                         const struct attribute *attribute);

/* Which input of its function this value is; NO_INDEX if it is none. */
uint32_t instance_argument_slot(const struct model *model, const struct function_instance *instance, uint32_t value);

/* The value at which this one's dtype enters the model (an input, a weight, the output of a Cast or a Shape...), or at
 * which it became unknown; possibly itself, possibly in another function. Constant time. */
uint32_t instance_cause(const struct model *model, const struct function_instance *instance, uint32_t value);

/* The instance that this node calls; NULL if it is no call, or was not followed. */
const struct function_instance *instance_callee(const struct types *types, const struct function_instance *instance,
                                                uint32_t node);

/* The schema of a node at the opset that applies to it, among all sources: the newest version if its domain is not
 * imported, or is imported past what the table knows. NULL for a call of a local function, and where the table has
 * none. */
static inline const struct schema *types_schema(const struct types *types, uint32_t node)
{
    return types->nodes[node].schema ? &types->schemas[types->nodes[node].schema - 1] : NULL;
}

/* Never NULL. */
static inline const struct op_info *types_op(const struct types *types, uint32_t node)
{
    return types->ops.items[types->nodes[node].op];
}
