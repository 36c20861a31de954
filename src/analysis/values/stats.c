#include "analysis/values/stats.h"

#include <math.h>

enum {
    /* Most blocks take one pass. Any more find the block in the first-level cache. */
    BLOCK_BYTES = 16384,
    /* With more doubtful lanes than this in a block, whole passes are quicker. */
    TRIED_ONE_BY_ONE = 32
};

struct block {
    const struct scan_plan *plan;
    const struct lane_loops *loops;
    const uint8_t *bytes;
    size_t size;
    struct survey survey; /* its keys and bits are those of the finite lanes */
    struct counts counts;
    uint64_t clear_up_to; /* no float lane but zero has this magnitude or a smaller */
};

struct value_stats stats_empty(const struct scan_plan *plan)
{
    return (struct value_stats){.min_key = INT64_MAX, .max_key = INT64_MIN, .lossless_dtypes = plan->lossless_dtypes};
}

void stats_merge(struct value_stats *stats, const struct value_stats *other)
{
    stats->counts.nan += other->counts.nan;
    stats->counts.inf += other->counts.inf;
    stats->counts.zero += other->counts.zero;
    stats->counts.overflow += other->counts.overflow;
    stats->counts.underflow += other->counts.underflow;
    stats->lossless_dtypes &= other->lossless_dtypes;
    if (other->min_key > other->max_key)
        return;
    stats->min_key = other->min_key < stats->min_key ? other->min_key : stats->min_key;
    stats->max_key = other->max_key > stats->max_key ? other->max_key : stats->max_key;
}

void stats_conclude(const struct value_stats *stats, const struct scan_plan *plan, struct scan *scan)
{
    scan->counts = stats->counts;
    scan->lossless_dtypes = stats->lossless_dtypes;
    scan->has_range = stats->min_key <= stats->max_key;
    if (scan->has_range) {
        scan->min = plan_decode_key(plan, stats->min_key);
        scan->max = plan_decode_key(plan, stats->max_key);
    }
}

static int64_t count_in(const struct block *block, struct window window)
{
    return (int64_t)block->loops->count(block->plan->format.width, block->bytes, block->size, &window);
}

static void survey_block(struct block *block)
{
    const struct scan_plan *plan = block->plan;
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
    const struct scan_plan *plan = block->plan;
    if (block->survey.min_key < plan->min_fitting_key)
        block->counts.overflow += count_in(block, plan_window(plan, block->survey.min_key, plan->min_fitting_key - 1));
    if (block->survey.max_key > plan->max_fitting_key)
        block->counts.overflow += count_in(block, plan_window(plan, plan->max_fitting_key + 1, block->survey.max_key));
    if (!plan->has_zero && block->survey.min_key <= plan->max_vanishing_key)
        block->counts.underflow = count_in(block, plan_window(plan, block->survey.min_key, plan->max_vanishing_key));
}

static bool holds_lane(const struct block *block, oxa_dtype candidate, uint64_t lane)
{
    return dtype_holds_number(candidate, plan_decode_lane(block->plan, lane));
}

/* The offset of the first lane in the window from `at` on, or the block's size. */
static size_t find_from(const struct block *block, size_t at, const struct window *window)
{
    return at + block->loops->find(block->plan->format.width, block->bytes + at, block->size - at, window);
}

/* Of the lanes whose magnitudes are from `first` to `last`. */
static struct survey survey_between(const struct block *block, uint64_t first, uint64_t last)
{
    const struct lane_format *format = &block->plan->format;
    struct window others = {format->magnitude, last + 1, lane_ones(format->width) - (last - first) - 1};
    return block->loops->survey(format, block->bytes, block->size, &others);
}

/* Up to the magnitude `last`, the holder's values are evenly spaced. So it holds all the lanes that share an exponent
 * exactly if it holds the one that has the bits of them all. */
static bool holds_small_lanes(const struct block *block, oxa_dtype candidate, uint64_t last)
{
    const struct scan_plan *plan = block->plan;
    int fraction_bits = dtype_info(plan->lane_dtype)->mantissa_bits + plan->shift;
    while (last) {
        struct survey left = survey_between(block, 1, last);
        if (left.min_key > left.max_key)
            return true;
        uint64_t low = lane_of_key(&plan->format, left.min_key) & plan->format.magnitude;
        uint64_t high = lane_of_key(&plan->format, left.max_key) & plan->format.magnitude;
        uint64_t first = (low > high ? low : high) >> fraction_bits << fraction_bits;
        if (!holds_lane(block, candidate, survey_between(block, first, last).bits))
            return false;
        last = first ? first - 1 : 0;
    }
    return true;
}

