/* The shape of every value at the user's input shapes. What depends on data or on an unbound name stays unknown. */
#pragma once

#include "analysis/shapes/bindings.h"
#include "analysis/types/types.h"

struct shapes;

/* Bindings that name nothing in this model are passed over. NULL with OXA_INVALID_ARGUMENT if one contradicts the
 * model (another rank, another fixed dimension) or another binding. */
struct shapes *shapes_infer(const struct types *types, const struct bindings *bindings, oxa_error *error);
void shapes_free(struct shapes *shapes);

/* As far as it is known, declarations included. */
struct shape shapes_of(const struct shapes *shapes, uint32_t value);

/* With the marks of checked.h. For a weight, what it stores (weight_elements, weight_bytes). */
int64_t shapes_elements(const struct shapes *shapes, uint32_t value);
int64_t shapes_bytes(const struct shapes *shapes, uint32_t value);

/* Printable words on the first node that cannot run at these shapes, or NULL. */
const char *shapes_problem(const struct shapes *shapes);

/* Adds the names that a binding could give in this model: those of dimensions, and of inputs. False without memory. */
bool bindable_names(const struct model *model, struct interner *dims, struct interner *inputs);

/* A dimension of an input that is still dynamic: each name once, then each unnamed one (axis -1: unknown rank). */
struct unbound_dim {
    name_id name;
    uint32_t input;
    int32_t axis;
};

const struct unbound_dim *shapes_unbound(const struct shapes *shapes, uint32_t *out_count);
