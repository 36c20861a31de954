/* Comparing string tensors. */
#pragma once

#include "base/error.h"
#include "model/model.h"

/* Each `stored` is a whole tensor of strings (see stored_fault) of its model, and both have as many. */
bool strings_compare(const struct model *const models[2], const struct stored *const stored[2], bool *out_differ,
                     oxa_error *error);
