/* The scan's shortcuts, against asking about each element in turn. */
#include <math.h>

#include "analysis/values/stats.h"
#include "support/test.h"

static bool is_less(struct number a, struct number b)
{
    if (a.kind == NUMBER_INT)
        return a.as_int < b.as_int;
    return a.kind == NUMBER_UINT ? a.as_uint < b.as_uint : a.real < b.real;
}

static void widen_range(struct scan *scan, struct number number)
{
    if (!isfinite(number_to_double(number)))
        return;
    if (!scan->has_range || is_less(number, scan->min))
        scan->min = number;
    if (!scan->has_range || is_less(scan->max, number))
        scan->max = number;
    scan->has_range = true;
}

static struct scan scan_one_by_one(const struct scan_plan *plan, const uint8_t *bytes, size_t elements)
{
    struct scan scan = {.lossless_dtypes = plan->lossless_dtypes};
    for (size_t index = 0; index < elements; index++) {
        struct number number = dtype_decode(plan->dtype, bytes, index);
        double real = number_to_double(number);
        double imaginary = number.kind == NUMBER_COMPLEX ? number.imaginary : 0;
        scan.counts.nan += isnan(real) || isnan(imaginary);
        scan.counts.inf += isinf(real) || isinf(imaginary);
        scan.counts.zero += real == 0 && imaginary == 0;
        scan.counts.overflow += dtype_fate(plan->to, number) == FATE_OVERFLOW;
        scan.counts.underflow += dtype_fate(plan->to, number) == FATE_UNDERFLOW;
        widen_range(&scan, number);
        if (number.kind == NUMBER_COMPLEX)
            widen_range(&scan, REAL_NUMBER(imaginary));
        FOR_DTYPES (candidate) {
            if (dtype_in(scan.lossless_dtypes, candidate) && !dtype_holds_number(candidate, number))
                scan.lossless_dtypes &= ~dtype_bit(candidate);
        }
    }
    return scan;
}

static void expect_plain_results(const struct scan_plan *plan, const uint8_t *bytes, size_t elements)
{
    struct scan expected = scan_one_by_one(plan, bytes, elements);
    struct lane_loops both[] = {lane_loops_portable(), lane_loops_fastest()};
    for (size_t index = 0; index < COUNT_OF(both); index++) {
        struct value_stats stats = stats_empty(plan);
        struct scan scan = {0};
        stats_add(&stats, plan, &both[index], bytes, elements);
        stats_conclude(&stats, plan, &scan);
        const char *wrong = NULL;
        if (memcmp(&scan.counts, &expected.counts, sizeof scan.counts) != 0)
            wrong = "counts";
        else if (scan.lossless_dtypes != expected.lossless_dtypes)
            wrong = "holders";
        else if (scan.has_range != expected.has_range || is_less(scan.min, expected.min) ||
                 is_less(expected.min, scan.min) || is_less(scan.max, expected.max) || is_less(expected.max, scan.max))
            wrong = "ends";
        REQUIRE(!wrong, "the %s of %zu %s as %s", wrong, elements, DTYPE_TEXT(plan->dtype), DTYPE_TEXT(plan->to));
    }
}

static oxa_dtype random_dtype(struct random *random)
{
    oxa_dtype dtype = 1 + (oxa_dtype)random_below(random, DTYPE_COUNT - 1);
    return dtype == OXA_STRING ? OXA_FLOAT16 : dtype;
}

static struct number random_value(struct random *random, oxa_dtype dtype)
{
    uint8_t bytes[ENCODED_MAX_BYTES];
    random_fill(random, bytes, sizeof bytes);
    struct number special[] = {REAL_NUMBER(0), REAL_NUMBER(-0.0), REAL_NUMBER(INFINITY), dtype_lowest(dtype),
                               dtype_highest(dtype)};
    uint64_t choice = random_below(random, 60);
    return choice < COUNT_OF(special) ? special[choice] : dtype_decode(dtype, bytes, 0);
}

