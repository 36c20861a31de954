/* The patterns in a valid model that one of ONNX Runtime's own passes breaks. A target lists those of its release by
 * name, under `runtime.faults`. */
#pragma once

#include "ops/passes/cleaned.h"

/* Bit 1 << row of PASS_FAULTS. */
typedef uint32_t pass_fault_set;

/* Where a pattern was found. */
struct pass_match {
    const struct cleaned_node *node;      /* the one to blame */
    const struct cleaned_tensor *operand; /* may be NULL */
};

struct pass_fault {
    const char *name;
    const char *pass;        /* as `disabled_optimizers` takes it; NULL if it cannot be turned off */
    const char *former_pass; /* its name in older releases, or NULL */
    const char *level;       /* the highest graph_optimization_level at which the model runs, or NULL */
    const char *problem;     /* follows "Mul node 'n' " */
    const char *plural;      /* follows "37 nodes " */
    const char *effect;      /* follows the name of the pass */
    const char *cure;        /* a change to the model */
    enum recipe_id recipe;   /* which makes that change; without one, a `pass` has RECIPE_DISABLE_PASS */

    /* The pass runs before nodes go to a provider and before branches are dropped, and it fails by itself. */
    bool is_early;

    /* The operator that a match starts from; OP_OTHER for any, with each of its inputs in turn as `slot`. */
    uint8_t op;
    bool suspects_casts; /* `is_suspect` is for each Cast and CastLike, in a model that has `op` */
    /* A quick test that every match passes: of such a node in the model, or for OP_OTHER of a weight. */
    bool (*is_suspect)(const struct node_view *view);
    bool (*is_suspect_weight)(const struct model *model, const struct value *weight);
    struct pass_match (*match)(const struct cleaned_graph *graph, struct cleaned_node *node, uint32_t slot);
};

enum {
    PASS_FAULT_COUNT = 14
};
extern const struct pass_fault PASS_FAULTS[PASS_FAULT_COUNT];

/* Of `faults`, those that the model may have. It takes an open graph, and reads no shapes and no weights. */
pass_fault_set passes_suspected(const struct cleaned_graph *graph, pass_fault_set faults);

typedef void pass_match_fn(void *context, const struct pass_fault *fault, struct pass_match match);

/* Calls `found` for each match in a built graph. */
void passes_match(const struct cleaned_graph *graph, const struct pass_fault *fault, pass_match_fn *found,
                  void *context);
