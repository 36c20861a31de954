#include "report/diff/folders.h"
#include "support/failing_allocator.h"
#include "support/test.h"

static const enum format FORMATS[] = {FORMAT_TEXT, FORMAT_JSON, FORMAT_CSV, FORMAT_MARKDOWN};

/* It has a call, a conflict and nodes out of order, so that inference allocates all that it can. */
static const struct model *version(int opset, const char *dtype, int number)
{
    return load_model(
        "ir_version: 10 opset_import '%d' opset_import 'local 1' graph { input 'x: %s[n]' output 'y'"
        "initializer 'w: int64[1]' { int64_data: %d } initializer 's: string[1]' { string_data: 'a%d' }"
        "initializer 'short: int8[2]' { zeros: 1 }"
        "sparse_initializer { dims: 4 values 'p: int8[1]' { int32_data: 1 } indices 'int64[1]' { int64_data: %d } }"
        "node 'y = local.f(a)' { attribute 'k = 1' } node 'a = Add(x, w)' }"
        "functions { domain: 'local' name: 'f' opset_import '21' input: 'i' output: 'o' node 'o = SplitToSequence(i)' "
        "}",
        opset, dtype, number, number, number);
}

static bool write_report(const struct diff_request *request, enum format format, struct sink *sink, oxa_error *error)
{
    struct diff diff;
    bool ok = diff_models(request, &diff, error);
    if (ok) {
        struct report report = {.format = format, .sink = sink};
        diff_write(&report, &(struct diff_outcome){.paths = {"old", "new"}, .diff = &diff, .has_contents = true});
        report_end(&report);
    }
    if (ok) {
        struct report report = {.format = format, .sink = sink};
        struct folder_summary summary = {.folders = {"old", "new"}, .counts[MODEL_CHANGED] = 1};
        struct diff_outcome outcome = {.paths = {"old/m", "new/m"}, .diff = &diff, .is_of_folders = true};
        folders_begin(&report, &summary);
        folders_add(&report, &(struct folder_entry){.path = "m", .fate = MODEL_CHANGED, .outcome = outcome});
        folders_end(&report, &summary);
        report_end(&report);
    }
    diff_free(&diff);
    return ok && sink_flush(sink, error);
}

TEST_ROWS(a_failed_allocation_is_an_error_or_changes_nothing, COUNT_OF(FORMATS))
{
    struct diff_request request = {.models = {version(20, "float32", 1), version(21, "float16", 2)}, .contents = true};
    oxa_error error;
    struct sink expected = {0};
    ck_assert(write_report(&request, FORMATS[row], &expected, &error));

    long failures = 0;
    for (long turn = 1, left = 0; left == 0; turn++) {
        struct sink actual = {0};
        countdown = turn;
        bool ok = write_report(&request, FORMATS[row], &actual, &error);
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
