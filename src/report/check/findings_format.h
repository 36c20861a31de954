/* The formats of `check`, one file each. */
#pragma once

#include "audit/verdict.h"
#include "report/report.h"

/* `begin`, then `verdict` for each model and target in order, then `end`, which frees any state. All three are
 * called even after a failure. A verdict is gone once its call returns. */
struct findings_format {
    void (*begin)(struct report *report);
    void (*verdict)(struct report *report, const struct verdict *verdict);
    void (*end)(struct report *report, const struct run_summary *summary);
};

extern const struct findings_format TEXT_FINDINGS, JSON_FINDINGS, SARIF_FINDINGS, GITHUB_FINDINGS, GITLAB_FINDINGS,
    JUNIT_FINDINGS, MARKDOWN_FINDINGS;

/* NULL for a format that only tables have. */
const struct findings_format *findings_format(enum format format);
