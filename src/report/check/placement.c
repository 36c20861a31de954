/* How much of a model reaches the device, in words. */
#include "report/check/writer.h"

enum {
    SHOWN_CAUSES = 4
};

void placement_write_summary(struct sink *sink, const struct placement *placement)
{
    if (!placement->is_counted) {
        sink_text(sink, "The nodes on the device were not counted: calls of functions multiply too much.");
        return;
    }
    sink_printf(sink, "%s of %s node%s reach%s the device", COUNT_TEXT(placement->on_device),
                COUNT_TEXT(placement->nodes), plural(placement->nodes), placement->nodes == 1 ? "es" : "");
    if (placement->partitions)
        sink_printf(sink, ", in %s partition%s", COUNT_TEXT(placement->partitions), plural(placement->partitions));
    if (placement->folded)
        sink_printf(sink, "; that counts %s node%s folded into weights", COUNT_TEXT(placement->folded),
                    plural(placement->folded));
    if (placement->unknown)
        sink_printf(sink, "; %s more may", COUNT_TEXT(placement->unknown));
    sink_char(sink, '.');
}

void placement_write_causes(struct sink *sink, const struct placement *placement, bool all)
{
    uint32_t count = placement->causes.count;
    uint32_t shown = all || count <= SHOWN_CAUSES ? count : SHOWN_CAUSES;
    for (uint32_t i = 0; i < shown; i++) {
        const struct placement_cause *cause = &placement->causes.items[i];
        const char *lead = placement->partitions > 1 ? "Split most by " : "Kept off it by ";
        sink_text(sink, i ? ", " : lead);
        if (cause->kind == CAUSE_DYNAMIC_SHAPE)
            sink_printf(sink, "the dynamic shape of '%s'", SHOWN(cause->name));
        else
            sink_printf(sink, "%s%s", cause->kind == CAUSE_SUBGRAPH ? "the subgraphs of " : "", SHOWN(cause->name));
        sink_printf(sink, " (%s node%s)", COUNT_TEXT(cause->nodes), plural(cause->nodes));
    }
    if (shown < count)
        sink_printf(sink, " and %s more cause%s", COUNT_TEXT(count - shown), plural(count - shown));
    sink_text(sink, count ? "." : "");
}
