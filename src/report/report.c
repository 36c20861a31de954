#include "report/report.h"

enum {
    JSON_SCHEMA = 1,
    NAMED_EXCLUSIONS = 5
};

void report_end(struct report *report)
{
    stream_close_to(&report->json, 0);
    if (report->arena.failed || report->line.failure)
        report_no_memory(report);
    arena_free(&report->arena);
    sink_free(&report->line);
}

void report_open_document(struct report *report)
{
    if (report->format != FORMAT_JSON)
        return;
    report->json.sink = report->sink;
    stream_open_object(&report->json, NULL);
    stream_put(&report->json, "schema", json_integer(JSON_SCHEMA));
}

void report_put_status(struct report *report, const char *path, const char *error)
{
    stream_put(&report->json, "path", json_of_text(path));
    stream_put(&report->json, "status", json_string(error ? "unreadable" : "ok"));
    if (error)
        stream_put(&report->json, "error", json_of_text(error));
}

void report_begin_model(struct report *report, const char *path, const char *error)
{
    if (report->format != FORMAT_JSON)
        return;
    if (report->json.depth == 0) {
        report_open_document(report);
        stream_open_array(&report->json, "models");
    }
    stream_open_object(&report->json, NULL);
    report_put_status(report, path, error);
}

void report_end_model(struct report *report, bool is_readable)
{
    stream_close_to(&report->json, 2);
    report->entries += is_readable;
}

void report_end_models(struct report *report)
{
    stream_close_to(&report->json, 1);
    if (report->format == FORMAT_JSON)
        stream_put(&report->json, "findings", json_array());
}

void exclusions_write(struct sink *sink, const char *const *paths, uint32_t count, bool names_all)
{
    uint32_t named = names_all || count < NAMED_EXCLUSIONS ? count : NAMED_EXCLUSIONS;
    for (uint32_t i = 0; i < named; i++)
        sink_printf(sink, "%s%s", i ? ", " : "Excluded: ", SHOWN(str_from(paths[i])));
    if (named < count)
        sink_printf(sink, " and %s more", COUNT_TEXT(count - named));
    sink_text(sink, count ? "." : "");
}

void report_excluded(struct report *report, const char *const *paths, uint32_t count)
{
    if (report->format == FORMAT_JSON) {
        stream_open_array(&report->json, "excluded");
        for (uint32_t i = 0; i < count; i++)
            stream_put(&report->json, NULL, json_of_text(paths[i]));
        stream_close(&report->json);
        return;
    }
    exclusions_write(&report->line, paths, count, report->verbose);
    if (count)
        report_end_line(report);
}

void report_style(struct report *report, enum style style)
{
    static const char *const CODES[] = {
        [STYLE_PLAIN] = "0",     [STYLE_BOLD] = "1",     [STYLE_DIM] = "2",   [STYLE_RED] = "1;31",
        [STYLE_YELLOW] = "1;33", [STYLE_GREEN] = "1;32", [STYLE_CYAN] = "36",
    };
    if (report->color)
        sink_printf(report->sink, "\033[%sm", CODES[style]);
}

void report_end_prose(struct report *report, enum prose_kind kind)
{
    static const char MARKS[][5] = {[PROSE_HEADING] = "## ", [PROSE_SECTION] = "### ", [PROSE_LINE] = ""};
    struct str text = sink_contents(&report->line);
    if (report->format == FORMAT_MARKDOWN && text.size) {
        sink_text(report->sink, MARKS[kind]);
        markdown_write(report->sink, str_trim(text, " "));
        sink_text(report->sink, "\n\n");
    } else if (report->format == FORMAT_TEXT) {
        if (kind == PROSE_SECTION || (kind == PROSE_HEADING && report->entries))
            sink_char(report->sink, '\n');
        if (kind != PROSE_LINE)
            report_style(report, STYLE_BOLD);
        printable_write(report->sink, text);
        if (kind != PROSE_LINE)
            report_style(report, STYLE_PLAIN);
        sink_char(report->sink, '\n');
    }
    sink_clear(&report->line);
}
