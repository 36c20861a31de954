/* A baseline is a set of accepted findings, kept in a JSON file. docs/ci.md describes the format. */
#pragma once

#include "audit/run_coverage.h"
#include "audit/verdict.h"

enum {
    BASELINE_VERSION = 1,
    BASELINE_MAX_BYTES = 256 << 20,
    BASELINE_MAX_ENTRY_BYTES = 1 << 20
};

/* In the order by which entries are sorted. */
enum baseline_field {
    BASELINE_MODEL,
    BASELINE_TARGET,
    BASELINE_RULE,
    BASELINE_GRAPH,
    BASELINE_TENSOR,
    BASELINE_NODE,
    BASELINE_OP,
    BASELINE_DTYPE,
    BASELINE_KEY,
    BASELINE_FIELDS
};

/* What tells findings apart: printable texts by their ids in the baseline's `texts`, or NO_INDEX. */
struct baseline_identity {
    uint32_t texts[BASELINE_FIELDS];
};

struct baseline_entry {
    struct baseline_identity identity;
    enum severity severity;
    int64_t figure;   /* or -1; the lowest, if the file has the entry twice */
    int64_t highest;  /* of the figures that the file gives it, or -1 */
    int64_t count;    /* of findings with this identity */
    int64_t found;    /* of them in the last verdict that had any */
    int64_t found_in; /* that verdict's number, from 1 */
};

/* Start as {.folder = folder}. */
struct baseline {
    const char *folder; /* absolute; the models' paths are relative to it */
    struct interner texts;
    struct interner identities;
    VEC(struct baseline_entry) entries; /* by the id of the identity */
    struct interner places;             /* each model and target that the run audited, and their blind spots */
    VEC(rule_set) unjudged;             /* by place */
    struct interner long_names;         /* the addresses of those in the current verdict */
    VEC(uint32_t) long_ids;             /* their ids in `texts` */
    int64_t verdicts;
    struct sink scratch;
    bool failed; /* memory ran out; the functions below then do nothing of use */
};

/* Adds the entries of a file's contents (see text_decode). The error has `file`, line and column. */
bool baseline_parse(struct baseline *baseline, struct str bytes, const char *file, oxa_error *error);

/* Sorted, one entry to a line. */
void baseline_write(struct baseline *baseline, struct sink *sink);

/* The entry for these raw texts, each of which may be absent; a new one has a count of 0. NULL without memory. */
struct baseline_entry *baseline_entry(struct baseline *baseline, const struct str *texts);

/* Notes which entries still have their finding and, if `suppress`, marks the findings that they cover. */
void baseline_match(struct baseline *baseline, struct verdict *verdict, bool suppress);

/* Adds the findings that no waiver suppresses, and marks them. */
void baseline_accept(struct baseline *baseline, struct verdict *verdict);

/* After baseline_match for each verdict: how many accepted findings are gone. */
int64_t baseline_count_fixed(struct baseline *baseline, struct run_coverage *coverage);

/* Likewise: copies to `to` the entries that the run had nothing to say about. */
void baseline_carry_over(struct baseline *baseline, struct run_coverage *coverage, struct baseline *to);

void baseline_free(struct baseline *baseline);
