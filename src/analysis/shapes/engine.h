/* The state of shape inference, for the files of this folder. It runs the model on abstract values, not tensors. */
#pragma once

#include "analysis/shapes/binder.h"
#include "analysis/shapes/shapes.h"
#include "ops/ports.h"
#include "ops/rule/shape_rule.h"

enum {
    WORK_BUDGET = 1 << 22, /* operands and values of nested graphs, beside WORK_BUDGET_PER_OPERAND */
    WORK_BUDGET_PER_OPERAND = 8,
    MAX_RUN_DEPTH = 100, /* of subgraphs and calls within each other */
};

/* What all runs of its graph showed of a value. */
struct value_summary {
    struct shape shape;
    int64_t elements, bytes;
    struct shape_bounds bounds;
    bool reached;
};

/* The little that is kept of every value, summary or not. */
struct value_note {
    uint8_t reason;    /* enum unknown_reason, if it is some value's unknown origin */
    bool is_postponed; /* its summary follows from its abstract value, and waits for shapes_summarize */
};

/* What holds of a value in every run of its graph within one function instance. */
struct joined_value {
    struct abstract_value abstract;
    bool is_set;
};

struct shapes {
    const struct model *model;
    const struct types *types;
    struct value_store store;
    struct joined_value **nested; /* by instance, then by its values; for those outside the main graph. May be NULL. */
    struct value_note *notes;     /* by value */
    const uint32_t *order;        /* the nodes of each graph, in that graph's range, in the order they run */
    uint32_t *own_order;          /* what `order` points to, unless it is that of the types */

    /* Each is NULL until it is needed. A plain check of a model without nested graphs needs none. */
    struct value_summary *summaries; /* by value */
    int64_t *latest_bytes;           /* by value, in the latest run of its graph */
    int64_t *inner_peak;             /* by node: of its subgraphs or its function, in its latest run */
    uint32_t *position;              /* by node: its index in `order` (see liveness.h) */
    uint32_t *last_use;              /* by value: the position of its last reader (see liveness.h) */
    bool is_summarized;

    const char *overruled_binding;
    VEC(struct unbound_dim) unbound;
    bool loader_may_differ;
    bool cut_short; /* the work budget ran out, so what the runs showed of a nested value may not hold */
};

/* The main graph, or one call of a function. */
struct frame {
    const struct frame *caller;
    const struct function_instance *instance;
};

struct engine {
    const struct model *model;
    struct shapes *shapes;
    struct value_store *store;
    struct arena *arena; /* the store's */
    struct binder binder;
    struct fault_list *faults;
    uint8_t *recorded; /* by node: the highest certainty with which its conflict is in `faults` */
    const struct frame *frame;
    int64_t work_budget;
    uint32_t conflicts; /* met on the way here; those of a graph that need not run are taken off again */
    int depth;
    bool as_loader;
    bool skipped;   /* in a graph that does not run at these shapes, whose ranks still count */
    bool uncertain; /* in a loop that may have no further turn */
    bool guarded;   /* in a branch that may not be taken */
    bool has_stale_shape;
};

/* Runs the main graph. */
void engine_run(struct engine *engine);

/* Starts a run of a nested graph for `engine_feed` and `engine_run_nested`. False if the budget forbids it. */
bool engine_may_run(struct engine *engine, uint32_t graph);

/* Gives one of a graph's inputs its abstract value; passes over a position that `inputs` lacks. */
void engine_feed(struct engine *engine, struct range inputs, uint32_t position, struct abstract_value abstract);

/* Runs a graph whose inputs are fed, and counts its memory at the node `owner`. */
void engine_run_nested(struct engine *engine, uint32_t graph, uint32_t owner);

/* One of a graph's outputs after a run; unknown for a position that `outputs` lacks. */
struct abstract_value engine_result(struct engine *engine, struct range outputs, uint32_t position);

static inline struct type engine_type(const struct engine *engine, uint32_t value)
{
    const struct types *types = engine->shapes->types;
    return type_get(&types->table, instance_type(types, engine->frame->instance, value));
}

/* The shape rules of the nodes that run other graphs, in control.c and loop.c. */
typedef void control_rule_fn(struct engine *engine, struct node_view *view);
control_rule_fn shape_unknown, shape_call, shape_if, shape_loop, shape_scan, shape_sequence_map;

/* Sets MARK_WANTED. `earlier` is as in shape_request. False without memory. */
bool engine_mark_wanted(struct engine *engine, const struct shapes *earlier);

/* Whether a computed shape differs from one that is declared with a rank. */
bool shape_contradicts(struct shape declared, struct shape computed);

/* Completes a value's abstract value from its declaration, and adds it to the value's summary. `reason` is why its
 * shape is not known, if it is not and no earlier value is to blame. */
void engine_record(struct engine *engine, uint32_t value, enum unknown_reason reason);

/* Gives a summary to each value that no run reached. */
void engine_record_unreached(struct engine *engine);
