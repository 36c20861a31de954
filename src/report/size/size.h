/* The report of `size`, in every format. */
#pragma once

#include "analysis/size/footprint.h"
#include "report/report.h"

struct size_entry {
    const char *path; /* raw bytes */
    const struct footprint *footprint;
    int64_t top; /* how many of the largest weights, and of the values at the peak, to list */
};

/* For JSON, adds members to the model's open entry. */
void size_write(struct report *report, const struct size_entry *entry);

/* Ends a report other than JSON, after its last model. */
void size_finish(struct report *report);
