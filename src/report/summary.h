/* What several formats of `check` say in the same words. */
#pragma once

#include "audit/verdict.h"

/* "3 errors, 1 warning, 2 waived, 12 in the baseline" */
void tally_write(struct sink *sink, const struct tally *tally);

/* The policy file of a finding of no model, from the repository's root. */
const char *run_finding_path(struct arena *arena, const struct run_summary *summary, const struct finding *finding);
