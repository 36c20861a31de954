/* The loops of lanes.h on 32 bytes at a time. What is left over goes to the portable loops. */
#include "analysis/values/lanes.h"

#include <cpuid.h>
#include <immintrin.h>
#include <pthread.h>

#define AVX2 __attribute__((target("avx2")))
#define AVX2_INLINE LANE_INLINE AVX2

/* The intrinsic `name` for lanes of this width. */
#define AT_WIDTH(width, name, a, b)                                                                                    \
    ((width) == 1 ? name##8(a, b) : (width) == 2 ? name##16(a, b) : (width) == 4 ? name##32(a, b) : name##64(a, b))

enum {
    VECTOR = 32,
    /* Matches are counted in each byte of a vector, which must not wrap. */
    RUN = 255 * VECTOR
};

AVX2_INLINE __m256i load(const uint8_t *bytes)
{
    return _mm256_loadu_si256((const void *)bytes);
}

AVX2_INLINE __m256i broadcast(size_t width, uint64_t lane)
{
    return _mm256_set1_epi64x((int64_t)((lane & lane_ones(width)) * (UINT64_MAX / lane_ones(width))));
}

AVX2_INLINE __m256i greater(size_t width, __m256i a, __m256i b)
{
    return AT_WIDTH(width, _mm256_cmpgt_epi, a, b);
}

AVX2_INLINE __m256i minimum(size_t width, __m256i a, __m256i b)
{
    if (width == 8)
        return _mm256_blendv_epi8(a, b, greater(8, a, b));
    if (width == 4)
        return _mm256_min_epi32(a, b);
    return width == 2 ? _mm256_min_epi16(a, b) : _mm256_min_epi8(a, b);
}

AVX2_INLINE __m256i maximum(size_t width, __m256i a, __m256i b)
{
    if (width == 8)
        return _mm256_blendv_epi8(a, b, greater(8, b, a));
    if (width == 4)
        return _mm256_max_epi32(a, b);
    return width == 2 ? _mm256_max_epi16(a, b) : _mm256_max_epi8(a, b);
}

/* AVX2 compares only signed integers, so `first` and `span` have their top bits flipped. */
struct wide_window {
    __m256i mask, first, span;
};

AVX2_INLINE struct wide_window widen(size_t width, const struct window *window)
{
    return (struct wide_window){broadcast(width, window->mask), broadcast(width, window->first ^ lane_top_bit(width)),
                                broadcast(width, window->span ^ lane_top_bit(width))};
}

AVX2_INLINE __m256i outside(size_t width, __m256i lanes, const struct wide_window *window)
{
    return greater(width, AT_WIDTH(width, _mm256_sub_epi, lanes & window->mask, window->first), window->span);
}

AVX2_INLINE size_t sum_bytes(__m256i counters)
{
    __m256i sums = _mm256_sad_epu8(counters, _mm256_setzero_si256());
    return (size_t)(sums[0] + sums[1] + sums[2] + sums[3]);
}

static size_t run_end(size_t start, size_t size)
{
    return size - start > RUN ? start + RUN : size;
}

struct extremes {
    __m256i min, max, bits;
};

AVX2_INLINE void fold_in(size_t width, struct extremes *into, __m256i min, __m256i max, __m256i bits)
{
    into->min = minimum(width, into->min, min);
    into->max = maximum(width, into->max, max);
    into->bits |= bits;
}

/* Brings every lane together in the first, and adds that to the survey. */
AVX2_INLINE void conclude(size_t width, struct extremes all, struct survey *survey)
{
    fold_in(width, &all, _mm256_permute4x64_epi64(all.min, 0x0e), _mm256_permute4x64_epi64(all.max, 0x0e),
            _mm256_permute4x64_epi64(all.bits, 0x0e));
    fold_in(width, &all, _mm256_srli_si256(all.min, 8), _mm256_srli_si256(all.max, 8), _mm256_srli_si256(all.bits, 8));
    for (int shift = 32; shift >= 8 * (int)width; shift /= 2)
        fold_in(width, &all, _mm256_srli_epi64(all.min, shift), _mm256_srli_epi64(all.max, shift),
                _mm256_srli_epi64(all.bits, shift));
    int64_t min = lane_signed(width, (uint64_t)all.min[0]);
    int64_t max = lane_signed(width, (uint64_t)all.max[0]);
    survey->min_key = min < survey->min_key ? min : survey->min_key;
    survey->max_key = max > survey->max_key ? max : survey->max_key;
    survey->bits |= (uint64_t)all.bits[0] & lane_ones(width);
}

AVX2_INLINE void survey_vectors(size_t width, const struct lane_format *format, const uint8_t *bytes, size_t size,
                                const struct window *skip, struct survey *survey)
{
    const __m256i none = _mm256_setzero_si256();
    const __m256i lowest = broadcast(width, lane_top_bit(width));
    const __m256i flip = broadcast(width, format->flip);
    const __m256i fold = broadcast(width, format->fold);
    const __m256i magnitude_bits = broadcast(width, format->magnitude);
    const __m256i tiny = broadcast(width, format->tiny);
    const struct wide_window skipped = widen(width, skip ? skip : &(struct window){0});
    struct extremes all = {~lowest, lowest, none};
    for (size_t at = 0; at < size;) {
        __m256i zeros = none;
        __m256i not_tiny = none;
        size_t end = run_end(at, size);
        survey->tiny += (end - at) / width;
#pragma GCC unroll 4
        for (; at < end; at += VECTOR) {
            __m256i lanes = load(bytes + at);
            __m256i magnitudes = lanes & magnitude_bits;
            zeros = _mm256_sub_epi8(zeros, AT_WIDTH(width, _mm256_cmpeq_epi, magnitudes, none));
            not_tiny = _mm256_sub_epi8(not_tiny, greater(width, magnitudes, tiny));
            __m256i keys = lanes ^ flip ^ (greater(width, none, lanes) & fold);
            if (skip) {
                __m256i kept = outside(width, lanes, &skipped);
                fold_in(width, &all, _mm256_blendv_epi8(~lowest, keys, kept), _mm256_blendv_epi8(lowest, keys, kept),
                        lanes & kept);
            } else {
                fold_in(width, &all, keys, keys, lanes);
            }
        }
        survey->zero += sum_bytes(zeros) / width;
        survey->tiny -= sum_bytes(not_tiny) / width;
    }
    conclude(width, all, survey);
}

AVX2_INLINE size_t count_vectors(size_t width, const uint8_t *bytes, size_t size, const struct window *window)
{
    const struct wide_window wanted = widen(width, window);
    size_t other_bytes = 0;
    for (size_t at = 0; at < size;) {
        __m256i others = _mm256_setzero_si256();
        for (size_t end = run_end(at, size); at < end; at += VECTOR)
            others = _mm256_sub_epi8(others, outside(width, load(bytes + at), &wanted));
        other_bytes += sum_bytes(others);
    }
    return (size - other_bytes) / width;
}

AVX2_INLINE size_t find_in_vectors(size_t width, const uint8_t *bytes, size_t size, const struct window *window)
{
    const struct wide_window wanted = widen(width, window);
    for (size_t at = 0; at < size; at += VECTOR) {
        unsigned found = ~(unsigned)_mm256_movemask_epi8(outside(width, load(bytes + at), &wanted));
        if (found)
            return at + (size_t)__builtin_ctz(found);
    }
    return size;
}

AVX2 static struct survey survey(const struct lane_format *format, const uint8_t *bytes, size_t size,
                                 const struct window *skip)
{
    size_t whole = size - size % VECTOR;
    struct survey result = lane_loops_portable().survey(format, bytes + whole, size - whole, skip);
    if (skip)
        WITH_WIDTH(format->width, survey_vectors, format, bytes, whole, skip, &result);
    else
        WITH_WIDTH(format->width, survey_vectors, format, bytes, whole, NULL, &result);
    return result;
}

AVX2 static size_t count(size_t width, const uint8_t *bytes, size_t size, const struct window *window)
{
    size_t whole = size - size % VECTOR;
    size_t rest = lane_loops_portable().count(width, bytes + whole, size - whole, window);
    return rest + WITH_WIDTH(width, count_vectors, bytes, whole, window);
}

AVX2 static size_t find(size_t width, const uint8_t *bytes, size_t size, const struct window *window)
{
    size_t whole = size - size % VECTOR;
    size_t at = WITH_WIDTH(width, find_in_vectors, bytes, whole, window);
    return at < whole ? at : whole + lane_loops_portable().find(width, bytes + whole, size - whole, window);
}

static bool has_avx2;

/* __builtin_cpu_supports needs a part of libgcc that the cross compiler lacks. */
__attribute__((target("xsave"))) static void ask_processor(void)
{
    enum {
        SAVES_VECTORS = 6 /* the system keeps both halves of the registers across a switch of threads */
    };
    struct {
        unsigned a, b, c, d;
    } answer = {0};
    has_avx2 = __get_cpuid(1, &answer.a, &answer.b, &answer.c, &answer.d) && answer.c & bit_OSXSAVE &&
               (_xgetbv(0) & SAVES_VECTORS) == SAVES_VECTORS &&
               __get_cpuid_count(7, 0, &answer.a, &answer.b, &answer.c, &answer.d) && answer.b & bit_AVX2;
}

struct lane_loops lane_loops_fastest(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, ask_processor);
    if (has_avx2)
        return (struct lane_loops){survey, count, find};
    return lane_loops_portable();
}
