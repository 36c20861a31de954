#include "policy/policy_set.h"

static bool add_policy(struct policy_set *set, struct policy_source source, const char *target, oxa_error *error)
{
    if (!VEC_RESERVE(&set->policies, 1))
        return error_no_memory(error);
    struct policy *policy = source.yaml.data ? policy_parse(source.yaml, source.path, target, error)
                                             : policy_open(source.path, target, error);
    if (policy)
        set->policies.items[set->policies.count++] = policy;
    return policy != NULL;
}

struct policy_set *policy_set_open(struct policy_source source, const target_list *targets, oxa_error *error)
{
    struct policy_set *set = calloc(1, sizeof *set);
    bool are_given = targets->count > 0;
    bool ok = set ? add_policy(set, source, are_given ? targets->items[0] : NULL, error) : error_no_memory(error);
    if (ok && !are_given)
        targets = &set->policies.items[0]->targets;
    for (uint32_t i = 1; ok && i < targets->count; i++) {
        ok = add_policy(set, source, targets->items[i], error);
        if (ok && !are_given)
            set->policies.items[i]->target_is_given = set->policies.items[i]->retargeted = false;
    }
    if (ok)
        return set;
    policy_set_free(set);
    return NULL;
}

void policy_set_free(struct policy_set *set)
{
    if (!set)
        return;
    for (uint32_t i = 0; i < set->policies.count; i++)
        policy_free(set->policies.items[i]);
    VEC_FREE(&set->policies);
    free(set);
}
