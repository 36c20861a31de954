/* The conditions of a kernel on attributes, ranks and constants. */
#include <math.h>

#include "base/glob.h"
#include "dtype/coding.h"
#include "rules/target/kernels.h"

/* The elements of a larger weight are not kept in memory unless its range leaves a condition open. */
enum {
    SMALL_WEIGHT = 256
};

/* What a condition is held against: numbers, or the strings of an attribute. */
struct entries {
    struct number_list numbers;
    const int64_t *strings; /* name_ids */
    oxa_dtype dtype;        /* of real numbers */
};

enum truth {
    IS_FALSE,
    IS_UNKNOWN,
    IS_TRUE
};

static enum truth truth_of(bool fact)
{
    return fact ? IS_TRUE : IS_FALSE;
}

/* A policy says 0.1 of the dtype's value nearest to it. What would become zero or overflow stays as it is. */
static double rounded(oxa_dtype dtype, double real)
{
    uint8_t bytes[ENCODED_MAX_BYTES];
    oxa_error error;
    bool rounds = dtype_fate(dtype, REAL_NUMBER(real)) == FATE_ROUNDED &&
                  dtype_encode(dtype, REAL_NUMBER(real), false, bytes, &error);
    return rounds ? number_to_double(dtype_decode(dtype, bytes, 0)) : real;
}

static enum truth entry_is(const struct node_view *view, const struct operator_table *table,
                           const struct entries *entries, int64_t index, const struct literal *literal)
{
    if (entries->strings) {
        const char *text = table->texts + literal->text;
        struct str entry = model_name(view->model, (name_id)entries->strings[index]);
        return truth_of(literal->kind == LITERAL_GLOB ? glob_match_name(str_from(text), entry)
                                                      : *text && str_is(entry, text));
    }
    struct element element = list_at(entries->numbers, index);
    if (!element_is_known(element))
        return IS_UNKNOWN;
    if (literal->kind == LITERAL_INTEGER && element.kind == ELEMENT_INTEGER)
        return element.integer == literal->integer ? IS_TRUE : IS_FALSE;
    double real = element_to_real(element);
    bool is_real = element.kind == ELEMENT_REAL;
    bool is_within = (real >= literal->low || (is_real && real >= rounded(entries->dtype, literal->low))) &&
                     (real <= literal->high || (is_real && real <= rounded(entries->dtype, literal->high)));
    return literal->kind > LITERAL_GLOB && is_within ? IS_TRUE : IS_FALSE;
}

static enum truth either(enum truth a, enum truth b)
{
    return a > b ? a : b;
}

static enum truth both(enum truth a, enum truth b)
{
    return a < b ? a : b;
}

/* The entries pass if they equal a list among the literals, or if each is one of the other literals. When the
 * condition is negated, they pass if they equal no list and none of them is such a literal. */
static enum truth entries_pass(const struct node_view *view, const struct operator_table *table,
                               const struct condition *condition, const struct entries *entries)
{
    const struct literal *first = table->literals + condition->literals.first;
    const struct literal *end = first + condition->literals.count;
    int64_t count = entries->numbers.count;
    enum truth equals_list = IS_FALSE;
    enum truth each = IS_FALSE;
    enum truth some = IS_FALSE;
    for (const struct literal *literal = first; literal < end; literal++) {
        if (literal->kind != LITERAL_LIST) {
            each = IS_TRUE;
            continue;
        }
        enum truth equal = literal->integer == count ? IS_TRUE : IS_FALSE;
        for (int64_t index = 0; index < count && equal; index++)
            equal = both(equal, entry_is(view, table, entries, index, literal + 1 + index));
        equals_list = either(equals_list, equal);
        literal += literal->integer;
    }
    for (int64_t index = 0; index < count && (condition->negated ? some != IS_TRUE : each != IS_FALSE); index++) {
        enum truth is_listed = IS_FALSE;
        for (const struct literal *literal = first; literal < end && is_listed != IS_TRUE; literal++) {
            if (literal->kind == LITERAL_LIST)
                literal += literal->integer;
            else
                is_listed = either(is_listed, entry_is(view, table, entries, index, literal));
        }
        each = both(each, is_listed);
        some = either(some, is_listed);
    }
    return condition->negated ? IS_TRUE - either(equals_list, some) : either(equals_list, each);
}

/* Values that a weight is known to hold: the ends of its range first, then any zero and NaN. */
struct witnesses {
    struct element at[4];
    int64_t count;
    bool are_bounds; /* no element lies outside the first two */
};

