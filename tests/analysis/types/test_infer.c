/* Expected types are from the operators' specifications. */
#include "analysis/types/infer.h"
#include "support/test.h"

#define INPUTS                                                                                                         \
    "input 'f: float32' input 'h: float16' input 'd: float64' input 'i: int64' input 'b: bool' input 'q: int8'"        \
    "input 'u: uint8' input 's: string' input 'fs: sequence<float16>' input 'o: optional<float64>'"                    \
    "input 'm: map<string,float64>' input 'w: int32'"
#define IMPORTS                                                                                                        \
    "opset_import 'ai.onnx.ml 4' opset_import 'com.microsoft 1' opset_import 'ai.onnx.preview.training 1'"             \
    "opset_import 'local 1'"

static struct types *infer(const struct model *model)
{
    oxa_error error;
    struct types *types = types_infer(model, &error);
    ck_assert_ptr_nonnull(types);
    return types;
}

static struct types *infer_nodes(int opset, const char *nodes, const char *functions)
{
    return infer(
        load_model("ir_version: 10 opset_import '%d'" IMPORTS "graph {" INPUTS "%s } %s", opset, nodes, functions));
}

static void assert_type(const struct types *types, const char *name, const char *expected)
{
    const char *actual = TYPE_TEXT(&types->table, types_of(types, value_named(types->model, name)));
    ck_assert_msg(strcmp(actual, expected) == 0, "'%s' is %s, not %s", name, actual, expected);
}

static void assert_cause(const struct types *types, const char *name, const char *expected)
{
    uint32_t cause = instance_cause(types->model, &types->instances.items[0], value_named(types->model, name));
    ASSERT_STR(value_name(types->model, cause), expected);
}

