#include "load/field_records.h"

bool field_records_open(struct field_records *records, const struct model *model, const struct stored *stored,
                        oxa_error *error)
{
    static const enum wire_type ENTRY_TYPES[FIELD_COUNT] = {
        [FIELD_FLOAT_DATA] = WIRE_FIXED32, [FIELD_INT32_DATA] = WIRE_VARINT,   [FIELD_STRING_DATA] = WIRE_BYTES,
        [FIELD_INT64_DATA] = WIRE_VARINT,  [FIELD_DOUBLE_DATA] = WIRE_FIXED64, [FIELD_UINT64_DATA] = WIRE_VARINT,
    };
    *records = (struct field_records){
        .model = model, .stored = stored, .entry_type = ENTRY_TYPES[dtype_info(stored->dtype)->field]};
    return wire_open(&records->wire, model->source, error);
}

void field_records_rewind(struct field_records *records)
{
    records->byte_ranges_begun = 0;
    records->next = 0;
    records->extent_end = 0;
}

bool field_records_fail_changed(const struct field_records *records)
{
    return error_set(records->wire.error, OXA_IO_ERROR, "the file changed while it was read");
}

bool field_records_next(struct field_records *records, struct record *out_record)
{
    const struct stored *stored = records->stored;
    for (;;) {
        if (records->next >= records->extent_end) {
            if (records->byte_ranges_begun == stored->byte_ranges.count)
                return field_records_fail_changed(records);
            struct byte_range byte_range =
                records->model->byte_ranges.items[stored->byte_ranges.first + records->byte_ranges_begun++];
            records->next = byte_range.offset;
            records->extent_end = byte_range.offset + byte_range.size;
        }
        if (!wire_record(&records->wire, records->next, records->extent_end, out_record))
            return false;
        records->next = out_record->end;
        if (out_record->number == stored->field_number &&
            (out_record->type == WIRE_BYTES || out_record->type == records->entry_type))
            return true;
    }
}
