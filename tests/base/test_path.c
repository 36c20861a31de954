/* Expected values are those of Python's posixpath. */
#include "base/path.h"
#include "support/test.h"

static const struct {
    const char *base, *path, *absolute, *relative;
} PATHS[] = {
    {"/a/b", "c", "/a/b/c", "c"},           {"/a/b", ".", "/a/b", "."},
    {"/a/b", "./c//d/", "/a/b/c/d", "c/d"}, {"/a/b", "..", "/a", ".."},
    {"/a/b", "../bc", "/a/bc", "../bc"},    {"/a/b", "../../../..", "/", "../.."},
    {"/a/b", "/x/../y", "/y", "../../y"},   {"/", "a..b/...", "/a..b/...", "a..b/..."},
};

TEST_ROWS(paths_go_from_relative_to_absolute_and_back, COUNT_OF(PATHS))
{
    struct arena arena = {0};
    ck_assert_str_eq(path_absolute(&arena, PATHS[row].base, PATHS[row].path), PATHS[row].absolute);
    ck_assert_str_eq(path_relative(&arena, PATHS[row].base, PATHS[row].absolute), PATHS[row].relative);
    arena_free(&arena);
}

TEST(paths_split_and_join)
{
    struct arena arena = {0};
    ck_assert_str_eq(path_folder(&arena, "a/b/c"), "a/b");
    ck_assert_str_eq(path_folder(&arena, "c"), ".");
    ck_assert_str_eq(path_folder(&arena, "/c"), "/");
    ck_assert_str_eq(path_join(&arena, "a", "b"), "a/b");
    ck_assert_str_eq(path_join(&arena, "/", "b"), "/b");
    ck_assert_str_eq(path_join(&arena, ".", "b"), "b");
    ck_assert_str_eq(path_join(&arena, "a", "/b"), "/b");
    arena_free(&arena);
}

TEST(a_sibling_with_a_longer_name_is_not_within)
{
    ck_assert(path_is_within("/a/b", "/a/b") && path_is_within("/a/b", "/a/b/c") && path_is_within("/", "/a"));
    ck_assert(!path_is_within("/a/b", "/a/bc") && !path_is_within("/a/b", "/a"));
}

TEST(the_empty_result_of_a_failed_allocation_is_passed_on)
{
    struct arena arena = {0};
    ck_assert_str_eq(path_relative(&arena, "/a", scratch_text(STR(""))), "");
    arena_free(&arena);
}
