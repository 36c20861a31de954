/* The report of `diff` for two folders. */
#pragma once

#include "report/diff/diff.h"

/* What became of one path. In the order in which people are shown them. */
enum model_fate {
    MODEL_UNREADABLE, /* in either folder, though both have it */
    MODEL_REMOVED,
    MODEL_CHANGED,
    MODEL_REPAIRED, /* corrupt in the old folder alone, which the run allows */
    MODEL_ADDED,
    MODEL_ALIKE, /* no change was found, but not every value was compared */
    MODEL_UNCHANGED,
    MODEL_FATE_COUNT
};

const char *model_fate_name(enum model_fate fate);

struct folder_entry {
    const char *path; /* from either folder */
    enum model_fate fate;
    /* A side that lacks the model has no path. If the other can be read, `diff` then compares it with itself. */
    struct diff_outcome outcome;
    const char *trouble; /* printable: why the exit code is 2, if both sides were read; or NULL */
};

struct folder_summary {
    const char *folders[SIDE_COUNT];
    int64_t counts[MODEL_FATE_COUNT];
    int64_t troubled;  /* models that could not be read or compared in full, whatever their fate */
    unsigned failures; /* of any model */
    bool has_contents;
    const char *const *excluded;
    uint32_t excluded_count;
};

/* The first once, the second for each path in order, and the third at the end, even after a failure. They use the
 * report's state. An entry need not outlive its call. */
void folders_begin(struct report *report, const struct folder_summary *summary);
void folders_add(struct report *report, const struct folder_entry *entry);
void folders_end(struct report *report, const struct folder_summary *summary);

/* ---- For text and Markdown ---- */

enum folder_cell {
    CELL_MODEL,
    CELL_CHANGE,
    CELL_SIZE,
    CELL_INTERFACE,
    CELL_DTYPES,
    CELL_NOTES,
    CELL_COUNT
};

/* One cell of the entry's row, not yet escaped. */
void folder_cell_write(struct sink *sink, const struct folder_entry *entry, enum folder_cell cell);
