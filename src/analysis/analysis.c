#include "analysis/analysis.h"

#include "analysis/shapes/binder.h"
#include "base/printable.h"

/* For `return`. */
static void *out_of_memory(struct analysis *analysis)
{
    if (!analysis->failed)
        analysis->failed = !error_no_memory(analysis->error);
    return NULL;
}

bool bindings_add(struct bindings *all, const struct bindings *more)
{
    bool ok = true;
    for (uint32_t i = 0; ok && more && i < more->dims.count; i++)
        ok = VEC_PUSH(&all->dims, more->dims.items[i]);
    for (uint32_t i = 0; ok && more && i < more->shapes.count; i++)
        ok = VEC_PUSH(&all->shapes, more->shapes.items[i]);
    return ok;
}

static struct shapes *infer_shapes(struct analysis *analysis, struct shape_request request)
{
    struct bindings all = {0};
    bool ok = !analysis->failed && bindings_add(&all, analysis->options.defaults);
    all.default_dims = all.dims.count;
    all.default_shapes = all.shapes.count;
    request.bindings = &all;
    ok = ok && bindings_add(&all, analysis->options.bindings);
    struct shapes *shapes = ok ? shapes_infer(analysis->types, request, analysis->error) : out_of_memory(analysis);
    analysis->failed |= !shapes;
    VEC_FREE(&all.dims);
    VEC_FREE(&all.shapes);
    return shapes;
}

static void find_shape_conflict(struct analysis *analysis)
{
    for (uint32_t index = 0; index < analysis->faults.list.count && !analysis->shape_conflict; index++) {
        const struct node_fault *fault = &analysis->faults.list.items[index];
        if (fault->kind != FAULT_SHAPE_CONFLICT)
            continue;
        const struct node *node = model_node(analysis->model, fault->node);
        analysis->conflict_is_bound = fault->is_bound;
        analysis->shape_conflict =
            arena_printf(&analysis->faults.arena, "%s node '%s' %s", SHOWN(model_name(analysis->model, node->op)),
                         SHOWN(model_name(analysis->model, node->name)), fault->problem);
    }
}

static bool is_fixed_past_batch(const struct analysis *analysis)
{
    const struct model *model = analysis->model;
    FOR_RANGE (i, model_graph(model, MAIN_GRAPH)->inputs) {
        uint32_t input = model->operands.items[i];
        if (input == NO_INDEX || value_weight(model, input))
            continue;
        if (!shape_is_static_past_first(
                shapes_abstract(analysis->shapes, analysis->types->instances.items, input)->shape))
            return false;
    }
    return true;
}

/* Without summaries. */
static struct shapes *inferred_shapes(struct analysis *analysis)
{
    if (!analysis->shapes) {
        analysis->shapes = infer_shapes(analysis, (struct shape_request){.faults = &analysis->faults});
        find_shape_conflict(analysis);
        analysis->only_batch_is_dynamic = analysis->shapes && is_fixed_past_batch(analysis);
        analysis->overruled_binding = analysis->shapes ? shapes_overruled_binding(analysis->shapes) : NULL;
    }
    return analysis->faults.arena.failed ? out_of_memory(analysis) : analysis->shapes;
}

struct shapes *analysis_shapes(struct analysis *analysis)
{
    struct shapes *shapes = inferred_shapes(analysis);
    return !shapes || shapes_summarize(shapes) ? shapes : out_of_memory(analysis);
}

/* Each weight is read once, so the budget is all that the files can hold. It stops only weights that share bytes. */
static bool open_weights(struct value_store *store, const struct model *model, oxa_error *error)
{
    enum {
        MOST_ELEMENTS_PER_BYTE = 4
    };
    bool ok = store_open(store, model, error);
    int64_t bytes = model->file_bytes;
    for (uint32_t index = 0; index < model->data_files.count; index++) {
        const struct data_file *file = &model->data_files.items[index];
        bytes = size_add(bytes, file->state == DATA_FILE_OK && file->same_as == index ? file->size : 0);
    }
    store->fold_budget = size_add(store->fold_budget, size_multiply(bytes, MOST_ELEMENTS_PER_BYTE));
    return ok;
}

