/* The tables that the program itself holds: dtypes, rules, recipes and targets. Each function writes a whole report. */
#pragma once

#include "dtype/dtype.h"
#include "findings/catalogue.h"
#include "policy/builtin.h"
#include "report/report.h"

/* With `with_common`, their common type too. */
void reference_write_dtypes(struct report *report, dtype_set dtypes, bool with_common);

/* One rule, one recipe, or all of both. */
struct topics {
    struct range rules, recipes;
};

/* One topic, explained; or the list of all. */
void reference_explain(struct report *report, struct topics topics);

/* One target, which as text is its policy file; or the list of all, for NULL. */
void reference_write_targets(struct report *report, const struct builtin *only);
