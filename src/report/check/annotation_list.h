/* A run's findings cut down to what a CI service will take, in memory that the limit bounds.
 *
 * Similar notes are always grouped; similar errors and warnings, if they do not fit one by one. If the groups do not
 * fit, the most severe stay, and every model's first problem comes before any model's second. Suppressed findings never
 * appear. */
#pragma once

#include "audit/verdict.h"
#include "findings/groups.h"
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
    annotation_vec kept; /* after annotations_end: the result, with the first to keep first */
    int64_t left_out;    /* findings */
    bool grouped;        /* errors and warnings too */

    annotation_vec singles; /* the errors and warnings one by one, for as long as they fit */
    int64_t order;
    struct sink scratch;
};

/* Both are false without memory. The second adds the findings of no model, and cuts the list to its limits. */
bool annotations_add(struct annotation_list *list, const struct verdict *verdict, const struct finding_groups *groups,
                     bool names_target);
bool annotations_end(struct annotation_list *list, const struct run_summary *summary);
void annotations_free(struct annotation_list *list);

/* Puts the first `count` annotations in the order in which they came. */
void annotations_restore_order(struct annotation_list *list, uint32_t count);

/* "1,200 more findings are left out, to stay within LIMIT; ..." */
const char *left_out_text(struct report *report, int64_t findings, const char *limit);
