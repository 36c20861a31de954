/* From a file to a model. Payloads stay in the file, which stays open until model_free. */
#pragma once

#include "base/error.h"
#include "model/model.h"

/* NULL on failure; the error gives the cause without the path. External data is looked up beside `path`. */
struct model *model_load_path(const char *path, oxa_error *error);

/* Takes over `descriptor`, a regular file, even on failure. External data is looked up in `folder`. */
struct model *model_load_descriptor(int descriptor, const char *folder, oxa_error *error);

/* `bytes` must outlive the model. With a NULL `folder`, no external data is found. */
struct model *model_load_memory(const void *bytes, size_t size, const char *folder, oxa_error *error);

void model_free(struct model *model);
