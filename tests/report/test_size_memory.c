#include "report/size/size.h"
#include "support/failing_allocator.h"
#include "support/test.h"

static const enum format FORMATS[] = {FORMAT_TEXT, FORMAT_JSON, FORMAT_CSV, FORMAT_MARKDOWN, FORMAT_HTML};

/* Writes the model twice, so that the report has its table of all models too. */
static bool write_report(const struct model *model, enum format format, struct sink *sink, oxa_error *error)
{
    struct projection_goal goal = {.dtype = OXA_INT4, .block = 16, .ops = quantizable_defaults(), .zero_points = true};
    struct footprint footprint;
    struct analysis *analysis = analysis_new(model, (struct analysis_options){0}, error);
    if (!analysis || !footprint_measure(analysis, &goal, &footprint, error)) {
        analysis_free(analysis);
        return false;
    }
    const oxa_dtype widens[DTYPE_COUNT] = {[OXA_FLOAT16] = OXA_FLOAT32};
    struct memory_profile profile = {"target", (2U << MEMORY_IS_KNOWN) - 1, widens};
    struct fit_goal fit_goal = {.budget_bytes = 100};
    struct fit fit = {0};
    footprint.has_memory = true;
    bool ok = memory_estimate(analysis, &profile, &footprint.memory) && fit_find(analysis, &profile, &fit_goal, &fit) &&
              footprint_find_duplicates(&footprint);
    struct report report = {.format = format, .sink = sink};
    for (int i = 0; ok && i < 2; i++)
        size_write(&report, &(struct size_entry){"model.onnx", &footprint, 3, &fit});
    if (ok)
        size_finish(&report);
    report_end(&report);
    fit_free(&fit);
    footprint_free(&footprint);
    analysis_free(analysis);
    return ok && sink_flush(sink, error);
}

TEST_ROWS(a_failed_allocation_is_an_error_or_changes_nothing, COUNT_OF(FORMATS))
{
    const struct model *model =
        load_graph(21, "input 'x: float32[2,4]' input 'past_key_values.0: int8[n]' output 'y'"
                       "initializer 'w: float32[4,4]' { zeros: 64 }  initializer 'new: 99[1]' {}"
                       "initializer 'copy: float32[4,4]' { zeros: 64 }"
                       "initializer 'far: int8[1]' { data_location: 1 external_data { key: 'location' value: 'gone' } }"
                       "node 'v = Identity(w)' node 'y = MatMul(x, v)'");
    oxa_error error;
    struct sink expected = {0};
    ck_assert(write_report(model, FORMATS[row], &expected, &error));

    long failures = 0;
    for (long turn = 1, left = 0; left == 0; turn++) {
        struct sink actual = {0};
        countdown = turn;
        bool ok = write_report(model, FORMATS[row], &actual, &error);
        left = countdown;
        countdown = 0;
        REQUIRE(ok ? str_equal(sink_contents(&actual), sink_contents(&expected)) : error.status == OXA_NO_MEMORY,
                "allocation %ld", turn);
        failures += !ok;
        sink_free(&actual);
    }
    ck_assert_int_gt(failures, 20);
    sink_free(&expected);
}
