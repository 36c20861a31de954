/* The models that the command line names. */
#pragma once

#include "cli/options.h"

struct discovery {
    const char *working_folder; /* absolute */
    word_list models;           /* as given, less a leading "./"; each once, a folder's in name order */
    word_list whole_folders;    /* absolute: those that were searched with nothing excluded */
    struct arena arena;
};

/* With no operand, searches the working folder. Complains and returns false if there is no model. A path that cannot
 * be read counts as a model, so that it is reported as unreadable. */
bool discover_models(const struct options *options, struct discovery *out_discovery);
void discovery_free(struct discovery *discovery);
