/* The report of `values`. */
#pragma once

#include "analysis/values/narrowing.h"
#include "report/report.h"

/* Text and Markdown list what stands out, and others up to `top`
 * rows in all (negative for the default), or everything if verbose. */
void values_write(struct report *report, const char *path, const struct narrowing *narrowing, int64_t top);

/* Whether this report needs narrowing_find_duplicates. With --as, the text keeps to the conversion. */
static inline bool values_shows_duplicates(const struct report *report, oxa_dtype as)
{
    return report->format == FORMAT_JSON || (report->format != FORMAT_CSV && as == OXA_UNDEFINED);
}

/* values_write for text and Markdown alone. */
void values_write_text(struct report *report, const char *path, const struct narrowing *narrowing, int64_t top);
