/* Slips around a policy that stop no run, but leave a gate weaker than it looks. */

#include "base/os/files.h"
#include "base/path.h"
#include "base/spelling.h"
#include "command/policies.h"

/* A report such as onnx-audit.xml is three edits away, and so is onnx_audit.yml. */
static bool is_near_name(struct str name)
{
    struct spelling spelling = {.typed = name};
    spelling_offer(&spelling, POLICY_FILE_NAME);
    size_t most = str_ends_with(name, ".yaml") || str_ends_with(name, ".yml") ? 3 : 2;
    return (spelling.nearest && spelling.distance <= most) || str_is(name, ".onnx-audit") ||
           str_starts_with(name, ".onnx-audit.");
}

static int compare_names(const void *a, const void *b)
{
    return str_compare(*(const struct str *)a, *(const struct str *)b);
}

void warn_of_near_names(const char *folder, const struct warner *warner)
{
    struct arena arena = {0};
    VEC(struct str) names = {0};
    struct os_folder *stream = os_folder_open(folder);
    for (struct os_entry entry; stream && os_folder_next(stream, &entry);) {
        if (is_near_name(str_from(entry.name)) && !VEC_PUSH(&names, arena_copy(&arena, str_from(entry.name))))
            break;
    }
    os_folder_close(stream);
    VEC_SORT(&names, compare_names);
    for (uint32_t i = 0; i < names.count; i++)
        warner_say(warner, "%s is not read; rename it to " POLICY_FILE_NAME,
                   path_join(&arena, folder, names.items[i].data));
    VEC_FREE(&names);
    arena_free(&arena);
}

/* The key of `limits` that the rule needs and the policy lacks, or NULL. */
static const char *missing_limit(const struct limits *limits, enum rule_id rule)
{
    bool has_size = limits->tensor_elements != NO_LIMIT || limits->tensor_bytes != NO_LIMIT ||
                    limits->weight_bytes != NO_LIMIT || limits->activation_bytes != NO_LIMIT ||
                    limits->memory_bytes != NO_LIMIT;
    const char *const missing[RULE_COUNT] = {
        [RULE_RANK_LIMIT] = limits->rank == NO_LIMIT ? "rank" : NULL,
        [RULE_SIZE_LIMIT] = has_size ? NULL : "weight_bytes, or another limit on size,",
        [RULE_DYNAMIC_SHAPE] = limits->static_shapes ? NULL : "static_shapes",
        [RULE_ALIGNMENT] = limits->alignment == NO_LIMIT ? "alignment" : NULL,
    };
    return missing[rule];
}

void warn_of_idle_rules(struct policy *const *policies, size_t count, const struct warner *warner)
{
    const struct policy *first = policies[0];
    for (enum rule_id rule = 0; rule < RULE_COUNT; rule++) {
        bool is_idle = first->file && first->severity_is_set[rule] && first->severity[rule] != SEVERITY_OFF;
        for (size_t i = 0; is_idle && i < count; i++)
            is_idle = !policies[i]->retargeted && missing_limit(&policies[i]->limits, rule);
        if (is_idle)
            warner_say(warner, "%s: `rules` names %s, which judges nothing until limits.%s is set", first->file,
                       rule_info(rule)->id, missing_limit(&first->limits, rule));
    }
}
