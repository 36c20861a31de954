/* The tables that the program itself holds: dtypes, rules and targets. Each function writes a whole report. */
#pragma once

#include "dtype/dtype.h"
#include "findings/catalogue.h"
#include "policy/builtin.h"
#include "report/report.h"

/* With `with_common`, their common type too. */
void reference_write_dtypes(struct report *report, dtype_set dtypes, bool with_common);

void reference_write_rules(struct report *report);
void reference_write_rule(struct report *report, enum rule_id rule);

void reference_write_targets(struct report *report);

/* As text, the target's policy file. */
void reference_write_target(struct report *report, const struct builtin *target);
