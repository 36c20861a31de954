/* The changes that a user has asked to fail on. */
#pragma once

#include "analysis/diff/diff.h"

enum gate_condition {
    GATE_INTERFACE,
    GATE_NEW_DTYPE,
    GATE_DAMAGE,
    GATE_GROWTH, /* the last, and the only one with a flag of its own */
    GATE_CONDITION_COUNT
};

/* A zeroed one fails on nothing. */
struct diff_gate {
    unsigned conditions; /* bit 1 << gate_condition */
    bool is_relative;
    int64_t growth; /* the most that the weights may grow: bytes, or millionths of a percent */
};

/* "interface", "new-dtype", "damage", "max-growth" */
const char *gate_condition_name(enum gate_condition condition);

/* "interface,new-dtype" */
bool gate_read_conditions(struct diff_gate *gate, struct str list, oxa_error *error);

/* "5%", "0.5%", "10MiB" */
bool gate_read_growth(struct diff_gate *gate, struct str text, oxa_error *error);

/* False if the gate limits growth, and the weights of a model have no size. */
bool gate_can_judge(const struct diff_gate *gate, const struct diff *diff);

/* The conditions of the gate that the diff meets. */
unsigned gate_failures(const struct diff_gate *gate, const struct diff *diff);
