/* What the weights of one model hold, read on demand and remembered. */
#pragma once

#include "base/error.h"
#include "base/parallel.h"
#include "model/model.h"

struct scans;

/* Reads nothing yet. NULL if memory runs out. */
struct scans *scans_new(const struct model *model, int jobs, struct progress progress);
void scans_free(struct scans *scans);
