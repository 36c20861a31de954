#include "analysis/size/memory.h"

#include "analysis/size/buffers.h"
#include "analysis/size/footprint.h"
#include "base/memory.h"

/* The most that one run of a graph holds. */
struct graph_peak {
    int64_t bytes, scratch_bytes;
    uint32_t node;
    bool is_visited;
};

struct estimator {
    struct buffers buffers;
    int64_t *scratch;         /* by node */
    struct graph_peak *peaks; /* by graph */
    bool failed;
};

static bool node_runs(const struct buffers *buffers, const struct node *node)
{
    uint32_t output = model_operand(buffers->model, node->outputs, 0);
    return output != NO_INDEX && shapes_bounds(buffers->shapes, output)->runs;
}

static void size_scratch(struct estimator *estimator, struct analysis *analysis,
                         const struct function_instance *instance)
{
    struct buffers *buffers = &estimator->buffers;
    FOR_RANGE (node, instance->nodes) {
        if (!types_op(buffers->types, node)->scratch || !node_runs(buffers, model_node(buffers->model, node)))
            continue;
        struct node_view view = analysis_view(analysis, instance, node);
        struct scratch scratch = view.op->scratch(&view);
        if (!memory_has(buffers->profile, scratch.kind))
            continue;
        oxa_dtype dtype = view_dtype(&view, scratch.like_input ? view_input(&view, 0) : view_output(&view, 0));
        int64_t bytes = dtype_bytes(buffers_computed_in(buffers, dtype), scratch.elements);
        estimator->scratch[node] = size_larger(estimator->scratch[node], buffers_known(buffers, bytes));
    }
}

static struct graph_peak find_peak(struct estimator *estimator, uint32_t graph, int depth);

/* Adds the largest of the graphs that the node runs to what it needs. */
static void add_inner_peak(struct estimator *estimator, uint32_t index, int depth)
{
    const struct model *model = estimator->buffers.model;
    const struct node *node = model_node(model, index);
    struct graph_peak inner = {0};
    if (node->callee != NO_INDEX)
        inner = find_peak(estimator, model->functions.items[node->callee].graphs.first, depth + 1);
    FOR_RANGE (attribute, node->attributes)
        FOR_RANGE (graph, attribute_graphs(&model->attributes.items[attribute])) {
            struct graph_peak peak = find_peak(estimator, graph, depth + 1);
            inner = size_rank(peak.bytes, inner.bytes) < 0 ? peak : inner;
        }
    int64_t *extra = &estimator->buffers.at_node[index];
    *extra = size_add(size_add(*extra, inner.bytes), estimator->scratch[index]);
    estimator->scratch[index] = size_add(estimator->scratch[index], inner.scratch_bytes);
}

static struct graph_peak find_peak(struct estimator *estimator, uint32_t graph, int depth)
{
    struct buffers *buffers = &estimator->buffers;
    struct graph_peak *peak = &estimator->peaks[graph];
    buffers->unsized += depth > MAX_RUN_DEPTH;
    if (peak->is_visited || depth > MAX_RUN_DEPTH)
        return *peak;
    *peak = (struct graph_peak){.node = NO_INDEX, .is_visited = true};
    struct range nodes = model_graph(buffers->model, graph)->nodes;
    FOR_RANGE (node, nodes)
        add_inner_peak(estimator, node, depth);
    int64_t *profile = liveness_profile_of(buffers->shapes, graph,
                                           (struct live_sizes){buffers->spans, buffers->bytes, buffers->at_node});
    estimator->failed |= !profile;
    if (!profile)
        return *peak;
    uint32_t top = liveness_top(profile, nodes.count);
    peak->bytes = profile[top];
    if (nodes.count > 0) {
        peak->node = buffers->shapes->order[nodes.first + top];
        peak->scratch_bytes = estimator->scratch[peak->node];
    }
    free(profile);
    return *peak;
}

static int64_t kv_cache_bytes(const struct buffers *buffers, uint32_t peak_node)
{
    uint32_t position = peak_node == NO_INDEX ? 0 : buffers->shapes->position[peak_node];
    int64_t bytes = 0;
    FOR_RANGE (value, model_graph(buffers->model, MAIN_GRAPH)->values) {
        struct range span = buffers->spans[value];
        if (buffers_is_kv_cache(buffers, value) && position - span.first < span.count)
            bytes = size_add(bytes, buffers->bytes[value]);
    }
    return bytes;
}

