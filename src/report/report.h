/* One output of a run: a format, and where it goes. */
#pragma once

#include <errno.h>

#include "base/arena.h"
#include "base/number_text.h"
#include "base/printable.h"
#include "report/writer/json_stream.h"

/* An index into REPORT_FORMATS. The rows after these are formats of findings alone, which no other code names. */
enum format {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_CSV,
    FORMAT_MARKDOWN,
    FORMAT_HTML,
    FORMAT_QUIET /* the text of `check --quiet` */
};

/* What a command writes, and what a format can hold. */
enum report_kind {
    REPORT_TABLES = 1,
    REPORT_PAGE = 2,
    REPORT_FINDINGS = 4
};

struct format_info {
    const char *name;
    unsigned kinds;
    const struct findings_writer *findings; /* with REPORT_FINDINGS */
};

extern const struct format_info REPORT_FORMATS[];
extern const size_t FORMAT_COUNT;

/* Both go by the formats that hold any of `kinds`. The second writes "text, json, csv". */
bool format_find(struct str name, unsigned kinds, enum format *out_format);
void formats_write(struct sink *sink, unsigned kinds);

/* Start as {.format, .sink}. Writers return nothing: a failure, running out of memory included, sticks in the sink. */
struct report {
    enum format format;
    struct sink *sink;
    bool color;
    bool verbose;
    bool several_models;        /* the run has more than one */
    const char *const *targets; /* the built-in ones of all models, if some model has several */
    uint32_t target_count;
    int64_t entries; /* models or verdicts written so far */
    struct json_stream json;
    struct sink line;   /* the start of the next line of prose, for one that is built in parts */
    struct arena arena; /* lives until the report ends */
    void *state;        /* the writer's own */
};

#define report_no_memory(report) sink_fail((report)->sink, ENOMEM)

/* Closes what is open in JSON, and frees what the report holds, but not its sink. */
void report_end(struct report *report);

/* Opens a JSON document and writes its "schema". Other formats ignore it. */
void report_open_document(struct report *report);

/* The JSON members "path" and "status" of a model; and "error", unless that is NULL. */
void report_put_status(struct report *report, const char *path, const char *error);

/* Ends a document of models, after the last. */
void report_end_models(struct report *report);

/* In JSON these open and close a model's entry in "models"; the first call opens the document too. `error` says why the
 * model is unreadable, or is NULL. Only a readable model counts among `entries`. */
void report_begin_model(struct report *report, const char *path, const char *error);
void report_end_model(struct report *report, bool is_readable);

/* The models and folders that a run left out: a member of the JSON, or else a line if there are any; and that line. */
void report_excluded(struct report *report, const char *const *paths, uint32_t count);
void exclusions_write(struct sink *sink, const char *const *paths, uint32_t count, bool names_all);

/* The whole entry of a model that could not be read. Text and CSV have none, and leave it to standard error. */
void report_unreadable(struct report *report, const char *path, const char *error);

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
#define report_styled(report, style, ...)                                                                              \
    (report_style(report, style), sink_printf((report)->sink, __VA_ARGS__), report_style(report, STYLE_PLAIN))

enum prose_kind {
    PROSE_HEADING,
    PROSE_SECTION, /* a heading one level down */
    PROSE_LINE
};

/* Prose around tables: `report->line`, then this text. It is escaped for text and Markdown; others leave it out. */
void report_end_prose(struct report *report, enum prose_kind kind);
#define report_prose(report, kind, ...) (sink_printf(&(report)->line, __VA_ARGS__), report_end_prose(report, kind))
#define report_heading(report, ...) report_prose(report, PROSE_HEADING, __VA_ARGS__)
#define report_section(report, ...) report_prose(report, PROSE_SECTION, __VA_ARGS__)
#define report_line(report, ...) report_prose(report, PROSE_LINE, __VA_ARGS__)

/* Writes `report->line` as it is: a blank line, if that is empty. */
#define report_end_line(report) report_end_prose(report, PROSE_LINE)

/* "&amp;" and the like, for what XML and HTML give a meaning; else NULL. */
const char *markup_entity(char byte);

/* Raw bytes as Markdown text that cannot become markup, a link, a mention or a table's border. */
void markdown_write(struct sink *sink, struct str text);

/* The "graph" of a value in any report: "main", or the path of a subgraph or function. */
static inline struct str value_graph_path(const struct model *model, uint32_t value)
{
    return model_name(model, model_graph(model, model_value(model, value)->graph)->path);
}
