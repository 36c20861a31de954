#include "policy/yaml/document.h"

#include "support/test.h"

static oxa_error error;

static void free_arena(void *arena)
{
    arena_free(arena);
}

static const struct doc_node *parse_bytes(struct str yaml)
{
    struct arena *arena = scratch_bytes(sizeof *arena);
    scratch_defer(free_arena, arena);
    return document_parse(arena, yaml, "p.yaml", &error);
}

static const struct doc_node *parse(const char *yaml)
{
    const struct doc_node *root = parse_bytes(str_from(yaml));
    ck_assert_msg(root, "%s", error.message);
    return root;
}

static const char *repeated(const char *text, size_t times)
{
    char *all = scratch_bytes(strlen(text) * times + 1);
    for (char *end = all; times > 0; times--)
        end = stpcpy(end, text);
    return all;
}

TEST(a_node_knows_its_line_column_and_keys)
{
    const struct doc_node *list = doc_find(doc_find(parse("# top\na:\n  b: [x, 'y']\n"), "a"), "b");
    ck_assert_int_eq(list->count, 2);
    ASSERT_STR(list->items[1].text, "y");
    ck_assert_int_eq(list->items[1].line, 3);
    ck_assert_int_eq(list->items[1].column, 10);
    ck_assert_str_eq(list->items[1].where, "a.b");
}

TEST(null_is_told_from_nothing_and_from_the_quoted_word)
{
    const struct doc_node *root = parse("a: null\nb:\nc: 'null'\nnull: ~\n");
    ck_assert(doc_find(root, "a")->kind == DOC_NULL && !doc_find(root, "a")->blank);
    ck_assert(doc_find(root, "b")->blank);
    ASSERT_STR(doc_find(root, "c")->text, "null");
    ck_assert(doc_find(root, "null")->kind == DOC_NULL);
}

static const char *const EMPTY[] = {"", "# nothing\n", "---\n", "\xEF\xBB\xBF", "---\n...\n---\n"};

TEST_ROWS(a_file_without_content_is_null, COUNT_OF(EMPTY))
{
    ck_assert(parse(EMPTY[row])->kind == DOC_NULL);
}

TEST(a_merge_adds_the_keys_that_a_map_lacks_from_the_first_source_that_has_them)
{
    const struct doc_node *map =
        doc_find(parse("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {<<: [*a, *b], x: 3}"), "c");
    ck_assert_int_eq(map->count, 3);
    ASSERT_STR(doc_find(map, "x")->text, "3");
    ASSERT_STR(doc_find(map, "y")->text, "1");
    ASSERT_STR(doc_find(map, "z")->text, "2");
}

#define BYTES(literal)                                                                                                 \
    {                                                                                                                  \
        "" literal, sizeof(literal) - 1                                                                                \
    }

/* `k: é😀`, from the Unicode standard's encoding forms. */
static const struct str ENCODED[] = {
    BYTES("\xEF\xBB\xBFk: \xC3\xA9\xF0\x9F\x98\x80\r\n\x1A"),
    BYTES("\xFF\xFEk\0:\0 \0\xE9\0\x3D\xD8\0\xDE\r\0\n\0"),
    BYTES("\xFE\xFF\0k\0:\0 \0\xE9\xD8\x3D\xDE\0"),
    BYTES("k\0:\0 \0\xE9\0\x3D\xD8\0\xDE"),
    BYTES("\0k\0:\0 \0\xE9\xD8\x3D\xDE\0"),
    BYTES("\xFF\xFE\0\0k\0\0\0:\0\0\0 \0\0\0\xE9\0\0\0\0\xF6\x01\0"),
};

TEST_ROWS(every_unicode_encoding_is_read, COUNT_OF(ENCODED))
{
    const struct doc_node *root = parse_bytes(ENCODED[row]);
    ck_assert_msg(root, "%s", error.message);
    ASSERT_STR(doc_find(root, "k")->text, "\xC3\xA9\xF0\x9F\x98\x80");
}

