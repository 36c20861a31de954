/* The state of type inference, for the files of this folder. */
#pragma once

#include "analysis/types/infer.h"
#include "ops/ports.h"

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
    struct type_store store;
    struct function_instance *instance; /* the one in progress */
    uint32_t *entered;                  /* by graph: the last instance, plus 1, that typed its inputs */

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

/* A node of the instance in progress. */
static inline struct node_view inference_view(struct inference *inference, uint32_t node)
{
    return (struct node_view){VIEW_MEMBERS(inference->types, inference->instance, node),
                              .type_store = &inference->store, .faults = &inference->types->faults};
}

/* resolve.c and order.c fill the types' `nodes` and `order`. False without memory. */
void resolve_schemas(struct types *types);
bool order_nodes(struct types *types);

/* outputs.c */

/* Gives a value of the view's function its type. `value` may be NO_INDEX. */
void flow_assign(const struct node_view *view, uint32_t value, struct type_flow flow);

/* Types the outputs of a node that has a schema. */
void type_operator(struct inference *inference, const struct node_view *view);
void type_without_schema(const struct node_view *view);

/* control.c */

/* Types the inputs of a graph, and of those around it, unless that is done. */
void enter_graph(struct inference *inference, uint32_t graph);
void type_control_outputs(struct inference *inference, const struct node_view *view);

/* calls.c */

/* Pushes a frame for a new instance. `call` is the node that calls it, or NULL. Earlier views go stale. */
void begin_instance(struct inference *inference, uint32_t function, const struct node_view *call);

/* False if it began the callee's instance instead: call again once that has ended. */
bool type_call(struct inference *inference, const struct node_view *view);
