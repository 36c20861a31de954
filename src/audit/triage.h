/* Fingerprints, waivers and the baseline, over one run. For one thread, which brings verdicts in output order. */
#pragma once

#include "audit/verdict.h"

struct triage_options {
    const char *baseline;     /* a file to read, or NULL */
    const char *new_baseline; /* where the caller will store triage_write_baseline's output, or NULL */
    bool baseline_is_stream, new_baseline_is_stream; /* then its paths start from the working folder */
    const bool *ignored;                             /* by rule_id: turned off for this run; may be NULL */
};

struct triage;

/* NULL on failure, such as a faulty baseline. `today` is YYYYMMDD, and `working_folder` is absolute. */
struct triage *triage_new(const struct triage_options *options, int32_t today, const char *working_folder,
                          oxa_error *error);
void triage_free(struct triage *triage);

/* Gives each finding its fingerprint, and marks those that a waiver or the baseline suppresses. With `new_baseline`,
 * every finding goes into that, and so is suppressed. The verdict's policy must live until triage_finish. */
bool triage_apply(struct triage *triage, struct verdict *verdict, oxa_error *error);

/* Notes that every model below this absolute folder is part of the run, so that its waivers can be judged. */
bool triage_cover_folder(struct triage *triage, const char *folder, oxa_error *error);

/* Notes that models may lie behind this absolute path, which could not be followed. */
void triage_skip_link(struct triage *triage, const char *link);

/* Notes that the model or folder at this absolute path was left out. */
void triage_exclude(struct triage *triage, const char *path);

/* Adds unused and expired waivers to the summary's findings, and sets `mended`. */
bool triage_finish(struct triage *triage, struct run_summary *summary, oxa_error *error);

/* This run's findings, and whatever the file held on models, targets, rules and tensors that the run did not judge. */
bool triage_write_baseline(struct triage *triage, struct sink *sink, int64_t *out_entries, oxa_error *error);
