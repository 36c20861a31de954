/* One file of a policy, applied over what it extends. Private to this folder. */
#pragma once

#include "policy/policy.h"
#include "policy/yaml/document.h"

struct layer {
    const struct doc_node *root; /* a map, or null for an empty file */
    const char *path;            /* NULL for a built-in target */
};

/* Until every layer is applied, dtypes.supported still includes what `only` and `converted` take out of it. */
struct draft {
    struct policy *policy;
    const struct layer *layer;
    oxa_error *error;
};

/* A policy that restricts nothing. NULL if memory runs out. */
struct policy *draft_new(void);

/* Checks `version` and the top-level keys, so that `extends` can be trusted. */
bool layer_check(const struct layer *layer, oxa_error *error);

/* Every key but `extends` and `fallback`. Nothing of the document is kept. */
bool layer_apply(const struct draft *draft);

/* Each takes its key's value, which is not blank; null removes what is inherited. */
bool layer_apply_dtypes(const struct draft *draft, const struct doc_node *node);
bool layer_apply_limits(const struct draft *draft, const struct doc_node *node);
bool layer_apply_dims(const struct draft *draft, const struct doc_node *node);
bool layer_apply_shapes(const struct draft *draft, const struct doc_node *node);
bool layer_apply_waivers(const struct draft *draft, const struct doc_node *node);

struct layer_key {
    const char *name;
    bool (*apply)(const struct draft *draft, const struct doc_node *node); /* may be NULL */
    bool adds; /* to what is inherited, so that leaving it blank changes nothing */
};

/* Applies a map's entries in the table's order. A null in place of the map is a null for each key. */
bool layer_apply_keys(const struct draft *draft, const struct doc_node *map, const struct layer_key *keys,
                      size_t key_count);

/* Calls `apply` for each entry of a map whose keys the user chooses. A null in place of the map has none. */
typedef bool layer_entry_fn(const struct draft *draft, const struct doc_node *key, const struct doc_node *value);
bool layer_apply_entries(const struct draft *draft, const struct doc_node *map, layer_entry_fn *apply);

/* A list of words, none of them twice, as a set: bit 1 << index for each. */
bool layer_read_words(const struct draft *draft, const struct doc_node *list, const char *what,
                      const char *const *words, size_t word_count, unsigned *out_set);

/* A printable copy, on one line, in the policy's arena. */
bool layer_read_line(const struct draft *draft, const struct doc_node *node, const char **out_text);

bool layer_read_rule(const struct draft *draft, const struct doc_node *node, enum rule_id *out_rule);
