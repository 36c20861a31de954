#include "analysis/shapes/expression.h"
#include "base/checked.h"
#include "support/test.h"

static int64_t lookup(void *context, struct str name)
{
    (void)context;
    static const struct {
        const char *name;
        int64_t size;
    } BOUND[] = {{"past", 100}, {"seq", 7}, {"p2o.Dim.0", 4}, {"/enc/n", 9}, {"huge", INT64_MAX}};
    for (size_t index = 0; index < COUNT_OF(BOUND); index++)
        if (str_is(name, BOUND[index].name))
            return BOUND[index].size;
    return SIZE_UNKNOWN;
}

static const struct {
    const char *text;
    int64_t size;
} FORMULAS[] = {
    {"past + seq", 107},
    {"past+2*seq-1", 113},
    {"(past + seq) * 2", 214},
    {"((seq - 1)//2) + 1", 4},
    {"(-seq)//2 + 10", 6},
    {"floor(past/8 - 1/2) + 1", 13},
    {"ceiling(seq/2)", 4},
    {"Max(1, seq, 3)", 7},
    {"min(past, seq)", 7},
    {"Mod(past, seq)", 2},
    {"past % seq", 2},
    {"seq**2", 49},
    {"p2o.Dim.0*/enc/n", 36},
    {"past/p2o.Dim.0", 25},
    {"huge", INT64_MAX},
    {"past/seq", SIZE_UNKNOWN},
    {"seq - past", SIZE_UNKNOWN},
    {"seq + other", SIZE_UNKNOWN},
    {"0*other", SIZE_UNKNOWN},
    {"seq/other", SIZE_UNKNOWN},
    {"seq//0", SIZE_UNKNOWN},
    {"huge + 1", SIZE_UNKNOWN},
    {"huge*huge", SIZE_UNKNOWN},
    {"seq +", SIZE_UNKNOWN},
    {"(seq", SIZE_UNKNOWN},
    {"seq seq", SIZE_UNKNOWN},
    {"log(seq)", SIZE_UNKNOWN},
    {"", SIZE_UNKNOWN},
};

TEST_ROWS(a_formula_is_a_count_or_unknown, COUNT_OF(FORMULAS))
{
    ck_assert_int_eq(dim_expression_evaluate(str_from(FORMULAS[row].text), lookup, NULL), FORMULAS[row].size);
}

TEST(deep_nesting_is_unknown)
{
    char text[1001];
    memset(text, '(', 500);
    text[500] = '1';
    memset(text + 501, ')', 500);
    ck_assert_int_eq(dim_expression_evaluate((struct str){text, sizeof text}, lookup, NULL), SIZE_UNKNOWN);
}
