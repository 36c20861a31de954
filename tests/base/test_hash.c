#include "base/intern.h"
#include "support/test.h"

/* CPython 3.11's hash(bytes(range(size))), with the keys that PYTHONHASHSEED=0 and 42 give it. */
static const struct {
    struct hash_key key;
    size_t size;
    uint64_t hash;
} CPYTHON[] = {
    {{0x0, 0x0}, 1, 0x68a914128e01e473},
    {{0x0, 0x0}, 7, 0x2f098ab0c751325a},
    {{0x0, 0x0}, 8, 0xead411e67ebe2eea},
    {{0x0, 0x0}, 9, 0x75927f9d95124362},
    {{0x0, 0x0}, 15, 0xf30eb725bb91c9ea},
    {{0x0, 0x0}, 16, 0x8972188433a5c5b7},
    {{0x0, 0x0}, 17, 0x4883c49a2c009c1d},
    {{0x0, 0x0}, 63, 0x385d3e39e5f37359},
    {{0x0, 0x0}, 255, 0x5dc1f93ea135eb43},
    {{0x0, 0x0}, 256, 0x31ae646afba70308},
    {{0xdc504fd368cd90af, 0xb920bb9ffe99e9c1}, 1, 0xce880c366bcf3489},
    {{0xdc504fd368cd90af, 0xb920bb9ffe99e9c1}, 7, 0xce280fabc397fbda},
    {{0xdc504fd368cd90af, 0xb920bb9ffe99e9c1}, 8, 0x60866c3c108c6afb},
    {{0xdc504fd368cd90af, 0xb920bb9ffe99e9c1}, 9, 0x68814005f7469e03},
    {{0xdc504fd368cd90af, 0xb920bb9ffe99e9c1}, 15, 0x94ace24d68c18cf8},
    {{0xdc504fd368cd90af, 0xb920bb9ffe99e9c1}, 16, 0x339176f3ac59ce05},
    {{0xdc504fd368cd90af, 0xb920bb9ffe99e9c1}, 17, 0xed2706b414c296f1},
    {{0xdc504fd368cd90af, 0xb920bb9ffe99e9c1}, 63, 0x06e24d6f0d014c37},
    {{0xdc504fd368cd90af, 0xb920bb9ffe99e9c1}, 255, 0xd02008474fae02c8},
    {{0xdc504fd368cd90af, 0xb920bb9ffe99e9c1}, 256, 0x0d0624090d255259},
};

TEST_ROWS(the_hash_is_siphash_1_3_at_any_alignment, COUNT_OF(CPYTHON))
{
    for (size_t shift = 0; shift < 8; shift++) {
        char *bytes = (char *)scratch_bytes(shift + CPYTHON[row].size) + shift;
        for (size_t at = 0; at < CPYTHON[row].size; at++)
            bytes[at] = (char)at;
        ck_assert_uint_eq(hash_bytes(CPYTHON[row].key, (struct str){bytes, CPYTHON[row].size}), CPYTHON[row].hash);
    }
}

TEST(two_tables_have_different_keys)
{
    struct interner first = {0};
    struct interner second = {0};
    intern(&first, STR("a"));
    intern(&second, STR("a"));
    ck_assert_uint_ne(first.hash_key.low, second.hash_key.low);
    interner_free(&first);
    interner_free(&second);
}

TEST(keys_are_numbered_in_order_of_arrival_and_never_move)
{
    struct interner interner = {0};
    ck_assert_uint_eq(intern_find(&interner, STR("first")), NO_INDEX);
    ck_assert_uint_eq(intern(&interner, STR("first")), 0);
    const char *first = interner.keys.items[0].data;
    for (uint32_t number = 1; number < 50000; number++)
        REQUIRE(intern(&interner, BYTES_OF(number)) == number, "%u is not new", number);
    for (uint32_t number = 1; number < 50000; number++)
        REQUIRE(intern(&interner, BYTES_OF(number)) == number && intern_find(&interner, BYTES_OF(number)) == number,
                "%u is lost", number);
    ck_assert_uint_eq(intern_find(&interner, STR("second")), NO_INDEX);
    ck_assert_ptr_eq(interner.keys.items[0].data, first);
    ck_assert_str_eq(first, "first");
    interner_free(&interner);
}

TEST(keys_that_differ_after_a_nul_are_distinct)
{
    struct interner interner = {0};
    const struct str keys[] = {STR(""), STR("\0"), STR("a"), STR("a\0"), STR("a\0b"), STR("a\0c")};
    for (uint32_t id = 0; id < COUNT_OF(keys); id++)
        ck_assert_uint_eq(intern(&interner, keys[id]), id);
    interner_free(&interner);
}
