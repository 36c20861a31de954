#include "policy/kernels/operators.h"

#include "base/spelling.h"
#include "policy/builtin.h"

struct operator_name operator_name(struct str domain, struct str op)
{
    return (struct operator_name){str_is(domain, DEFAULT_DOMAIN) ? STR("") : domain, op};
}

struct operator_name operator_name_split(struct str written)
{
    const char *dot = str_find_last(written, '.');
    size_t size = dot ? (size_t)(dot - written.data) : 0;
    return (struct operator_name){{written.data, size}, str_after(written, dot ? size + 1 : 0)};
}

int operator_name_compare(const struct operator_name *name, const char *written)
{
    const struct str parts[] = {name->domain, {".", name->domain.size ? 1 : 0}, name->op};
    for (size_t part = 0; part < COUNT_OF(parts); part++) {
        for (size_t i = 0; i < parts[part].size; i++, written++) {
            if (!*written)
                return 1;
            if (parts[part].data[i] != *written)
                return (unsigned char)parts[part].data[i] - (unsigned char)*written;
        }
    }
    return *written ? -1 : 0;
}

/* A gate with `conv` or `Cnov` in it would judge nothing. A name that is near no known one may be a plugin's. */
static bool check_spelling(const struct doc_node *node, struct str domain, struct str op, oxa_error *error)
{
    uint32_t count = 0;
    if (str_is(op, "*") || schema_versions(domain, op, &count))
        return true;
    struct spelling spelling = {.typed = op};
    const struct schema *schemas = schema_all(&count);
    for (uint32_t i = 0; i < count; i++)
        if (str_is(domain, schema_text(schemas[i].domain)))
            spelling_offer(&spelling, schema_text(schemas[i].op));
    return !spelling.nearest || builtin_lists_operator(node->text) ||
           doc_unknown(node, "operator", spelling.nearest, error);
}

bool operator_name_read(const struct doc_node *node, struct str *out_name, oxa_error *error)
{
    struct str name;
    if (!doc_read_text(node, &name, error))
        return false;
    struct str op = operator_name_split(name).op;
    bool has_dot = op.size < name.size;
    struct str domain = has_dot ? operator_name_split(name).domain : STR(DEFAULT_DOMAIN);
    bool is_wildcard = str_is(op, "*");
    if (!domain.size || !op.size || str_contains(domain, "*") || (str_contains(op, "*") && !is_wildcard) ||
        str_contains(name, "::"))
        return doc_error(node, error, "an operator in %s is written Op, DOMAIN.Op, 'DOMAIN.*' or '*'", node->where);
    if (has_dot && str_is(domain, DEFAULT_DOMAIN)) {
        *out_name = is_wildcard ? name : op;
        return true;
    }
    *out_name = name;
    return check_spelling(node, domain, op, error);
}

bool operators_adopt(const struct operator_table *table, struct arena *arena, struct operator_policy **operators,
                     oxa_error *error)
{
    if (!table->entry_count)
        return true;
    struct operator_policy *layer = ARENA_NEW(arena, struct operator_policy, 1);
    if (!layer)
        return error_no_memory(error);
    *layer = (struct operator_policy){*table, *operators};
    *operators = layer;
    return true;
}

static const struct operator_entry *find_entry(const struct operator_table *table, const struct operator_name *name)
{
    uint32_t low = 0;
    uint32_t high = table->entry_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        int order = operator_name_compare(name, table->texts + table->entries[middle].name);
        if (order == 0)
            return &table->entries[middle];
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}

static bool find_support(const struct operator_policy *layer, struct operator_name name, struct operator_support *out)
{
    for (; layer; layer = layer->parent) {
        const struct operator_entry *entry = find_entry(&layer->table, &name);
        if (entry && entry->kind == ENTRY_REMOVED)
            return false;
        if (entry) {
            *out = (struct operator_support){.kind = entry->kind, .table = &layer->table, .kernels = entry->kernels};
            return true;
        }
    }
    return false;
}

struct operator_support operators_find(const struct operator_policy *operators, struct str domain, struct str op,
                                       bool ignores_domains)
{
    struct operator_support support = {.kind = ENTRY_ANY};
    /* Else the operator "com.microsoft.Gelu" of the default domain would pass for another. */
    bool is_nameable = !str_contains(op, ".");
    if (is_nameable && find_support(operators, operator_name(domain, op), &support))
        support.listed = true;
    else if (find_support(operators, (struct operator_name){domain, STR("*")}, &support))
        return support;
    else if (ignores_domains && is_nameable && find_support(operators, (struct operator_name){STR(""), op}, &support))
        support.listed = support.is_borrowed = true;
    else
        find_support(operators, (struct operator_name){STR(""), STR("*")}, &support);
    return support;
}

bool operators_are_judged(const struct operator_policy *operators)
{
    const struct operator_name rest = {STR(""), STR("*")};
    const struct operator_entry *entry = operators ? find_entry(&operators->table, &rest) : NULL;
    return operators && !(entry && entry->kind == ENTRY_ANY);
}
