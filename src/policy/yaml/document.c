#include "policy/yaml/document.h"

#include <yaml.h>

#include "base/intern.h"
#include "base/number_text.h"
#include "base/printable.h"
#include "policy/encoding.h"

enum {
    WHERE_MAX = 96
};

/* What a node amounts to once its aliases are expanded. */
struct expanded_size {
    size_t nodes, text;
    int depth;
};

struct anchor {
    struct doc_node node;
    struct expanded_size size;
};

/* A list or map whose end has not come yet. */
struct frame {
    struct doc_node node;
    uint32_t first; /* of its children in `pending` */
    struct str anchor;
    struct expanded_size before;
    int depth_below;
};

struct builder {
    struct arena *arena;
    struct str text;
    const char *file;
    oxa_error *error;
    yaml_parser_t parser;

    struct frame frames[DOCUMENT_MAX_DEPTH];
    int depth;
    VEC(struct doc_node) pending; /* finished children of the open frames; a map's alternate key and value */
    struct expanded_size total;

    struct interner anchor_names;
    VEC(struct anchor) anchors;
    struct interner keys; /* each is a map's number, then the key */
    uint32_t maps;
    struct sink scratch;
};

#define NO_BREAK_SPACE "\xC2\xA0"

static const char QUOTE_ADVICE[] = "put a pattern that starts with * in quotes";

static struct doc_node node_at(const struct builder *b, yaml_mark_t mark)
{
    return (struct doc_node){
        .text = STR(""), .where = "", .file = b->file, .line = (int)mark.line + 1, .column = (int)mark.column + 1};
}

static bool syntax_error(struct builder *b)
{
    const yaml_parser_t *parser = &b->parser;
    if (parser->error == YAML_MEMORY_ERROR || !parser->problem)
        return error_no_memory(b->error);
    if (parser->error == YAML_READER_ERROR) {
        error_format(b->error, OXA_INVALID_POLICY, "not valid YAML: %s", parser->problem);
        return text_locate_error(b->text, parser->problem_offset, b->file, b->error);
    }
    struct doc_node place = node_at(b, parser->problem_mark);
    struct doc_node start = node_at(b, parser->context_mark);
    if (!parser->context)
        return doc_error(&place, b->error, "not valid YAML: %s", parser->problem);
    if (parser->error == YAML_SCANNER_ERROR && *parser->buffer.pointer == '\t')
        return doc_error(&place, b->error, "not valid YAML: a tab stands here; indent with spaces");
    if (strstr(parser->context, "alias"))
        return doc_error(&start, b->error, "YAML reads * as an alias; %s", QUOTE_ADVICE);
    return doc_error(&place, b->error, "not valid YAML: %s %s that starts at line %d, column %d", parser->problem,
                     parser->context, start.line, start.column);
}

static bool expects_key(const struct builder *b)
{
    const struct frame *frame = b->depth ? &b->frames[b->depth - 1] : NULL;
    return frame && frame->node.kind == DOC_MAP && (b->pending.count - frame->first) % 2 == 0;
}

static const char *next_where(struct builder *b)
{
    if (b->depth == 0)
        return "";
    const struct doc_node *parent = &b->frames[b->depth - 1].node;
    if (parent->kind == DOC_LIST || expects_key(b) || strlen(parent->where) > WHERE_MAX)
        return parent->where;
    sink_clear(&b->scratch);
    sink_text(&b->scratch, parent->where);
    sink_text(&b->scratch, parent->where[0] ? "." : "");
    sink_text(&b->scratch, printable_short(b->pending.items[b->pending.count - 1].text, (char[64]){0}, 64));
    return arena_copy(b->arena, sink_contents(&b->scratch)).data;
}

