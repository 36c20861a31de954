#include <errno.h>
#include <unistd.h>

#include "base/sink.h"
#include "onnxaudit/onnxaudit.h"
#include "support/test.h"

enum {
    NEW_YEAR_2030 = 1893456000
};

static void close_model(void *model)
{
    oxa_model_close(model);
}

static void close_policy(void *policy)
{
    oxa_policy_close(policy);
}

static void close_audit(void *audit)
{
    oxa_audit_close(audit);
}

static oxa_model *open_example(void)
{
    struct str bytes = encode_graph(21, "input 'x: float32[batch,3]'  output 'y: float32[batch,3]'"
                                        "initializer 'int4[3,3]' { name: 'w\\x00z' zeros: 5 }"
                                        "node 'wide = Cast(x)' { attribute 'to = 11' }"
                                        "node 'y = Cast(wide)' { attribute 'to = 1' }");
    oxa_model *model = NULL;
    ck_assert_int_eq(oxa_model_open_memory(bytes.data, bytes.size, NULL, &model, NULL), OXA_OK);
    scratch_defer(close_model, model);
    return model;
}

static oxa_audit *audit_example(const char *yaml, unsigned flags, int64_t now)
{
    oxa_policy *policy = NULL;
    oxa_audit *audit = NULL;
    oxa_error error;
    REQUIRE(oxa_policy_open_memory(yaml, strlen(yaml), NULL, &policy, &error) == OXA_OK, "%s", error.message);
    scratch_defer(close_policy, policy);
    ck_assert_int_eq(oxa_audit_run(open_example(), policy, flags, now, &audit, NULL), OXA_OK);
    scratch_defer(close_audit, audit);
    return audit;
}

static int gather(void *context, const char *bytes, size_t size)
{
    sink_put(context, (struct str){bytes, size});
    return 0;
}

static int refuse(void *context, const char *bytes, size_t size)
{
    (void)context, (void)bytes, (void)size;
    return ENOSPC;
}

TEST(a_model_gives_its_versions_and_tensors)
{
    const oxa_model *model = open_example();
    ck_assert_int_eq(oxa_model_ir_version(model), 10);
    ck_assert_int_eq(oxa_model_opset(model, ""), 21);
    ck_assert_int_eq(oxa_model_opset(model, "com.example"), -1);
    ck_assert_int_eq(oxa_model_weight_bytes(model), 5);
    ck_assert_uint_eq(oxa_model_tensor_count(model), 4);
    ck_assert_ptr_null(oxa_model_tensor(model, 4));

    const oxa_tensor *input = oxa_model_tensor(model, 0);
    ck_assert_uint_eq(oxa_tensor_roles(input), OXA_ROLE_INPUT);
    ck_assert_str_eq(oxa_tensor_graph(input, NULL), "main");
    ck_assert(oxa_tensor_rank(input) == 2 && oxa_tensor_dim(input, 0) == -1 && oxa_tensor_dim(input, 1) == 3);
    ck_assert(oxa_tensor_dim(input, 2) == -1 && oxa_tensor_bytes(input) == -1);

    size_t size = 0;
    ck_assert_mem_eq(oxa_tensor_name(oxa_model_tensor(model, 1), &size), "w\0z", 4);
    ck_assert_uint_eq(size, 3);
    ck_assert_int_eq(oxa_tensor_bytes(oxa_model_tensor(model, 1)), 5);
    ck_assert_str_eq(oxa_tensor_type(oxa_model_tensor(model, 2)), "float64");
    ck_assert_int_eq(oxa_tensor_dtype(oxa_model_tensor(model, 2)), OXA_FLOAT64);
}

TEST(what_is_not_a_model_gives_a_status_and_a_cause)
{
    oxa_model *model = open_example();
    oxa_error error;
    ck_assert_int_eq(oxa_model_open(testdata_path("cases/file-lfs-pointer/model.onnx"), &model, &error),
                     OXA_INVALID_MODEL);
    ck_assert_ptr_null(model);
    ASSERT_CONTAINS(error.message, "git lfs pull");
    ck_assert_int_eq(oxa_model_open(testdata_path("absent.onnx"), &model, NULL), OXA_IO_ERROR);
    ck_assert_int_eq(oxa_model_open_memory(NULL, 0, NULL, &model, NULL), OXA_INVALID_MODEL);
    ck_assert_int_eq(oxa_model_open(NULL, &model, NULL), OXA_INVALID_ARGUMENT);
}