static const struct {
    int opset;
    const char *nodes, *type;
} OPERATORS[] = {
    {21, "node 'y = Add(h, h)'", "float16"},
    {21, "node 'y = Less(h, h)'", "bool"},
    {21, "node 'y = Shape(h)'", "int64"},
    {21, "node 'y = Where(b, d, d)'", "float64"},
    {21, "node 'y = CastLike(f, q)'", "int8"},
    {21, "node 'a, y = TopK(h, i)'", "int64"},
    {21, "node 'y = Cast(f)' { attribute 'to = 16' }", "bfloat16"},
    {1, "node 'y = Cast(f)' { attribute 'to = INT32' }", "int32"},
    {26, "node 'y = BitCast(f)' { attribute 'to = 6' }", "int32"},
    {21, "node 'y = ConstantOfShape(i)'", "float32"},
    {21, "node 'y = ConstantOfShape(i)' { attribute 'value' { t 'int8[1]' { zeros: 1 } } }", "int8"},
    {21, "node 'y = QuantizeLinear(f, f)'", "uint8"},
    {21, "node 'y = QuantizeLinear(f, f, q)'", "int8"},
    {21, "node 'y = QuantizeLinear(f, f)' { attribute 'output_dtype = 22' }", "int4"},
    {21, "node 'y = QuantizeLinear(f, f, q)' { attribute 'output_dtype = 0' }", "int8"},
    {13, "node 'y = DequantizeLinear(q, f)'", "float32"},
    {21, "node 'y = DequantizeLinear(q, h)'", "float16"},
    {23, "node 'y = DequantizeLinear(q, h)'", "float16"},
    {23, "node 'y = DequantizeLinear(q, h)' { attribute 'output_dtype = 1' }", "float32"},
    {21, "node 'y = RandomNormal()' { attribute 'shape = [1]' }", "float32"},
    {21, "node 'y = RandomUniformLike(d)'", "float64"},
    {21, "node 'y = EyeLike(d)' { attribute 'dtype = 7' }", "int64"},
    {21, "node 'y = Multinomial(f)'", "int32"},
    {21, "node 'y = HannWindow(i)' { attribute 'output_datatype = 11' }", "float64"},
    {21, "node 'y = LayerNormalization(h, h)'", "float16"},
    {21, "node 'a, y = LayerNormalization(h, h)'", "float32"},
    {21, "node 'a, y = LayerNormalization(h, h)' { attribute 'stash_type = 16' }", "bfloat16"},
    {21, "node 'y = SequenceEmpty()'", "sequence<float32>"},
    {21, "node 'y = SequenceConstruct(d, d)'", "sequence<float64>"},
    {21, "node 'y = SplitToSequence(q)'", "sequence<int8>"},
    {21, "node 'y = SequenceInsert(fs, h)'", "sequence<float16>"},
    {21, "node 'y = SequenceAt(fs, i)'", "float16"},
    {21, "node 'y = Optional(fs)'", "optional<sequence<float16>>"},
    {21, "node 'y = Optional()' { attribute 'type' { tp 'int8' } }", "optional<int8>"},
    {21, "node 'y = OptionalGetElement(o)'", "float64"},
    {21, "node 'y = OptionalGetElement(fs)'", "sequence<float16>"},
    {21, "node 'y, z = ai.onnx.ml.LinearClassifier(f)' { attribute 'classlabels_strings = [a]' }", "string"},
    {21, "node 'y, z = ai.onnx.ml.TreeEnsembleClassifier(f)' { attribute 'classlabels_int64s = [1]' }", "int64"},
    {21, "node 'z, y = ai.onnx.ml.SVMClassifier(d)'", "float32"},
    {21, "node 'y = ai.onnx.ml.ZipMap(f)' { attribute 'classlabels_strings = [a]' }", "sequence<map<string,float32>>"},
    {21, "node 'y = ai.onnx.ml.CategoryMapper(s)'", "int64"},
    {21, "node 'y = ai.onnx.ml.DictVectorizer(m)'", "float64"},
    {21, "node 'y = ai.onnx.ml.CastMap(m)' { attribute 'cast_to = TO_STRING' }", "string"},
    {21, "node 'y = ai.onnx.ml.LabelEncoder(s)' { attribute 'keys_strings = [a]' attribute 'values_floats = [0.5]' }",
     "float32"},
    {21, "node 'a, a2, c, y = ai.onnx.preview.training.Adagrad(f, i, f, d, f, d, f, d)'", "float64"},
    {21, "node 'y = com.microsoft.QGemm(u, f, u, q, f, q)'", "float32"},
    {21, "node 'y = com.microsoft.QGemm(u, f, u, q, f, q, , f, u)'", "uint8"},
    {21, "node 'y = com.microsoft.MurmurHash3(s)' { attribute 'positive = 0' }", "int32"},
    {21, "node 'a, y, z = com.microsoft.GroupQueryAttention(h, h, h, , , w, w)'", "float16"},
    {21, "node 'y = com.example.Unknown(f)'", "unknown"},
    {21, "node 'y = com.example.Unknown(f)' value_info 'y: int8'", "int8"},
    {21, "node 'a = com.example.Unknown(f)' node 'y = Add(a, h)'", "float16"},
    {21, "node 'y = Relu(h)' value_info 'y: 0[2]'", "float16"},
    {21, "node 'y = Relu(a)' node 'a = Relu(d)'", "float64"},
    {99, "node 'y = Relu(h)'", "float16"},
    {99, "node 'y = Relu(h)' value_info 'y: int8'", "int8"},
    {21,
     "node 'y = If(b)' { attribute 'then_branch' { g { node 't = Relu(late)' output 't' } }"
     "attribute 'else_branch' { g { node 'e = Neg(d)' output 'e' } } } node 'late = Abs(d)'",
     "float64"},
    {21,
     "node 'z, y = Loop(i, , h)' { attribute 'body' { g { input 'n' input 'go' input 'v' node 'more = Not(go)'"
     "node 'v2 = Neg(v)' node 'row = Neg(n)' output 'more' output 'v2' output 'row' } } }",
     "int64"},
    {21,
     "node 'z, y = Scan(h, d)' { attribute 'num_scan_inputs = 1' attribute 'body' { g { input 'v' input 'row'"
     "node 'v2 = Neg(v)' node 'row2 = Neg(row)' output 'v2' output 'row2' } } }",
     "float64"},
    {8,
     "node 'y = Scan(, d)' { attribute 'num_scan_inputs = 1' attribute 'body' { g { input 'row'"
     "node 'row2 = Neg(row)' output 'row2' } } }",
     "float64"},
    {21,
     "node 'y = SequenceMap(fs, h)' { attribute 'body' { g { input 'a' input 'c' node 'e = Less(a, c)' output 'e' } } "
     "}",
     "sequence<bool>"},
};

TEST_ROWS(an_output_has_the_type_that_its_operator_specifies, COUNT_OF(OPERATORS))
{
    struct types *types = infer_nodes(OPERATORS[row].opset, OPERATORS[row].nodes, "");
    assert_type(types, "y", OPERATORS[row].type);
    types_free(types);
}

TEST(a_dtype_is_traced_to_where_it_enters)
{
    struct types *types =
        infer_nodes(21,
                    "initializer 'k: float64[]' { zeros: 8 } node 'c = Cast(f)' { attribute 'to = 11' }"
                    "node 'a = Mul(k, c)' node 'y = Relu(a)' node 'n = Shape(y)' node 'z = Neg(n)'",
                    "");
    assert_cause(types, "y", "c");
    assert_cause(types, "z", "n");
    assert_cause(types, "k", "k");
    types_free(types);
}

