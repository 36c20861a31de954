/* A model's whole diff in the few words of one row. */
#include <inttypes.h>

#include "report/diff/folders.h"

enum {
    NAMED_DTYPES = 6,
    NAMED_OPSETS = 3
};

/* Starts the next item of a list. */
static struct sink *next(struct sink *sink)
{
    sink_text(sink, sink->size ? ", " : "");
    return sink;
}

static void add_count(struct sink *sink, int64_t count, const char *noun, const char *rest)
{
    if (count)
        sink_printf(next(sink), "%s %s%s%s", COUNT_TEXT(count), noun, plural(count), rest);
}

static bool has_both(const struct folder_entry *entry)
{
    return entry->outcome.paths[OLD] && entry->outcome.paths[NEW];
}

static void write_size(struct sink *sink, const struct diff *diff)
{
    int64_t old = diff->weights[OLD].all.bytes;
    int64_t new = diff->weights[NEW].all.bytes;
    sink_text(sink, BYTES_TEXT(old));
    if (old != new)
        sink_printf(sink, " -> %s", BYTES_TEXT(new));
    if (old != new &&old > 0 && new >= 0)
        sink_printf(sink, " (%+.1f%%)", 100 * (double)(new - old) / (double)old);
}

static void write_ports(struct sink *sink, const struct model *model)
{
    int64_t inputs = 0;
    int64_t outputs = 0;
    for (uint32_t value = 0; value < model->values.count; value++) {
        inputs += (model_value(model, value)->roles & ROLE_INPUT) != 0;
        outputs += (model_value(model, value)->roles & ROLE_OUTPUT) != 0;
    }
    add_count(sink, inputs, "input", "");
    add_count(sink, outputs, "output", "");
}

static void write_interface(struct sink *sink, const struct diff *diff)
{
    int64_t counts[CHANGE_CONTENTS + 1][2] = {0};
    for (uint32_t i = 0; i < diff->changes.count; i++) {
        const struct change *change = &diff->changes.items[i];
        counts[change->kind][!(change->roles & ROLE_INPUT)] += change_breaks_interface(change);
    }
    for (enum change_kind kind = 0; kind < COUNT_OF(counts); kind++) {
        add_count(sink, counts[kind][0], "input", counts[kind][1] ? " and " : "");
        if (counts[kind][0] && counts[kind][1])
            sink_printf(sink, "%s output%s", COUNT_TEXT(counts[kind][1]), plural(counts[kind][1]));
        else
            add_count(sink, counts[kind][1], "output", "");
        if (counts[kind][0] + counts[kind][1])
            sink_printf(sink, " %s", change_kind_name(kind));
    }
    sink_text(sink, sink->size ? "" : "same");
}

/* Which of one model's weight dtypes are named, by the bytes that each has in it and in the other. */
enum dtype_choice {
    EVERY_DTYPE,
    MOSTLY_OWN, /* the other has less than half as much */
    ONLY_OWN
};

static bool is_chosen(const struct dtype_tally *own, const struct totals *other, enum dtype_choice choice)
{
    struct tensor_tally others = totals_of_dtype(other, own->dtype);
    return choice == EVERY_DTYPE || others.tensors == 0 ||
           (choice == MOSTLY_OWN && others.bytes < own->tally.bytes / 2);
}

static uint32_t count_dtypes(const struct totals *own, const struct totals *other, enum dtype_choice choice)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < own->by_dtype.count; i++)
        count += is_chosen(&own->by_dtype.items[i], other, choice);
    return count;
}

static void write_dtype_list(struct sink *sink, const struct totals *own, const struct totals *other,
                             enum dtype_choice choice)
{
    uint32_t named = 0;
    for (uint32_t i = 0; i < own->by_dtype.count && named <= NAMED_DTYPES; i++) {
        if (!is_chosen(&own->by_dtype.items[i], other, choice))
            continue;
        sink_text(sink, named ? ", " : "");
        sink_text(sink, named++ < NAMED_DTYPES ? DTYPE_TEXT(own->by_dtype.items[i].dtype) : "...");
    }
    sink_text(sink, named ? "" : "none");
}

