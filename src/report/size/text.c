/* The report for people, as text or Markdown. */
#include <stdio.h>

#include "report/size/size.h"

enum {
    BAR_WIDTH = 24,
    LISTED_UNBOUND = 8,
    LISTED_CACHE = 2, /* a key and a value show the shape of the rest */
};

/* The two cells of a share: a percentage and a bar. */
static void add_share(struct table *table, int64_t part, int64_t whole)
{
    static const char EIGHTHS[][4] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    static const char FULL[] = "████████████████████████";
    _Static_assert(sizeof(FULL) == BAR_WIDTH * (sizeof(EIGHTHS[0]) - 1) + 1, "a block for each column");
    if (part < 0 || whole <= 0) {
        table_skip(table, 2);
        return;
    }
    double share = (double)part / (double)whole;
    int eighths = (int)(share * BAR_WIDTH * 8 + 0.5);
    table_printf(table, "%.1f%%", share * 100);
    table_printf(table, "%.*s%s", eighths / 8 * (int)(sizeof(EIGHTHS[0]) - 1), FULL, EIGHTHS[eighths % 8]);
}

/* "97.7 KiB (100,021 bytes)", or as bound_text if some terms are `unsized`. */
static const char *total_text(int64_t bytes, uint32_t unsized, char space[SIZE_TEXT_SIZE])
{
    if (unsized || bytes < 1024)
        return bound_text(bytes, unsized, space);
    (void)snprintf(space, SIZE_TEXT_SIZE, "%s (%s bytes)", BYTES_TEXT(bytes), COUNT_TEXT(bytes));
    return space;
}
#define TOTAL_TEXT(bytes, unsized) total_text(bytes, unsized, (char[SIZE_TEXT_SIZE]){0})

static void write_weights(struct report *report, const struct totals *totals)
{
    static const struct column COLUMNS[] = {
        COLUMN("dtype"),        NUMBER_COLUMN("tensors"), NUMBER_COLUMN("elements"),
        NUMBER_COLUMN("bytes"), NUMBER_COLUMN("share"),   COLUMN(""),
    };
    if (totals->all.tensors == 0) {
        report_section(report, "Weights: none");
        return;
    }
    report_section(report, "Weights: %s in %s tensor%s", TOTAL_TEXT(totals->all.bytes, 0),
                   COUNT_TEXT(totals->all.tensors), plural(totals->all.tensors));
    struct table table = TABLE_BEGIN(report, NULL, COLUMNS);
    for (uint32_t i = 0; i < totals->by_dtype.count; i++) {
        const struct dtype_tally *row = &totals->by_dtype.items[i];
        table_text(&table, DTYPE_TEXT(row->dtype));
        table_count(&table, row->tally.tensors);
        table_count(&table, row->tally.elements);
        table_bytes(&table, row->tally.bytes);
        add_share(&table, row->tally.bytes, totals->all.bytes);
    }
    table_end(&table);
}

static void write_largest(struct report *report, const struct size_entry *entry)
{
    const struct footprint *footprint = entry->footprint;
    uint32_t listed = size_listed(entry, footprint->largest.count);
    if (listed == 0)
        return;
    if (listed < footprint->largest.count)
        report_section(report, "Largest weights: %s of %s (--top sets how many)", COUNT_TEXT(listed),
                       COUNT_TEXT(footprint->largest.count));
    else
        report_section(report, "Largest weights");
    struct table table = size_begin_tensors(report, NULL, true);
    for (uint32_t i = 0; i < listed; i++) {
        size_add_tensor(&table, footprint, size_largest(footprint, i));
        add_share(&table, footprint->largest.items[i].bytes, footprint->weights.all.bytes);
    }
    table_end(&table);
}

void size_add_part(struct table *table, const char *words, int64_t bytes, int64_t whole)
{
    if (bytes == 0)
        return;
    table_text(table, words);
    table_bytes(table, bytes);
    add_share(table, bytes, whole);
}