static const struct {
    struct str yaml;
    const char *place, *words;
} FAULTS[] = {
    {BYTES("a: 1\nb: 2\na: 3\n"), "p.yaml:3:1: ", "repeated key 'a'; it first stands at line 1"},
    {BYTES("a: {b: 1, 'b': 2}"), "p.yaml:1:11: ", "repeated key 'b' in a"},
    {BYTES("a: 1\n---\nb: 2\n"), "p.yaml:3:1: ", "second YAML document"},
    {BYTES("a:\n\tb: 1\n"), "p.yaml:2:1: ", "not valid YAML: a tab stands here"},
    {BYTES("a: *.weight\n"), "p.yaml:1:4: ", "in quotes"},
    {BYTES("a: *_bias\n"), "p.yaml:1:4: ", "in quotes"},
    {BYTES("a: &x [*x]\n"), "p.yaml:1:8: ", "no such anchor"},
    {BYTES("a: !mask b\n"), "p.yaml:1:4: ", "as a tag"},
    {BYTES("a: \"models\\old\"\n"), "p.yaml:1:11: ", "unknown escape character"},
    {BYTES("a: \"x\\0y\"\n"), "p.yaml:1:4: ", "NUL"},
    {BYTES("a: [1, 2\nb: 3\n"), "p.yaml:2:2: ", "starts at line 1, column 4"},
    {BYTES("a: b: c\n"), "p.yaml:1:5: ", "not valid YAML"},
    {BYTES("[a]: 1\n"), "p.yaml:1:1: ", "a key must be text"},
    {BYTES("a: {<<: 1}\n"), "p.yaml:1:9: ", "merges a mapping"},
    {BYTES("a:\n\xC2\xA0\xC2\xA0x: 1\n"), "p.yaml:2:1: ", "no-break space"},
    {BYTES("x:\xC2\xA0y\nz: 1\n"), "p.yaml:1:1: ", "no-break space"},
    {BYTES("```yaml\nx: 1\n```\n"), "p.yaml:1:1: ", "not valid YAML"},
    {BYTES("a: 1\r\nb: caf\xE9\r\n"), "p.yaml:2:7: ", "0xE9 is not valid UTF-8"},
    {BYTES("a: 1\nb: \x01\n"), "p.yaml:2:4: ", "control characters"},
    {BYTES("a: 1\nb\0:\0"), "p.yaml:2:2: ", "mixes two encodings"},
    {BYTES("\xFF\xFEx\0\n\0\x3D\xD8x\0"), "p.yaml:2:1: ", "not valid UTF-16"},
    {BYTES("\xFF\xFEx\0y"), "p.yaml:1:2: ", "not valid UTF-16"},
    {BYTES("%TAG ! x\n---\n"), "p.yaml:1:1: ", "%TAG"},
};

TEST_ROWS(a_fault_is_named_at_its_line_and_column, COUNT_OF(FAULTS))
{
    ck_assert_ptr_null(parse_bytes(FAULTS[row].yaml));
    ck_assert_int_eq(error.status, OXA_INVALID_POLICY);
    ASSERT_CONTAINS(error.message, FAULTS[row].place);
    ASSERT_CONTAINS(error.message, FAULTS[row].words);
}

static void assert_past_limit(const char *yaml, const char *words)
{
    ck_assert_ptr_null(parse_bytes(str_from(yaml)));
    ck_assert_int_eq(error.status, OXA_LIMIT_EXCEEDED);
    ASSERT_CONTAINS(error.message, words);
}

TEST(nesting_is_limited_with_or_without_aliases)
{
    const char *deepest = scratch_printf("%s%s", repeated("[", 32), repeated("]", 32));
    ck_assert(parse(deepest)->kind == DOC_LIST);
    assert_past_limit(scratch_printf("[%s]", deepest), "32 levels");
    assert_past_limit(repeated("[", 1000000), "32 levels");
    assert_past_limit(scratch_printf("- &a %s%s\n- [*a]", repeated("[", 31), repeated("]", 31)), "32 levels");
}

TEST(aliases_cannot_multiply_values_or_text)
{
    const char *yaml = "- &n0 [x, x]\n";
    for (int i = 1; i < 25; i++)
        yaml = scratch_printf("%s- &n%d [*n%d, *n%d]\n", yaml, i, i - 1, i - 1);
    assert_past_limit(yaml, "aliases repeat");
    assert_past_limit(scratch_printf("[&a %s%s]", repeated("x", 100000), repeated(", *a", 400)), "aliases repeat");
}

TEST(a_file_is_limited_in_size)
{
    assert_past_limit(repeated("#", DOCUMENT_MAX_BYTES + 1), "4.0 MiB");
}

static const struct {
    const char *text;
    int32_t date;
} DATES[] = {{"2027-06-30", 20270630}, {"2028-02-29", 20280229}, {"2000-02-29", 20000229}, {"2027-02-29", 0},
             {"2100-02-29", 0},        {"2027-06-31", 0},        {"2027-13-01", 0},        {"2027-00-10", 0},
             {"2027-6-30", 0},         {"30/06/2027", 0},        {"2027-06-00", 0},        {"[2027-06-30]", 0}};

TEST_ROWS(only_days_of_the_calendar_are_dates, COUNT_OF(DATES))
{
    int32_t date = 0;
    ck_assert_int_eq(doc_read_date(parse(DATES[row].text), &date, &error) ? date : 0, DATES[row].date);
}