/* Adds a node to the totals, and holds those to the limits. */
static bool count_node(struct builder *b, const struct doc_node *node, struct expanded_size size)
{
    b->total.nodes += size.nodes;
    b->total.text += size.text;
    if (b->depth + size.depth > DOCUMENT_MAX_DEPTH)
        doc_format_error(node, b->error, "nested more than %d levels deep", DOCUMENT_MAX_DEPTH);
    else if (b->total.nodes > DOCUMENT_MAX_NODES || b->total.text > DOCUMENT_MAX_TEXT)
        doc_format_error(node, b->error, "more than %s values or %s of text, counting what aliases repeat",
                         COUNT_TEXT(DOCUMENT_MAX_NODES), BYTES_TEXT(DOCUMENT_MAX_TEXT));
    else
        return true;
    b->error->status = OXA_LIMIT_EXCEEDED;
    return false;
}

static bool define_anchor(struct builder *b, struct str name, struct anchor anchor)
{
    uint32_t id = intern(&b->anchor_names, name);
    if (id == NO_INDEX || (id == b->anchors.count && !VEC_PUSH(&b->anchors, anchor)))
        return error_no_memory(b->error);
    b->anchors.items[id] = anchor;
    return true;
}

/* Hands a finished node to the frame that holds it. */
static bool finish(struct builder *b, const struct doc_node *node, struct str anchor, struct expanded_size size)
{
    if (expects_key(b) && node->kind != DOC_SCALAR)
        return doc_error(node, b->error, "a key must be text; put it in quotes");
    if (b->depth > 0 && b->frames[b->depth - 1].depth_below < size.depth)
        b->frames[b->depth - 1].depth_below = size.depth;
    if (b->arena->failed || b->scratch.failure || !VEC_PUSH(&b->pending, *node))
        return error_no_memory(b->error);
    return !anchor.data || define_anchor(b, anchor, (struct anchor){*node, size});
}

/* A tag would vanish unread, and with it the start of an unquoted text such as `!important`. */
static bool check_tag(struct builder *b, const struct doc_node *node, const yaml_char_t *tag)
{
    struct str text = str_from((const char *)tag);
    return !tag || str_starts_with(text, "tag:yaml.org,2002:") ||
           doc_error(node, b->error, "YAML reads '%s' as a tag; put text that starts with ! in quotes", SHOWN(text));
}

static bool on_scalar(struct builder *b, const yaml_event_t *event)
{
    struct doc_node node = node_at(b, event->start_mark);
    struct str text = {(const char *)event->data.scalar.value, event->data.scalar.length};
    const char *tag = (const char *)event->data.scalar.tag;
    bool plain = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE && (!tag || strcmp(tag, YAML_NULL_TAG) == 0);
    if (strlen(text.data) != text.size)
        return doc_error(&node, b->error, "text cannot hold a NUL; in a pattern, ? stands for any character");
    if (plain && (str_starts_with(text, NO_BREAK_SPACE) || str_ends_with(text, NO_BREAK_SPACE) ||
                  str_contains(text, ":" NO_BREAK_SPACE)))
        return doc_error(&node, b->error, "a no-break space (U+00A0) stands here; use ordinary spaces");
    node.where = next_where(b);
    if (plain && !expects_key(b) && (text.size == 0 || str_is(text, "~") || str_is_any_case(text, "null"))) {
        node.blank = text.size == 0;
    } else {
        node.kind = DOC_SCALAR;
        node.text = arena_copy(b->arena, text);
    }
    struct expanded_size size = {.nodes = 1, .text = text.size};
    return check_tag(b, &node, event->data.scalar.tag) && count_node(b, &node, size) &&
           finish(b, &node, str_from((const char *)event->data.scalar.anchor), size);
}

/* An anchor is defined once its node has ended, so that no alias can make a cycle. */
static bool on_alias(struct builder *b, const yaml_event_t *event)
{
    struct doc_node place = node_at(b, event->start_mark);
    struct str name = str_from((const char *)event->data.alias.anchor);
    uint32_t id = intern_find(&b->anchor_names, name);
    if (id >= b->anchors.count)
        return doc_error(&place, b->error, "YAML reads *%s as an alias, but no such anchor has ended before it; %s",
                         SHOWN(name), QUOTE_ADVICE);
    struct anchor anchor = b->anchors.items[id];
    anchor.node.line = place.line;
    anchor.node.column = place.column;
    anchor.node.where = next_where(b);
    return count_node(b, &place, anchor.size) && finish(b, &anchor.node, (struct str){0}, anchor.size);
}

