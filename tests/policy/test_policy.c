#include "policy/policy.h"

#include "support/test.h"

static oxa_error error;

static void release(void *policy)
{
    policy_free(policy);
}

static const struct policy *checked(struct policy *policy)
{
    ck_assert_msg(policy, "%s", error.message);
    scratch_defer(release, policy);
    return policy;
}

static const char *put_file(const char *name, const char *yaml)
{
    return scratch_file(name, str_from(yaml));
}

static const struct policy *parse(const char *yaml)
{
    return checked(policy_open(put_file("p.yaml", yaml), NULL, &error));
}

static const struct policy *extend(const char *parent, const char *child)
{
    put_file("base.yaml", parent);
    return parse(scratch_printf("extends: base.yaml\n%s", child));
}

#define BIT(dtype) dtype_bit(OXA_##dtype)

TEST(an_empty_policy_restricts_nothing)
{
    const struct policy *policy = parse("");
    ck_assert_str_eq(policy->target, "onnx");
    ck_assert(policy->dtypes.supported == ALL_DTYPES && !policy->dtypes.denied);
    ck_assert(policy->containers & 1U << TYPE_OPAQUE);
    ck_assert(policy->limits.rank == NO_LIMIT && policy->limits.alignment == NO_LIMIT);
    ck_assert(!policy->operators && !policy->fallback && !policy->severity_is_set[RULE_NAN_VALUE]);
}

TEST(the_version_1_sample_is_read_whole)
{
    const struct policy *policy = checked(policy_open(testdata_path("formats/policy-v1.yaml"), NULL, &error));
    const struct dtype_policy *dtypes = &policy->dtypes;
    ck_assert_str_eq(policy->name, "camera-fleet");
    ck_assert_str_eq(policy->target, "tensorrt-10.1");
    ck_assert(dtypes->supported == (BIT(FLOAT32) | BIT(FLOAT16) | BIT(INT32) | BIT(BOOL)));
    ck_assert(dtypes->only[OXA_UINT8] == (ROLE_INPUT | ROLE_OUTPUT) && !dtypes->only[OXA_INT4]);
    ck_assert(dtypes->converted[OXA_FLOAT64].to == OXA_FLOAT32 && !dtypes->converted[OXA_FLOAT64].clamps);
    ck_assert(dtypes->converted[OXA_INT64].to == OXA_INT32 && dtypes->converted[OXA_INT64].clamps);
    ck_assert(dtypes->denied == BIT(BFLOAT16) && policy_suggest(policy, OXA_BFLOAT16, ALL_DTYPES) == OXA_FLOAT32);
    ck_assert(policy->containers & 1U << TYPE_SEQUENCE && !(policy->containers & 1U << TYPE_MAP));

    const struct limits *limits = &policy->limits;
    ck_assert(limits->ir_version == 10 && limits->rank == 8 && limits->tensor_elements == INT32_MAX);
    ck_assert(limits->tensor_bytes == 1 << 30 && limits->weight_bytes == 500000000);
    ck_assert(limits->activation_bytes == 1 << 28 && limits->alignment == 4096 && limits->static_shapes);
    ck_assert(limits->opsets.count == 1 && limits->opsets.items[0].lowest == 9 &&
              limits->opsets.items[0].highest == 20);
    ck_assert(policy->bindings.dims.items[0].size == 1 && policy->bindings.shapes.items[0].sizes[3] == 224);
    ck_assert_str_eq(policy->fallback->name, "onnxruntime-cpu-1.30");
    ck_assert(policy->severity[RULE_CONVERTED_DTYPE] == SEVERITY_ERROR && policy->severity_is_set[RULE_NAN_VALUE]);
    ck_assert(policy->waivers.count == 2 && policy->waivers.items[0].expires == 20270630);
    ASSERT_STR(policy->waivers.items[0].tensor, "position_ids*");
}

TEST(without_supported_all_other_dtypes_are)
{
    const struct policy *policy = parse("dtypes: {only: {u8: [input]}, converted: {double: fp32}}");
    ck_assert(policy->dtypes.supported == (ALL_DTYPES & ~BIT(UINT8) & ~BIT(FLOAT64)));
}

