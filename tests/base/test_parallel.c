#include <pthread.h>
#include <stdatomic.h>

#include "base/parallel.h"
#include "support/test.h"

enum {
    TASKS = 10000
};

struct work {
    atomic_int next;
    int times_done[TASKS];
    atomic_int calls, calls_on_caller;
    pthread_t caller;
};

static void *take_tasks(void *context)
{
    struct work *work = context;
    work->calls++;
    work->calls_on_caller += pthread_equal(work->caller, pthread_self()) != 0;
    for (int task = work->next++; task < TASKS; task = work->next++)
        work->times_done[task]++;
    return NULL;
}

TEST_ROWS(each_worker_runs_once_and_all_finish_before_the_call_returns, 8)
{
    struct work *work = scratch_bytes(sizeof *work);
    work->caller = pthread_self();
    parallel_run(row, take_tasks, work);
    for (int task = 0; task < TASKS; task++)
        REQUIRE(work->times_done[task] == 1, "task %d was done %d times", task, work->times_done[task]);
    ck_assert_int_eq(work->calls, row ? row : 1);
    ck_assert_int_eq(work->calls_on_caller, 1);
}
