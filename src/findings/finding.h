/* Findings. They own their text, so they outlive the model. */
#pragma once

#include "base/intern.h"
#include "base/sink.h"
#include "findings/catalogue.h"
#include "findings/recipes.h"

enum suppression {
    NOT_SUPPRESSED,
    SUPPRESSED_BY_WAIVER,
    SUPPRESSED_BY_BASELINE
};

/* How a finding's figure gets worse. A baseline entry without a figure accepts any but a FIGURE_LIMIT. */
enum figure_kind {
    FIGURE_LIMIT,  /* what a limit measured: higher is worse */
    FIGURE_EXTENT, /* how many axes, values or bytes are at fault: higher is worse */
    FIGURE_FLOOR   /* a version below the range: lower is worse */
};

/* A `struct str` here is raw bytes from the model, absent where it does not apply. Equal ones of a list share an
 * address, which is the quick way to tell them apart. A C string is printable or NULL. */
struct finding {
    enum rule_id rule;
    enum severity severity;
    enum recipe_id recipe;
    bool stays_note;              /* see finding_keep_as_note */
    bool groups_across_operators; /* of a node, whose operator is beside the point */

    /* What it is about. With the target and the model's path, these alone make its fingerprint. */
    struct str graph, tensor, node, op;
    const char *dtype;
    const char *key; /* tells apart findings that agree in all the above: a limit's name, a domain */

    const char *noun;       /* "weight", "input", "node"...; NULL if `problem` is a sentence of its own */
    const char *problem;    /* follows the subject: "is float64, which rlx does not support" */
    const char *plural;     /* the same after "37 tensors", if it holds for all like findings; else NULL */
    const char *help;       /* what to do */
    const char *suggest;    /* a dtype; see finding_suggest */
    const char *headline;   /* of the one problem that it is part of, across rules; see merge_causes. Or NULL */
    struct str cause;       /* the tensor at which the dtype enters the model */
    const char *cause_note; /* what that is: "Cast to bfloat16", "weight, 768.0 KiB" */

    int64_t figure; /* or -1; a baselined finding counts again when it gets worse */
    enum figure_kind figure_kind;

    const char *file; /* for a finding about a policy file: its path, not escaped */
    int line;

    uint64_t fingerprint;
    enum suppression suppression;
    const char *reason; /* the waiver's */
};

/* A zeroed list is ready. */
struct findings {
    VEC(struct finding) list;
    struct interner texts;
    struct sink scratch;
    struct finding discarded;
    bool failed; /* memory ran out */
};

/* A new finding at its rule's default severity, valid until the next is added. Never NULL: without memory it is a
 * dummy, and `failed` is set. */
struct finding *findings_add(struct findings *findings, enum rule_id rule);

/* Copies that live as long as the list; equal texts share one. "" and `failed` without memory. */
struct str findings_keep(struct findings *findings, struct str text);
const char *findings_printf(struct findings *findings, const char *format, ...) PRINTF_LIKE(2, 3);
const char *findings_vprintf(struct findings *findings, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* The same for text that was built in a memory sink, which is freed. */
const char *findings_take(struct findings *findings, struct sink *text);

void findings_free(struct findings *findings);

static inline void finding_set_extent(struct finding *finding, int64_t count)
{
    finding->figure = count;
    finding->figure_kind = FIGURE_EXTENT;
}

/* It is no fault, or only says more of one that another finding reports. So it is a note whatever a policy makes of its
 * rule, and fails no gate that has accepted the other. */
static inline void finding_keep_as_note(struct finding *finding)
{
    finding->severity = SEVERITY_NOTE;
    finding->stays_note = true;
}

bool finding_is_about_node(const struct finding *finding);

/* The name of the node or tensor that the statement starts with; absent if there is none. */
struct str finding_subject(const struct finding *finding);

/* Printable: "weight 'w' is float64, which rlx does not support". */
void finding_write_statement(struct sink *sink, const struct finding *finding);

/* " (onnx-audit explain RECIPE)", if it has one; for a format with no field for that. */
void finding_write_recipe(struct sink *sink, const struct finding *finding);

/* The statement, then "; " and the help. */
void finding_write_message(struct sink *sink, const struct finding *finding);

/* 16 hexadecimal digits. FINGERPRINT_TEXT is valid to the end of the enclosing block. */
const char *fingerprint_text(uint64_t fingerprint, char space[17]);
#define FINGERPRINT_TEXT(fingerprint) fingerprint_text(fingerprint, (char[17]){0})
