/* The conditions of one kernel. docs/targets.md gives the syntax. */
#include <math.h>

#include "base/number_text.h"
#include "base/printable.h"
#include "base/spelling.h"
#include "policy/kernels/draft.h"
#include "policy/policy.h"

uint32_t draft_add_text(struct table_draft *draft, struct str text)
{
    uint32_t offset = (uint32_t)draft->texts.size;
    sink_put(&draft->texts, text);
    sink_char(&draft->texts, '\0');
    return offset;
}

bool parse_operand(struct str key, struct condition *out_condition)
{
    static const char WORDS[][8] = {
        [CONDITION_DATA] = "data", [CONDITION_INPUTS] = "inputs", [CONDITION_OUTPUTS] = "outputs"};
    for (size_t kind = 0; kind < COUNT_OF(WORDS); kind++) {
        if (*WORDS[kind] && str_is(key, WORDS[kind])) {
            *out_condition = (struct condition){.kind = (uint8_t)kind};
            return true;
        }
    }
    bool is_input = str_starts_with(key, "input");
    int64_t slot = 0;
    if ((!is_input && !str_starts_with(key, "output")) ||
        !str_to_count(str_after(key, strlen(is_input ? "input" : "output")), &slot) || slot > UINT16_MAX)
        return false;
    *out_condition = (struct condition){.kind = is_input ? CONDITION_INPUT : CONDITION_OUTPUT, .slot = (uint16_t)slot};
    return true;
}

bool is_required(const struct doc_node *required, struct str name)
{
    for (uint32_t i = 0; required && i < required->count; i++)
        if (str_equal(required->items[i].text, name))
            return true;
    return false;
}

static bool read_type(const struct doc_node *node, struct type_set *types, oxa_error *error)
{
    struct str text;
    if (!doc_read_text(node, &text, error))
        return false;
    enum type_form form = type_form_parse(&text);
    struct doc_node part = *node;
    while (str_split(&text, '|', &part.text)) {
        oxa_dtype dtype = OXA_UNDEFINED;
        if (!doc_read_dtype(&part, &dtype, error))
            return false;
        types->of_form[form] |= dtype_bit(dtype);
    }
    return true;
}

bool operand_types_read(const struct doc_node *list, struct type_set *out_types, oxa_error *error)
{
    *out_types = (struct type_set){0};
    if (!doc_expect(list, DOC_LIST, error))
        return false;
    for (uint32_t i = 0; i < list->count; i++)
        if (!read_type(&list->items[i], out_types, error))
            return false;
    return true;
}

static bool add_literal(struct table_draft *draft, struct literal literal)
{
    return VEC_PUSH(&draft->literals, literal) || error_no_memory(draft->error);
}

static bool add_condition(struct table_draft *draft, struct condition condition)
{
    return VEC_PUSH(&draft->conditions, condition) || error_no_memory(draft->error);
}

static bool read_limit(const struct doc_node *node, double *out_limit, oxa_error *error)
{
    return !node || real_parse(node->text, out_limit) ||
           doc_error(node, error, "%s must be a number, not '%s'", node->where, SHOWN(node->text));
}

static bool read_glob(struct table_draft *draft, const struct doc_node *node)
{
    struct str pattern;
    return doc_read_text(node, &pattern, draft->error) &&
           (pattern.size <= POLICY_MAX_PATTERN ||
            doc_error(node, draft->error, "%s may have at most %d bytes", node->where, POLICY_MAX_PATTERN)) &&
           add_literal(draft, (struct literal){.kind = LITERAL_GLOB, .text = draft_add_text(draft, pattern)});
}

/* A word, a number, {glob: PATTERN} or {min: A, max: B}. */
static bool read_literal(struct table_draft *draft, const struct doc_node *node)
{
    static const char *const KEYS[] = {"min", "max"};
    if (node->count == 1 && doc_find(node, "glob"))
        return read_glob(draft, &node->items[0]);
    struct literal literal = {LITERAL_RANGE, draft_add_text(draft, node->text), 0, -INFINITY, INFINITY};
    if (node->kind == DOC_MAP)
        return doc_check_keys(node, KEYS, COUNT_OF(KEYS), draft->error) &&
               read_limit(doc_find(node, "min"), &literal.low, draft->error) &&
               read_limit(doc_find(node, "max"), &literal.high, draft->error) &&
               (literal.low <= literal.high || doc_error(node, draft->error, "%s has min above max", node->where)) &&
               add_literal(draft, literal);
    struct str text;
    if (!doc_read_text(node, &text, draft->error))
        return false;
    if (!real_parse(text, &literal.low))
        literal.kind = LITERAL_WORD;
    else if (integer_parse(text, &literal.integer))
        literal.kind = LITERAL_INTEGER;
    literal.high = literal.low;
    return add_literal(draft, literal);
}

static bool read_alternative(struct table_draft *draft, const struct doc_node *node)
{
    if (node->kind != DOC_LIST)
        return read_literal(draft, node);
    bool ok =
        add_literal(draft, (struct literal){LITERAL_LIST, draft_add_text(draft, STR("")), .integer = node->count});
    for (uint32_t i = 0; ok && i < node->count; i++)
        ok = read_literal(draft, &node->items[i]);
    return ok;
}

/* A list of alternatives, one range, or {not: either}. */
static bool read_values(struct table_draft *draft, struct condition condition, enum condition_test test,
                        const struct doc_node *node)
{
    condition.test = (uint8_t)test;
    condition.negated = node->count == 1 && doc_find(node, "not");
    condition.literals.first = draft->literals.count;
    node = condition.negated ? &node->items[0] : node;
    bool ok = node->kind == DOC_MAP ? read_literal(draft, node) : doc_expect(node, DOC_LIST, draft->error);
    for (uint32_t i = 0; ok && node->kind == DOC_LIST && i < node->count; i++)
        ok = read_alternative(draft, &node->items[i]);
    condition.literals.count = draft->literals.count - condition.literals.first;
    return ok && add_condition(draft, condition);
}

