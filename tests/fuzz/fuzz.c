#include "fuzz/fuzz.h"

#include <stdio.h>

#include "audit/run.h"
#include "base/file.h"
#include "load/load.h"
#include "report/check/writer.h"

static const char *provided_name = "";
static struct str provided_bytes;

void fuzz_provide_file(const char *name, struct str bytes)
{
    provided_name = name;
    provided_bytes = bytes;
}

__typeof__(file_read_all) __wrap_file_read_all;

bool __wrap_file_read_all(struct arena *arena, const char *path, size_t limit, struct str *out_bytes, oxa_error *error)
{
    const char *slash = strrchr(path, '/');
    if (strcmp(slash ? slash + 1 : path, provided_name) != 0 || provided_bytes.size > limit)
        return error_set(error, OXA_IO_ERROR, "no such file");
    *out_bytes = arena_copy(arena, provided_bytes);
    return true;
}

_Noreturn void fuzz_fail(const char *problem, const char *detail)
{
    fprintf(stderr, "%s: %.2000s\n", problem, detail);
    abort();
}

static void check_printable(struct str text, const char *allowed_controls)
{
    for (struct str rest = text; rest.size;) {
        uint32_t code_point = 0;
        size_t size = utf8_decode(rest, &code_point);
        if (size == 0 || code_point == 0 || (code_point < ' ' && !strchr(allowed_controls, (int)code_point)))
            fuzz_fail("output is not printable",
                      SHOWN(str_after(text, rest.data - text.data > 80 ? text.size - rest.size - 80 : 0)));
        rest = str_after(rest, size);
    }
}

void fuzz_check_refusal(const oxa_error *error)
{
    if (error->status == OXA_OK || error->status == OXA_NO_MEMORY || !error->message[0])
        fuzz_fail("refused without a reason", error->message);
    check_printable(str_from(error->message), "");
}

void fuzz_close_report(struct report *report)
{
    report_end(report);
    struct str text = sink_contents(report->sink);
    if (report->sink->failure)
        fuzz_fail("the report failed", REPORT_FORMATS[report->format].name);
    check_printable(text, report->format == FORMAT_CSV ? "\r\n" : "\n");
    const char *name = REPORT_FORMATS[report->format].name;
    if (report->format == FORMAT_JSON || strcmp(name, "sarif") == 0 || strcmp(name, "gitlab") == 0) {
        json_error_t error;
        json_t *document = json_loadb(text.data, text.size, JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES, &error);
        if (!document)
            fuzz_fail("the report is not JSON", error.text);
        json_decref(document);
    }
    sink_free(report->sink);
}

static void write_findings(const struct verdict *verdict, const struct run_summary *summary, enum format format)
{
    struct report report = {.format = REPORT_FORMATS[format].findings ? format : FORMAT_TEXT,
                            .sink = &(struct sink){0},
                            .verbose = format == FORMAT_CSV};
    check_report_begin(&report);
    check_report_add(&report, verdict);
    check_report_end(&report, summary);
    fuzz_close_report(&report);
}

struct sink fuzz_check(const struct types *types, const struct policy *policy, const char *baseline, enum format format)
{
    oxa_error error = {0};
    struct sink written = {0};
    struct audit_options options = {.workspace = {SOURCE_ROOT "/testdata", SOURCE_ROOT, SOURCE_ROOT},
                                    .all_values = true,
                                    .fail_on = SEVERITY_ERROR,
                                    .now = 1767225600,
                                    .jobs = 1,
                                    .triage = {.baseline = baseline, .new_baseline = format % 2 ? "new.json" : NULL}};
    struct audit_run run;
    if (!audit_open(&run, &options, &error)) {
        fuzz_check_refusal(&error);
        return written;
    }
    struct policy *alone[] = {(struct policy *)policy};
    const struct policy_set set = {.policies = {.items = alone, .count = 1}};
    struct verdict verdict = {
        .policy = policy,
        .set = &set,
        .paths = {.given = "m.onnx", .absolute = SOURCE_ROOT "/testdata/m.onnx", .repository = "m.onnx"}};
    if (!audit_judge(&run, types->model, types, &verdict, 1, &error)) {
        fuzz_check_refusal(&error);
        verdict_set_unreadable(&verdict, &error);
    }
    if (!audit_accept(&run, &verdict, 1, &error) || !audit_finish(&run, &error) ||
        (options.triage.new_baseline && !triage_write_baseline(run.triage, &written, &(int64_t){0}, &error)))
        fuzz_fail("triage failed", error.message);
    write_findings(&verdict, &run.summary, format);
    verdict_free(&verdict);
    audit_close(&run);
    return written;
}

const struct types *fuzz_sample(void)
{
    static struct types *types;
    if (types)
        return types;
    oxa_error error;
    struct model *model = model_load_path(SOURCE_ROOT "/testdata/fuzz/model/mixed.onnx", &error);
    types = model ? types_infer(model, &error) : NULL;
    if (!types)
        fuzz_fail("the sample does not load", error.message);
    return types;
}
