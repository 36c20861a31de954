/* Weights that a model stores twice: equal ones, and matrices that are each other's transpose. */
#pragma once

#include "analysis/values/scans.h"

struct duplicate {
    uint32_t original; /* the value of the first weight with these contents; NO_INDEX if that is this one */
    bool is_transposed;
};

struct duplicates {
    struct duplicate *by_weight;
    uint32_t count;
    uint32_t unread; /* weights whose data is missing or cannot be read */
    int64_t bytes;   /* of all but the originals; may be SIZE_OVERFLOW */
};

/* Reads whole only the weights that agree with another in dtype, shape and a sample. If `scans` is not NULL it has read
 * every weight, and they must agree in its figures too. One that cannot be read is no duplicate. False if memory runs
 * out; free `by_weight` either way. */
bool duplicates_find(const struct model *model, const struct scans *scans, int jobs, struct duplicates *out_duplicates);
