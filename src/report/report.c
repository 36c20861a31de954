#include "report/report.h"

#include <errno.h>

#include "base/printable.h"

const char *format_name(enum format format)
{
    static const char *const NAMES[FORMAT_COUNT] = {
        [FORMAT_TEXT] = "text",         [FORMAT_JSON] = "json",     [FORMAT_CSV] = "csv",
        [FORMAT_MARKDOWN] = "markdown", [FORMAT_HTML] = "html",     [FORMAT_SARIF] = "sarif",
        [FORMAT_GITHUB] = "github",     [FORMAT_GITLAB] = "gitlab", [FORMAT_JUNIT] = "junit",
    };
    return NAMES[format];
}

bool format_find(struct str name, enum format *out_format)
{
    for (enum format format = 0; format < FORMAT_COUNT; format++) {
        if (str_is(name, format_name(format))) {
            *out_format = format;
            return true;
        }
    }
    return false;
}

void report_no_memory(struct report *report)
{
    if (!report->sink->failure)
        report->sink->failure = ENOMEM;
}

void report_open_document(struct report *report, const char *key)
{
    report->json = (struct json_stream){.sink = report->sink};
    stream_open_object(&report->json, NULL);
    stream_put(&report->json, "schema", json_integer(OXA_JSON_SCHEMA));
    stream_open_array(&report->json, key);
}

void report_free(struct report *report)
{
    if (report->arena.failed)
        report_no_memory(report);
    arena_free(&report->arena);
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

void report_styled(struct report *report, enum style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_style(report, style);
    sink_vprintf(report->sink, format, arguments);
    report_style(report, STYLE_PLAIN);
    va_end(arguments);
}

struct prose {
    const char *text_before;
    const char *markdown_before;
    bool bold;
};

PRINTF_LIKE(3, 0)
static void write_prose(struct report *report, struct prose prose, const char *format, va_list arguments)
{
    struct sink text = {0};
    sink_vprintf(&text, format, arguments);
    if (report->format == FORMAT_MARKDOWN && text.size) {
        sink_text(report->sink, prose.markdown_before);
        markdown_write(report->sink, str_trim(sink_contents(&text), " "));
        sink_text(report->sink, "\n\n");
    } else if (report->format == FORMAT_TEXT) {
        sink_text(report->sink, prose.text_before);
        if (prose.bold)
            report_style(report, STYLE_BOLD);
        printable_write(report->sink, sink_contents(&text));
        if (prose.bold)
            report_style(report, STYLE_PLAIN);
        sink_char(report->sink, '\n');
    }
    sink_inherit_failure(report->sink, &text);
    sink_free(&text);
}

void report_heading(struct report *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_prose(report, (struct prose){report->entries ? "\n" : "", "## ", true}, format, arguments);
    va_end(arguments);
}

void report_section(struct report *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_prose(report, (struct prose){"\n", "### ", true}, format, arguments);
    va_end(arguments);
}

void report_line(struct report *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_prose(report, (struct prose){"", "", false}, format, arguments);
    va_end(arguments);
}

/* The rest of ":warning:" or ":+1:". */
static bool starts_emoji(struct str text)
{
    size_t size = 0;
    while (size < text.size && (ascii_is_alphanumeric(text.data[size]) || strchr("_+-", text.data[size])))
        size++;
    return size > 0 && size < text.size && text.data[size] == ':';
}

/* Hosts make links of mentions, references and addresses after unescaping, so those are broken by a word joiner. */
static bool starts_link(struct str text, size_t i)
{
    struct str before = {text.data, i};
    bool word_follows = i + 1 < text.size && ascii_is_alphanumeric(text.data[i + 1]);
    if (text.data[i] == '.')
        return i >= 3 && str_is_any_case(str_after(before, i - 3), "www");
    if (text.data[i] == ':')
        return str_starts_with(str_after(text, i), "://") || starts_emoji(str_after(text, i + 1));
    return (text.data[i] == '@' || text.data[i] == '#') && word_follows;
}

static bool needs_backslash(struct str text, size_t i)
{
    char byte = text.data[i];
    bool is_inside_word = i > 0 && i + 1 < text.size && ascii_is_alphanumeric(text.data[i - 1]) &&
                          ascii_is_alphanumeric(text.data[i + 1]);
    if (byte == '_')
        return !is_inside_word;
    /* At the start of a line these would make a list or a heading's underline. */
    if (byte == '.' || byte == ')')
        return i > 0 && i < 10 && str_trim((struct str){text.data, i}, "0123456789").size == 0 && !is_inside_word;
    return strchr("\\`*[]|~$#!", byte) || (i == 0 && strchr("-+=", byte));
}

const char *markup_entity(char byte)
{
    static const char SPECIAL[] = "&<>\"";
    static const char ENTITIES[][8] = {"&amp;", "&lt;", "&gt;", "&quot;"};
    const char *special = memchr(SPECIAL, byte, COUNT_OF(ENTITIES));
    return special ? ENTITIES[special - SPECIAL] : NULL;
}

void markdown_write(struct sink *sink, struct str text)
{
    struct sink printable = {0};
    printable_write(&printable, text);
    text = sink_contents(&printable);
    for (size_t i = 0; i < text.size; i++) {
        char byte = text.data[i];
        if (byte != '"' && markup_entity(byte)) {
            sink_text(sink, markup_entity(byte));
            continue;
        }
        if (needs_backslash(text, i))
            sink_char(sink, '\\');
        sink_char(sink, byte);
        if (starts_link(text, i))
            sink_text(sink, "&#8288;");
    }
    sink_inherit_failure(sink, &printable);
    sink_free(&printable);
}
