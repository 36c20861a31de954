#include "findings/finding.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/printable.h"

struct finding *findings_add(struct findings *findings, enum rule_id rule)
{
    struct finding finding = {.rule = rule, .severity = rule_info(rule)->severity, .problem = "", .figure = -1};
    if (VEC_PUSH(&findings->list, finding))
        return &findings->list.items[findings->list.count - 1];
    findings->failed = true;
    findings->discarded = finding;
    return &findings->discarded;
}

struct str findings_keep(struct findings *findings, struct str text)
{
    if (!text.data)
        return text;
    uint32_t id = intern(&findings->texts, text);
    findings->failed |= id == NO_INDEX;
    return id == NO_INDEX ? STR("") : findings->texts.keys.items[id];
}

const char *findings_take(struct findings *findings, struct sink *text)
{
    const char *kept = findings_keep(findings, sink_contents(text)).data;
    findings->failed |= text->failure != 0;
    sink_free(text);
    return kept;
}

const char *findings_vprintf(struct findings *findings, const char *format, va_list arguments)
{
    sink_clear(&findings->scratch);
    sink_vprintf(&findings->scratch, format, arguments);
    findings->failed |= findings->scratch.failure != 0;
    return findings_keep(findings, sink_contents(&findings->scratch)).data;
}

const char *findings_printf(struct findings *findings, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = findings_vprintf(findings, format, arguments);
    va_end(arguments);
    return text;
}

void findings_free(struct findings *findings)
{
    free(findings->list.items);
    interner_free(&findings->texts);
    sink_free(&findings->scratch);
    *findings = (struct findings){0};
}

bool finding_is_about_node(const struct finding *finding)
{
    return finding->noun && strcmp(finding->noun, "node") == 0;
}

struct str finding_subject(const struct finding *finding)
{
    if (!finding->noun)
        return (struct str){0};
    return finding_is_about_node(finding) ? finding->node : finding->tensor;
}

void finding_write_statement(struct sink *sink, const struct finding *finding)
{
    if (finding->noun) {
        if (finding_is_about_node(finding) && finding->op.size)
            sink_printf(sink, "%s ", SHOWN(finding->op));
        sink_printf(sink, "%s '%s' ", finding->noun, SHOWN(finding_subject(finding)));
        if (finding->graph.data && !str_is(finding->graph, "main"))
            sink_printf(sink, "in %s ", SHOWN(finding->graph));
    }
    sink_text(sink, finding->problem);
}

void finding_write_recipe(struct sink *sink, const struct finding *finding)
{
    if (finding->recipe)
        sink_printf(sink, " (onnx-audit explain %s)", recipe_info(finding->recipe)->id);
}

void finding_write_message(struct sink *sink, const struct finding *finding)
{
    finding_write_statement(sink, finding);
    if (finding->help)
        sink_printf(sink, "; %s", finding->help);
}

const char *fingerprint_text(uint64_t fingerprint, char space[17])
{
    (void)snprintf(space, 17, "%016" PRIx64, fingerprint);
    return space;
}