static bool on_start(struct builder *b, const yaml_event_t *event, enum doc_kind kind, const yaml_char_t *anchor,
                     const yaml_char_t *tag)
{
    struct frame frame = {.node = node_at(b, event->start_mark), .first = b->pending.count, .before = b->total};
    frame.node.kind = kind;
    frame.node.where = next_where(b);
    frame.anchor = arena_copy(b->arena, str_from((const char *)anchor));
    if (!check_tag(b, &frame.node, tag) || !count_node(b, &frame.node, (struct expanded_size){.nodes = 1, .depth = 1}))
        return false;
    b->frames[b->depth++] = frame;
    return true;
}

/* Notes a key of the map being closed. */
static bool claim_key(struct builder *b, const struct doc_node *key, bool *out_is_new)
{
    sink_clear(&b->scratch);
    sink_put(&b->scratch, BYTES_OF(b->maps));
    sink_put(&b->scratch, key->text);
    bool failed = b->scratch.failure != 0;
    *out_is_new = !failed && intern_is_new(&b->keys, sink_contents(&b->scratch), &failed);
    return !failed || error_no_memory(b->error);
}

static bool check_unique_keys(struct builder *b, uint32_t first)
{
    b->maps++;
    for (uint32_t i = first; i < b->pending.count; i += 2) {
        const struct doc_node *key = &b->pending.items[i];
        bool is_new = false;
        if (!claim_key(b, key, &is_new))
            return false;
        if (is_new)
            continue;
        const struct doc_node *earlier = &b->pending.items[first];
        while (!str_equal(earlier->text, key->text))
            earlier += 2;
        return doc_error(key, b->error, "repeated key '%s'%s%s; it first stands at line %d", SHOWN(key->text),
                         key->where[0] ? " in " : "", key->where, earlier->line);
    }
    return true;
}

static bool merge_from(struct builder *b, const struct doc_node *source)
{
    if (source->kind != DOC_MAP)
        return doc_error(source, b->error, "<< merges a mapping, or a list of mappings");
    for (uint32_t i = 0; i < source->count; i++) {
        bool is_new = false;
        if (!claim_key(b, &source->keys[i], &is_new))
            return false;
        if (is_new && !(VEC_PUSH(&b->pending, source->keys[i]) && VEC_PUSH(&b->pending, source->items[i])))
            return error_no_memory(b->error);
    }
    return true;
}

/* Replaces the entry `<<` by those entries of its maps that the map lacks. */
static bool resolve_merge(struct builder *b, uint32_t first)
{
    uint32_t at = first;
    while (at < b->pending.count && !str_is(b->pending.items[at].text, "<<"))
        at += 2;
    if (at >= b->pending.count)
        return true;
    struct doc_node sources = b->pending.items[at + 1];
    b->pending.count -= 2;
    for (uint32_t i = at; i < b->pending.count; i++)
        b->pending.items[i] = b->pending.items[i + 2];
    if (sources.kind != DOC_LIST)
        return merge_from(b, &sources);
    for (uint32_t i = 0; i < sources.count; i++)
        if (!merge_from(b, &sources.items[i]))
            return false;
    return true;
}

static bool on_end(struct builder *b)
{
    struct frame *frame = &b->frames[--b->depth];
    bool is_map = frame->node.kind == DOC_MAP;
    if (is_map && !(check_unique_keys(b, frame->first) && resolve_merge(b, frame->first)))
        return false;

    uint32_t children = b->pending.count - frame->first;
    uint32_t count = is_map ? children / 2 : children;
    struct doc_node *nodes = ARENA_NEW(b->arena, struct doc_node, children);
    if (!nodes)
        return error_no_memory(b->error);
    for (uint32_t i = 0; i < children; i++)
        nodes[is_map ? i / 2 + (i % 2 ? 0 : count) : i] = b->pending.items[frame->first + i];
    b->pending.count = frame->first;
    frame->node.count = count;
    frame->node.items = nodes;
    frame->node.keys = is_map ? nodes + count : NULL;
    struct expanded_size size = {b->total.nodes - frame->before.nodes, b->total.text - frame->before.text,
                                 frame->depth_below + 1};
    return finish(b, &frame->node, frame->anchor, size);
}

