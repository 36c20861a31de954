/* Reading what the command line names, which may be a stream: see path_descriptor. */
#pragma once

#include "cli/options.h"
#include "load/load.h"

/* Makes each stream among the models, the policy and the baseline a regular file under the same descriptor, so that it
 * can be read more than once and in any order. Complains and returns false if one cannot be read, or is named twice. */
bool spool_streams(const struct options *options);

/* A stream must have been spooled. */
struct model *load_operand(const char *path, oxa_error *error);
