/* How an operator's check reports the value of an attribute. */
#pragma once

#include "ops/op.h"

/* "has mode='bilinear', but WHY". The attribute is present. */
void view_bad_attribute(const struct node_view *view, enum fault_kind kind, const char *name, const char *help,
                        const char *format, ...) PRINTF_LIKE(5, 6);

/* Passes over an attribute that is absent, or that the schema lacks. False if it has a fault. */
bool view_check_attribute(const struct node_view *view, struct attribute_rule rule);

/* A list that is present must have `count` entries, unless that is negative. `each` says why: "one for each input". */
void view_check_length(const struct node_view *view, const char *name, int64_t count, const char *each);

/* Whether `word` is among `words`, which spaces separate. */
bool word_is_among(struct str word, const char *words, bool any_case);
