#include "analysis/values/reading.h"

#include <pthread.h>

#include "base/os/runtime.h"
#include "load/payload.h"

enum {
    PAGE_BYTES = 4096,
    BUFFER_BYTES = 128 * 1024,     /* stays in the second-level cache between the read and the scan */
    PIECE_BYTES = 4 * 1024 * 1024, /* what a thread takes at a time, and the least that is worth starting one for */
    MAX_THREADS = 64               /* bounds the buffers; memory bandwidth runs out well before */
};

struct shared {
    const struct reading_options *options;
    struct lane_loops loops;
    size_t buffer_bytes;
    int64_t total_bytes;

    pthread_mutex_t lock; /* guards what follows, the readings' results, the arena and the progress */
    struct reading *next, *end;
    int64_t next_offset;
    int64_t done_bytes;
    bool out_of_memory;
};

/* A payload that must be read in order is one piece, however long. */
struct piece {
    struct reading *reading;
    int64_t offset, end;
    struct value_stats stats;
};

static bool take_piece(struct shared *shared, struct piece *piece)
{
    pthread_mutex_lock(&shared->lock);
    bool found = shared->next < shared->end && !shared->out_of_memory;
    if (found) {
        struct reading *reading = shared->next;
        *piece =
            (struct piece){reading, shared->next_offset, stored_bytes(reading->stored), stats_empty(reading->plan)};
        piece->stats.lossless_dtypes = reading->stats.lossless_dtypes;
        if (piece->end - piece->offset > PIECE_BYTES && payload_is_seekable(reading->stored)) {
            piece->end = piece->offset + dtype_chunk_bytes(reading->stored->dtype, PIECE_BYTES);
            shared->next_offset = piece->end;
        } else {
            shared->next++;
            shared->next_offset = 0;
        }
    }
    pthread_mutex_unlock(&shared->lock);
    return found;
}

static void report_progress(struct shared *shared, int64_t bytes)
{
    const struct progress *progress = &shared->options->progress;
    if (!progress->report)
        return;
    pthread_mutex_lock(&shared->lock);
    shared->done_bytes = size_add(shared->done_bytes, bytes);
    progress->report(progress->context, shared->done_bytes, shared->total_bytes);
    pthread_mutex_unlock(&shared->lock);
}

/* `offset` ends a chunk (see dtype_chunk_bytes). The last byte of a payload may be partly padding. */
static size_t elements_in(const struct stored *stored, int64_t offset, size_t size)
{
    uint64_t bits = (uint64_t)dtype_info(stored->dtype)->bits;
    uint64_t before = (uint64_t)offset / bits * 8;
    uint64_t left = (uint64_t)stored_elements(stored) - before;
    return (size_t)(size * 8 / bits < left ? size * 8 / bits : left);
}

static bool read_piece(struct shared *shared, struct piece *piece, uint8_t *buffer, oxa_error *error)
{
    const struct reading *reading = piece->reading;
    struct payload *payload = payload_open(shared->options->model, reading->stored, error);
    bool ok = payload != NULL;
    int64_t reported = piece->offset;
    int64_t chunk = dtype_chunk_bytes(reading->stored->dtype, BUFFER_BYTES);
    while (ok && piece->offset < piece->end) {
        int64_t left = piece->end - piece->offset;
        size_t size = (size_t)(left < chunk ? left : chunk);
        ok = payload_read(payload, piece->offset, buffer, size, error);
        if (ok)
            stats_add(&piece->stats, reading->plan, &shared->loops, buffer,
                      elements_in(reading->stored, piece->offset, size));
        piece->offset += (int64_t)size;
        if (piece->offset == piece->end || piece->offset - reported >= PIECE_BYTES) {
            report_progress(shared, piece->offset - reported);
            reported = piece->offset;
        }
    }
    payload_close(payload);
    return ok;
}

/* `failure` is NULL if the piece was read. */
static void hand_in(struct shared *shared, const struct piece *piece, const oxa_error *failure)
{
    pthread_mutex_lock(&shared->lock);
    if (!failure)
        stats_merge(&piece->reading->stats, &piece->stats);
    else if (failure->status == OXA_NO_MEMORY)
        shared->out_of_memory = true;
    else if (!piece->reading->failure)
        piece->reading->failure = arena_printf(shared->options->arena, "could not be read: %s", failure->message);
    pthread_mutex_unlock(&shared->lock);
}

static void *work(void *context)
{
    struct shared *shared = context;
    uint8_t *buffer = os_allocate_aligned(PAGE_BYTES, (shared->buffer_bytes / PAGE_BYTES + 1) * PAGE_BYTES);
    if (!buffer)
        hand_in(shared, NULL, &(oxa_error){.status = OXA_NO_MEMORY});
    struct piece piece;
    oxa_error error;
    while (buffer && take_piece(shared, &piece))
        hand_in(shared, &piece, read_piece(shared, &piece, buffer, &error) ? NULL : &error);
    free(buffer);
    return NULL;
}

bool readings_run(const struct reading_options *options, struct reading *readings, size_t count, oxa_error *error)
{
    if (count == 0)
        return true;
    struct shared shared = {.options = options,
                            .loops = lane_loops_fastest(),
                            .lock = PTHREAD_MUTEX_INITIALIZER,
                            .next = readings,
                            .end = readings + count};
    for (size_t index = 0; index < count; index++)
        shared.total_bytes = size_add(shared.total_bytes, stored_bytes(readings[index].stored));
    if (shared.total_bytes < 0)
        shared.total_bytes = INT64_MAX;
    shared.buffer_bytes = shared.total_bytes < BUFFER_BYTES ? (size_t)shared.total_bytes : BUFFER_BYTES;
    int64_t worthwhile = shared.total_bytes / PIECE_BYTES + 1;
    int jobs = options->jobs < MAX_THREADS ? options->jobs : MAX_THREADS;
    parallel_run(worthwhile < jobs ? (int)worthwhile : jobs, work, &shared);
    pthread_mutex_destroy(&shared.lock);
    return (!shared.out_of_memory && !options->arena->failed) || error_no_memory(error);
}
