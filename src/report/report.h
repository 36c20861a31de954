/* One output of a run: a format, and where it goes. */
#pragma once

#include "base/arena.h"
#include "report/writer/json_stream.h"

#define OXA_JSON_SCHEMA 1

enum format {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_CSV,
    FORMAT_MARKDOWN,
    FORMAT_HTML,
    FORMAT_SARIF,
    FORMAT_GITHUB,
    FORMAT_GITLAB,
    FORMAT_JUNIT,
    FORMAT_COUNT
};

const char *format_name(enum format format);
bool format_find(struct str name, enum format *out_format);

/* Writers return nothing: a failure, running out of memory included, sticks in the sink. */
struct report {
    enum format format;
    struct sink *sink;
    bool color;
    bool verbose;
    bool several_models; /* the run has more than one */
    bool several_targets;
    int64_t entries; /* models or verdicts written so far */
    struct json_stream json;
    struct arena arena; /* lives until the report ends */
    void *state;        /* the format's own */
};

void report_no_memory(struct report *report);

enum style {
    STYLE_PLAIN,
    STYLE_BOLD,
    STYLE_DIM,
    STYLE_RED,
    STYLE_YELLOW,
    STYLE_GREEN,
    STYLE_CYAN
};

/* Switches colour until the next call; nothing unless `color`. */
void report_style(struct report *report, enum style style);
void report_styled(struct report *report, enum style style, const char *format, ...) PRINTF_LIKE(3, 4);

/* Prose around tables. The text is printable; Markdown escapes it, and CSV and JSON leave it out. */
void report_heading(struct report *report, const char *format, ...) PRINTF_LIKE(2, 3);
void report_section(struct report *report, const char *format, ...) PRINTF_LIKE(2, 3); /* one level down */
void report_line(struct report *report, const char *format, ...) PRINTF_LIKE(2, 3);

/* "&amp;" and the like, for what XML and HTML give a meaning; else NULL. */
const char *markup_entity(char byte);

/* Raw bytes as Markdown text that cannot become markup, a link, a mention or a table's border. */
void markdown_write(struct sink *sink, struct str text);

/* Opens a JSON document with its "schema", then an array under `key`. The caller closes the
 * array, and may add members before it closes the document. */
void report_open_document(struct report *report, const char *key);

/* Frees what the report holds, but not its sink. */
void report_free(struct report *report);
