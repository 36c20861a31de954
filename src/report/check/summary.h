/* What several formats of `check` say in the same words. */
#pragma once

#include "audit/verdict.h"
#include "report/report.h"

/* "3 errors, 1 warning, 2 waived, 12 in the baseline" */
void tally_write(struct sink *sink, const struct tally *tally);

/* The policy file of a finding of no model, from the repository's root. */
const char *run_finding_path(struct arena *arena, const struct run_summary *summary, const struct finding *finding);

/* "3 models: 2 passed, 1 failed. 4 errors, 0 warnings"; with several targets, "3 models, 2 targets, 6 verdicts: ...".
 */
void summary_write(struct sink *sink, const struct run_summary *summary);

/* `before` and a line, if only the specification applied to some model. */
void plain_models_write(struct report *report, const struct run_summary *summary, const char *before);

/* Whether a report must say that operators were not judged: `onnx` stands for no runtime, so it has none to judge. */
bool leaves_operators_unjudged(const struct policy *policy);
