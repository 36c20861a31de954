/* How much of a model reaches the device of a target that has a fallback. Its texts belong to the verdict's findings.
 */
#pragma once

#include "base/str.h"
#include "base/vec.h"

enum place {
    PLACE_NONE,   /* a Constant, or a node that no run reaches */
    PLACE_CALL,   /* its function's nodes stand in for it */
    PLACE_FOLDED, /* the loader computes it from weights, and nothing of it is left to run */
    PLACE_DEVICE,
    PLACE_UNKNOWN,
    PLACE_FALLBACK,
    PLACE_REFUSED
};

struct off_device_node {
    struct str graph, name, op;
    enum place place;
};

/* By what a cause is named. */
enum cause_kind {
    CAUSE_OPERATOR,
    CAUSE_DYNAMIC_SHAPE, /* the value at which shapes turn dynamic */
    CAUSE_SUBGRAPH       /* the operator that holds it */
};

/* What keeps some nodes off the device. */
struct placement_cause {
    enum cause_kind kind;
    struct str name;
    int64_t nodes;
    int64_t exits; /* those of them that wait for a result of the device, and so end a partition */
};

/* A node of a function counts once for each call. */
struct placement {
    bool has_fallback;
    bool is_counted; /* false where calls multiply too much */
    int64_t nodes, on_device, unknown, partitions;
    int64_t folded; /* of those on the device */
    VEC(struct off_device_node) off_device;
    VEC(struct placement_cause) causes; /* by exits and then by nodes, the most first */
};

static inline void placement_free(struct placement *placement)
{
    VEC_FREE(&placement->off_device);
    VEC_FREE(&placement->causes);
    *placement = (struct placement){0};
}
