#include "analysis/values/lanes.h"

LANE_INLINE struct survey survey_lanes(size_t width, struct lane_format format, const uint8_t *bytes, size_t size,
                                       const struct window *skip)
{
    int64_t highest = (int64_t)(lane_top_bit(width) - 1);
    struct survey survey = {.min_key = highest, .max_key = -highest - 1};
    int64_t flip = lane_signed(width, format.flip);
    int64_t magnitude_bits = lane_signed(width, format.magnitude);
    for (size_t at = 0; at < size; at += width) {
        int64_t lane = lane_signed(width, lane_load(width, bytes + at));
        survey.zero += (lane & magnitude_bits) == 0;
        survey.tiny += (lane & magnitude_bits) <= (int64_t)format.tiny;
        if (skip && lane_is_in(width, (uint64_t)lane, skip))
            continue;
        int64_t key = lane ^ flip ^ ((lane >> 63) & (int64_t)format.fold);
        survey.min_key = key < survey.min_key ? key : survey.min_key;
        survey.max_key = key > survey.max_key ? key : survey.max_key;
        survey.bits |= (uint64_t)lane;
    }
    survey.bits &= lane_ones(width);
    return survey;
}

LANE_INLINE size_t count_lanes(size_t width, const uint8_t *bytes, size_t size, struct window window)
{
    size_t count = 0;
    for (size_t at = 0; at < size; at += width)
        count += lane_is_in(width, lane_load(width, bytes + at), &window);
    return count;
}

LANE_INLINE size_t find_lane(size_t width, const uint8_t *bytes, size_t size, struct window window)
{
    size_t at = 0;
    while (at < size && !lane_is_in(width, lane_load(width, bytes + at), &window))
        at += width;
    return at;
}

static struct survey survey(const struct lane_format *format, const uint8_t *bytes, size_t size,
                            const struct window *skip)
{
    if (skip)
        return WITH_WIDTH(format->width, survey_lanes, *format, bytes, size, skip);
    return WITH_WIDTH(format->width, survey_lanes, *format, bytes, size, NULL);
}

static size_t count(size_t width, const uint8_t *bytes, size_t size, const struct window *window)
{
    return WITH_WIDTH(width, count_lanes, bytes, size, *window);
}

static size_t find(size_t width, const uint8_t *bytes, size_t size, const struct window *window)
{
    return WITH_WIDTH(width, find_lane, bytes, size, *window);
}

struct lane_loops lane_loops_portable(void)
{
    return (struct lane_loops){survey, count, find};
}
