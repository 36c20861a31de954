#include <fnmatch.h>

#include "base/glob.h"
#include "support/test.h"

static void join_at_random(char *text, struct random *random, const char *const *pieces, size_t count)
{
    *text = '\0';
    for (uint64_t left = random_below(random, 7); left > 0; left--)
        text = stpcpy(text, pieces[random_below(random, count)]);
}

static void compare_with_fnmatch(bool (*match)(struct str, struct str), int flags)
{
    const char *const pattern_pieces[] = {"a", "b", "/", "*", "*", "?", "[ab]", "[!a]", "[a-c]", "[]a]", "\\*", "[a-]"};
    const char *const name_pieces[] = {"a", "a", "b", "c", "/", "*", "]", "-"};
    struct random random = {2};
    for (int trial = 0; trial < 300000; trial++) {
        char pattern[64];
        char name[64];
        join_at_random(pattern, &random, pattern_pieces, COUNT_OF(pattern_pieces));
        join_at_random(name, &random, name_pieces, COUNT_OF(name_pieces));
        if (flags == FNM_PATHNAME && strstr(pattern, "**"))
            continue;
        REQUIRE(match(str_from(pattern), str_from(name)) == (fnmatch(pattern, name, flags) == 0), "'%s' on '%s'",
                pattern, name);
    }
}

TEST(names_match_as_in_the_c_library)
{
    compare_with_fnmatch(glob_match_name, 0);
}

TEST(paths_match_as_in_the_c_library)
{
    compare_with_fnmatch(glob_match_path, FNM_PATHNAME);
}

static const struct {
    const char *pattern, *path;
    bool matches;
} PATHS[] = {
    {"nlp/**", "nlp/a/b.onnx", true},  {"nlp/**", "nlp2/b.onnx", false},
    {"**/b.onnx", "b.onnx", true},     {"**/b.onnx", "x/y/b.onnx", true},
    {"**/b.onnx", "x/ab.onnx", false}, {"a/**/b/**/c", "a/b/x/b/c", true},
    {"a/**/b", "a/b/c", false},        {"a**", "ab/c", false},
};

TEST_ROWS(two_stars_stand_for_any_number_of_folders, COUNT_OF(PATHS))
{
    ck_assert_int_eq(glob_match_path(str_from(PATHS[row].pattern), str_from(PATHS[row].path)), PATHS[row].matches);
}

TEST(a_question_mark_is_one_character_of_any_size)
{
    ck_assert(glob_match_name(STR("w?"), STR("w権")));
    ck_assert(!glob_match_name(STR("w???"), STR("w権")));
    ck_assert(glob_match_name(STR("??[α-ω]"), STR("\0\xffλ")));
}

TEST(an_unclosed_bracket_is_itself)
{
    ck_assert(glob_match_name(STR("x[0"), STR("x[0")));
    ck_assert(!glob_match_name(STR("x[0"), STR("x0")));
}

TEST(many_stars_do_not_backtrack_exponentially)
{
    struct str name = {memset(scratch_bytes(5000), 'a', 5000), 5000};
    ck_assert(!glob_match_name(STR("*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*b"), name));
}