static struct witnesses witnesses_of(const struct node_view *view, uint32_t weight, const struct scan *scan)
{
    struct witnesses known = {.are_bounds = scan->has_range && !scan->counts.nan && !scan->counts.inf};
    bool has_gaps = scan->elements < shape_elements(model_value(view->model, weight)->shape);
    if (scan->has_range) {
        known.at[known.count++] = element_from_number(scan->min);
        known.at[known.count++] = element_from_number(scan->max);
    }
    if (scan->counts.zero || has_gaps)
        known.at[known.count++] = element_integer(0);
    if (scan->counts.nan)
        known.at[known.count++] = element_real(NAN);
    known.are_bounds &= !has_gaps || (number_to_double(scan->min) <= 0 && number_to_double(scan->max) >= 0);
    return known;
}

/* As entries_pass, for a weight of any size, as far as its range can tell. */
static enum truth range_passes(const struct node_view *view, const struct operator_table *table,
                               const struct condition *condition, uint32_t weight)
{
    FOR_RANGE (i, condition->literals) {
        if (table->literals[i].kind == LITERAL_LIST)
            return IS_UNKNOWN;
    }
    const struct scan *scan = view_scan(view, weight);
    if (!scan || dtype_info(scan->dtype)->kind == KIND_COMPLEX)
        return IS_UNKNOWN;
    struct witnesses known = witnesses_of(view, weight, scan);
    struct entries entries = {.numbers = {true, known.count, .elements = known.at}, .dtype = scan->dtype};
    enum truth at_witnesses = entries_pass(view, table, condition, &entries);
    if (at_witnesses != IS_TRUE || !known.are_bounds)
        return both(at_witnesses, IS_UNKNOWN);
    bool is_covered = false;
    bool has_literal_within = false;
    FOR_RANGE (i, condition->literals) {
        const struct literal *literal = &table->literals[i];
        is_covered |=
            both(entry_is(view, table, &entries, 0, literal), entry_is(view, table, &entries, 1, literal)) == IS_TRUE;
        has_literal_within |= literal->low > number_to_double(scan->min) && literal->high < number_to_double(scan->max);
    }
    return (condition->negated ? !has_literal_within : is_covered) ? IS_TRUE : IS_UNKNOWN;
}

/* A weight counts by what it stores, even if the caller may override it. */
static enum truth contents_pass(const struct node_view *view, const struct operator_table *table,
                                const struct condition *condition, uint32_t value)
{
    uint32_t weight = view_stored_source(view, value);
    bool is_large = weight != NO_INDEX && shape_elements(model_value(view->model, weight)->shape) > SMALL_WEIGHT;
    enum truth by_range = is_large ? range_passes(view, table, condition, weight) : IS_UNKNOWN;
    if (by_range != IS_UNKNOWN)
        return by_range;
    const struct abstract_value *abstract = view_abstract(view, weight == NO_INDEX ? value : weight, true);
    struct entries entries = {.numbers = {true, shape_elements(abstract->shape), .elements = abstract->contents}};
    /* The tensor of an attribute may belong to a caller, whose values this instance lacks. */
    entries.dtype = weight == NO_INDEX ? view_dtype(view, value) : (oxa_dtype)model_value(view->model, weight)->type;
    if (abstract->contents || entries.numbers.count == 0)
        return entries_pass(view, table, condition, &entries);
    return weight == NO_INDEX ? IS_UNKNOWN : range_passes(view, table, condition, weight);
}

static enum truth tensor_passes(const struct node_view *view, const struct operator_table *table,
                                const struct condition *condition, uint32_t value)
{
    return view_abstract(view, value, false)->overridable ? IS_UNKNOWN : contents_pass(view, table, condition, value);
}

/* Some element is listed unless none is, and some element is not listed unless all are. */
static enum truth tensor_holds(const struct node_view *view, const struct operator_table *table,
                               const struct condition *condition, uint32_t value)
{
    struct condition opposite = *condition;
    opposite.negated = !condition->negated;
    return IS_TRUE - contents_pass(view, table, &opposite, value);
}

static enum truth is_uniform(const struct node_view *view, uint32_t value)
{
    const struct scan *scan = view_scan(view, value);
    if (!scan)
        return shape_elements(view_abstract(view, value, false)->shape) == 1 ? IS_TRUE : IS_UNKNOWN;
    if (scan->has_range && number_to_double(scan->min) < number_to_double(scan->max))
        return IS_FALSE;
    return witnesses_of(view, view_stored_source(view, value), scan).are_bounds ? IS_TRUE : IS_UNKNOWN;
}

