/* The driver of every command. It finds the models and their policies, opens the reports, takes each model through the
 * command's steps, and commits the reports. Standard output and each --output file are one report each. */
#pragma once

#include <stdatomic.h>

#include "cli/io/output_file.h"
#include "cli/io/terminal.h"
#include "cli/run/discover.h"
#include "command/steps.h"

struct run_model {
    struct model_paths paths;
    const struct policy_set *policy_set; /* if the command `needs_policies`; and likewise: */
    struct policy *const *policies;      /* its items */
};

/* A model on its way through the steps. The driver frees `model` and `analysis`. */
struct run_entry {
    const struct run_model *source;
    uint32_t index;
    struct model *model;
    struct analysis *analysis;
    void *result; /* the command's own */
    bool ok;      /* the model is loaded and analysed; else `error` says why not */
    oxa_error error;
};

struct run {
    const struct options *options;
    const struct command_steps *steps;
    void *context; /* the command's own */
    struct discovery discovery;
    struct policy_cache policies;
    struct workspace workspace;
    target_list targets; /* of all models, if some model has several */
    struct run_model *models;
    uint32_t count;
    struct report *reports;
    struct output_file *files;
    size_t report_count;
    int exit_code;            /* the worst so far */
    atomic_bool is_abandoned; /* whoever sets it has complained; no file is replaced, and the exit code is 2 */
};

/* Each is optional. Those that return an int give an exit code, and the worst one counts. */
struct command_steps {
    bool needs_policies;
    enum exclusion_scope exclusions;

    /* Once the reports are open. If it is false it has complained, and no other step follows. */
    bool (*start)(struct run *run);

    /* With these two, the command's arguments are models. The first runs on any thread, if the model loaded, and
     * gives `ok`. The second runs for every model, on one thread at a time and in order. */
    bool (*analyse)(struct run *run, struct run_entry *entry);
    int (*write_entry)(struct run *run, struct run_entry *entry);

    /* After the last model: the first once, then the second for each report. */
    int (*finish)(struct run *run);
    void (*end_report)(struct report *report);
};

/* Returns the exit code. */
int run_command(const struct options *options, const struct command_steps *steps, void *context);

/* A report may be going into a model's data. The driver does this after each step. */
void run_stop_writing_if_abandoned(struct run *run);

/* The usual `analyse`: it infers types; and shapes too if there are policies, which may bind dimensions. */
bool run_analyse(struct run *run, struct run_entry *entry);

struct model_job run_job(const struct run *run, struct run_entry *entry);

/* Gives the entry's `error` to the reports and to standard error. Returns the exit code. */
int run_report_unreadable(struct run *run, const struct run_entry *entry);

/* As bindings_fit, for the names of all these models together. Complains if it is false. */
bool check_bindings(const struct bindings *bindings, const char *dim_flag, const word_list *models);
