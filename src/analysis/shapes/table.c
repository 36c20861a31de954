#include "analysis/shapes/table.h"

#include "analysis/shapes/arithmetic.h"

#define IN(slot) (1 << (slot))
#define FOLDS .flow = CONTENTS_FOLDED
#define PATTERN(text) .infer = shape_by_pattern, .pattern = (text)

enum {
    ROW_UNKNOWN,
    ROW_CALL
};

/* An operator that changed between opsets has one row, and its rule tells the versions apart. */
static const struct shape_rule RULES[] = {
    [ROW_UNKNOWN] = {"", .infer = shape_unknown},
    [ROW_CALL] = {"", .infer = shape_call, FOLDS},
    {"If", .infer = shape_if, FOLDS, .reads = IN(0)},
    {"Loop", .infer = shape_loop, FOLDS, .reads = IN(0) | IN(1)},
    {"Scan", .infer = shape_scan, FOLDS},
    {"SequenceMap", .infer = shape_sequence_map, FOLDS},

    {"Acos Acosh Asin Asinh Atan Atanh BitCast BitwiseNot Celu Cos Cosh CumProd CumSum Dropout Elu Erf Exp EyeLike "
     "Gelu GroupNormalization HardSigmoid HardSwish Hardmax InstanceNormalization IsInf IsNaN LRN LeakyRelu Log "
     "LogSoftmax "
     "LpNormalization MeanVarianceNormalization Mish PRelu QuantizeLinear DequantizeLinear RMSNormalization "
     "RegexFullMatch ReverseSequence RotaryEmbedding Scatter ScatterElements Selu Shrink Sigmoid Sin Sinh Softmax "
     "Softplus Softsign Swish Tan Tanh TensorScatter ThresholdedRelu Trilu "
     "Affine ImageScaler MemcpyFromHost MemcpyToHost ParametricSoftplus Scale ScaledTanh "
     "ml:Binarizer ml:CategoryMapper ml:Imputer ml:LabelEncoder ml:Normalizer ml:Scaler "
     "ms:BiasAdd ms:BiasDropout ms:BiasGelu ms:BiasSoftmax ms:DequantizeLinear ms:DequantizeWithOrder ms:FastGelu "
     "ms:Gelu ms:GroupNorm ms:Inverse ms:LongformerAttention ms:MoE ms:MurmurHash3 ms:QLinearLeakyRelu "
     "ms:QLinearSigmoid ms:QLinearSoftmax ms:QMoE ms:QOrderedGelu ms:QOrderedLayerNormalization ms:QuantizeLinear "
     "ms:QuantizeWithOrder ms:QuickGelu ms:RotaryEmbedding ms:SkipGroupNorm ms:Trilu",
     .infer = shape_same},
    {"Bernoulli RandomNormalLike RandomUniformLike", .infer = shape_same, .flow = CONTENTS_RANDOM},
    {"Identity", .infer = shape_identity, FOLDS},
    {"Cast CastLike", .infer = shape_unary, FOLDS, .variant = OPERATION_CAST},
    {"Abs", .infer = shape_unary, FOLDS, .variant = OPERATION_ABS},
    {"Neg", .infer = shape_unary, FOLDS, .variant = OPERATION_NEG},
    {"Sign", .infer = shape_unary, FOLDS, .variant = OPERATION_SIGN},
    {"Not", .infer = shape_unary, FOLDS, .variant = OPERATION_NOT},
    {"Floor", .infer = shape_unary, FOLDS, .variant = OPERATION_FLOOR},
    {"Ceil", .infer = shape_unary, FOLDS, .variant = OPERATION_CEIL},
    {"Round", .infer = shape_unary, FOLDS, .variant = OPERATION_ROUND},
    {"Sqrt", .infer = shape_unary, FOLDS, .variant = OPERATION_SQRT},
    {"Reciprocal", .infer = shape_unary, FOLDS, .variant = OPERATION_RECIPROCAL},
    {"Relu", .infer = shape_unary, FOLDS, .variant = OPERATION_RELU},
    {"Clip", .infer = shape_unary, FOLDS, .variant = OPERATION_CLIP},

    {"BitShift Mean StringConcat ms:ComplexMul ms:ComplexMulConj", .infer = shape_broadcast},
    {"Add Sum", .infer = shape_broadcast, FOLDS, .variant = OPERATION_ADD},
    {"Sub", .infer = shape_broadcast, FOLDS, .variant = OPERATION_SUB},
    {"Mul", .infer = shape_broadcast, FOLDS, .variant = OPERATION_MUL},
    {"Div", .infer = shape_broadcast, FOLDS, .variant = OPERATION_DIV},
    {"Mod", .infer = shape_broadcast, FOLDS, .variant = OPERATION_MOD},
    {"Pow", .infer = shape_broadcast, FOLDS, .variant = OPERATION_POW},
    {"Min", .infer = shape_broadcast, FOLDS, .variant = OPERATION_MIN},
    {"Max", .infer = shape_broadcast, FOLDS, .variant = OPERATION_MAX},
    {"And BitwiseAnd", .infer = shape_broadcast, FOLDS, .variant = OPERATION_AND},
    {"Or BitwiseOr", .infer = shape_broadcast, FOLDS, .variant = OPERATION_OR},
    {"Xor BitwiseXor", .infer = shape_broadcast, FOLDS, .variant = OPERATION_XOR},
    {"Equal", .infer = shape_broadcast, FOLDS, .variant = OPERATION_EQUAL},
    {"Less", .infer = shape_broadcast, FOLDS, .variant = OPERATION_LESS},
    {"LessOrEqual", .infer = shape_broadcast, FOLDS, .variant = OPERATION_LESS_OR_EQUAL},
    {"Greater", .infer = shape_broadcast, FOLDS, .variant = OPERATION_GREATER},
    {"GreaterOrEqual", .infer = shape_broadcast, FOLDS, .variant = OPERATION_GREATER_OR_EQUAL},
    {"Where", .infer = shape_where, FOLDS},
    {"ms:QLinearAdd ms:QLinearMul", .infer = shape_quantized_broadcast, .variant = IN(0) | IN(3)},
    {"ms:QLinearWhere", .infer = shape_quantized_broadcast, .variant = IN(0) | IN(1) | IN(4)},
    {"ms:MulInteger", .infer = shape_quantized_broadcast, .variant = IN(0) | IN(2)},

    {"Constant", .infer = shape_constant, FOLDS},
    {"Shape", .infer = shape_shape, .flow = CONTENTS_MEASURED},
    {"Size", .infer = shape_size, .flow = CONTENTS_MEASURED},
    {"ConstantOfShape", .infer = shape_constant_of_shape, FOLDS, .reads = IN(0)},
    {"Range ms:Range", .infer = shape_range, FOLDS, .reads = IN(0) | IN(1) | IN(2)},
    {"OneHot", .infer = shape_one_hot, .reads = IN(1)},
    {"NonZero", .infer = shape_non_zero, FOLDS, .reads = IN(0)},
    {"RandomNormal RandomUniform", PATTERN("@shape[:]"), .flow = CONTENTS_RANDOM},
    {"Multinomial", PATTERN("$0[0] @sample_size=1"), .flow = CONTENTS_RANDOM},

    {"Reshape", .infer = shape_reshape, FOLDS, .reads = IN(1)},
    {"Flatten", .infer = shape_flatten, FOLDS},
    {"Squeeze", .infer = shape_squeeze, FOLDS, .reads = IN(1)},
    {"Unsqueeze ms:ExpandDims", .infer = shape_unsqueeze, FOLDS, .reads = IN(1)},
    {"Transpose", .infer = shape_transpose, FOLDS},
    {"Expand", .infer = shape_expand, FOLDS, .reads = IN(1)},
    {"Tile", .infer = shape_tile, FOLDS, .reads = IN(1)},
    {"Slice DynamicSlice", .infer = shape_slice, FOLDS, .reads = IN(1) | IN(2) | IN(3) | IN(4)},
    {"Split", .infer = shape_split, FOLDS, .reads = IN(1)},
    {"Concat", .infer = shape_concat, FOLDS},
    {"ms:QLinearConcat", .infer = shape_concat, .variant = 2},
    {"Gather", .infer = shape_gather, FOLDS},
    {"GatherElements", .infer = shape_gather_elements, FOLDS},
    {"GatherND ms:GatherND", .infer = shape_gather_nd, FOLDS},
    {"ScatterND", .infer = shape_scatter_nd, FOLDS},
    {"ms:GatherBlockQuantized", .infer = shape_block_gather},
    {"ms:TorchEmbedding", PATTERN("$1 $0[1]")},

    {"ReduceL1 ReduceL2 ReduceLogSum ReduceLogSumExp ReduceMean ReduceSumSquare", .infer = shape_reduce,
     .reads = IN(1)},
    {"ReduceSum", .infer = shape_reduce, FOLDS, .reads = IN(1), .variant = OPERATION_ADD},
    {"ReduceProd", .infer = shape_reduce, FOLDS, .reads = IN(1), .variant = OPERATION_MUL},
    {"ReduceMin", .infer = shape_reduce, FOLDS, .reads = IN(1), .variant = OPERATION_MIN},
    {"ReduceMax", .infer = shape_reduce, FOLDS, .reads = IN(1), .variant = OPERATION_MAX},
    {"ms:QLinearReduceMean ms:ReduceSumInteger", .infer = shape_reduce},
    {"ArgMax ArgMin", .infer = shape_arg_reduce},
    {"TopK", .infer = shape_top_k, .reads = IN(1)},
    {"Compress", .infer = shape_compress, .reads = IN(1)},
    {"Unique", .infer = shape_unique},
    {"ms:Unique", PATTERN("?; $0; ?")},
    {"Det", PATTERN("$0[:-2]")},
    {"NegativeLogLikelihoodLoss SoftmaxCrossEntropyLoss", .infer = shape_loss},

    {"BatchNormalization", PATTERN("$0; $3; $3; $3; $3")},
    {"LayerNormalization SimplifiedLayerNormalization ms:SkipLayerNormalization ms:SkipSimplifiedLayerNormalization",
     .infer = shape_layer_norm},
    {"ms:EmbedLayerNormalization ms:QEmbedLayerNormalization", PATTERN("$0[0] $0[1] $2[1]; $0[0]; $0[0] $0[1] $2[1]")},
    {"DynamicQuantizeLinear", PATTERN("$0;;")},
    {"ms:BiasSplitGelu", PATTERN("$0[:-1] $0[-1]/2")},

    {"MatMul MatMulInteger ms:DynamicQuantizeMatMul ms:GemmFastGelu ms:MatMulInteger16 ms:MatMulIntegerToFloat",
     .infer = shape_matmul, .variant = 1},
    {"QLinearMatMul", .infer = shape_matmul, .variant = 3},
    {"ms:FusedMatMul ms:FusedMatMulActivation ms:TransposeMatMul", .infer = shape_fused_matmul, .variant = 1},
    {"Gemm ms:FusedGemm ms:GemmFloat8 ms:SparseToDenseMatMul", .infer = shape_gemm, .variant = 1},
    {"ms:QGemm", .infer = shape_gemm, .variant = 3},
    {"ms:MatMulNBits", PATTERN("$0[:-1] @N")},
    {"ms:MatMulBnb4", .infer = shape_bnb_matmul},
    {"ms:CDist", PATTERN("$0[0] $1[0]")},
    {"Einsum", .infer = shape_einsum},

    {"Conv ConvInteger ms:FusedConv nc:Conv", .infer = shape_conv, .variant = 1},
    {"QLinearConv ms:QLinearConv", .infer = shape_conv, .variant = 3},
    {"DeformConv", PATTERN("$0[0] $1[0] $2[2:]")},
    {"ConvTranspose", .infer = shape_conv_transpose},
    {"ms:ConvTransposeWithDynamicPads", .infer = shape_conv_transpose, .reads = IN(2)},
    {"AveragePool LpPool MaxPool ms:MaxpoolWithMask ms:QLinearAveragePool nc:AveragePool nc:MaxPool",
     .infer = shape_pool},
    {"ms:NhwcMaxPool", .infer = shape_pool, .variant = true},
    {"GlobalAveragePool GlobalLpPool GlobalMaxPool ms:QLinearGlobalAveragePool nc:GlobalAveragePool nc:GlobalMaxPool",
     .infer = shape_global_pool},
    {"nc:ReorderInput", .infer = shape_reorder_input},
    {"nc:ReorderOutput", .infer = shape_reorder_output},
    {"nc:Upsample", PATTERN("$0[0] $0[1] $0[2]*@scales[2] $0[3]*@scales[3]")},
    {"MaxUnpool", .infer = shape_max_unpool, .reads = IN(2)},
    {"Col2Im", .infer = shape_col2im, .reads = IN(1) | IN(2)},
    {"CausalConvWithState", PATTERN("$0; $0[0] $0[1] $1[-1]-1")},
    {"ms:CausalConvWithState", PATTERN("$0; $0[:-1] $1[-1]-1")},

    {"Resize", .infer = shape_resize, .reads = IN(1) | IN(2) | IN(3)},
    {"Upsample", .infer = shape_resize, .reads = IN(1), .variant = 1},
    {"Pad ms:Pad", .infer = shape_pad, FOLDS, .reads = IN(1) | IN(3)},
    {"CenterCropPad", .infer = shape_center_crop_pad, .reads = IN(1)},
    {"AffineGrid", .infer = shape_affine_grid, .reads = IN(1)},
    {"GridSample ms:GridSample", PATTERN("$0[0] $0[1] $1[1:-1]")},
    {"DepthToSpace", PATTERN("$0[0] $0[1]/@blocksize/@blocksize $0[2]*@blocksize $0[3]*@blocksize")},
    {"SpaceToDepth", PATTERN("$0[0] $0[1]*@blocksize*@blocksize $0[2]/@blocksize $0[3]/@blocksize")},
    {"RoiAlign", PATTERN("$1[0] $0[1] @output_height=1 @output_width=1")},
    {"MaxRoiPool", PATTERN("$1[0] $0[1] @pooled_shape[:]")},
    {"ms:CropAndResize", PATTERN("$1[0] $0[1] #3[0] #3[1]"), .reads = IN(3)},
    {"NonMaxSuppression", PATTERN("? 3")},
    {"EfficientNMS_TRT",
     PATTERN("$0[0] 1; $0[0] @max_output_boxes 4; $0[0] @max_output_boxes; $0[0] @max_output_boxes")},
    {"ImageDecoder", PATTERN("? ? ?")},

    {"DFT", .infer = shape_dft, .reads = IN(1) | IN(2)},
    {"STFT", .infer = shape_stft, .reads = IN(1) | IN(3)},
    {"BlackmanWindow HammingWindow HannWindow", PATTERN("#0"), .reads = IN(0)},
    {"MelWeightMatrix", PATTERN("#1/2+1 #0"), .reads = IN(0) | IN(1)},

    {"GRU LSTM RNN", .infer = shape_recurrent, .variant = 2},
    {"ms:DynamicQuantizeLSTM", .infer = shape_recurrent, .variant = 1},
    {"Attention", .infer = shape_attention},
    {"ms:Attention", .infer = shape_projected_attention, .variant = 4},
    {"ms:QAttention", .infer = shape_projected_attention, .variant = 8},
    {"ms:MultiHeadAttention", .infer = shape_multi_head_attention},
    {"ms:GroupQueryAttention", .infer = shape_group_query_attention, .reads = IN(6)},
    {"LinearAttention ms:LinearAttention", .infer = shape_linear_attention},
    {"ms:RelativePositionBias", PATTERN("1 $0[1] #1 #2"), .reads = IN(1) | IN(2)},
    {"ms:GemmaRotaryEmbedding", PATTERN("$1; $3")},
    {"ms:NGramRepeatBlock", PATTERN("$1")},

    {"SequenceConstruct SequenceEmpty", .infer = shape_sequence_construct, FOLDS},
    {"SequenceInsert", .infer = shape_sequence_insert, FOLDS, .reads = IN(2)},
    {"SequenceErase", .infer = shape_sequence_erase, FOLDS, .reads = IN(1)},
    {"SequenceAt", .infer = shape_sequence_at, FOLDS, .reads = IN(1)},
    {"SequenceLength", .infer = shape_sequence_length, .flow = CONTENTS_MEASURED},
    {"SplitToSequence", .infer = shape_split_to_sequence, FOLDS, .reads = IN(1)},
    {"ConcatFromSequence", .infer = shape_concat_from_sequence, FOLDS},
    {"Optional OptionalGetElement", .infer = shape_optional, FOLDS},
    {"OptionalHasElement", .infer = shape_optional_has},

    {"ml:LinearClassifier ml:SVMClassifier ml:TreeEnsembleClassifier", .infer = shape_classifier},
    {"ml:LinearRegressor", PATTERN("N @targets=1")},
    {"ml:SVMRegressor", PATTERN("N 1")},
    {"ml:TreeEnsemble ml:TreeEnsembleRegressor", PATTERN("N @n_targets")},
    {"ml:ArrayFeatureExtractor", .infer = shape_feature_extractor},
    {"ml:FeatureVectorizer", .infer = shape_feature_vectorizer},
    {"ml:OneHotEncoder", PATTERN("$0 %cats_int64s+%cats_strings")},
    {"ml:DictVectorizer", PATTERN("1 %int64_vocabulary+%string_vocabulary")},
    {"ml:CastMap", PATTERN("1 ?")},
    {"TfIdfVectorizer", .infer = shape_tf_idf},
    {"StringNormalizer", .infer = shape_string_normalizer},
    {"StringSplit", PATTERN("$0 ?; $0")},
    {"ms:Tokenizer", PATTERN("$0 ?")},
};

