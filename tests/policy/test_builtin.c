#include "policy/builtin.h"
#include "policy/kernels/operators.h"
#include "policy/policy.h"
#include "support/test.h"

TEST(a_name_without_a_version_is_the_newest_only_where_that_will_do)
{
    struct builtin target;
    oxa_error error;
    ck_assert(builtin_find(STR("tensorrt"), true, &target, &error));
    ck_assert_str_eq(target.name, "tensorrt-11.1");
    ck_assert(!builtin_find(STR("tensorrt"), false, &target, &error));
    ASSERT_CONTAINS(error.message, "needs its version");
    ASSERT_CONTAINS(error.message, "tensorrt-8.6, tensorrt-10.1, tensorrt-10.3, tensorrt-10.7, tensorrt-10.16");
}

static const char *const UNKNOWN_NAMES[][2] = {
    {"tensorrt-9.0", "tensorrt-8.6, tensorrt-10.1"}, {"onnxruntime", "onnxruntime-cuda-1.30"},
    {"tensort", "did you mean 'tensorrt-11.1'"},     {"mlir-tensort", "did you mean 'mlir-tensorrt'"},
    {"zzzzzzzzzzzz", "onnx-audit targets"},          {"", "onnx-audit targets"},
    {"onnxruntime-tflite", "onnx-audit targets"},    {"tensorrt-*", "only --target"},
};

TEST_ROWS(an_unknown_name_gets_the_likely_ones, COUNT_OF(UNKNOWN_NAMES))
{
    struct builtin target;
    oxa_error error;
    ck_assert(!builtin_find(str_from(UNKNOWN_NAMES[row][0]), true, &target, &error));
    ck_assert_int_eq(error.status, OXA_INVALID_POLICY);
    ASSERT_CONTAINS(error.message, UNKNOWN_NAMES[row][1]);
}

TEST(versions_follow_each_other_by_number_within_a_family)
{
    uint32_t next = builtin_successor(builtin_index(STR("tensorrt-8.6"), false));
    ck_assert_str_eq(builtin_at(next).name, "tensorrt-10.1");
    ck_assert_uint_eq(builtin_successor(builtin_index(STR("onnxruntime-cpu"), true)), NO_INDEX);
}

static void write_condition(struct sink *sink, const struct operator_table *table, const struct condition *condition)
{
    sink_printf(sink, " [%d %d %d %d %d ", condition->kind, condition->test, condition->slot, condition->required,
                condition->negated);
    if (condition->test == TEST_TYPES) {
        type_set_write(sink, &table->types[condition->types]);
        return;
    }
    sink_text(sink, condition->kind == CONDITION_ATTRIBUTE ? table->texts + condition->name : "");
    FOR_RANGE (i, condition->literals) {
        const struct literal *literal = &table->literals[i];
        sink_printf(sink, " %u %s %lld %a %a", literal->kind, table->texts + literal->text, (long long)literal->integer,
                    literal->low, literal->high);
    }
}

static void write_entry(struct sink *sink, const struct operator_table *table, const struct operator_entry *entry)
{
    sink_clear(sink);
    sink_printf(sink, "%s %d", table->texts + entry->name, entry->kind);
    FOR_RANGE (k, entry->kernels) {
        const struct kernel *kernel = &table->kernels[k];
        sink_printf(sink, "; %u-%u %d %d %d %d", kernel->first_opset, kernel->last_opset, kernel->widens, kernel->known,
                    kernel->warns, kernel->host);
        sink_printf(sink, " %d", kernel->recipe);
        sink_text(sink, kernel->refusal ? table->texts + kernel->refusal - 1 : "");
        FOR_RANGE (c, kernel->conditions)
            write_condition(sink, table, &table->conditions[c]);
    }
}

static void require_same_table(const struct operator_table *built, const struct operator_table *read)
{
    struct sink left = {0};
    struct sink right = {0};
    ck_assert_uint_eq(built->entry_count, read->entry_count);
    for (uint32_t i = 0; i < built->entry_count; i++) {
        write_entry(&left, built, &built->entries[i]);
        write_entry(&right, read, &read->entries[i]);
        REQUIRE(str_equal(sink_contents(&left), sink_contents(&right)), "%.900s\n%.900s", sink_contents(&left).data,
                sink_contents(&right).data);
    }
    sink_free(&left);
    sink_free(&right);
}

TEST(the_build_and_the_policy_reader_make_the_same_of_every_target)
{
    for (uint32_t index = 0; index < builtin_count(); index++) {
        struct builtin target = builtin_at(index);
        oxa_error error;
        struct sink text = {0};
        builtin_write(&text, &target);
        struct policy *policy = policy_parse(sink_contents(&text), target.name, NULL, &error);
        sink_free(&text);
        ck_assert_msg(policy, "%s", error.message);
        ck_assert_str_eq(policy->name, target.name);
        require_same_table(&target.operators,
                           policy->operators ? &policy->operators->table : &(struct operator_table){0});
        policy_free(policy);
    }
}

TEST(only_a_small_head_is_left_to_parse_at_start_up)
{
    for (uint32_t index = 0; index < builtin_count(); index++) {
        ck_assert_uint_le(builtin_at(index).head.size, 3072);
        ck_assert(!str_contains(builtin_at(index).head, "\noperators:"));
    }
}
