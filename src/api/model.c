#include "api/api.h"
#include "base/path.h"
#include "load/load.h"

_Static_assert((int)OXA_ROLE_INPUT == ROLE_INPUT && (int)OXA_ROLE_OUTPUT == ROLE_OUTPUT &&
                   (int)OXA_ROLE_WEIGHT == ROLE_WEIGHT && (int)OXA_ROLE_INTERMEDIATE == ROLE_INTERMEDIATE &&
                   (int)OXA_ROLE_QUANTIZED == ROLE_QUANTIZED,
               "roles are passed on as they are");

void oxa_model_close(oxa_model *model)
{
    if (!model)
        return;
    types_free(model->types);
    model_free(model->model);
    arena_free(&model->arena);
    free(model);
}

static bool add_views(struct oxa_model *handle, oxa_error *error)
{
    const struct type_table *table = &handle->types->table;
    uint32_t type_count = DTYPE_COUNT + table->rows.keys.count;
    handle->tensors = ARENA_NEW(&handle->arena, struct oxa_tensor, handle->model->values.count);
    handle->type_texts = ARENA_NEW(&handle->arena, const char *, type_count);
    for (uint32_t i = 0; handle->tensors && i < handle->model->values.count; i++)
        handle->tensors[i].owner = handle;
    for (type_id id = 0; handle->type_texts && id < type_count; id++)
        handle->type_texts[id] = arena_copy(&handle->arena, str_from(TYPE_TEXT(table, id))).data;
    return !handle->arena.failed || error_no_memory(error);
}

/* From `bytes` if there are any, else from the path. */
static bool open_model(const struct str *bytes, const char *path, oxa_model **out_model, oxa_error *error)
{
    if (out_model)
        *out_model = NULL;
    if (!REQUIRE_POINTERS(out_model && (bytes ? bytes->data || bytes->size == 0 : path != NULL), error))
        return false;
    struct oxa_model *handle = calloc(1, sizeof *handle);
    if (!handle)
        return error_no_memory(error);
    path = path_from_native(&handle->arena, path);
    handle->path = arena_copy(&handle->arena, str_from(path ? path : "-")).data;
    const char *folder = path ? path_folder(&handle->arena, path) : NULL;
    if (!handle->arena.failed || error_no_memory(error))
        handle->model =
            bytes ? model_load_memory(bytes->data, bytes->size, folder, error) : model_load_path(path, error);
    handle->types = handle->model ? types_infer(handle->model, error) : NULL;
    if (handle->types && add_views(handle, error)) {
        *out_model = handle;
        return true;
    }
    oxa_model_close(handle);
    return false;
}

oxa_status oxa_model_open(const char *path, oxa_model **out_model, oxa_error *error)
{
    oxa_error cause;
    return api_status(open_model(NULL, path, out_model, &cause), &cause, error);
}

oxa_status oxa_model_open_memory(const void *bytes, size_t size, const char *path, oxa_model **out_model,
                                 oxa_error *error)
{
    oxa_error cause;
    return api_status(open_model(&(struct str){bytes, size}, path, out_model, &cause), &cause, error);
}

int64_t oxa_model_ir_version(const oxa_model *model)
{
    return model->model->ir_version;
}

int64_t oxa_model_opset(const oxa_model *model, const char *domain)
{
    name_id name =
        domain && *domain ? intern_find(&model->model->names, str_from(domain)) : model->model->default_domain;
    return model_opset(model->model, MAIN_FUNCTION, name);
}

int64_t oxa_model_weight_bytes(const oxa_model *model)
{
    return public_size(model_weight_bytes(model->model));
}

size_t oxa_model_tensor_count(const oxa_model *model)
{
    return model->model->values.count;
}

const oxa_tensor *oxa_model_tensor(const oxa_model *model, size_t index)
{
    return index < model->model->values.count ? &model->tensors[index] : NULL;
}

static const struct value *value_of(const oxa_tensor *tensor)
{
    return &tensor->owner->model->values.items[tensor_index(tensor)];
}

static type_id type_of(const oxa_tensor *tensor)
{
    return types_of(tensor->owner->types, tensor_index(tensor));
}

const char *oxa_tensor_name(const oxa_tensor *tensor, size_t *out_size)
{
    return api_text(value_name(tensor->owner->model, tensor_index(tensor)), out_size);
}

const char *oxa_tensor_graph(const oxa_tensor *tensor, size_t *out_size)
{
    const struct model *model = tensor->owner->model;
    return api_text(model_name(model, model->graphs.items[value_of(tensor)->graph].path), out_size);
}

unsigned oxa_tensor_roles(const oxa_tensor *tensor)
{
    return value_roles(tensor->owner->types, tensor_index(tensor));
}

const char *oxa_tensor_type(const oxa_tensor *tensor)
{
    return tensor->owner->type_texts[type_of(tensor)];
}

oxa_dtype oxa_tensor_dtype(const oxa_tensor *tensor)
{
    return type_leaf(&tensor->owner->types->table, type_of(tensor)).dtype;
}

int oxa_tensor_rank(const oxa_tensor *tensor)
{
    return value_of(tensor)->shape.rank;
}

int64_t oxa_tensor_dim(const oxa_tensor *tensor, int axis)
{
    struct shape shape = value_of(tensor)->shape;
    return axis >= 0 && axis < shape.rank ? public_size(shape.dims[axis].size) : -1;
}

int64_t oxa_tensor_bytes(const oxa_tensor *tensor)
{
    const struct model *model = tensor->owner->model;
    const struct value *value = value_of(tensor);
    struct type type = type_get(&tensor->owner->types->table, type_of(tensor));
    if (value->weight != NO_INDEX)
        return public_size(weight_bytes(model, &model->weights.items[value->weight]));
    return type.kind == TYPE_TENSOR ? public_size(dtype_bytes(type.dtype, shape_elements(value->shape))) : -1;
}
