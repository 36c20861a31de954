/* Every command on one model. The input's size picks the target, the format and the options, so that an input is a
 * plain model file, and still repeats its run exactly. */
#include "audit/baseline/baseline.h"
#include "audit/run.h"
#include "fuzz/fuzz.h"
#include "load/load.h"
#include "policy/builtin.h"
#include "report/diff/diff.h"
#include "report/list/list.h"
#include "report/size/size.h"
#include "report/values/values.h"

enum {
    MOST_TARGETS = 64
};

static const char POLICY[] =
    "dims: {batch: 2, seq: 3, N: 1}\n"
    "limits: {rank: 3, tensor_elements: 50, tensor_bytes: 100, weight_bytes: 100,\n"
    "  activation_bytes: 100, memory_bytes: 100, alignment: 4, static_shapes: true}\n"
    "runtime: {widens: {float16: float32}, memory: [fusion, reuse, repacking, scores, plain-scores,\n"
    "  group-scores, integer-columns, transposed-columns]}\n"
    "operators: {Add: [{input1: {constant: true, values: {not: [0]}}}, {data: {rank: [2]}}],\n"
    "  Conv: [{attributes: {pads: [[0, 0], {max: 1}], auto_pad: [VALID]}}]}\n"
    "waivers: [{rule: rank-limit, tensor: '*[a-c]?', reason: known}]\n";

static const char *const GOALS[] = {"float16", "int4:16", "int8", "float8e4m3fn", "bfloat16"};

static const struct policy *policy_for(uint32_t target)
{
    static struct policy *policies[MOST_TARGETS];
    oxa_error error;
    if (!policies[target])
        policies[target] = policy_parse(str_from(POLICY), "policy.yaml", builtin_at(target).name, &error);
    if (!policies[target])
        fuzz_fail("the policy is refused", error.message);
    return policies[target];
}

static void check(const struct types *types, const struct policy *policy, enum format format)
{
    struct sink written = fuzz_check(types, policy, NULL, format);
    struct baseline baseline = {.folder = "/"};
    oxa_error error;
    if (written.size && !baseline_parse(&baseline, sink_contents(&written), "new.json", &error))
        fuzz_fail("a written baseline does not read back", error.message);
    baseline_free(&baseline);
    sink_free(&written);
}

static void write_size(struct analysis *analysis, size_t choice)
{
    oxa_error error;
    struct projection_goal goal;
    struct footprint footprint;
    if (!projection_goal_parse(str_from(GOALS[choice / 5 % COUNT_OF(GOALS)]), &goal, &error) ||
        !footprint_measure(analysis, &goal, &footprint, &error))
        fuzz_fail("size failed", error.message);
    struct report report = {.format = (enum format)(choice % (FORMAT_HTML + 1)), .sink = &(struct sink){0}};
    size_write(&report, &(struct size_entry){"m.onnx", &footprint, .top = 3});
    size_finish(&report);
    fuzz_close_report(&report);
    footprint_free(&footprint);
}

static void write_list(struct analysis *analysis, size_t choice)
{
    struct report report = {.format = (enum format)(choice % FORMAT_HTML), .sink = &(struct sink){0}};
    list_write(
        &report, "m.onnx",
        &(struct listing){.types = analysis->types, .shapes = analysis_shapes(analysis), .mlir = choice / 4 % 2});
    fuzz_close_report(&report);
}

static void write_values(struct analysis *analysis, size_t choice)
{
    const oxa_dtype goals[] = {OXA_UNDEFINED, OXA_FLOAT16, OXA_INT32, OXA_FLOAT8E4M3FN, OXA_UINT4, OXA_COMPLEX64};
    oxa_error error;
    struct narrowing narrowing;
    if (!narrowing_study(analysis, goals[choice / 4 % COUNT_OF(goals)], &narrowing, &error))
        fuzz_fail("values failed", error.message);
    struct report report = {.format = (enum format)(choice % FORMAT_HTML), .sink = &(struct sink){0}};
    values_write(&report, "m.onnx", &narrowing, -1);
    fuzz_close_report(&report);
    (void)narrowing_find_duplicates(analysis, &narrowing, &error);
    narrowing_free(&narrowing);
}

static void write_diff(const struct model *model, size_t choice)
{
    oxa_error error;
    struct diff diff;
    struct diff_request request = {.models = {model, model}, .contents = true};
    if (choice / 4 % 3 < SIDE_COUNT)
        request.models[choice / 4 % 3] = fuzz_sample()->model;
    if (!diff_models(&request, &diff, &error))
        fuzz_fail("diff failed", error.message);
    if (request.models[OLD] == request.models[NEW] && diff.changes.count)
        fuzz_fail("a model differs from itself", change_kind_name(diff.changes.items[0].kind));
    struct report report = {.format = (enum format)(choice % FORMAT_HTML), .sink = &(struct sink){0}};
    diff_write(&report, &(struct diff_outcome){.paths = {"a.onnx", "b.onnx"}, .diff = &diff, .has_contents = true});
    fuzz_close_report(&report);
    diff_free(&diff);
}

static void describe(const struct types *types, const struct policy *policy, size_t choice)
{
    oxa_error error = {0};
    struct analysis *analysis =
        analysis_new(types->model, (struct analysis_options){types, &policy->bindings, .jobs = 1}, &error);
    if (!analysis || !analysis_shapes(analysis))
        fuzz_check_refusal(&error);
    else if (choice % 4 == 0)
        write_size(analysis, choice / 4);
    else if (choice % 4 == 1)
        write_list(analysis, choice / 4);
    else if (choice % 4 == 2)
        write_values(analysis, choice / 4);
    else
        write_diff(types->model, choice / 4);
    analysis_free(analysis);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    oxa_error error = {0};
    struct model *model = model_load_memory(data, size, SOURCE_ROOT "/testdata/cases/ok-external", &error);
    if (!model) {
        fuzz_check_refusal(&error);
        return 0;
    }
    struct types *types = types_infer(model, &error);
    if (!types)
        fuzz_fail("typing failed", error.message);
    /* Hashed, or choices whose counts share a factor would always come together. */
    uint64_t choice = hash_bytes((struct hash_key){0}, BYTES_OF(size));
    const struct policy *policy = policy_for((uint32_t)(choice % builtin_count() % MOST_TARGETS));
    check(types, policy, (enum format)((choice >> 16) % FORMAT_COUNT));
    describe(types, policy, choice >> 32);
    types_free(types);
    model_free(model);
    return 0;
}
