#include "onnxaudit/onnxaudit.h"
#include "support/test.h"

#define OPTIONS(...) ((const char *const[]){__VA_ARGS__, NULL})

static void close_model(void *model)
{
    oxa_model_close(model);
}

static void close_report(void *report)
{
    oxa_report_close(report);
}

/* Its tensors are x, wide and y. */
static oxa_model *open_example(const char *input)
{
    struct str bytes = encode_graph(21,
                                    "input 'x: %s'  output 'y: float32[batch,3]'"
                                    "node 'wide = Cast(x)' { attribute 'to = 11' }"
                                    "node 'y = Cast(wide)' { attribute 'to = 1' }",
                                    input);
    oxa_model *model = NULL;
    ck_assert_int_eq(oxa_model_open(scratch_file("m.onnx", bytes), &model, NULL), OXA_OK);
    scratch_defer(close_model, model);
    return model;
}

static const oxa_tensor *find_tensor(const oxa_model *model, const char *name)
{
    size_t index = 0;
    while (strcmp(oxa_tensor_name(oxa_model_tensor(model, index), NULL), name) != 0)
        index++;
    return oxa_model_tensor(model, index);
}

static bool passes(const oxa_model *model, const char *const *options)
{
    oxa_audit *audit = NULL;
    oxa_error error;
    REQUIRE(oxa_audit_run_with(model, NULL, options, 0, &audit, &error) == OXA_OK, "%s", error.message);
    bool passed = oxa_audit_passed(audit);
    oxa_audit_close(audit);
    return passed;
}

TEST(shapes_are_inferred_at_the_bindings)
{
    oxa_model *model = open_example("float32[batch,3]");
    const oxa_tensor *wide = find_tensor(model, "wide");
    oxa_shapes *open = NULL;
    oxa_shapes *bound = NULL;
    ck_assert_int_eq(oxa_shapes_infer(model, NULL, NULL, &open, NULL), OXA_OK);
    ck_assert_int_eq(oxa_shapes_infer(model, NULL, OPTIONS("--dim", "batch=8"), &bound, NULL), OXA_OK);
    ck_assert_int_eq(oxa_tensor_rank(wide), -1);
    ck_assert_int_eq(oxa_shapes_rank(open, wide), 2);
    ck_assert_int_eq(oxa_shapes_dim(open, wide, 0), -1);
    ck_assert_int_eq(oxa_shapes_dim(open, wide, 1), 3);
    ck_assert_int_eq(oxa_shapes_bytes(open, wide), -1);
    ck_assert_int_eq(oxa_shapes_dim(bound, wide, 0), 8);
    ck_assert_int_eq(oxa_shapes_dim(bound, wide, 2), -1);
    ck_assert_int_eq(oxa_shapes_bytes(bound, wide), 192);
    ck_assert_int_eq(oxa_shapes_rank(bound, find_tensor(open_example("float32[1,3]"), "wide")), -1);
    oxa_shapes_close(open);
    oxa_shapes_close(bound);
}

TEST(an_audit_takes_the_nearest_policy_and_the_options)
{
    oxa_model *model = open_example("float32[batch,3]");
    scratch_file(".onnx-audit.yaml", str_from("limits: {tensor_elements: 24}"));
    ck_assert(passes(model, OPTIONS("--dim=batch=8")));
    ck_assert(!passes(model, OPTIONS("--dim=batch=9")));
    ck_assert(passes(model, OPTIONS("--dim=batch=9", "--ignore", "size-limit")));
}

TEST(a_report_outlives_its_audit_and_holds_the_warnings)
{
    const char *policy = scratch_file("empty.yaml", str_from(""));
    oxa_audit *audit = NULL;
    oxa_report *report = NULL;
    ck_assert_int_eq(
        oxa_audit_run_with(open_example("float32[batch,3]"), NULL, OPTIONS("--policy", policy), 0, &audit, NULL),
        OXA_OK);
    ck_assert_int_eq(oxa_audit_report(audit, "json", &report, NULL), OXA_OK);
    scratch_defer(close_report, report);
    oxa_audit_close(audit);
    size_t size = 0;
    ASSERT_CONTAINS(oxa_report_text(report, &size), "\"status\": \"pass\"");
    ck_assert_uint_eq(size, strlen(oxa_report_text(report, NULL)));
    ck_assert(oxa_report_passed(report));
    ASSERT_CONTAINS(oxa_report_warning(report, 0), "empty.yaml is empty");
    ck_assert_ptr_null(oxa_report_warning(report, 1));
}

TEST(a_diff_passes_unless_its_gate_fails)
{
    oxa_model *old = open_example("float32[batch,3]");
    oxa_model *new = open_example("float16[batch,3]");
    for (int has_gate = 0; has_gate < 2; has_gate++) {
        oxa_report *report = NULL;
        ck_assert_int_eq(
            oxa_diff_report(old, new, has_gate ? OPTIONS("--fail-on=interface") : NULL, "text", &report, NULL), OXA_OK);
        scratch_defer(close_report, report);
        ASSERT_CONTAINS(oxa_report_text(report, NULL), "float16");
        ck_assert_int_eq(oxa_report_passed(report), !has_gate);
    }
}

static const struct {
    const char *command, *option, *format, *words;
} REFUSALS[] = {
    {"check", NULL, "json", "size, list or values"},
    {"list", NULL, "html", "no format 'html'"},
    {"size", "--output=json=a.json", "json", "the program alone"},
    {"size", "other.onnx", "json", "not an option"},
    {"size", "--help", "json", "unknown option"},
    {"size", "--dim", "json", "needs a value"},
    {"size", "--dim=bach=1", "json", "did you mean 'batch'"},
    {"size", "--target=onnx", "json", "has one already"},
    {"values", "--dim=batch=1", "json", "not of `values`"},
    {NULL, NULL, "json", "NULL"},
};

TEST_ROWS(a_wrong_request_is_refused, COUNT_OF(REFUSALS))
{
    oxa_policy *policy = NULL;
    oxa_error error;
    oxa_report *report = (oxa_report *)&error;
    ck_assert_int_eq(oxa_policy_open(NULL, NULL, &policy, NULL), OXA_OK);
    oxa_status status = oxa_model_report(open_example("float32[batch,3]"), REFUSALS[row].command, policy,
                                         OPTIONS(REFUSALS[row].option), REFUSALS[row].format, &report, &error);
    oxa_policy_close(policy);
    ck_assert_int_eq(status, OXA_INVALID_ARGUMENT);
    ck_assert_ptr_null(report);
    ASSERT_CONTAINS(error.message, REFUSALS[row].words);
}
