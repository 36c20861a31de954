#include <inttypes.h>

#include "base/checked.h"
#include "base/number_text.h"
#include "support/test.h"

static int64_t narrowed(__int128 exact)
{
    return exact > INT64_MAX ? SIZE_OVERFLOW : (int64_t)exact;
}

TEST(sums_and_products_agree_with_128_bit_arithmetic)
{
    struct random random = {1};
    for (int trial = 0; trial < 500000; trial++) {
        int64_t a = random_magnitude(&random);
        int64_t b = random_magnitude(&random);
        REQUIRE(size_add(a, b) == narrowed((__int128)a + b), "%" PRId64 " + %" PRId64, a, b);
        REQUIRE(size_multiply(a, b) == narrowed((__int128)a * b), "%" PRId64 " * %" PRId64, a, b);
    }
}

TEST(marks_spread_but_zero_wins_a_product)
{
    for (int64_t mark = SIZE_OVERFLOW; mark <= SIZE_UNKNOWN; mark++) {
        ck_assert(size_add(mark, 5) == mark && size_add(0, mark) == mark);
        ck_assert(size_multiply(mark, 5) == mark && size_multiply(1, mark) == mark);
        ck_assert(size_multiply(mark, 0) == 0 && size_multiply(0, mark) == 0);
    }
}

TEST(an_unknown_term_cannot_undo_an_overflow_but_an_unknown_factor_can)
{
    ck_assert_int_eq(size_add(SIZE_UNKNOWN, SIZE_OVERFLOW), SIZE_OVERFLOW);
    ck_assert_int_eq(size_multiply(SIZE_UNKNOWN, SIZE_OVERFLOW), SIZE_UNKNOWN);
}

static const struct {
    int64_t number;
    const char *count, *bytes;
} WRITTEN[] = {
    {0, "0", "0 B"},
    {999, "999", "999 B"},
    {1023, "1,023", "1023 B"},
    {1536, "1,536", "1.5 KiB"},
    {1048575, "1,048,575", "1.0 MiB"},
    {437885338, "437,885,338", "417.6 MiB"},
    {INT64_MAX, "9,223,372,036,854,775,807", "8.0 EiB"},
    {SIZE_UNKNOWN, "unknown", "unknown"},
    {SIZE_OVERFLOW, "overflow", "overflow"},
};

TEST_ROWS(numbers_are_written_for_people, COUNT_OF(WRITTEN))
{
    ck_assert_str_eq(scratch_printf("%s", COUNT_TEXT(WRITTEN[row].number)), WRITTEN[row].count);
    ck_assert_str_eq(scratch_printf("%s", BYTES_TEXT(WRITTEN[row].number)), WRITTEN[row].bytes);
}

static const struct {
    const char *text;
    int64_t bytes;
} SIZES[] = {
    {"0", 0},
    {"4096", 4096},
    {"12 B", 12},
    {"500 MB", 500000000},
    {" 1.5GiB ", 1610612736},
    {"2kb", 2000},
    {"0.1 KiB", 102},
    {"7.999999999999999999999999 EiB", INT64_MAX},
    {"9223372036854775807", INT64_MAX},
};

TEST_ROWS(sizes_are_read_in_either_kind_of_unit, COUNT_OF(SIZES))
{
    int64_t bytes = -1;
    ck_assert(bytes_parse(str_from(SIZES[row].text), &bytes));
    ck_assert_int_eq(bytes, SIZES[row].bytes);
}

TEST(anything_else_is_no_size)
{
    const char *const texts[] = {"", "MB", "-1", "1e3", "1.", "1.5", "1 M", "1 MBs", "8 EiB", "9223372036854775808"};
    for (size_t index = 0; index < COUNT_OF(texts); index++)
        ck_assert_msg(!bytes_parse(str_from(texts[index]), &(int64_t){0}), "'%s' was read", texts[index]);
}

TEST(a_count_is_digits_alone)
{
    int64_t count = 0;
    ck_assert(str_to_count(STR("009223372036854775807"), &count) && count == INT64_MAX);
    const struct str texts[] = {STR(""), STR("+1"), STR("-0"), STR(" 1"), STR("1\0"), STR("18446744073709551617")};
    for (size_t index = 0; index < COUNT_OF(texts); index++)
        ck_assert_msg(!str_to_count(texts[index], &count), "'%s' was read", texts[index].data);
}
