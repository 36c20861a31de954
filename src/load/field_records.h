/* The records of the typed field that holds a stored tensor's values, in file order. */
#pragma once

#include "load/wire.h"
#include "model/model.h"

struct field_records {
    struct wire wire;
    const struct model *model;
    const struct stored *stored;
    enum wire_type entry_type; /* of one unpacked value */
    uint32_t byte_ranges_begun;
    int64_t next, extent_end;
};

/* Close it with wire_close. */
bool field_records_open(struct field_records *records, const struct model *model, const struct stored *stored,
                        oxa_error *error);

void field_records_rewind(struct field_records *records);

/* The load has counted the entries, so running out of records is an error. */
bool field_records_next(struct field_records *records, struct record *out_record);

/* Sets the error for a file that no longer has what the load found, and is false. */
bool field_records_fail_changed(const struct field_records *records);
