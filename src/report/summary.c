#include "report/summary.h"

#include "base/path.h"

void tally_write(struct sink *sink, const struct tally *tally)
{
    for (enum severity severity = SEVERITY_ERROR; severity > SEVERITY_OFF; severity--) {
        int64_t count = tally->by_severity[severity];
        if (count > 0 || severity != SEVERITY_NOTE)
            sink_printf(sink, "%s%s %s%s", severity == SEVERITY_ERROR ? "" : ", ", COUNT_TEXT(count),
                        severity_name(severity), plural(count));
    }
    if (tally->waived > 0)
        sink_printf(sink, ", %s waived", COUNT_TEXT(tally->waived));
    if (tally->baselined > 0)
        sink_printf(sink, ", %s in the baseline", COUNT_TEXT(tally->baselined));
}

const char *run_finding_path(struct arena *arena, const struct run_summary *summary, const struct finding *finding)
{
    if (!finding->file)
        return ".";
    return path_relative(arena, summary->repository ? summary->repository : summary->working_folder,
                         path_absolute(arena, summary->working_folder, finding->file));
}
