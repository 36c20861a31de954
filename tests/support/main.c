/* Runs the registered tests; CK_RUN_CASE=NAME picks one, and CK_FORK=no suits a debugger. */
#include <stdio.h>
#include <stdlib.h>

#include "support/test.h"

enum {
    HANG_SECONDS = 120
};

static Suite *suite;

void test_register(const TTest *test, int rows)
{
    if (!suite)
        suite = suite_create(test->file);
    TCase *one = tcase_create(test->name);
    tcase_set_timeout(one, HANG_SECONDS);
    tcase_add_checked_fixture(one, NULL, scratch_release);
    tcase_add_loop_test(one, test, 0, rows);
    suite_add_tcase(suite, one);
}

int main(void)
{
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int run = srunner_ntests_run(runner);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    printf("%d passed, %d failed\n", run - failed, failed);
    return run > 0 && failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
