/* Like findings as one problem, for the formats that people read. */
#pragma once

#include "findings/finding.h"

/* Findings that share rule, severity, dtype, operator, plural, help and recipe; or severity and headline. */
struct finding_group {
    const struct finding **members; /* in the order found */
    uint32_t count, capacity;
};

struct finding_groups {
    VEC(struct finding_group) list; /* the most severe first, then by rule, then in the order found */
};

/* Suppressed findings are left out. False if memory runs out. */
bool finding_groups_build(const struct findings *findings, struct finding_groups *out_groups);

/* The groups that the members of one with a headline would form without it. */
bool finding_group_split(const struct finding_group *group, struct finding_groups *out_parts);
void finding_groups_free(struct finding_groups *groups);

/* Printable: the statement of a lone finding, else "37 tensors are bfloat16, which...". */
void group_write_headline(struct sink *sink, const struct finding_group *group);

/* The same without regard to a member's `headline`, for a part of finding_group_split. */
void group_write_part(struct sink *sink, const struct finding_group *group);

/* Printable, on one line: the headline, the first `names` members, and the help. */
void group_write_message(struct sink *sink, const struct finding_group *group, uint32_t names);
