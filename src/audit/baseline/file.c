/* The baseline as JSON. jansson gets one entry at a time, since its tree of a whole file is ten times as large. */
#include "audit/baseline/baseline.h"

#include <errno.h>
#include <jansson.h>

#include "policy/encoding.h"

static const char FIELD_NAMES[BASELINE_FIELDS][8] = {"model", "target", "rule",  "graph", "tensor",
                                                     "node",  "op",     "dtype", "key"};

struct cursor {
    struct baseline *baseline;
    struct str text;
    size_t at;
    const char *file;
    oxa_error *error;
};

static bool fail_at(struct cursor *cursor, size_t offset, const char *problem)
{
    error_format(cursor->error, OXA_INVALID_POLICY, "%s", problem);
    return text_locate_error(cursor->text, offset, cursor->file, cursor->error);
}

static struct str rest_of(struct cursor *cursor)
{
    while (cursor->at < cursor->text.size && strchr(" \t\r\n", cursor->text.data[cursor->at]))
        cursor->at++;
    return str_after(cursor->text, cursor->at);
}

static bool fail_syntax(struct cursor *cursor, size_t offset, const char *problem)
{
    struct str rest = rest_of(cursor);
    if (str_starts_with(rest, "<<<<<<<") || str_starts_with(rest, "=======") || str_starts_with(rest, ">>>>>>>"))
        return fail_at(cursor, cursor->at, "the baseline has a merge conflict; keep the entries of both sides");
    if (rest.size == 0)
        return fail_at(cursor, cursor->at, "the baseline ends too early");
    error_format(cursor->error, OXA_INVALID_POLICY, "not a valid baseline: %s", SHOWN(str_from(problem)));
    return text_locate_error(cursor->text, offset, cursor->file, cursor->error);
}

static bool take(struct cursor *cursor, const char *token)
{
    bool present = str_starts_with(rest_of(cursor), token);
    cursor->at += present ? strlen(token) : 0;
    return present;
}

static bool expect(struct cursor *cursor, const char *token, const char *problem)
{
    return take(cursor, token) || fail_syntax(cursor, cursor->at, problem);
}

struct feed {
    struct str rest;
    bool ran_out; /* of memory */
};

/* When an allocation fails, jansson's lexer may drop a character and go on. Only errno tells, and parsing a number
 * clears errno. So each piece of text that jansson gets ends at a digit, and errno is read between the pieces. */
static size_t feed_text(void *buffer, size_t room, void *context)
{
    struct feed *feed = context;
    feed->ran_out |= errno == ENOMEM;
    size_t size = 0;
    for (bool is_digit = false; !is_digit && size < room && size < feed->rest.size; size++)
        is_digit = feed->rest.data[size] >= '0' && feed->rest.data[size] <= '9';
    memcpy(buffer, feed->rest.data, size);
    feed->rest = str_after(feed->rest, size);
    return size;
}

static json_t *take_value(struct cursor *cursor)
{
    struct str rest = rest_of(cursor);
    size_t size = rest.size < BASELINE_MAX_ENTRY_BYTES ? rest.size : BASELINE_MAX_ENTRY_BYTES;
    struct feed feed = {.rest = {rest.data, size}};
    json_error_t fault;
    errno = 0;
    json_t *value = json_load_callback(
        feed_text, &feed, JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL, &fault);
    if (feed.ran_out || errno == ENOMEM || (!value && !fault.text[0])) {
        json_decref(value);
        (void)error_no_memory(cursor->error);
        return NULL;
    }
    if (value)
        cursor->at += (size_t)fault.position;
    else if (size < rest.size && (size_t)fault.position >= size)
        fail_at(cursor, cursor->at, "an entry of the baseline is longer than 1 MiB");
    else
        fail_syntax(cursor, cursor->at + (size_t)fault.position, fault.text);
    return value;
}

static struct str string_of(const json_t *value)
{
    return (struct str){json_string_value(value), json_string_length(value)};
}

