/* `size --format html`: one page that needs nothing else, with a block of JSON for each model. model.js describes it.
 */
#pragma once

#include "report/size/size.h"

/* These use the report's state. */
void page_write_model(struct report *report, const struct size_entry *entry);
void page_finish(struct report *report);
