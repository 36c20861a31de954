/* Workflow commands, which a GitHub runner turns into annotations. */
#include "report/digest.h"
#include "report/findings_format.h"

enum {
    GITHUB_MAX_PER_LEVEL = 10 /* in one step */
};

static void begin(struct report *report)
{
    digest_begin(report, (struct digest_limits){.total = 3 * GITHUB_MAX_PER_LEVEL,
                                                .per_severity = GITHUB_MAX_PER_LEVEL,
                                                .always_group = true});
}

static void write_escaped(struct sink *sink, const char *text, const char *special)
{
    for (const char *c = text; *c; c++) {
        if (strchr(special, *c))
            sink_printf(sink, "%%%02X", (unsigned char)*c);
        else
            sink_char(sink, *c);
    }
}

/* The log shows the message alone, so it repeats the path. */
static void write_annotation(struct sink *sink, const struct notice *notice)
{
    char path[NOTICE_MAX_BYTES];
    printable_short(str_from(notice->path), path, sizeof path);
    sink_printf(sink, "::%s file=", notice->severity == SEVERITY_NOTE ? "notice" : severity_name(notice->severity));
    write_escaped(sink, path, "%:,");
    sink_printf(sink, ",line=%d,title=%s::", notice->line ? notice->line : 1, rule_info(notice->rule)->id);
    write_escaped(sink, path, "%");
    sink_text(sink, ": ");
    write_escaped(sink, notice->message, "%");
    sink_char(sink, '\n');
}

/* What was left out is said in a notice, for which the last of the notes may have to make room. */
static uint32_t make_room_for_remark(struct digest *digest)
{
    uint32_t count = digest->notices.count;
    if (digest->left_out == 0 || count < GITHUB_MAX_PER_LEVEL ||
        digest->notices.items[count - GITHUB_MAX_PER_LEVEL].severity != SEVERITY_NOTE)
        return count;
    digest->left_out += digest->notices.items[count - 1].findings;
    return count - 1;
}

static void end(struct report *report, const struct run_summary *summary)
{
    struct digest *digest = digest_end(report, summary);
    if (!digest)
        return;
    uint32_t count = make_room_for_remark(digest);
    digest_restore_order(digest, count);
    for (uint32_t i = 0; i < count; i++)
        write_annotation(report->sink, &digest->notices.items[i]);
    if (digest->left_out > 0)
        sink_printf(report->sink, "::notice title=onnx-audit::%s\n",
                    left_out_text(report, digest->left_out, "GitHub's limit on annotations"));
    digest_free(digest);
}

const struct findings_format GITHUB_FINDINGS = {begin, digest_verdict, end};