/* Tools that rewrite JSON may turn 4096 into 4096.0. An absent member leaves the number as it is. */
static bool read_number(const json_t *value, int64_t lowest, int64_t highest, int64_t *number)
{
    if (!value)
        return true;
    double real = json_real_value(value);
    if (json_is_integer(value))
        *number = json_integer_value(value);
    else if (json_is_real(value) && real >= 0 && real < 0x1p63 && real == (double)(int64_t)real)
        *number = (int64_t)real;
    else
        return false;
    return *number >= lowest && *number <= highest;
}

/* What is wrong with an entry, or NULL. Members that a later release may add are ignored. */
static const char *read_entry(const json_t *object, struct str *texts, struct baseline_entry *entry)
{
    for (enum baseline_field field = 0; field < BASELINE_FIELDS; field++) {
        const json_t *value = json_object_get(object, FIELD_NAMES[field]);
        texts[field] = string_of(value);
        if (field <= BASELINE_RULE && texts[field].size == 0)
            return "an entry of the baseline needs 'model', 'target' and 'rule', each a string";
        if (value && !json_is_string(value) && !json_is_null(value))
            return "a name in this entry of the baseline is not a string";
    }
    struct str severity = string_of(json_object_get(object, "severity"));
    while (entry->severity < SEVERITY_COUNT && !str_is(severity, severity_name(entry->severity)))
        entry->severity++;
    if (entry->severity == SEVERITY_COUNT)
        return "an entry of the baseline needs a 'severity' of error, warning or note";
    if (!read_number(json_object_get(object, "figure"), 0, INT64_MAX, &entry->figure))
        return "'figure' must be a whole number from 0 to 9223372036854775807";
    if (!read_number(json_object_get(object, "count"), 1, UINT32_MAX, &entry->count))
        return "'count' must be a whole number from 1 to 4294967295";
    return NULL;
}

/* A merge may leave an entry twice; then only what both accept is accepted. */
static void narrow(struct baseline_entry *entry, const struct baseline_entry *read)
{
    bool is_new = entry->count == 0;
    entry->severity = is_new || read->severity < entry->severity ? read->severity : entry->severity;
    entry->figure = is_new || read->figure < entry->figure ? read->figure : entry->figure;
    entry->highest = read->figure > entry->highest ? read->figure : entry->highest;
    entry->count = is_new || read->count < entry->count ? read->count : entry->count;
}

static bool take_entry(struct cursor *cursor)
{
    size_t start = cursor->text.size - rest_of(cursor).size;
    json_t *object = take_value(cursor);
    if (!object)
        return false;
    struct str texts[BASELINE_FIELDS] = {0};
    struct baseline_entry read = {.severity = SEVERITY_NOTE, .figure = -1, .count = 1};
    const char *problem = read_entry(object, texts, &read);
    struct baseline_entry *entry = problem ? NULL : baseline_entry(cursor->baseline, texts);
    json_decref(object);
    if (!entry)
        return problem ? fail_at(cursor, start, problem) : error_no_memory(cursor->error);
    narrow(entry, &read);
    return true;
}

/* Deleting a line, or merging two edits, leaves a comma too many or too few; neither changes the meaning. */
static bool take_entries(struct cursor *cursor)
{
    if (!expect(cursor, "[", "'entries' must be a list"))
        return false;
    while (!take(cursor, "]")) {
        if (!take_entry(cursor))
            return false;
        take(cursor, ",");
    }
    return true;
}

static bool skip_value(struct cursor *cursor)
{
    json_t *value = take_value(cursor);
    bool ok = value != NULL;
    json_decref(value);
    return ok;
}

static bool take_version(struct cursor *cursor)
{
    size_t start = cursor->text.size - rest_of(cursor).size;
    json_t *value = take_value(cursor);
    if (!value)
        return false;
    double version = json_number_value(value);
    json_decref(value);
    return version == BASELINE_VERSION ||
           fail_at(cursor, start,
                   version > BASELINE_VERSION ? "this release reads only version 1 of the baseline; upgrade onnx-audit"
                                              : "the baseline's version must be 1");
}

static const char NO_BASELINE[] = "this is not a baseline, which --write-baseline makes";

