/* The report of `diff`. */
#pragma once

#include "analysis/diff/gate.h"
#include "report/report.h"

enum {
    DIFF_LISTED_ROWS = 50 /* of weights, without --verbose */
};

struct diff_outcome {
    const char *paths[SIDE_COUNT];  /* raw bytes */
    const char *errors[SIDE_COUNT]; /* why a model is unreadable, or NULL */
    const struct diff *diff;        /* NULL unless both were read */
    bool has_contents;
    bool is_of_folders; /* it is one of many, and so briefer */
    unsigned failures;  /* see gate_failures */
};

/* The whole report, in the report's format. */
void diff_write(struct report *report, const struct diff_outcome *outcome);

/* Its parts: the JSON document, and its members; the text after the heading; and the table, which may be of no diff. */
void diff_write_json(struct report *report, const struct diff_outcome *outcome);
void diff_put_members(struct report *report, const struct diff_outcome *outcome);
void diff_write_body(struct report *report, const struct diff_outcome *outcome);
void diff_write_changes(struct report *report, const struct diff *diff);

/* The table for people. Without --verbose, weights that changed alike share a row, and it is cut short. */
void diff_write_brief_changes(struct report *report, const struct diff_outcome *outcome);

/* CSV for one model of two folders, under its path: the changes, or else one row with its fate. With no path, the
 * header. */
void diff_write_model_changes(struct report *report, const char *path, const char *fate, const struct diff *diff);

/* "failed" in JSON; and "FAIL: interface, max-growth", or nothing. */
void diff_put_failures(struct report *report, unsigned failures);
void diff_write_failures(struct sink *sink, unsigned failures);

/* "and 3 more", if there are any. */
void diff_write_rest(struct report *report, uint32_t count);
