/* The arrays that compile.py makes of schemas.tsv. */
#pragma once

#include "schema/schema.h"

#define MEMBER(dtype) (UINT64_C(1) << (dtype))

struct schema_domain {
    uint16_t name;
    uint8_t newest_opset[sizeof(schema_sources) * 8];
};

extern const char SCHEMA_TEXT[];
extern const uint16_t SCHEMA_SOURCES[];
extern const struct schema_domain SCHEMA_DOMAINS[];
extern const struct formal_attribute SCHEMA_ATTRIBUTES[];
extern const struct schema SCHEMAS[], SCHEMA_VARIANTS[];
extern const uint32_t SCHEMA_SOURCES_COUNT, SCHEMA_DOMAINS_COUNT, SCHEMAS_COUNT;