static bool take_document(struct cursor *cursor)
{
    bool has_version = false;
    bool has_entries = false;
    if (!take(cursor, "{"))
        return fail_at(cursor, cursor->at, NO_BASELINE);
    do {
        bool ok = false;
        if (take(cursor, "\"version\""))
            ok = has_version = expect(cursor, ":", "':' expected") && take_version(cursor);
        else if (take(cursor, "\"entries\""))
            ok = has_entries = expect(cursor, ":", "':' expected") && take_entries(cursor);
        else if (str_starts_with(rest_of(cursor), "}"))
            break;
        else
            ok = skip_value(cursor) && expect(cursor, ":", "':' expected") && skip_value(cursor);
        if (!ok)
            return false;
    } while (take(cursor, ","));
    return expect(cursor, "}", "',' or '}' expected") &&
           (rest_of(cursor).size == 0 || fail_syntax(cursor, cursor->at, "text follows its end")) &&
           ((has_version && has_entries) || fail_at(cursor, 0, NO_BASELINE));
}

bool baseline_parse(struct baseline *baseline, struct str bytes, const char *file, oxa_error *error)
{
    struct arena arena = {0};
    struct cursor cursor = {.baseline = baseline, .file = file, .error = error};
    bool ok = text_decode(&arena, bytes, file, &cursor.text, error) && take_document(&cursor);
    arena_free(&arena);
    return ok;
}

struct sorted_entry {
    const struct baseline *baseline;
    const struct baseline_entry *entry;
};

static int compare_entries(const void *left, const void *right)
{
    const struct baseline *baseline = ((const struct sorted_entry *)left)->baseline;
    const uint32_t *a = ((const struct sorted_entry *)left)->entry->identity.texts;
    const uint32_t *b = ((const struct sorted_entry *)right)->entry->identity.texts;
    for (enum baseline_field field = 0; field < BASELINE_FIELDS; field++) {
        if (a[field] == b[field])
            continue;
        if (a[field] == NO_INDEX || b[field] == NO_INDEX)
            return a[field] == NO_INDEX ? -1 : 1;
        return str_compare(baseline->texts.keys.items[a[field]], baseline->texts.keys.items[b[field]]);
    }
    return 0;
}

static int put_bytes(const char *bytes, size_t size, void *sink)
{
    sink_put(sink, (struct str){bytes, size});
    return 0;
}

/* ASCII alone, so that the file survives a tool that reads it in some other code page. */
static bool write_entry(const struct baseline *baseline, const struct baseline_entry *entry, struct sink *sink)
{
    bool ok = true;
    for (enum baseline_field field = 0; field < BASELINE_FIELDS; field++) {
        if (entry->identity.texts[field] == NO_INDEX)
            continue;
        struct str text = baseline->texts.keys.items[entry->identity.texts[field]];
        json_t *value = json_stringn(text.data, text.size);
        sink_printf(sink, "%s\"%s\": ", field == 0 ? "{" : ", ", FIELD_NAMES[field]);
        ok &= value && json_dump_callback(value, put_bytes, sink, JSON_ENCODE_ANY | JSON_ENSURE_ASCII) == 0;
        json_decref(value);
    }
    sink_printf(sink, ", \"severity\": \"%s\"", severity_name(entry->severity));
    if (entry->figure >= 0)
        sink_printf(sink, ", \"figure\": %lld", (long long)entry->figure);
    if (entry->count > 1)
        sink_printf(sink, ", \"count\": %lld", (long long)entry->count);
    sink_char(sink, '}');
    return ok;
}

void baseline_write(struct baseline *baseline, struct sink *sink)
{
    uint32_t count = baseline->entries.count;
    struct sorted_entry *order = calloc((size_t)count + 1, sizeof *order);
    if (!order) {
        baseline->failed = true;
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        order[i] = (struct sorted_entry){baseline, &baseline->entries.items[i]};
    qsort(order, count, sizeof *order, compare_entries);
    sink_printf(sink, "{\n  \"version\": %d,\n  \"entries\": [\n", BASELINE_VERSION);
    for (uint32_t i = 0; i < count; i++) {
        sink_text(sink, "    ");
        baseline->failed |= !write_entry(baseline, order[i].entry, sink);
        sink_text(sink, i + 1 < count ? ",\n" : "\n");
    }
    sink_text(sink, "  ]\n}\n");
    free(order);
}
