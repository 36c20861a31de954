/* The `runtime` key of a policy: how the target's loader differs from the specification. */
#pragma once

#include "graph/fault.h"
#include "ops/passes/passes.h"
#include "policy/kernels/operator_table.h"
#include "policy/yaml/document.h"

/* A zeroed one says nothing. A copy is a snapshot. */
struct runtime {
    schema_sources schemas;
    fault_set tolerated, refused;
    pass_fault_set faults;
    const struct str *any_attributes; /* operators that may have attributes which their schema lacks */
    uint32_t any_attribute_count;
    bool inlines_functions; /* so their nodes run at the model's opsets, not at those that they import */
    const struct type_set *interface_containers; /* those that may enter or leave the main graph; NULL for any */
    dtype_set refused_sparse_weights;
    oxa_dtype widens[DTYPE_COUNT]; /* a node with such an input and no kernel may use a kernel for the wider dtype */
};

/* Merges the key's value, which may be DOC_NULL, into `runtime`. Nothing of the document is kept. */
bool runtime_read(const struct doc_node *node, struct arena *arena, struct runtime *runtime, oxa_error *error);

struct policy;

/* A target with a fallback is one part of a runtime, whose loader is the fallback's unless it states `schemas` or what
 * it tolerates. `widens` and `faults` are always the policy's own, and its `refuses` counts beside the loader's. */
const struct runtime *policy_loader(const struct policy *policy);

/* The schemas by which the target reads nodes; 0 if it does not say. */
schema_sources policy_schema_source(const struct policy *policy);

bool policy_tolerates_attributes(const struct policy *policy, struct str domain, struct str op);
