#include "policy/keys/table.h"

#include "base/printable.h"

enum {
    MOST_NAMES_OFFERED = 32
};

static const struct doc_node NULL_NODE = {.kind = DOC_NULL};

static const struct key *find_key(const struct key *keys, const struct doc_node *name, oxa_error *error)
{
    const char *names[MOST_NAMES_OFFERED] = {0};
    for (size_t i = 0; keys[i].name; i++) {
        if (str_is(name->text, keys[i].name))
            return &keys[i];
        names[i % COUNT_OF(names)] = keys[i].name;
    }
    (void)doc_unknown_word(name, "key", names, COUNT_OF(names), error);
    return NULL;
}

bool keys_check(const struct key *keys, const struct doc_node *map, oxa_error *error)
{
    bool ok = doc_expect(map, DOC_MAP, error);
    for (uint32_t i = 0; ok && i < map->count; i++)
        ok = find_key(keys, &map->keys[i], error) != NULL;
    return ok;
}

static bool read_line(const struct draft *draft, const struct doc_node *node, const char **out_text)
{
    struct str rest = {0};
    if (!doc_read_text(node, &rest, draft->error))
        return false;
    struct sink joined = {0};
    for (struct str line; str_split(&rest, '\n', &line);) {
        line = str_trim(line, " \t\r");
        sink_text(&joined, joined.size && line.size ? " " : "");
        printable_write(&joined, line);
    }
    *out_text = arena_copy(&draft->policy->arena, sink_contents(&joined)).data;
    bool failed = joined.failure != 0;
    sink_free(&joined);
    return !failed || error_no_memory(draft->error);
}

bool keys_read_by_name(struct draft draft, const struct doc_node *map, key_reader *read)
{
    bool ok = doc_expect(map, DOC_MAP, draft.error);
    draft.map = map;
    for (uint32_t i = 0; ok && i < map->count; i++) {
        draft.name = &map->keys[i];
        ok = read(&draft, &map->items[i]) && doc_refuse_blank(&map->items[i], draft.error);
    }
    return ok;
}

static bool read_by_dtype(struct draft draft, const struct key *key, const struct doc_node *map)
{
    char *elements = draft.field;
    size_t size = key->size / DTYPE_COUNT;
    dtype_set seen = 0;
    bool ok = doc_expect(map, DOC_MAP, draft.error);
    for (uint32_t i = 0; ok && i < map->count; i++) {
        seen = key->traits & KEY_MAY_REPEAT ? 0 : seen;
        if (!doc_read_new_dtype(&map->keys[i], &seen, &draft.dtype, draft.error) ||
            !doc_refuse_blank(&map->items[i], draft.error))
            return false;
        draft.field = elements + (size_t)draft.dtype * size;
        if (map->items[i].kind == DOC_NULL)
            memset(draft.field, 0, size);
        else
            ok = key->read(&draft, &map->items[i]);
    }
    return ok;
}

static bool read_value(struct draft draft, const struct key *key, const struct doc_node *value)
{
    draft.field = (char *)draft.object + key->offset;
    switch (key->kind) {
    case KEY_COMMENT:
        return doc_expect(value, DOC_SCALAR, draft.error);
    case KEY_LINE:
        return read_line(&draft, value, (const char **)draft.field);
    case KEY_BOOL:
        return doc_read_bool(value, draft.field, draft.error);
    case KEY_COUNT:
        return doc_read_count(value, key->lowest, INT64_MAX, draft.field, draft.error);
    case KEY_BYTES:
        return doc_read_bytes(value, draft.field, draft.error);
    case KEY_SECTION:
        return keys_merge(draft, key->keys, value) && (!key->read || key->read(&draft, value));
    case KEY_BY_NAME:
        return keys_read_by_name(draft, value, key->read);
    case KEY_BY_DTYPE:
        return read_by_dtype(draft, key, value);
    default:
        return !key->read || key->read(&draft, value);
    }
}

static bool merge_value(struct draft draft, const struct key *key, const struct doc_node *value)
{
    char *object = draft.object;
    if (key->from_file)
        *(bool *)(object + key->from_file) = value->kind != DOC_NULL && draft.layer->path;
    if (value->kind != DOC_NULL || key->kind == KEY_SECTION || key->traits & KEY_READS_NULL)
        return read_value(draft, key, value);
    if (key->kind == KEY_COUNT || key->kind == KEY_BYTES)
        memcpy(object + key->offset, &(int64_t){NO_LIMIT}, sizeof(int64_t));
    else
        memset(object + key->offset, 0, key->size);
    return true;
}

/* The fallback is tried only for what `policy_at_fallback` refuses too, so the key is removed from that. */
static bool withhold_from_fallback(struct draft draft, const struct key *key)
{
    draft.object = draft.policy = draft.policy->policy_at_fallback;
    return !draft.policy || merge_value(draft, key, &NULL_NODE);
}

bool keys_merge(struct draft draft, const struct key *keys, const struct doc_node *map)
{
    bool ok = map->kind == DOC_NULL || keys_check(keys, map, draft.error);
    draft.map = map;
    for (const struct key *key = keys; ok && key->name; key++) {
        const struct doc_node *value = map->kind == DOC_NULL ? map : doc_find(map, key->name);
        if (!value || (value->blank && key->traits & KEY_ADDS))
            continue;
        unsigned traits = value->kind == DOC_NULL ? 0 : key->traits;
        draft.layer->traits |= traits;
        ok = doc_refuse_blank(value, draft.error) && merge_value(draft, key, value) &&
             (!(traits & KEY_NOT_RESCUED) || withhold_from_fallback(draft, key));
    }
    return ok;
}

bool keys_read_entry(struct draft draft, const struct key *keys, const struct doc_node *map, uint32_t index)
{
    const struct key *key = find_key(keys, &map->keys[index], draft.error);
    draft.map = map;
    return key && read_value(draft, key, &map->items[index]);
}

bool keys_read(struct draft draft, const struct key *keys, const struct doc_node *map, void *object)
{
    bool ok = doc_expect(map, DOC_MAP, draft.error);
    draft.object = object;
    for (uint32_t i = 0; ok && i < map->count; i++)
        ok = keys_read_entry(draft, keys, map, i);
    for (const struct key *key = keys; ok && key->name; key++)
        ok = !key->if_missing || doc_find(map, key->name) || doc_error(map, draft.error, "%s", key->if_missing);
    return ok;
}
