#include "audit/triage.h"

#include "audit/baseline/baseline.h"
#include "audit/fingerprint.h"
#include "audit/waivers/waivers.h"
#include "base/file.h"
#include "base/path.h"

struct triage {
    bool ignored[RULE_COUNT];
    struct run_coverage coverage;
    struct fingerprints fingerprints;
    struct waivers waivers;

    /* `folder` is NULL in each that the run does not use. */
    struct baseline given;    /* --baseline */
    struct baseline replaced; /* what --write-baseline's file holds now */
    struct baseline next;     /* what it will hold */
    struct arena arena;
};

static const char *folder_of(struct triage *triage, const char *path, bool is_stream)
{
    const char *base = triage->waivers.working_folder;
    return is_stream ? base : path_folder(&triage->arena, path_absolute(&triage->arena, base, path));
}

static bool read_baseline(struct triage *triage, const char *path, bool is_stream, struct baseline *baseline,
                          oxa_error *error)
{
    struct arena arena = {0};
    struct str bytes = {0};
    baseline->folder = folder_of(triage, path, is_stream);
    bool ok =
        file_read_all(&arena, path, BASELINE_MAX_BYTES, &bytes, error) && baseline_parse(baseline, bytes, path, error);
    arena_free(&arena);
    return ok;
}

static bool prepare_new_baseline(struct triage *triage, const char *path, bool is_stream, oxa_error *error)
{
    struct os_status status;
    triage->next.folder = folder_of(triage, path, is_stream);
    if (is_stream || !os_status(path, &status) || status.kind != OS_REGULAR || status.size == 0 ||
        read_baseline(triage, path, false, &triage->replaced, error))
        return true;
    oxa_error cause = *error;
    return cause.status != OXA_NO_MEMORY &&
           error_set(error, cause.status, "%s; it is left as it is: delete it to start a new baseline", cause.message);
}

struct triage *triage_new(const struct triage_options *options, int32_t today, const char *working_folder,
                          oxa_error *error)
{
    struct triage *triage = calloc(1, sizeof *triage);
    if (!triage) {
        (void)error_no_memory(error);
        return NULL;
    }
    if (options->ignored)
        memcpy(triage->ignored, options->ignored, sizeof triage->ignored);
    const char *folder = arena_copy(&triage->arena, str_from(working_folder)).data;
    triage->fingerprints.working_folder = folder;
    triage->waivers = (struct waivers){.today = today, .working_folder = folder, .ignored = triage->ignored};

    if ((!options->baseline ||
         read_baseline(triage, options->baseline, options->baseline_is_stream, &triage->given, error)) &&
        (!options->new_baseline ||
         prepare_new_baseline(triage, options->new_baseline, options->new_baseline_is_stream, error)) &&
        (!triage->arena.failed || error_no_memory(error)))
        return triage;
    triage_free(triage);
    return NULL;
}

void triage_free(struct triage *triage)
{
    if (!triage)
        return;
    run_coverage_free(&triage->coverage);
    fingerprints_free(&triage->fingerprints);
    waivers_free(&triage->waivers);
    baseline_free(&triage->given);
    baseline_free(&triage->replaced);
    baseline_free(&triage->next);
    arena_free(&triage->arena);
    free(triage);
}

static bool check_memory(const struct triage *triage, bool ok, oxa_error *error)
{
    return (ok && !triage->coverage.failed && !triage->given.failed && !triage->replaced.failed &&
            !triage->next.failed) ||
           error_no_memory(error);
}

bool triage_apply(struct triage *triage, struct verdict *verdict, oxa_error *error)
{
    bool readable = verdict->status != VERDICT_UNREADABLE;
    run_coverage_add_model(&triage->coverage, verdict->paths.absolute, readable);
    bool ok = fingerprint_verdict(&triage->fingerprints, verdict) && waivers_apply(&triage->waivers, verdict);
    if (ok && readable && triage->given.folder)
        baseline_match(&triage->given, verdict, !triage->next.folder);
    if (ok && readable && triage->replaced.folder)
        baseline_match(&triage->replaced, verdict, false);
    if (ok && readable && triage->next.folder)
        baseline_accept(&triage->next, verdict);
    return check_memory(triage, ok && !verdict->findings.failed, error);
}

bool triage_cover_folder(struct triage *triage, const char *folder, oxa_error *error)
{
    run_coverage_add_folder(&triage->coverage, folder);
    return check_memory(triage, true, error);
}

void triage_skip_link(struct triage *triage, const char *link)
{
    run_coverage_add_model(&triage->coverage, link, false);
}

void triage_exclude(struct triage *triage, const char *path)
{
    run_coverage_exclude(&triage->coverage, path);
}

bool triage_finish(struct triage *triage, struct run_summary *summary, oxa_error *error)
{
    summary->mended =
        baseline_count_fixed(triage->given.folder ? &triage->given : &triage->replaced, &triage->coverage);
    return check_memory(triage,
                        waivers_report(&triage->waivers, &triage->coverage, &summary->findings) &&
                            fingerprint_run_findings(&triage->fingerprints, &summary->findings),
                        error);
}

bool triage_write_baseline(struct triage *triage, struct sink *sink, int64_t *out_entries, oxa_error *error)
{
    baseline_carry_over(triage->replaced.folder ? &triage->replaced : &triage->given, &triage->coverage, &triage->next);
    baseline_write(&triage->next, sink);
    *out_entries = 0;
    for (uint32_t i = 0; i < triage->next.entries.count; i++)
        *out_entries += triage->next.entries.items[i].count;
    return check_memory(triage, true, error);
}
