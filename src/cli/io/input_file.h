/* Reading what the command line names, be it a file or a stream. */
#pragma once

#include "command/options.h"
#include "load/load.h"

/* The open descriptor that "-", "/dev/stdout" or "/dev/fd/63" stands for; -1 for any other path. Such a stream is in no
 * folder, so the working folder stands in. */
int path_descriptor(const char *path);

static inline bool path_is_stream(const char *path)
{
    return path_descriptor(path) >= 0;
}

/* Through links or not. A stream is none. */
bool path_is_folder(const char *path);

/* Makes each stream among the models, the policy and the baseline a regular file under the same descriptor, so that it
 * can be read more than once and in any order. Complains and returns false if one cannot be read, or is named twice. */
bool spool_streams(const struct options *options);

/* A stream must have been spooled. */
struct model *input_load_model(const char *path, oxa_error *error);
