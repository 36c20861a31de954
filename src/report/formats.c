/* Every format. */
#include "report/check/writer.h"
#include "report/html/page.h"

extern const struct findings_writer TEXT_FINDINGS, JSON_FINDINGS, MARKDOWN_FINDINGS, SARIF_FINDINGS, GITHUB_FINDINGS,
    GITLAB_FINDINGS, JUNIT_FINDINGS, QUIET_FINDINGS;

const struct format_info REPORT_FORMATS[] = {
    [FORMAT_TEXT] = {"text", REPORT_TABLES | REPORT_FINDINGS, &TEXT_FINDINGS},
    [FORMAT_JSON] = {"json", REPORT_TABLES | REPORT_FINDINGS, &JSON_FINDINGS},
    [FORMAT_CSV] = {"csv", REPORT_TABLES, NULL},
    [FORMAT_MARKDOWN] = {"markdown", REPORT_TABLES | REPORT_FINDINGS, &MARKDOWN_FINDINGS},
    [FORMAT_HTML] = {"html", REPORT_PAGE, NULL},
    [FORMAT_QUIET] = {"", 0, &QUIET_FINDINGS},
    {"sarif", REPORT_FINDINGS, &SARIF_FINDINGS},
    {"github", REPORT_FINDINGS, &GITHUB_FINDINGS},
    {"gitlab", REPORT_FINDINGS, &GITLAB_FINDINGS},
    {"junit", REPORT_FINDINGS, &JUNIT_FINDINGS},
};

const size_t FORMAT_COUNT = COUNT_OF(REPORT_FORMATS);

bool format_find(struct str name, unsigned kinds, enum format *out_format)
{
    for (*out_format = 0; *out_format < FORMAT_COUNT; ++*out_format) {
        if (REPORT_FORMATS[*out_format].kinds & kinds && str_is_any_case(name, REPORT_FORMATS[*out_format].name))
            return true;
    }
    return false;
}

void formats_write(struct sink *sink, unsigned kinds)
{
    for (size_t i = 0; i < FORMAT_COUNT; i++) {
        if (REPORT_FORMATS[i].kinds & kinds)
            sink_printf(sink, "%s%s", i ? ", " : "", REPORT_FORMATS[i].name);
    }
}

void report_unreadable(struct report *report, const char *path, const char *error)
{
    report_begin_model(report, path, error);
    if (report->format == FORMAT_HTML) {
        page_write_unreadable(report, path, error);
    } else if (report->format == FORMAT_MARKDOWN) {
        report_heading(report, "%s", path);
        report_line(report, "Cannot be read: %s", error);
    }
    report_end_model(report, false);
}
