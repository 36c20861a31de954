#include <unistd.h>

#include "audit/triage.h"
#include "support/failing_allocator.h"
#include "support/test.h"

/* One entry is still found, one is mended, and one is of a model outside the run. */
static const char BASELINE[] =
    "{\"version\": 1, \"entries\": [\n"
    "{\"model\": \"a.onnx\", \"target\": \"onnx\", \"rule\": \"rank-limit\", \"tensor\": \"kept\", "
    "\"severity\": \"error\"},\n"
    "{\"model\": \"a.onnx\", \"target\": \"onnx\", \"rule\": \"alignment\", \"severity\": \"error\"},\n"
    "{\"model\": \"../b\\u00e9.onnx\", \"target\": \"rlx\", \"rule\": \"size-limit\", \"severity\": \"error\", "
    "\"figure\": 9}]}";

static const char POLICY[] = "waivers:\n"
                             "  - {rule: rank-limit, tensor: 'waived*', reason: known}\n"
                             "  - {rule: alignment, model: '**', reason: unused}\n";

static bool triage_verdict(struct verdict *verdict, struct sink *sink, oxa_error *error)
{
    const char *folder = scratch_folder();
    struct triage_options options = {.baseline = "b.json", .new_baseline = "b.json"};
    struct run_summary summary = {0};
    int64_t entries = 0;
    struct triage *triage = triage_new(&options, 0, folder, error);
    bool ok = triage && triage_apply(triage, verdict, error) && triage_cover_folder(triage, folder, error) &&
              triage_finish(triage, &summary, error) && triage_write_baseline(triage, sink, &entries, error);
    sink_printf(sink, "%d entries, %d mended, %u unused", (int)entries, (int)summary.mended,
                summary.findings.list.count);
    triage_free(triage);
    findings_free(&summary.findings);
    return ok && sink_flush(sink, error);
}

/* Allocation number `turn` fails; none does for 0. Returns whether there were that many. */
static bool run(const struct policy *policy, long turn, struct sink *sink, oxa_error *error)
{
    static const char *const TENSORS[] = {"kept", "waived", "new"};
    struct verdict verdict = {.paths = {.given = "a.onnx", .absolute = scratch_printf("%s/a.onnx", scratch_folder())},
                              .policy = policy};
    for (size_t i = 0; i < COUNT_OF(TENSORS); i++)
        findings_add(&verdict.findings, RULE_RANK_LIMIT)->tensor = str_from(TENSORS[i]);
    countdown = turn;
    if (triage_verdict(&verdict, sink, error))
        error->status = OXA_OK;
    bool reached = countdown == 0;
    countdown = 0;
    findings_free(&verdict.findings);
    return reached;
}

TEST(a_failed_allocation_is_an_error_or_writes_the_same_baseline)
{
    oxa_error error;
    ck_assert_int_eq(chdir(scratch_folder()), 0);
    scratch_file("b.json", str_from(BASELINE));
    struct policy *policy = policy_parse(str_from(POLICY), "p.yaml", NULL, &error);
    struct sink expected = {0};
    run(policy, 0, &expected, &error);
    ASSERT_CONTAINS(sink_contents(&expected).data, "3 entries, 1 mended, 1 unused");

    long failures = 0;
    bool reached = true;
    for (long turn = 1; reached; turn++) {
        struct sink actual = {0};
        reached = run(policy, turn, &actual, &error);
        REQUIRE(error.status == OXA_OK ? str_equal(sink_contents(&actual), sink_contents(&expected))
                                       : error.status == OXA_NO_MEMORY,
                "allocation %ld: %s", turn, error.status ? error.message : sink_contents(&actual).data);
        failures += error.status != OXA_OK;
        sink_free(&actual);
    }
    ck_assert_int_gt(failures, 50);
    sink_free(&expected);
    policy_free(policy);
}
