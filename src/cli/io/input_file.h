/* Reading what the command line names, be it a file or a stream. */
#pragma once

#include "base/path.h"
#include "command/options.h"
#include "load/load.h"

/* Through links or not. A stream is none. */
bool path_is_folder(const char *path);

/* Makes each stream among the models, the policy and the baseline a regular file under the same descriptor, so that it
 * can be read more than once and in any order. Complains and returns false if one cannot be read, or is named twice. */
bool spool_streams(const struct options *options);

/* A stream must have been spooled. */
struct model *input_load_model(const char *path, oxa_error *error);
