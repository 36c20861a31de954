#include "base/parallel.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>

/* What Linux gives. A thread's own default is 128 KiB with musl, and 512 KiB on macOS. */
enum {
    STACK_BYTES = 8 << 20
};

static bool start_thread(pthread_t *out_thread, void *(*work)(void *context), void *context)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    bool started = pthread_attr_setstacksize(&attributes, STACK_BYTES) == 0 &&
                   pthread_create(out_thread, &attributes, work, context) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

void parallel_run(int jobs, void *(*work)(void *context), void *context)
{
    pthread_t *threads = jobs > 1 ? calloc((size_t)jobs - 1, sizeof *threads) : NULL;
    int started = 0;
    while (threads && started < jobs - 1 && start_thread(&threads[started], work, context))
        started++;
    work(context);
    while (started > 0)
        pthread_join(threads[--started], NULL);
    free(threads);
}

enum {
    WAITING_RESULTS = 64
};

struct queue {
    const struct ordered_work *work;
    pthread_mutex_t lock;
    pthread_cond_t advanced;
    uint32_t started, consumed;
    uint32_t window;
    bool consuming;
    bool ready[WAITING_RESULTS];
    void *results[WAITING_RESULTS];
};

/* Called, and returns, with the lock held. */
static void consume_ready(struct queue *queue)
{
    queue->consuming = true;
    for (uint32_t slot = 0; queue->ready[slot = queue->consumed % WAITING_RESULTS];) {
        pthread_mutex_unlock(&queue->lock);
        queue->work->consume(queue->work->context, queue->consumed, queue->results[slot]);
        pthread_mutex_lock(&queue->lock);
        queue->ready[slot] = false;
        queue->consumed++;
        pthread_cond_broadcast(&queue->advanced);
    }
    queue->consuming = false;
}

static void *work_queue(void *context)
{
    struct queue *queue = context;
    pthread_mutex_lock(&queue->lock);
    while (queue->started < queue->work->count) {
        if (queue->started - queue->consumed >= queue->window) {
            pthread_cond_wait(&queue->advanced, &queue->lock);
            continue;
        }
        uint32_t index = queue->started++;
        pthread_mutex_unlock(&queue->lock);
        void *result = queue->work->produce(queue->work->context, index);
        pthread_mutex_lock(&queue->lock);
        queue->results[index % WAITING_RESULTS] = result;
        queue->ready[index % WAITING_RESULTS] = true;
        if (!queue->consuming)
            consume_ready(queue);
    }
    pthread_mutex_unlock(&queue->lock);
    return NULL;
}

void parallel_ordered(int jobs, const struct ordered_work *work)
{
    struct queue queue = {.work = work, .lock = PTHREAD_MUTEX_INITIALIZER, .advanced = PTHREAD_COND_INITIALIZER};
    queue.window = jobs < WAITING_RESULTS / 4 ? (uint32_t)jobs * 4 : WAITING_RESULTS;
    parallel_run((uint32_t)jobs < work->count ? jobs : (int)work->count, work_queue, &queue);
}
