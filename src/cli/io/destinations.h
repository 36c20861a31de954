/* The files that a run writes are none of those that it reads, or that its models refer to. Each function complains
 * when it is false. */
#pragma once

#include "command/policies.h"

/* Lists them in `options`, and holds them against each other and against what the command line names. */
bool destinations_find(struct options *options);

/* `what` is the input's kind, such as "policy". */
bool destinations_spare(const struct options *options, const char *input, const char *what);

/* The same for every file of external data that a model names, be it read or not. `model` may be NULL. */
bool destinations_spare_data(const struct options *options, const char *path, const struct model *model);

/* Before anything is written: the models' own files; and their data too, if a write could not be taken back. */
bool destinations_spare_models(const struct options *options, const word_list *paths);

/* The same for every file that has been read as a policy. */
bool destinations_spare_policies(const struct policy_cache *cache);
