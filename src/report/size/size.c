#include "report/size/size.h"

#include "report/html/page.h"
#include "report/size/formats.h"

void size_write(struct report *report, const struct size_entry *entry)
{
    if (report->format == FORMAT_JSON) {
        size_write_json(&report->json, entry);
    } else if (report->format == FORMAT_CSV) {
        size_write_csv(report, entry);
    } else if (report->format == FORMAT_HTML) {
        page_write_model(report, entry);
    } else {
        size_write_text(report, entry);
        size_summary_add(report, entry);
    }
}

void size_finish(struct report *report)
{
    if (report->format == FORMAT_HTML)
        page_finish(report);
    else
        size_summary_write(report);
}
