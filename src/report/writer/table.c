#include "report/writer/table.h"

#include <inttypes.h>

#include "base/number_text.h"
#include "base/printable.h"

/* A longer cell pushes its own row out, rather than every row. */
enum {
    WIDEST_COLUMN = 100
};

static bool is_formula(struct str cell)
{
    struct str text = str_trim(cell, " ");
    return text.size && strchr("=+-@", text.data[0]);
}

static void write_csv_cell(struct sink *sink, struct str cell, bool numeric)
{
    bool quoted = strpbrk(cell.data, ",;\"") != NULL;
    sink_text(sink, quoted ? "\"" : "");
    sink_text(sink, !numeric && is_formula(cell) ? "'" : "");
    for (size_t i = 0; i < cell.size; i++) {
        if (cell.data[i] == '"')
            sink_char(sink, '"');
        sink_char(sink, cell.data[i]);
    }
    sink_text(sink, quoted ? "\"" : "");
}

/* Adds the printable text in `scratch` as the next cell. */
static void add_cell(struct table *table)
{
    struct sink *sink = table->report->sink;
    struct str cell = sink_contents(&table->scratch);
    size_t column = table->next_column;
    table->next_column = (column + 1) % table->column_count;
    if (table->report->format == FORMAT_CSV) {
        write_csv_cell(sink, cell, table->columns[column].numeric);
        sink_char(sink, table->next_column ? ',' : '\n');
    } else if (table->report->format == FORMAT_MARKDOWN) {
        sink_text(sink, "| ");
        markdown_write(sink, cell);
        sink_text(sink, table->next_column ? " " : " |\n");
    } else {
        size_t width = utf8_width(cell);
        if (width > table->widths[column] && width <= WIDEST_COLUMN)
            table->widths[column] = width;
        sink_put(&table->cells, (struct str){cell.data, cell.size + 1});
    }
    sink_clear(&table->scratch);
}

void table_begin(struct table *table, struct report *report, const struct column *columns, size_t column_count)
{
    *table = (struct table){.report = report, .columns = columns, .column_count = column_count};
    if (report->format == FORMAT_CSV && report->entries > 0)
        return;
    for (size_t i = 0; i < column_count; i++)
        table_name(table, str_from(columns[i].title));
    if (report->format != FORMAT_MARKDOWN)
        return;
    for (size_t i = 0; i < column_count; i++)
        sink_text(report->sink, columns[i].numeric ? "|--:" : "|---");
    sink_text(report->sink, "|\n");
}

void table_name(struct table *table, struct str name)
{
    printable_write(&table->scratch, name);
    add_cell(table);
}

void table_take(struct table *table, struct sink *text)
{
    table_name(table, sink_contents(text));
    sink_inherit_failure(table->report->sink, text);
    sink_free(text);
}

void table_printf(struct table *table, const char *format, ...)
{
    struct sink text = {0};
    va_list arguments;
    va_start(arguments, format);
    sink_vprintf(&text, format, arguments);
    va_end(arguments);
    table_take(table, &text);
}

static void add_size(struct table *table, int64_t size, const char *readable)
{
    if (table->report->format != FORMAT_CSV)
        sink_text(&table->scratch, readable);
    else if (size >= 0)
        sink_printf(&table->scratch, "%" PRId64, size);
    add_cell(table);
}

void table_count(struct table *table, int64_t count)
{
    add_size(table, count, COUNT_TEXT(count));
}

void table_bytes(struct table *table, int64_t bytes)
{
    add_size(table, bytes, BYTES_TEXT(bytes));
}

/* Returns the cell after the row. Spaces are written only before text, so that no line ends in them. */
static const char *write_aligned_row(struct table *table, const char *cell, const char *end)
{
    struct sink *sink = table->report->sink;
    size_t spaces = 0;
    for (size_t column = 0; column < table->column_count && cell < end; column++) {
        struct str text = str_from(cell);
        size_t width = utf8_width(text);
        size_t padding = table->widths[column] > width ? table->widths[column] - width : 0;
        bool numeric = table->columns[column].numeric;
        spaces += numeric ? padding : 0;
        if (text.size) {
            sink_repeat(sink, " ", spaces);
            sink_put(sink, text);
            spaces = 0;
        }
        spaces += (numeric ? 0 : padding) + 2;
        cell += text.size + 1;
    }
    return cell;
}

void table_end(struct table *table)
{
    struct report *report = table->report;
    struct str cells = sink_contents(&table->cells);
    for (const char *cell = cells.data; cell < cells.data + cells.size;) {
        bool is_header = cell == cells.data;
        if (is_header)
            report_style(report, STYLE_DIM);
        cell = write_aligned_row(table, cell, cells.data + cells.size);
        if (is_header)
            report_style(report, STYLE_PLAIN);
        sink_char(report->sink, '\n');
    }
    if (report->format == FORMAT_MARKDOWN)
        sink_char(report->sink, '\n');
    sink_inherit_failure(report->sink, &table->cells);
    sink_inherit_failure(report->sink, &table->scratch);
    sink_free(&table->cells);
    sink_free(&table->scratch);
}
