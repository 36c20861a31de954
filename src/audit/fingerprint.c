#include "audit/fingerprint.h"

#include <string.h>

#include "audit/repository_paths.h"
#include "base/path.h"

/* Chains a text onto a hash. Each is hashed on its own, so that "a", "bc" and "ab", "c" differ. */
static uint64_t mix(uint64_t hash, struct str text)
{
    return hash_bytes((struct hash_key){.low = hash, .high = text.data != NULL}, text.data ? text : STR(""));
}

/* Things that are otherwise alike are told apart by their order. The first keeps its value when others join it. */
static bool make_unique(struct fingerprints *seen, uint64_t *hash)
{
    uint32_t id = VEC_RESERVE(&seen->repeats, 1) ? intern(&seen->subjects, BYTES_OF(*hash)) : NO_INDEX;
    if (id == NO_INDEX || (id == seen->repeats.count && !VEC_PUSH(&seen->repeats, 0)))
        return false;
    uint64_t repeats = seen->repeats.items[id]++;
    if (repeats > 0)
        *hash = hash_bytes((struct hash_key){.low = *hash, .high = repeats + 1}, STR(""));
    return true;
}

/* As mix, but a long text that many findings share, such as a graph's path, is hashed once. */
static bool mix_shared(struct fingerprints *seen, uint64_t *hash, struct str text)
{
    if (text.size < LONG_NAME) {
        *hash = mix(*hash, text);
        return true;
    }
    uint64_t step[] = {*hash, (uintptr_t)text.data};
    uint32_t id = intern(&seen->steps, BYTES_OF(step));
    if (id == NO_INDEX || (id == seen->mixed.count && !VEC_PUSH(&seen->mixed, mix(*hash, text))))
        return false;
    *hash = seen->mixed.items[id];
    return true;
}

static bool fingerprint_finding(struct fingerprints *seen, uint64_t subject, struct finding *finding)
{
    const struct str parts[] = {str_from(rule_info(finding->rule)->id),
                                finding->graph,
                                finding->tensor,
                                finding->node,
                                finding->op,
                                str_from(finding->dtype),
                                str_from(finding->key)};
    finding->fingerprint = subject;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (!mix_shared(seen, &finding->fingerprint, parts[i]))
            return false;
    return make_unique(seen, &finding->fingerprint);
}

/* Outside a repository, the nearest thing to a root is the folder of the policy file. */
static const char *stable_path(struct arena *arena, const struct verdict *verdict, const char *working_folder)
{
    const struct model_paths *paths = &verdict->paths;
    if (paths->is_stream)
        return "-";
    const char *root = path_repository_root(arena, paths->absolute);
    if (root)
        return path_relative(arena, root, paths->absolute);
    if (!verdict->policy || !verdict->policy->file)
        return strchr(paths->absolute, '/'); /* without a drive's letter */
    const char *policy_file = path_absolute(arena, working_folder, verdict->policy->file);
    return path_between(arena, path_folder(arena, policy_file), paths->absolute);
}

bool fingerprint_verdict(struct fingerprints *fingerprints, struct verdict *verdict)
{
    if (verdict->findings.list.count == 0)
        return true;
    struct arena arena = {0};
    struct fingerprints seen = {0};
    uint64_t subject = mix(0, str_from(stable_path(&arena, verdict, fingerprints->working_folder)));
    subject = mix(subject, str_from(verdict->policy ? verdict->policy->target : NULL));
    bool ok = !arena.failed && make_unique(fingerprints, &subject);
    for (uint32_t i = 0; ok && i < verdict->findings.list.count; i++)
        ok = fingerprint_finding(&seen, subject, &verdict->findings.list.items[i]);
    fingerprints_free(&seen);
    arena_free(&arena);
    return ok;
}

/* A policy file goes by its path in its repository, else by its name. */
static const char *stable_file(struct arena *arena, const char *file)
{
    const char *root = path_repository_root(arena, file);
    return path_relative(arena, root ? root : path_folder(arena, file), file);
}

bool fingerprint_run_findings(const struct fingerprints *fingerprints, struct findings *findings)
{
    struct arena arena = {0};
    struct fingerprints seen = {0};
    uint64_t subject = 0;
    bool ok = true;
    for (uint32_t i = 0; ok && i < findings->list.count; i++) {
        struct finding *finding = &findings->list.items[i];
        if (finding->file && (i == 0 || finding->file != finding[-1].file))
            subject = mix(
                0, str_from(stable_file(&arena, path_absolute(&arena, fingerprints->working_folder, finding->file))));
        ok = !arena.failed && fingerprint_finding(&seen, subject, finding);
    }
    fingerprints_free(&seen);
    arena_free(&arena);
    return ok;
}

void fingerprints_free(struct fingerprints *fingerprints)
{
    interner_free(&fingerprints->subjects);
    VEC_FREE(&fingerprints->repeats);
    interner_free(&fingerprints->steps);
    VEC_FREE(&fingerprints->mixed);
}
