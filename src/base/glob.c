#include "base/glob.h"

#include "base/printable.h"

/* Takes one character off the front; an invalid byte is a character of its own. */
static uint32_t take_character(struct str *text)
{
    uint32_t character = 0;
    size_t size = utf8_decode(*text, &character);
    if (size == 0)
        character = 0x110000 + (unsigned char)text->data[0];
    *text = str_after(*text, size ? size : 1);
    return character;
}

/* False, with nothing taken, if the `[` that starts the pattern is never closed. */
static bool take_class(struct str *pattern, uint32_t character, bool *out_matches)
{
    struct str rest = str_after(*pattern, 1);
    bool negated = str_starts_with(rest, "!") || str_starts_with(rest, "^");
    bool found = false;
    rest = str_after(rest, negated ? 1 : 0);
    do {
        if (rest.size == 0)
            return false;
        uint32_t low = take_character(&rest);
        uint32_t high = low;
        if (rest.size > 1 && rest.data[0] == '-' && rest.data[1] != ']') {
            rest = str_after(rest, 1);
            high = take_character(&rest);
        }
        found |= character >= low && character <= high;
    } while (!str_starts_with(rest, "]"));
    *pattern = str_after(rest, 1);
    *out_matches = found != negated;
    return true;
}

static bool take_matching_character(struct str *pattern, struct str *text)
{
    uint32_t character = take_character(text);
    bool matches = false;
    if (pattern->data[0] == '[' && memchr(pattern->data, ']', pattern->size) &&
        take_class(pattern, character, &matches))
        return matches;
    uint32_t wanted = take_character(pattern);
    if (wanted == '\\' && pattern->size)
        return take_character(pattern) == character;
    return wanted == '?' || wanted == character;
}

bool glob_has_wildcard(struct str pattern)
{
    return str_contains(pattern, "*") || str_contains(pattern, "?") || str_contains(pattern, "[");
}

/* Going back to the last star alone is enough, since it can absorb whatever an earlier one could. */
bool glob_match_name(struct str pattern, struct str name)
{
    struct str star_pattern = {0};
    struct str star_name = {0};
    while (name.size) {
        if (pattern.size && pattern.data[0] == '*') {
            star_pattern = pattern = str_after(pattern, 1);
            star_name = name;
        } else if (!pattern.size || !take_matching_character(&pattern, &name)) {
            if (!star_pattern.data)
                return false;
            take_character(&star_name);
            pattern = star_pattern;
            name = star_name;
        }
    }
    return str_trim(pattern, "*").size == 0;
}

/* The same search, over components. */
bool glob_match_path(struct str pattern, struct str path)
{
    struct str star_pattern = {0};
    struct str star_path = {0};
    struct str wanted = {0};
    struct str component = {0};
    bool has_star = false;
    while (path.data) {
        bool has_more = str_split(&pattern, '/', &wanted);
        if (has_more && str_is(wanted, "**")) {
            has_star = true;
            star_pattern = pattern;
            star_path = path;
            continue;
        }
        str_split(&path, '/', &component);
        if (has_more && glob_match_name(wanted, component))
            continue;
        if (!has_star)
            return false;
        str_split(&star_path, '/', &component);
        pattern = star_pattern;
        path = star_path;
    }
    while (str_split(&pattern, '/', &wanted)) {
        if (!str_is(wanted, "**"))
            return false;
    }
    return true;
}
