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
    int calls[8];
    pthread_t first_worker;
};

static void take_tasks(void *context, int worker)
{
    struct work *work = context;
    work->calls[worker]++;
    if (worker == 0)
        work->first_worker = pthread_self();
    for (int task = work->next++; task < TASKS; task = work->next++)
        work->times_done[task]++;
}

TEST_ROWS(each_worker_runs_once_and_all_finish_before_the_call_returns, 8)
{
    struct work *work = scratch_bytes(sizeof *work);
    parallel_run(row, take_tasks, work);
    for (int task = 0; task < TASKS; task++)
        REQUIRE(work->times_done[task] == 1, "task %d was done %d times", task, work->times_done[task]);
    for (int worker = 0; worker < 8; worker++)
        ck_assert_int_eq(work->calls[worker], worker == 0 || worker < row);
    ck_assert(pthread_equal(work->first_worker, pthread_self()));
}
