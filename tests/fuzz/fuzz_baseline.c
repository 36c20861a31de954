/* The baseline reader. What it accepts is applied to a model, and must survive being written and read again. */
#include "audit/baseline/baseline.h"
#include "fuzz/fuzz.h"

/* Empty if the bytes are refused. */
static struct sink rewrite(struct str bytes, oxa_error *error)
{
    struct baseline baseline = {.folder = SOURCE_ROOT "/testdata"};
    struct sink sink = {0};
    if (baseline_parse(&baseline, bytes, "baseline.json", error))
        baseline_write(&baseline, &sink);
    baseline_free(&baseline);
    return sink;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct policy *policy;
    struct str bytes = {(const char *)data, size};
    oxa_error error = {0};
    struct sink once = rewrite(bytes, &error);
    if (once.size == 0) {
        fuzz_check_refusal(&error);
        return 0;
    }
    struct sink twice = rewrite(sink_contents(&once), &error);
    if (!str_equal(sink_contents(&once), sink_contents(&twice)))
        fuzz_fail("a written baseline does not read back", twice.size ? twice.data : error.message);
    sink_free(&once);
    sink_free(&twice);

    if (!policy)
        policy = policy_parse(STR("extends: mlir-tensorrt\nlimits: {weight_bytes: 1}"), "policy.yaml", NULL, &error);
    fuzz_provide_file("baseline.json", bytes);
    once = fuzz_check(fuzz_sample(), policy, "baseline.json", (enum format)(size % FORMAT_COUNT));
    sink_free(&once);
    return 0;
}
