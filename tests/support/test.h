/* What a file of C tests includes. Tests register themselves, and each runs in a process of its own.
 *
 *     TEST(a_scalar_has_one_element) { ck_assert_int_eq(...); }
 *     TEST_ROWS(names_are_read, COUNT_OF(ROWS)) { ... ROWS[row] ... }
 */
#pragma once

#include <check.h>

#include "base/str.h"
#include "support/builder.h"
#include "support/random.h"
#include "support/scratch.h"
#include "support/wire.h"

void test_register(const TTest *test, int rows);

#define REGISTERED_TEST(name, rows, index)                                                                             \
    static void name(int);                                                                                             \
    __attribute__((constructor)) static void register_##name(void)                                                     \
    {                                                                                                                  \
        static const TTest test = {#name, name, __FILE__, __LINE__};                                                   \
        test_register(&test, (int)(rows));                                                                             \
    }                                                                                                                  \
    static void name(int(index) __attribute__((unused)))

#define TEST_ROWS(name, rows) REGISTERED_TEST(name, rows, row)
#define TEST(name) REGISTERED_TEST(name, 1, only_row)

/* For hot loops: a ck_assert that holds still costs a system call. */
#define REQUIRE(condition, ...) ((condition) ? (void)0 : (void)ck_abort_msg(__VA_ARGS__))

#define ASSERT_STR(actual, expected) ck_assert_str_eq(scratch_text(actual), expected)
#define ASSERT_CONTAINS(text, part) ck_assert_msg(strstr(text, part), "'%s' lacks '%s'", text, part)
