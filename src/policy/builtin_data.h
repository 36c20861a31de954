/* What targets/embed.py makes of the files in targets/. Only builtin.c reads it. */
#pragma once

#include "policy/kernels/operator_table.h"

struct builtin_row {
    uint32_t name, description, version, evidence, schemas; /* in BUILTIN_TEXTS */
    uint32_t family_size;
    uint32_t head;       /* in BUILTIN_FILES */
    struct range pieces; /* in BUILTIN_PIECES: the whole text */
    struct range entries;
};

extern const uint32_t BUILTIN_COUNT;
extern const struct builtin_row BUILTIN_ROWS[];
extern const struct operator_entry BUILTIN_ENTRIES[];
extern const struct kernel BUILTIN_KERNELS[];
extern const struct condition BUILTIN_CONDITIONS[];
extern const struct type_set BUILTIN_TYPES[];
extern const struct literal BUILTIN_LITERALS[];
extern const uint16_t BUILTIN_PIECES[];        /* in BUILTIN_PIECE_OFFSETS */
extern const uint32_t BUILTIN_PIECE_OFFSETS[]; /* in BUILTIN_FILES */
extern const char BUILTIN_TEXTS[];
extern const char BUILTIN_FILES[];
