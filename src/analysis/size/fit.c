#include "analysis/size/fit.h"

/* No runtime takes a larger dimension, and a model that fits at this one does not grow with it. */
#define LARGEST_SIZE (INT64_C(1) << 40)

enum {
    LARGEST_ODD_UNIT = 7 /* as in patches of 14 pixels */
};

struct search {
    struct analysis *base;
    const struct memory_profile *profile;
    struct fit *fit;
    struct memory_estimate estimate; /* of the latest trial */
    bool failed;
};

static bool bind_dims(struct fit *fit, const struct bindings *given, int64_t size)
{
    struct bindings *all = &fit->bindings;
    all->dims.count = all->shapes.count = 0;
    bool ok = bindings_add(all, given);
    for (uint32_t i = 0; ok && i < fit->goal->over.dims.count; i++)
        ok = VEC_PUSH(&all->dims, (struct dim_binding){fit->goal->over.dims.items[i].name, size});
    return ok;
}

/* Leaves the fit's analysis at this size. */
static bool fits_at(struct search *search, int64_t size)
{
    struct fit *fit = search->fit;
    struct analysis *base = search->base;
    if (search->failed)
        return false;
    struct analysis_options options = base->options;
    options.types = base->types;
    options.bindings = &fit->bindings;
    analysis_free(fit->analysis);
    bool is_bound = bind_dims(fit, base->options.bindings, size) || error_no_memory(base->error);
    fit->analysis = is_bound ? analysis_new(base->model, options, base->error) : NULL;
    search->failed = !fit->analysis || !memory_estimate(fit->analysis, search->profile, &search->estimate);
    if (search->failed)
        return false;
    /* If the known sizes alone are too large, the unknown ones do not matter. */
    enum memory_gap gap = search->estimate.gap;
    bool may_fit = gap != GAP_OVERFLOW && search->estimate.least_bytes <= fit->goal->budget_bytes;
    if (may_fit && (gap == GAP_NO_PROFILE || gap == GAP_UNSIZED))
        fit->unknown = memory_gap_text(gap);
    return may_fit && gap == GAP_NONE;
}

static bool cannot_run(const struct search *search)
{
    return !search->failed && search->estimate.gap == GAP_CANNOT_RUN;
}

/* A model may run only at multiples of some size. So the search doubles `unit`, past the sizes at which the model
 * cannot run, and gives the largest that fits; 0 if none does. */
static int64_t double_while_it_fits(struct search *search, int64_t unit)
{
    int64_t best = 0;
    for (int64_t size = unit; size < LARGEST_SIZE * 2; size *= 2) {
        if (fits_at(search, size))
            best = size;
        else if (best > 0 || !cannot_run(search))
            break;
    }
    return best;
}

static void search_sizes(struct search *search)
{
    struct fit *fit = search->fit;
    int64_t unit = 1;
    int64_t best = double_while_it_fits(search, unit);
    while (best == 0 && cannot_run(search) && unit < LARGEST_ODD_UNIT)
        best = double_while_it_fits(search, unit += 2);
    if (best >= LARGEST_SIZE || (best == 0 && cannot_run(search))) {
        fits_at(search, 1);
        fit->unknown = best ? "the model's memory does not grow with these dimensions"
                            : "the model runs at none of the sizes tried";
    }
    if (best == 0 || fit->unknown)
        return;
    fit->next_cannot_run = cannot_run(search);
    for (int64_t step = best / 2; step >= unit; step /= 2) {
        if (fits_at(search, best + step))
            best += step;
        else
            fit->next_cannot_run &= cannot_run(search);
    }
    if (fits_at(search, best) && !fit->unknown)
        fit->size = best;
}

bool fit_find(struct analysis *base, const struct memory_profile *profile, const struct fit_goal *goal,
              struct fit *out_fit)
{
    *out_fit = (struct fit){goal, .size = SIZE_UNKNOWN};
    struct search search = {base, profile, .fit = out_fit};
    search_sizes(&search);
    if (search.failed && base->error->status == OXA_INVALID_ARGUMENT)
        error_prefix(base->error, "a given shape fixes a dimension that the search must vary: ");
    return !search.failed;
}

void fit_free(struct fit *fit)
{
    analysis_free(fit->analysis);
    VEC_FREE(&fit->bindings.dims);
    VEC_FREE(&fit->bindings.shapes);
}