TEST(mappings_merge_while_lists_replace_and_null_removes)
{
    const struct policy *policy =
        extend("containers: [map]\nlimits: {rank: 4, ir_version: 8, opsets: {ai.onnx: [7, 17], ai.onnx.ml: 3}}\n"
               "dims: {a: 1, b: 2, c: 3}\nrules: {nan-value: error, alignment: off}",
               "containers: [sequence]\nlimits: {rank: null, opsets: {'': 19}}\n"
               "dims: {a: null, c: 4}\nrules: {alignment: null}");
    ck_assert(policy->containers & 1U << TYPE_SEQUENCE && !(policy->containers & 1U << TYPE_MAP));
    ck_assert(policy->limits.rank == NO_LIMIT && policy->limits.ir_version == 8);
    ck_assert(policy->limits.opsets.count == 2 && policy->limits.opsets.items[1].highest == 19);
    ASSERT_STR(policy->limits.opsets.items[1].domain, "ai.onnx");
    const struct dim_binding *dims = policy->bindings.dims.items;
    ck_assert(policy->bindings.dims.count == 2 && dims[0].size == 2 && dims[1].size == 4);
    ck_assert(policy->severity_is_set[RULE_NAN_VALUE] && !policy->severity_is_set[RULE_ALIGNMENT]);
}

TEST(null_removes_a_whole_section)
{
    const struct policy *policy =
        extend("dtypes: {supported: [bool], denied: [int8]}\nlimits: {rank: 4, opsets: {x: 1}}\nshapes: {x: [1]}\n"
               "rules: {alignment: off}\nwaivers: [{rule: alignment, reason: r}]",
               "dtypes: null\nlimits: ~\nshapes: null\nrules: null\nwaivers: null");
    ck_assert(policy->dtypes.supported == ALL_DTYPES && !policy->dtypes.denied);
    ck_assert(policy->limits.rank == NO_LIMIT && !policy->limits.opsets.count && !policy->bindings.shapes.count);
    ck_assert(!policy->severity_is_set[RULE_ALIGNMENT] && !policy->waivers.count);
}

TEST(an_empty_section_removes_nothing)
{
    const struct policy *policy = extend("dtypes: {denied: [int8]}\nlimits: {rank: 4}\nrules: {nan-value: error}",
                                         "dtypes:\n  denied:\nlimits:\nrules:\nwaivers:\n");
    ck_assert(policy->dtypes.denied == BIT(INT8) && policy->limits.rank == 4);
    ck_assert(policy->severity[RULE_NAN_VALUE] == SEVERITY_ERROR);
}

TEST(denied_and_waivers_add_up)
{
    const struct policy *policy = extend("dtypes: {denied: [int8]}\nwaivers: [{rule: alignment, reason: a}]",
                                         "dtypes: {denied: [bool]}\nwaivers: [{rule: alignment, reason: b}]");
    ck_assert(policy->dtypes.denied == (BIT(INT8) | BIT(BOOL)));
    ck_assert_int_eq(policy->waivers.count, 2);
    ASSERT_CONTAINS(policy->waivers.items[0].file, "base.yaml");
}

TEST(a_childs_supported_drops_only_and_converted)
{
    const struct policy *policy =
        extend("dtypes: {only: {uint8: [input]}, converted: {int64: int32}}", "dtypes: {supported: [int64]}");
    ck_assert(policy->dtypes.supported == BIT(INT64));
    ck_assert(!policy->dtypes.only[OXA_UINT8] && !policy->dtypes.converted[OXA_INT64].to);
}

TEST(a_child_changes_the_standing_of_one_dtype)
{
    const struct policy *policy =
        extend("dtypes: {supported: [int8, bool], only: {uint8: [input]}, converted: {int64: int32, int16: int8}}",
               "dtypes: {only: {int8: [weight], int16: [input]}, converted: {uint8: int8, int64: {overflow: clamp}}}");
    const struct dtype_policy *dtypes = &policy->dtypes;
    ck_assert(dtypes->supported == BIT(BOOL) && dtypes->only[OXA_INT8] == ROLE_WEIGHT);
    ck_assert(!dtypes->only[OXA_UINT8] && !dtypes->converted[OXA_INT16].to);
    ck_assert(dtypes->converted[OXA_INT64].to == OXA_INT32 && dtypes->converted[OXA_INT64].clamps);
}

