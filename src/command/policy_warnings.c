/* Slips around a policy that stop no run, but leave a gate weaker than it looks. */
#include <dirent.h>

#include "base/spelling.h"
#include "command/policies.h"

/* A report such as onnx-audit.xml is three edits away, and so is onnx_audit.yml. */
static int is_near_name(const struct dirent *entry)
{
    struct str name = str_from(entry->d_name);
    struct spelling spelling = {.typed = name};
    spelling_offer(&spelling, POLICY_FILE_NAME);
    size_t most = str_ends_with(name, ".yaml") || str_ends_with(name, ".yml") ? 3 : 2;
    return (spelling.nearest && spelling.distance <= most) || str_is(name, ".onnx-audit") ||
           str_starts_with(name, ".onnx-audit.");
}

void warn_of_near_names(const char *folder, const struct warner *warner)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_near_name, alphasort);
    bool is_here = strcmp(folder, ".") == 0;
    for (int i = 0; i < count; i++) {
        warner_say(warner, "%s%s%s is not read; rename it to " POLICY_FILE_NAME, is_here ? "" : folder,
                   is_here ? "" : "/", entries[i]->d_name);
        free(entries[i]);
    }
    free((void *)entries);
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
