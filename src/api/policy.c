/* An oxa_policy is a struct policy_set under another name. */
#include "api/api.h"
#include "base/path.h"
#include "policy/policy_set.h"

const char *oxa_target_name(size_t index)
{
    return index < builtin_count() ? builtin_at((uint32_t)index).name : NULL;
}

static oxa_policy *open_set(struct policy_source source, const char *target, oxa_error *error)
{
    return (oxa_policy *)policy_set_open(source, &(target_list){.items = &target, .count = target != NULL}, error);
}

oxa_status oxa_policy_open(const char *path, const char *target, oxa_policy **out_policy, oxa_error *error)
{
    oxa_error cause;
    bool ok = REQUIRE_POINTERS(out_policy, &cause);
    struct arena arena = {0};
    if (ok)
        *out_policy = open_set((struct policy_source){.path = path_from_native(&arena, path)}, target, &cause);
    arena_free(&arena);
    return api_status(ok && *out_policy, &cause, error);
}

oxa_status oxa_policy_open_memory(const char *yaml, size_t size, const char *target, oxa_policy **out_policy,
                                  oxa_error *error)
{
    oxa_error cause;
    bool ok = REQUIRE_POINTERS(out_policy && yaml, &cause);
    if (out_policy)
        *out_policy = ok ? open_set((struct policy_source){"policy", {yaml, size}}, target, &cause) : NULL;
    return api_status(ok && *out_policy, &cause, error);
}

void oxa_policy_close(oxa_policy *policy)
{
    policy_set_free((struct policy_set *)policy);
}
