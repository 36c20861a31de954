#include "base/str.h"

int str_compare(struct str a, struct str b)
{
    size_t shared = a.size < b.size ? a.size : b.size;
    int order = shared ? memcmp(a.data, b.data, shared) : 0;
    return order ? order : (a.size > b.size) - (a.size < b.size);
}

bool str_equal_any_case(struct str a, struct str b)
{
    if (a.size != b.size)
        return false;
    for (size_t i = 0; i < a.size; i++) {
        if (ascii_lower(a.data[i]) != ascii_lower(b.data[i]))
            return false;
    }
    return true;
}

bool str_is_any_case(struct str a, const char *text)
{
    return str_equal_any_case(a, str_from(text));
}

bool str_starts_with(struct str text, const char *prefix)
{
    size_t size = strlen(prefix);
    return text.size >= size && str_is((struct str){text.data, size}, prefix);
}

bool str_ends_with(struct str text, const char *suffix)
{
    size_t size = strlen(suffix);
    return text.size >= size && str_is(str_after(text, text.size - size), suffix);
}

bool str_contains(struct str text, const char *part)
{
    return text.data && (!*part || str_find(text, part));
}

const char *str_find(struct str text, const char *part)
{
    for (const char *found = NULL; text.size && (found = memchr(text.data, *part, text.size));) {
        text = str_after(text, (size_t)(found - text.data));
        if (str_starts_with(text, part))
            return found;
        text = str_after(text, 1);
    }
    return NULL;
}

const char *str_find_last(struct str text, char byte)
{
    while (text.size && text.data[text.size - 1] != byte)
        text.size--;
    return text.size ? text.data + text.size - 1 : NULL;
}

static bool is_in(char byte, const char *set)
{
    return byte != '\0' && strchr(set, byte);
}

struct str str_trim(struct str text, const char *set)
{
    while (text.size && is_in(text.data[0], set))
        text = str_after(text, 1);
    while (text.size && is_in(text.data[text.size - 1], set))
        text.size--;
    return text;
}

bool str_split(struct str *rest, char separator, struct str *out_part)
{
    if (!rest->data)
        return false;
    const char *found = memchr(rest->data, separator, rest->size);
    *out_part = (struct str){rest->data, found ? (size_t)(found - rest->data) : rest->size};
    *rest = found ? str_after(*rest, out_part->size + 1) : (struct str){0};
    return true;
}

struct str str_take_digits(struct str *text)
{
    struct str digits = {text->data, 0};
    while (digits.size < text->size && text->data[digits.size] >= '0' && text->data[digits.size] <= '9')
        digits.size++;
    *text = str_after(*text, digits.size);
    return digits;
}

bool str_to_count(struct str text, int64_t *out_count)
{
    int64_t count = 0;
    for (size_t i = 0; i < text.size; i++) {
        int digit = text.data[i] - '0';
        if (digit < 0 || digit > 9 || count > (INT64_MAX - digit) / 10)
            return false;
        count = count * 10 + digit;
    }
    *out_count = count;
    return text.size > 0;
}
