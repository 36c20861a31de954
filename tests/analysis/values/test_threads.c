#include <unistd.h>

#include "analysis/values/scans.h"
#include "support/test.h"

enum {
    LARGE = 5 * 1000 * 1000 + 1, /* int32 values: several pieces, and a ragged end */
    PERIOD = 1000
};

struct watcher {
    int64_t done, total;
    bool went_back;
};

static void watch(void *context, int64_t done, int64_t total)
{
    struct watcher *watcher = context;
    watcher->went_back |= done < watcher->done;
    watcher->done = done;
    watcher->total = total;
}

/* 'large' has a zero at every PERIOD, and 70,000 as its last value; the rest are 1. */
static const struct model *model_with_a_large_weight(const char **out_data_path)
{
    uint8_t *bytes = scratch_bytes((size_t)LARGE * 4);
    for (size_t index = 0; index < LARGE; index++)
        bytes[4 * index] = index % PERIOD != 0;
    memcpy(bytes + (size_t)(LARGE - 1) * 4, (uint8_t[]){0x70, 0x11, 0x01, 0}, 4);
    *out_data_path = scratch_file("large.bin", (struct str){(const char *)bytes, (size_t)LARGE * 4});
    return load_graph(
        21,
        "initializer 'first: int32[2]' { int32_data: [-3, 9] }"
        "initializer 'large: int32[%d]' { data_location: 1 external_data { key: 'location' value: 'large.bin' } }"
        "initializer 'last: int32[1]' { int32_data: [40000] }",
        LARGE);
}

static void free_scans(void *scans)
{
    scans_free(scans);
}

static struct scans *read_as_int16(const struct model *model, int jobs, struct progress progress)
{
    struct scans *scans = scans_new(model, jobs, progress);
    scratch_defer(free_scans, scans);
    oxa_error error;
    for (uint32_t weight = 0; weight < model->weights.count; weight++)
        ck_assert(scans_request(scans, weight, OXA_INT16, &error));
    ck_assert(scans_read(scans, &error));
    return scans;
}

TEST_ROWS(results_and_progress_are_the_same_on_any_number_of_threads, 5)
{
    const char *path = NULL;
    struct watcher watcher = {0};
    struct scans *scans = read_as_int16(model_with_a_large_weight(&path), 1 + row, (struct progress){watch, &watcher});
    const struct scan *large = scans_of(scans, 1);
    ck_assert_int_eq(large->counts.zero, LARGE / PERIOD);
    ck_assert_int_eq(large->counts.overflow, 1);
    ck_assert_int_eq(large->max.as_int, 70000);
    ck_assert_int_eq(scan_exact_as(large), OXA_INT32);
    ck_assert_int_eq(scan_exact_as(scans_of(scans, 0)), OXA_INT8);
    ck_assert_int_eq(scan_exact_as(scans_of(scans, 2)), OXA_UINT16);
    ck_assert(!watcher.went_back);
    ck_assert_int_eq(watcher.done, (int64_t)(LARGE + 3) * 4);
    ck_assert_int_eq(watcher.total, watcher.done);
}

TEST(a_file_that_shrinks_spoils_only_its_own_weight)
{
    const char *path = NULL;
    const struct model *model = model_with_a_large_weight(&path);
    ck_assert_int_eq(truncate(path, (off_t)LARGE * 3), 0);
    struct scans *scans = read_as_int16(model, 4, (struct progress){0});
    ck_assert(scans_of(scans, 1)->read_failed);
    ck_assert_ptr_null(scans_of(scans, 2)->fault);
    enum loss loss = LOSS_NONE;
    oxa_error error;
    ck_assert(scans_loss(scans, 1, OXA_INT64, &loss, &error));
    ck_assert_int_eq(loss, LOSS_UNKNOWN);
}

TEST(a_weight_is_read_again_only_for_what_is_not_yet_known)
{
    const char *path = NULL;
    struct watcher watcher = {0};
    struct scans *scans = read_as_int16(model_with_a_large_weight(&path), 2, (struct progress){watch, &watcher});
    oxa_error error;
    for (uint32_t weight = 0; weight < 3; weight++)
        ck_assert(scans_request(scans, weight, OXA_UINT32, &error));
    ck_assert(scans_read(scans, &error));
    ck_assert_int_eq(watcher.total, 8);
    ck_assert_int_eq(scans_of(scans, 0)->counts.overflow, 1);
    ck_assert_int_eq(scans_of(scans, 1)->counts.overflow, 0);
}
