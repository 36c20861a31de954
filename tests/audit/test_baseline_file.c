#include "audit/baseline/baseline.h"

#include "support/test.h"

static oxa_error error;

/* The file as it is written again, or NULL if it is refused. */
static const char *rewritten(struct str bytes)
{
    struct baseline baseline = {.folder = "/"};
    struct sink sink = {0};
    bool ok = baseline_parse(&baseline, bytes, "b.json", &error);
    baseline_write(&baseline, &sink);
    const char *text = ok ? scratch_text(sink_contents(&sink)) : NULL;
    sink_free(&sink);
    baseline_free(&baseline);
    return text;
}

#define ENTRY(model, more)                                                                                             \
    "{\"model\": \"" model "\", \"target\": \"t\", \"rule\": \"r\", \"severity\": \"note\"" more "}"
#define FILE_OF(entries) "{\n  \"version\": 1,\n  \"entries\": [\n    " entries "\n  ]\n}\n"

TEST(the_version_1_sample_is_written_back_unchanged)
{
    struct str sample = scratch_read(testdata_path("formats/baseline-v1.json"));
    ck_assert_pstr_eq(rewritten(sample), scratch_text(sample));
}

TEST(every_cut_is_refused)
{
    struct str sample = str_trim(scratch_read(testdata_path("formats/baseline-v1.json")), "\n");
    for (size_t size = 0; size < sample.size; size++)
        REQUIRE(!rewritten((struct str){sample.data, size}), "%zu bytes were taken", size);
}

static const char *const SAME[] = {
    FILE_OF(ENTRY("b", "") ",\r\n" ENTRY("a", ", \"figure\": 4096") ","),
    FILE_OF(ENTRY("a", ", \"figure\": 4096.0, \"later\": [1], \"op\": null") "\n" ENTRY("b", "")),
    FILE_OF(ENTRY("a", ", \"figure\": 5000") ENTRY("a", ", \"figure\": 4096, \"count\": 2") ENTRY("b", "")),
    "\xEF\xBB\xBF{\"later\":{},\"entries\":[" ENTRY("a", ", \"figure\": 4096") "," ENTRY("b", "") "],\"version\":1}",
};

TEST_ROWS(editing_merging_and_reformatting_keep_the_meaning, COUNT_OF(SAME))
{
    ck_assert_pstr_eq(rewritten(str_from(SAME[row])),
                      FILE_OF(ENTRY("a", ", \"figure\": 4096") ",\n    " ENTRY("b", "")));
}

static const struct {
    const char *text, *message;
} FAULTS[] = {
    {"", "b.json:1:1: this is not a baseline"},
    {"{\"schema\": 1, \"models\": [], \"findings\": []}", "this is not a baseline"},
    {"{\"entries\": []}", "this is not a baseline"},
    {"{\"version\": 2, \"entries\": []}", "b.json:1:13: this release reads only version 1"},
    {"{\"version\": \"1\", \"entries\": []}", "version must be 1"},
    {"{\"version\": 1, \"entries\": {}}", "must be a list"},
    {FILE_OF("") "{}", "text follows its end"},
    {FILE_OF("\n<<<<<<< HEAD"), "b.json:5:1: the baseline has a merge conflict"},
    {FILE_OF("{\"model\": \"a\"}"), "b.json:4:5: an entry of the baseline needs 'model', 'target' and 'rule'"},
    {FILE_OF("{\"model\": \"a\", \"target\": \"t\", \"rule\": \"r\"}"), "needs a 'severity'"},
    {FILE_OF(ENTRY("a", ", \"tensor\": 3")), "not a string"},
    {FILE_OF(ENTRY("a", ", \"figure\": -1")), "'figure' must be a whole number"},
    {FILE_OF(ENTRY("a", ", \"figure\": 1.5")), "'figure' must be a whole number"},
    {FILE_OF(ENTRY("a", ", \"count\": 0")), "'count' must be a whole number"},
    {FILE_OF(ENTRY("a", ", \"model\": \"b\"")), "duplicate"},
};

TEST_ROWS(a_fault_is_refused_with_its_place, COUNT_OF(FAULTS))
{
    ck_assert_ptr_null(rewritten(str_from(FAULTS[row].text)));
    ck_assert_int_eq(error.status, OXA_INVALID_POLICY);
    ASSERT_CONTAINS(error.message, FAULTS[row].message);
}

TEST(an_entry_is_limited_in_size)
{
    ck_assert_ptr_null(rewritten(str_from(scratch_printf(FILE_OF(ENTRY("%01048576d", "")), 0))));
    ASSERT_CONTAINS(error.message, "longer than 1 MiB");
}
