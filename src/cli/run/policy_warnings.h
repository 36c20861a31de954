/* Slips around a policy that stop no run, but leave a gate weaker than it looks. */
#pragma once

#include "policy/policy.h"

/* Of the files in a folder without a policy whose names are nearly POLICY_FILE_NAME. */
void warn_of_near_names(const char *folder);

/* Of a rule that `rules` turns on, and that lacks its limit in all these policies, which come from one file. */
void warn_of_idle_rules(struct policy *const *policies, size_t count);
