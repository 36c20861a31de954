/* The shape of every value at the user's input shapes. What depends on data or on an unbound name stays unknown. */
#pragma once

#include "analysis/shapes/bindings.h"
#include "graph/view.h"

struct shapes;

struct shape_request {
    const struct bindings *bindings; /* may be NULL; those that name nothing in this model are passed over */
    struct fault_list *faults;       /* for the nodes that cannot run; may be NULL */
    /* Only what decides a shape is folded, unless this is the result of an earlier inference: then every small value
     * that does not depend on data is folded too. */
    const struct shapes *earlier;
    /* Infer as a loader does, with onnx's own rules: it knows the contents of weights alone, goes into every branch,
     * and believes what is declared. Gives only FAULT_STATIC_CONFLICT. */
    bool as_loader;
};

/* NULL with OXA_INVALID_ARGUMENT if a binding contradicts the model (another rank, another fixed dimension) or another
 * binding. */
struct shapes *shapes_infer(const struct types *types, struct shape_request request, oxa_error *error);
void shapes_free(struct shapes *shapes);

/* Call it before shapes_of, shapes_elements, shapes_bytes, shapes_bounds or activations_measure. What they read is
 * twice as large as the rest, and judging nodes needs none of it. False without memory. */
bool shapes_summarize(struct shapes *shapes);

/* As far as it is known, declarations included. */
struct shape shapes_of(const struct shapes *shapes, uint32_t value);

/* With the marks of checked.h. For a weight, what it stores (weight_elements, weight_bytes). */
int64_t shapes_elements(const struct shapes *shapes, uint32_t value);
int64_t shapes_bytes(const struct shapes *shapes, uint32_t value);

/* What holds of a computed value whenever it is computed in this instance. Never NULL. */
const struct abstract_value *shapes_abstract(const struct shapes *shapes, const struct function_instance *instance,
                                             uint32_t value);

/* Whether a loader may meet a conflict that this inference did not report: see `as_loader`. */
bool shapes_loader_may_differ(const struct shapes *shapes);

/* Printable words on the first `--dim` that took no effect, because the model computes another size; or NULL. */
const char *shapes_overruled_binding(const struct shapes *shapes);

/* Adds the names that a binding could give in this model: those of dimensions, and of inputs. False without memory. */
bool bindable_names(const struct model *model, struct interner *dims, struct interner *inputs);

/* A dimension of an input that is still dynamic: each name once, then each unnamed one (axis -1: unknown rank). */
struct unbound_dim {
    name_id name;
    uint32_t input;
    int32_t axis;
};

const struct unbound_dim *shapes_unbound(const struct shapes *shapes, uint32_t *out_count);

/* Why a shape is not wholly known. */
enum unknown_reason {
    UNKNOWN_NOTHING,
    UNKNOWN_UNBOUND,    /* an input has a dynamic dimension */
    UNKNOWN_DATA,       /* it depends on values that exist only at run time */
    UNKNOWN_NO_RULE,    /* an operator, or a use of one, that inference does not know */
    UNKNOWN_CANNOT_RUN, /* it has a FAULT_SHAPE_CONFLICT */
    UNKNOWN_BUDGET,     /* control flow or calls took more work than inference allows itself */
};

/* A value in a function or a loop can have several shapes. These figures cover them all; for a sequence, they are those
 * of its largest tensor. */
struct shape_bounds {
    int64_t elements, bytes; /* the most, with each dynamic dimension as 1; may be SIZE_OVERFLOW */
    int32_t rank;            /* the highest known, or RANK_UNKNOWN */
    int32_t possible_rank;   /* the highest that it may have; INT32_MAX if nothing bounds it */
    uint32_t unknown_origin; /* the value at which knowledge ends, or NO_INDEX if every shape is static */
    bool runs;               /* false in an untaken branch, an uncalled function and a training graph */
    bool unsized;            /* some size in bytes is unknown */
};

const struct shape_bounds *shapes_bounds(const struct shapes *shapes, uint32_t value);

/* `unknown origin` is that of some shape_bounds. */
enum unknown_reason shapes_unknown_reason(const struct shapes *shapes, uint32_t unknown_origin);
