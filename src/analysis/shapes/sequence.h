/* Making the facts of sequences. */
#pragma once

#include "analysis/shapes/engine.h"

/* Room for `count` tensors, for the caller to fill. NULL if that is unknown, or past the budget. */
struct sequence *sequence_new(struct engine *engine, int64_t count);

/* The fact of a filled sequence. */
struct fact sequence_fact(struct engine *engine, struct sequence *sequence);

/* What holds of any tensor in a sequence. */
struct fact sequence_any_item(const struct fact *sequence);
