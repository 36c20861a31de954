#include "analysis/types/detail.h"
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

/* After the table is regenerated, this names the operators that need a row in operator_rules.c. */
TEST(every_output_is_settled_by_a_type_variable_or_a_rule)
{
    uint32_t count = 0;
    const struct schema *schemas = schema_all(&count);
    for (const struct schema *schema = schemas; schema < schemas + count; schema++) {
        for (uint32_t slot = 0; slot < schema->output_count; slot++)
            REQUIRE(is_settled(schema, schema_output(schema, slot)) || operator_rule_find(schema) ||
                        is_untypable(schema),
                    "%s %d needs a rule for output %u", schema_text(schema->op), schema->since, slot);
    }
}
