/* The typed reads of document.h. */
#include "policy/yaml/document.h"

#include <stdio.h>

#include "base/number_text.h"
#include "base/printable.h"
#include "base/spelling.h"

void doc_format_error(const struct doc_node *node, oxa_error *error, const char *format, ...)
{
    char message[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    error_format(error, OXA_INVALID_POLICY, "%s:%d:%d: %s", SHOWN(str_from(node->file)), node->line, node->column,
                 message);
}

bool doc_adopt_error(const struct doc_node *node, oxa_error *error)
{
    if (error->status == OXA_NO_MEMORY)
        return false;
    error_prefix(error, "%s:%d:%d: %s: ", SHOWN(str_from(node->file)), node->line, node->column, node->where);
    error->status = OXA_INVALID_POLICY;
    return false;
}

static bool unknown_with_advice(const struct doc_node *node, const char *what, const char *advice, oxa_error *error)
{
    return doc_error(node, error, "unknown %s '%s'%s%s%s", what, SHOWN(node->text), node->where[0] ? " in " : "",
                     node->where, advice);
}

bool doc_unknown(const struct doc_node *node, const char *what, const char *nearest, oxa_error *error)
{
    char advice[256] = "";
    if (nearest)
        (void)snprintf(advice, sizeof advice, "; did you mean '%s'?", nearest);
    return unknown_with_advice(node, what, advice, error);
}

const struct doc_node *doc_find(const struct doc_node *map, const char *key)
{
    for (uint32_t i = 0; map && map->kind == DOC_MAP && i < map->count; i++)
        if (str_is(map->keys[i].text, key))
            return &map->items[i];
    return NULL;
}

static const char *const KIND_NAMES[] = {
    [DOC_NULL] = "empty", [DOC_SCALAR] = "a single value", [DOC_LIST] = "a list", [DOC_MAP] = "a mapping"};

/* "limits.rank is 'big'; it must be WANTED" */
static bool mismatch(const struct doc_node *node, const char *wanted, oxa_error *error)
{
    const char *subject = node->where[0] ? node->where : "the file";
    if (node->kind == DOC_SCALAR)
        return doc_error(node, error, "%s is '%s'; it must be %s", subject, SHOWN(node->text), wanted);
    return doc_error(node, error, "%s is %s; it must be %s", subject, KIND_NAMES[node->kind], wanted);
}

bool doc_expect(const struct doc_node *node, enum doc_kind kind, oxa_error *error)
{
    static const char *const WANTED[] = {[DOC_NULL] = "null",
                                         [DOC_SCALAR] = "a single value",
                                         [DOC_LIST] = "a list, written [a, b]",
                                         [DOC_MAP] = "a mapping, written key: value"};
    if (node->kind == kind)
        return true;
    if (node->kind == DOC_NULL || node->kind == DOC_SCALAR || !node->where[0])
        return mismatch(node, WANTED[kind], error);
    return doc_error(node, error, "%s has %s where %s belongs%s", node->where, KIND_NAMES[node->kind], KIND_NAMES[kind],
                     kind == DOC_SCALAR ? "; put text that starts with [ or { in quotes" : "");
}

bool doc_refuse_blank(const struct doc_node *node, oxa_error *error)
{
    return !node->blank ||
           doc_error(node, error, "%s has no value; give one, or write null to remove an inherited one", node->where);
}

bool doc_check_keys(const struct doc_node *map, const char *const *keys, size_t key_count, oxa_error *error)
{
    bool ok = doc_expect(map, DOC_MAP, error);
    for (uint32_t i = 0; ok && i < map->count; i++)
        ok = doc_read_word(&map->keys[i], "key", keys, key_count, &(size_t){0}, error);
    return ok;
}

bool doc_read_text(const struct doc_node *node, struct str *out_text, oxa_error *error)
{
    *out_text = node->text;
    return doc_expect(node, DOC_SCALAR, error) &&
           (str_trim(node->text, " \t\r\n").size > 0 || doc_error(node, error, "%s is empty", node->where));
}

bool doc_unknown_word(const struct doc_node *node, const char *what, const char *const *words, size_t word_count,
                      oxa_error *error)
{
    struct spelling spelling = {.typed = node->text};
    char advice[864] = "";
    size_t used = 0;
    for (size_t i = 0; i < word_count; i++) {
        if (!words[i])
            continue;
        spelling_offer(&spelling, words[i]);
        if (used < sizeof advice)
            used +=
                (size_t)snprintf(advice + used, sizeof advice - used, "%s%s", used ? ", " : "; use one of: ", words[i]);
    }
    if (spelling.nearest || used >= sizeof advice)
        return doc_unknown(node, what, spelling.nearest, error);
    return unknown_with_advice(node, what, advice, error);
}

bool doc_read_word(const struct doc_node *node, const char *what, const char *const *words, size_t word_count,
                   size_t *out_index, oxa_error *error)
{
    if (!doc_expect(node, DOC_SCALAR, error))
        return false;
    for (*out_index = 0; *out_index < word_count; ++*out_index)
        if (words[*out_index] && str_is(node->text, words[*out_index]))
            return true;
    return doc_unknown_word(node, what, words, word_count, error);
}

bool doc_read_words(const struct doc_node *list, const char *what, const char *const *words, size_t word_count,
                    unsigned *out_set, oxa_error *error)
{
    *out_set = 0;
    bool ok = doc_expect(list, DOC_LIST, error);
    for (uint32_t i = 0; ok && i < list->count; i++) {
        size_t index = 0;
        ok = doc_read_word(&list->items[i], what, words, word_count, &index, error);
        if (ok && *out_set & 1U << index)
            return doc_error(&list->items[i], error, "repeated %s '%s' in %s", what, words[index], list->where);
        *out_set |= 1U << index;
    }
    return ok;
}

bool doc_read_rule(const struct doc_node *node, enum rule_id *out_rule, oxa_error *error)
{
    return doc_expect(node, DOC_SCALAR, error) &&
           (rule_parse(node->text, out_rule, error) || doc_adopt_error(node, error));
}

bool doc_read_bool(const struct doc_node *node, bool *out_value, oxa_error *error)
{
    static const char *const WORDS[] = {"false", "true", "no", "yes", "off", "on"};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        *out_value = i % 2;
        if (str_is_any_case(node->text, WORDS[i]))
            return true;
    }
    return mismatch(node, "true or false", error);
}

