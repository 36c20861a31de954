#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "support/test.h"

static int failure_to_open(const char *path)
{
    struct os_status status;
    int descriptor = file_open_regular(path, &status);
    return descriptor < 0 ? errno : close(descriptor);
}

TEST(only_regular_files_are_opened_through_links_or_not)
{
    ck_assert_int_eq(chdir(scratch_folder()), 0);
    scratch_file("plain", STR("x"));
    ck_assert(mkfifo("pipe", 0600) == 0 && symlink("pipe", "to-pipe") == 0 && symlink("plain", "to-plain") == 0);
    ck_assert_int_eq(failure_to_open("plain"), 0);
    ck_assert_int_eq(failure_to_open("to-plain"), 0);
    ck_assert_int_eq(failure_to_open("pipe"), ENXIO);
    ck_assert_int_eq(failure_to_open("to-pipe"), ENXIO);
    ck_assert_int_eq(failure_to_open("."), EISDIR);
    ck_assert_int_eq(failure_to_open("absent"), ENOENT);
}

TEST(a_read_stops_at_the_end_of_the_file)
{
    struct os_status status;
    char bytes[8] = "";
    int descriptor = file_open_regular(scratch_file("f", STR("abcde")), &status);
    ck_assert_int_eq(file_read_at(descriptor, bytes, sizeof bytes, 3), 2);
    ck_assert_str_eq(bytes, "de");
    ck_assert_int_eq(file_read_at(descriptor, bytes, sizeof bytes, INT64_C(1) << 40), 0);
    close(descriptor);
    ck_assert_int_eq(file_read_at(descriptor, bytes, sizeof bytes, 0), -1);
}

TEST(the_limit_on_a_whole_file_is_inclusive)
{
    struct arena arena = {0};
    struct str bytes;
    oxa_error error;
    const char *path = scratch_file("five", STR("ab\0de"));
    ck_assert(file_read_all(&arena, path, 5, &bytes, &error) && str_equal(bytes, STR("ab\0de")));
    ck_assert(!file_read_all(&arena, path, 4, &bytes, &error));
    ck_assert_int_eq(error.status, OXA_LIMIT_EXCEEDED);
    ASSERT_CONTAINS(error.message, path);
    arena_free(&arena);
}