/* A weight needs no inference. */
static const struct abstract_value *find_weight(struct analysis *analysis, uint32_t value, bool with_contents)
{
    struct value_store *store = &analysis->weights;
    if (analysis->failed || (!store->model && !open_weights(store, analysis->model, analysis->error)))
        return out_of_memory(analysis);
    store->marks[value] |= with_contents ? MARK_WANTED : 0;
    const struct abstract_value *abstract = store_value(store, value);
    analysis->failed |= store->failed;
    return store->arena.failed ? out_of_memory(analysis) : abstract;
}

/* Inference folds only what decides a shape. The first demand for another constant runs it again, to fold them all. */
static const struct abstract_value *find_computed(struct analysis *analysis, const struct function_instance *instance,
                                                  uint32_t value, bool with_contents)
{
    const struct shapes *shapes = inferred_shapes(analysis);
    const struct abstract_value *abstract = shapes ? shapes_abstract(shapes, instance, value) : NULL;
    if (!abstract || !with_contents || abstract->contents || abstract->from_data)
        return abstract;
    if (!analysis->folded)
        analysis->folded = infer_shapes(analysis, (struct shape_request){.earlier = shapes});
    return analysis->folded ? shapes_abstract(analysis->folded, instance, value) : NULL;
}

static const struct abstract_value *find_value(struct value_source *source, const struct function_instance *instance,
                                               uint32_t value, bool with_contents)
{
    struct analysis *analysis = (struct analysis *)source;
    const struct abstract_value *abstract = value_weight(analysis->model, value)
                                                ? find_weight(analysis, value, with_contents)
                                                : find_computed(analysis, instance, value, with_contents);
    return abstract ? abstract : &UNKNOWN_VALUE;
}

enum unknown_reason view_unknown_reason(const struct node_view *view, const struct abstract_value *abstract)
{
    ASSERT(view->source->find == find_value);
    const struct shapes *shapes = ((const struct analysis *)view->source)->shapes;
    return shapes && abstract->unknown_origin != NO_INDEX ? shapes_unknown_reason(shapes, abstract->unknown_origin)
                                                          : UNKNOWN_NO_RULE;
}

uint32_t view_stored_source(const struct node_view *view, uint32_t value)
{
    /* Many nodes may read the end of one chain, so a long one is not followed. */
    enum {
        MOST_STEPS = 16
    };
    for (int step = 0; step < MOST_STEPS && value != NO_INDEX; step++) {
        uint32_t producer = model_value(view->model, value)->producer;
        if (value_weight(view->model, value))
            return value;
        if (producer == NO_INDEX || !types_op(view->types, producer)->is_identity)
            break;
        value = model_operand(view->model, model_node(view->model, producer)->inputs, 0);
    }
    return NO_INDEX;
}

const struct scan *analysis_scan(struct analysis *analysis, uint32_t value, oxa_dtype to)
{
    struct scans *scans = value == NO_INDEX || analysis->failed ? NULL : analysis_scans(analysis);
    if (!scans)
        return NULL;
    uint32_t weight = model_value(analysis->model, value)->weight;
    const struct scan *scan = scans_of(scans, weight);
    if (!scans_request(scans, weight, to, analysis->error) || !scans_read(scans, analysis->error))
        return out_of_memory(analysis);
    if (scan->read_failed)
        analysis->failed = !error_set(analysis->error, OXA_IO_ERROR, "weight '%s' %s",
                                      SHOWN(value_name(analysis->model, value)), scan->fault);
    return scan->fault || !dtype_has_numbers(scan->dtype) ? NULL : scan;
}

const struct scan *view_scan(const struct node_view *view, uint32_t value)
{
    ASSERT(view->source->find == find_value);
    return analysis_scan((struct analysis *)view->source, view_stored_source(view, value), OXA_UNDEFINED);
}

bool view_only_batch_is_dynamic(const struct node_view *view)
{
    ASSERT(view->source->find == find_value);
    struct analysis *analysis = (struct analysis *)view->source;
    return inferred_shapes(analysis) && analysis->only_batch_is_dynamic;
}

