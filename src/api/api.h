/* What the wrappers of the public API share. */
#pragma once

#include "analysis/types/infer.h"
#include "onnxaudit/onnxaudit.h"

struct oxa_model {
    struct model *model;
    struct types *types;
    const char *path;
    struct oxa_tensor *tensors;
    const char **type_texts; /* by type_id */
    struct arena arena;
};

/* Its place in the owner's array is its value's index. */
struct oxa_tensor {
    const struct oxa_model *owner;
};

static inline uint32_t tensor_index(const oxa_tensor *tensor)
{
    return (uint32_t)(tensor - tensor->owner->tensors);
}

static inline int64_t public_size(int64_t size)
{
    return size < 0 ? -1 : size;
}

/* Gives the caller, who may not want it, the error of a call that failed. */
static inline oxa_status api_status(bool ok, const oxa_error *cause, oxa_error *error)
{
    if (ok)
        return OXA_OK;
    if (error)
        *error = *cause;
    return cause->status;
}

#define REQUIRE_POINTERS(condition, error)                                                                             \
    ((condition) || error_set(error, OXA_INVALID_ARGUMENT, "an argument is NULL"))

static inline const char *api_text(struct str text, size_t *out_size)
{
    if (out_size)
        *out_size = text.size;
    return text.data;
}
