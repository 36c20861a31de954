/* Operator schemas, from a generated table that holds no pointers and needs no start-up.
 *
 * A *source* is a package that defines schemas: onnx, which is the specification, or a release of ONNX Runtime. A row
 * is one version of one operator. Where sources differ, it is as onnx has it, else as the newest release does, and
 * it has a *variant* for each way they have it. */
#pragma once

#include "model/model.h"
#include "model/type_set.h"

/* A bit for each source. */
typedef uint16_t schema_sources;

enum {
    SOURCE_ONNX = 1,
    SOURCE_ANY = UINT16_MAX,
    SCHEMA_UNBOUNDED = UINT8_MAX, /* as max_inputs or max_outputs */
    SCHEMA_MAX_VARIABLES = 32
};

enum formal_option {
    FORMAL_REQUIRED,
    FORMAL_OPTIONAL,
    FORMAL_VARIADIC /* always the last; it takes every further slot */
};

/* An input or output of a schema. Names are for schema_text. */
struct formal {
    uint16_t name;
    uint16_t variable_name; /* "T"; "" if the schema fixes the type, as "tensor(int64)" does */
    uint8_t variable;       /* below SCHEMA_MAX_VARIABLES; equal within a schema exactly for one type variable */
    uint8_t option;         /* enum formal_option */
    bool homogeneous;       /* false if the operands of a variadic formal may differ in type */
    uint16_t types;         /* see formal_allows */
};

struct formal_attribute {
    uint16_t name;
    uint8_t kind; /* enum attribute_kind */
    bool required;
};

struct schema {
    uint16_t domain, op; /* for schema_text; the default domain is DEFAULT_DOMAIN */
    uint8_t since;
    uint8_t min_inputs, max_inputs, min_outputs, max_outputs; /* counting omitted operands */
    uint8_t input_count, output_count, attribute_count;       /* of formals */
    bool takes_any_attribute;
    schema_sources sources;    /* those that have this version */
    schema_sources deprecated; /* those of them that deprecate it */
    uint16_t first_formal, first_attribute;
    uint16_t first_variant, variant_count; /* no variants if the sources agree */
};

const char *schema_text(uint16_t name);

/* The bit of "onnx" or "onnxruntime-1.26"; 0 if there is no such source. */
schema_sources schema_source(struct str name);

/* The name of source number `index`, whose bit is 1 << index; NULL past the last. */
const char *schema_source_name(int index);

/* The newest opset of a domain that any of `sources` knows, counting from 1; 0 if they do not know the domain. */
int schema_newest_opset(struct str domain, schema_sources sources);

/* Every version of an operator in any source, oldest first. NULL and 0 if there is none. */
const struct schema *schema_versions(struct str domain, struct str op, uint32_t *out_count);

/* The version in force at `opset` among those of `sources`, deprecated or not. NULL if there is none. */
const struct schema *schema_find(struct str domain, struct str op, int64_t opset, schema_sources sources);

/* A version exactly as one source has it; itself if the sources agree, or that one lacks it. A variant is not a row of
 * schema_all. */
const struct schema *schema_variant(const struct schema *schema, schema_sources source);

/* The whole table, sorted by domain, operator and version; a schema minus the first is a dense index. */
const struct schema *schema_all(uint32_t *out_count);

/* For the functions below, which are inline because every operand of every node goes through them. */
extern const struct type_set SCHEMA_TYPE_SETS[];
extern const struct formal SCHEMA_FORMALS[];

static inline const struct formal *formal_at(const struct formal *formals, uint32_t count, uint32_t slot)
{
    if (slot < count)
        return &formals[slot];
    return count && formals[count - 1].option == FORMAL_VARIADIC ? &formals[count - 1] : NULL;
}

/* The formal that takes a slot of a node; NULL if none does. */
static inline const struct formal *schema_input(const struct schema *schema, uint32_t slot)
{
    return formal_at(SCHEMA_FORMALS + schema->first_formal, schema->input_count, slot);
}

static inline const struct formal *schema_output(const struct schema *schema, uint32_t slot)
{
    return formal_at(SCHEMA_FORMALS + schema->first_formal + schema->input_count, schema->output_count, slot);
}

/* `attribute_count` rows, sorted by name. */
const struct formal_attribute *schema_attributes(const struct schema *schema);
const struct formal_attribute *schema_find_attribute(const struct schema *schema, struct str name);

static inline const struct type_set *formal_types(const struct formal *formal)
{
    return &SCHEMA_TYPE_SETS[formal->types];
}

/* Whether a formal takes this type. TYPE_UNKNOWN, and a type with an unknown part, are not taken. */
static inline bool formal_allows(const struct formal *formal, const struct type_table *table, type_id type)
{
    enum type_form form = FORM_TENSOR;
    oxa_dtype dtype = (oxa_dtype)type;
    return (type < DTYPE_COUNT || type_form_of(table, type, false, &form, &dtype)) &&
           dtype_in(formal_types(formal)->of_form[form], dtype);
}

/* The dtypes that it takes as dense tensors. */
static inline dtype_set formal_dtypes(const struct formal *formal)
{
    return formal_types(formal)->of_form[FORM_TENSOR];
}

/* Its dtype if it takes just one type and that is a dense tensor, else OXA_UNDEFINED. */
oxa_dtype formal_only_dtype(const struct formal *formal);
