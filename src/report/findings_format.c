#include "report/findings_format.h"

const struct findings_format *findings_format(enum format format)
{
    static const struct findings_format *const FORMATS[FORMAT_COUNT] = {
        [FORMAT_TEXT] = &TEXT_FINDINGS,
        [FORMAT_JSON] = &JSON_FINDINGS,
    };
    return FORMATS[format];
}
