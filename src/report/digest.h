/* A run's findings cut down to what a CI service will take, in memory that the limit bounds.
 *
 * Like notes are always grouped; like errors and warnings, if they do not fit one by one. If the groups do not fit,
 * the most severe stay, and every model's first problem comes before any model's second. Suppressed findings never
 * appear. */
#pragma once

#include "audit/verdict.h"
#include "report/report.h"

enum {
    NOTICE_MAX_BYTES = 1536 /* of a message */
};

/* A finding, or a group of them. */
struct notice {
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

typedef VEC(struct notice) notice_list;

struct digest_limits {
    uint32_t total;
    uint32_t per_severity;
    bool always_group;
};

struct digest {
    struct digest_limits limits;
    notice_list notices; /* after digest_end: the result, with the first to keep first */
    int64_t left_out;    /* findings */
    bool grouped;        /* errors and warnings too */
    void *extra;         /* the format's own state */

    notice_list singles;
    int64_t order;
    struct sink scratch;
};

/* These keep the digest in `report->state`. After a failure, which goes to the sink, it is NULL or incomplete. */
void digest_begin(struct report *report, struct digest_limits limits);
void digest_verdict(struct report *report, const struct verdict *verdict);
struct digest *digest_end(struct report *report, const struct run_summary *summary);
void digest_free(struct digest *digest);

/* Puts the first `count` notices in the order in which they came. */
void digest_restore_order(struct digest *digest, uint32_t count);

/* "1,200 more findings are left out, to stay within LIMIT; ..." */
const char *left_out_text(struct report *report, int64_t findings, const char *limit);
