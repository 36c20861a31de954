/* A --dim or --shape that fits no model would leave sizes unknown, and limits unjudged, without a word. */
#pragma once

#include "cli/args/options.h"

/* Complains, listing the names there are, and returns false if one names nothing in any of the models. */
bool check_bindings(const struct bindings *bindings, const word_list *models);
