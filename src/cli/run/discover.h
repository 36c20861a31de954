/* The models that the command line names. */
#pragma once

#include "command/policies.h"

struct discovery {
    const char *working_folder; /* absolute */
    word_list models;           /* as given, less a leading "./"; each once, a folder's in name order */
    word_list whole_folders;    /* absolute: those that were searched without --exclude */
    word_list broken_links;     /* absolute: those that could not be followed, and are not named as models */
    word_list excluded;         /* the models and folders that were left out, in name order */
    struct arena arena;
};

/* Where a policy's `exclude` counts. --exclude always does. */
enum exclusion_scope {
    EXCLUDE_IN_SEARCHES, /* only below a folder that is not excluded itself: what the user names is wanted */
    EXCLUDE_ALWAYS       /* for a gate, which must give one result however it comes to a model */
};

/* With no argument, searches the working folder. Complains and returns false if there is no model, unless that is
 * allowed. A path that cannot be read counts as a model, so that it is reported as unreadable. A folder that links lead
 * to is searched once for each policy that it falls under. */
bool discover_models(struct policy_cache *policies, enum exclusion_scope scope, struct discovery *out_discovery);

/* The models in one of the two folders of `diff`; there may be none. The old is searched as if it lay where the new one
 * does, so that the same paths are excluded from both. Neither is part of the other. A folder that links lead to is
 * searched once for each link, since moving one changes the models at its path. */
bool discover_side(struct policy_cache *policies, bool is_old, struct discovery *out_discovery);

void discovery_free(struct discovery *discovery);
