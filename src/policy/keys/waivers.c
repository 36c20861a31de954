/* The `waivers` key. */
#include "policy/keys/layer.h"

#include "base/glob.h"
#include "base/path.h"

static bool read_waived_rule(const struct draft *draft, const struct doc_node *node)
{
    enum rule_id *rule = draft->field;
    if (!doc_read_rule(node, rule, draft->error))
        return false;
    if (*rule == RULE_UNREADABLE_MODEL)
        return doc_error(node, draft->error, "unreadable-model cannot be waived; use --exclude to skip a file");
    if (*rule == RULE_UNUSED_WAIVER || *rule == RULE_EXPIRED_WAIVER)
        return doc_error(node, draft->error, "%s cannot be waived; set its severity under rules", node->text.data);
    return true;
}

/* "./a.onnx" becomes "a.onnx", and "nlp/" a glob of every model below nlp. */
static bool read_model_glob(const struct draft *draft, const struct doc_node *node)
{
    struct waiver *waiver = draft->object;
    if (!key_read_glob(draft, node))
        return false;
    struct arena scratch = {0};
    const char *glob = arena_printf(&scratch, "%s%s", node->text.data, str_ends_with(node->text, "/") ? "**" : "");
    const char *plain = path_relative(&scratch, waiver->folder, path_absolute(&scratch, waiver->folder, glob));
    waiver->model = arena_copy(&draft->policy->arena, str_from(plain));
    bool failed = scratch.failed;
    arena_free(&scratch);
    return !failed || error_no_memory(draft->error);
}

/* A plain word is a dtype in any spelling, or the number of an id that the dtype table lacks. */
static bool read_dtype_glob(const struct draft *draft, const struct doc_node *node)
{
    if (!key_read_glob(draft, node))
        return false;
    if (strpbrk(node->text.data, "*?[<"))
        return true;
    oxa_dtype dtype = OXA_UNDEFINED;
    if (!doc_read_dtype(node, &dtype, draft->error))
        return str_to_count(str_trim(node->text, "-"), &(int64_t){0});
    *(struct str *)draft->field = str_from(dtype_info(dtype)->name);
    return true;
}

static bool read_target_glob(const struct draft *draft, const struct doc_node *node)
{
    struct builtin target;
    if (!key_read_glob(draft, node))
        return false;
    return glob_has_wildcard(node->text) || builtin_find(node->text, true, &target, draft->error) ||
           (draft->error->status != OXA_NO_MEMORY && doc_adopt_error(node, draft->error));
}

static bool read_expiry(const struct draft *draft, const struct doc_node *node)
{
    return doc_read_date(node, draft->field, draft->error);
}

static const struct key WAIVER_KEYS[] = {
    {"rule", KEY_FIELD(struct waiver, rule), .read = read_waived_rule,
     .if_missing = "a waiver needs the key 'rule', the id of the rule that it waives"},
    {"model", KEY_FIELD(struct waiver, model), .read = read_model_glob},
    {"tensor", KEY_FIELD(struct waiver, tensor), .read = key_read_glob},
    {"node", KEY_FIELD(struct waiver, node), .read = key_read_glob},
    {"dtype", KEY_FIELD(struct waiver, dtype), .read = read_dtype_glob},
    {"target", KEY_FIELD(struct waiver, target), .read = read_target_glob},
    {"reason", KEY_LINE, KEY_FIELD(struct waiver, reason),
     .if_missing = "a waiver needs the key 'reason', to say why it is safe"},
    {"expires", KEY_FIELD(struct waiver, expires), .read = read_expiry},
    {0},
};

bool key_read_waivers(const struct draft *draft, const struct doc_node *value)
{
    struct waiver origin = {0};
    bool ok = doc_expect(value, DOC_LIST, draft->error) && layer_locate(draft, &origin.file, &origin.folder);
    for (uint32_t i = 0; ok && i < value->count; i++) {
        struct waiver waiver = origin;
        waiver.line = value->items[i].line;
        waiver.column = value->items[i].column;
        ok = keys_read(*draft, WAIVER_KEYS, &value->items[i], &waiver) &&
             (VEC_PUSH(&draft->policy->waivers, waiver) || error_no_memory(draft->error));
    }
    return ok;
}
