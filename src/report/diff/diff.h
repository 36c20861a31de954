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
void diff_write_json(struct report *report, const struct diff_outcome *outcome);

/* What one side was or is, in words; nothing where the change has no such side. */
void change_write_side(struct sink *sink, const struct diff *diff, const struct change *change, enum side side);

/* The side that names the change's tensor. */
static inline enum side change_subject(const struct change *change)
{
    return change->values[NEW] == NO_INDEX ? OLD : NEW;
}

static inline struct str diff_graph_path(const struct model *model, uint32_t value)
{
    return model_name(model, model->graphs.items[model_value(model, value)->graph].path);
}
