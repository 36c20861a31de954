/* An oxa_policy is a struct policy under another name. */
#include "policy/policy.h"
#include "api/api.h"
#include "policy/builtin.h"

const char *oxa_target_name(size_t index)
{
    return index < builtin_count() ? builtin_at((uint32_t)index).name : NULL;
}

oxa_status oxa_policy_open(const char *path, const char *target, oxa_policy **out_policy, oxa_error *error)
{
    oxa_error cause;
    bool ok = REQUIRE_POINTERS(out_policy, &cause);
    if (ok)
        *out_policy = (oxa_policy *)policy_open(path, target, &cause);
    return api_status(ok && *out_policy, &cause, error);
}

oxa_status oxa_policy_open_memory(const char *yaml, size_t size, const char *target, oxa_policy **out_policy,
                                  oxa_error *error)
{
    oxa_error cause;
    bool ok = REQUIRE_POINTERS(out_policy && yaml, &cause);
    if (out_policy)
        *out_policy = ok ? (oxa_policy *)policy_parse((struct str){yaml, size}, "policy", target, &cause) : NULL;
    return api_status(ok && *out_policy, &cause, error);
}

void oxa_policy_close(oxa_policy *policy)
{
    policy_free((struct policy *)policy);
}