static enum truth has_equal_halves(const struct entries *entries)
{
    int64_t half = entries->numbers.count / 2;
    bool are_equal = entries->numbers.count % 2 == 0;
    for (int64_t index = 0; are_equal && index < half; index++) {
        const int64_t *integers = entries->strings ? entries->strings : entries->numbers.ints;
        are_equal = integers ? integers[index] == integers[half + index]
                             : entries->numbers.floats[index] == entries->numbers.floats[half + index];
    }
    return truth_of(are_equal);
}

static enum truth as_asked(const struct condition *condition, enum truth answer)
{
    return condition->negated ? IS_TRUE - answer : answer;
}

static enum truth attribute_passes(const struct node_view *view, const struct operator_table *table,
                                   const struct condition *condition)
{
    const char *name = table->texts + condition->name;
    const struct attribute *attribute = view_attribute(view, name);
    /* Its default may be among what is excluded, and the schemas' tables hold no defaults. */
    if (!attribute && !condition->required && condition->negated && condition->literals.count)
        return IS_UNKNOWN;
    if (!attribute || (condition->test == TEST_VALUES && !condition->literals.count))
        return (attribute ? condition->negated : !condition->required) ? IS_TRUE : IS_FALSE;
    struct range weights = attribute_weights(attribute);
    if (weights.count == 1 && condition->test == TEST_VALUES)
        return tensor_passes(view, table, condition, view->model->weights.items[weights.first].value);
    struct entries entries = {.numbers = view_list(view, name, NO_INDEX), .dtype = OXA_FLOAT32};
    if (attribute_type(view->model, attribute) == OXA_STRING && entries.numbers.count &&
        attribute->entries.first != NO_INDEX)
        entries.strings = view->model->ints.items + attribute->entries.first;
    /* A long list stays in the file. */
    bool is_read = entries.strings || entries.numbers.ints || entries.numbers.floats || !entries.numbers.count;
    if (!is_read)
        return IS_UNKNOWN;
    return condition->test == TEST_VALUES ? entries_pass(view, table, condition, &entries)
                                          : as_asked(condition, has_equal_halves(&entries));
}

static enum truth dims_pass(const struct node_view *view, const struct operator_table *table,
                            const struct condition *condition, struct shape shape)
{
    enum truth all = shape.rank < 0 ? IS_UNKNOWN : IS_TRUE;
    for (int32_t axis = 0; all && axis < shape.rank; axis++) {
        struct entries entries = {.numbers = {true, 1, .ints = &shape.dims[axis].size}};
        if (dim_is_known(shape.dims[axis]))
            all = both(all, entries_pass(view, table, condition, &entries));
    }
    return all;
}

static enum truth answer_for(const struct node_view *view, enum condition_test test, uint32_t value)
{
    if (test == TEST_STORED && instance_argument_slot(view->model, view->instance, value) == NO_INDEX)
        return truth_of(value_weight(view->model, value) != NULL);
    const struct abstract_value *abstract = view_abstract(view, value, false);
    switch (test) {
    case TEST_STORED: /* what a call passes */
        return abstract->from_data ? IS_FALSE : IS_UNKNOWN;
    case TEST_FROM_DATA:
        return truth_of(abstract->from_data);
    case TEST_CONSTANT:
        return !abstract->from_data && abstract->may_vary ? IS_UNKNOWN : truth_of(!abstract->from_data);
    case TEST_STATIC_BUT_BATCH:
        return shape_is_static_past_first(abstract->shape) || view_only_batch_is_dynamic(view)
                   ? IS_TRUE
                   : answer_for(view, TEST_STATIC, value);
    default:
        if (test == TEST_STATIC ? shape_is_static(abstract->shape) : abstract->shape.rank >= 0)
            return IS_TRUE;
        return reason_is_dynamic(view_unknown_reason(view, abstract)) ? IS_FALSE : IS_UNKNOWN;
    }
}

