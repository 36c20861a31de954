#include "load/payload.h"

#include <errno.h>

#include "base/endian.h"
#include "base/file.h"
#include "base/printable.h"
#include "load/field_records.h"

/* For a dtype whose entries are single elements, which raw_data would pack. */
struct packing {
    int64_t entries; /* taken so far */
    unsigned spare;  /* their bits that fill no byte yet */
    int spare_count;
};

struct payload {
    const struct model *model;
    const struct stored *stored;
    struct source source; /* the model's, or an external file of our own */

    /* For a typed field, which is decoded from the front. */
    struct field_records records;
    size_t width;            /* bytes of output for each entry */
    int64_t position;        /* bytes of output so far */
    int64_t offset, run_end; /* what is left of the current record */
    struct packing packing;
};

bool payload_is_seekable(const struct stored *stored)
{
    return stored->storage != STORAGE_FIELD || stored->is_contiguous;
}

bool payload_check_whole(const struct model *model, const struct stored *stored, oxa_error *error)
{
    if (stored_fault(model, stored) == PAYLOAD_WHOLE)
        return true;
    struct sink fault = {0};
    stored_fault_write(&fault, model, stored);
    if (sink_flush(&fault, error))
        error_format(error, OXA_INVALID_MODEL, "%s", sink_contents(&fault).data);
    sink_free(&fault);
    return false;
}

static bool open_external(struct payload *payload, oxa_error *error)
{
    const struct data_file *file = &payload->model->data_files.items[payload->stored->data_file];
    struct os_status status;
    payload->source = (struct source){.descriptor = file_open_regular(file->path, &status), .size = file->size};
    int number = errno;
    return payload->source.descriptor >= 0 ||
           error_set(error, OXA_IO_ERROR, "is stored in '%s', which cannot be read: %s",
                     SHOWN(model_name(payload->model, file->location)), FILE_FAILURE_TEXT(number));
}

static bool open_field(struct payload *payload, oxa_error *error)
{
    const struct dtype_info *info = dtype_info(payload->stored->dtype);
    int bits = info->kind == KIND_COMPLEX ? info->bits / 2 : info->bits;
    payload->width = (size_t)(bits + 7) / 8;
    return field_records_open(&payload->records, payload->model, payload->stored, error);
}

struct payload *payload_open(const struct model *model, const struct stored *stored, oxa_error *error)
{
    if (!payload_check_whole(model, stored, error))
        return NULL;
    if (stored->dtype == OXA_STRING) {
        error_format(error, OXA_INVALID_ARGUMENT, "holds strings, not numbers");
        return NULL;
    }
    struct payload *payload = malloc(sizeof *payload);
    if (!payload) {
        (void)error_no_memory(error);
        return NULL;
    }
    *payload = (struct payload){.model = model, .stored = stored, .source = *model->source};
    bool ok = true;
    if (stored->storage == STORAGE_EXTERNAL)
        ok = open_external(payload, error);
    else if (!payload_is_seekable(stored))
        ok = open_field(payload, error);
    if (ok)
        return payload;
    free(payload);
    return NULL;
}

void payload_close(struct payload *payload)
{
    if (!payload)
        return;
    if (payload->stored->storage == STORAGE_EXTERNAL)
        os_close(payload->source.descriptor);
    wire_close(&payload->records.wire);
    free(payload);
}

/* Moves to the next bytes that are entries: a packed run, or one value. */
static bool find_run(struct payload *payload)
{
    while (payload->offset >= payload->run_end) {
        struct record record;
        if (!field_records_next(&payload->records, &record))
            return false;
        payload->offset = record.body;
        payload->run_end = record.end;
    }
    return true;
}

/* The low `width` bytes, at most 4, of the varint that starts 8 readable bytes; without a branch. */
static inline __attribute__((always_inline)) uint64_t varint_low_bytes(const uint8_t *bytes, size_t width)
{
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    word = little_endian64(word);
    uint64_t ends = ~word & 0x8080808080808080;
    word &= ends ^ (ends - 1);
    uint64_t number = (word & 0x7f) | (word >> 1 & 0x7f << 7);
    if (width > 1)
        number |= word >> 2 & 0x7f << 14;
    if (width > 2)
        number |= (word >> 3 & 0x7f << 21) | (word >> 4 & UINT64_C(0x7f) << 28);
    return number;
}

/* Decodes whole varints until the input or the output ends. Inlined for each width. */
static inline __attribute__((always_inline)) size_t decode_varints(const uint8_t *bytes, size_t *size, uint8_t *output,
                                                                   size_t room, size_t width)
{
    size_t read = 0;
    size_t written = 0;
    /* Weights vary in length from one to the next, so finding the ends 64 bytes at a time spares a wrong guess each. */
    while (width <= 4 && *size - read >= 64 + sizeof(uint64_t) && room - written >= 64 * width) {
        size_t block = read;
        for (uint64_t ends = ~continuation_bits(bytes + block); ends; ends &= ends - 1, written += width) {
            memcpy(output + written, &(uint64_t){little_endian64(varint_low_bytes(bytes + read, width))}, width);
            read = block + (size_t)__builtin_ctzll(ends) + 1;
        }
        if (read == block)
            break;
    }
    for (; written < room; written += width) {
        uint64_t number = 0;
        size_t length = varint_decode(bytes + read, *size - read, &number);
        if (length == 0)
            break;
        read += length;
        number = little_endian64(number);
        memcpy(output + written, &number, width);
    }
    *size = read;
    return written;
}

