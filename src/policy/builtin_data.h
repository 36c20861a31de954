/* What targets/embed.py makes of the files in targets/. Only builtin.c reads it. */
#pragma once

#include "policy/kernels/operator_table.h"

struct builtin_row {
    uint32_t name, description, version, evidence, schemas; /* in BUILTIN_TEXTS */
    uint32_t family_size;
    uint32_t file; /* in BUILTIN_FILES */
    uint32_t file_size, head_size;
    struct range entries;
};

extern const uint32_t BUILTIN_COUNT;
extern const struct builtin_row BUILTIN_ROWS[];
extern const struct operator_entry BUILTIN_ENTRIES[];
extern const struct kernel BUILTIN_KERNELS[];
extern const struct condition BUILTIN_CONDITIONS[];
extern const struct type_set BUILTIN_TYPES[];
extern const struct literal BUILTIN_LITERALS[];
extern const char BUILTIN_TEXTS[];
extern const char BUILTIN_FILES[];
