/* Threads. */
#pragma once

#include <stdint.h>

/* Calls `work` on up to `jobs` threads, the caller's among them, and waits for all. Fewer may start, so workers must
 * draw their tasks from a shared counter. What they return is ignored. */
void parallel_run(int jobs, void *(*work)(void *context), void *context);

/* How long work tells its caller how far it is. `report` may be NULL; it is called from one thread at a time. */
struct progress {
    void (*report)(void *context, int64_t done, int64_t total);
    void *context;
};

/* Work whose results are wanted in order. `produce` runs on any thread; `consume` on one at a time, by rising index.
 * Only a few results wait at any moment, however many tasks there are. */
struct ordered_work {
    void *(*produce)(void *context, uint32_t index);
    void (*consume)(void *context, uint32_t index, void *result);
    void *context;
    uint32_t count;
};

void parallel_ordered(int jobs, const struct ordered_work *work);