/* A conversion is "float32 -> int8", without the int64 shapes and the float32 scales that it leaves. */
static void write_dtypes(struct sink *sink, const struct diff *diff)
{
    const struct totals *old = &diff->weights[OLD];
    const struct totals *new = &diff->weights[NEW];
    bool is_conversion = count_dtypes(old, new, MOSTLY_OWN) && count_dtypes(new, old, MOSTLY_OWN);
    enum dtype_choice choice = is_conversion ? MOSTLY_OWN : EVERY_DTYPE;
    write_dtype_list(sink, old, new, choice);
    if (is_conversion || count_dtypes(old, new, ONLY_OWN) || count_dtypes(new, old, ONLY_OWN)) {
        sink_text(sink, " -> ");
        write_dtype_list(sink, new, old, choice);
    }
    uint32_t named = 0;
    for (uint32_t i = 0; i < diff->new_dtypes.count && named < NAMED_DTYPES; i++) {
        if (totals_of_dtype(new, diff->new_dtypes.items[i]).tensors == 0)
            sink_printf(sink, "%s%s", named++ ? ", " : "; new in the graph: ", DTYPE_TEXT(diff->new_dtypes.items[i]));
    }
}

static void add_version(struct sink *sink, const struct change *change)
{
    sink_text(next(sink), change->kind == CHANGE_OPSET ? SHOWN(change->domain) : "IR");
    if (change->numbers[OLD] >= 0 && change->numbers[NEW] >= 0)
        sink_printf(sink, " %" PRId64 " -> %" PRId64, change->numbers[OLD], change->numbers[NEW]);
    else
        sink_text(sink, change->numbers[OLD] < 0 ? " added" : " removed");
}

static void write_notes(struct sink *sink, const struct folder_entry *entry)
{
    const struct diff *diff = entry->outcome.diff;
    int64_t weights[CHANGE_CONTENTS + 1] = {0};
    int64_t versions = 0;
    int64_t renames = 0;
    int64_t damaged = 0;
    for (uint32_t i = 0; i < diff->changes.count; i++) {
        const struct change *change = &diff->changes.items[i];
        weights[change->kind] += change->roles == ROLE_WEIGHT;
        renames += change->only_renames;
        if (change->kind <= CHANGE_OPSET && versions++ < NAMED_OPSETS)
            add_version(sink, change);
    }
    add_count(sink, versions > NAMED_OPSETS ? versions - NAMED_OPSETS : 0, "more opset", "");
    add_count(sink, renames, "shape", " with renamed dimensions");
    for (enum change_kind kind = 0; kind < COUNT_OF(weights); kind++) {
        add_count(sink, weights[kind], "weight", " ");
        if (weights[kind])
            sink_text(sink, kind == CHANGE_CONTENTS ? "with other values" : change_kind_name(kind));
    }
    for (uint32_t i = 0; i < diff->converted.count; i++)
        damaged += diff->converted.items[i].drift.damaged > 0;
    add_count(sink, damaged, "weight", " damaged");
    add_count(sink, diff->uncompared.count, "weight", " not compared");
    if (entry->fate == MODEL_CHANGED && diff->changes.count == 0)
        sink_text(next(sink), entry->outcome.has_contents ? "the file differs in nodes, metadata or storage"
                                                          : "the file differs in nodes, metadata, storage or values");
    if (entry->trouble && diff->uncompared.count == 0)
        sink_text(next(sink), entry->trouble);
}

static void write_errors(struct sink *sink, const struct diff_outcome *outcome)
{
    const char *const *errors = outcome->errors;
    bool are_alike = errors[OLD] && errors[NEW] && strcmp(errors[OLD], errors[NEW]) == 0;
    for (int side = are_alike; side < SIDE_COUNT; side++) {
        const char *which = side == OLD ? "old" : "new";
        if (errors[side])
            sink_printf(sink, "%s%s: %s", sink->size ? "; " : "", are_alike ? "both" : which, errors[side]);
    }
}

void folder_cell_write(struct sink *sink, const struct folder_entry *entry, enum folder_cell cell)
{
    const struct diff *diff = entry->outcome.diff;
    if (cell == CELL_MODEL) {
        sink_text(sink, SHOWN(str_from(entry->path)));
    } else if (cell == CELL_CHANGE) {
        sink_text(sink, model_fate_name(entry->fate));
        sink_text(sink, entry->outcome.failures ? "; " : "");
        diff_write_failures(sink, entry->outcome.failures);
    } else if (cell == CELL_NOTES) {
        write_errors(sink, &entry->outcome);
        if (diff)
            write_notes(sink, entry);
    } else if (diff && cell == CELL_SIZE) {
        write_size(sink, diff);
    } else if (diff && cell == CELL_DTYPES) {
        write_dtypes(sink, diff);
    } else if (diff && has_both(entry)) {
        write_interface(sink, diff);
    } else if (diff) {
        write_ports(sink, diff_model(diff, NEW));
    }
}
