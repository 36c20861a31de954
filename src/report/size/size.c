#include "report/size/size.h"

void size_write(struct report *report, const struct size_entry *entry)
{
    report_begin_model(report, entry->path, NULL);
    if (report->format == FORMAT_JSON) {
        size_write_json(report, entry);
    } else if (report->format == FORMAT_CSV) {
        size_write_csv(report, entry);
    } else if (report->format == FORMAT_HTML) {
        size_write_page(report, entry);
    } else {
        size_write_text(report, entry);
        size_summary_add(report, entry);
    }
    report_end_model(report, true);
}

void size_finish(struct report *report)
{
    if (report->format == FORMAT_HTML)
        size_finish_page(report);
    else
        size_summary_write(report);
    report_end_models(report);
}
