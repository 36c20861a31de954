/* Where a stored tensor's values are, and whether they are all there. */
#pragma once

#include "dtype/dtype.h"
#include "model/shape.h"

enum storage {
    STORAGE_FIELD,
    STORAGE_RAW,
    STORAGE_EXTERNAL
};

/* Whole records of one message in the model's file. A message that is written in parts has several. */
struct byte_range {
    int64_t offset;
    int64_t size;
};

/* One TensorProto, or the list of a Constant. */
struct stored {
    oxa_dtype dtype;
    enum storage storage;
    struct shape shape;
    uint8_t fields;    /* bit 1 << data_field for each typed field that has entries */
    bool has_raw_data; /* non-empty, whatever the storage */
    bool segmented;
    bool bad_range;       /* external offset or length is not a decimal count */
    bool has_foreign_key; /* in external_data, beyond those of the specification and of ONNX Runtime */

    /* STORAGE_FIELD: the dtype's own field. */
    int64_t entries;
    int64_t string_bytes;
    struct range byte_ranges; /* where to look for its records; none for a scalar left at its default */
    uint32_t field_number;    /* of those records */
    bool is_contiguous;       /* one packed run of fixed width, which reads like raw data from `offset` */

    /* STORAGE_RAW: in the model's file. STORAGE_EXTERNAL: in `data_file`, and length is -1 if not given. */
    int64_t offset;
    int64_t length;
    uint32_t data_file;
};

enum data_file_state {
    DATA_FILE_OK,
    DATA_FILE_NO_LOCATION,
    DATA_FILE_ABSOLUTE,
    DATA_FILE_CLIMBS,
    DATA_FILE_BACKSLASH,
    DATA_FILE_NUL,
    DATA_FILE_NO_FOLDER, /* the model came from memory, with no folder to look in */
    DATA_FILE_MISSING,
    DATA_FILE_UNREADABLE,
    DATA_FILE_ESCAPES, /* a link that leads out of both the model's given folder and its resolved one */
    DATA_FILE_POINTER,
};

/* One distinct external location, examined once at load. */
struct data_file {
    name_id location;
    enum data_file_state state;
    const char *detail;      /* printable words on the state, or NULL */
    const char *portability; /* why some loaders refuse a file that is OK, or NULL */
    const char *path;        /* resolved, if OK */
    int64_t size;            /* if OK */
    uint32_t same_as;        /* the first location that is the same file; else its own index */
};

/* By shape and dtype, with the marks of checked.h; unknown with a negative dimension. A string tensor's bytes are the
 * sum of its strings' lengths. */
int64_t stored_elements(const struct stored *stored);
int64_t stored_bytes(const struct stored *stored);

/* The first reason why a payload cannot be read as its shape and dtype say. */
enum payload_fault {
    PAYLOAD_WHOLE,
    PAYLOAD_UNKNOWN_DTYPE,
    PAYLOAD_NEGATIVE_DIMENSION,
    PAYLOAD_OVERFLOW,
    PAYLOAD_SEGMENTED,
    PAYLOAD_WRONG_FIELD,
    PAYLOAD_WRONG_LENGTH,
    PAYLOAD_BAD_RANGE,
    PAYLOAD_BAD_FILE,
    PAYLOAD_PAST_END,
};

struct model;
enum payload_fault stored_fault(const struct model *model, const struct stored *stored);

/* The fault in printable words that follow the weight's name: "holds 16 bytes, but float32[8] needs 32". */
void stored_fault_write(struct sink *sink, const struct model *model, const struct stored *stored);

/* Printable: "'weights.bin', which is missing". */
void data_file_fault_write(struct sink *sink, const struct model *model, const struct data_file *file);
