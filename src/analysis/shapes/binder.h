/* The user's bindings, applied to one model. */
#pragma once

#include "analysis/shapes/bindings.h"
#include "base/error.h"
#include "model/model.h"

struct binder {
    const struct model *model;
    struct interner names;
    VEC(struct bound_name) bound;        /* by id in `names` */
    const struct shape_binding **inputs; /* by position among the main graph's inputs */
    struct name_size *sizes;             /* by name_id */
};

/* Fails as shapes_infer says. Free it either way. */
bool binder_open(struct binder *binder, const struct model *model, const struct bindings *bindings, oxa_error *error);
void binder_free(struct binder *binder);

/* A declared dimension with its binding, if any. A name that only stands for "unknown" is dropped. */
struct dim binder_dim(struct binder *binder, struct dim declared);

/* The same for a whole shape. Unknown without memory, which the arena records. */
struct shape binder_shape(struct binder *binder, struct arena *arena, struct shape declared);

/* Whether `bound` has a size that `declared` leaves open. */
bool shape_binds(struct shape bound, struct shape declared);

/* The shape of the main graph's input at `position`. */
struct shape binder_input(struct binder *binder, struct arena *arena, uint32_t position);