/* Values of another dtype as far as `dtype` takes them, so that something narrower often holds nearly all. */
static uint8_t *random_payload(struct random *random, oxa_dtype dtype, oxa_dtype origin, size_t elements)
{
    size_t bits = (size_t)dtype_info(dtype)->bits;
    size_t size = (elements * bits + 7) / 8;
    uint8_t *bytes = scratch_bytes(size + (size == 0));
    for (size_t index = 0; index < elements; index++) {
        uint8_t one[ENCODED_MAX_BYTES] = {0};
        oxa_error error;
        if (!dtype_encode(dtype, random_value(random, origin), false, one, &error))
            one[0] = 1;
        for (size_t byte = 0; byte < (bits + 7) / 8; byte++)
            bytes[index * bits / 8 + byte] |= (uint8_t)(one[byte] << (index * bits % 8));
        if (bits < 8 && index * bits % 8 + bits > 8)
            bytes[index * bits / 8 + 1] |= (uint8_t)(one[0] >> (8 - index * bits % 8));
    }
    if (size && random_below(random, 2))
        bytes[random_below(random, size)] ^= (uint8_t)(1 << random_below(random, 8));
    return bytes;
}

TEST_ROWS(every_dtype_as_every_other_gives_the_plain_results, DTYPE_COUNT)
{
    struct random random = {(uint64_t)row};
    for (oxa_dtype to = OXA_UNDEFINED; to < DTYPE_COUNT && dtype_has_numbers(row); to++) {
        struct scan_plan plan;
        plan_make(&plan, row, to);
        for (int turn = 0; turn < 60; turn++) {
            size_t elements = random_below(&random, turn % 2 ? 6 : 80);
            oxa_dtype origin = turn % 3 || !dtype_has_numbers(to) ? random_dtype(&random) : to;
            expect_plain_results(&plan, random_payload(&random, row, origin, elements), elements);
        }
    }
}

TEST_ROWS(payloads_of_several_blocks_give_the_plain_results, DTYPE_COUNT)
{
    struct random random = {(uint64_t)row};
    for (int turn = 0; turn < 2 && dtype_has_numbers(row); turn++) {
        struct scan_plan plan;
        plan_make(&plan, row, random_dtype(&random));
        size_t elements = 17000 + random_below(&random, 100);
        expect_plain_results(&plan, random_payload(&random, row, turn ? row : plan.to, elements), elements);
    }
}

/* Mostly subnormals of the holder, with one bit too many in the last value of every other payload. */
TEST_ROWS(many_small_values_give_the_plain_results, DTYPE_COUNT)
{
    struct random random = {(uint64_t)row};
    FOR_DTYPES (dtype) {
        const struct dtype_info *candidate = dtype_info(row);
        size_t width = (size_t)dtype_info(dtype)->bits / 8;
        if (candidate->kind != KIND_FLOAT || dtype_info(dtype)->kind != KIND_FLOAT || width == 0)
            continue;
        struct scan_plan plan;
        plan_make(&plan, dtype, row);
        for (int turn = 0; turn < 20; turn++) {
            uint8_t bytes[200 * sizeof(double)];
            oxa_error error;
            for (size_t index = 0; index < 200; index++) {
                double value =
                    dtype_decode_bits(row, random_below(&random, UINT64_C(2) << candidate->mantissa_bits)).real;
                value = index == 199 && turn % 2 ? value / 2 : value;
                REQUIRE(
                    dtype_encode(dtype, REAL_NUMBER(index % 3 ? value : -value), true, bytes + index * width, &error),
                    "%s", error.message);
            }
            expect_plain_results(&plan, bytes, 200);
        }
    }
}

TEST(overflow_and_underflow_begin_exactly_where_float16_rounds_to_infinity_and_zero)
{
    const float values[] = {65520, -65520, 0x1.ffdffep15F, 0x1p-25F, 0x1.000002p-25F, INFINITY, 0};
    uint8_t bytes[sizeof values];
    oxa_error error;
    for (size_t index = 0; index < COUNT_OF(values); index++)
        ck_assert(dtype_encode(OXA_FLOAT32, REAL_NUMBER(values[index]), false, bytes + 4 * index, &error));
    struct scan_plan plan;
    plan_make(&plan, OXA_FLOAT32, OXA_FLOAT16);
    struct value_stats stats = stats_empty(&plan);
    struct lane_loops loops = lane_loops_fastest();
    stats_add(&stats, &plan, &loops, bytes, COUNT_OF(values));
    ck_assert_int_eq(stats.counts.overflow, 2);
    ck_assert_int_eq(stats.counts.underflow, 1);
    ck_assert_int_eq(stats.counts.inf, 1);
}