bool doc_read_count(const struct doc_node *node, int64_t lowest, int64_t highest, int64_t *out_count, oxa_error *error)
{
    if (str_to_count(node->text, out_count) && *out_count >= lowest && *out_count <= highest)
        return true;
    char wanted[96];
    (void)snprintf(wanted, sizeof wanted, "a whole number from %lld to %lld", (long long)lowest, (long long)highest);
    return mismatch(node, wanted, error);
}

bool doc_read_bytes(const struct doc_node *node, int64_t *out_bytes, oxa_error *error)
{
    return bytes_parse(node->text, out_bytes) ||
           mismatch(node, "a size from 0 to 9223372036854775807 bytes, such as 4096, 500 MB or 1.5 GiB", error);
}

static bool parse_date(struct str text, int32_t *out_date)
{
    static const int DAYS[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    int64_t year = 0;
    int64_t month = 0;
    int64_t day = 0;
    if (text.size != 10 || text.data[4] != '-' || text.data[7] != '-' ||
        !str_to_count((struct str){text.data, 4}, &year) || !str_to_count((struct str){text.data + 5, 2}, &month) ||
        !str_to_count(str_after(text, 8), &day) || month < 1 || month > 12)
        return false;
    bool leap_day = month == 2 && year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    *out_date = (int32_t)(year * 10000 + month * 100 + day);
    return day >= 1 && day <= DAYS[month - 1] + leap_day;
}

bool doc_read_date(const struct doc_node *node, int32_t *out_date, oxa_error *error)
{
    return parse_date(node->text, out_date) || mismatch(node, "a date of the calendar, written YYYY-MM-DD", error);
}

bool doc_read_dtype(const struct doc_node *node, oxa_dtype *out_dtype, oxa_error *error)
{
    if (node->kind != DOC_SCALAR)
        return mismatch(node, "a dtype, such as float32", error);
    return dtype_parse(node->text, out_dtype, error) || doc_adopt_error(node, error);
}

bool doc_read_new_dtype(const struct doc_node *node, dtype_set *seen, oxa_dtype *out_dtype, oxa_error *error)
{
    if (!doc_read_dtype(node, out_dtype, error))
        return false;
    if (dtype_in(*seen, *out_dtype))
        return doc_error(node, error, "repeated dtype '%s' in %s: %s is there already", SHOWN(node->text), node->where,
                         DTYPE_TEXT(*out_dtype));
    *seen |= dtype_bit(*out_dtype);
    return true;
}

bool doc_read_dtypes(const struct doc_node *list, dtype_set *out_set, oxa_error *error)
{
    *out_set = 0;
    bool ok = doc_expect(list, DOC_LIST, error);
    for (uint32_t i = 0; ok && i < list->count; i++)
        ok = doc_read_new_dtype(&list->items[i], out_set, &(oxa_dtype){0}, error);
    return ok;
}

void doc_warn(const struct doc_node *node, struct sink *warnings, const char *format, ...)
{
    sink_printf(warnings, "%s:%d:%d: ", SHOWN(str_from(node->file)), node->line, node->column);
    va_list arguments;
    va_start(arguments, format);
    sink_vprintf(warnings, format, arguments);
    va_end(arguments);
    sink_char(warnings, '\n');
}
