#include "ops/quantizable.h"

#include "base/printable.h"

#define EVERY_OP UINT32_MAX

int quantizable_list(quantizable_set set, const struct op_info *out_ops[QUANTIZABLE_MAX])
{
    int seen = 0;
    int count = 0;
    for (int is_standard = 1; is_standard >= 0; is_standard--) {
        struct op_cursor cursor = {0};
        for (const struct op_info *op = ops_next(&cursor); op; op = ops_next(&cursor)) {
            if (!op->weight.inputs || (op->domains & ONNX) != is_standard)
                continue;
            ASSERT(seen < QUANTIZABLE_MAX);
            if (set >> seen++ & 1)
                out_ops[count++] = op;
        }
    }
    return count;
}

quantizable_set quantizable_defaults(void)
{
    const struct op_info *ops[QUANTIZABLE_MAX];
    quantizable_set set = 0;
    for (int i = quantizable_list(EVERY_OP, ops); i-- > 0;)
        set |= (quantizable_set)ops[i]->weight.by_default << i;
    return set;
}

static bool refuse_operator(struct str name, const struct op_info *const *ops, int count, oxa_error *error)
{
    struct sink names = {0};
    for (int i = 0; i < count; i++)
        sink_printf(&names, "%s%s", i ? ", " : "", ops[i]->names);
    if (sink_flush(&names, error))
        error_format(error, OXA_INVALID_ARGUMENT, "'%s' is not an operator with weights to quantize; choose from %s",
                     SHOWN(name), sink_contents(&names).data);
    sink_free(&names);
    return false;
}

bool quantizable_parse(struct str text, quantizable_set *out_set, oxa_error *error)
{
    const struct op_info *ops[QUANTIZABLE_MAX];
    int count = quantizable_list(EVERY_OP, ops);
    *out_set = 0;
    struct str part;
    while (str_split(&text, ',', &part)) {
        struct str name = str_trim(part, " ");
        int i = 0;
        while (i < count && !str_is_any_case(name, ops[i]->names))
            i++;
        if (i == count)
            return refuse_operator(name, ops, count, error);
        *out_set |= 1U << i;
    }
    return *out_set || refuse_operator(STR(""), ops, count, error);
}

struct channel_split split_channels(struct shape shape, enum channel_layout layout)
{
    int64_t elements = shape_elements(shape);
    if (shape.rank < 2)
        return (struct channel_split){1, 1, elements};
    int64_t last = shape.dims[shape.rank - 1].size;
    if (layout == CHANNELS_LAST) {
        int64_t depth = shape.dims[shape.rank - 2].size;
        return (struct channel_split){last, elements / depth, depth};
    }
    int64_t channels = layout == CHANNELS_ROWS ? elements / last : shape.dims[layout == CHANNELS_SECOND].size;
    return (struct channel_split){channels, channels, elements / channels};
}
