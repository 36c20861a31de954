/* Type inference. */
#pragma once

#include "base/error.h"
#include "graph/types.h"

/* Faults of the model are results, not failures: NULL means that memory ran out. */
struct types *types_infer(const struct model *model, oxa_error *error);