_Static_assert(COUNT_OF(RULES) <= UINT8_MAX + 1, "a row's number fits a byte");

static const struct {
    char prefix[4], name[20];
} DOMAINS[] = {{"", DEFAULT_DOMAIN}, {"ml:", "ai.onnx.ml"}, {"ms:", "com.microsoft"}, {"nc:", "com.microsoft.nchwc"}};

typedef uint8_t rows_by_domain[COUNT_OF(DOMAINS)];

/* Goes from the table to the model's names, so that the time does not grow with the kinds of node. */
static void note_row(const struct model *model, rows_by_domain *by_name, uint8_t row)
{
    struct str rest = str_from(RULES[row].operators);
    struct str word;
    while (str_split(&rest, ' ', &word)) {
        size_t domain = COUNT_OF(DOMAINS) - 1;
        while (domain > 0 && !str_starts_with(word, DOMAINS[domain].prefix))
            domain--;
        name_id op = intern_find(&model->names, str_after(word, strlen(DOMAINS[domain].prefix)));
        if (op != NO_INDEX)
            by_name[op][domain] = row;
    }
}

uint8_t *shape_rules_find(const struct model *model)
{
    rows_by_domain *by_name = calloc(model->names.keys.count, sizeof *by_name);
    uint8_t *rows = by_name ? calloc((size_t)model->nodes.count + 1, 1) : NULL;
    for (size_t row = ROW_CALL + 1; rows && row < COUNT_OF(RULES); row++)
        note_row(model, by_name, (uint8_t)row);
    name_id domains[COUNT_OF(DOMAINS)];
    for (size_t domain = 0; domain < COUNT_OF(DOMAINS); domain++)
        domains[domain] = intern_find(&model->names, str_from(DOMAINS[domain].name));
    for (uint32_t index = 0; rows && index < model->nodes.count; index++) {
        const struct node *node = &model->nodes.items[index];
        for (size_t domain = 0; domain < COUNT_OF(DOMAINS); domain++)
            if (node->domain == domains[domain])
                rows[index] = by_name[node->op][domain];
        if (node->callee != NO_INDEX)
            rows[index] = ROW_CALL;
    }
    free(by_name);
    return rows;
}

const struct shape_rule *shape_rule_at(uint8_t row)
{
    return row < COUNT_OF(RULES) ? &RULES[row] : NULL;
}
