/* Stored tensors: where their values are, without reading them. */
#include "load/loader.h"

static bool load_sizes(struct loader *loader, const int64_t *sizes, size_t rank, struct shape *out_shape)
{
    struct dim *dims = NULL;
    if (!load_dims(loader, rank, &dims))
        return false;
    for (size_t axis = 0; axis < rank; axis++)
        dims[axis] = (struct dim){.size = sizes[axis]};
    *out_shape = (struct shape){(int32_t)rank, dims};
    return true;
}

static bool is_external_key(struct str key)
{
    return str_is(key, "location") || str_is(key, "offset") || str_is(key, "length") || str_is(key, "checksum") ||
           str_starts_with(key, "prepacked");
}

static bool load_external_place(struct loader *loader, const Onnx__TensorProto *proto, struct stored *stored)
{
    name_id location = 0;
    stored->storage = STORAGE_EXTERNAL;
    stored->length = -1;
    for (size_t i = 0; i < proto->n_external_data; i++) {
        struct str key = skeleton_string(proto->external_data[i]->key);
        struct str value = skeleton_string(proto->external_data[i]->value);
        if (str_is(key, "location") && !load_bytes(loader, value, &location))
            return false;
        stored->has_foreign_key |= !is_external_key(key);
        if (str_is(key, "offset") || str_is(key, "length"))
            stored->bad_range |= !str_to_count(value, str_is(key, "offset") ? &stored->offset : &stored->length);
    }
    stored->data_file = intern(&loader->locations, BYTES_OF(location));
    if (stored->data_file == NO_INDEX)
        return error_no_memory(loader->error);
    return stored->data_file < loader->model->data_files.count ||
           LOADER_PUSH(loader, &loader->model->data_files,
                       (struct data_file){.location = location, .same_as = stored->data_file});
}

static bool load_list_place(struct loader *loader, const struct note *note, struct stored *stored)
{
    enum data_field field = dtype_info(stored->dtype)->field;
    const struct list_note *list = &note->lists[field];
    stored->entries = list->entries;
    stored->string_bytes = field == FIELD_STRING_DATA ? list->bytes : 0;
    stored->field_number = list->field_number;
    stored->is_contiguous = list->runs == 1 && (field == FIELD_FLOAT_DATA || field == FIELD_DOUBLE_DATA);
    stored->offset = stored->is_contiguous ? list->offset : 0;
    stored->byte_ranges = (struct range){loader->model->byte_ranges.count, note->byte_ranges.count};
    FOR_RANGE (i, note->byte_ranges) {
        if (!LOADER_PUSH(loader, &loader->model->byte_ranges, loader->skeleton.byte_ranges.items[i]))
            return false;
    }
    return true;
}

static bool load_place(struct loader *loader, const Onnx__TensorProto *proto, struct stored *stored)
{
    const struct note *note = skeleton_note(&loader->skeleton, &proto->base);
    for (int field = 0; field < FIELD_COUNT; field++)
        stored->fields |= (uint8_t)((note->lists[field].entries > 0) << field);
    stored->has_raw_data = note->raw.size > 0;
    if (proto->data_location == ONNX__TENSOR_PROTO__DATA_LOCATION__EXTERNAL)
        return load_external_place(loader, proto, stored);
    /* Runtimes go by the presence of raw_data, even empty; for strings they ignore it. */
    if (stored->dtype == OXA_STRING ? !stored->has_raw_data : !note->has_raw)
        return load_list_place(loader, note, stored);
    stored->storage = STORAGE_RAW;
    stored->offset = note->raw.offset;
    stored->length = note->raw.size;
    return true;
}

/* A missing tensor reads as an empty one of the given dtype. */
static bool load_stored(struct loader *loader, const Onnx__TensorProto *proto, oxa_dtype missing_dtype,
                        uint32_t *out_index)
{
    static const struct dim EMPTY = {0};
    struct stored stored = {.dtype = missing_dtype, .shape = {1, &EMPTY}, .data_file = NO_INDEX};
    if (proto) {
        stored.dtype = proto->data_type;
        stored.segmented = proto->segment != NULL;
        if (!load_sizes(loader, proto->dims, proto->n_dims, &stored.shape) || !load_place(loader, proto, &stored))
            return false;
    }
    *out_index = loader->model->stored.count;
    return LOADER_PUSH(loader, &loader->model->stored, stored);
}

static bool add_weight(struct loader *loader, struct weight weight, struct weight_origin origin)
{
    return LOADER_ADD(loader, weights, MAX_WEIGHTS, "weights", weight) && LOADER_PUSH(loader, &loader->origins, origin);
}

bool load_dense_weight(struct loader *loader, const Onnx__TensorProto *proto, enum weight_kind kind,
                       struct weight_origin origin)
{
    struct weight weight = {.kind = kind, .indices = NO_INDEX};
    if (!load_stored(loader, proto, OXA_UNDEFINED, &weight.data))
        return false;
    origin.shape = loader->model->stored.items[weight.data].shape;
    return add_weight(loader, weight, origin);
}

bool load_sparse_weight(struct loader *loader, const Onnx__SparseTensorProto *proto, enum weight_kind kind,
                        struct weight_origin origin)
{
    struct weight weight = {.kind = kind};
    return load_sizes(loader, proto->dims, proto->n_dims, &origin.shape) &&
           load_stored(loader, proto->values, OXA_UNDEFINED, &weight.data) &&
           load_stored(loader, proto->indices, OXA_INT64, &weight.indices) && add_weight(loader, weight, origin);
}

static bool load_scalar_place(struct loader *loader, const struct scalar_note *scalar, struct stored *stored)
{
    stored->entries = 1;
    stored->string_bytes = stored->dtype == OXA_STRING ? scalar->bytes : 0;
    stored->field_number = scalar->field_number;
    stored->byte_ranges = (struct range){loader->model->byte_ranges.count, scalar->field_number ? 1 : 0};
    return !scalar->field_number || LOADER_PUSH(loader, &loader->model->byte_ranges, scalar->record);
}

bool load_literal_weight(struct loader *loader, const struct note *note, oxa_dtype dtype, bool is_list,
                         struct weight_origin origin)
{
    struct model *model = loader->model;
    enum data_field field = dtype_info(dtype)->field;
    struct stored stored = {.dtype = dtype, .data_file = NO_INDEX};
    struct weight weight = {.kind = WEIGHT_CONSTANT, .data = model->stored.count, .indices = NO_INDEX};
    if (is_list ? !load_list_place(loader, note, &stored) : !load_scalar_place(loader, &note->scalars[field], &stored))
        return false;
    if (is_list) {
        model->file_parts[PART_ATTRIBUTE_LISTS] -= note->lists[field].bytes;
        model->file_parts[PART_PAYLOADS] += note->lists[field].bytes;
    }
    if (!load_sizes(loader, &stored.entries, is_list ? 1 : 0, &stored.shape))
        return false;
    origin.shape = stored.shape;
    return LOADER_PUSH(loader, &model->stored, stored) && add_weight(loader, weight, origin);
}
