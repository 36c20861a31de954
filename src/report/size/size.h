/* The report of `size`, in every format. */
#pragma once

#include "analysis/size/fit.h"
#include "analysis/size/footprint.h"
#include "report/writer/table.h"

struct size_entry {
    const char *path; /* raw bytes */
    const struct footprint *footprint;
    int64_t top;           /* how many of the largest weights, and of the values at the peak, to list */
    const struct fit *fit; /* may be NULL */
};

/* The first for each model, and the second after the last. They use the report's state. */
void size_write(struct report *report, const struct size_entry *entry);
void size_finish(struct report *report);

/* ---- The formats, and what they share with each other and with `diff` ---- */

void size_write_text(struct report *report, const struct size_entry *entry); /* and Markdown */
void size_write_csv(struct report *report, const struct size_entry *entry);
void size_write_json(struct report *report, const struct size_entry *entry);
void size_write_page(struct report *report, const struct size_entry *entry);
void size_finish_page(struct report *report);

/* The table of all models that ends a text or Markdown report of several. */
void size_summary_add(struct report *report, const struct size_entry *entry);
void size_summary_write(struct report *report);

/* Sections of the text, and the JSON members `parameters`, `quantized`, `memory` and `fit`. */
void size_write_parameters(struct report *report, const struct size_entry *entry);
void size_write_memory(struct report *report, const struct footprint *footprint);
void size_write_fit(struct report *report, const struct fit *fit);
void size_put_deployment(struct report *report, const struct size_entry *entry);

/* The section on weights stored twice, and the JSON member `duplicates`. Nothing if they were not looked for. */
void size_write_duplicates(struct report *report, const struct size_entry *entry);
void size_put_duplicates(struct report *report, const struct size_entry *entry);

/* A row of a name, bytes and the two cells of a share; none for 0 bytes. */
void size_add_part(struct table *table, const char *words, int64_t bytes, int64_t whole);

/* The JSON members `node` and `op`, which are null for NO_INDEX. */
void size_put_node(struct json_stream *stream, const struct model *model, uint32_t index);

/* The JSON members `tensors`, `elements`, `bytes` and `by_dtype`. */
void size_put_totals(struct json_stream *stream, const struct totals *totals);

/* A table of tensors. With `with_share`, the caller adds the two cells of a share to each row. */
struct table size_begin_tensors(struct report *report, const char *key, bool with_share);
void size_add_tensor(struct table *table, const struct footprint *footprint, uint32_t value);

/* Rows of a name and two sizes: one for each dtype, then the total. If the table has two more columns, they get the
 * difference in bytes and in percent. */
void size_add_changes(struct table *table, const struct totals *before, const struct totals *after);

struct size_label {
    char key[20];   /* for programs */
    char words[56]; /* for people */
};

extern const struct size_label FILE_PART_LABELS[PART_COUNT], FATE_LABELS[WEIGHT_FATE_COUNT];

enum {
    SIZE_TEXT_SIZE = 80
};

/* A sum that leaves out `unsized` terms: "2.0 KiB", "at least 2.0 KiB" or "unknown". */
const char *bound_text(int64_t bytes, uint32_t unsized, char space[SIZE_TEXT_SIZE]);
#define BOUND_TEXT(bytes, unsized) bound_text(bytes, unsized, (char[SIZE_TEXT_SIZE]){0})

/* "int4:32" */
const char *goal_text(const struct projection_goal *goal, char space[SIZE_TEXT_SIZE]);
#define GOAL_TEXT(goal) goal_text(goal, (char[SIZE_TEXT_SIZE]){0})

/* How many of `count` rows the entry lists. */
static inline uint32_t size_listed(const struct size_entry *entry, uint32_t count)
{
    return entry->top < count ? (uint32_t)entry->top : count;
}

/* The value of the weight that is `rank`th in size. */
static inline uint32_t size_largest(const struct footprint *footprint, uint32_t rank)
{
    return footprint->model->weights.items[footprint->largest.items[rank].row].value;
}
