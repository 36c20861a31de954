/* The HTML report. The functions for a model that could be read are in report/size/size.h. */
#pragma once

#include "report/report.h"

void page_write_unreadable(struct report *report, const char *path, const char *error);