static enum truth operand_passes(const struct node_view *view, const struct operator_table *table,
                                 const struct condition *condition, uint32_t value)
{
    if (condition->test == TEST_VALUES)
        return tensor_passes(view, table, condition, value);
    if (condition->test == TEST_HOLDS)
        return tensor_holds(view, table, condition, value);
    if (condition->test == TEST_UNIFORM)
        return as_asked(condition, is_uniform(view, value));
    if (condition->test >= TEST_CONSTANT)
        return as_asked(condition, answer_for(view, condition->test, value));
    const struct abstract_value *abstract = view_abstract(view, value, false);
    if (abstract->rank_overridable)
        return IS_UNKNOWN;
    if (condition->test == TEST_DIMS)
        return dims_pass(view, table, condition, abstract->shape);
    const int64_t count = condition->test == TEST_RANK ? abstract->shape.rank : shape_elements(abstract->shape);
    struct entries entries = {.numbers = {true, 1, .ints = &count}};
    return count < 0 ? IS_UNKNOWN : entries_pass(view, table, condition, &entries);
}

enum match match_predicate(const struct node_view *view, const struct operator_table *table,
                           const struct condition *condition, uint32_t operand)
{
    static const enum match MATCHES[] = {
        [IS_FALSE] = MATCH_NO_OPERAND, [IS_UNKNOWN] = MATCH_UNKNOWN, [IS_TRUE] = MATCH_TAKEN};
    return MATCHES[condition->kind == CONDITION_ATTRIBUTE ? attribute_passes(view, table, condition)
                                                          : operand_passes(view, table, condition, operand)];
}

static void write_literal(struct sink *sink, const struct operator_table *table, const struct literal *literal)
{
    if (table->texts[literal->text])
        sink_printf(sink, "%s%s", literal->kind == LITERAL_GLOB ? "like " : "",
                    SHOWN(str_from(table->texts + literal->text)));
    else if (isinf(literal->low) || isinf(literal->high))
        sink_printf(sink, "at %s %s", isinf(literal->low) ? "most" : "least",
                    NUMBER_TEXT(REAL_NUMBER(isinf(literal->low) ? literal->high : literal->low), 9));
    else
        sink_printf(sink, "from %s to %s", NUMBER_TEXT(REAL_NUMBER(literal->low), 9),
                    NUMBER_TEXT(REAL_NUMBER(literal->high), 9));
}

const char *answer_text(enum condition_test test, bool answer)
{
    static const char TEXTS[TEST_COUNT][2][36] = {
        [TEST_CONSTANT] = {"a computed value", "a constant"},
        [TEST_STORED] = {"a value that is not stored", "an initializer or a Constant"},
        [TEST_FROM_DATA] = {"a value known before the run", "a value that depends on the inputs"},
        [TEST_STATIC] = {"a dynamic shape", "a static shape"},
        [TEST_STATIC_BUT_BATCH] = {"a shape dynamic beyond its batch", "a tensor fixed but for its batch"},
        [TEST_RANKED] = {"a tensor of no fixed rank", "a tensor of fixed rank"},
        [TEST_UNIFORM] = {"values that differ", "values that are all equal"},
        [TEST_EQUAL_HALVES] = {"a list whose halves differ", "a list of two equal halves"},
    };
    return TEXTS[test][answer];
}

void write_predicate(struct sink *sink, const struct operator_table *table, const struct condition *condition)
{
    if (condition->test >= TEST_CONSTANT) {
        sink_text(sink, condition->test == TEST_STATIC ? "of " : "");
        sink_text(sink, answer_text(condition->test, !condition->negated));
        return;
    }
    sink_text(sink, condition->literals.count ? "" : "left out");
    sink_text(sink, condition->test == TEST_RANK && condition->literals.count ? "of rank " : "");
    sink_text(sink, condition->test == TEST_ELEMENTS && condition->literals.count ? "of size " : "");
    sink_text(sink, condition->test == TEST_DIMS && condition->literals.count ? "of dimensions that are " : "");
    sink_text(sink, condition->test == TEST_HOLDS ? "a value that is " : "");
    if (condition->negated)
        sink_text(sink, condition->test == TEST_HOLDS ? "not " : "anything but ");
    const struct literal *first = table->literals + condition->literals.first;
    for (const struct literal *literal = first; literal < first + condition->literals.count; literal++) {
        sink_text(sink, literal == first ? "" : " or ");
        if (literal->kind != LITERAL_LIST) {
            write_literal(sink, table, literal);
            continue;
        }
        sink_char(sink, '[');
        for (int64_t index = 0; index < literal->integer; index++) {
            sink_text(sink, index ? ", " : "");
            write_literal(sink, table, literal + 1 + index);
        }
        sink_char(sink, ']');
        literal += literal->integer;
    }
}
