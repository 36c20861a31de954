#include "report/writer/table.h"

#include <inttypes.h>

/* A longer cell pushes its own row out, rather than every row. */
enum {
    WIDEST_COLUMN = 100
};

static bool is_shown(const struct table *table, size_t column)
{
    return !(table->columns[column].flags & 1U << table->report->format);
}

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

static void write_cell(struct table *table, struct str raw)
{
    struct sink *sink = table->report->sink;
    size_t column = table->next_column;
    sink_clear(&table->printable);
    printable_write(&table->printable, raw);
    struct str cell = sink_contents(&table->printable);
    if (table->report->format == FORMAT_CSV) {
        sink_text(sink, table->row_has_cell ? "," : "");
        write_csv_cell(sink, cell, table->columns[column].flags & COL_NUMBER);
    } else if (table->report->format == FORMAT_MARKDOWN) {
        sink_text(sink, table->row_has_cell ? " | " : "| ");
        markdown_write(sink, cell);
    } else {
        size_t width = utf8_width(cell);
        if (width > table->widths[column] && width <= WIDEST_COLUMN)
            table->widths[column] = width;
        sink_put(&table->cells, (struct str){cell.data, cell.size + 1});
    }
    table->row_has_cell = true;
}

/* Moves to the next column, and ends the row after its last. */
static void advance(struct table *table)
{
    struct report *report = table->report;
    if (++table->next_column < table->column_count)
        return;
    if (table->is_json)
        stream_put(&report->json, NULL, table->row);
    else if (report->format != FORMAT_TEXT)
        sink_text(report->sink, report->format == FORMAT_CSV ? "\n" : " |\n");
    table->next_column = 0;
    table->row_has_cell = false;
    table->row = NULL;
}

struct table table_begin(struct report *report, const char *key, const struct column *columns, size_t column_count)
{
    struct table table = {report, report->format == FORMAT_JSON, .columns = columns, .column_count = column_count};
    if (table.is_json)
        stream_open_array(&report->json, key);
    if (table.is_json || (report->format == FORMAT_CSV && report->entries > 0))
        return table;
    for (size_t i = 0; i < column_count; i++)
        table_text(&table, columns[i].title);
    if (report->format != FORMAT_MARKDOWN)
        return table;
    for (size_t i = 0; i < column_count; i++) {
        if (is_shown(&table, i))
            sink_text(report->sink, columns[i].flags & COL_NUMBER ? "|--:" : "|---");
    }
    sink_text(report->sink, "|\n");
    return table;
}

void table_json(struct table *table, json_t *value)
{
    const struct column *column = &table->columns[table->next_column];
    if (!table->is_json || !is_shown(table, table->next_column)) {
        json_decref(value);
        table_skip(table, 1);
        return;
    }
    table->row = table->row ? table->row : json_object();
    stream_set(&table->report->json, table->row, column->key ? column->key : column->title, value);
    advance(table);
}

void table_name(struct table *table, struct str name)
{
    if (table->is_json) {
        table_json(table, json_of_name(name));
        return;
    }
    if (is_shown(table, table->next_column))
        write_cell(table, name);
    advance(table);
}

void table_built(struct table *table)
{
    table_name(table, sink_contents(&table->text));
    sink_clear(&table->text);
}

void table_skip(struct table *table, size_t count)
{
    for (; count > 0; count--) {
        if (!table->is_json && is_shown(table, table->next_column))
            write_cell(table, STR(""));
        advance(table);
    }
}

void table_optional(struct table *table, struct str name)
{
    if (name.data)
        table_name(table, name);
    else
        table_skip(table, 1);
}

static void add_size(struct table *table, int64_t size, const char *(*readable)(int64_t, char[NUMBER_TEXT_SIZE]))
{
    if (table->is_json)
        table_json(table, json_of_size(size));
    else if (table->report->format != FORMAT_CSV)
        table_text(table, readable(size, (char[NUMBER_TEXT_SIZE]){0}));
    else if (size >= 0)
        table_printf(table, "%" PRId64, size);
    else
        table_skip(table, 1);
}

void table_count(struct table *table, int64_t count)
{
    add_size(table, count, count_text);
}

void table_bytes(struct table *table, int64_t bytes)
{
    add_size(table, bytes, bytes_text);
}

void table_shape(struct table *table, const struct model *model, struct shape shape)
{
    if (table->is_json) {
        table_json(table, json_of_shape(&model->names, shape));
        return;
    }
    shape_write(&table->text, &model->names, shape);
    table_built(table);
}

void table_roles(struct table *table, unsigned roles)
{
    if (table->is_json) {
        table_json(table, json_of_roles(roles));
        return;
    }
    roles_write(&table->text, roles, table->report->format == FORMAT_CSV ? " " : ", ");
    table_built(table);
}

/* Returns the cell after the row. Spaces are written only before text, so that no line ends in them. */
static const char *write_aligned_row(struct table *table, const char *cell, const char *end)
{
    struct sink *sink = table->report->sink;
    size_t spaces = 0;
    for (size_t column = 0; column < table->column_count && cell < end; column++) {
        if (!is_shown(table, column))
            continue;
        struct str text = str_from(cell);
        size_t width = utf8_width(text);
        size_t padding = table->widths[column] > width ? table->widths[column] - width : 0;
        bool numeric = table->columns[column].flags & COL_NUMBER;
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
    if (table->is_json)
        stream_close(&report->json);
    else if (report->format == FORMAT_MARKDOWN)
        sink_char(report->sink, '\n');
    if (table->cells.failure || table->printable.failure || table->text.failure)
        report_no_memory(report);
    sink_free(&table->cells);
    sink_free(&table->printable);
    sink_free(&table->text);
}
