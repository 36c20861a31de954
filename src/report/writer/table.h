/* A table as aligned text, CSV or Markdown. Add cells row by row; a row ends with its last column. */
#pragma once

#include "base/vec.h"
#include "report/report.h"

struct column {
    const char *title;
    bool numeric;
};

enum {
    TABLE_MAX_COLUMNS = 32
};

struct table {
    struct report *report;
    const struct column *columns;
    size_t column_count;
    size_t next_column;
    size_t widths[TABLE_MAX_COLUMNS];
    struct sink cells; /* text only: each ends with a NUL */
    struct sink scratch;
};

/* CSV gets its header only while report->entries is 0, so that several models make one table. */
void table_begin(struct table *table, struct report *report, const struct column *columns, size_t column_count);

/* Raw bytes, which the table escapes. */
void table_name(struct table *table, struct str name);
void table_printf(struct table *table, const char *format, ...) PRINTF_LIKE(2, 3);

/* The same for text that was built in a memory sink, which is freed. */
void table_take(struct table *table, struct sink *text);

/* Sizes with the marks of checked.h: readable for people; plain digits, or empty, in CSV. */
void table_count(struct table *table, int64_t count);
void table_bytes(struct table *table, int64_t bytes);

/* Writes what is left, and frees the table. */
void table_end(struct table *table);
