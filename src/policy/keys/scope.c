/* The keys `targets` and `exclude`: what a policy's models are judged for, and which are left out. */
#include "base/file.h"
#include "base/number_text.h"
#include "base/path.h"
#include "policy/keys/layer.h"

bool key_read_glob(const struct draft *draft, const struct doc_node *value)
{
    struct str *glob = draft->field;
    if (!doc_read_text(value, glob, draft->error))
        return false;
    if (glob->size > POLICY_MAX_PATTERN)
        return doc_error(value, draft->error, "%s is longer than %s bytes", value->where,
                         COUNT_TEXT(POLICY_MAX_PATTERN));
    *glob = arena_copy(&draft->policy->arena, *glob);
    return true;
}

bool layer_locate(const struct draft *draft, const char **out_file, const char **out_folder)
{
    struct arena *arena = &draft->policy->arena;
    const char *path = draft->layer->path ? draft->layer->path : draft->layer->root->file;
    char base[OS_PATH_SIZE];
    if (!file_base_for(path, base, draft->error))
        return false;
    *out_file = arena_copy(arena, str_from(path)).data;
    *out_folder = path_absolute(arena, base, path_folder(arena, path));
    return !arena->failed || error_no_memory(draft->error);
}

bool targets_read(const struct doc_node *list, target_list *targets, oxa_error *error)
{
    targets->count = 0;
    if (!doc_expect(list, DOC_LIST, error))
        return false;
    if (list->count == 0)
        return doc_error(list, error, "targets is empty; name a target, or write null to drop the inherited list");
    for (uint32_t i = 0; i < list->count; i++) {
        struct str pattern;
        if (!doc_read_text(&list->items[i], &pattern, error))
            return false;
        if (!builtin_select(pattern, "extends", targets, error))
            return error->status != OXA_NO_MEMORY && doc_adopt_error(&list->items[i], error);
    }
    return true;
}

bool key_read_targets(const struct draft *draft, const struct doc_node *value)
{
    return targets_read(value, &draft->policy->targets, draft->error);
}

/* Two habits from .gitignore: a leading "/" anchors a glob, and "!" would take a path back in. */
static bool read_exclusion(const struct draft *item, const struct doc_node *value)
{
    struct str *glob = item->field;
    if (!key_read_glob(item, value))
        return false;
    if (str_starts_with(*glob, "!"))
        return doc_error(value, item->error,
                         "exclude cannot take a path back in with '!'; list only what to leave out");
    if (str_starts_with(*glob, "/"))
        *glob = str_from(arena_printf(&item->policy->arena, ".%s", glob->data));
    return true;
}

bool key_read_exclude(const struct draft *draft, const struct doc_node *value)
{
    struct exclusion exclusion = {0};
    struct draft item = *draft;
    const char *file = NULL;
    item.field = &exclusion.glob;
    bool ok = doc_expect(value, DOC_LIST, draft->error) && layer_locate(draft, &file, &exclusion.folder);
    for (uint32_t i = 0; ok && i < value->count; i++)
        ok = read_exclusion(&item, &value->items[i]) &&
             (VEC_PUSH(&draft->policy->exclusions, exclusion) || error_no_memory(draft->error));
    return ok && (draft->policy->exclusions.count <= POLICY_MAX_NAMES ||
                  doc_error(value, draft->error, "exclude has more than %s globs", COUNT_TEXT(POLICY_MAX_NAMES)));
}