struct analysis *analysis_new(const struct model *model, struct analysis_options options, oxa_error *error)
{
    struct analysis *analysis = calloc(1, sizeof *analysis);
    if (!analysis) {
        (void)error_no_memory(error);
        return NULL;
    }
    *analysis = (struct analysis){{find_value}, model, options.types, options, .error = error};
    if (!options.types)
        analysis->types = analysis->own_types = types_infer(model, error);
    for (uint32_t index = 0; analysis->types && index < analysis->types->faults.list.count; index++)
        fault_list_add(&analysis->faults, analysis->types->faults.list.items[index]);
    if (analysis->types && !analysis->faults.arena.failed)
        return analysis;
    out_of_memory(analysis);
    analysis_free(analysis);
    return NULL;
}

/* A policy's bindings serve many models. Where nothing else asked for shapes, one that does not fit stops nothing. */
static void drop_misfit_defaults(struct analysis *analysis)
{
    struct bindings defaults = *analysis->options.defaults;
    defaults.default_dims = defaults.dims.count;
    defaults.default_shapes = defaults.shapes.count;
    if (defaults.dims.count + defaults.shapes.count == 0)
        return;
    struct binder binder;
    oxa_error error;
    if (!binder_open(&binder, analysis->model, &defaults, &error)) {
        analysis->faults.arena.failed |= error.status != OXA_INVALID_ARGUMENT;
        analysis->misfit_defaults = arena_printf(&analysis->faults.arena, "%s", error.message);
        analysis->options.defaults = NULL;
    }
    binder_free(&binder);
}

static void infer_to_judge(struct analysis *analysis)
{
    if (!analysis->shapes && analysis->options.defaults)
        drop_misfit_defaults(analysis);
    if (!inferred_shapes(analysis) || !shapes_loader_may_differ(analysis->shapes))
        return;
    struct shapes *loaded = shapes_infer(
        analysis->types, (struct shape_request){.faults = &analysis->faults, .as_loader = true}, analysis->error);
    analysis->failed |= !loaded;
    shapes_free(loaded);
}

const struct fault_list *analysis_faults(struct analysis *analysis)
{
    const struct types *types = analysis->types;
    if (!analysis->is_checked)
        infer_to_judge(analysis);
    for (uint32_t index = 0; !analysis->is_checked && index < types->instances.count; index++) {
        FOR_RANGE (node, types->instances.items[index].nodes) {
            const struct op_info *op = types_op(types, node);
            if (!(op->check || op->attributes) || !types_schema(types, node))
                continue;
            struct node_view view = analysis_view(analysis, &types->instances.items[index], node);
            view.faults = &analysis->faults;
            op_check(&view);
        }
    }
    analysis->is_checked = true;
    return analysis->faults.arena.failed || analysis->failed ? out_of_memory(analysis) : &analysis->faults;
}

struct scans *analysis_scans(struct analysis *analysis)
{
    if (!analysis->scans)
        analysis->scans = scans_new(analysis->model, analysis->options.jobs, analysis->options.progress);
    return analysis->scans ? analysis->scans : out_of_memory(analysis);
}

const attribute_arguments *analysis_arguments(struct analysis *analysis)
{
    if (!analysis->has_arguments && !analysis->failed)
        analysis->has_arguments = attribute_arguments_find(analysis->types, &analysis->arguments);
    return analysis->has_arguments ? &analysis->arguments : out_of_memory(analysis);
}

const struct value_uses *analysis_uses(struct analysis *analysis, quantizable_set ops)
{
    if (analysis->uses && (!ops || ops == analysis->traced_ops))
        return analysis->uses;
    const attribute_arguments *arguments = analysis_arguments(analysis);
    free(analysis->uses);
    analysis->uses = arguments ? uses_trace(analysis->types, arguments, ops) : NULL;
    analysis->traced_ops = ops;
    return analysis->uses ? analysis->uses : out_of_memory(analysis);
}

const struct tie *analysis_ties(struct analysis *analysis)
{
    if (!analysis->ties && !analysis->failed)
        analysis->ties = ties_find(analysis->types);
    return analysis->ties || analysis->failed ? analysis->ties : out_of_memory(analysis);
}

void analysis_free(struct analysis *analysis)
{
    if (!analysis)
        return;
    free(analysis->uses);
    free(analysis->ties);
    VEC_FREE(&analysis->arguments);
    if (analysis->scans)
        scans_free(analysis->scans);
    store_free(&analysis->weights);
    shapes_free(analysis->folded);
    shapes_free(analysis->shapes);
    fault_list_free(&analysis->faults);
    types_free(analysis->own_types);
    free(analysis);
}