#define FUNCTION(name, rest)                                                                                           \
    "functions { domain: 'local' name: '" name "' opset_import '21' opset_import 'local 1'" rest "}"
#define NEGATE FUNCTION("negate", "input: 'p' output: 'r' node 'r = Neg(p)'")

TEST(a_function_is_typed_once_for_each_way_it_is_called)
{
    struct types *types =
        infer_nodes(21, "node 'x = local.negate(h)' node 'y = local.negate(i)' node 'z = local.negate(x)'", NEGATE);
    assert_type(types, "z", "float16");
    assert_type(types, "y", "int64");
    assert_type(types, "r", "unknown");
    ck_assert_int_eq(types->instances.count, 3);
    ck_assert_int_eq(types->typed, types->total);
    types_free(types);
}

TEST(a_cause_passes_through_a_function_to_each_caller)
{
    struct types *types =
        infer_nodes(21, "input 'h2: float16' node 'x = local.negate(h)' node 'y = local.negate(h2)'", NEGATE);
    assert_cause(types, "x", "h");
    assert_cause(types, "y", "h2");
    types_free(types);
}

TEST(a_reference_takes_the_callers_attribute_or_else_the_default)
{
    struct types *types = infer_nodes(
        21, "node 'x = local.outer(f)' { attribute 'kind = 3' } node 'y = local.outer(f)'",
        FUNCTION("outer", "input: 'a' output: 'c' attribute: 'kind'"
                          "node 'c = local.inner(a)' { attribute { name: 'dtype' ref_attr_name: 'kind' type: 2 } }")
            FUNCTION("inner", "input: 'p' output: 'r' attribute_proto 'dtype = 11'"
                              "node 'r = Cast(p)' { attribute { name: 'to' ref_attr_name: 'dtype' type: 2 } }"));
    assert_type(types, "x", "int8");
    assert_type(types, "y", "float64");
    types_free(types);
}

TEST(an_argument_that_the_call_omits_is_omitted_in_the_body)
{
    struct types *types =
        infer_nodes(21, "node 'x = local.quantize(f)' node 'y = local.quantize(f, q)'",
                    FUNCTION("quantize", "input: 'p' input: 'zero' output: 'r' node 'r = QuantizeLinear(p, p, zero)'"));
    assert_type(types, "x", "uint8");
    assert_type(types, "y", "int8");
    ck_assert_int_eq(types->typed, types->total);
    types_free(types);
}

TEST(a_function_that_is_never_called_leaves_nothing_untyped)
{
    struct types *types = infer_nodes(21, "", NEGATE);
    ck_assert(!types->instances.items[1].reached);
    ck_assert_int_eq(types->typed, types->total);
    types_free(types);
}

TEST(nodes_in_any_order_get_the_same_types_and_a_topological_order)
{
    enum {
        COUNT = 40
    };
    static const int COPRIME_STRIDES[] = {3, 7, 17, 29, 39};
    for (int round = 0; round < 20; round++) {
        struct sink text = {0};
        int stride = COPRIME_STRIDES[round % 5];
        for (int i = 0; i < COUNT; i++) {
            int node = (i * stride + round) % COUNT + 1;
            sink_printf(&text, "node 'v%d = Add(v%d, v%d)'", node, node - 1, node / 2);
        }
        struct types *types = infer(load_graph(21, "input 'v0: int32' %s", sink_contents(&text).data));
        assert_type(types, "v40", "int32");
        for (int i = 0; i < COUNT; i++) {
            sink_clear(&text);
            sink_printf(&text, "v%d", i + 1);
            REQUIRE(&types->model->nodes.items[types->order[i]] == node_named(types->model, sink_contents(&text).data),
                    "%d", i);
        }
        sink_free(&text);
        types_free(types);
    }
}

TEST(a_value_is_quantized_only_if_nothing_but_q_and_dq_nodes_touch_it)
{
    const struct model *model = load_graph(21, "input 'x: float32' node 'q = QuantizeLinear(x, s)'"
                                               "node 'r = QuantizeLinear(x, s)' node 'a = DequantizeLinear(q, s)'"
                                               "node 'b = DequantizeLinear(r, s)' node 'c = Abs(r)'");
    struct types *types = infer(model);
    ck_assert(value_roles(types, value_named(model, "q")) & ROLE_QUANTIZED);
    ck_assert(!(value_roles(types, value_named(model, "r")) & ROLE_QUANTIZED));
    types_free(types);
}
