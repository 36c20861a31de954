/* Sizes that the user gives to dynamic dimensions and to whole inputs. */
#pragma once

#include "base/str.h"
#include "base/vec.h"

struct dim_binding {
    struct str name;
    int64_t size;
};

struct shape_binding {
    struct str input;
    int32_t rank;
    const int64_t *sizes;
};

/* Of two bindings for one name, the later wins. */
struct bindings {
    VEC(struct dim_binding) dims;
    VEC(struct shape_binding) shapes;
    /* So many of each, from the first, are defaults (a policy's, under the command line's): where one disagrees about a
     * name with a binding that is not, it gives way. Any other disagreement is an error. */
    uint32_t default_dims, default_shapes;
};

/* Appends `more`, which may be NULL. False without memory. */
bool bindings_add(struct bindings *all, const struct bindings *more);