TEST(a_suggestion_that_the_policy_refuses_is_not_made)
{
    const struct policy *policy = parse("dtypes: {supported: [int16, int32], denied: [int16], suggest: {int8: int16}}");
    ck_assert_int_eq(policy_suggest(policy, OXA_INT8, ALL_DTYPES), OXA_INT32);
}

TEST(a_target_replaces_only_the_root)
{
    put_file("base.yaml", "extends: rlx\nlimits: {rank: 3}");
    const char *path = put_file("sub/p.yaml", "extends: ../base.yaml\nwaivers: [{rule: alignment, reason: r}]");
    const struct policy *policy = checked(policy_open(path, "mlir-tensorrt", &error));
    ck_assert_str_eq(policy->name, "mlir-tensorrt");
    ck_assert(policy->retargeted && !dtype_in(policy->dtypes.supported, OXA_FLOAT64));
    ck_assert(policy->limits.rank == 3 && policy->waivers.count == 1);
    ck_assert(!checked(policy_open(path, "rlx", &error))->retargeted);
}

TEST(a_file_with_its_own_list_of_dtypes_does_not_speak_in_the_targets_name)
{
    ASSERT_CONTAINS(extend("extends: rlx\ndtypes: {supported: [bool]}", "limits: {rank: 1}")->name, "base.yaml");
    ck_assert_str_eq(extend("extends: rlx\nname: mine", "containers: []")->name, "mine");
}

TEST(a_target_becomes_the_root_of_a_policy_without_one)
{
    const struct policy *policy = checked(policy_open(put_file("p.yaml", "name: mine"), "tensorrt", &error));
    ck_assert_str_eq(policy->name, "mine");
    ck_assert_str_eq(policy->target, "tensorrt-11.1");
    ck_assert(!policy->retargeted);
}

TEST(a_fallback_rescues_the_layer_that_names_it_and_no_later_restriction)
{
    const char *base = "dtypes: {supported: [bool]}\ncontainers: []\nlimits: {rank: 8}\nfallback: rlx";
    const struct policy *same = extend(base, "dtypes: {only: {bool: [input]}}");
    ck_assert_str_eq(same->fallback->name, "rlx");
    ck_assert(same->policy_at_fallback->limits.rank == 8 && same->policy_at_fallback->dtypes.supported == BIT(BOOL));

    const struct policy *own =
        extend(base, "dtypes: {supported: [int8]}\ncontainers: []\nlimits: {rank: 4}")->policy_at_fallback;
    ck_assert(own->limits.rank == NO_LIMIT && own->dtypes.supported == ALL_DTYPES && own->containers & 1U << TYPE_MAP);
    ck_assert_ptr_null(extend(base, "fallback: null")->fallback);
}

TEST(a_later_list_of_dtypes_is_not_rescued_for_a_dtype_that_was_denied)
{
    const struct policy *policy =
        extend("dtypes: {denied: [int8]}\nfallback: rlx", "dtypes: {denied: null, supported: [bool]}");
    ck_assert(policy->policy_at_fallback->dtypes.supported == ALL_DTYPES && !policy->policy_at_fallback->dtypes.denied);
}

TEST(a_fallback_rescues_the_operators_of_the_file_that_names_it)
{
    const char *base = "operators: {Relu: none}\nfallback: rlx";
    const struct policy *child = extend(base, "operators: {Abs: none}");
    ck_assert(child->policy_at_fallback->operators && child->policy_at_fallback->operators != child->operators);
    const struct policy *again = extend(base, "fallback: rlx");
    ck_assert(again->operators && again->policy_at_fallback->operators == again->operators);
}

TEST(a_limit_knows_whether_a_file_set_it)
{
    const struct limits *limits = &parse("extends: tensorrt-10.1\nlimits: {tensor_bytes: 8}")->limits;
    ck_assert(limits->own_tensor_bytes && limits->tensor_elements != NO_LIMIT && !limits->own_tensor_elements);
}

