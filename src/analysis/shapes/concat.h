/* Joining and cutting along one axis, which the operators on tensors and on sequences share. */
#pragma once

#include "analysis/shapes/step.h"

/* The tensors to join: those of a sequence, or else the node's inputs from `first` on, `stride` apart. */
struct parts {
    const struct sequence *sequence;
    uint32_t first, stride, count;
    bool stacked; /* along a new axis */
};

/* Sets and folds output 0. */
void step_concat(struct step *step, struct parts parts, int64_t axis);