TEST_ROWS(a_model_in_memory_finds_external_data_only_beside_its_path, 2)
{
    const char *path = testdata_path("cases/ok-external/model.onnx");
    struct str bytes = scratch_read(path);
    oxa_model *model = NULL;
    oxa_policy *policy = NULL;
    oxa_audit *audit = NULL;
    ck_assert_int_eq(oxa_model_open_memory(bytes.data, bytes.size, row ? path : NULL, &model, NULL), OXA_OK);
    ck_assert_int_eq(oxa_policy_open(NULL, NULL, &policy, NULL), OXA_OK);
    ck_assert_int_eq(oxa_audit_run(model, policy, 0, 0, &audit, NULL), OXA_OK);
    oxa_model_close(model);
    ck_assert_int_eq(oxa_audit_passed(audit), row);
    oxa_audit_close(audit);
    oxa_policy_close(policy);
}

TEST(every_listed_target_opens)
{
    size_t count = 0;
    oxa_policy *policy = NULL;
    for (; oxa_target_name(count); count++) {
        ck_assert_int_eq(oxa_policy_open(NULL, oxa_target_name(count), &policy, NULL), OXA_OK);
        oxa_policy_close(policy);
    }
    ck_assert_uint_ge(count, 20);
    ck_assert_int_eq(oxa_policy_open(NULL, "no-such-runtime", &policy, NULL), OXA_INVALID_POLICY);
    ck_assert_ptr_null(policy);
}

TEST(a_finding_has_the_fields_of_the_json_report)
{
    const oxa_audit *audit = audit_example("dtypes: {supported: [float32, int4]}", 0, 0);
    const oxa_finding *finding = oxa_audit_finding(audit, 0);
    ck_assert(!oxa_audit_passed(audit) && oxa_audit_is_complete(audit));
    ck_assert_uint_eq(oxa_audit_finding_count(audit), 1);
    ck_assert_ptr_null(oxa_audit_finding(audit, 1));
    ck_assert_int_eq(oxa_finding_severity(finding), OXA_ERROR);
    ck_assert_str_eq(oxa_finding_field(finding, OXA_FIELD_RULE, NULL), "unsupported-dtype");
    ck_assert_str_eq(oxa_finding_field(finding, OXA_FIELD_TENSOR, NULL), "wide");
    ck_assert_str_eq(oxa_finding_field(finding, OXA_FIELD_DTYPE, NULL), "float64");
    ck_assert_str_eq(oxa_finding_field(finding, OXA_FIELD_SUGGEST, NULL), "float32");
    ck_assert_str_eq(oxa_finding_field(finding, OXA_FIELD_TARGET, NULL), "onnx");
    ck_assert_str_eq(oxa_finding_field(finding, OXA_FIELD_RECIPE, NULL), "convert-to-float32");
    ck_assert_uint_eq(strlen(oxa_finding_field(finding, OXA_FIELD_FINGERPRINT, NULL)), 16);
    ASSERT_CONTAINS(oxa_finding_field(finding, OXA_FIELD_MESSAGE, NULL), "'wide' is float64");
    ck_assert_ptr_null(oxa_finding_field(finding, (oxa_field)99, NULL));
}

TEST(a_warning_fails_only_on_request)
{
    const char *policy = "{dtypes: {denied: [float64]}, rules: {unsupported-dtype: warning}}";
    ck_assert(oxa_audit_passed(audit_example(policy, 0, 0)));
    ck_assert(!oxa_audit_passed(audit_example(policy, OXA_AUDIT_FAIL_ON_WARNING, 0)));
}

TEST(a_waiver_holds_through_its_last_day)
{
    const char *policy = "dtypes: {denied: [float64]}\n"
                         "waivers: [{rule: unsupported-dtype, tensor: wide, reason: soon gone, expires: 2029-12-31}]";
    ck_assert_uint_eq(oxa_audit_finding_count(audit_example(policy, 0, NEW_YEAR_2030 - 1)), 0);
    ck_assert(!oxa_audit_passed(audit_example(policy, 0, NEW_YEAR_2030)));
    ck_assert(!oxa_audit_passed(audit_example(policy, 0, 0)));
}