TEST(the_runtime_merges_key_by_key_and_may_name_a_dtype_twice)
{
    const char *base = "runtime: {widens: {half: float32, float16: float64, int8: int32}, inlines_functions: true}";
    const struct runtime *runtime = &extend(base, "runtime: {widens: {int8: null}}")->runtime;
    ck_assert(runtime->inlines_functions && runtime->widens[OXA_FLOAT16] == OXA_FLOAT64 && !runtime->widens[OXA_INT8]);
    runtime = &parse("extends: onnxruntime-cpu-1.30\nruntime: null")->runtime;
    ck_assert(!runtime->schemas && !runtime->refused && !runtime->any_attributes.count &&
              !runtime->widens[OXA_FLOAT16]);
}

TEST(a_policy_and_its_fallback_may_extend_one_file)
{
    put_file("cpu.yaml", "extends: base.yaml\nname: cpu\nfallback: rlx");
    const struct policy *policy = extend("limits: {rank: 3}", "fallback: cpu.yaml");
    ck_assert(policy->policy_at_fallback->limits.rank == 3 && policy->fallback->limits.rank == 3);
    ck_assert_str_eq(policy->fallback->fallback->name, "rlx");
}

TEST(a_waiver_is_stored_in_the_form_that_findings_have)
{
    const struct waiver *waivers =
        parse("waivers:\n- rule: alignment\n  model: ./nlp/\n  dtype: np.float16\n"
              "  reason: |\n    two\n    lines\n- {rule: unknown-dtype, dtype: 99, reason: r}")
            ->waivers.items;
    ASSERT_STR(waivers[0].model, "nlp/**");
    ASSERT_STR(waivers[0].dtype, "float16");
    ck_assert_str_eq(waivers[0].reason, "two lines");
    ck_assert_str_eq(waivers[0].folder, scratch_folder());
    ck_assert_int_eq(waivers[0].line, 2);
    ASSERT_STR(waivers[1].dtype, "99");
}

static const struct {
    const char *yaml, *message;
} FAULTS[] = {
    {"dtype: {}", ":1:1: unknown key 'dtype'; did you mean 'dtypes'?"},
    {"target: rlx", ":1:1: unknown key 'target'; did you mean 'extends'?"},
    {"limits: {opsets: 17}", ":1:18: limits.opsets goes by domain"},
    {"limits:\n  rnak: 3", ":2:3: unknown key 'rnak' in limits; did you mean 'rank'?"},
    {"dtypes:\n  supported: [flaot16]", ":2:15: dtypes.supported: unknown dtype 'flaot16'; did you mean 'float16'?"},
    {"dtypes: {denied: [fp8]}", "float8e4m3fn"},
    {"dtypes: {denied: [half, float16]}", ":1:25: repeated dtype"},
    {"dtypes: {only: {u8: [input], uint8: [output]}}", ":1:30: repeated dtype"},
    {"dtypes: {supported: [int8], only: {i8: [input]}}", ":1:36: int8 is under both dtypes.supported and dtypes.only"},
    {"dtypes: {only: {int8: [inptu]}}", "did you mean 'input'?"},
    {"dtypes: {only: {int8: []}}", "lists no role"},
    {"dtypes: {converted: {int64: {overflow: clamp}}}", "needs the key 'to'"},
    {"dtypes: {converted: {int64: int64}}", "another dtype"},
    {"dtypes: {supported: float32}", "it must be a list"},
    {"dtypes:\n  supported:\n  # - float32\n", "dtypes.supported has no value"},
    {"extends:\n", "extends has no value"},
    {"containers: [map, map]", "repeated container 'map'"},
    {"limits: {rank: -1}", ":1:16: limits.rank is '-1'; it must be a whole number from 0 to"},
    {"limits: {rank: 9223372036854775808}", "from 0 to 9223372036854775807"},
    {"limits: {weight_bytes: 5 parsecs}", "is '5 parsecs'; it must be a size"},
    {"limits: {alignment: 48}", "is '48'; it must be a power of two from 1 to 65536"},
    {"limits: {alignment: 131072}", "from 1 to 65536"},
    {"limits: {static_shapes: maybe}", "true or false"},
    {"limits: {opsets: {ai.onnx: [20, 9]}}", "the lowest version comes first"},
    {"limits: {opsets: {ai.onnx: [9]}}", "must be [lowest, highest]"},
    {"limits: {opsets: {ai.onxx: 9}}", "did you mean 'ai.onnx'?"},
    {"limits: {opsets: {ai.onnx: 9, '': 10}}", "repeated domain"},
    {"shapes: {x: [1, n]}", ":1:17: shapes.x is 'n'"},
    {"rules: {nan-values: off}", "did you mean 'nan-value'?"},
    {"rules: {nan-value: warn}", "did you mean 'warning'?"},
    {"rules: {unreadable-model: off}", "cannot be turned off"},
    {"rules: {unreadable-model: warning}", "cannot be turned off or lowered"},
    {"waivers: [{rule: unreadable-model, reason: r}]", "cannot be waived"},
    {"waivers: [{rule: alignment}]", ":1:11: a waiver needs the key 'reason'"},
    {"waivers: [{rule: alignment, reason: ' '}]", "waivers.reason is empty"},
    {"waivers: [{reason: r}]", "needs the key 'rule'"},
    {"waivers: [{rule: alignment, reason: r, tensor: }]", "waivers.tensor is empty"},
    {"waivers: [{rule: alignment, reason: r, expires: null}]", "YYYY-MM-DD"},
    {"waivers: [{rule: alignment, reason: r, dtype: flaot32}]", "did you mean 'float32'?"},
    {"waivers: [{rule: alignment, reason: r, tensors: x}]", "did you mean 'tensor'?"},
    {"version: 2\nnewer: 1", "upgrade onnx-audit"},
    {"version: one", "it must be 1"},
    {"- a", "the file is a list"},
    {"extends: rlxx", "did you mean 'rlx'?"},
    {"extends: tensorrt", "tensorrt-10.1"},
    {"fallback: tensorrt", ":1:11: "},
    {"extends: absent.yaml", "absent.yaml: cannot read: no such file"},
    {"extends: p.yaml", ":1:10: extends makes a cycle"},
    {"fallback: ./p.yaml", ":1:11: fallback makes a cycle"},
};

