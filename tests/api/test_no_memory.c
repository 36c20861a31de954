/* Fails each allocation in turn, those of libyaml, jansson and the C library included. Every call must then give
 * OXA_NO_MEMORY or the very same result; the run under AddressSanitizer shows that nothing leaks. */
#include "onnxaudit/onnxaudit.h"
#include "support/failing_allocator.h"
#include "support/test.h"

static const char STRICT[] = "name: strict\n"
                             "extends: tensorrt-8.6\n"
                             "dtypes: {denied: [bool], converted: {float32: float16}}\n"
                             "limits: {activation_bytes: 1 KiB, tensor_bytes: 64, static_shapes: true, alignment: 64}\n"
                             "dims: {batch: 2, seq: 3}\n"
                             "operators: {Conv: [float16], com.example.Mine: any}\n"
                             "waivers:\n"
                             "  - {rule: size-limit, tensor: 'x*', reason: known}\n"
                             "  - {rule: nan-value, model: '**', reason: old, expires: 2020-01-01}\n";

static const struct scenario {
    const char *model, *policy, *format;
} SCENARIOS[] = {
    {"cases/ok-nested-weights/model.onnx", STRICT, "json"},
    {"cases/ok-external/model.onnx", STRICT, "sarif"},
    {"cases/ext-missing/model.onnx", STRICT, "text"},
    {"cases/target-fp16-mask/model.onnx", STRICT, "markdown"},
    {"cases/target-int64-range/model.onnx", STRICT, "junit"},
    {"cases/sparse-initializer/model.onnx", STRICT, "gitlab"},
    {"cases/target-zipmap/model.onnx", STRICT, "github"},
    {"cases/type-in-function/model.onnx", "{}", "text"},
    {"cases/type-mixed-add/model.onnx", "{}", "text"},
    {"cases/target-string/model.onnx", "extends: onnxruntime-cuda-1.30", "text"},
    {"cases/kernel-convinteger-int8/model.onnx", "extends: onnxruntime-cpu-1.20", "text"},
    {"cases/target-string/model.onnx",
     "{extends: rlx, targets: ['tensorrt-8.*', onnx], exclude: [a], waivers: [{rule: size-limit, reason: r, target: "
     "rlx}]}",
     "text"},
    {"models/lstm-script.onnx", STRICT, "text"},
    {"models/lstm-script.onnx", "extends: onnxruntime-coreml-1.24", "json"},
    {"cases/ok-nested-weights/model.onnx", "{extends: onnxruntime-qnn-2.0, runtime: {quantizers: [Add]}}", "markdown"},
    {"models/llama-bfloat16-external.onnx", "extends: onnxruntime-cpu-1.26", "text"},
};

static int digest_bytes(void *context, const char *bytes, size_t size)
{
    uint64_t *digest = context;
    for (size_t i = 0; i < size; i++)
        *digest = *digest * 1099511628211 + (unsigned char)bytes[i];
    return 0;
}

static oxa_status run(const struct scenario *scenario, const char *path, uint64_t *out_digest, oxa_error *error)
{
    oxa_model *model = NULL;
    oxa_policy *policy = NULL;
    oxa_audit *audit = NULL;
    oxa_status status = oxa_model_open(path, &model, error);
    if (status == OXA_OK)
        status = oxa_policy_open_memory(scenario->policy, strlen(scenario->policy), NULL, &policy, error);
    if (status == OXA_OK)
        status = oxa_audit_run(model, policy, OXA_AUDIT_VALUES, 1800000000, &audit, error);
    if (status == OXA_OK)
        status = oxa_audit_write(audit, scenario->format, digest_bytes, out_digest, error);
    oxa_audit_close(audit);
    oxa_policy_close(policy);
    oxa_model_close(model);
    return status;
}

TEST_ROWS(a_failed_allocation_is_a_clean_error, COUNT_OF(SCENARIOS))
{
    const char *path = testdata_path(SCENARIOS[row].model);
    uint64_t expected = 0;
    oxa_error error;
    REQUIRE(run(&SCENARIOS[row], path, &expected, &error) == OXA_OK, "%s", error.message);
    long failures = 0;
    for (long turn = 1;; turn++) {
        uint64_t digest = 0;
        countdown = turn;
        oxa_status status = run(&SCENARIOS[row], path, &digest, &error);
        long left = countdown;
        countdown = 0;
        REQUIRE(status == OXA_OK || status == OXA_NO_MEMORY, "allocation %ld: %s", turn, error.message);
        REQUIRE(status != OXA_OK || digest == expected, "allocation %ld changed the report", turn);
        failures += status == OXA_NO_MEMORY;
        if (left > 0)
            break;
    }
    ck_assert_int_gt(failures, 20);
}
