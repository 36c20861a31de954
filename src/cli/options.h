/* The command line, parsed. */
#pragma once

#include "analysis/shapes/bindings.h"
#include "dtype/dtype.h"
#include "findings/catalogue.h"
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

typedef VEC(const char *) word_list;

/* A C string is NULL if its flag was not given, and is for the command to interpret. */
struct options {
    word_list operands; /* as many as the command takes */
    unsigned formats;   /* bit 1 << format for each that the command has */
    enum format format;
    VEC(struct output_option) outputs;
    bool color; /* on standard output */
    bool verbose;
    int jobs;

    word_list targets, excludes;
    const char *policy, *baseline, *write_baseline;
    bool ignored[RULE_COUNT];
    const char *fail_on;
    bool values;
    struct bindings bindings;

    const char *as, *ops;
    bool zero_points;
    int64_t top; /* -1 if not given */
    const char *max_growth;

    dtype_set dtypes; /* filters of `list`; 0 for none */
    unsigned roles;
    word_list names;
    bool mlir_types;

    struct arena arena;
};
