/* The `waivers` key. */
#include "policy/keys/layer.h"

#include <errno.h>
#include <limits.h>
#include <unistd.h>

#include "base/number_text.h"
#include "base/path.h"
#include "base/printable.h"

static bool read_waived_rule(const struct draft *draft, const struct doc_node *entry, enum rule_id *out_rule)
{
    const struct doc_node *node = doc_find(entry, "rule");
    if (!node)
        return doc_error(entry, draft->error, "a waiver needs the key 'rule', the id of the rule that it waives");
    if (!layer_read_rule(draft, node, out_rule))
        return false;
    if (*out_rule == RULE_UNREADABLE_MODEL)
        return doc_error(node, draft->error, "unreadable-model cannot be waived; use --exclude to skip a file");
    if (*out_rule == RULE_UNUSED_WAIVER || *out_rule == RULE_EXPIRED_WAIVER)
        return doc_error(node, draft->error, "%s cannot be waived; set its severity under rules", node->text.data);
    return true;
}

/* A null would widen the waiver to everything, so it is refused like any other fault. */
static bool read_glob(const struct draft *draft, const struct doc_node *node, struct str *out_glob)
{
    if (!node)
        return true;
    if (!doc_read_text(node, out_glob, draft->error))
        return false;
    if (out_glob->size > POLICY_MAX_PATTERN)
        return doc_error(node, draft->error, "%s is longer than %s bytes", node->where, COUNT_TEXT(POLICY_MAX_PATTERN));
    *out_glob = arena_copy(&draft->policy->arena, *out_glob);
    return true;
}

/* "./a.onnx" and "nlp/" become "a.onnx" and every model below nlp. */
static bool read_model_glob(const struct draft *draft, const struct doc_node *node, struct waiver *waiver)
{
    struct arena *arena = &draft->policy->arena;
    if (!read_glob(draft, node, &waiver->model))
        return false;
    if (!node)
        return true;
    const char *glob =
        str_ends_with(waiver->model, "/") ? arena_printf(arena, "%s**", waiver->model.data) : waiver->model.data;
    struct arena scratch = {0};
    const char *plain = path_relative(&scratch, waiver->folder, path_absolute(&scratch, waiver->folder, glob));
    waiver->model = arena_copy(arena, str_from(plain));
    bool failed = scratch.failed;
    arena_free(&scratch);
    return !failed || error_no_memory(draft->error);
}

/* A plain word is a dtype in any spelling, or the number of an id that the table lacks. */
static bool read_dtype_glob(const struct draft *draft, const struct doc_node *node, struct str *out_glob)
{
    if (!read_glob(draft, node, out_glob))
        return false;
    if (!node || strpbrk(node->text.data, "*?[<"))
        return true;
    oxa_dtype dtype = OXA_UNDEFINED;
    int64_t id = 0;
    if (!doc_read_dtype(node, &dtype, draft->error))
        return str_to_count(str_trim(node->text, "-"), &id);
    *out_glob = str_from(dtype_info(dtype)->name);
    return true;
}

static bool read_waiver(const struct draft *draft, const struct doc_node *entry, struct waiver *waiver)
{
    static const char *const KEYS[] = {"rule", "model", "tensor", "node", "dtype", "reason", "expires"};
    const struct doc_node *reason = doc_find(entry, "reason");
    const struct doc_node *expires = doc_find(entry, "expires");
    waiver->line = entry->line;
    waiver->column = entry->column;
    return doc_check_keys(entry, KEYS, COUNT_OF(KEYS), draft->error) && read_waived_rule(draft, entry, &waiver->rule) &&
           read_model_glob(draft, doc_find(entry, "model"), waiver) &&
           read_glob(draft, doc_find(entry, "tensor"), &waiver->tensor) &&
           read_glob(draft, doc_find(entry, "node"), &waiver->node) &&
           read_dtype_glob(draft, doc_find(entry, "dtype"), &waiver->dtype) &&
           (!expires || doc_read_date(expires, &waiver->expires, draft->error)) &&
           (reason ? layer_read_line(draft, reason, &waiver->reason)
                   : doc_error(entry, draft->error, "a waiver needs the key 'reason', to say why it is safe"));
}

static bool locate_file(const struct draft *draft, struct waiver *out_origin)
{
    struct arena *arena = &draft->policy->arena;
    const char *path = draft->layer->path ? draft->layer->path : draft->layer->root->file;
    char base[PATH_MAX] = "/";
    if (path[0] != '/' && !getcwd(base, sizeof base))
        return error_set(draft->error, OXA_IO_ERROR, "cannot name the working folder: %s", ERRNO_TEXT(errno));
    out_origin->file = arena_copy(arena, str_from(path)).data;
    out_origin->folder = path_absolute(arena, base, path_folder(arena, path));
    return !arena->failed || error_no_memory(draft->error);
}

bool layer_apply_waivers(const struct draft *draft, const struct doc_node *node)
{
    struct policy *policy = draft->policy;
    if (node->kind == DOC_NULL) {
        policy->waivers.count = 0;
        return true;
    }
    struct waiver origin = {0};
    if (!doc_expect(node, DOC_LIST, draft->error) || !locate_file(draft, &origin))
        return false;
    for (uint32_t i = 0; i < node->count; i++) {
        struct waiver waiver = origin;
        if (!read_waiver(draft, &node->items[i], &waiver))
            return false;
        if (!VEC_PUSH(&policy->waivers, waiver))
            return error_no_memory(draft->error);
    }
    return true;
}
