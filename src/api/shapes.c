#include "api/call.h"

struct oxa_shapes {
    const oxa_model *model;
    struct call call;
    struct analysis *analysis;
    const struct shapes *shapes;
    oxa_error error; /* the analysis's */
};

void oxa_shapes_close(oxa_shapes *shapes)
{
    if (!shapes)
        return;
    analysis_free(shapes->analysis);
    call_close(&shapes->call);
    free(shapes);
}

static bool infer(const oxa_model *model, const oxa_policy *policy, const char *const *words, oxa_shapes **out_shapes,
                  oxa_error *error)
{
    struct oxa_shapes *handle = calloc(1, sizeof *handle);
    if (!handle)
        return error_no_memory(error);
    struct call *call = &handle->call;
    if (call_open(call, COMMAND_LIST, words, &handle->error) && call_locate(call, model, policy, &handle->error))
        handle->analysis = command_analyse(model->model, model->types, &call->options, call->set->policies.items[0],
                                           (struct progress){0}, &handle->error);
    handle->model = model;
    handle->shapes = handle->analysis ? analysis_shapes(handle->analysis) : NULL;
    if (handle->shapes) {
        *out_shapes = handle;
        return true;
    }
    *error = handle->error;
    oxa_shapes_close(handle);
    return false;
}

oxa_status oxa_shapes_infer(const oxa_model *model, const oxa_policy *policy, const char *const *options,
                            oxa_shapes **out_shapes, oxa_error *error)
{
    oxa_error cause;
    if (out_shapes)
        *out_shapes = NULL;
    bool ok = REQUIRE_POINTERS(model && out_shapes, &cause) && infer(model, policy, options, out_shapes, &cause);
    return api_status(ok, &cause, error);
}

int oxa_shapes_rank(const oxa_shapes *shapes, const oxa_tensor *tensor)
{
    return tensor->owner == shapes->model ? shapes_of(shapes->shapes, tensor_index(tensor)).rank : -1;
}

int64_t oxa_shapes_dim(const oxa_shapes *shapes, const oxa_tensor *tensor, int axis)
{
    if (axis < 0 || axis >= oxa_shapes_rank(shapes, tensor))
        return -1;
    return public_size(shapes_of(shapes->shapes, tensor_index(tensor)).dims[axis].size);
}

int64_t oxa_shapes_bytes(const oxa_shapes *shapes, const oxa_tensor *tensor)
{
    return tensor->owner == shapes->model ? public_size(shapes_bytes(shapes->shapes, tensor_index(tensor))) : -1;
}