static bool holds_doubtful_lanes(struct block *block, oxa_dtype candidate, const struct window *doubtful)
{
    size_t width = block->plan->format.width;
    bool is_float = block->plan->format.fold != 0;
    uint64_t last = doubtful->first + doubtful->span;
    if (is_float && last <= block->clear_up_to)
        return true;
    size_t tried = 0;
    for (size_t at = find_from(block, 0, doubtful); at < block->size; at = find_from(block, at + width, doubtful)) {
        if (!holds_lane(block, candidate, lane_load(width, block->bytes + at)))
            return false;
        if (++tried == TRIED_ONE_BY_ONE && is_float)
            return holds_small_lanes(block, candidate, last);
    }
    if (tried == 0)
        block->clear_up_to = last;
    return true;
}

static bool holds_every_lane(const struct block *block, oxa_dtype candidate)
{
    size_t width = block->plan->format.width;
    for (size_t at = 0; at < block->size; at += width) {
        if (!holds_lane(block, candidate, lane_load(width, block->bytes + at)))
            return false;
    }
    return true;
}

static bool holds_zeroes(const struct block *block, const struct probe *probe)
{
    const struct scan_plan *plan = block->plan;
    bool may_be_negative = plan->format.fold && !plan->nan_is_negative_zero && block->survey.min_key < 0;
    return probe->holds_zero &&
           (probe->holds_negative_zero || !may_be_negative || count_in(block, plan_window(plan, -1, -1)) == 0);
}

/* `before` is the statistics of the earlier blocks, which the holder holds. */
static bool holds_block(struct block *block, oxa_dtype candidate, const struct value_stats *before)
{
    const struct scan_plan *plan = block->plan;
    const struct probe *probe = &plan->probes[candidate];
    const struct survey *survey = &block->survey;
    if ((block->counts.nan && !probe->holds_nan) || (block->counts.inf && !probe->holds_infinity))
        return false;
    if (survey->min_key > survey->max_key)
        return true;
    if ((survey->min_key < before->min_key && !dtype_holds_number(candidate, plan_decode_key(plan, survey->min_key))) ||
        (survey->max_key > before->max_key && !dtype_holds_number(candidate, plan_decode_key(plan, survey->max_key))))
        return false;
    if (survey->bits & probe->spare_bits)
        return holds_every_lane(block, candidate);
    if (block->counts.zero && !holds_zeroes(block, probe))
        return false;
    return !probe->has_doubts || survey->bits == 0 || holds_doubtful_lanes(block, candidate, &probe->doubtful);
}

/* The lanes were parts; the counts are of whole values. */
static void recount_complex(const struct block *block, struct value_stats *stats)
{
    const struct scan_plan *plan = block->plan;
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
            stats->lossless_dtypes &= ~dtype_bit(plan->to);
    }
    stats->counts = counts;
}

static void add_block(struct value_stats *stats, struct block block)
{
    const struct scan_plan *plan = block.plan;
    survey_block(&block);
    count_beyond(&block);
    struct value_stats added = {block.counts, block.survey.min_key, block.survey.max_key, stats->lossless_dtypes};
    /* The later dtypes have the narrower ranges, so their searches spare those of the others. */
    for (oxa_dtype candidate = DTYPE_COUNT - 1; candidate > OXA_UNDEFINED; candidate--) {
        if (dtype_in(stats->lossless_dtypes & plan->tested, candidate) && !holds_block(&block, candidate, stats))
            added.lossless_dtypes &= ~dtype_bit(candidate);
    }
    if (plan->dtype != plan->lane_dtype)
        recount_complex(&block, &added);
    stats_merge(stats, &added);
}

/* Gives each element of a block of packed ones a byte to itself. Their order is of no account, so bytes that hold
 * whole elements are spread eight at a time. */
static void spread(int bits, const uint8_t *bytes, size_t elements, uint8_t *lanes)
{
    uint64_t top = (uint8_t)(0xff << (8 - bits)) * (UINT64_MAX / 0xff);
    size_t in_word = 64 / (size_t)bits;
    for (; 8 % bits == 0 && elements >= in_word; elements -= in_word, bytes += sizeof top) {
        uint64_t word = lane_load(sizeof word, bytes);
        for (int shift = 0; shift < 8; shift += bits, lanes += sizeof word)
            memcpy(lanes, &(uint64_t){(word << shift) & top}, sizeof word);
    }
    for (size_t index = 0; index < elements; index++)
        lanes[index] = (uint8_t)(packed_pattern((size_t)bits, bytes, index) << (8 - bits));
}

void stats_add(struct value_stats *stats, const struct scan_plan *plan, const struct lane_loops *loops,
               const uint8_t *bytes, size_t elements)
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
        add_block(stats, block);
    }
}
