/* The report of `diff`. */
#pragma once

#include "analysis/diff/gate.h"
#include "report/report.h"

struct diff_outcome {
    const char *paths[SIDE_COUNT];  /* raw bytes */
    const char *errors[SIDE_COUNT]; /* why a model is unreadable, or NULL */
    const struct diff *diff;        /* NULL unless both were read */
    bool has_contents;
    unsigned failures; /* see gate_failures */
};

/* The whole report, in the report's format. */
void diff_write(struct report *report, const struct diff_outcome *outcome);

/* Its parts. The table has the first `count` changes. */
void diff_write_json(struct report *report, const struct diff_outcome *outcome);
void diff_write_changes(struct report *report, const struct diff *diff, uint32_t count);
