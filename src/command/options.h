/* A command's words, parsed. */
#pragma once

#include "analysis/shapes/bindings.h"
#include "base/os/files.h"
#include "dtype/dtype.h"
#include "findings/catalogue.h"
#include "policy/builtin.h"
#include "report/report.h"

enum exit_code {
    EXIT_CLEAN = 0,
    EXIT_FINDINGS = 1,
    EXIT_TROUBLE = 2
};

struct output_option {
    enum format format;
    const char *path;
};

/* The same for every path and link to one file. */
struct file_identity {
    struct os_file_id id; /* of the file, or of its folder; zeroed for a pipe, a terminal and the like */
    const char *name;     /* in that folder, if there is no such file yet; else "" */
};

/* A file that the run writes. */
struct destination {
    const char *path; /* NULL for standard output or error */
    struct file_identity identity;
    bool appends; /* to what the file holds, and at once */
};

#define bad_option(error, ...) error_set(error, OXA_INVALID_ARGUMENT, __VA_ARGS__)

/* Names the flag whose value gave the error. False. */
#define blame_flag(error, flag) (error_prefix(error, "%s: ", flag), false)

typedef VEC(const char *) word_list;

/* A C string is NULL if its flag was not given, and is for the command to interpret. */
struct options {
    bool is_library;
    word_list arguments;   /* as many as the command takes */
    unsigned report_kinds; /* the command's */
    enum format format;
    VEC(struct output_option) outputs;
    VEC(struct destination) destinations; /* see destinations_find */
    bool help;
    bool color; /* on standard output */
    bool verbose, quiet;
    int jobs;

    target_list targets;
    word_list excludes, includes;
    const char *policy, *baseline, *write_baseline;
    bool ignored[RULE_COUNT];
    const char *fail_on;
    bool values, allow_empty, allow_repairs;
    struct bindings bindings;

    const char *as, *ops, *fit, *over;
    int64_t top; /* -1 if not given */
    const char *max_growth;
    bool zero_points;

    dtype_set dtypes; /* filters of `list`; 0 for none */
    unsigned roles;
    bool mlir_types;
    word_list names;

    struct arena arena;
};
