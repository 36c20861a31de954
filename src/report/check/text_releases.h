/* One model's verdicts for several releases of one runtime, gathered so that the text gives each finding once. */
#pragma once

#include "report/check/writer.h"

struct release_result;
struct shared_group;

/* A zeroed one is ready. A release goes by its index among the built-in targets. */
struct releases {
    struct release_result *results; /* by release */
    uint32_t checked, passed;
    bool has_findings;
    bool has_incomplete_pass, run_time_values;
    struct interner keys; /* of `groups` */
    VEC(struct shared_group) groups;
    struct arena arena;
};

/* The verdict is a pass or a failure. With --verbose its findings are not kept: the caller writes them in full. */
void releases_add(struct releases *releases, const struct check_report *check, const struct verdict *verdict);

/* "1.17 to 1.21, 1.26": the versions that passed, or those that failed. */
void releases_write_versions(const struct releases *releases, struct sink *sink, enum verdict_status status);

/* Each group of findings, in the words of the oldest release that has it; then a table of the releases' results. */
void releases_write_findings(struct releases *releases, struct report *report);

/* A line that names the oldest release that passes, and the later ones that fail. */
void releases_write_oldest(const struct releases *releases, struct report *report);

/* Leaves it ready for another model. */
void releases_clear(struct releases *releases);

/* The length of a built-in target's name without its version: that of "tensorrt" for "tensorrt-10.1". */
size_t family_size(const char *target);
