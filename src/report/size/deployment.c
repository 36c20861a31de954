/* The figures that say whether a model can be deployed: its parameters, a runtime's memory, and the size that fits. */
#include "report/size/size.h"

enum {
    LISTED_UNQUANTIZED = 5 /* in the text, unless it is verbose */
};

static void write_unquantized(struct report *report, const char *key, const struct footprint *footprint, uint32_t count)
{
    static const struct column COLUMNS[] = {
        COLUMN("node"), COLUMN("op"),           COLUMN("graph", COL_DATA), COLUMN("weight", 0, "tensor"),
        COLUMN("type"), NUMBER_COLUMN("bytes"),
    };
    const struct model *model = footprint->model;
    struct table table = TABLE_BEGIN(report, key, COLUMNS);
    for (uint32_t i = 0; i < count; i++) {
        struct heavy_node heavy = footprint->parameters.unquantized.items[i];
        const struct node *node = model_node(model, heavy.node);
        table_name(&table, model_name(model, node->name));
        table_name(&table, model_name(model, node->op));
        table_name(&table, model_name(model, model_graph(model, node->graph)->path));
        table_name(&table, value_name(model, heavy.weight));
        table_text(&table, TYPE_TEXT(&footprint->types->table, types_of(footprint->types, heavy.weight)));
        table_bytes(&table, heavy.bytes);
    }
    table_end(&table);
}

/* ---- Text ---- */

void size_write_parameters(struct report *report, const struct size_entry *entry)
{
    const struct parameters *parameters = &entry->footprint->parameters;
    if (parameters->count == 0)
        return;
    if (parameters->bits_each > 0)
        report_section(report, "Parameters: %s, at %.1f bits each", COUNT_TEXT(parameters->count),
                       parameters->bits_each);
    else
        report_section(report, "Parameters: %s", COUNT_TEXT(parameters->count));
    if (parameters->heavy_nodes == 0)
        return;
    uint32_t quantized = parameters_quantized_nodes(parameters);
    uint32_t listed = quantized ? size_listed(entry, parameters->unquantized.count) : 0;
    listed = listed < LISTED_UNQUANTIZED || report->verbose ? listed : LISTED_UNQUANTIZED;
    report_line(report, "Quantized: %s of %s heavy node%s (products and convolutions with weights).%s",
                COUNT_TEXT(quantized), COUNT_TEXT(parameters->heavy_nodes), plural(parameters->heavy_nodes),
                listed ? " The largest that are not:" : "");
    if (listed)
        write_unquantized(report, NULL, entry->footprint, listed);
}

static void write_parts(struct report *report, const struct memory_estimate *memory)
{
    static const struct column COLUMNS[] = {COLUMN("part"), NUMBER_COLUMN("bytes"), NUMBER_COLUMN("share"), COLUMN("")};
    int64_t total = memory->total_bytes;
    struct table table = TABLE_BEGIN(report, NULL, COLUMNS);
    size_add_part(&table, "weights", memory->weight_bytes, total);
    size_add_part(&table, "KV cache", memory->kv_cache_bytes, total);
    size_add_part(&table, "activations", memory->activation_bytes - memory->kv_cache_bytes, total);
    size_add_part(&table, "scratch", memory->scratch_bytes, total);
    table_end(&table);
}

void size_write_memory(struct report *report, const struct footprint *footprint)
{
    const struct memory_estimate *memory = &footprint->memory;
    if (memory->gap != GAP_NONE) {
        report_section(report, "Memory on %s: unknown", SHOWN(str_from(memory->target)));
        report_line(report, "There is no estimate: %s.", memory_gap_text(memory->gap));
        return;
    }
    report_section(report, "Memory on %s: about %s", SHOWN(str_from(memory->target)), BYTES_TEXT(memory->total_bytes));
    write_parts(report, memory);
    if (memory->peak_node != NO_INDEX) {
        const struct node *node = model_node(footprint->model, memory->peak_node);
        report_line(report, "The peak is at node %s (%s).", SHOWN(model_name(footprint->model, node->name)),
                    SHOWN(model_name(footprint->model, node->op)));
    } else if (memory->scratch_bytes) {
        report_line(
            report,
            "The peak is while the model loads and copies weights; the scratch includes what that takes beyond a run.");
    }
    if (memory->declared != NO_INDEX)
        report_line(report, "The shape of '%s' cannot be computed, so its declaration is taken on trust.",
                    SHOWN(value_name(footprint->model, memory->declared)));
    report_line(report, "This estimate leaves out " MEMORY_LEAVES_OUT ".");
    report_line(report, "`onnx-audit check` says whether the target can run the model at all.");
}

