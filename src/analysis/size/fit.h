/* The largest size of some dynamic dimensions at which a model fits in a budget of memory. */
#pragma once

#include "analysis/size/memory.h"

struct fit_goal {
    int64_t budget_bytes;
    struct bindings over; /* its `dims` name the dimensions, which all get the same size */
};

struct fit {
    const struct fit_goal *goal;
    int64_t size;         /* SIZE_UNKNOWN if none fits, or if that cannot be told */
    const char *unknown;  /* words on why it cannot be told, or NULL */
    bool next_cannot_run; /* what ends the search is the model, not the budget */

    /* The model at `size`; if there is none, at the least size at which it runs. */
    struct analysis *analysis;
    struct bindings bindings;
};

/* `base` gives the types and the other bindings, and must outlive the fit, which must not move. On failure, the error
 * is that of `base`. Free the fit either way. */
bool fit_find(struct analysis *base, const struct memory_profile *profile, const struct fit_goal *goal,
              struct fit *out_fit);
void fit_free(struct fit *fit);
