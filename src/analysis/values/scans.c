#include "analysis/values/scans.h"

#include "analysis/values/reading.h"

struct scans {
    struct reading_options options;
    const struct scan **of_attribute; /* by attribute, since many Constants can refer to one */
    VEC(struct reading) pending;
    scanned_list gathered;
    const struct scan_plan *plans[DTYPE_COUNT][DTYPE_COUNT]; /* by dtype and `to`, as they are needed */
    bool has_all;
    struct arena arena;
    struct scan entries[]; /* by weight */
};

struct scans *scans_new(const struct model *model, int jobs, struct progress progress)
{
    struct scans *scans = calloc(1, sizeof *scans + model->weights.count * sizeof *scans->entries);
    if (scans)
        scans->options = (struct reading_options){model, jobs, progress, &scans->arena};
    return scans;
}

void scans_free(struct scans *scans)
{
    VEC_FREE(&scans->pending);
    VEC_FREE(&scans->gathered);
    arena_free(&scans->arena);
    free(scans);
}

const struct scan *scans_of(const struct scans *scans, uint32_t weight)
{
    return &scans->entries[weight];
}

static const struct scan_plan *plan_for(struct scans *scans, oxa_dtype dtype, oxa_dtype to)
{
    if (!scans->plans[dtype][to]) {
        struct scan_plan *plan = ARENA_NEW(&scans->arena, struct scan_plan, 1);
        if (plan)
            plan_make(plan, dtype, to);
        scans->plans[dtype][to] = plan;
    }
    return scans->plans[dtype][to];
}

/* NULL if the payload is whole. */
static const char *fault_text(struct scans *scans, uint32_t row, const char *lead)
{
    const struct model *model = scans->options.model;
    if (row == NO_INDEX || stored_fault(model, &model->stored.items[row]) == PAYLOAD_WHOLE)
        return NULL;
    struct sink words = {0};
    sink_text(&words, lead);
    stored_fault_write(&words, model, &model->stored.items[row]);
    const char *text = arena_copy(&scans->arena, sink_contents(&words)).data;
    scans->arena.failed |= words.failure != 0;
    sink_free(&words);
    return text;
}

static bool enqueue(struct scans *scans, uint32_t weight, oxa_dtype to)
{
    const struct model *model = scans->options.model;
    const struct weight *row = &model->weights.items[weight];
    const struct stored *stored = &model->stored.items[row->data];
    struct scan *scan = &scans->entries[weight];
    *scan = (struct scan){.dtype = stored->dtype, .to = to, .fault = fault_text(scans, row->data, "")};
    if (!scan->fault)
        scan->fault = fault_text(scans, row->indices, "has a tensor of indices that ");
    if (scan->fault || scans->arena.failed)
        return !scans->arena.failed;
    scan->elements = stored_elements(stored);
    if (!dtype_has_numbers(stored->dtype)) {
        scan->lossless_dtypes = dtype_bit(stored->dtype);
        return true;
    }
    const struct scan_plan *plan = plan_for(scans, stored->dtype, to);
    return plan && VEC_PUSH(&scans->pending, (struct reading){stored, plan, weight, stats_empty(plan), NULL});
}

/* Whether a weight that has been read needs no second reading to tell what `to` does to it. */
static bool answer_from_memory(struct scan *scan, oxa_dtype to)
{
    if (scan->fault || to == OXA_UNDEFINED || to == scan->to)
        return true;
    if (!dtype_in(scan->lossless_dtypes, to))
        return false;
    scan->to = to;
    scan->counts.overflow = scan->counts.underflow = 0;
    return true;
}

bool scans_request(struct scans *scans, uint32_t weight, oxa_dtype to, oxa_error *error)
{
    struct scan *entry = &scans->entries[weight];
    if (entry->requested && answer_from_memory(entry, to))
        return true;
    entry->requested = enqueue(scans, weight, to);
    return entry->requested || error_no_memory(error);
}

static void conclude(struct scans *scans, const struct reading *reading)
{
    const struct model *model = scans->options.model;
    const struct weight *weight = &model->weights.items[reading->weight];
    struct scan *scan = &scans->entries[reading->weight];
    scan->fault = reading->failure;
    scan->read_failed = reading->failure != NULL;
    if (scan->fault)
        return;
    stats_conclude(&reading->stats, reading->plan, scan);
    if (weight->indices == NO_INDEX || shape_elements(model_value(model, weight->value)->shape) == scan->elements)
        return;
    FOR_DTYPES (candidate) {
        if (!dtype_holds_number(candidate, INT_NUMBER(0)))
            scan->lossless_dtypes &= ~dtype_bit(candidate);
    }
}

