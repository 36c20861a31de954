#include "base/parallel.h"

#include <pthread.h>
#include <stdlib.h>

struct worker {
    pthread_t thread;
    void (*work)(void *context, int worker);
    void *context;
    int number;
};

static void *run_worker(void *argument)
{
    struct worker *worker = argument;
    worker->work(worker->context, worker->number);
    return NULL;
}

void parallel_run(int jobs, void (*work)(void *context, int worker), void *context)
{
    struct worker *workers = jobs > 1 ? calloc((size_t)jobs - 1, sizeof *workers) : NULL;
    int started = 0;
    for (; workers && started < jobs - 1; started++) {
        workers[started] = (struct worker){.work = work, .context = context, .number = started + 1};
        if (pthread_create(&workers[started].thread, NULL, run_worker, &workers[started]) != 0)
            break;
    }
    work(context, 0);
    while (started > 0)
        pthread_join(workers[--started].thread, NULL);
    free(workers);
}
