#include "ops/op.h"
#include "support/test.h"

/* Nothing but a declaration says what these give. */
static bool is_untypable(const struct schema *schema)
{
    return !strcmp(schema_text(schema->op), "EPContext") || !strcmp(schema_text(schema->op), "GivenTensorFill");
}

static bool is_settled(const struct schema *schema, const struct formal *output)
{
    for (uint32_t slot = 0; slot < schema->input_count && output->homogeneous; slot++) {
        const struct formal *input = schema_input(schema, slot);
        if (input->variable == output->variable && input->homogeneous && input->option != FORMAL_OPTIONAL)
            return true;
    }
    return formal_only_dtype(output) != OXA_UNDEFINED;
}

static bool entry_names(const struct op_info *op, struct str domain, struct str name)
{
    bool in_domain = false;
    for (int index = 0; op_domain_name(index); index++)
        in_domain |= (op->domains >> index & 1) && str_is(domain, op_domain_name(index));
    struct str rest = str_from(op->names);
    for (struct str each; in_domain && str_split(&rest, ' ', &each);)
        if (str_equal(each, name))
            return true;
    return false;
}

static const struct op_info *first_entry(struct str domain, struct str name)
{
    struct op_cursor cursor = {0};
    const struct op_info *op = ops_next(&cursor);
    while (op && !entry_names(op, domain, name))
        op = ops_next(&cursor);
    return op;
}

static bool has_type_rule(const struct schema *schema)
{
    const struct op_info *op = first_entry(str_from(schema_text(schema->domain)), str_from(schema_text(schema->op)));
    return op && (op->type.infer || op->control);
}

/* A quantized operand is known by its name in the schema. */
static void check_traits(const struct op_info *op, const struct schema *schema)
{
    for (uint32_t slot = 0; slot < schema->input_count && (op->scales || op->zero_points); slot++) {
        const struct formal *formal = schema_input(schema, slot);
        struct str name = str_from(schema_text(formal->name));
        REQUIRE(formal->option == FORMAL_VARIADIC ||
                    (op_has(op->scales, slot) == (str_contains(name, "scale") || str_is(name, "absmax")) &&
                     op_has(op->zero_points, slot) == str_contains(name, "zero_point")),
                "input %u of %s is %s", slot, op->names, name.data);
    }
}

TEST(every_operator_has_one_entry_which_fits_its_schema)
{
    struct op_cursor cursor = {0};
    for (const struct op_info *op = ops_next(&cursor); op; op = ops_next(&cursor)) {
        REQUIRE(op->domains && !(op->weight.inputs && strchr(op->names, ' ')), "%s", op->names);
        struct str rest = str_from(op->names);
        for (struct str name; str_split(&rest, ' ', &name);) {
            for (int index = 0; op_domain_name(index); index++) {
                if (!(op->domains >> index & 1))
                    continue;
                uint32_t count = 0;
                const struct schema *versions = schema_versions(str_from(op_domain_name(index)), name, &count);
                REQUIRE(op->has_no_schema ? !count && op->type.infer : count, "%s has no %.*s", op_domain_name(index),
                        (int)name.size, name.data);
                REQUIRE(first_entry(str_from(op_domain_name(index)), name) == op, "%s is listed twice", op->names);
                if (count)
                    check_traits(op, &versions[count - 1]);
            }
        }
    }
}

/* After the table is regenerated, this names the operators that need a type rule. */
TEST(every_output_is_settled_by_a_type_variable_or_a_rule)
{
    uint32_t count = 0;
    const struct schema *schemas = schema_all(&count);
    for (const struct schema *schema = schemas; schema < schemas + count; schema++) {
        for (uint32_t slot = 0; slot < schema->output_count; slot++)
            REQUIRE(is_settled(schema, schema_output(schema, slot)) || has_type_rule(schema) || is_untypable(schema),
                    "%s %d needs a rule for output %u", schema_text(schema->op), schema->since, slot);
    }
}
