/* Where the rules could not look, so that a finding which is missing there does not count as fixed. */
#pragma once

#include "audit/verdict.h"

/* For a verdict that has every finding, at its own severity. Adds to `unjudged` and `partly_judged`, and with `list`
 * to `blind_spots`. Without memory, `findings.failed` is set. */
void find_blind_spots(struct rule_context *ctx, struct verdict *verdict, bool list);
