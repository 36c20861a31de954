/* The weights that a model stores twice, largest first. */
#include "report/size/size.h"

static void write_copies(struct report *report, const char *key, const struct size_entry *entry)
{
    static const struct column COLUMNS[] = {COLUMN("copy", 0, "name"), COLUMN("graph", COL_DATA),
                                            NUMBER_COLUMN("bytes"), COLUMN("original", 0, "duplicate_of"),
                                            COLUMN("", 0, "transposed")};
    const struct footprint *footprint = entry->footprint;
    const struct model *model = footprint->model;
    struct table table = TABLE_BEGIN(report, key, COLUMNS);
    uint32_t left = size_listed(entry, footprint->duplicates.count);
    for (uint32_t i = 0; left > 0; i++) {
        struct sized_row sized = footprint->largest.items[i];
        struct duplicate duplicate = footprint->duplicates.by_weight[sized.row];
        if (duplicate.original == NO_INDEX)
            continue;
        uint32_t value = model->weights.items[sized.row].value;
        table_name(&table, value_name(model, value));
        table_name(&table, value_graph_path(model, value));
        table_bytes(&table, sized.bytes);
        table_name(&table, value_name(model, duplicate.original));
        if (key)
            table_json(&table, json_boolean(duplicate.is_transposed));
        else
            table_text(&table, duplicate.is_transposed ? "transposed" : "");
        left--;
    }
    table_end(&table);
}

void size_write_duplicates(struct report *report, const struct size_entry *entry)
{
    const struct duplicates *duplicates = &entry->footprint->duplicates;
    if (duplicates->count)
        report_section(report, "Stored twice: %s to save, in %s weight%s", BYTES_TEXT(duplicates->bytes),
                       COUNT_TEXT(duplicates->count), plural(duplicates->count));
    else if (duplicates->by_weight)
        report_section(report, "Stored twice: none%s", duplicates->unread ? " of the weights that could be read" : "");
    if (size_listed(entry, duplicates->count))
        write_copies(report, NULL, entry);
}

void size_put_duplicates(struct report *report, const struct size_entry *entry)
{
    const struct duplicates *duplicates = &entry->footprint->duplicates;
    if (!duplicates->by_weight)
        return;
    stream_open_object(&report->json, "duplicates");
    stream_put_size(&report->json, "tensors", duplicates->count);
    stream_put_size(&report->json, "bytes", duplicates->bytes);
    stream_put_size(&report->json, "unread", duplicates->unread);
    write_copies(report, "largest", entry);
    stream_close(&report->json);
}