TEST_ROWS(a_mistake_is_refused_with_its_place_and_remedy, COUNT_OF(FAULTS))
{
    const char *path = put_file("p.yaml", FAULTS[row].yaml);
    ck_assert_ptr_null(policy_open(path, NULL, &error));
    ASSERT_CONTAINS(error.message, scratch_printf("%s:", path));
    ASSERT_CONTAINS(error.message, FAULTS[row].message);
}

TEST(a_cycle_is_shown_whole)
{
    put_file("b.yaml", "extends: a.yaml");
    ck_assert_ptr_null(policy_open(put_file("a.yaml", "extends: b.yaml"), NULL, &error));
    const char *folder = scratch_folder();
    ASSERT_CONTAINS(error.message, scratch_printf("%s/a.yaml -> %s/b.yaml -> %s/a.yaml", folder, folder, folder));
}

TEST(a_chain_holds_sixteen_files)
{
    const char *paths[18] = {[1] = put_file("1.yaml", "limits: {rank: 2}")};
    for (int i = 2; i <= 17; i++)
        paths[i] = put_file(scratch_printf("%d.yaml", i), scratch_printf("extends: %d.yaml", i - 1));
    ck_assert_int_eq(checked(policy_open(paths[16], NULL, &error))->limits.rank, 2);
    ck_assert_ptr_null(policy_open(paths[17], NULL, &error));
    ck_assert_int_eq(error.status, OXA_LIMIT_EXCEEDED);
}

TEST(names_and_globs_are_limited)
{
    struct sink yaml = {0};
    sink_text(&yaml, "dims:\n");
    for (int i = 0; i <= POLICY_MAX_NAMES; i++)
        sink_printf(&yaml, "  d%d: 1\n", i);
    ck_assert_ptr_null(policy_parse(sink_contents(&yaml), "p.yaml", NULL, &error));
    ASSERT_CONTAINS(error.message, "p.yaml:4098:3: dims has more than 4,096 entries");

    sink_clear(&yaml);
    sink_printf(&yaml, "waivers: [{rule: alignment, reason: r, node: %04097d}]", 0);
    ck_assert_ptr_null(policy_parse(sink_contents(&yaml), "p.yaml", NULL, &error));
    ASSERT_CONTAINS(error.message, "longer than 4,096 bytes");
    sink_free(&yaml);
}
