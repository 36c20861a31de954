#include "report/values/values.h"
#include "command/steps.h"

bool values_read_dtype(const struct options *options, oxa_dtype *out_as, oxa_error *error)
{
    *out_as = OXA_UNDEFINED;
    if (options->as && strchr(options->as, ':'))
        return bad_option(error, "--as: `values` judges a plain cast, which has no block size; `size --as` takes one");
    if (options->as && !dtype_parse(str_from(options->as), out_as, error))
        return blame_flag(error, "--as");
    if (*out_as == OXA_STRING || *out_as == OXA_BOOL)
        return bad_option(error, "--as: no dtype narrows to %s; give an integer, float or complex dtype",
                          DTYPE_TEXT(*out_as));
    return true;
}

bool values_report(struct model_job *job, oxa_dtype as)
{
    struct narrowing narrowing;
    if (!narrowing_study(job->analysis, as, &narrowing, job->error))
        return false;
    bool shows_duplicates = false;
    FOR_REPORTS (report, job)
        shows_duplicates |= values_shows_duplicates(report, as);
    if (shows_duplicates && !narrowing_find_duplicates(job->analysis, &narrowing, job->error)) {
        narrowing_free(&narrowing);
        return false;
    }
    FOR_REPORTS (report, job)
        values_write(report, job->path, &narrowing, job->options->top);
    job->exit_code = narrowing.outcomes[OUTCOME_OVERFLOW] ? EXIT_FINDINGS : EXIT_CLEAN;
    if (narrowing.unread) {
        job->exit_code = EXIT_TROUBLE;
        error_format(job->error, OXA_IO_ERROR, "%s weight%s could not be read", COUNT_TEXT(narrowing.unread),
                     plural(narrowing.unread));
    }
    narrowing_free(&narrowing);
    return true;
}
