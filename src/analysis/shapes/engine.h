/* The state of inference, for the files of this folder. It runs the model on abstract values in place of tensors. */
#pragma once

#include "analysis/shapes/binder.h"
#include "analysis/shapes/fact.h"
#include "analysis/shapes/shapes.h"

enum {
    MAX_FOLDED_ELEMENTS = 1 << 16, /* of one tensor */
    FOLD_BUDGET = 1 << 22,         /* elements in all, beside FOLD_BUDGET_PER_NODE */
    FOLD_BUDGET_PER_NODE = 4,
    WORK_BUDGET = 1 << 22, /* operands and values of nested graphs, beside WORK_BUDGET_PER_OPERAND */
    WORK_BUDGET_PER_OPERAND = 8,
    MAX_RUN_DEPTH = 100, /* of subgraphs and calls within each other */
};

/* What all runs of its graph showed of a value. */
struct value_summary {
    struct shape shape;
    int64_t elements, bytes;
    struct shape_bounds bounds;
    uint8_t reason; /* enum unknown_reason, if it is some value's unknown origin */
    bool reached;
};

struct shapes {
    const struct model *model;
    const struct types *types;
    struct value_summary *summaries; /* by value */
    int64_t *latest_bytes;           /* by value, in the latest run of its graph */
    int64_t *inner_peak;             /* by node: of its subgraphs or its function, in its latest run */
    uint32_t *order;                 /* the nodes of each graph, in that graph's range, in the order they run */
    uint32_t *position;              /* by node: its index in `order` */
    uint32_t *last_use;              /* by value: the position of its last reader; NULL until needed (see liveness.h) */
    const char *problem, *overruled_binding;
    VEC(struct unbound_dim) unbound;
    struct arena arena;
};

/* The main function, or one call of a function. */
struct frame {
    const struct frame *caller;
    const struct node *call;
    const struct function_instance *instance;
};

enum value_mark {
    MARK_WANTED = 1, /* some shape may depend on its contents */
    MARK_READ = 2,   /* a weight whose payload was tried */
};

struct engine {
    const struct model *model;
    struct shapes *shapes;
    struct arena *arena;
    struct binder binder;
    struct abstract_value *values; /* by value; one array serves every frame, since no function runs within itself */
    uint8_t *marks;                /* by value */
    uint8_t *rules;                /* by node: its row of the table (see table.h) */
    const struct frame *frame;
    int64_t fold_budget, work_budget;
    int depth;
    bool skipped; /* in a graph that does not run at these shapes, whose ranks still count */
    bool failed;  /* with `error` set */
    oxa_error *error;
};

/* Runs the main graph. */
void engine_run(struct engine *engine);

/* Starts a run of a nested graph for `engine_feed` and `engine_run_nested`. False if the budget forbids it. */
bool engine_may_run(struct engine *engine, uint32_t graph);

/* Gives a graph's input its abstract value; passes over a position that the graph lacks. */
void engine_feed(struct engine *engine, uint32_t graph, uint32_t position, struct abstract_value abstract);

/* Runs a graph whose inputs are fed, and counts its memory at the node `owner`. */
void engine_run_nested(struct engine *engine, uint32_t graph, uint32_t owner);

/* A graph's output after a run; unknown for a position that it lacks. */
struct abstract_value engine_result(struct engine *engine, uint32_t graph, uint32_t position);

/* The current abstract value of a value, with its contents if it is a wanted weight. Unknown for NO_INDEX. */
const struct abstract_value *engine_value(struct engine *engine, uint32_t value);

static inline struct type engine_type(const struct engine *engine, uint32_t value)
{
    const struct types *types = engine->shapes->types;
    return type_get(&types->table, instance_type(types, engine->frame->instance, value));
}

/* Takes `elements` from the fold budget. Large tensors get only half of it, so that they cannot starve small ones. */
bool engine_afford(struct engine *engine, int64_t elements);

/* The elements of a weight, or NULL if they are too many or cannot be read. */
const struct element *engine_read_weight(struct engine *engine, uint32_t weight);

/* Sets MARK_WANTED. False without memory. */
bool engine_mark_wanted(struct engine *engine);

/* Completes a value's abstract value from its declaration, and adds it to the value's summary. `reason` is why its
 * shape is not known, if it is not and no earlier value is to blame. */
void engine_record(struct engine *engine, uint32_t value, enum unknown_reason reason);

/* Gives a summary to each value that no run reached. */
void engine_record_unreached(struct engine *engine);
