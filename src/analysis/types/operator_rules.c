#include "analysis/types/operator_rules.h"

/* An operator of one name has one rule, in whichever domain and version: a rule yields to the type variables where
 * they settle an output. */
static const struct operator_rule RULES[] = {
    {"Adagrad", BY_OPTIMIZER, "", 3, 0, 0},
    {"Adam", BY_OPTIMIZER, "", 4, 0, 0},
    {"BatchNormalization", BY_BATCH_NORMALIZATION, "", -1, 0, 0},
    {"BeamSearch", BY_ATTRIBUTE, "", -1, OXA_FLOAT32, 1},
    {"Bernoulli", BY_ATTRIBUTE, "dtype", 0, 0, 0},
    {"BitCast", BY_BIT_CAST, "to", -1, 0, 0},
    {"BlackmanWindow", BY_ATTRIBUTE, "output_datatype", -1, OXA_FLOAT32, 0},
    {"Cast", BY_ATTRIBUTE, "to", -1, 0, 0},
    {"CastMap", BY_CAST_MAP, "cast_to", -1, 0, 0},
    {"CategoryMapper", BY_OPPOSITE, "", -1, 0, 0},
    {"ConcatFromSequence", BY_ELEMENT, "", -1, 0, 0},
    {"Constant", BY_VALUE, "", -1, 0, 0},
    {"ConstantOfShape", BY_VALUE, "value", -1, OXA_FLOAT32, 0},
    {"DecoderMaskedMultiHeadAttention", BY_ATTRIBUTE, "", 0, 0, 3},
    {"DequantizeBFP", BY_ATTRIBUTE, "dtype", -1, 0, 0},
    {"DequantizeLinear", BY_ATTRIBUTE, "output_dtype", 1, 0, 0},
    {"DequantizeWithOrder", BY_ATTRIBUTE, "to", -1, 0, 0},
    {"DictVectorizer", BY_ELEMENT, "", -1, 0, 0},
    {"EyeLike", BY_ATTRIBUTE, "dtype", 0, 0, 0},
    {"GemmFloat8", BY_ATTRIBUTE, "dtype", -1, OXA_FLOAT32, 0},
    {"Gradient", BY_POSITION, "", -1, 0, 0},
    {"GridSample", BY_GRID_SAMPLE, "", 0, 0, 0},
    {"GroupQueryAttention", BY_ATTRIBUTE, "", 0, 0, 1},
    {"HammingWindow", BY_ATTRIBUTE, "output_datatype", -1, OXA_FLOAT32, 0},
    {"HannWindow", BY_ATTRIBUTE, "output_datatype", -1, OXA_FLOAT32, 0},
    {"If", BY_CONTROL, "", CONTROL_IF, 0, 0},
    {"LabelEncoder", BY_ENCODING, "", -1, 0, 0},
    {"LayerNormalization", BY_ATTRIBUTE, "stash_type", -1, OXA_FLOAT32, 1},
    {"LinearAttention", BY_ATTRIBUTE, "", 0, 0, 1},
    {"LinearClassifier", BY_LABELS, "classlabels_strings", -1, 0, 0},
    {"Loop", BY_CONTROL, "", CONTROL_LOOP, 0, 0},
    {"MatMulInteger16", BY_ATTRIBUTE, "", -1, OXA_INT32, 0},
    {"MelWeightMatrix", BY_ATTRIBUTE, "output_datatype", -1, OXA_FLOAT32, 0},
    {"Momentum", BY_OPTIMIZER, "", 3, 0, 0},
    {"MultiHeadAttention", BY_ATTRIBUTE, "", 0, 0, 3},
    {"Multinomial", BY_ATTRIBUTE, "dtype", -1, OXA_INT32, 0},
    {"MurmurHash3", BY_SIGN_FLAG, "positive", -1, 0, 0},
    {"Optional", BY_OPTIONAL, "type", -1, 0, 0},
    {"OptionalGetElement", BY_ELEMENT, "", -1, 0, 0},
    {"QGemm", BY_ATTRIBUTE, "", 8, OXA_FLOAT32, 0},
    {"QuantizeLinear", BY_ATTRIBUTE, "output_dtype", -1, OXA_UINT8, 0},
    {"RandomNormal", BY_ATTRIBUTE, "dtype", -1, OXA_FLOAT32, 0},
    {"RandomNormalLike", BY_ATTRIBUTE, "dtype", 0, 0, 0},
    {"RandomUniform", BY_ATTRIBUTE, "dtype", -1, OXA_FLOAT32, 0},
    {"RandomUniformLike", BY_ATTRIBUTE, "dtype", 0, 0, 0},
    {"ReduceSumInteger", BY_SIGN_OF_INPUT, "", -1, 0, 0},
    {"SVMClassifier", BY_LABELS, "classlabels_strings", -1, 0, 0},
    {"Scan", BY_CONTROL, "", CONTROL_SCAN, 0, 0},
    {"SequenceAt", BY_ELEMENT, "", -1, 0, 0},
    {"SequenceConstruct", BY_SEQUENCE_OF, "", 0, 0, 0},
    {"SequenceEmpty", BY_SEQUENCE_OF, "dtype", -1, OXA_FLOAT32, 0},
    {"SequenceInsert", BY_INSERTION, "", -1, 0, 0},
    {"SequenceMap", BY_CONTROL, "", CONTROL_SEQUENCE_MAP, 0, 0},
    {"SimplifiedLayerNormalization", BY_ATTRIBUTE, "stash_type", -1, OXA_FLOAT32, 1},
    {"Split", BY_SPLIT, "", -1, 0, 0},
    {"SplitToSequence", BY_SEQUENCE_OF, "", 0, 0, 0},
    {"TreeEnsemble", BY_TREE_ENSEMBLE, "", -1, 0, 0},
    {"TreeEnsembleClassifier", BY_LABELS, "classlabels_strings", -1, 0, 0},
    {"WhisperBeamSearch", BY_ATTRIBUTE, "", -1, OXA_FLOAT32, 1},
    {"ZipMap", BY_LABELLED_MAP, "classlabels_strings", -1, 0, 0},
};

uint8_t operator_rule_find(const struct schema *schema)
{
    const char *op = schema_text(schema->op);
    for (size_t i = 0; i < COUNT_OF(RULES); i++) {
        if (RULES[i].op[0] == op[0] && strcmp(RULES[i].op, op) == 0)
            return (uint8_t)(i + 1);
    }
    return 0;
}

const struct operator_rule *operator_rule(const struct types *types, uint32_t node)
{
    return &RULES[types->detail->nodes[node].rule - 1];
}

enum control operator_control(const struct types *types, uint32_t node)
{
    if (!types->detail->nodes[node].rule || operator_rule(types, node)->method != BY_CONTROL)
        return CONTROL_NONE;
    return (enum control)operator_rule(types, node)->input;
}
