/* The top-level keys of a policy file, and what the other files of this folder supply for them. */
#pragma once

#include "policy/keys/table.h"

/* Makes a zeroed policy one that restricts nothing. */
void layer_set_defaults(struct policy *policy);

/* Checks `version` and the top-level keys, so that `extends` can be trusted. */
bool layer_check(const struct layer *layer, oxa_error *error);

/* Puts the layer over what `policy` holds. It follows neither `extends` nor `fallback`, and keeps no part of the
 * document. */
bool layer_apply(struct layer *layer, struct policy *policy, oxa_error *error);

/* Takes the dtypes of `only` and `converted` out of `supported`. This waits for the last layer, which may undo them. */
void dtypes_finish(struct dtype_policy *dtypes);

/* The value of `targets`, in place of what the list held. */
bool targets_read(const struct doc_node *list, target_list *targets, oxa_error *error);

/* The layer's file as it was opened, and its absolute folder, from which the paths in it start. */
bool layer_locate(const struct draft *draft, const char **out_file, const char **out_folder);

/* Into a struct str. A null would widen a waiver to everything, so it is refused like any other fault. */
key_reader key_read_glob;

bool key_read_recipe(const struct doc_node *node, enum recipe_id *out_recipe, oxa_error *error);

extern const struct key DTYPE_KEYS[], LIMIT_KEYS[], RUNTIME_KEYS[];
key_reader key_check_dtypes, key_read_dim, key_read_shape, key_read_operators, key_read_waivers, key_read_targets,
    key_read_exclude;
