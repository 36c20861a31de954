#include "analysis/values/digest.h"

#include <math.h>

enum {
    /* Most blocks take one pass. Any more find the block in the first-level cache. */
    BLOCK_BYTES = 16384
};

struct block {
    const struct plan *plan;
    const struct lane_loops *loops;
    const uint8_t *bytes;
    size_t size;
    struct survey survey; /* its keys and bits are those of the finite lanes */
    struct counts counts;
};

struct digest digest_empty(const struct plan *plan)
{
    return (struct digest){.min_key = INT64_MAX, .max_key = INT64_MIN, .holders = plan->holders};
}

void digest_merge(struct digest *digest, const struct digest *other)
{
    digest->counts.nan += other->counts.nan;
    digest->counts.inf += other->counts.inf;
    digest->counts.zero += other->counts.zero;
    digest->counts.overflow += other->counts.overflow;
    digest->counts.underflow += other->counts.underflow;
    digest->holders &= other->holders;
    if (other->min_key > other->max_key)
        return;
    digest->min_key = other->min_key < digest->min_key ? other->min_key : digest->min_key;
    digest->max_key = other->max_key > digest->max_key ? other->max_key : digest->max_key;
}

void digest_conclude(const struct digest *digest, const struct plan *plan, struct scan *scan)
{
    scan->counts = digest->counts;
    scan->holders = digest->holders;
    scan->has_range = digest->min_key <= digest->max_key;
    if (scan->has_range) {
        scan->min = plan_decode_key(plan, digest->min_key);
        scan->max = plan_decode_key(plan, digest->max_key);
    }
}

static int64_t count_in(const struct block *block, struct window window)
{
    return (int64_t)block->loops->count(block->plan->format.width, block->bytes, block->size, &window);
}

static void survey_block(struct block *block)
{
    const struct plan *plan = block->plan;
    block->survey = block->loops->survey(&plan->format, block->bytes, block->size, NULL);
    int64_t zero = (int64_t)block->survey.zero;
    block->counts.zero = plan->has_zero ? zero : 0;
    block->counts.underflow = plan->format.tiny ? (int64_t)block->survey.tiny - zero : 0;
    if (block->survey.min_key >= plan->min_finite_key && block->survey.max_key <= plan->max_finite_key &&
        !(plan->nan_is_negative_zero && zero))
        return;
    int64_t specials = count_in(block, plan->specials);
    if (specials == 0)
        return;
    block->survey = block->loops->survey(&plan->format, block->bytes, block->size, &plan->specials);
    block->counts.inf = plan->has_infinity ? count_in(block, plan->infinities) : 0;
    block->counts.nan = specials - block->counts.inf;
    if (plan->nan_is_negative_zero)
        block->counts.zero -= specials;
}

static void count_beyond(struct block *block)
{
    const struct plan *plan = block->plan;
    if (block->survey.min_key < plan->min_fitting_key)
        block->counts.overflow += count_in(block, plan_window(plan, block->survey.min_key, plan->min_fitting_key - 1));
    if (block->survey.max_key > plan->max_fitting_key)
        block->counts.overflow += count_in(block, plan_window(plan, plan->max_fitting_key + 1, block->survey.max_key));
    if (!plan->has_zero && block->survey.min_key <= plan->max_vanishing_key)
        block->counts.underflow = count_in(block, plan_window(plan, block->survey.min_key, plan->max_vanishing_key));
}

static bool holds_window(const struct block *block, oxa_dtype holder, struct window window)
{
    size_t width = block->plan->format.width;
    for (size_t at = 0; at < block->size; at += width) {
        at += block->loops->find(width, block->bytes + at, block->size - at, &window);
        if (at < block->size &&
            !dtype_holds_number(holder, plan_decode_lane(block->plan, lane_load(width, block->bytes + at))))
            return false;
    }
    return true;
}

static bool holds_zeroes(const struct block *block, oxa_dtype holder)
{
    const struct plan *plan = block->plan;
    if (!dtype_holds_number(holder, REAL_NUMBER(0.0)))
        return false;
    if (!plan->format.fold || plan->nan_is_negative_zero || dtype_holds_number(holder, REAL_NUMBER(-0.0)))
        return true;
    return count_in(block, plan_window(plan, -1, -1)) == 0;
}

