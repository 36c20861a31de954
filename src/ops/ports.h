/* How the operands of If, Loop, Scan, SequenceMap and calls map onto the graph that they run. Types, shapes, constants
 * and uses all follow this one mapping.
 *
 *   Loop:  inputs   trip count, condition, | carried...                       arguments
 *          body in  turn,       condition, | carried...                       parameters
 *          body out             condition, | carried..., scanned...           results
 *          outputs                           carried..., scanned...
 *
 * What stands left of the bar is the node's own. A Scan has nothing there, and its last arguments are scanned. */
#pragma once

#include "ops/op.h"

/* The node need not be valid, so the ranges may differ in length. */
struct ports {
    uint32_t graph;   /* NO_INDEX if the node lacks it, or takes it from a caller; then its ranges are empty */
    const char *name; /* of the attribute that holds it */
    struct range arguments, parameters; /* operands of the node, and the graph's inputs that take them in turn */
    struct range results;               /* the graph's outputs that give the node's in turn */
    uint32_t own_inputs, own_outputs;   /* how many of the graph's stand before `parameters` and `results` */
    int64_t carried;    /* how many results are the next turn's parameters; negative if the node makes no sense */
    uint32_t condition; /* the result that says whether to go on, or NO_INDEX */
};

/* How many graphs the node runs: 2 for an If, 0 if it is no control flow, else 1. */
uint32_t ports_count(const struct node_view *view);

/* `branch` is below ports_count; an If's first is `then_branch`. */
struct ports ports_of(const struct node_view *view, uint32_t branch);
