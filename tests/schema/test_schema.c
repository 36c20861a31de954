/* Expected values are from the ONNX operator changelog and ONNX Runtime's list of contributed operators. */
#include "schema/schema.h"
#include "support/test.h"

static const struct schema *standard(const char *op, int opset)
{
    return schema_find(STR(DEFAULT_DOMAIN), str_from(op), opset, SOURCE_ONNX);
}

static const struct {
    const char *op;
    int opset, since;
} VERSIONS[] = {{"Conv", 1, 1},
                {"Conv", 10, 1},
                {"Conv", 11, 11},
                {"Conv", 21, 11},
                {"Conv", 22, 22},
                {"Gelu", 19, 0},
                {"Gelu", 20, 20},
                {"Relu", 0, 0},
                {"Abs", 1000, 13},
                {"conv", 22, 0},
                {"Xor", 27, 7},
                {"", 1, 0},
                {"LayerNormalization", 16, 0}};

TEST_ROWS(the_version_in_force_is_the_last_one_not_after_the_opset, COUNT_OF(VERSIONS))
{
    const struct schema *schema = standard(VERSIONS[row].op, VERSIONS[row].opset);
    ck_assert_int_eq(schema ? schema->since : 0, VERSIONS[row].since);
}

TEST(every_row_is_found_by_its_own_name)
{
    uint32_t count = 0;
    const struct schema *schemas = schema_all(&count);
    for (const struct schema *schema = schemas; schema < schemas + count; schema++) {
        struct str op = str_from(schema_text(schema->op));
        REQUIRE(schema_find(str_from(schema_text(schema->domain)), op, schema->since, SOURCE_ANY) == schema, "%s",
                op.data);
    }
}

/* Inference keeps a bit for each attribute and each type variable. */
TEST(every_row_fits_the_masks_that_inference_uses)
{
    uint32_t count = 0;
    const struct schema *schemas = schema_all(&count);
    for (const struct schema *schema = schemas; schema < schemas + count; schema++) {
        REQUIRE(schema->attribute_count <= 64, "%s", schema_text(schema->op));
        for (uint32_t slot = 0; slot < schema->input_count; slot++)
            REQUIRE(schema_input(schema, slot)->variable < SCHEMA_MAX_VARIABLES, "%s", schema_text(schema->op));
        for (uint32_t slot = 0; slot < schema->output_count; slot++)
            REQUIRE(schema_output(schema, slot)->variable < SCHEMA_MAX_VARIABLES, "%s", schema_text(schema->op));
    }
}

TEST(a_variadic_formal_takes_every_further_slot)
{
    ck_assert_ptr_eq(schema_input(standard("Concat", 13), 500), schema_input(standard("Concat", 13), 0));
    ck_assert_int_eq(standard("Concat", 13)->max_inputs, SCHEMA_UNBOUNDED);
    ck_assert_ptr_null(schema_input(standard("Relu", 14), 1));
    ck_assert(!schema_input(standard("Loop", 16), 2)->homogeneous);
}

TEST(formals_say_which_types_agree_and_which_are_fixed)
{
    const struct schema *reshape = standard("Reshape", 14);
    ck_assert_int_eq(schema_input(reshape, 0)->variable, schema_output(reshape, 0)->variable);
    ck_assert_str_eq(schema_text(schema_input(reshape, 0)->variable_name), "T");
    ck_assert_str_eq(schema_text(schema_input(reshape, 1)->variable_name), "");
    ck_assert_int_eq(formal_only_dtype(schema_input(reshape, 1)), OXA_INT64);
    ck_assert_int_eq(formal_only_dtype(schema_input(reshape, 0)), OXA_UNDEFINED);
}

TEST(attributes_have_a_kind_and_may_be_required)
{
    const struct formal_attribute *to = schema_find_attribute(standard("Cast", 13), STR("to"));
    ck_assert(to && to->required && to->kind == ATTRIBUTE_INT);
    ck_assert_ptr_null(schema_find_attribute(standard("Cast", 13), STR("saturate")));
    ck_assert(!schema_find_attribute(standard("Cast", 19), STR("saturate"))->required);
}

TEST(containers_are_told_apart)
{
    struct type_table table = {0};
    type_id floats = type_intern(&table, (struct type){.kind = TYPE_SEQUENCE, .element = OXA_FLOAT32});
    type_id by_name = type_intern(&table, (struct type){TYPE_MAP, OXA_STRING, OXA_FLOAT32});
    type_id by_byte = type_intern(&table, (struct type){TYPE_MAP, OXA_UINT8, OXA_FLOAT32});
    const struct formal *dictionary =
        schema_input(schema_find(STR("ai.onnx.ml"), STR("DictVectorizer"), 1, SOURCE_ONNX), 0);
    ck_assert(!formal_allows(schema_input(standard("Identity", 13), 0), &table, floats));
    ck_assert(formal_allows(schema_input(standard("Identity", 14), 0), &table, floats));
    ck_assert(formal_allows(dictionary, &table, by_name));
    ck_assert(!formal_allows(dictionary, &table, by_byte));
    ck_assert(!formal_allows(dictionary, &table, TYPE_UNKNOWN));
    type_table_free(&table);
}

TEST(allowed_types_are_written_by_container)
{
    struct sink text = {0};
    type_set_write(&text,
                   formal_types(schema_output(schema_find(STR("ai.onnx.ml"), STR("ZipMap"), 1, SOURCE_ONNX), 0)));
    ASSERT_STR(sink_contents(&text), "sequence<map<int64,float32>>, sequence<map<string,float32>>");
    sink_free(&text);
}

TEST(sources_keep_their_own_view_of_an_operator)
{
    schema_sources old = schema_source(STR("onnxruntime-1.18"));
    schema_sources recent = schema_source(STR("onnxruntime-1.26"));
    const struct schema *matmul = schema_find(STR("com.microsoft"), STR("MatMulNBits"), 1, SOURCE_ANY);
    ck_assert_int_eq(schema_variant(matmul, old)->max_inputs, 5);
    ck_assert_int_eq(schema_variant(matmul, recent)->max_inputs, 6);
    ck_assert(schema_variant(standard("GroupNormalization", 18), SOURCE_ONNX)->deprecated);
    ck_assert(!schema_variant(standard("GroupNormalization", 18), recent)->deprecated);
    ck_assert_int_eq(schema_newest_opset(STR(DEFAULT_DOMAIN), old), 21);
    ck_assert_int_eq(schema_newest_opset(STR("com.microsoft"), SOURCE_ONNX), 0);
    ck_assert_int_eq(schema_source(STR("tensorrt")), 0);
}
