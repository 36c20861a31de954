/* The `runtime` key of a policy: how the target's loader differs from the specification. */
#pragma once

#include "analysis/size/memory.h"
#include "graph/fault.h"
#include "ops/passes/passes.h"
#include "policy/kernels/operator_table.h"
#include "policy/yaml/document.h"

/* As policies write them, sorted. */
struct operator_names {
    const struct str *names;
    uint32_t count;
};

/* A recipe cures a refused node of these operators that has an operand of these dtypes, and all values tied to that. */
struct recipe_scope {
    struct operator_names operators;
    dtype_set dtypes;
};

/* A zeroed one follows the specification. */
struct runtime {
    fault_set tolerated, refused;
    fault_set tolerated_values;                  /* those of VALUE_FAULTS that `schemas` implies */
    struct operator_names any_attributes;        /* operators that may have attributes which their schema lacks */
    const struct type_set *interface_containers; /* those that may enter or leave the main graph; NULL for any */
    dtype_set refused_sparse_weights;
    pass_fault_set faults;
    schema_sources schemas;
    bool inlines_functions; /* so their nodes run at the model's opsets, not at those that they import */

    /* These are a target's own, whichever loader it has. */
    oxa_dtype widens[DTYPE_COUNT]; /* a node with such an input and no kernel may use a kernel for the wider dtype */
    unsigned memory;               /* as memory_profile.habits */
    dtype_set refused_interface_dtypes;
    dtype_set refused_typed, refused_external; /* of weights whose data is in a typed field, or in another file */
    struct operator_names quantizers;          /* they count as QuantizeLinear does, for the role `quantized` */
    struct recipe_scope recipes[RECIPE_COUNT];
    const char *external_data; /* how to hand over a data file, if the runtime does not find it; else NULL */
    bool ignores_domains;      /* it finds an operator by its name alone */
    bool skips_subgraphs;      /* it leaves their nodes to the fallback */
    bool folds_constants;      /* what follows from weights alone is computed before nodes are placed */
};

struct policy;

/* The runtime that loads the model. A GPU target that falls back on a CPU target has the CPU target's loader, unless it
 * states `schemas` or what it tolerates. Its own `widens` and `faults` always hold, and its `refuses` adds to the
 * loader's. */
const struct runtime *policy_loader(const struct policy *policy);

/* The schemas by which the target reads nodes; 0 if it does not say. */
schema_sources policy_schema_source(const struct policy *policy);

bool operator_names_have(struct operator_names list, struct str domain, struct str op);
/* Of the target itself: a device does not take its fallback's. */
struct memory_profile policy_memory_profile(const struct policy *policy);

bool policy_tolerates_attributes(const struct policy *policy, struct str domain, struct str op);
bool policy_has_quantizer(const struct policy *policy, struct str domain, struct str op);
