#include "schema/table.h"

const char *schema_text(uint16_t name)
{
    return SCHEMA_TEXT + name;
}

const char *schema_source_name(int index)
{
    return (uint32_t)index < SCHEMA_SOURCES_COUNT ? schema_text(SCHEMA_SOURCES[index]) : NULL;
}

schema_sources schema_source(struct str name)
{
    for (int index = 0; schema_source_name(index); index++) {
        if (str_is(name, schema_source_name(index)))
            return (schema_sources)(1U << index);
    }
    return 0;
}

int schema_newest_opset(struct str domain, schema_sources sources)
{
    int newest = 0;
    for (uint32_t i = 0; i < SCHEMA_DOMAINS_COUNT; i++) {
        if (!str_is(domain, schema_text(SCHEMA_DOMAINS[i].name)))
            continue;
        for (uint32_t source = 0; source < SCHEMA_SOURCES_COUNT; source++) {
            if ((sources >> source & 1) && SCHEMA_DOMAINS[i].newest_opset[source] > newest)
                newest = SCHEMA_DOMAINS[i].newest_opset[source];
        }
    }
    return newest;
}

static int compare_name(uint16_t name, struct str text)
{
    return str_compare(str_from(schema_text(name)), text);
}

static int compare_operator(const struct schema *schema, struct str domain, struct str op)
{
    int order = compare_name(schema->domain, domain);
    return order ? order : compare_name(schema->op, op);
}

const struct schema *schema_versions(struct str domain, struct str op, uint32_t *out_count)
{
    uint32_t first = 0;
    for (uint32_t end = SCHEMAS_COUNT; first < end;) {
        uint32_t middle = (first + end) / 2;
        if (compare_operator(&SCHEMAS[middle], domain, op) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    uint32_t count = 0;
    while (first + count < SCHEMAS_COUNT && compare_operator(&SCHEMAS[first + count], domain, op) == 0)
        count++;
    *out_count = count;
    return count ? &SCHEMAS[first] : NULL;
}

const struct schema *schema_find(struct str domain, struct str op, int64_t opset, schema_sources sources)
{
    uint32_t count = 0;
    const struct schema *versions = schema_versions(domain, op, &count);
    while (count--) {
        if (versions[count].since <= opset && (versions[count].sources & sources))
            return &versions[count];
    }
    return NULL;
}

const struct schema *schema_variant(const struct schema *schema, schema_sources source)
{
    for (uint32_t i = 0; i < schema->variant_count; i++) {
        if (SCHEMA_VARIANTS[schema->first_variant + i].sources & source)
            return &SCHEMA_VARIANTS[schema->first_variant + i];
    }
    return schema;
}

const struct schema *schema_all(uint32_t *out_count)
{
    *out_count = SCHEMAS_COUNT;
    return SCHEMAS;
}

const struct formal_attribute *schema_attributes(const struct schema *schema)
{
    return SCHEMA_ATTRIBUTES + schema->first_attribute;
}

const struct formal_attribute *schema_find_attribute(const struct schema *schema, struct str name)
{
    const struct formal_attribute *attributes = schema_attributes(schema);
    for (uint32_t i = 0; i < schema->attribute_count; i++) {
        const char *text = schema_text(attributes[i].name);
        if (name.size && text[0] == name.data[0] && str_is(name, text))
            return &attributes[i];
    }
    return NULL;
}

oxa_dtype formal_only_dtype(const struct formal *formal)
{
    dtype_set dense = formal_dtypes(formal);
    if (!dense || (dense & (dense - 1)))
        return OXA_UNDEFINED;
    for (enum type_form form = FORM_TENSOR + 1; form < FORM_COUNT; form++) {
        if (formal_types(formal)->of_form[form])
            return OXA_UNDEFINED;
    }
    return __builtin_ctzll(dense);
}
