/* Conversions between floats and quantized integers. A quantized form of another operator stands beside that one. */
#include "ops/rule/shape_rule.h"

const struct op_info QUANTIZE_OPS[] = {
    {"QuantizeLinear", ONNX | MICROSOFT, .type = {type_by_attribute, "output_dtype", .dtype = OXA_UINT8},
     .shape = shape_same, .divisors = IN(1), .scales = IN(1), .zero_points = IN(2), .is_quantizer = true},
    {"DequantizeLinear", ONNX | MICROSOFT, .type = {type_by_attribute, "output_dtype", .like = IN(1)},
     .shape = shape_same, .scales = IN(1), .zero_points = IN(2), .is_quantizer = true},
    {"DynamicQuantizeLinear", ONNX, PATTERN("$0;;")},
    {"QuantizeWithOrder", MICROSOFT, .shape = shape_same, .scales = IN(1)},
    {"DequantizeWithOrder", MICROSOFT, .type = {type_by_attribute, .attribute = "to"}, .shape = shape_same,
     .scales = IN(1)},
    {"DequantizeBFP", MICROSOFT, .type = {type_by_attribute, .attribute = "dtype"}},
    {0},
};
