/* The built-in targets: the files of targets/, compiled in. Nothing here allocates, parses or needs start-up. */
#pragma once

#include "base/error.h"
#include "base/sink.h"
#include "base/vec.h"
#include "policy/kernels/operator_table.h"

/* Everything it points to is static. */
struct builtin {
    const char *name; /* in full: "tensorrt-10.1" */
    size_t family;    /* the length of the name without its version */
    const char *description;
    const char *version;  /* the runtime's; "" if it has none */
    const char *evidence; /* how its facts are known */
    struct str head;      /* the keys above `operators`, less the prose: all that needs parsing */
    struct range pieces;  /* its whole text, for builtin_write */

    /* What `operators` says, for operators_adopt; it has no entries if the file has no such key. */
    struct operator_table operators;
};

/* Sorted by family, then oldest first. */
uint32_t builtin_count(void);
struct builtin builtin_at(uint32_t index);

/* The whole target, with all that its file extends: a policy that gives the same verdicts. */
void builtin_write(struct sink *sink, const struct builtin *target);

/* By full name, in any letter case; or, if `newest_will_do`, the newest of a family. NO_INDEX if there is none. */
uint32_t builtin_index(struct str name, bool newest_will_do);

/* The same, with an error (OXA_INVALID_POLICY, no position) that gives the nearest name, or the family's versions. */
bool builtin_find(struct str name, bool newest_will_do, struct builtin *out_target, oxa_error *error);

/* Full names of built-in targets, none of them twice. */
typedef VEC(const char *) target_list;

/* Whether `pattern` is the target's name, its name without a version, or a glob of its name. */
bool builtin_matches(struct str pattern, const char *target);

/* False without memory. */
bool target_list_add(target_list *targets, const char *name);

/* Adds the target of this name, where one without a version means the newest, or all that a glob matches. `for_files`
 * is what the error suggests if the pattern is a file's name. */
bool builtin_select(struct str pattern, const char *for_files, target_list *targets, oxa_error *error);

/* The first whose `runtime.schemas` names this source, or NO_INDEX. */
uint32_t builtin_with_schemas(const char *source);

/* Whether some target has an entry of exactly this name, as for an operator whose schema could not be read. */
bool builtin_lists_operator(struct str name);

/* The next version in the same family, or NO_INDEX. */
uint32_t builtin_successor(uint32_t index);
