#include "policy/encoding.h"

#include "base/printable.h"

struct encoding {
    size_t unit;
    bool big_endian;
};

#define DOS_END_OF_FILE "\x1A"

enum {
    BYTE_ORDER_MARK = 0xFEFF,
    INVALID_BYTE = 0xFF /* in UTF-8 */
};

static uint32_t unit_at(struct str bytes, size_t offset, struct encoding encoding)
{
    uint32_t unit = 0;
    for (size_t i = 0; i < encoding.unit; i++)
        unit = unit << 8 | (uint8_t)bytes.data[offset + (encoding.big_endian ? i : encoding.unit - 1 - i)];
    return unit;
}

/* Without a mark the first character is ASCII, so its zero bytes tell the encoding. */
static struct encoding detect(struct str bytes)
{
    static const struct encoding WIDE[] = {{4, false}, {4, true}, {2, false}, {2, true}};
    for (size_t i = 0; i < COUNT_OF(WIDE); i++) {
        uint32_t first = bytes.size >= WIDE[i].unit ? unit_at(bytes, 0, WIDE[i]) : 0;
        if (first == BYTE_ORDER_MARK || (first > 0 && first < 0x80))
            return WIDE[i];
    }
    return (struct encoding){1, false};
}

static size_t put_utf8(char *out, uint32_t code)
{
    static const uint8_t LEAD[] = {0, 0, 0xC0, 0xE0, 0xF0};
    size_t size = 1 + (size_t)(code >= 0x80) + (size_t)(code >= 0x800) + (size_t)(code >= 0x10000);
    for (size_t i = size - 1; i > 0; i--, code >>= 6)
        out[i] = (char)(0x80 | (code & 0x3F));
    out[0] = (char)(LEAD[size] | code);
    return size;
}

/* What is no character comes out as invalid UTF-8, which the caller then finds and locates. */
static size_t transcode(struct str bytes, struct encoding encoding, char *out)
{
    size_t size = 0;
    size_t offset = 0;
    for (; offset + encoding.unit <= bytes.size; offset += encoding.unit) {
        uint32_t code = unit_at(bytes, offset, encoding);
        if (encoding.unit == 2 && code >> 10 == 0xD800 >> 10 && offset + 4 <= bytes.size) {
            uint32_t low = unit_at(bytes, offset + 2, encoding);
            if (low >> 10 == 0xDC00 >> 10) {
                code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
                offset += 2;
            }
        }
        size += put_utf8(out + size, code <= 0x10FFFF ? code : 0xD800);
    }
    if (offset < bytes.size)
        out[size++] = (char)INVALID_BYTE;
    return size;
}

static size_t valid_prefix(struct str text)
{
    size_t offset = 0;
    while (offset < text.size && text.data[offset] != '\0') {
        uint32_t code = 0;
        size_t size = (uint8_t)text.data[offset] < 0x80 ? 1 : utf8_decode(str_after(text, offset), &code);
        if (size == 0)
            break;
        offset += size;
    }
    return offset;
}

bool text_decode(struct arena *arena, struct str bytes, const char *file, struct str *out_text, oxa_error *error)
{
    struct encoding encoding = detect(bytes);
    struct str text = bytes.size ? bytes : STR("");
    if (encoding.unit > 1) {
        char *space = arena_array(arena, bytes.size, 2);
        if (!space)
            return error_no_memory(error);
        text = (struct str){space, transcode(bytes, encoding, space)};
    }
    while (str_starts_with(text, "\xEF\xBB\xBF"))
        text = str_after(text, 3);
    if (str_ends_with(text, DOS_END_OF_FILE))
        text.size--;

    size_t valid = valid_prefix(text);
    *out_text = text;
    if (valid == text.size)
        return true;
    if (text.data[valid] == '\0')
        error_format(error, OXA_INVALID_POLICY, "a zero byte: this is not a text file, or it mixes two encodings");
    else if (encoding.unit > 1)
        error_format(error, OXA_INVALID_POLICY, "not valid UTF-%zu; save the file as UTF-8", encoding.unit * 8);
    else
        error_format(error, OXA_INVALID_POLICY, "the byte 0x%02X is not valid UTF-8; save the file as UTF-8",
                     (uint8_t)text.data[valid]);
    return text_locate_error(text, valid, file, error);
}

bool text_locate_error(struct str text, size_t offset, const char *file, oxa_error *error)
{
    size_t line = 1;
    size_t column = 1;
    for (size_t i = 0; i < offset && i < text.size; i++) {
        bool lone_return = text.data[i] == '\r' && (i + 1 == text.size || text.data[i + 1] != '\n');
        if (text.data[i] == '\n' || lone_return) {
            line++;
            column = 1;
        } else if (((uint8_t)text.data[i] & 0xC0) != 0x80) {
            column++;
        }
    }
    error_prefix(error, "%s:%zu:%zu: ", SHOWN(str_from(file)), line, column);
    return false;
}