/* A stray `---` makes an empty document, which holds nothing to lose. */
static bool on_document_end(struct builder *b)
{
    const struct doc_node *last = &b->pending.items[b->pending.count - 1];
    if (last->blank)
        b->pending.count--;
    return b->pending.count <= 1 || doc_error(last, b->error, "a second YAML document; remove the --- before it");
}

static bool on_event(struct builder *b, const yaml_event_t *event)
{
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return on_scalar(b, event);
    case YAML_ALIAS_EVENT:
        return on_alias(b, event);
    case YAML_SEQUENCE_START_EVENT:
        return on_start(b, event, DOC_LIST, event->data.sequence_start.anchor, event->data.sequence_start.tag);
    case YAML_MAPPING_START_EVENT:
        return on_start(b, event, DOC_MAP, event->data.mapping_start.anchor, event->data.mapping_start.tag);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        return on_end(b);
    case YAML_DOCUMENT_END_EVENT:
        return on_document_end(b);
    default:
        return true;
    }
}

static bool build(struct builder *b)
{
    yaml_parser_set_input_string(&b->parser, (const unsigned char *)b->text.data, b->text.size);
    for (;;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&b->parser, &event))
            return syntax_error(b);
        bool ended = event.type == YAML_STREAM_END_EVENT;
        bool ok = event.type == YAML_NO_EVENT ? error_no_memory(b->error) : on_event(b, &event);
        yaml_event_delete(&event);
        if (!ok || ended)
            return ok;
    }
}

/* libyaml compares each %TAG directive with all before it, and no policy has a use for one. */
static bool refuse_tag_directives(const struct builder *b)
{
    const char *found = str_find(b->text, "%TAG");
    for (; found; found = str_find(str_after(b->text, (size_t)(found + 1 - b->text.data)), "%TAG")) {
        uint8_t before = found == b->text.data ? '\n' : (uint8_t)found[-1];
        if (before == '\n' || before == '\r' || before >= 0x80) {
            error_format(b->error, OXA_INVALID_POLICY, "a %%TAG directive has no meaning here; remove it");
            return text_locate_error(b->text, (size_t)(found - b->text.data), b->file, b->error);
        }
    }
    return true;
}

const struct doc_node *document_parse(struct arena *arena, struct str yaml, const char *file, oxa_error *error)
{
    struct builder b = {.arena = arena, .file = file, .error = error};
    if (yaml.size > DOCUMENT_MAX_BYTES) {
        error_format(error, OXA_LIMIT_EXCEEDED, "%s: larger than %s, the limit for a policy", SHOWN(str_from(file)),
                     BYTES_TEXT(DOCUMENT_MAX_BYTES));
        return NULL;
    }
    if (!text_decode(arena, yaml, file, &b.text, error) || !refuse_tag_directives(&b))
        return NULL;
    struct doc_node *root = ARENA_NEW(arena, struct doc_node, 1);
    if (!root || !yaml_parser_initialize(&b.parser)) {
        (void)error_no_memory(error);
        return NULL;
    }
    bool ok = build(&b);
    *root = ok && b.pending.count ? b.pending.items[0] : node_at(&b, (yaml_mark_t){0});

    yaml_parser_delete(&b.parser);
    VEC_FREE(&b.pending);
    VEC_FREE(&b.anchors);
    interner_free(&b.anchor_names);
    interner_free(&b.keys);
    sink_free(&b.scratch);
    return ok ? root : NULL;
}
