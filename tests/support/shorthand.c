#include "support/shorthand.h"

#include <ctype.h>

#include "support/test.h"

static const char *const DTYPE_NAMES[] = {
    "undefined",  "float32",      "uint8",          "int8",       "uint16",         "int16",  "int32",     "int64",
    "string",     "bool",         "float16",        "float64",    "uint32",         "uint64", "complex64", "complex128",
    "bfloat16",   "float8e4m3fn", "float8e4m3fnuz", "float8e5m2", "float8e5m2fnuz", "uint4",  "int4",      "float4e2m1",
    "float8e8m0", "uint2",        "int2",           "float6e2m3", "float6e3m2",
};

/* Takes the text up to the first of `stops` off `*rest`, and that stop too. Trims spaces. */
static const char *take(const char **rest, const char *stops)
{
    const char *start = *rest + strspn(*rest, " ");
    size_t size = strcspn(start, stops);
    *rest = start + size + (start[size] != '\0');
    while (size && start[size - 1] == ' ')
        size--;
    return scratch_text((struct str){start, size});
}

static bool is_number(const char *text)
{
    return isdigit((unsigned char)text[text[0] == '-']);
}

static const char *dtype_number(const char *name)
{
    for (size_t id = 0; id < COUNT_OF(DTYPE_NAMES); id++)
        if (strcmp(name, DTYPE_NAMES[id]) == 0)
            return scratch_printf("%zu", id);
    REQUIRE(is_number(name), "no dtype is named '%s'", name);
    return name;
}

/* `field: 'a' field: 'b'` from "a, b". */
static const char *each_quoted(const char *field, const char *list)
{
    const char *text = "";
    for (bool more = *list != '\0'; more;) {
        more = strchr(list, ',') != NULL;
        text = scratch_printf("%s %s: '%s'", text, field, take(&list, ","));
    }
    return text;
}

static const char *expand_dimension(const char *text)
{
    if (strcmp(text, "?") == 0)
        return "";
    return is_number(text) ? scratch_printf("dim_value: %s", text) : scratch_printf("dim_param: '%s'", text);
}

static const char *expand_tensor_type(const char *text)
{
    bool ranked = strchr(text, '[') != NULL;
    const char *element = scratch_printf("elem_type: %s", dtype_number(take(&text, "[")));
    return ranked ? scratch_printf("%s shape {%s}", element, each_quoted("dim", take(&text, "]"))) : element;
}

static const char *expand_type(const char *text)
{
    const char *kind = take(&text, "<");
    if (strcmp(kind, "?") == 0)
        return "";
    if (strcmp(kind, "opaque") == 0)
        return "opaque_type {}";
    if (!*text)
        return scratch_printf("tensor_type {%s}", expand_tensor_type(kind));
    const char *inner = scratch_text((struct str){text, strlen(text) - 1});
    if (strcmp(kind, "sparse") == 0)
        return scratch_printf("sparse_tensor_type {%s}", expand_tensor_type(inner));
    if (strcmp(kind, "map") != 0)
        return scratch_printf("%s_type { elem_type '%s' }", kind, inner);
    const char *key = dtype_number(take(&inner, ","));
    return scratch_printf("map_type { key_type: %s value_type '%s' }", key, inner);
}

static const char *expand_declaration(const char *text)
{
    const char *name = scratch_printf("name: '%s'", take(&text, ":"));
    return *text ? scratch_printf("%s type '%s'", name, text) : name;
}

static const char *expand_tensor(const char *text)
{
    const char *name = strchr(text, ':') ? scratch_printf("name: '%s'", take(&text, ":")) : "";
    const char *dtype = dtype_number(take(&text, "["));
    return scratch_printf("dims: [%s] data_type: %s %s", take(&text, "]"), dtype, name);
}

static const char *expand_node(const char *text)
{
    const char *outputs = each_quoted("output", take(&text, "="));
    const char *op = take(&text, "(");
    const char *inputs = each_quoted("input", take(&text, ")"));
    const char *dot = strrchr(op, '.');
    const char *domain = dot ? scratch_printf("domain: '%.*s'", (int)(dot - op), op) : "";
    return scratch_printf("%s %s op_type: '%s' %s", inputs, outputs, dot ? dot + 1 : op, domain);
}

static const char *expand_attribute(const char *text)
{
    const char *name = scratch_printf("name: '%s'", take(&text, "="));
    const char *value = take(&text, "");
    bool list = *value == '[';
    value += list;
    value = take(&value, "]");
    if (!*value)
        return list ? scratch_printf("%s type: INTS", name) : name;
    if (!is_number(value))
        return scratch_printf("%s %s", name, each_quoted(list ? "strings" : "s", value));
    if (strpbrk(value, ".e"))
        return scratch_printf("%s %s: [%s]", name, list ? "floats" : "f", value);
    return scratch_printf("%s %s: [%s]", name, list ? "ints" : "i", value);
}

static const char *expand_opset(const char *text)
{
    const char *domain = is_number(text) ? "" : take(&text, " ");
    return scratch_printf("domain: '%s' version: %s", domain, text);
}

static const struct {
    const char *message;
    const char *(*expand)(const char *text);
} SHORTHANDS[] = {
    {"Dimension", expand_dimension},      {"TypeProto", expand_type}, {"ValueInfoProto", expand_declaration},
    {"TensorProto", expand_tensor},       {"NodeProto", expand_node}, {"AttributeProto", expand_attribute},
    {"OperatorSetIdProto", expand_opset},
};

const char *shorthand_expand(const char *message, const char *shorthand)
{
    for (size_t row = 0; row < COUNT_OF(SHORTHANDS); row++)
        if (strcmp(message, SHORTHANDS[row].message) == 0)
            return SHORTHANDS[row].expand(shorthand);
    ck_abort_msg("%s has no shorthand: '%s'", message, shorthand);
    abort();
}
