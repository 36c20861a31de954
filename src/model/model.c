#include "model/model.h"

#include "base/printable.h"
#include "dtype/coding.h"

bool value_is_only_used_by(const struct model *model, const struct value *value, const bool *nodes)
{
    bool is_computed = value->producer != NO_INDEX && value->weight == NO_INDEX;
    if (is_computed ? !nodes[value->producer] : value->readers.count == 0)
        return false;
    FOR_RANGE (i, value->readers) {
        if (!nodes[model->readers.items[i].node])
            return false;
    }
    return true;
}

bool node_is_constant(const struct model *model, const struct node *node)
{
    return node->domain == model->default_domain && str_is(model_name(model, node->op), "Constant");
}

/* Of a repeated import, the last counts. */
static int64_t imported_version(const struct model *model, uint32_t function, name_id domain)
{
    int64_t version = -1;
    FOR_RANGE (i, model->functions.items[function].opsets) {
        if (model->opsets.items[i].domain == domain)
            version = model->opsets.items[i].version;
    }
    return version;
}

int64_t model_opset(const struct model *model, uint32_t function, name_id domain)
{
    int64_t version = imported_version(model, function, domain);
    return version >= 0 || function == MAIN_FUNCTION ? version : imported_version(model, MAIN_FUNCTION, domain);
}

const struct attribute *model_find_attribute(const struct model *model, struct range attributes, const char *name)
{
    struct str wanted = str_from(name);
    const struct attribute *found = NULL;
    FOR_RANGE (i, attributes) {
        if (str_equal(model_name(model, model->attributes.items[i].name), wanted))
            found = &model->attributes.items[i];
    }
    return found;
}

static bool has_entries(const struct attribute *attribute, enum attribute_kind kind)
{
    return attribute && attribute->kind == kind && !attribute->reference && attribute->entries.first != NO_INDEX;
}

int64_t attribute_int(const struct model *model, const struct attribute *attribute, int64_t fallback)
{
    return has_entries(attribute, ATTRIBUTE_INT) ? model->ints.items[attribute->entries.first] : fallback;
}

float attribute_float(const struct model *model, const struct attribute *attribute, float fallback)
{
    return has_entries(attribute, ATTRIBUTE_FLOAT) ? model->floats.items[attribute->entries.first] : fallback;
}

struct str attribute_string(const struct model *model, const struct attribute *attribute)
{
    if (!has_entries(attribute, ATTRIBUTE_STRING))
        return (struct str){0};
    return model_name(model, (name_id)model->ints.items[attribute->entries.first]);
}

struct range attribute_graphs(const struct attribute *attribute)
{
    bool found = has_entries(attribute, ATTRIBUTE_GRAPH) || has_entries(attribute, ATTRIBUTE_GRAPHS);
    return found ? attribute->entries : (struct range){0};
}

type_id attribute_type(const struct model *model, const struct attribute *attribute)
{
    switch (attribute->kind) {
    case ATTRIBUTE_FLOAT:
    case ATTRIBUTE_FLOATS:
        return OXA_FLOAT32;
    case ATTRIBUTE_INT:
    case ATTRIBUTE_INTS:
        return OXA_INT64;
    case ATTRIBUTE_STRING:
    case ATTRIBUTE_STRINGS:
        return OXA_STRING;
    case ATTRIBUTE_TENSOR:
    case ATTRIBUTE_SPARSE_TENSOR:
        if (attribute->entries.count && attribute->entries.first != NO_INDEX)
            return model->values.items[model->weights.items[attribute->entries.first].value].type;
        return TYPE_UNKNOWN;
    default:
        return TYPE_UNKNOWN;
    }
}

void attribute_write(struct sink *sink, const struct model *model, const struct attribute *attribute)
{
    const uint32_t most = 8;
    type_id type = attribute_weights(attribute).count ? TYPE_UNKNOWN : attribute_type(model, attribute);
    bool is_list = attribute->kind >= ATTRIBUTE_FLOATS;
    struct range shown =
        attribute->entries.first == NO_INDEX || !type ? (struct range){0} : range_cut(attribute->entries, most);
    sink_text(sink, is_list ? "[" : "");
    FOR_RANGE (i, shown) {
        sink_text(sink, i == shown.first ? "" : ", ");
        if (type == OXA_STRING)
            sink_printf(sink, "'%s'", SHOWN(model_name(model, (name_id)model->ints.items[i])));
        else
            sink_text(sink, NUMBER_TEXT(type == OXA_INT64 ? INT_NUMBER(model->ints.items[i])
                                                          : REAL_NUMBER(model->floats.items[i]),
                                        6));
    }
    sink_text(sink, shown.count == attribute->entries.count ? "" : shown.count ? ", ..." : "...");
    sink_text(sink, is_list ? "]" : "");
}

static int64_t sum_parts(const struct model *model, const struct weight *weight,
                         int64_t (*measure)(const struct stored *))
{
    int64_t indices = weight->indices == NO_INDEX ? 0 : measure(&model->stored.items[weight->indices]);
    return size_add(measure(&model->stored.items[weight->data]), indices);
}

struct range attribute_weights(const struct attribute *attribute)
{
    bool holds_weights = attribute->kind == ATTRIBUTE_TENSOR || attribute->kind == ATTRIBUTE_TENSORS ||
                         attribute->kind == ATTRIBUTE_SPARSE_TENSOR || attribute->kind == ATTRIBUTE_SPARSE_TENSORS;
    return holds_weights ? attribute->entries : (struct range){0};
}

int64_t weight_elements(const struct model *model, const struct weight *weight)
{
    return sum_parts(model, weight, stored_elements);
}

int64_t weight_bytes(const struct model *model, const struct weight *weight)
{
    return sum_parts(model, weight, stored_bytes);
}

int64_t model_weight_bytes(const struct model *model)
{
    int64_t bytes = 0;
    for (uint32_t i = 0; i < model->weights.count; i++)
        bytes = size_add(bytes, weight_bytes(model, &model->weights.items[i]));
    return bytes;
}

const char *role_name(int index)
{
    static const char *const NAMES[ROLE_COUNT] = {"input", "output", "weight", "intermediate", "quantized"};
    return NAMES[index];
}

void roles_write(struct sink *sink, unsigned roles, const char *separator)
{
    for (int index = 0; index < ROLE_COUNT; index++) {
        if (roles & 1U << index)
            sink_printf(sink, "%s%s", roles & ((1U << index) - 1) ? separator : "", role_name(index));
    }
}
