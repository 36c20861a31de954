#include <stdatomic.h>

#include "base/parallel.h"
#include "base/sink.h"
#include "onnxaudit/onnxaudit.h"
#include "support/test.h"

enum {
    THREADS = 4
};

struct shared {
    const char *path;
    oxa_model *model; /* NULL: each thread opens its own */
    oxa_policy *policy;
    struct sink reports[THREADS];
    atomic_int finished;
};

static int gather(void *context, const char *bytes, size_t size)
{
    sink_put(context, (struct str){bytes, size});
    return 0;
}

static void *audit_and_report(void *context)
{
    struct shared *shared = context;
    oxa_model *own = NULL;
    oxa_audit *audit = NULL;
    if (!shared->model)
        oxa_model_open(shared->path, &own, NULL);
    if (oxa_audit_run(own ? own : shared->model, shared->policy, OXA_AUDIT_VALUES, 0, &audit, NULL) == OXA_OK)
        oxa_audit_write(audit, "json", gather, &shared->reports[shared->finished++], NULL);
    oxa_audit_close(audit);
    oxa_model_close(own);
    return NULL;
}

TEST_ROWS(threads_that_share_handles_get_the_same_report, 2)
{
    struct shared shared = {.path = testdata_path("models/llama-bfloat16-external.onnx")};
    ck_assert_int_eq(oxa_policy_open(NULL, "tensorrt-8.6", &shared.policy, NULL), OXA_OK);
    if (row)
        ck_assert_int_eq(oxa_model_open(shared.path, &shared.model, NULL), OXA_OK);
    parallel_run(THREADS, audit_and_report, &shared);
    ck_assert(str_contains(sink_contents(&shared.reports[0]), "unsupported-dtype"));
    for (int i = THREADS - 1; i >= 0; i--) {
        ck_assert(str_equal(sink_contents(&shared.reports[i]), sink_contents(&shared.reports[0])));
        sink_free(&shared.reports[i]);
    }
    oxa_model_close(shared.model);
    oxa_policy_close(shared.policy);
}