static bool holds_block(const struct block *block, oxa_dtype holder)
{
    const struct plan *plan = block->plan;
    const struct probe *probe = &plan->probes[holder];
    if ((block->counts.nan && !dtype_holds_number(holder, REAL_NUMBER(NAN))) ||
        (block->counts.inf && !dtype_holds_number(holder, REAL_NUMBER(INFINITY))))
        return false;
    if (block->survey.min_key > block->survey.max_key)
        return true;
    if (!dtype_holds_number(holder, plan_decode_key(plan, block->survey.min_key)) ||
        !dtype_holds_number(holder, plan_decode_key(plan, block->survey.max_key)))
        return false;
    if (block->survey.bits & probe->spare_bits)
        return holds_window(block, holder, (struct window){.span = lane_ones(plan->format.width)});
    if (block->counts.zero && !holds_zeroes(block, holder))
        return false;
    return !probe->has_doubts || holds_window(block, holder, probe->doubtful);
}

/* The lanes were parts; the counts are of whole values. */
static void recount_complex(const struct block *block, struct digest *digest)
{
    const struct plan *plan = block->plan;
    const struct counts *parts = &block->counts;
    if (!plan->to_real && !parts->nan && !parts->inf && !parts->zero && !parts->overflow && !parts->underflow)
        return;
    struct counts counts = {0};
    for (size_t index = 0; index < block->size / (2 * plan->format.width); index++) {
        struct number number = dtype_decode(plan->dtype, block->bytes, index);
        enum fate fate = dtype_fate(plan->to, number);
        counts.nan += isnan(number.real) || isnan(number.imaginary);
        counts.inf += isinf(number.real) || isinf(number.imaginary);
        counts.zero += number.real == 0 && number.imaginary == 0;
        counts.overflow += fate == FATE_OVERFLOW;
        counts.underflow += fate == FATE_UNDERFLOW;
        if (fate != FATE_EXACT)
            digest->holders &= ~dtype_bit(plan->to);
    }
    digest->counts = counts;
}

static void add_block(struct digest *digest, struct block block)
{
    const struct plan *plan = block.plan;
    survey_block(&block);
    count_beyond(&block);
    struct digest added = {block.counts, block.survey.min_key, block.survey.max_key, digest->holders};
    for (dtype_set left = digest->holders & plan->tested; left; left &= left - 1) {
        oxa_dtype holder = __builtin_ctzll(left);
        if (!holds_block(&block, holder))
            added.holders &= ~dtype_bit(holder);
    }
    if (plan->dtype != plan->lane_dtype)
        recount_complex(&block, &added);
    digest_merge(digest, &added);
}

/* Gives each element of a block of packed ones a byte to itself. Their order is of no account, so whole bytes are
 * spread eight at a time. */
static void spread(int bits, const uint8_t *bytes, size_t elements, uint8_t *lanes)
{
    uint64_t top = (uint8_t)(0xff << (8 - bits)) * (UINT64_MAX / 0xff);
    size_t in_word = 64 / (size_t)bits;
    for (; elements >= in_word; elements -= in_word, bytes += sizeof top) {
        uint64_t word = lane_load(sizeof word, bytes);
        for (int shift = 0; shift < 8; shift += bits, lanes += sizeof word)
            memcpy(lanes, &(uint64_t){(word << shift) & top}, sizeof word);
    }
    for (size_t bit = 0; bit < elements * (size_t)bits; bit += (size_t)bits)
        *lanes++ = (uint8_t)((bytes[bit / 8] >> (bit % 8)) << (8 - bits));
}

void digest_add(struct digest *digest, const struct plan *plan, const struct lane_loops *loops, const uint8_t *bytes,
                size_t elements)
{
    int bits = dtype_info(plan->dtype)->bits;
    size_t element_bytes = ((size_t)bits + 7) / 8;
    size_t in_block = BLOCK_BYTES / element_bytes;
    uint8_t lanes[BLOCK_BYTES];
    for (size_t done = 0; done < elements; done += in_block) {
        size_t count = elements - done < in_block ? elements - done : in_block;
        struct block block = {plan, loops, bytes + done * (size_t)bits / 8, .size = count * element_bytes};
        if (plan->shift) {
            spread(bits, block.bytes, count, lanes);
            block.bytes = lanes;
        }
        add_block(digest, block);
    }
}
