#include "analysis/values/lanes.h"
#include "support/test.h"

enum {
    LONGEST = 300,
    ALIGNMENTS = 32,
    LONG_RUN = 40000 /* several times what a counter of one byte can count */
};

/* Runs of equal and extreme bytes, so that wide lanes too are often zero, alike or at an end of their range. */
static uint8_t *varied_bytes(struct random *random, size_t size)
{
    static const uint8_t COMMON[] = {0, 0, 0, 0xff, 0x80, 0x7f, 1};
    uint8_t *bytes = scratch_bytes(size);
    for (size_t at = 0; at < size;) {
        uint64_t choice = random_below(random, 2 * COUNT_OF(COMMON));
        for (uint64_t run = 1 + random_below(random, 12); run && at < size; run--)
            bytes[at++] = choice < COUNT_OF(COMMON) ? COMMON[choice] : (uint8_t)random_next(random);
    }
    return bytes;
}

static uint64_t random_lane(struct random *random, size_t width)
{
    return (random_next(random) & lane_ones(width)) >> random_below(random, 8 * width);
}

static void expect_agreement(struct random *random, size_t width, const uint8_t *bytes, size_t size)
{
    uint64_t top = lane_top_bit(width);
    uint64_t tiny = random_lane(random, width) >> 1;
    struct lane_format formats[] = {{width, 0, top - 1, top - 1, tiny},
                                    {width, 0, 0, lane_ones(width), tiny},
                                    {width, top, 0, lane_ones(width), tiny}};
    const struct lane_format *format = &formats[random_below(random, COUNT_OF(formats))];
    struct window window = {format->magnitude, random_lane(random, width), random_lane(random, width)};
    struct lane_loops portable = lane_loops_portable();
    struct lane_loops fastest = lane_loops_fastest();
    for (int skips = 0; skips < 2; skips++) {
        struct survey a = portable.survey(format, bytes, size, skips ? &window : NULL);
        struct survey b = fastest.survey(format, bytes, size, skips ? &window : NULL);
        REQUIRE(a.min_key == b.min_key && a.max_key == b.max_key && a.bits == b.bits && a.zero == b.zero &&
                    a.tiny == b.tiny,
                "surveys of %zu bytes differ", size);
    }
    REQUIRE(portable.count(width, bytes, size, &window) == fastest.count(width, bytes, size, &window),
            "counts of %zu bytes differ", size);
    REQUIRE(portable.find(width, bytes, size, &window) == fastest.find(width, bytes, size, &window),
            "searches of %zu bytes differ", size);
}

TEST_ROWS(the_loops_agree_at_every_length_and_alignment, 4)
{
    size_t width = (size_t)1 << row;
    struct random random = {width};
    for (size_t lanes = 0; lanes <= LONGEST; lanes++) {
        for (size_t alignment = 0; alignment < ALIGNMENTS; alignment++) {
            /* The bytes end where their allocation does, so a sanitizer sees any read past them. */
            const uint8_t *bytes = varied_bytes(&random, alignment + lanes * width + (lanes == 0));
            expect_agreement(&random, width, bytes + alignment, lanes * width);
        }
    }
}

TEST_ROWS(the_loops_agree_on_long_runs, 4)
{
    size_t width = (size_t)1 << row;
    struct random random = {width};
    uint8_t *same = scratch_bytes(LONG_RUN);
    for (int turn = 0; turn < 40; turn++) {
        memset(same, turn % 2 ? 0 : 0x7f, LONG_RUN);
        expect_agreement(&random, width, same, LONG_RUN);
        expect_agreement(&random, width, varied_bytes(&random, LONG_RUN), LONG_RUN - (size_t)turn * width);
    }
}

#if defined(__x86_64__)
TEST(vector_loops_are_chosen_exactly_where_the_processor_has_them)
{
    ck_assert((lane_loops_fastest().survey != lane_loops_portable().survey) == (__builtin_cpu_supports("avx2") != 0));
}
#endif
