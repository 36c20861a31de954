/* The tables that the program itself holds: dtypes, rules and targets. Each function writes a whole report. */
#pragma once

#include "dtype/dtype.h"
#include "findings/catalogue.h"
#include "policy/builtin.h"
#include "report/report.h"

/* With `with_common`, their common type too. */
void reference_write_dtypes(struct report *report, dtype_set dtypes, bool with_common);

/* One rule, explained; or the list of all, for RULE_COUNT. */
void reference_write_rules(struct report *report, enum rule_id rule);

/* One target, which as text is its policy file; or the list of all, for NULL. */
void reference_write_targets(struct report *report, const struct builtin *only);
