/* What the files of this folder share. */
#pragma once

#include "analysis/types/faults.h"

struct node_row {
    uint16_t schema; /* each is a row plus 1, or 0 */
    uint8_t rule;
    uint8_t flags; /* enum node_flag */
};

struct types_detail {
    struct node_row *nodes;
    uint32_t *order;   /* each function's nodes, in the function's own range */
    type_id *declared; /* by value; NULL where every value has at most one declaration */
    type_id *agreed;   /* see types_of; by value minus the main function's count */
    const struct schema *schemas;
    VEC(struct recorded_fault) faults;
    struct arena arena;
};

enum value_state {
    VALUE_OMITTED = 1,
    VALUE_EXCUSED = 2
};

struct attribute_binding {
    name_id name;
    uint32_t attribute;
};

/* Arrays by value or node start at the function's first. */
struct instance_detail {
    uint32_t *causes; /* an input of the function is its own cause here, so that every caller can map it back */
    uint8_t *value_states;
    uint8_t *node_states;
    uint32_t *callees;                  /* an instance, or 0; NULL in a model without functions */
    uint32_t *argument_causes;          /* of the first call, by slot */
    struct attribute_binding *bindings; /* sorted by name */
    uint32_t binding_count;
};

/* Which input of its function this value is; NO_INDEX if it is not one of the instance's. */
uint32_t instance_argument_slot(const struct types *types, const struct function_instance *instance, uint32_t value);

/* These fill `nodes` and `order`. False without memory. */
void resolve_schemas(struct types *types);
bool order_nodes(struct types *types);

/* A type on its way to a value. */
struct type_flow {
    type_id type;
    uint32_t source; /* the value it comes from; NO_INDEX if it enters here */
    type_id rival;   /* what it might have been but for a fault already recorded, else TYPE_UNKNOWN */
};

static inline struct type_flow flow_new(type_id type)
{
    return (struct type_flow){type, NO_INDEX, TYPE_UNKNOWN};
}

struct call_frame {
    uint32_t instance;
    uint32_t position; /* in the function's order */
};

struct function_state {
    uint64_t cost; /* of one instance, in rows visited */
    bool active, typed;
};

struct inference {
    struct types *types;
    const struct model *model;
    struct function_instance *instance; /* the one in progress, with its index and the first rows of its function */
    uint32_t instance_index, first_value, first_node;

    type_id *rivals;   /* by value */
    uint32_t *entered; /* by graph: the last instance, plus 1, that typed its inputs */
    uint64_t readings[DTYPE_COUNT];
    bool readings_counted;

    VEC(struct call_frame) frames;
    struct function_state *functions;
    uint64_t budget;
    struct interner calls; /* the ways functions were called, and the instance of each */
    VEC(uint32_t) call_instances;
    struct interner attribute_values;
    uint32_t *attribute_identities; /* by attribute: a row of `attribute_values` plus 1, or 0 */
    VEC(uint32_t) key;
    VEC(struct attribute_binding) bindings;
    bool failed; /* memory ran out */
};

/* flow.c */

/* What an operand passes on. An omitted one gives an unknown type with no source. */
struct type_flow flow_from(const struct inference *inference, struct range operands, uint32_t slot);

/* The one type of two that must agree. If they do not, it records `problem` against the less likely. */
struct type_flow flow_merge(struct inference *inference, uint32_t node, struct type_flow a, struct type_flow b,
                            const char *problem);

/* `value` may be NO_INDEX. */
void flow_assign(struct inference *inference, uint32_t value, struct type_flow flow);

/* The same inside a sequence or optional, or taken out of one. */
struct type_flow flow_wrap(struct inference *inference, struct type_flow flow, enum type_kind container);
struct type_flow flow_unwrap(const struct inference *inference, struct type_flow flow);

void record_fault(struct inference *inference, enum fault_kind kind, uint32_t node, uint32_t value, const char *help,
                  const char *format, ...) PRINTF_LIKE(6, 7);

/* operators.c: the operators whose type variables do not say all. */

uint8_t operator_rule_find(const struct schema *schema);

/* Types all the outputs of a node with a rule, given what its type variables make of each. */
struct variables {
    uint32_t bound; /* a bit for each */
    struct type_flow flows[SCHEMA_MAX_VARIABLES];
};
struct type_flow variables_output(const struct variables *variables, const struct formal *formal);
void operator_rule_apply(struct inference *inference, uint32_t node, const struct variables *variables);

/* control.c */

enum control {
    CONTROL_NONE,
    CONTROL_IF,
    CONTROL_LOOP,
    CONTROL_SCAN,
    CONTROL_SEQUENCE_MAP
};

enum control operator_control(const struct types *types, uint32_t node);

/* Types the inputs of a graph, and of those around it, unless that is done. */
void enter_graph(struct inference *inference, uint32_t graph);
void type_control_outputs(struct inference *inference, uint32_t node);

/* calls.c */

/* Pushes a frame for a new instance. `call` is the node of the instance in progress that calls it, or NO_INDEX. */
void begin_instance(struct inference *inference, uint32_t function, uint32_t call);

/* Points `inference` at the instance of the top frame. */
void resume_instance(struct inference *inference);

/* False if it began the callee's instance instead: call again once that has ended. */
bool type_call(struct inference *inference, uint32_t node);
