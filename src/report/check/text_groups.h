/* Grouped findings for a terminal. */
#pragma once

#include "findings/finding.h"
#include "report/report.h"

/* Each group follows a blank line. Suppressed findings are left out. */
void text_write_findings(struct report *report, const struct findings *findings);
