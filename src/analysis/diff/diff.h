/* What changed between two models: their interface, versions and weights. Nodes are not compared. */
#pragma once

#include "analysis/diff/drift.h"
#include "analysis/size/totals.h"
#include "analysis/types/infer.h"
#include "base/parallel.h"

enum side {
    OLD,
    NEW,
    SIDE_COUNT
};

enum change_kind {
    CHANGE_IR_VERSION,
    CHANGE_OPSET,
    CHANGE_REMOVED,
    CHANGE_ADDED,
    CHANGE_RETYPED,
    CHANGE_RESHAPED,
    CHANGE_REORDERED,
    CHANGE_CONTENTS,
};

const char *change_kind_name(enum change_kind kind);

struct change {
    enum change_kind kind;
    unsigned roles;              /* in which the tensor changed: input, output, weight */
    bool only_renames;           /* reshaped, but only in the names of dynamic dimensions */
    uint32_t values[SIDE_COUNT]; /* each model's row, or NO_INDEX */
    int64_t numbers[SIDE_COUNT]; /* versions, or positions in the interface; -1 for an opset that is not imported */
    struct str domain;           /* of an opset */
};

/* A weight of both models whose contents could not be compared. */
struct uncompared {
    uint32_t value;     /* the new model's */
    bool is_fault;      /* it could not be read */
    const char *reason; /* printable */
};

/* A weight that keeps its name and shape, and changes its dtype. */
struct converted {
    uint32_t value; /* the new model's */
    struct drift drift;
};

/* It refers to the two models. */
struct diff {
    struct types *types[SIDE_COUNT];
    struct totals weights[SIDE_COUNT];
    VEC(struct change) changes; /* versions, the interface, then weights; each in the order of its model */
    VEC(oxa_dtype) new_dtypes;  /* of any value of the new model and none of the old */
    int64_t compared;           /* weights whose contents were */
    VEC(struct uncompared) uncompared;
    VEC(struct converted) converted; /* those of `compared` that changed their dtype */
    struct arena arena;
};

struct diff_request {
    const struct model *models[SIDE_COUNT];
    bool contents; /* compare those of weights that keep their shape */
    /* One model is away from its own folder, so a data file that both name is the other's. */
    bool one_is_displaced;
    struct progress progress;
};

/* Free the diff even on failure. */
bool diff_models(const struct diff_request *request, struct diff *out_diff, oxa_error *error);
void diff_free(struct diff *diff);

static inline const struct model *diff_model(const struct diff *diff, enum side side)
{
    return diff->types[side]->model;
}

/* The declared type, else the inferred one; "sparse<float32>" for a sparse weight. */
void diff_write_type(struct sink *sink, const struct diff *diff, enum side side, uint32_t value);

/* Whether code that calls the old model may have to change. */
bool change_breaks_interface(const struct change *change);