/* Fills the front of `output` from `bytes`, and sets `*size` to the bytes that it took. */
static size_t decode(const struct payload *payload, const uint8_t *bytes, size_t *size, uint8_t *output, size_t room)
{
    if (payload->records.entry_type != WIRE_VARINT) {
        *size = *size < room ? *size : room;
        memcpy(output, bytes, *size);
        return *size;
    }
    switch (payload->width) {
    case 1:
        return decode_varints(bytes, size, output, room, 1);
    case 2:
        return decode_varints(bytes, size, output, room, 2);
    case 4:
        return decode_varints(bytes, size, output, room, 4);
    default:
        return decode_varints(bytes, size, output, room, 8);
    }
}

static bool read_entries(struct payload *payload, uint8_t *output, size_t size)
{
    for (size_t done = 0; done < size;) {
        size_t taken = 0;
        const uint8_t *bytes =
            find_run(payload) ? wire_peek(&payload->records.wire, payload->offset, payload->run_end, &taken) : NULL;
        if (!bytes)
            return false;
        done += decode(payload, bytes, &taken, output + done, size - done);
        if (taken == 0)
            return field_records_fail_changed(&payload->records);
        payload->offset += (int64_t)taken;
    }
    return true;
}

static bool pack_entries(struct payload *payload, uint8_t *output, size_t size)
{
    struct packing *packing = &payload->packing;
    int bits = dtype_info(payload->stored->dtype)->bits;
    for (size_t done = 0; done < size;) {
        uint8_t entries[4096];
        /* No more than fill the output, so that none is left over for the next read. */
        int64_t count = ((int64_t)(size - done) * 8 - packing->spare_count + bits - 1) / bits;
        int64_t left = payload->stored->entries - packing->entries;
        count = count < left ? count : left;
        count = count < (int64_t)sizeof entries ? count : (int64_t)sizeof entries;
        if (count == 0)
            output[done++] = (uint8_t)packing->spare;
        else if (!read_entries(payload, entries, (size_t)count))
            return false;
        packing->entries += count;
        for (int64_t i = 0; i < count; i++) {
            packing->spare |= (entries[i] & ((1U << bits) - 1)) << packing->spare_count;
            packing->spare_count += bits;
            if (packing->spare_count >= 8) {
                output[done++] = (uint8_t)packing->spare;
                packing->spare >>= 8;
                packing->spare_count -= 8;
            }
        }
    }
    return true;
}

static bool read_field(struct payload *payload, uint8_t *output, size_t size)
{
    bool straddles = DTYPE_STRADDLES(dtype_info(payload->stored->dtype));
    if (!(straddles ? pack_entries(payload, output, size) : read_entries(payload, output, size)))
        return false;
    payload->position += (int64_t)size;
    return true;
}

static bool seek_entries(struct payload *payload, int64_t position)
{
    if (position < payload->position) {
        payload->position = payload->offset = payload->run_end = 0;
        payload->packing = (struct packing){0};
        field_records_rewind(&payload->records);
    }
    while (payload->position < position) {
        uint8_t skipped[4096];
        int64_t gap = position - payload->position;
        if (!read_field(payload, skipped, gap < (int64_t)sizeof skipped ? (size_t)gap : sizeof skipped))
            return false;
    }
    return true;
}

bool payload_read(struct payload *payload, int64_t offset, void *buffer, size_t size, oxa_error *error)
{
    const struct stored *stored = payload->stored;
    int64_t bytes = stored_bytes(stored);
    if (size == 0)
        return true;
    if (offset < 0 || offset > bytes || size > (uint64_t)(bytes - offset) ||
        (payload->width && ((size_t)offset | size) % payload->width))
        return error_set(error, OXA_INVALID_ARGUMENT, "a read lies outside the weight's values");
    if (payload_is_seekable(stored))
        return source_read(&payload->source, stored->offset + offset, buffer, size, error);
    if (stored->byte_ranges.count == 0) {
        memset(buffer, 0, size);
        return true;
    }
    payload->records.wire.error = error;
    return seek_entries(payload, offset) && read_field(payload, buffer, size);
}

bool payload_read_whole(const struct model *model, const struct stored *stored, void *buffer, oxa_error *error)
{
    struct payload *payload = payload_open(model, stored, error);
    bool ok = payload && payload_read(payload, 0, buffer, (size_t)stored_bytes(stored), error);
    payload_close(payload);
    return ok;
}
