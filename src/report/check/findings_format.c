#include "report/check/findings_format.h"

const struct findings_format *findings_format(enum format format)
{
    static const struct findings_format *const FORMATS[FORMAT_COUNT] = {
        [FORMAT_TEXT] = &TEXT_FINDINGS,         [FORMAT_JSON] = &JSON_FINDINGS,     [FORMAT_SARIF] = &SARIF_FINDINGS,
        [FORMAT_GITHUB] = &GITHUB_FINDINGS,     [FORMAT_GITLAB] = &GITLAB_FINDINGS, [FORMAT_JUNIT] = &JUNIT_FINDINGS,
        [FORMAT_MARKDOWN] = &MARKDOWN_FINDINGS,
    };
    return FORMATS[format];
}
