/* A policy with everything that it extends merged in. Read-only once opened, so threads may share one. */
#pragma once

#include "analysis/shapes/bindings.h"
#include "findings/catalogue.h"
#include "model/model.h"
#include "policy/builtin.h"
#include "policy/runtime.h"

#define POLICY_FILE_NAME ".onnx-audit.yaml"
#define PLAIN_TARGET "onnx" /* the specification alone */
#define NO_LIMIT INT64_C(-1)

enum {
    POLICY_MAX_FILES = 16,          /* in one chain of `extends` and `fallback` */
    POLICY_MAX_NAMES = 4096,        /* in each of `dims`, `shapes`, `exclude` and `limits.opsets` */
    POLICY_MAX_PATTERN = 4096,      /* bytes in a glob */
    ROLE_UNUSED = 1 << ROLE_COUNT,  /* in `only`: a weight that nothing reads */
    ROLE_KERNEL = ROLE_UNUSED << 1, /* in `only`: the target takes every node that computes or reads it */
    POLICY_ROLE_COUNT = ROLE_COUNT + 2
};

struct conversion {
    oxa_dtype to; /* OXA_UNDEFINED if the dtype is not converted */
    bool clamps;
    bool clamps_slices; /* a Slice's constant bounds are cut to its dimensions before they are converted */
};

struct dtype_policy {
    dtype_set supported;        /* in every role; all but `only` and `converted` if the key is left out */
    dtype_set denied;           /* refused whatever the other members say */
    unsigned only[DTYPE_COUNT]; /* enum role bits, or 0 */
    struct conversion converted[DTYPE_COUNT];
    oxa_dtype suggest[DTYPE_COUNT];
};

struct opset_limit {
    struct str domain; /* DEFAULT_DOMAIN for the default one */
    int64_t lowest, highest;
    bool is_untested; /* the runtime's documents state it, and its loader does not test it */
};

/* Inclusive, or NO_LIMIT. */
struct limits {
    int64_t ir_version, rank, tensor_elements, tensor_bytes, weight_bytes, activation_bytes, memory_bytes, alignment;
    bool static_shapes;
    bool dynamic_falls_back;                    /* with `static_shapes`: see policy_dynamic_fallback */
    bool own_tensor_elements, own_tensor_bytes; /* set by a file, not by a built-in target */
    VEC(struct opset_limit) opsets;
};

struct waiver {
    enum rule_id rule;
    int32_t expires;                               /* the last day it holds, as YYYYMMDD; 0 for never */
    struct str model, tensor, node, dtype, target; /* globs, absent if not given */
    const char *reason;
    const char *file;   /* as opened */
    const char *folder; /* absolute; `model` is relative to it */
    int line, column;
};

/* An item of `exclude`. */
struct exclusion {
    struct str glob;
    const char *folder; /* absolute: that of the file that holds it */
};

struct policy_file {
    const char *path;
    bool is_empty; /* it sets nothing */
};

struct policy {
    const char *title;    /* for reports: its `name`, else its target's or its file's */
    const char *name;     /* for findings: the title, or "TARGET with FILE" if a refusal may come from either */
    const char *target;   /* the built-in target at the root, in full; "onnx" if there is none */
    const char *file;     /* NULL for a built-in target alone */
    target_list targets;  /* by that key; see policy_set.h */
    bool target_is_given; /* by the caller */
    bool retargeted;      /* the file names some other built-in target than the one that the caller gave */
    bool stands_apart;    /* the file says `extends: null` */
    bool is_plain;        /* nothing applies but the specification */
    struct policy_file files[POLICY_MAX_FILES]; /* all that were read, its fallbacks' too; none in a fallback */
    int file_count;
    struct dtype_policy dtypes;
    unsigned containers; /* bit 1 << type_kind for each that is allowed */
    struct limits limits;
    struct bindings bindings;
    struct operator_policy *operators; /* see operators.h; NULL if operators are not judged */
    struct runtime runtime;

    /* If gpu.yaml has `fallback: cpu.yaml`, what gpu.yaml refuses is tried against cpu.yaml. What only a file that
     * extends gpu.yaml refuses is not. So `policy_at_fallback` holds what gpu.yaml itself refuses: its `dtypes`,
     * `containers`, `limits.rank`, `operators` and `runtime`, and nothing else. Both are NULL without a fallback. */
    const struct policy *fallback;
    struct policy *policy_at_fallback;

    bool severity_is_set[RULE_COUNT];   /* by `rules`; every finding of the rule then has that severity */
    enum severity severity[RULE_COUNT]; /* only where it is set */
    VEC(struct waiver) waivers;
    VEC(struct exclusion) exclusions;
    const char *warnings; /* printable lines on mistakes that do not stop it from opening, or NULL */
    struct arena arena;
};

/* `path` and `target` may each be NULL. `target`, where a name without a version means the newest, replaces the
 * built-in target at the root of the file's `extends`; without it, the first of the file's `targets` does. NULL on
 * failure; the error has file, line and column. */
struct policy *policy_open(const char *path, const char *target, oxa_error *error);

/* The same for YAML in memory. `path` names it in errors, and is what a relative `extends` starts from. */
struct policy *policy_parse(struct str yaml, const char *path, const char *target, oxa_error *error);

void policy_free(struct policy *policy);

/* The policy that runs a node in the target's place if an operand has this rank, or a dynamic shape; else NULL. */
const struct policy *policy_rank_fallback(const struct policy *policy, int32_t rank);
const struct policy *policy_dynamic_fallback(const struct policy *policy);

/* The policy's own suggestion if it is usable, else dtype_suggest among what it supports; of `legal` alone. */
oxa_dtype policy_suggest(const struct policy *policy, oxa_dtype dtype, dtype_set legal);