/* The first word among the literals of the last condition, or NULL. */
static const char *first_word(const struct table_draft *draft)
{
    FOR_RANGE (i, draft->conditions.items[draft->conditions.count - 1].literals) {
        if (draft->literals.items[i].kind <= LITERAL_GLOB && !draft->texts.failure)
            return draft->texts.data + draft->literals.items[i].text;
    }
    return NULL;
}

static bool read_numbers(struct table_draft *draft, struct condition subject, enum condition_test test,
                         const struct doc_node *node)
{
    return read_values(draft, subject, test, node) &&
           (!first_word(draft) || doc_error(node, draft->error, "%s must hold numbers, not '%s'", node->where,
                                            SHOWN(str_from(first_word(draft)))));
}

static bool read_types(struct table_draft *draft, struct condition condition, const struct doc_node *list)
{
    struct type_set types;
    condition.types = draft->types.count;
    return operand_types_read(list, &types, draft->error) &&
           (VEC_PUSH(&draft->types, types) || error_no_memory(draft->error)) && add_condition(draft, condition);
}

static bool read_answer(struct table_draft *draft, struct condition condition, enum condition_test test,
                        const struct doc_node *node)
{
    bool answer = false;
    bool ok = doc_read_bool(node, &answer, draft->error);
    condition.test = (uint8_t)test;
    condition.negated = !answer;
    return ok && add_condition(draft, condition);
}

bool read_operand(struct table_draft *draft, struct condition subject, const struct doc_node *node)
{
    /* A node is tested in this order, which leaves the reading of weights to the last. */
    static const char *const KEYS[] = {"types",  "rank",   "elements",  "dims",     "static",  "static_but_batch",
                                       "ranked", "stored", "from_data", "constant", "uniform", "values",
                                       "holds"};
    static const uint8_t TESTS[COUNT_OF(KEYS)] = {
        TEST_TYPES,  TEST_RANK,   TEST_ELEMENTS,  TEST_DIMS,     TEST_STATIC,  TEST_STATIC_BUT_BATCH,
        TEST_RANKED, TEST_STORED, TEST_FROM_DATA, TEST_CONSTANT, TEST_UNIFORM, TEST_VALUES,
        TEST_HOLDS};
    if (node->kind != DOC_MAP)
        return read_types(draft, subject, node);
    bool ok = doc_check_keys(node, KEYS, COUNT_OF(KEYS), draft->error) &&
              (node->count || doc_error(node, draft->error, "%s needs types, rank or another test", node->where));
    for (size_t i = 0; ok && i < COUNT_OF(KEYS); i++) {
        const struct doc_node *value = doc_find(node, KEYS[i]);
        if (value && TESTS[i] == TEST_TYPES)
            ok = read_types(draft, subject, value);
        else if (value)
            ok = (TESTS[i] < TEST_CONSTANT ? read_numbers : read_answer)(draft, subject, TESTS[i], value);
    }
    return ok;
}

/* Holds the last condition to the operator's schemas, if it has any. */
static void warn_of_attribute(struct table_draft *draft, const struct doc_node *key)
{
    const unsigned texts = 1U << ATTRIBUTE_STRING | 1U << ATTRIBUTE_STRINGS;
    uint32_t count = 0;
    const struct schema *versions =
        schema_versions(draft->op.domain.size ? draft->op.domain : STR(DEFAULT_DOMAIN), draft->op.op, &count);
    struct spelling spelling = {.typed = key->text};
    unsigned kinds = 0;
    for (uint32_t i = 0; i < count; i++) {
        for (int source = 0; schema_source_name(source); source++) {
            const struct formal_attribute *formal =
                schema_find_attribute(schema_variant(&versions[i], (schema_sources)(1U << source)), key->text);
            kinds |= formal ? 1U << formal->kind : 0;
        }
    }
    for (uint32_t i = 0; i < count && !kinds; i++) {
        for (uint32_t j = 0; j < versions[i].attribute_count; j++)
            spelling_offer(&spelling, schema_text(schema_attributes(&versions[i])[j].name));
    }
    if (count && !kinds)
        doc_warn(key, draft->warnings, "%s has no attribute '%s', so this condition restricts nothing%s%s%s",
                 SHOWN(draft->op.op), SHOWN(key->text), spelling.nearest ? "; did you mean '" : "",
                 spelling.nearest ? spelling.nearest : "", spelling.nearest ? "'?" : "");
    else if (kinds && !(kinds & texts) && first_word(draft))
        doc_warn(key, draft->warnings, "the attribute '%s' of %s holds numbers, so it is never '%s'", SHOWN(key->text),
                 SHOWN(draft->op.op), SHOWN(str_from(first_word(draft))));
}

bool read_attributes(struct table_draft *draft, const struct doc_node *map, const struct doc_node *required)
{
    if (!doc_expect(map, DOC_MAP, draft->error))
        return false;
    for (uint32_t i = 0; i < map->count; i++) {
        struct str name = map->keys[i].text;
        struct condition condition = {
            .kind = CONDITION_ATTRIBUTE, .required = is_required(required, name), .name = draft_add_text(draft, name)};
        const struct doc_node *halves = map->items[i].count == 1 ? doc_find(&map->items[i], "equal_halves") : NULL;
        if (halves ? !read_answer(draft, condition, TEST_EQUAL_HALVES, halves)
                   : !read_values(draft, condition, TEST_VALUES, &map->items[i]))
            return false;
        warn_of_attribute(draft, &map->keys[i]);
    }
    return true;
}