void size_write_fit(struct report *report, const struct fit *fit)
{
    const struct fit_goal *goal = fit->goal;
    sink_printf(&report->line, "Largest fit in %s: ", BYTES_TEXT(goal->budget_bytes));
    for (uint32_t i = 0; fit->size >= 0 && i < goal->over.dims.count; i++)
        sink_printf(&report->line, "%s = ", SHOWN(goal->over.dims.items[i].name));
    report_section(report, "%s", fit->size >= 0 || fit->unknown ? COUNT_TEXT(fit->size) : "none");
    if (fit->unknown)
        report_line(report, "There is no answer: %s.", fit->unknown);
    else if (fit->size < 0)
        report_line(report, "The figures above are for the least size at which the model runs.");
    else
        report_line(report, "The figures above are for that size.%s",
                    fit->next_cannot_run ? " The model cannot run at the larger ones tried, whatever the memory." : "");
}

/* ---- JSON ---- */

static json_t *json_of_words(const char *words)
{
    return words ? json_of_text(words) : json_null();
}

static void put_memory(struct json_stream *stream, const struct model *model, const struct memory_estimate *memory)
{
    stream_open_object(stream, "memory");
    stream_put(stream, "target", json_of_text(memory->target));
    stream_put_size(stream, "weight_bytes", memory->weight_bytes);
    stream_put_size(stream, "activation_bytes", memory->activation_bytes);
    stream_put_size(stream, "scratch_bytes", memory->scratch_bytes);
    stream_put_size(stream, "total_bytes", memory->total_bytes);
    stream_put_size(stream, "kv_cache_bytes", memory->kv_cache_bytes);
    size_put_node(stream, model, memory->peak_node);
    stream_put(stream, "trusted_shape",
               memory->declared == NO_INDEX ? json_null() : json_of_name(value_name(model, memory->declared)));
    stream_put_size(stream, "unsized", memory->unsized);
    stream_put(stream, "unknown", json_of_words(memory_gap_text(memory->gap)));
    stream_put(stream, "leaves_out", json_string(MEMORY_LEAVES_OUT));
    stream_close(stream);
}

static void put_fit(struct json_stream *stream, const struct fit *fit)
{
    stream_open_object(stream, "fit");
    stream_put_size(stream, "budget_bytes", fit->goal->budget_bytes);
    stream_open_array(stream, "dims");
    for (uint32_t i = 0; i < fit->goal->over.dims.count; i++)
        stream_put(stream, NULL, json_of_name(fit->goal->over.dims.items[i].name));
    stream_close(stream);
    stream_put_size(stream, "size", fit->size);
    stream_put(stream, "next_cannot_run", json_boolean(fit->next_cannot_run));
    stream_put(stream, "unknown", json_of_words(fit->unknown));
    stream_close(stream);
}

void size_put_deployment(struct report *report, const struct size_entry *entry)
{
    struct json_stream *stream = &report->json;
    const struct footprint *footprint = entry->footprint;
    const struct parameters *parameters = &footprint->parameters;
    stream_open_object(stream, "parameters");
    stream_put_size(stream, "count", parameters->count);
    stream_put(stream, "bits_each", parameters->bits_each > 0 ? json_real(parameters->bits_each) : json_null());
    stream_close(stream);
    stream_open_object(stream, "quantized");
    stream_put_size(stream, "nodes", parameters_quantized_nodes(parameters));
    stream_put_size(stream, "heavy_nodes", parameters->heavy_nodes);
    write_unquantized(report, "largest_unquantized", footprint, size_listed(entry, parameters->unquantized.count));
    stream_close(stream);
    if (footprint->has_memory)
        put_memory(stream, footprint->model, &footprint->memory);
    if (entry->fit)
        put_fit(stream, entry->fit);
}
