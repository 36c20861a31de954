#include "analysis/analysis.h"
#include "support/failing_allocator.h"
#include "support/test.h"

#define CLASH(output) "node '" output " = Add(x, z)'"
#define BRANCHES(yes, no)                                                                                              \
    "node 'y = If(c)' { attribute 'then_branch' { g { output 't' " yes " } }"                                          \
    "attribute 'else_branch' { g { output 'e' " no " } } }"

static const struct {
    const char *graph;
    int64_t batch; /* or 0 */
    enum fault_kind kind;
    bool is_bound;
} CONFLICTS[] = {
    {"input 'x: float32[2]'" CLASH("y"), 0, FAULT_SHAPE_CONFLICT, false},
    {"input 'x: float32[2]'" CLASH("y"), 8, FAULT_SHAPE_CONFLICT, false},
    {"input 'x: float32[batch]'" CLASH("y"), 8, FAULT_SHAPE_CONFLICT, true},
    {"input 'x: float32[2]' input 'c: bool[]'" BRANCHES(CLASH("t"), "node 'e = Neg(x)'"), 0, FAULT_STATIC_CONFLICT,
     false},
};

TEST_ROWS(a_shape_conflict_says_what_it_depends_on, COUNT_OF(CONFLICTS))
{
    const struct model *model = load_graph(21, "input 'z: float32[3]' %s", CONFLICTS[row].graph);
    struct bindings bindings = {.dims = {.items = &(struct dim_binding){STR("batch"), CONFLICTS[row].batch},
                                         .count = CONFLICTS[row].batch > 0}};
    oxa_error error;
    struct analysis *analysis = analysis_new(model, (struct analysis_options){.bindings = &bindings}, &error);
    ck_assert_ptr_nonnull(analysis_shapes(analysis));
    const struct fault_list *faults = analysis_faults(analysis);
    ck_assert_uint_eq(faults->list.count, 1);
    ck_assert_int_eq(faults->list.items[0].kind, CONFLICTS[row].kind);
    ck_assert_int_eq(faults->list.items[0].is_bound, CONFLICTS[row].is_bound);
    analysis_free(analysis);
}

/* Whether the last node's input 1 is seen to be -2, and its input 0 to have rank 1. */
static bool sees_operands(const struct model *model, oxa_error *error)
{
    struct analysis *analysis = analysis_new(model, (struct analysis_options){0}, error);
    if (!analysis)
        return false;
    struct node_view view = analysis_view(analysis, analysis->types->instances.items, model->nodes.count - 1);
    bool sees = element_is(view_scalar(&view, 1, ELEMENT_NOT_KNOWN), -2) && view_shape(&view, 0).rank == 1 &&
                analysis_uses(analysis, 0) && analysis_faults(analysis);
    REQUIRE(sees || analysis->failed, "a part is unknown, and no failure says why");
    analysis_free(analysis);
    return sees;
}

TEST(a_view_gets_shapes_and_constants_on_demand_or_the_analysis_fails)
{
    const struct model *model =
        load_graph(21, "initializer 'w: int64[1]' { int64_data: [2] } node 'n = Neg(w)' node 'y = Mul(w, n)'");
    long failures = 0;
    for (long turn = 1, left = 0; left == 0; turn++) {
        oxa_error error = {0};
        countdown = turn;
        bool sees = sees_operands(model, &error);
        left = countdown;
        countdown = 0;
        REQUIRE(sees || (left == 0 && error.status == OXA_NO_MEMORY), "allocation %ld", turn);
        failures += !sees;
    }
    ck_assert_int_gt(failures, 20);
}
