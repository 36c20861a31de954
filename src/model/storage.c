#include "model/storage.h"

#include <inttypes.h>

#include "base/number_text.h"
#include "base/printable.h"
#include "model/model.h"

int64_t stored_elements(const struct stored *stored)
{
    return shape_is_static(stored->shape) ? shape_elements(stored->shape) : SIZE_UNKNOWN;
}

int64_t stored_bytes(const struct stored *stored)
{
    return stored->dtype == OXA_STRING ? stored->string_bytes : dtype_bytes(stored->dtype, stored_elements(stored));
}

/* Entries that the dtype's typed field needs for this shape. */
static int64_t stored_expected_entries(const struct stored *stored)
{
    const struct dtype_info *info = dtype_info(stored->dtype);
    if (DTYPE_IS_PACKED(info) && !DTYPE_STRADDLES(info))
        return stored_bytes(stored);
    return size_multiply(stored_elements(stored), info->kind == KIND_COMPLEX ? 2 : 1);
}

/* Typed fields that have entries, though the values are supposed to be elsewhere. */
static unsigned stray_fields(const struct stored *stored)
{
    unsigned own = stored->storage == STORAGE_FIELD ? 1U << dtype_info(stored->dtype)->field : 0;
    return stored->fields & ~own;
}

static bool is_in_wrong_field(const struct stored *stored)
{
    return stray_fields(stored) || (stored->dtype == OXA_STRING && stored->storage != STORAGE_FIELD) ||
           (stored->storage == STORAGE_EXTERNAL && stored->has_raw_data);
}

static enum payload_fault external_fault(const struct model *model, const struct stored *stored)
{
    const struct data_file *file = &model->data_files.items[stored->data_file];
    int64_t bytes = stored_bytes(stored);
    if (stored->bad_range)
        return PAYLOAD_BAD_RANGE;
    if (stored->length > 0 && stored->length != bytes)
        return PAYLOAD_WRONG_LENGTH;
    if (file->state != DATA_FILE_OK)
        return PAYLOAD_BAD_FILE;
    return stored->offset > file->size || bytes > file->size - stored->offset ? PAYLOAD_PAST_END : PAYLOAD_WHOLE;
}

enum payload_fault stored_fault(const struct model *model, const struct stored *stored)
{
    if (!dtype_is_known(stored->dtype))
        return PAYLOAD_UNKNOWN_DTYPE;
    if (!shape_is_static(stored->shape))
        return PAYLOAD_NEGATIVE_DIMENSION;
    if (stored_elements(stored) == SIZE_OVERFLOW || stored_bytes(stored) == SIZE_OVERFLOW)
        return PAYLOAD_OVERFLOW;
    if (stored->segmented)
        return PAYLOAD_SEGMENTED;
    if (is_in_wrong_field(stored))
        return PAYLOAD_WRONG_FIELD;
    if (stored->storage == STORAGE_EXTERNAL)
        return external_fault(model, stored);
    bool whole = stored->storage == STORAGE_RAW ? stored->length == stored_bytes(stored)
                                                : stored->entries == stored_expected_entries(stored);
    return whole ? PAYLOAD_WHOLE : PAYLOAD_WRONG_LENGTH;
}

/* "float32[2, 3]" */
static void write_layout(struct sink *sink, const struct stored *stored)
{
    sink_printf(sink, "%s[", DTYPE_TEXT(stored->dtype));
    for (int32_t axis = 0; axis < stored->shape.rank; axis++)
        sink_printf(sink, "%s%" PRId64, axis ? ", " : "", stored->shape.dims[axis].size);
    sink_char(sink, ']');
}

static void write_wrong_field(struct sink *sink, const struct stored *stored)
{
    const char *own = data_field_name(dtype_info(stored->dtype)->field);
    const char *other = stored->storage == STORAGE_RAW ? "raw_data" : "an external file";
    unsigned stray = stray_fields(stored);
    const char *stray_name = stray ? data_field_name((enum data_field)__builtin_ctz(stray)) : "raw_data";
    if (stored->storage == STORAGE_FIELD)
        sink_printf(sink, "has values in %s, but %s goes in %s", stray_name, DTYPE_TEXT(stored->dtype), own);
    else if (stored->dtype == OXA_STRING)
        sink_printf(sink, "has its values in %s, but strings go in %s", other, own);
    else
        sink_printf(sink, "has values both in %s and in %s", stray_name, other);
}

