/* Declared types and shapes. */
#include <stdalign.h>

#include "load/loader.h"

bool load_dims(struct loader *loader, size_t rank, struct dim **out_dims)
{
    loader->dimensions += rank;
    if (!check_count(rank, MAX_RANK, "dimensions in one shape", loader->error) ||
        !check_count(loader->dimensions, MAX_DIMENSIONS, "dimensions", loader->error))
        return false;
    *out_dims = arena_take(&loader->model->arena, rank * sizeof(struct dim), alignof(struct dim));
    return *out_dims || error_no_memory(loader->error);
}

static bool load_shape(struct loader *loader, const Onnx__TensorShapeProto *proto, struct shape *out_shape)
{
    struct dim *dims = NULL;
    if (!proto)
        return true;
    if (!load_dims(loader, proto->n_dim, &dims))
        return false;
    for (size_t axis = 0; axis < proto->n_dim; axis++) {
        const Onnx__TensorShapeProto__Dimension *dim = proto->dim[axis];
        bool is_fixed = dim->value_case == ONNX__TENSOR_SHAPE_PROTO__DIMENSION__VALUE_DIM_VALUE && dim->dim_value >= 0;
        dims[axis] = (struct dim){.size = is_fixed ? dim->dim_value : SIZE_UNKNOWN};
        if (dim->value_case == ONNX__TENSOR_SHAPE_PROTO__DIMENSION__VALUE_DIM_PARAM &&
            !load_name(loader, dim->dim_param, &dims[axis].name))
            return false;
    }
    *out_shape = (struct shape){(int32_t)proto->n_dim, dims};
    return true;
}

/* Recursive, to a depth that the pre-pass has bounded. */
bool load_type(struct loader *loader, const Onnx__TypeProto *proto, type_id *out_type, struct shape *out_shape)
{
    struct type type = {0};
    bool ok = true;
    *out_shape = SHAPE_UNKNOWN;
    switch (proto ? proto->value_case : ONNX__TYPE_PROTO__VALUE__NOT_SET) {
    case ONNX__TYPE_PROTO__VALUE_TENSOR_TYPE:
        type = (struct type){.kind = TYPE_TENSOR, .dtype = proto->tensor_type->elem_type};
        ok = load_shape(loader, proto->tensor_type->shape, out_shape);
        break;
    case ONNX__TYPE_PROTO__VALUE_SPARSE_TENSOR_TYPE:
        type = (struct type){.kind = TYPE_SPARSE, .dtype = proto->sparse_tensor_type->elem_type};
        ok = load_shape(loader, proto->sparse_tensor_type->shape, out_shape);
        break;
    case ONNX__TYPE_PROTO__VALUE_SEQUENCE_TYPE:
        type.kind = TYPE_SEQUENCE;
        ok = load_type(loader, proto->sequence_type->elem_type, &type.element, out_shape);
        break;
    case ONNX__TYPE_PROTO__VALUE_OPTIONAL_TYPE:
        type.kind = TYPE_OPTIONAL;
        ok = load_type(loader, proto->optional_type->elem_type, &type.element, out_shape);
        break;
    case ONNX__TYPE_PROTO__VALUE_MAP_TYPE:
        type = (struct type){.kind = TYPE_MAP, .dtype = proto->map_type->key_type};
        ok = load_type(loader, proto->map_type->value_type, &type.element, out_shape);
        break;
    case ONNX__TYPE_PROTO__VALUE_OPAQUE_TYPE:
        type.kind = TYPE_OPAQUE;
        break;
    default:
        break;
    }
    *out_type = type_intern(&loader->model->types, type);
    return ok && (!loader->model->types.failed || error_no_memory(loader->error));
}

bool load_mention(struct loader *loader, const Onnx__ValueInfoProto *proto, enum declaration_kind kind)
{
    struct mention mention = {.kind = kind};
    uint64_t count = (uint64_t)loader->model->declarations.count + loader->mentions.count + 1;
    return check_count(count, MAX_DECLARATIONS, "declarations", loader->error) &&
           load_name(loader, proto->name, &mention.name) &&
           load_type(loader, proto->type, &mention.type, &mention.shape) &&
           LOADER_PUSH(loader, &loader->mentions, mention);
}
