/* How a model's tensors cover its external files. Bytes carry the marks of checked.h. */
#pragma once

#include "model/model.h"

struct external_use {
    uint32_t files;       /* distinct ones that were found */
    uint32_t unavailable; /* locations that were not, and that count for nothing below */
    int64_t bytes;        /* of those files: used plus unused */
    int64_t used_bytes;   /* in the range of some tensor */
    int64_t shared_bytes; /* of the used ones, those in the ranges of several */
    int64_t unused_bytes;
};

/* False if memory runs out. */
bool external_measure(const struct model *model, struct external_use *out_use);
