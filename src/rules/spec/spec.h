/* The model against the specification: what the files of check_nodes share. */
#pragma once

#include "rules/context.h"

/* The gravest fault of a node against the schemas of the specification and the target. */
struct weighed_fault {
    struct node_fault fault;
    enum severity severity; /* SEVERITY_OFF if there is none */
    int64_t opset;          /* at which the node was judged */
};

struct weighed_fault weigh_node(const struct rule_context *ctx, const struct node_view *view);
void report_weighed(struct rule_context *ctx, const struct weighed_fault *weighed);

/* A function may be typed many times, and each of its rows still gets one finding of a kind. */
enum reported {
    REPORTED_NODE = 1,
    REPORTED_DECLARATION = 2,
    REPORTED_UNRESOLVED = 4,
    REPORTED_LATENT = 8,
    SEEN_AS_OUTPUT = 16,
    WAITING = 32,
    REPORTED_VALUE_ERROR = 64,
    REPORTED_VALUE_NOTE = 128,
    SEEN_WITH_SHAPE = 64 /* of a value; the two before it are of nodes */
};

struct node_check {
    struct rule_context *ctx;
    uint8_t *nodes, *values, *names; /* enum reported */
};

/* True the first time. */
static inline bool mark_reported(uint8_t *marks, uint32_t row, enum reported mark)
{
    bool is_new = !(marks[row] & mark);
    marks[row] |= (uint8_t)mark;
    return is_new;
}

/* The names and the order of an instance's function, which are the same in all its instances. False without memory. */
bool check_structure(struct node_check *check, const struct function_instance *instance);

/* Likewise, the inputs and outputs of its function, of its subgraphs, and of the calls in it. */
void check_signatures(struct node_check *check, const struct function_instance *instance);

void check_declarations(struct node_check *check, const struct function_instance *instance);

/* Those of VALUE_FAULTS, after all others. */
void report_value_faults(struct node_check *check, const struct fault_list *recorded);

/* False without memory. */
bool check_unresolved(struct node_check *check);
