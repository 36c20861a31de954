/* The policy reader; and whatever policy it accepts, put to work. */
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_provide_file("parent.yaml", STR("extends: tensorrt-8.6\n"
                                         "dtypes: {denied: [int4]}\n"
                                         "limits: {rank: 2}\n"
                                         "operators: {Add: [float32]}\n"
                                         "waivers: [{rule: rank-limit, reason: known}]\n"));
    oxa_error error = {0};
    struct policy *policy = policy_parse((struct str){(const char *)data, size}, SOURCE_ROOT "/testdata/policy.yaml",
                                         size % 7 ? NULL : "onnxruntime-cpu", &error);
    if (!policy) {
        fuzz_check_refusal(&error);
        return 0;
    }
    struct sink baseline = fuzz_check(fuzz_sample(), policy, NULL, (enum format)(size % FORMAT_COUNT));
    sink_free(&baseline);
    policy_free(policy);
    return 0;
}
