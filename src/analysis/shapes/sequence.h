/* Making the abstract values of sequences. */
#pragma once

#include "analysis/shapes/engine.h"

/* Room for `count` tensors, for the caller to fill. NULL if that is unknown, or past the budget. */
struct sequence *sequence_new(struct engine *engine, int64_t count);

/* The abstract value of a filled sequence. */
struct abstract_value sequence_value(struct engine *engine, struct sequence *sequence);

/* What holds of any tensor in a sequence. */
struct abstract_value sequence_any_item(const struct abstract_value *sequence);
