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

static oxa_status run_audit(int row, const char *path, uint64_t *out_digest, oxa_error *error)
{
    const struct scenario *scenario = &SCENARIOS[row];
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

static const struct request {
    const char *command, *format, *options[5];
} REQUESTS[] = {
    {"check", "text", {"--target=tensorrt-8.*", "--dim=batch=2", "--ignore=nan-value"}},
    {"size", "json", {"--target=onnxruntime-cpu", "--fit=1MiB", "--over=batch", "--as=int8"}},
    {"size", "html", {"--shape=x=1x3x32x32"}},
    {"list", "csv", {"--dim=batch=2", "--name=*e*"}},
    {"values", "json", {"--as=float16"}},
    {"diff", "markdown", {"--values"}},
    {"shapes", NULL, {"--dim=batch=2"}},
};

static oxa_status answer(const struct request *request, const oxa_model *model, oxa_report **out_report,
                         oxa_error *error)
{
    oxa_audit *audit = NULL;
    oxa_shapes *shapes = NULL;
    oxa_status status = OXA_OK;
    if (strcmp(request->command, "check") == 0)
        status = oxa_audit_run_with(model, NULL, request->options, 0, &audit, error);
    else if (strcmp(request->command, "shapes") == 0)
        status = oxa_shapes_infer(model, NULL, request->options, &shapes, error);
    else if (strcmp(request->command, "diff") == 0)
        status = oxa_diff_report(model, model, request->options, request->format, out_report, error);
    else
        status = oxa_model_report(model, request->command, NULL, request->options, request->format, out_report, error);
    if (audit)
        status = oxa_audit_report(audit, request->format, out_report, error);
    oxa_audit_close(audit);
    oxa_shapes_close(shapes);
    return status;
}

static oxa_status run_request(int row, const char *path, uint64_t *out_digest, oxa_error *error)
{
    oxa_model *model = NULL;
    oxa_report *report = NULL;
    oxa_status status = oxa_model_open(path, &model, error);
    if (status == OXA_OK)
        status = answer(&REQUESTS[row], model, &report, error);
    const char *text = report ? oxa_report_text(report, NULL) : NULL;
    for (size_t i = 0; text; text = oxa_report_warning(report, i++))
        digest_bytes(out_digest, text, strlen(text));
    oxa_report_close(report);
    oxa_model_close(model);
    return status;
}

static void fail_each_allocation(oxa_status (*run)(int, const char *, uint64_t *, oxa_error *), int row,
                                 const char *path)
{
    uint64_t expected = 0;
    oxa_error error;
    REQUIRE(run(row, path, &expected, &error) == OXA_OK, "%s", error.message);
    long failures = 0;
    for (long turn = 1;; turn++) {
        uint64_t digest = 0;
        countdown = turn;
        oxa_status status = run(row, path, &digest, &error);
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

TEST_ROWS(a_failed_allocation_is_a_clean_error, COUNT_OF(SCENARIOS))
{
    fail_each_allocation(run_audit, row, testdata_path(SCENARIOS[row].model));
}

/* The policy is found by a search, and gives a warning. */
TEST_ROWS(so_it_is_in_a_command, COUNT_OF(REQUESTS))
{
    scratch_file(".onnx-audit.yaml", str_from("{dtypes: {denied: [float32]}, rules: {rank-limit: error}}"));
    fail_each_allocation(run_request, row,
                         scratch_file("a/m.onnx", scratch_read(testdata_path("models/resnet-script.onnx"))));
}
