#include <iconv.h>

#include "base/printable.h"
#include "base/spelling.h"
#include "support/test.h"

static const char *escaped(struct str text)
{
    struct sink sink = {0};
    printable_write(&sink, text);
    const char *result = scratch_text(sink_contents(&sink));
    sink_free(&sink);
    return result;
}

static const struct {
    const char *raw, *shown;
} ESCAPES[] = {
    {"/layer.0/権重 é", "/layer.0/権重 é"}, {"a\nb\tc\r", "a\\nb\\tc\\r"},
    {"\x1b[2J\x7f", "\\x1b[2J\\x7f"},       {"\xc2\x9b", "\\u009b"},
    {"\xff\xc0\x80", "\\xff\\xc0\\x80"},    {"\xed\xa0\x80", "\\xed\\xa0\\x80"},
    {"cut \xe6\xa8", "cut \\xe6\\xa8"},     {"\xe2\x80\xa8\xe2\x80\x8f", "\\u2028\\u200f"},
    {"  ::error::x", "  \\x3a:error::x"},   {"onnx::Add", "onnx::Add"},
    {"x ##[error]", "x ##\\x5berror]"},
};

TEST_ROWS(untrusted_bytes_become_one_harmless_line, COUNT_OF(ESCAPES))
{
    ck_assert_str_eq(escaped(str_from(ESCAPES[row].raw)), ESCAPES[row].shown);
    ck_assert_str_eq(scratch_printf("%s", SHOWN(str_from(ESCAPES[row].raw))), ESCAPES[row].shown);
}

TEST(escaping_twice_changes_nothing_and_a_cut_falls_between_characters)
{
    static const char BYTES[] = "\0\n :#[\\a\xc2\x85\xa0\xe2\x80\x8f\xf0\x9f\xff";
    struct random random = {3};
    for (int trial = 0; trial < 20000; trial++) {
        char raw[12];
        for (size_t at = 0; at < sizeof raw; at++)
            raw[at] = BYTES[random_below(&random, sizeof BYTES - 1)];
        const char *once = escaped((struct str){raw, sizeof raw});
        REQUIRE(strcmp(escaped(str_from(once)), once) == 0, "'%s' changes again", once);
        size_t room = 4 + random_below(&random, 40);
        const char *cut = printable_short((struct str){raw, sizeof raw}, scratch_bytes(room), room);
        bool is_cut = str_ends_with(str_from(cut), "...") && strncmp(cut, once, strlen(cut) - 3) == 0;
        REQUIRE(strlen(once) < room ? strcmp(cut, once) == 0 : is_cut, "'%s' in %zu bytes is '%s'", once, room, cut);
        REQUIRE(strcmp(escaped(str_from(cut)), cut) == 0, "'%s' is cut inside a character", cut);
    }
}

TEST(utf8_is_decoded_as_iconv_does)
{
    iconv_t converter = iconv_open("UTF-32LE", "UTF-8");
    struct random random = {4};
    for (int trial = 0; trial < 300000; trial++) {
        char bytes[4];
        random_fill(&random, bytes, sizeof bytes);
        for (size_t at = random_below(&random, 4); at > 0; at--)
            bytes[at] = (char)(0x80 | (bytes[at] & 0x3f));
        struct str text = {bytes, 1 + random_below(&random, 4)};
        uint32_t expected = 0;
        uint32_t actual = 0;
        size_t left = text.size;
        iconv(converter, &(char *){bytes}, &left, &(char *){(char *)&expected}, &(size_t){sizeof expected});
        size_t size = utf8_decode(text, &actual);
        REQUIRE(size == text.size - left && (!size || actual == expected), "%s", quoted_bytes(bytes, text.size));
    }
    iconv_close(converter);
}

TEST(wide_characters_take_two_columns_and_accents_none)
{
    ck_assert_uint_eq(utf8_width(STR("a権重")), 5);
    ck_assert_uint_eq(utf8_width(STR("e\xcc\x81")), 1);
}

TEST(a_long_error_is_cut_and_keeps_its_status_and_prefix)
{
    oxa_error error;
    error_format(&error, OXA_IO_ERROR, "one\ntwo %5000s", "");
    error_prefix(&error, "gate.yaml:%d: ", 7);
    ck_assert_int_eq(error.status, OXA_IO_ERROR);
    ck_assert(str_starts_with(str_from(error.message), "gate.yaml:7: one\\ntwo"));
    ck_assert(str_ends_with(str_from(error.message), "..."));
}

static const char *nearest(const char *typed)
{
    const char *const words[] = {"float16",      "bfloat16",           "supported", "rank",
                                 "weight_bytes", "onnxruntime-coreml", "ReduceMax"};
    struct spelling spelling = {.typed = str_from(typed)};
    for (size_t index = 0; index < COUNT_OF(words); index++)
        spelling_offer(&spelling, words[index]);
    return spelling.nearest;
}

TEST(a_slip_finds_its_word_and_nonsense_finds_none)
{
    ck_assert_pstr_eq(nearest("flaot16"), "float16");
    ck_assert_pstr_eq(nearest("suported"), "supported");
    ck_assert_pstr_eq(nearest("RANK"), "rank");
    ck_assert_pstr_eq(nearest("weight"), "weight_bytes");
    ck_assert_ptr_null(nearest("banana"));
    ck_assert_ptr_null(nearest(""));
    ck_assert_ptr_null(nearest(scratch_printf("rank%300s", "")));
}

TEST(what_two_names_share_does_not_make_the_rest_near)
{
    ck_assert_ptr_null(nearest("onnxruntime-directml"));
    ck_assert_ptr_null(nearest("ReduceFoo"));
    ck_assert_ptr_null(nearest("height_limit_bytes"));
    ck_assert_ptr_null(nearest("rank_of_every_tensor"));
    ck_assert_ptr_null(nearest("ort"));
    ck_assert_pstr_eq(nearest("onnxruntime-corml"), "onnxruntime-coreml");
    ck_assert_pstr_eq(nearest("onxruntime_coreml"), "onnxruntime-coreml");
    ck_assert_pstr_eq(nearest("coreml"), "onnxruntime-coreml");
    ck_assert_pstr_eq(nearest("ReduceMxa"), "ReduceMax");
    ck_assert_pstr_eq(nearest("max_rank"), "rank");
}

TEST(strings_compare_as_unsigned_bytes_past_a_nul)
{
    ck_assert_int_lt(str_compare(STR("a\0b"), STR("a\0c")), 0);
    ck_assert_int_lt(str_compare(STR("a"), STR("a\0")), 0);
    ck_assert_int_gt(str_compare(STR("\xff"), STR("a")), 0);
    ck_assert_int_eq(str_compare((struct str){0}, STR("")), 0);
    ck_assert(!str_is(STR("a\0"), "a") && str_contains(STR("a\0b"), "b"));
    ck_assert(str_equal(str_trim(STR(" \0a "), " "), STR("\0a")));
}

TEST(splitting_keeps_empty_parts)
{
    const char *parts = "";
    struct str rest = STR(",a,,b,");
    for (struct str part; str_split(&rest, ',', &part);)
        parts = scratch_printf("%s(%s)", parts, scratch_text(part));
    ck_assert_str_eq(parts, "()(a)()(b)()");
}
