/* Rows as aligned text, Markdown, CSV, or a JSON array of objects. A report describes its columns once, and adds a cell
 * for each column, row by row. The table leaves out the columns that its format does not have. */
#pragma once

#include "report/report.h"

/* The low bits are the formats that leave the column out. */
enum column_flag {
    COL_DATA = 1 << FORMAT_TEXT | 1 << FORMAT_MARKDOWN, /* only in CSV and JSON */
    COL_JSON = COL_DATA | 1 << FORMAT_CSV,              /* only in JSON */
    COL_NO_JSON = 1 << FORMAT_JSON,
    COL_NUMBER = 1 << 8 /* aligned to the right; in CSV, never guarded as a formula */
};

struct column {
    const char *title;
    unsigned flags;
    const char *key; /* in JSON, if it is not the title */
};

// clang-format off
#define COLUMN(...) {.title = __VA_ARGS__}
// clang-format on
#define NUMBER_COLUMN(title) COLUMN(title, COL_NUMBER)

enum {
    TABLE_MAX_COLUMNS = 32
};

struct table {
    struct report *report;
    bool is_json;
    struct sink text; /* for the caller to build a cell in; see table_built */

    const struct column *columns;
    size_t column_count, next_column;
    bool row_has_cell;
    json_t *row;
    size_t widths[TABLE_MAX_COLUMNS];
    struct sink cells; /* for aligned text: each ends with a NUL */
    struct sink printable;
};

/* `key` names the array in JSON. CSV gets its header only while report->entries is 0, so that several models make one
 * table. */
struct table table_begin(struct report *report, const char *key, const struct column *columns, size_t column_count);
#define TABLE_BEGIN(report, key, columns) table_begin(report, key, columns, COUNT_OF(columns))

/* Raw bytes, which the table escapes. An absent text is an empty cell, and null in JSON. */
void table_name(struct table *table, struct str name);
#define table_text(table, text) table_name(table, str_from(text))

/* The same for what `table->text` holds, which is then cleared. */
void table_built(struct table *table);
#define table_printf(table, ...) (sink_printf(&(table)->text, __VA_ARGS__), table_built(table))

/* Empty cells, which have no member in JSON. */
void table_skip(struct table *table, size_t count);

/* A name, or a skipped cell if that is absent. */
void table_optional(struct table *table, struct str name);

/* Sizes with the marks of checked.h: readable for people; plain digits in CSV and JSON, or else empty and null. */
void table_count(struct table *table, int64_t count);
void table_bytes(struct table *table, int64_t bytes);

/* Arrays in JSON, and text elsewhere. */
void table_shape(struct table *table, const struct model *model, struct shape shape);
void table_roles(struct table *table, unsigned roles);

/* Takes over `value`. The cell is empty in any format but JSON. */
void table_json(struct table *table, json_t *value);

/* Writes what is left, and frees the table. */
void table_end(struct table *table);
