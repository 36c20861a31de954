/* Matching one node against the kernels that a policy lists for its operator. */
#pragma once

#include "policy/kernels/operators.h"
#include "rules/context.h"

/* A node in one instance, as one policy sees it. */
struct candidate {
    const struct rule_context *ctx;
    const struct policy *policy; /* the context's, or one of its fallbacks */
    struct node_view view;
    struct operator_support support;
    int64_t opset;
};

/* The opset by which a policy judges a domain's nodes in a function. Past the policy's limit, which is a finding of its
 * own, it is that limit. If the domain is not imported it is the limit too, or else -1, which every kernel serves. */
int64_t judged_opset(const struct policy *policy, const struct model *model, uint32_t function, name_id domain);

struct candidate candidate_of(const struct rule_context *ctx, const struct policy *policy,
                              const struct node_view *view);

/* From the best to the worst. */
enum match {
    MATCH_TAKEN,
    MATCH_UNTYPED,    /* taken, as far as its operands' types are known */
    MATCH_WARNED,     /* taken, and it computes wrongly */
    MATCH_UNKNOWN,    /* the policy does not know, or the model does not say what a condition asks */
    MATCH_NO_OPERAND, /* there are kernels at its opset, and none fits */
    MATCH_NO_KERNEL
};

/* An operand whose dtype or container the policy refuses outright fits any kernel: that is reported once already. */
enum match match_kernels(const struct candidate *candidate);

/* Whether some kernel at its opset lacks `widens: false`. */
bool has_widening_kernel(const struct candidate *candidate);

/* Whether it has an input that the target widens, and no kernel takes it as it is. */
bool needs_widening(const struct candidate *candidate);

/* By the kernels, and by the exceptions that the node is sure to meet: the rows with `refused` or `warns`. */
enum match match_node(const struct candidate *candidate);

/* The exception for which match_node gave `match`, or NULL. */
const struct kernel *deciding_exception(const struct candidate *candidate, enum match match);

/* The `host` of a kernel that takes the node. */
uint32_t host_inputs(const struct candidate *candidate);

/* A condition other than TEST_TYPES, on the attribute that it names or on an operand that is there. */
enum match match_predicate(const struct node_view *view, const struct operator_table *table,
                           const struct condition *condition, uint32_t operand);

/* What such a condition asks for, after "must be ": "1 or 2", "a constant". */
void write_predicate(struct sink *sink, const struct operator_table *table, const struct condition *condition);

/* What an operand is, by its answer to a test that asks yes or no: "a constant", "a dynamic shape". */
const char *answer_text(enum condition_test test, bool answer);

/* Those that `data` stands for, among the model's operands. */
struct range data_operands(const struct candidate *candidate);

/* Why the nearest kernel does not fit. */
struct mismatch {
    const struct condition *condition;
    const struct formal *formal; /* the operand's, if the schema is known */
    bool is_output;
    uint32_t slot;
    uint32_t value;           /* NO_INDEX for an attribute, and for an operand that is omitted */
    struct type_set accepted; /* what would fit in its place */
    dtype_set only_widened;   /* those of them that have no kernel of their own */
    bool depends_on_others;   /* another kernel takes this operand, beside other operands */
};

/* Which operand meets a condition of an exception. */
struct mismatch locate_condition(const struct candidate *candidate, const struct condition *condition);

/* For a node that has kernels at its opset, and fits none. */
struct mismatch explain_mismatch(const struct candidate *candidate);

/* The nearest opset within the policy's limits at which a kernel takes the node, a newer one first; else -1. */
int64_t opset_that_takes(const struct candidate *candidate);

/* The first later version of the policy's built-in target that takes the node; else NULL. */
const char *release_that_takes(const struct candidate *candidate);