static void write_disk(struct report *report, const struct footprint *footprint)
{
    static const struct column COLUMNS[] = {COLUMN("part"), NUMBER_COLUMN("bytes"), NUMBER_COLUMN("share"), COLUMN("")};
    const struct model *model = footprint->model;
    const struct external_use *external = &footprint->external;
    int64_t whole = size_add(model->file_bytes, external->bytes);
    if (external->files)
        report_section(report, "On disk: %s, of which %s in %s external file%s", TOTAL_TEXT(whole, 0),
                       BYTES_TEXT(external->bytes), COUNT_TEXT(external->files), plural(external->files));
    else
        report_section(report, "On disk: %s", TOTAL_TEXT(whole, 0));
    struct table table = TABLE_BEGIN(report, NULL, COLUMNS);
    size_add_part(&table, "external weight data", external->used_bytes, whole);
    size_add_part(&table, "external, used by no weight", external->unused_bytes, whole);
    for (int part = 0; part < PART_COUNT; part++)
        size_add_part(&table, FILE_PART_LABELS[part].words, model->file_parts[part], whole);
    table_end(&table);
    if (external->shared_bytes)
        report_line(report, "Several weights share %s of the external data.", BYTES_TEXT(external->shared_bytes));
}

static void add_cache(struct table *table, struct interface_total cache)
{
    table_printf(table, "KV cache, %s tensor%s", COUNT_TEXT(cache.tensors), plural(cache.tensors));
    table_skip(table, 2);
    table_text(table, BOUND_TEXT(cache.bytes, cache.unsized));
}

static void write_side(struct report *report, const char *title, const struct footprint *footprint,
                       const struct interface_side *side)
{
    if (side->all.tensors == 0)
        return;
    report_section(report, "%s: %s", title, TOTAL_TEXT(side->all.bytes, side->all.unsized));
    struct table table = size_begin_tensors(report, NULL, false);
    uint32_t cache_rows = 0;
    for (uint32_t i = 0; i < side->values.count; i++) {
        uint32_t value = side->values.items[i];
        if (report->verbose || !is_kv_cache_name(value_name(footprint->model, value)) || ++cache_rows <= LISTED_CACHE)
            size_add_tensor(&table, footprint, value);
    }
    if (side->kv_cache.tensors)
        add_cache(&table, side->kv_cache);
    table_end(&table);
    if (cache_rows > LISTED_CACHE)
        report_line(report, "--verbose lists the other %s tensors of the KV cache.",
                    COUNT_TEXT(cache_rows - LISTED_CACHE));
}

static void write_unbound_dim(struct sink *line, const struct model *model, struct unbound_dim dim)
{
    if (dim.name)
        sink_printf(line, "%s", SHOWN(model_name(model, dim.name)));
    else if (dim.axis < 0)
        sink_printf(line, "the shape of %s", SHOWN(value_name(model, dim.input)));
    else
        sink_printf(line, "axis %d of %s", dim.axis, SHOWN(value_name(model, dim.input)));
}

static void write_unbound(struct report *report, const struct footprint *footprint)
{
    uint32_t count = 0;
    const struct unbound_dim *dims = shapes_unbound(footprint->shapes, &count);
    if (count == 0)
        return;
    uint32_t listed = report->verbose || count < LISTED_UNBOUND ? count : LISTED_UNBOUND;
    for (uint32_t i = 0; i < listed; i++) {
        sink_text(&report->line, i ? ", " : "Still unbound: ");
        write_unbound_dim(&report->line, footprint->model, dims[i]);
    }
    if (listed < count)
        sink_printf(&report->line, " and %s more", COUNT_TEXT(count - listed));
    report_line(report, ". Give sizes with %s.", dims[count - 1].name ? "--dim NAME=N" : "--shape INPUT=1x3x224x224");
}

static void write_peak(struct report *report, const struct size_entry *entry)
{
    const struct footprint *footprint = entry->footprint;
    const struct activations *activations = &footprint->activations;
    const struct node *node = model_node(footprint->model, activations->peak_node);
    report_line(report, "At node %s (%s), with %s value%s alive.", SHOWN(model_name(footprint->model, node->name)),
                SHOWN(model_name(footprint->model, node->op)), COUNT_TEXT(activations->at_peak.count),
                plural(activations->at_peak.count));
    /* While inputs are unbound, the values that have a size are mostly scraps of shape arithmetic. */
    uint32_t unbound = 0;
    shapes_unbound(footprint->shapes, &unbound);
    uint32_t listed = unbound && !report->verbose ? 0 : size_listed(entry, activations->at_peak.count);
    if (listed == 0)
        return;
    struct table table = size_begin_tensors(report, NULL, false);
    for (uint32_t i = 0; i < listed; i++)
        size_add_tensor(&table, footprint, activations->at_peak.items[i]);
    table_end(&table);
}