static void write_wrong_length(struct sink *sink, const struct stored *stored)
{
    int64_t needed = stored_bytes(stored);
    if (stored->storage != STORAGE_FIELD) {
        sink_printf(sink, "holds %s byte%s, but ", COUNT_TEXT(stored->length), plural(stored->length));
    } else {
        needed = stored_expected_entries(stored);
        sink_printf(sink, "holds %s value%s in %s, but ", COUNT_TEXT(stored->entries), plural(stored->entries),
                    data_field_name(dtype_info(stored->dtype)->field));
    }
    write_layout(sink, stored);
    sink_printf(sink, " needs %s", COUNT_TEXT(needed));
}

void data_file_fault_write(struct sink *sink, const struct model *model, const struct data_file *file)
{
    static const char *const STATES[] = {
        [DATA_FILE_NO_LOCATION] = "is no file name",
        [DATA_FILE_ABSOLUTE] = "is an absolute path",
        [DATA_FILE_CLIMBS] = "has '..' in its path",
        [DATA_FILE_BACKSLASH] = "has a backslash in its path",
        [DATA_FILE_NUL] = "has a NUL in its path",
        [DATA_FILE_NO_FOLDER] = "cannot be looked up, since the model has no folder",
        [DATA_FILE_MISSING] = "is missing",
        [DATA_FILE_UNREADABLE] = "cannot be read",
        [DATA_FILE_ESCAPES] = "is a link that leads out of the model's folder",
        [DATA_FILE_POINTER] = "holds no data",
    };
    sink_printf(sink, "'%s', which %s", SHOWN(model_name(model, file->location)), STATES[file->state]);
    if (file->detail)
        sink_printf(sink, ": %s", file->detail);
}

static void write_past_end(struct sink *sink, const struct model *model, const struct stored *stored)
{
    const struct data_file *file = &model->data_files.items[stored->data_file];
    sink_printf(sink, "needs %s bytes at offset %s of '%s', which has only %s", COUNT_TEXT(stored_bytes(stored)),
                COUNT_TEXT(stored->offset), SHOWN(model_name(model, file->location)), COUNT_TEXT(file->size));
}

void stored_fault_write(struct sink *sink, const struct model *model, const struct stored *stored)
{
    switch (stored_fault(model, stored)) {
    case PAYLOAD_WHOLE:
        break;
    case PAYLOAD_UNKNOWN_DTYPE:
        sink_printf(sink, "has the unknown dtype id %" PRId32, stored->dtype);
        break;
    case PAYLOAD_NEGATIVE_DIMENSION:
        sink_text(sink, "has a negative dimension: ");
        write_layout(sink, stored);
        break;
    case PAYLOAD_OVERFLOW:
        sink_printf(sink, "has more than 2^63-1 %s: ", stored_elements(stored) < 0 ? "elements" : "bytes");
        write_layout(sink, stored);
        break;
    case PAYLOAD_SEGMENTED:
        sink_text(sink, "is one segment of a larger tensor, which runtimes do not join");
        break;
    case PAYLOAD_WRONG_FIELD:
        write_wrong_field(sink, stored);
        break;
    case PAYLOAD_WRONG_LENGTH:
        write_wrong_length(sink, stored);
        break;
    case PAYLOAD_BAD_RANGE:
        sink_text(sink, "has an external offset or length that is not a decimal number from 0 to 2^63-1");
        break;
    case PAYLOAD_BAD_FILE:
        sink_text(sink, "is stored in ");
        data_file_fault_write(sink, model, &model->data_files.items[stored->data_file]);
        break;
    case PAYLOAD_PAST_END:
        write_past_end(sink, model, stored);
        break;
    }
}