bool scans_read(struct scans *scans, oxa_error *error)
{
    bool ok = readings_run(&scans->options, scans->pending.items, scans->pending.count, error);
    for (uint32_t index = 0; index < scans->pending.count; index++) {
        if (ok)
            conclude(scans, &scans->pending.items[index]);
        else
            scans->entries[scans->pending.items[index].weight].requested = false;
    }
    VEC_FREE(&scans->pending);
    return ok;
}

static const struct scan *scan_attribute(struct scans *scans, const struct attribute *attribute, oxa_dtype dtype,
                                         oxa_dtype to)
{
    const struct scan_plan *plan = plan_for(scans, dtype, to);
    struct scan *scan = plan ? ARENA_NEW(&scans->arena, struct scan, 1) : NULL;
    if (!scan)
        return NULL;
    *scan = (struct scan){.dtype = dtype, .to = to, .elements = attribute->entries.count};
    if (attribute->entries.first == NO_INDEX) {
        scan->fault = "is passed as a list that is too long to read; pass it as a tensor";
        return scan;
    }
    uint8_t bytes[ATTRIBUTE_KEPT_ENTRIES * sizeof(int64_t)];
    const struct model *model = scans->options.model;
    FOR_RANGE (entry, attribute->entries) {
        struct number number =
            dtype == OXA_INT64 ? INT_NUMBER(model->ints.items[entry]) : REAL_NUMBER(model->floats.items[entry]);
        oxa_error never;
        (void)dtype_encode(dtype, number, false, bytes + dtype_bytes(dtype, entry - attribute->entries.first), &never);
    }
    struct value_stats stats = stats_empty(plan);
    struct lane_loops loops = lane_loops_portable();
    stats_add(&stats, plan, &loops, bytes, attribute->entries.count);
    stats_conclude(&stats, plan, scan);
    return scan;
}

static bool gather_argument(struct scans *scans, const struct attribute_argument *numbers, oxa_dtype to)
{
    const struct model *model = scans->options.model;
    if (!scans->of_attribute)
        scans->of_attribute = ARENA_NEW(&scans->arena, const struct scan *, model->attributes.count);
    if (!scans->of_attribute)
        return false;
    const struct scan **known = &scans->of_attribute[numbers->attribute - model->attributes.items];
    if (!*known || (*known)->to != to)
        *known = scan_attribute(scans, numbers->attribute, numbers->dtype, to);
    return *known && VEC_PUSH(&scans->gathered, (struct scanned){numbers->value, *known});
}

const scanned_list *scans_gather(struct scans *scans, const attribute_arguments *arguments,
                                 const oxa_dtype to[DTYPE_COUNT], enum scan_scope scope, oxa_error *error)
{
    if (!scans || !arguments)
        return NULL;
    const struct model *model = scans->options.model;
    bool ok = true;
    scans->gathered.count = 0;
    for (uint32_t index = 0; ok && index < model->weights.count; index++) {
        const struct weight *weight = &model->weights.items[index];
        oxa_dtype dtype = model->stored.items[weight->data].dtype;
        oxa_dtype goal = dtype_is_known(dtype) ? to[dtype] : OXA_UNDEFINED;
        if (goal != OXA_UNDEFINED || scope != SCAN_CONVERTED)
            ok = scans_request(scans, index, goal, error) &&
                 VEC_PUSH(&scans->gathered, (struct scanned){weight->value, scans_of(scans, index)});
    }
    for (uint32_t index = 0; ok && index < arguments->count; index++) {
        oxa_dtype dtype = arguments->items[index].dtype;
        if (dtype != OXA_UNDEFINED && (to[dtype] != OXA_UNDEFINED || scope == SCAN_EVERYTHING))
            ok = gather_argument(scans, &arguments->items[index], to[dtype]);
    }
    return (ok || error_no_memory(error)) && scans_read(scans, error) ? &scans->gathered : NULL;
}

oxa_dtype scan_exact_as(const struct scan *scan)
{
    return dtype_narrowest(scan->lossless_dtypes & dtypes_of_kind(dtype_info(scan->dtype)->kind), 0);
}

bool scans_loss(struct scans *scans, uint32_t weight, oxa_dtype dtype, enum loss *out_loss, oxa_error *error)
{
    static const oxa_dtype NONE[DTYPE_COUNT] = {0};
    scans->has_all = scans->has_all || scans_gather(scans, &(attribute_arguments){0}, NONE, SCAN_WEIGHTS, error);
    if (!scans->has_all)
        return false;
    const struct scan *scan = scans_of(scans, weight);
    if (dtype_info(dtype)->kind != dtype_info(scan->dtype)->kind && dtype_is_known(dtype) &&
        !(scans_request(scans, weight, dtype, error) && scans_read(scans, error)))
        return false;
    if (scan->fault)
        *out_loss = LOSS_UNKNOWN;
    else
        *out_loss = dtype_in(scan->lossless_dtypes, dtype) ? LOSS_NONE : LOSS_SOME;
    return true;
}
