#include "analysis/size/quantizable.h"

#include "base/printable.h"

#define SLOT(index) (1U << (index))

static const struct quantizable OPERATORS[] = {
    {.op = "MatMul", .slots = SLOT(1), .layout = CHANNELS_LAST, .whole_blocks = true, .by_default = true},
    {.op = "Gemm",
     .transposer = "transB",
     .slots = SLOT(1),
     .layout = CHANNELS_LAST,
     .whole_blocks = true,
     .by_default = true},
    {.op = "Conv", .slots = SLOT(1), .layout = CHANNELS_FIRST, .by_default = true},
    {.op = "ConvTranspose", .slots = SLOT(1), .layout = CHANNELS_SECOND},
    {.op = "Gather", .slots = SLOT(0), .layout = CHANNELS_ROWS},
    {.op = "LSTM", .slots = SLOT(1) | SLOT(2), .layout = CHANNELS_ROWS},
    {.op = "GRU", .slots = SLOT(1) | SLOT(2), .layout = CHANNELS_ROWS},
    {.op = "RNN", .slots = SLOT(1) | SLOT(2), .layout = CHANNELS_ROWS},
    {.op = "Attention", .slots = SLOT(1), .layout = CHANNELS_LAST},
    {.op = "FusedMatMul", .transposer = "transB", .slots = SLOT(1), .layout = CHANNELS_LAST, .whole_blocks = true},
    {.op = "FusedGemm", .transposer = "transB", .slots = SLOT(1), .layout = CHANNELS_LAST, .whole_blocks = true},
    {.op = "FusedConv", .slots = SLOT(1), .layout = CHANNELS_FIRST},
};

const struct quantizable *quantizable_row(int index)
{
    return (size_t)index < COUNT_OF(OPERATORS) ? &OPERATORS[index] : NULL;
}

quantizable_set quantizable_defaults(void)
{
    quantizable_set set = 0;
    for (size_t i = 0; i < COUNT_OF(OPERATORS); i++)
        set |= (quantizable_set)OPERATORS[i].by_default << i;
    return set;
}

static bool refuse_operator(struct str name, oxa_error *error)
{
    struct sink names = {0};
    for (size_t i = 0; i < COUNT_OF(OPERATORS); i++)
        sink_printf(&names, "%s%s", i ? ", " : "", OPERATORS[i].op);
    if (sink_flush(&names, error))
        error_format(error, OXA_INVALID_ARGUMENT, "'%s' is not an operator with weights to quantize; choose from %s",
                     SHOWN(name), sink_contents(&names).data);
    sink_free(&names);
    return false;
}

bool quantizable_parse(struct str text, quantizable_set *out_set, oxa_error *error)
{
    *out_set = 0;
    struct str part;
    while (str_split(&text, ',', &part)) {
        struct str name = str_trim(part, " ");
        size_t i = 0;
        while (i < COUNT_OF(OPERATORS) && !str_is_any_case(name, OPERATORS[i].op))
            i++;
        if (i == COUNT_OF(OPERATORS))
            return refuse_operator(name, error);
        *out_set |= 1U << i;
    }
    return *out_set || refuse_operator(STR(""), error);
}

const struct quantizable *quantizable_find(quantizable_set set, struct str op)
{
    for (size_t i = 0; i < COUNT_OF(OPERATORS); i++) {
        if ((set >> i & 1) && str_is(op, OPERATORS[i].op))
            return &OPERATORS[i];
    }
    return NULL;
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