TEST(a_flag_of_a_later_release_is_refused)
{
    oxa_policy *policy = NULL;
    oxa_audit *audit = NULL;
    ck_assert_int_eq(oxa_policy_open(NULL, NULL, &policy, NULL), OXA_OK);
    ck_assert_int_eq(oxa_audit_run(open_example(), policy, 1U << 20, 0, &audit, NULL), OXA_INVALID_ARGUMENT);
    ck_assert(!oxa_audit_passed(audit));
    oxa_policy_close(policy);
}

static const char *const FORMATS[] = {"text", "json", "sarif", "github", "gitlab", "junit", "markdown"};

TEST_ROWS(each_format_names_the_rule_and_passes_on_a_failed_write, COUNT_OF(FORMATS))
{
    const oxa_audit *audit = audit_example("dtypes: {denied: [float64]}", 0, 0);
    struct sink text = {0};
    oxa_error error;
    ck_assert_int_eq(oxa_audit_write(audit, FORMATS[row], gather, &text, NULL), OXA_OK);
    ck_assert(str_contains(sink_contents(&text), "unsupported-dtype"));
    ck_assert_int_eq(oxa_audit_write(audit, FORMATS[row], refuse, NULL, &error), OXA_IO_ERROR);
    ASSERT_CONTAINS(error.message, "No space");
    ck_assert_int_eq(oxa_audit_write(audit, "csv", gather, &text, NULL), OXA_INVALID_ARGUMENT);
    sink_free(&text);
}

static int keep_bytes(void *context, const char *bytes, size_t size)
{
    sink_put(context, (struct str){bytes, size});
    return 0;
}

/* A CI service knows the checkout, so the program and the library both give paths from there. */
TEST(a_model_in_a_nested_repository_has_its_path_from_the_checkout)
{
    scratch_file(".git/HEAD", STR(""));
    scratch_file("sub/.git", STR("gitdir: ../.git/modules/sub"));
    scratch_file("sub/dbl.onnx", encode_graph(21, "input 'x: float64'"));
    ck_assert_int_eq(chdir(scratch_folder()), 0);
    oxa_model *model = NULL;
    oxa_policy *policy = NULL;
    oxa_audit *audit = NULL;
    struct str yaml = STR("dtypes: {denied: [float64]}");
    ck_assert_int_eq(oxa_model_open("sub/dbl.onnx", &model, NULL), OXA_OK);
    scratch_defer(close_model, model);
    ck_assert_int_eq(oxa_policy_open_memory(yaml.data, yaml.size, NULL, &policy, NULL), OXA_OK);
    scratch_defer(close_policy, policy);
    ck_assert_int_eq(oxa_audit_run(model, policy, 0, NEW_YEAR_2030, &audit, NULL), OXA_OK);
    scratch_defer(close_audit, audit);
    struct sink report = {0};
    ck_assert_int_eq(oxa_audit_write(audit, "gitlab", keep_bytes, &report, NULL), OXA_OK);
    ASSERT_CONTAINS(sink_contents(&report).data, "\"sub/dbl.onnx\"");
    sink_free(&report);
}

TEST(a_shape_that_does_not_fit_is_left_out_without_an_error)
{
    const char *yaml = "shapes: {x: [1]}";
    oxa_policy *policy = NULL;
    ck_assert_int_eq(oxa_policy_open_memory(yaml, strlen(yaml), NULL, &policy, NULL), OXA_OK);
    scratch_defer(close_policy, policy);
    oxa_audit *audit = NULL;
    ck_assert_int_eq(oxa_audit_run(open_example(), policy, 0, NEW_YEAR_2030, &audit, NULL), OXA_OK);
    oxa_audit_close(audit);
}

/* The example holds int4, which the specification allows and TensorRT 8.6 does not have. */
TEST(a_policy_with_targets_passes_only_if_each_does)
{
    oxa_audit *audit = audit_example("targets: [onnx, tensorrt-8.6]", 0, NEW_YEAR_2030);
    ck_assert(oxa_audit_passed(audit_example("targets: [onnx]", 0, NEW_YEAR_2030)));
    ck_assert(!oxa_audit_passed(audit));
    ck_assert_str_eq(oxa_finding_field(oxa_audit_finding(audit, 0), OXA_FIELD_TARGET, NULL), "tensorrt-8.6");
    struct sink report = {0};
    ck_assert_int_eq(oxa_audit_write(audit, "text", gather, &report, NULL), OXA_OK);
    ASSERT_CONTAINS(sink_contents(&report).data, "1 model, 2 targets, 2 verdicts: 1 passed, 1 failed");
    sink_free(&report);
}
