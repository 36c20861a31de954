#include "base/printable.h"

#include <stdio.h>

struct code_range {
    uint32_t low, high;
};

/* Controls, invisible separators, bidirectional marks, and what XML forbids. */
static const struct code_range UNPRINTABLE[] = {
    {0x00, 0x1f},     {0x7f, 0x9f},     {0x061c, 0x061c}, {0x200b, 0x200b}, {0x200e, 0x200f},
    {0x2028, 0x202e}, {0x2066, 0x2069}, {0xfeff, 0xfeff}, {0xfffe, 0xffff},
};

/* The large blocks only. wcwidth would be exact, but depends on the process's locale. */
static const struct code_range ZERO_WIDTH[] = {{0x0300, 0x036f}, {0x200c, 0x200d}, {0x20d0, 0x20ff}, {0xfe00, 0xfe0f}};
static const struct code_range DOUBLE_WIDTH[] = {
    {0x1100, 0x115f}, {0x2e80, 0xa4cf}, {0xac00, 0xd7a3},   {0xf900, 0xfaff},   {0xfe30, 0xfe6f},
    {0xff00, 0xff60}, {0xffe0, 0xffe6}, {0x1f300, 0x1faff}, {0x20000, 0x3fffd},
};

static bool is_in(uint32_t code_point, const struct code_range *ranges, size_t count)
{
    for (size_t i = 0; i < count && code_point >= ranges[i].low; i++) {
        if (code_point <= ranges[i].high)
            return true;
    }
    return false;
}

size_t utf8_decode(struct str text, uint32_t *out_code_point)
{
    static const uint32_t LOWEST[] = {0, 0, 0x80, 0x800, 0x10000};
    if (text.size == 0)
        return 0;
    const unsigned char *bytes = (const unsigned char *)text.data;
    if (bytes[0] < 0x80) {
        *out_code_point = bytes[0];
        return 1;
    }
    size_t size = 0;
    while (size < 5 && bytes[0] & (0x80 >> size))
        size++;
    if (size < 2 || size > 4 || size > text.size)
        return 0;
    uint32_t code_point = bytes[0] & (0x7fU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code_point = code_point << 6 | (bytes[i] & 0x3fU);
    }
    if (code_point < LOWEST[size] || code_point > 0x10ffff || (code_point >= 0xd800 && code_point <= 0xdfff))
        return 0;
    *out_code_point = code_point;
    return size;
}

size_t utf8_width(struct str text)
{
    size_t width = 0;
    while (text.size) {
        uint32_t code_point = 0;
        size_t size = utf8_decode(text, &code_point);
        if (!is_in(code_point, ZERO_WIDTH, COUNT_OF(ZERO_WIDTH)))
            width += is_in(code_point, DOUBLE_WIDTH, COUNT_OF(DOUBLE_WIDTH)) ? 2 : 1;
        text = str_after(text, size ? size : 1);
    }
    return width;
}

static bool is_space(uint32_t code_point)
{
    static const struct code_range SPACES[] = {{0x20, 0x20},     {0xa0, 0xa0},     {0x1680, 0x1680}, {0x2000, 0x200a},
                                               {0x202f, 0x202f}, {0x205f, 0x205f}, {0x3000, 0x3000}};
    return is_in(code_point, SPACES, COUNT_OF(SPACES));
}

struct escaper {
    struct str text;
    size_t position;
    bool past_indent;
    char escape[8];
};

static bool is_letter(char byte)
{
    return ascii_lower(byte) >= 'a' && ascii_lower(byte) <= 'z';
}

bool is_command_bracket(struct str text, size_t position)
{
    enum {
        LONGEST_WORD = 32
    };
    if (text.data[position] != '[')
        return false;
    size_t start = position;
    size_t end = position + 1;
    while (start > 0 && position - start < LONGEST_WORD && is_letter(text.data[start - 1]))
        start--;
    while (end < text.size && end - position < LONGEST_WORD && is_letter(text.data[end]))
        end++;
    return str_ends_with((struct str){text.data, start}, "##") ||
           (position > 0 && text.data[position - 1] == '[' && end > position + 1 && end < text.size &&
            text.data[end] == '|');
}

static bool starts_command(const struct escaper *escaper, struct str rest)
{
    return is_command_bracket(escaper->text, escaper->position) ||
           (!escaper->past_indent && str_starts_with(rest, "::"));
}

/* The printable form of the next character. */
static struct str next_piece(struct escaper *escaper)
{
    struct str rest = str_after(escaper->text, escaper->position);
    uint32_t code_point = 0;
    size_t size = utf8_decode(rest, &code_point);
    bool plain = size && !is_in(code_point, UNPRINTABLE, COUNT_OF(UNPRINTABLE)) && !starts_command(escaper, rest);
    escaper->position += size ? size : 1;
    escaper->past_indent = escaper->past_indent || !is_space(code_point);
    if (plain)
        return (struct str){rest.data, size};
    if (code_point == '\n')
        return STR("\\n");
    if (code_point == '\r')
        return STR("\\r");
    if (code_point == '\t')
        return STR("\\t");
    if (size > 1)
        (void)snprintf(escaper->escape, sizeof escaper->escape, "\\u%04x", code_point & 0xffff);
    else
        (void)snprintf(escaper->escape, sizeof escaper->escape, "\\x%02x", (unsigned char)rest.data[0]);
    return str_from(escaper->escape);
}

/* Nearly every name is plain ASCII, and needs no second look. */
static bool is_plain(struct str text)
{
    for (size_t i = 0; i < text.size; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        if (byte < 0x20 || byte > 0x7e || byte == '#' || byte == '|')
            return false;
    }
    return !str_starts_with(str_trim(text, " "), "::");
}

void printable_write(struct sink *sink, struct str text)
{
    if (is_plain(text)) {
        sink_put(sink, text);
        return;
    }
    for (struct escaper escaper = {.text = text}; escaper.position < text.size;)
        sink_put(sink, next_piece(&escaper));
}

const char *printable_short(struct str text, char *space, size_t size)
{
    static const char CUT[] = "...";
    if (text.size < size && is_plain(text)) {
        memcpy(space, text.size ? text.data : "", text.size);
        space[text.size] = '\0';
        return space;
    }
    size_t used = 0;
    size_t cut_at = 0;
    for (struct escaper escaper = {.text = text}; escaper.position < text.size;) {
        struct str piece = next_piece(&escaper);
        if (used + piece.size >= size) {
            memcpy(space + cut_at, CUT, sizeof CUT);
            return space;
        }
        memcpy(space + used, piece.data, piece.size);
        used += piece.size;
        if (used + sizeof CUT <= size)
            cut_at = used;
    }
    space[used] = '\0';
    return space;
}
