/* A run's findings cut down to what a CI service will take, in memory that the limit bounds.
 *
 * Like notes are always grouped; like errors and warnings, if they do not fit one by one. If the groups do not fit,
 * the most severe stay, and every model's first problem comes before any model's second. Suppressed findings never
 * appear. */
#pragma once

#include "audit/verdict.h"
#include "report/report.h"

enum {
    ANNOTATION_MAX_BYTES = 1536 /* of a message */
};

/* A finding, or a group of them. */
struct annotation {
    enum rule_id rule;
    enum severity severity;
    char *path;          /* raw bytes, from the repository's root; owns the memory of all three texts */
    const char *message; /* printable, on one line */
    const char *name;    /* printable: "main/w"; "" for a group, or for a model as a whole */
    int line;            /* 0 in a model */
    int64_t findings;
    uint64_t fingerprint;
    int64_t order; /* in which it came */
    uint32_t rank; /* among those of its model and target */
};

typedef VEC(struct annotation) annotation_vec;

struct annotation_limits {
    uint32_t total;
    uint32_t per_severity;
    bool always_group;
};

struct annotation_list {
    struct annotation_limits limits;
    annotation_vec annotations; /* after annotations_end: the result, with the first to keep first */
    int64_t left_out;           /* findings */
    bool grouped;               /* errors and warnings too */
    void *extra;                /* the format's own state */

    annotation_vec singles;
    int64_t order;
    struct sink scratch;
};

/* These keep the list in `report->state`. After a failure, which goes to the sink, it is NULL or incomplete. */
void annotations_begin(struct report *report, struct annotation_limits limits);
void annotations_add(struct report *report, const struct verdict *verdict);
struct annotation_list *annotations_end(struct report *report, const struct run_summary *summary);
void annotations_free(struct annotation_list *list);

/* Puts the first `count` annotations in the order in which they came. */
void annotations_restore_order(struct annotation_list *list, uint32_t count);

/* "1,200 more findings are left out, to stay within LIMIT; ..." */
const char *left_out_text(struct report *report, int64_t findings, const char *limit);
