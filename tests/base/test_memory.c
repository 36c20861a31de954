#include <errno.h>
#include <stdalign.h>

#include "base/arena.h"
#include "base/memory.h"
#include "base/sink.h"
#include "support/test.h"

TEST(arena_items_are_zeroed_aligned_and_apart_even_after_a_reset)
{
    struct random random = {5};
    struct arena arena = {0};
    for (int round = 0; round < 2; round++) {
        struct str blocks[300];
        for (size_t index = 0; index < COUNT_OF(blocks); index++) {
            size_t size = random_below(&random, index % 100 == 99 ? 3000000 : 300);
            arena_copy(&arena, STR("odd"));
            char *bytes = arena_array(&arena, size, 1);
            REQUIRE(bytes && (uintptr_t)bytes % alignof(max_align_t) == 0, "block %zu is misaligned", index);
            REQUIRE(memcmp(bytes, scratch_bytes(size), size) == 0, "block %zu is not zeroed", index);
            blocks[index] = (struct str){memset(bytes, (char)index, size), size};
        }
        for (size_t index = 0; index < COUNT_OF(blocks); index++)
            for (size_t at = 0; at < blocks[index].size; at++)
                REQUIRE(blocks[index].data[at] == (char)index, "block %zu was overwritten", index);
        arena_reset(&arena);
        ck_assert_uint_eq(arena.total, 0);
    }
    arena_free(&arena);
}

TEST(an_array_whose_size_wraps_fails_and_the_failure_stays)
{
    struct arena arena = {0};
    ck_assert_ptr_null(arena_array(&arena, SIZE_MAX / 4 + 2, 4));
    ck_assert_str_eq(arena_printf(&arena, "%d", 7), "7");
    ck_assert(arena.failed);
    arena_free(&arena);
}

TEST(an_array_of_any_size_is_zeroed_and_one_whose_size_wraps_is_refused)
{
    for (size_t size = 0; size < 3000000; size = size * 3 + 1) {
        char *bytes = ARRAY_NEW(char, size);
        REQUIRE(bytes && memcmp(bytes, scratch_bytes(size), size) == 0, "%zu bytes are not zeroed", size);
        free(memset(bytes, 1, size));
    }
    ck_assert_ptr_null(array_new(SIZE_MAX / 4 + (1 << 20), 4));
}

TEST(a_copy_of_an_absent_string_is_absent)
{
    struct arena arena = {0};
    ck_assert_ptr_null(arena_copy(&arena, (struct str){0}).data);
    ck_assert_str_eq(arena_copy(&arena, STR("")).data, "");
    arena_free(&arena);
}

TEST(a_vector_keeps_its_items_as_it_grows_and_refuses_to_outgrow_its_indices)
{
    VEC(uint32_t) numbers = {0};
    for (uint32_t number = 0; number < 1000000; number++)
        REQUIRE(VEC_PUSH(&numbers, number * 3), "out of memory");
    ck_assert(!vec_grow(&numbers.items, &numbers.capacity, NO_INDEX, sizeof(uint32_t)));
    ck_assert(!vec_grow(&numbers.items, &numbers.capacity, 2000000, SIZE_MAX / 2));
    for (uint32_t number = 0; number < numbers.count; number++)
        REQUIRE(numbers.items[number] == number * 3, "item %u changed", number);
    VEC_FREE(&numbers);
}

static int gather(void *context, const char *bytes, size_t size)
{
    sink_put(context, (struct str){bytes, size});
    return 0;
}

TEST(a_sink_passes_on_every_byte_in_order)
{
    struct random random = {6};
    struct sink gathered = {0};
    struct sink sink = {.write = gather, .context = &gathered};
    struct str expected[400];
    for (int index = 0; index < (int)COUNT_OF(expected); index++) {
        int width = (int)random_below(&random, index % 50 ? 600 : 100000);
        expected[index] = str_from(scratch_printf("%*d", width, index));
        if (index % 3)
            sink_printf(&sink, "%*d", width, index);
        else
            sink_put(&sink, expected[index]);
    }
    ck_assert(sink_flush(&sink, &(oxa_error){0}));
    ck_assert(str_equal(sink_contents(&gathered), pieces_join(expected, COUNT_OF(expected))));
    sink_free(&sink);
    sink_free(&gathered);
}

static int refuse(void *context, const char *bytes, size_t size)
{
    (void)bytes, (void)size;
    ++*(int *)context;
    return ENOSPC;
}

TEST(the_first_failed_write_is_the_last_and_is_reported)
{
    int calls = 0;
    oxa_error error;
    struct sink sink = {.write = refuse, .context = &calls};
    sink_repeat(&sink, "0123456789", 100000);
    ck_assert(!sink_flush(&sink, &error));
    ck_assert_int_eq(calls, 1);
    ck_assert_int_eq(error.status, OXA_IO_ERROR);
    ASSERT_CONTAINS(error.message, "No space left");
    sink_free(&sink);
}
