#include "base/number_text.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/checked.h"
#include "base/os/runtime.h"

static const char PREFIXES[] = "KMGTPE";

static const char *mark_text(int64_t mark)
{
    return mark == SIZE_OVERFLOW ? "overflow" : "unknown";
}

const char *count_text(int64_t count, char space[NUMBER_TEXT_SIZE])
{
    if (count < 0)
        return mark_text(count);
    char *text = space + NUMBER_TEXT_SIZE;
    *--text = '\0';
    for (int digits = 0; count || digits == 0; digits++, count /= 10) {
        if (digits && digits % 3 == 0)
            *--text = ',';
        *--text = (char)('0' + count % 10);
    }
    return text;
}

const char *bytes_text(int64_t bytes, char space[NUMBER_TEXT_SIZE])
{
    if (bytes < 0)
        return mark_text(bytes);
    if (bytes < 1024) {
        (void)snprintf(space, NUMBER_TEXT_SIZE, "%" PRId64 " B", bytes);
        return space;
    }
    double amount = (double)bytes / 1024;
    const char *prefix = PREFIXES;
    for (; amount >= 1023.95; prefix++)
        amount /= 1024;
    int tenths = (int)(amount * 10 + 0.5);
    (void)snprintf(space, NUMBER_TEXT_SIZE, "%d.%d %ciB", tenths / 10, tenths % 10, *prefix);
    return space;
}

/* 0 if it is no unit. */
static int64_t unit_bytes(struct str unit)
{
    if (unit.size == 0 || str_is_any_case(unit, "b"))
        return 1;
    int64_t decimal = 1;
    int64_t binary = 1;
    for (const char *prefix = PREFIXES; *prefix; prefix++) {
        decimal *= 1000;
        binary *= 1024;
        if (ascii_lower(unit.data[0]) != ascii_lower(*prefix))
            continue;
        if (str_is_any_case(str_after(unit, 1), "b"))
            return decimal;
        if (str_is_any_case(str_after(unit, 1), "ib"))
            return binary;
    }
    return 0;
}

bool scaled_parse(struct str text, int64_t unit, int64_t *out_amount)
{
    struct str digits = {0};
    int64_t whole = 0;
    if (!str_split(&text, '.', &digits) || !str_to_count(digits, &whole) || str_trim(text, "0123456789").size)
        return false;
    /* From the last digit up, which is exact and stays below ten units. */
    uint64_t part = 0;
    for (size_t i = text.size; i-- > 0;)
        part = (part + (uint64_t)(text.data[i] - '0') * (uint64_t)unit) / 10;
    *out_amount = size_add(size_multiply(whole, unit), (int64_t)part);
    return *out_amount >= 0;
}

bool bytes_parse(struct str text, int64_t *out_bytes)
{
    text = str_trim(text, " \t");
    struct str rest = text;
    str_take_digits(&rest);
    bool has_point = str_starts_with(rest, ".");
    rest = str_after(rest, has_point);
    bool has_fraction = str_take_digits(&rest).size > 0;
    int64_t unit = unit_bytes(str_trim(rest, " \t"));
    return unit != 0 && (!has_point || (has_fraction && unit > 1)) &&
           scaled_parse((struct str){text.data, text.size - rest.size}, unit, out_bytes);
}

bool real_parse(struct str text, double *out_real)
{
    char *end = NULL;
    return os_parse_real(text.data, &end, out_real) && text.size && end == text.data + text.size && !isnan(*out_real);
}

bool integer_parse(struct str text, int64_t *out_integer)
{
    char *end = NULL;
    errno = 0;
    *out_integer = strtoll(text.data, &end, 10);
    return text.size && end == text.data + text.size && errno == 0;
}