static uint32_t first_declared(const struct buffers *buffers)
{
    struct range nodes = model_graph(buffers->model, MAIN_GRAPH)->nodes;
    FOR_RANGE (position, nodes)
        FOR_RANGE (operand, model_node(buffers->model, buffers->shapes->order[position])->outputs) {
            uint32_t output = buffers->model->operands.items[operand];
            if (output != NO_INDEX &&
                shapes_abstract(buffers->shapes, buffers->types->instances.items, output)->assumed)
                return output;
        }
    return NO_INDEX;
}

/* If loading holds more than a run does, the difference counts as scratch. */
static void fill_estimate(const struct buffers *buffers, struct graph_peak peak, struct memory_estimate *estimate)
{
    bool peaks_at_load = size_rank(buffers->loading_bytes, peak.bytes) < 0;
    estimate->weight_bytes = buffers->has_unsized_weight ? SIZE_UNKNOWN : buffers->weight_bytes;
    estimate->least_bytes = size_add(buffers->weight_bytes, peaks_at_load ? buffers->loading_bytes : peak.bytes);
    estimate->unsized = buffers->unsized;
    if (estimate->gap == GAP_NONE && buffers->unsized)
        estimate->gap = GAP_UNSIZED;
    if (estimate->gap != GAP_CANNOT_RUN && estimate->least_bytes == SIZE_OVERFLOW)
        estimate->gap = GAP_OVERFLOW;
    if (estimate->gap != GAP_NONE)
        return;
    estimate->total_bytes = estimate->least_bytes;
    estimate->activation_bytes = peak.bytes - peak.scratch_bytes;
    estimate->scratch_bytes = estimate->total_bytes - estimate->weight_bytes - estimate->activation_bytes;
    estimate->kv_cache_bytes = kv_cache_bytes(buffers, peak.node);
    estimate->peak_node = peaks_at_load ? NO_INDEX : peak.node;
    estimate->declared = first_declared(buffers);
}

bool memory_estimate(struct analysis *analysis, const struct memory_profile *profile,
                     struct memory_estimate *out_estimate)
{
    *out_estimate =
        (struct memory_estimate){profile->target, SIZE_UNKNOWN, SIZE_UNKNOWN,          SIZE_UNKNOWN,
                                 SIZE_UNKNOWN,    SIZE_UNKNOWN, .peak_node = NO_INDEX, .declared = NO_INDEX};
    if (!memory_has(profile, MEMORY_IS_KNOWN)) {
        out_estimate->gap = GAP_NO_PROFILE;
        return true;
    }
    if (!analysis_shapes(analysis))
        return false;
    const struct types *types = analysis->types;
    struct estimator estimator = {.scratch = ARRAY_NEW(int64_t, analysis->model->nodes.count),
                                  .peaks = ARRAY_NEW(struct graph_peak, analysis->model->graphs.count)};
    bool ok = buffers_plan(analysis, profile, &estimator.buffers) && estimator.scratch && estimator.peaks;
    for (uint32_t index = 0; ok && index < types->instances.count && types->instances.items[index].reached; index++)
        size_scratch(&estimator, analysis, &types->instances.items[index]);
    out_estimate->gap = analysis->shape_conflict ? GAP_CANNOT_RUN : GAP_NONE;
    if (ok)
        fill_estimate(&estimator.buffers, find_peak(&estimator, MAIN_GRAPH, 0), out_estimate);
    buffers_free(&estimator.buffers);
    free(estimator.scratch);
    free(estimator.peaks);
    return !analysis->failed && ((ok && !estimator.failed) || error_no_memory(analysis->error));
}

const char *memory_gap_text(enum memory_gap gap)
{
    static const char *const TEXTS[] = {
        [GAP_NO_PROFILE] = "the target has no data on memory; the onnxruntime-cpu targets do",
        [GAP_CANNOT_RUN] = "the model cannot run at these shapes",
        [GAP_UNSIZED] = "the size of some values is unknown",
        [GAP_OVERFLOW] = "the size overflows 2^63-1",
    };
    return TEXTS[gap];
}
