#include "analysis/values/checksum.h"

#include "base/memory.h"
#include "base/os/runtime.h"
#include "load/payload.h"

enum {
    CHUNK_BYTES = 256 << 10,
    PAGE_BYTES = 4096,
    LONGEST_AXIS = 1 << 22,
    DIAGONAL_ELEMENTS = 8,
    ROW_WORDS = 64, /* plain bytes count as a matrix of words with so many columns */
};

bool checksum_is_matrix(const struct stored *stored)
{
    int bits = dtype_info(stored->dtype)->bits;
    return stored->shape.rank == 2 && bits >= 8 && bits <= 64 && stored->shape.dims[0].size <= LONGEST_AXIS &&
           stored->shape.dims[1].size <= LONGEST_AXIS;
}

/* Entry `index` of the vectors u and v. */
struct factors {
    uint64_t u, v;
};

/* SplitMix64's finalizer, made odd so that no difference is multiplied away. */
static uint64_t factor(uint64_t seed, int64_t index)
{
    uint64_t bits = seed + (uint64_t)index * UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return (bits ^ bits >> 31) | 1;
}

static struct factors factors_at(struct hash_key key, int64_t index)
{
    return (struct factors){factor(key.low, index), factor(key.high, index)};
}

/* A product keeps little of a difference in the highest bits, such as a sign, so they are copied down. That alone would
 * cancel the signs of two float32 values in one word, and so the word is first multiplied by the odd `scramble`. */
static inline __attribute__((always_inline)) struct factors sum_run_of(const uint8_t *bytes, size_t width, size_t count,
                                                                       const struct factors *columns, uint64_t scramble)
{
    struct factors sums = {0, 0};
    for (size_t index = 0; index < count; index++) {
        uint64_t element = 0;
        memcpy(&element, bytes + index * width, width);
        element *= width == sizeof element ? scramble : 1;
        element ^= element >> 32;
        sums.u += element * columns[index].u;
        sums.v += element * columns[index].v;
    }
    return sums;
}

static struct factors sum_run(const uint8_t *bytes, size_t width, size_t count, const struct factors *columns,
                              uint64_t scramble)
{
    switch (width) {
    case 1:
        return sum_run_of(bytes, 1, count, columns, scramble);
    case 2:
        return sum_run_of(bytes, 2, count, columns, scramble);
    case 4:
        return sum_run_of(bytes, 4, count, columns, scramble);
    default:
        return sum_run_of(bytes, 8, count, columns, scramble);
    }
}

struct matrix {
    struct hash_key key;
    size_t width, columns;
    struct factors *by_column;
    struct checksum checksum;
};

static void add_chunk(struct matrix *matrix, const uint8_t *bytes, int64_t offset, size_t size)
{
    uint64_t scramble = factor(matrix->key.low, -1);
    int64_t first = offset / (int64_t)matrix->width;
    int64_t row = first / (int64_t)matrix->columns;
    size_t column = (size_t)(first % (int64_t)matrix->columns);
    for (size_t left = (size + matrix->width - 1) / matrix->width; left > 0; row++, column = 0) {
        size_t count = left < matrix->columns - column ? left : matrix->columns - column;
        struct factors sums = sum_run(bytes, matrix->width, count, matrix->by_column + column, scramble);
        struct factors of_row = factors_at(matrix->key, row);
        matrix->checksum.sum += of_row.u * sums.v;
        matrix->checksum.transposed += of_row.v * sums.u;
        bytes += count * matrix->width;
        left -= count;
    }
}

static bool read_matrix(struct payload *payload, int64_t bytes, struct matrix *matrix, oxa_error *error)
{
    if (matrix->columns == 0)
        return true;
    size_t capacity = bytes < CHUNK_BYTES ? ((size_t)bytes / PAGE_BYTES + 1) * PAGE_BYTES : CHUNK_BYTES;
    uint8_t *buffer = os_allocate_aligned(PAGE_BYTES, capacity);
    matrix->by_column = ARRAY_NEW(struct factors, matrix->columns);
    bool ok = buffer && matrix->by_column;
    if (!ok)
        (void)error_no_memory(error);
    for (size_t column = 0; ok && column < matrix->columns; column++)
        matrix->by_column[column] = factors_at(matrix->key, (int64_t)column);
    for (int64_t offset = 0; ok && offset < bytes; offset += CHUNK_BYTES) {
        size_t size = bytes - offset < CHUNK_BYTES ? (size_t)(bytes - offset) : CHUNK_BYTES;
        memset(buffer + size, 0, -size % matrix->width);
        ok = payload_read(payload, offset, buffer, size, error);
        if (ok)
            add_chunk(matrix, buffer, offset, size);
    }
    free(buffer);
    free(matrix->by_column);
    return ok;
}

static bool read_diagonal(struct payload *payload, const struct stored *stored, struct matrix *matrix, oxa_error *error)
{
    int64_t rows = stored->shape.dims[0].size;
    int64_t columns = stored->shape.dims[1].size;
    int64_t length = rows < columns ? rows : columns;
    bool ok = true;
    for (int64_t at = 0; ok && at < length; at += length / DIAGONAL_ELEMENTS + 1) {
        uint64_t element = 0;
        ok = payload_read(payload, (at * columns + at) * (int64_t)matrix->width, &element, matrix->width, error);
        matrix->checksum.sum += element * factor(matrix->key.low, at);
    }
    return ok;
}

bool checksum_read(const struct model *model, const struct stored *stored, enum checksum_scope scope,
                   struct hash_key key, struct checksum *out_checksum, oxa_error *error)
{
    struct payload *payload = payload_open(model, stored, error);
    if (!payload)
        return false;
    struct matrix matrix = {key, .width = sizeof(uint64_t), .columns = ROW_WORDS};
    if (scope == CHECKSUM_DIAGONAL || scope == CHECKSUM_MATRIX)
        matrix = (struct matrix){key, .width = (size_t)dtype_info(stored->dtype)->bits / 8,
                                 .columns = (size_t)stored->shape.dims[1].size};
    int64_t bytes = stored_bytes(stored);
    if (scope == CHECKSUM_HEAD && bytes > CHECKSUM_HEAD_BYTES)
        bytes = CHECKSUM_HEAD_BYTES;
    bool ok = scope == CHECKSUM_DIAGONAL ? read_diagonal(payload, stored, &matrix, error)
                                         : read_matrix(payload, bytes, &matrix, error);
    payload_close(payload);
    *out_checksum = matrix.checksum;
    return ok;
}
