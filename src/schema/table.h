/* The arrays that compile.py makes of schemas.tsv. */
#pragma once

#include "schema/schema.h"

/* The containers around a dtype that schemas use. */
enum wrapping {
    WRAPPED_TENSOR,
    WRAPPED_SPARSE,
    WRAPPED_SEQUENCE,
    WRAPPED_OPTIONAL,
    WRAPPED_OPTIONAL_SEQUENCE,
    WRAPPED_INT64_MAP,
    WRAPPED_STRING_MAP,
    WRAPPED_INT64_MAP_SEQUENCE,
    WRAPPED_STRING_MAP_SEQUENCE,
    WRAPPING_COUNT
};

struct type_set {
    dtype_set dtypes[WRAPPING_COUNT];
};

#define MEMBER(dtype) (UINT64_C(1) << (dtype))

struct schema_domain {
    uint16_t name;
    uint8_t newest_opset[sizeof(schema_sources) * 8];
};

extern const char SCHEMA_TEXT[];
extern const uint16_t SCHEMA_SOURCES[];
extern const struct schema_domain SCHEMA_DOMAINS[];
extern const struct type_set SCHEMA_TYPE_SETS[];
extern const struct formal SCHEMA_FORMALS[];
extern const struct formal_attribute SCHEMA_ATTRIBUTES[];
extern const struct schema SCHEMAS[], SCHEMA_VARIANTS[];
extern const uint32_t SCHEMA_SOURCES_COUNT, SCHEMA_DOMAINS_COUNT, SCHEMAS_COUNT;
