#include "ops/rule/attribute_rule.h"

#include <inttypes.h>

/* NULL unless it is as the schema has it; anything else is a fault against the schema. */
static const struct attribute *judged_attribute(const struct node_view *view, const char *name)
{
    const struct attribute *attribute = view_attribute(view, name);
    const struct formal_attribute *formal = attribute ? schema_find_attribute(view->schema, str_from(name)) : NULL;
    return formal && formal->kind == attribute->kind ? attribute : NULL;
}

void view_bad_attribute(const struct node_view *view, enum fault_kind kind, const char *name, const char *help,
                        const char *format, ...)
{
    struct sink text = {0};
    attribute_write(&text, view->model, view_attribute(view, name));
    va_list arguments;
    va_start(arguments, format);
    const char *why = arena_vprintf(&view->faults->arena, format, arguments);
    va_end(arguments);
    struct str value = sink_contents(&text);
    view->faults->arena.failed |= text.failure != 0;
    view_fault(view, kind, NO_INDEX, help, "has %s=%.*s, but %s", name, (int)value.size, value.data, why);
    sink_free(&text);
}

bool word_is_among(struct str word, const char *words, bool any_case)
{
    struct str rest = str_from(words);
    for (struct str known; str_split(&rest, ' ', &known);) {
        if (any_case ? str_equal_any_case(known, word) : str_equal(known, word))
            return true;
    }
    return false;
}

static void report_word(const struct node_view *view, struct attribute_rule rule)
{
    struct sink text = {0};
    struct str rest = str_from(rule.words);
    for (struct str word; str_split(&rest, ' ', &word);)
        sink_printf(&text, "%s%.*s",
                    word.data == rule.words ? "use "
                    : rest.data             ? ", "
                                            : " or ",
                    (int)word.size, word.data);
    struct str help = sink_contents(&text);
    view->faults->arena.failed |= text.failure != 0;
    view_bad_attribute(view, rule.kind, rule.name,
                       arena_printf(&view->faults->arena, "%.*s", (int)help.size, help.data),
                       "the specification does not allow that value");
    sink_free(&text);
}

static void report_number(const struct node_view *view, struct attribute_rule rule)
{
    const char *help = "correct the attribute";
    if (rule.most == INT32_MAX)
        view_bad_attribute(view, rule.kind, rule.name, help, "the least that it takes is %d", rule.least);
    else
        view_bad_attribute(view, rule.kind, rule.name, help, "it takes only %d %s %d", rule.least,
                           rule.most == rule.least + 1 ? "or" : "to", rule.most);
}

static bool all_pass(const struct node_view *view, const struct attribute *attribute, struct attribute_rule rule,
                     bool any_case)
{
    FOR_RANGE (index, attribute->entries) {
        int64_t entry = view->model->ints.items[index];
        if (rule.words ? !word_is_among(model_name(view->model, (name_id)entry), rule.words, any_case)
                       : entry < rule.least || (entry > rule.most && rule.most != INT32_MAX))
            return false;
    }
    return true;
}

bool view_check_attribute(const struct node_view *view, struct attribute_rule rule)
{
    const struct attribute *attribute = judged_attribute(view, rule.name);
    if (!attribute || attribute->entries.first == NO_INDEX)
        return true;
    ASSERT(attribute_type(view->model, attribute) == (rule.words ? OXA_STRING : OXA_INT64));
    if (all_pass(view, attribute, rule, false))
        return true;
    if (rule.any_case && all_pass(view, attribute, rule, true))
        rule.kind = FAULT_LOOSE_ATTRIBUTE;
    (rule.words ? report_word : report_number)(view, rule);
    return false;
}

void view_check_length(const struct node_view *view, const char *name, int64_t count, const char *each)
{
    const struct attribute *attribute = judged_attribute(view, name);
    if (attribute && count >= 0 && attribute->entries.count != count)
        view_bad_attribute(view, FAULT_ATTRIBUTE_VALUE, name, arena_printf(&view->faults->arena, "give %s", each),
                           "it needs %" PRId64 " %s", count, count == 1 ? "entry" : "entries");
}

void op_check(struct node_view *view)
{
    if (view->op->check)
        view->op->check(view);
    for (const struct attribute_rule *rule = view->op->attributes; rule && rule->name; rule++)
        view_check_attribute(view, *rule);
}
