#include "support/test.h"

TEST(elements_agree_with_128_bit_arithmetic)
{
    struct random random = {8};
    for (int trial = 0; trial < 300000; trial++) {
        struct dim dims[6];
        struct shape shape = {(int32_t)random_below(&random, COUNT_OF(dims) + 1), dims};
        __int128 exact = 1;
        for (int32_t axis = 0; axis < shape.rank; axis++) {
            dims[axis] = (struct dim){random_magnitude(&random) >> random_below(&random, 24), 0};
            exact *= dims[axis].size;
            exact = exact > INT64_MAX ? (__int128)INT64_MAX + 1 : exact;
        }
        REQUIRE(shape_elements(shape) == (exact > INT64_MAX ? SIZE_OVERFLOW : exact), "trial %d", trial);
    }
}

TEST(a_zero_dimension_settles_the_size_and_a_dynamic_one_unsettles_it)
{
    const struct dim dims[] = {{INT64_MAX, 0}, {2, 0}, {-1, 0}, {0, 0}};
    ck_assert_int_eq(shape_elements((struct shape){2, dims}), SIZE_OVERFLOW);
    ck_assert_int_eq(shape_elements((struct shape){3, dims}), SIZE_UNKNOWN);
    ck_assert_int_eq(shape_elements((struct shape){4, dims}), 0);
    ck_assert_int_eq(shape_elements(SHAPE_UNKNOWN), SIZE_UNKNOWN);
    ck_assert(shape_is_static((struct shape){0, NULL}) && shape_is_static((struct shape){2, dims}));
    ck_assert(!shape_is_static((struct shape){4, dims}) && !shape_is_static(SHAPE_UNKNOWN));
}

TEST(shapes_are_written_with_their_names_escaped)
{
    struct interner names = {0};
    struct sink sink = {0};
    intern(&names, STR(""));
    const struct dim dims[] = {{-1, intern(&names, STR("a\nb"))}, {3, 0}, {-1, 0}};
    shape_write(&sink, &names, (struct shape){3, dims});
    shape_write(&sink, &names, (struct shape){0, NULL});
    shape_write(&sink, &names, SHAPE_UNKNOWN);
    ASSERT_STR(sink_contents(&sink), "[a\\nb, 3, ?][]?");
    sink_free(&sink);
    interner_free(&names);
}

static type_id scores(struct type_table *table, oxa_dtype key)
{
    return type_intern(table,
                       (struct type){TYPE_SEQUENCE, 0, type_intern(table, (struct type){TYPE_MAP, key, OXA_FLOAT32})});
}

TEST(types_are_the_same_exactly_when_their_ids_are)
{
    struct type_table table = {0};
    ck_assert_uint_eq(type_intern(&table, (struct type){TYPE_TENSOR, OXA_INT4, 0}), OXA_INT4);
    type_id first = scores(&table, OXA_INT64);
    ck_assert_uint_ne(scores(&table, OXA_STRING), first);
    ck_assert_uint_eq(scores(&table, OXA_INT64), first);
    ck_assert_int_eq(type_leaf(&table, first).dtype, OXA_FLOAT32);
    type_table_free(&table);
}

TEST(an_unknown_id_is_never_taken_for_another_type)
{
    struct type_table table = {0};
    scores(&table, OXA_INT64);
    for (oxa_dtype raw = -2; raw < 40; raw++) {
        struct type type = type_get(&table, type_intern(&table, (struct type){TYPE_TENSOR, raw, 0}));
        ck_assert(type.kind == TYPE_TENSOR && type.dtype == raw);
    }
    type_table_free(&table);
}

TEST(a_copied_table_has_the_same_ids)
{
    struct type_table table = {0};
    struct type_table copy = {0};
    scores(&table, OXA_STRING);
    type_id id = scores(&table, OXA_INT64);
    ck_assert(type_table_copy(&copy, &table));
    type_table_free(&table);
    ck_assert_str_eq(scratch_printf("%s", TYPE_TEXT(&copy, id)), "sequence<map<int64,float32>>");
    type_table_free(&copy);
}

TEST(the_text_of_a_very_deep_type_stays_in_its_space)
{
    struct type_table table = {0};
    type_id id = OXA_FLOAT32;
    for (int depth = 0; depth < 500; depth++)
        id = type_intern(&table, (struct type){TYPE_OPTIONAL, 0, id});
    const char *text = type_text(&table, id, scratch_bytes(TYPE_TEXT_SIZE));
    ck_assert(str_starts_with(str_from(text), "optional<optional<") && strlen(text) < TYPE_TEXT_SIZE);
    type_table_free(&table);
}
