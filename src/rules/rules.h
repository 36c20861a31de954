/* The families of rules and the steps between them, in the order they run. Each is false only if it could not finish,
 * with ctx->error set; running out of memory while reporting is noticed by the caller. */
#pragma once

#include "rules/context.h"

bool check_storage(struct rule_context *ctx);        /* payloads, external data, unknown dtypes */
bool check_versions(struct rule_context *ctx);       /* IR and opsets */
bool prepare_limits(struct rule_context *ctx);       /* infers the shapes that the limits need */
bool place_nodes(struct rule_context *ctx);          /* decides where each node runs, and reports nothing */
bool check_dtypes(struct rule_context *ctx);         /* unsupported dtypes and containers */
bool check_limits(struct rule_context *ctx);         /* rank, sizes, static shapes, alignment */
bool check_nodes(struct rule_context *ctx);          /* the specification: invalid nodes, conflicts, unresolved types */
bool check_operators(struct rule_context *ctx);      /* the target's kernels */
bool check_runtime_faults(struct rule_context *ctx); /* what the target's own passes break */
bool check_values(struct rule_context *ctx);         /* conversions, and what they do to stored values */
bool check_damage(struct rule_context *ctx);         /* stored values that the model's own dtypes have lost */
bool check_quantization(struct rule_context *ctx);   /* stored scales and biases */
bool summarize_placement(struct rule_context *ctx);  /* fills ctx->placement */
bool merge_causes(struct rule_context *ctx);         /* gives all refusals of one cause one recipe and headline */