static void write_activations(struct report *report, const struct size_entry *entry)
{
    const struct activations *activations = &entry->footprint->activations;
    report_section(report, "Peak activations: %s", TOTAL_TEXT(activations->peak_bytes, activations->unsized));
    if (activations->peak_node != NO_INDEX && activations->peak_bytes != 0)
        write_peak(report, entry);
    if (activations->unsized)
        report_line(report, "The size of %s value%s is unknown, so there is only a lower bound.",
                    COUNT_TEXT(activations->unsized), plural(activations->unsized));
    else if (!entry->footprint->has_memory)
        report_line(report, "This is a floor: a runtime may need several times as much. --target estimates it.");
    write_unbound(report, entry->footprint);
}

static void write_converted(struct report *report, const struct projection *projection)
{
    struct tensor_tally before = projection->by_fate[FATE_CONVERTED];
    sink_printf(&report->line, "Converted: %s weight%s", COUNT_TEXT(before.tensors), plural(before.tensors));
    const struct op_info *ops[QUANTIZABLE_MAX];
    for (int i = 0, count = quantizable_list(projection->goal.ops, ops); i < count; i++)
        sink_printf(&report->line, "%s%s", i ? "/" : " of ", ops[i]->names);
    if (before.tensors)
        sink_printf(&report->line, ", from %s to %s", BYTES_TEXT(before.bytes),
                    BYTES_TEXT(projection->converted.bytes));
    if (projection->scales.tensors)
        sink_printf(&report->line, ", plus %s of scales", BYTES_TEXT(projection->scales.bytes));
    if (projection->zero_points.tensors)
        sink_printf(&report->line, " and %s of zero points", BYTES_TEXT(projection->zero_points.bytes));
    report_line(report, ".");
}

static void write_projection(struct report *report, const struct footprint *footprint)
{
    static const struct column COLUMNS[] = {COLUMN("dtype"), NUMBER_COLUMN("before"), NUMBER_COLUMN("after")};
    const struct projection *projection = &footprint->projection;
    int64_t before = footprint->weights.all.bytes;
    int64_t after = projection->after.all.bytes;
    if (before > 0 && after >= 0)
        report_section(report, "Weights as %s: %s, %.1f%% of their present size", GOAL_TEXT(&projection->goal),
                       TOTAL_TEXT(after, 0), (double)after / (double)before * 100);
    else
        report_section(report, "Weights as %s: %s", GOAL_TEXT(&projection->goal), TOTAL_TEXT(after, 0));
    struct table table = TABLE_BEGIN(report, NULL, COLUMNS);
    size_add_changes(&table, &footprint->weights, &projection->after);
    table_end(&table);
    write_converted(report, projection);
    for (int fate = FATE_CONVERTED + 1; fate < WEIGHT_FATE_COUNT; fate++) {
        struct tensor_tally tally = projection->by_fate[fate];
        if (tally.tensors)
            report_line(report, "Left alone: %s weight%s, %s: %s.", COUNT_TEXT(tally.tensors), plural(tally.tensors),
                        BYTES_TEXT(tally.bytes), FATE_LABELS[fate].words);
    }
}

void size_write_text(struct report *report, const struct size_entry *entry)
{
    const struct footprint *footprint = entry->footprint;
    report_heading(report, "%s", entry->path);
    /* A terminal has the warnings from standard error; Markdown is read elsewhere. */
    for (uint32_t i = 0; report->format == FORMAT_MARKDOWN && i < footprint->warnings.count; i++)
        report_line(report, "Warning: %s.", footprint->warnings.items[i]);
    write_weights(report, &footprint->weights);
    size_write_parameters(report, entry);
    write_largest(report, entry);
    size_write_duplicates(report, entry);
    write_disk(report, footprint);
    write_side(report, "Inputs", footprint, &footprint->inputs);
    write_side(report, "Outputs", footprint, &footprint->outputs);
    write_activations(report, entry);
    if (footprint->has_memory)
        size_write_memory(report, footprint);
    if (entry->fit)
        size_write_fit(report, entry->fit);
    if (footprint->is_projected)
        write_projection(report, footprint);
}
