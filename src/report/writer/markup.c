/* Text that must stay text in Markdown, HTML and XML. */
#include "report/report.h"

/* The rest of ":warning:" or ":+1:". */
static bool starts_emoji(struct str text)
{
    size_t size = 0;
    while (size < text.size && (ascii_is_alphanumeric(text.data[size]) || strchr("_+-", text.data[size])))
        size++;
    return size > 0 && size < text.size && text.data[size] == ':';
}

/* Hosts make links of mentions, references and addresses after unescaping, so those are broken by a word joiner. */
static bool starts_link(struct str text, size_t i)
{
    struct str before = {text.data, i};
    bool word_follows = i + 1 < text.size && ascii_is_alphanumeric(text.data[i + 1]);
    if (text.data[i] == '.')
        return i >= 3 && str_is_any_case(str_after(before, i - 3), "www");
    if (text.data[i] == ':')
        return str_starts_with(str_after(text, i), "://") || starts_emoji(str_after(text, i + 1));
    return (text.data[i] == '@' || text.data[i] == '#') && word_follows;
}

static bool needs_backslash(struct str text, size_t i)
{
    char byte = text.data[i];
    bool is_inside_word = i > 0 && i + 1 < text.size && ascii_is_alphanumeric(text.data[i - 1]) &&
                          ascii_is_alphanumeric(text.data[i + 1]);
    if (byte == '_')
        return !is_inside_word;
    /* At the start of a line these would make a list or a heading's underline. */
    if (byte == '.' || byte == ')')
        return i > 0 && i < 10 && str_trim((struct str){text.data, i}, "0123456789").size == 0 && !is_inside_word;
    return strchr("\\`*[]|~$#!", byte) || (i == 0 && strchr("-+=", byte));
}

const char *markup_entity(char byte)
{
    static const char SPECIAL[] = "&<>\"";
    static const char ENTITIES[][8] = {"&amp;", "&lt;", "&gt;", "&quot;"};
    const char *special = memchr(SPECIAL, byte, COUNT_OF(ENTITIES));
    return special ? ENTITIES[special - SPECIAL] : NULL;
}

void markdown_write(struct sink *sink, struct str text)
{
    struct sink printable = {0};
    printable_write(&printable, text);
    text = sink_contents(&printable);
    for (size_t i = 0; i < text.size; i++) {
        char byte = text.data[i];
        if (byte != '"' && markup_entity(byte)) {
            sink_text(sink, markup_entity(byte));
            continue;
        }
        if (needs_backslash(text, i))
            sink_char(sink, '\\');
        sink_char(sink, byte);
        if (starts_link(text, i))
            sink_text(sink, "&#8288;");
    }
    sink_inherit_failure(sink, &printable);
    sink_free(&printable);
}
