#include "analysis/diff/pairs.h"

/* The old model's tensors that are still unpaired, in a list for each place. A place is two of that model's names. */
struct waiting {
    struct interner places;
    VEC(uint32_t) first; /* by place */
    uint32_t *next;      /* by value */
};

static bool list_old(const struct model *old, struct waiting *waiting)
{
    for (uint32_t i = old->values.count; i--;) {
        const struct value *value = &old->values.items[i];
        if (!(value->roles & PAIRED_ROLES))
            continue;
        name_id place[] = {old->graphs.items[value->graph].path, value->name};
        uint32_t id = intern(&waiting->places, BYTES_OF(place));
        if (id == NO_INDEX || (id == waiting->first.count && !VEC_PUSH(&waiting->first, NO_INDEX)))
            return false;
        waiting->next[i] = waiting->first.items[id];
        waiting->first.items[id] = i;
    }
    return true;
}

static void pair_graph(const struct model *const models[SIDE_COUNT], const struct graph *graph, struct waiting *waiting,
                       uint32_t *partners[SIDE_COUNT])
{
    name_id path = intern_find(&models[OLD]->names, model_name(models[NEW], graph->path));
    FOR_RANGE (i, graph->values) {
        if (!(models[NEW]->values.items[i].roles & PAIRED_ROLES))
            continue;
        name_id place[] = {path, intern_find(&models[OLD]->names, value_name(models[NEW], i))};
        uint32_t id = intern_find(&waiting->places, BYTES_OF(place));
        uint32_t partner = id < waiting->first.count ? waiting->first.items[id] : NO_INDEX;
        if (partner == NO_INDEX)
            continue;
        waiting->first.items[id] = waiting->next[partner];
        partners[OLD][partner] = i;
        partners[NEW][i] = partner;
    }
}

static uint32_t *unset_indices(struct arena *arena, uint32_t count)
{
    size_t size = ((size_t)count + 1) * sizeof(uint32_t);
    uint32_t *indices = arena_take(arena, size, sizeof *indices);
    return indices ? memset(indices, UINT8_MAX, size) : NULL;
}

bool pairs_match(const struct model *const models[SIDE_COUNT], struct arena *arena, uint32_t *out_partners[SIDE_COUNT])
{
    for (int side = OLD; side < SIDE_COUNT; side++)
        out_partners[side] = unset_indices(arena, models[side]->values.count);
    struct waiting waiting = {.next = unset_indices(arena, models[OLD]->values.count)};
    bool ok = !arena->failed && list_old(models[OLD], &waiting);
    for (uint32_t graph = 0; ok && graph < models[NEW]->graphs.count; graph++)
        pair_graph(models, &models[NEW]->graphs.items[graph], &waiting, out_partners);
    interner_free(&waiting.places);
    VEC_FREE(&waiting.first);
    return ok;
}
