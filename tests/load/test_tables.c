/* What the loader makes of a well-formed file. */
#include "support/test.h"

#define ONE_FLOAT "'float32[1]' { zeros: 4 }"
#define INDICES "indices 'int64[2]' { int64_data: [0, 7] }"

static const struct value *value_of(const struct model *model, const char *name)
{
    return &model->values.items[value_named(model, name)];
}

static struct str graph_of(const struct model *model, uint32_t value)
{
    return model_name(model, model->graphs.items[model->values.items[value].graph].path);
}

static const char *layout_of(const struct model *model, const char *name)
{
    struct sink sink = {0};
    sink_text(&sink, TYPE_TEXT(&model->types, value_of(model, name)->type));
    shape_write(&sink, &model->names, value_of(model, name)->shape);
    const char *text = scratch_text(sink_contents(&sink));
    sink_free(&sink);
    return text;
}

static const struct {
    const char *declared, *layout;
} DECLARED[] = {
    {"float16[batch,3,?,-1,0]", "float16[batch, 3, ?, ?, 0]"},
    {"bool[]", "bool[]"},
    {"int4", "int4?"},
    {"99[2]", "99[2]"},
    {"sequence<map<string,float64[2]>>", "sequence<map<string,float64>>[2]"},
    {"optional<sequence<int8[n]>>", "optional<sequence<int8>>[n]"},
    {"sparse<float32[4,5]>", "sparse<float32>[4, 5]"},
    {"sequence<?>", "sequence<unknown>?"},
    {"opaque", "opaque?"},
    {"?", "unknown?"},
};

TEST_ROWS(a_declaration_gives_type_and_shape, COUNT_OF(DECLARED))
{
    ck_assert_str_eq(layout_of(load_graph(21, "input 'x: %s'", DECLARED[row].declared), "x"), DECLARED[row].layout);
}

static const struct {
    const char *attribute, *layout;
    int64_t bytes;
} CONSTANTS[] = {
    {"'value' { t 'float16[2,3]' { zeros: 12 } }", "float16[2, 3]", 12},
    {"'value_float = 1.5'", "float32[]", 4},
    {"'value_floats = [1.5, 2, 3]'", "float32[3]", 12},
    {"'value_int = 0'", "int64[]", 8},
    {"{ name: 'value_int' type: INT }", "int64[]", 8},
    {"'value_ints = [1, 2]'", "int64[2]", 16},
    {"'value_ints = []'", "int64[0]", 0},
    {"'value_string = abc'", "string[]", 3},
    {"'value_strings = [ab, cde]'", "string[2]", 5},
    {"'sparse_value' { sparse_tensor { values 'int8[2]' { zeros: 2 } " INDICES " dims: [3, 4] } }", "int8[3, 4]", 18},
};

TEST_ROWS(a_constant_in_any_form_is_a_weight_named_by_its_output, COUNT_OF(CONSTANTS))
{
    const struct model *model = load_graph(21, "node 'c = Constant()' { attribute %s }", CONSTANTS[row].attribute);
    ck_assert_uint_eq(model->weights.count, 1);
    ck_assert_int_eq(model->weights.items[0].kind, WEIGHT_CONSTANT);
    ck_assert_str_eq(layout_of(model, "c"), CONSTANTS[row].layout);
    ck_assert_int_eq(model_weight_bytes(model), CONSTANTS[row].bytes);
    ck_assert_int_eq(stored_fault(model, stored_named(model, "c")), PAYLOAD_WHOLE);
}

TEST(a_constant_of_another_domain_is_an_ordinary_node)
{
    const struct model *model = load_graph(21, "node 'c = my.Constant()' { attribute 'value' { t " ONE_FLOAT " } }");
    ck_assert_uint_eq(value_of(model, "c")->weight, NO_INDEX);
    ck_assert(value_of(model, "c.value")->flags & VALUE_ATTRIBUTE);
}

TEST(weights_are_found_everywhere_and_each_counts_once)
{
    const struct model *model =
        load_model("ir_version: 10 opset_import '21'"
                   "graph { input 'a: float32[1]' initializer 'a: float32[1]' { zeros: 4 }"
                   "  sparse_initializer { values 'b: float32[2]' { zeros: 8 } " INDICES " dims: [10] }"
                   "  node 'y = ConstantOfShape(s)' { name: 'fill' attribute 'value' { t " ONE_FLOAT " } }"
                   "  node 'z = my.Op()' { attribute 'several' { tensors " ONE_FLOAT " tensors " ONE_FLOAT " } }"
                   "  node 'v = If(c)' { attribute 'then_branch' { g { node 'u = Loop()' { attribute 'body' { g {"
                   "    initializer 'deep: float32[1]' { zeros: 4 } } } } } } } }"
                   "functions { domain: 'my' name: 'F' attribute_proto 'default' { t " ONE_FLOAT " }"
                   "  node 'inner = Constant()' { attribute 'value' { t " ONE_FLOAT " } } }"
                   "training_info { algorithm { initializer 'rate: float32[1]' { zeros: 4 } }"
                   "  initialization { initializer 'seed: float32[1]' { zeros: 4 } } }");
    ck_assert_uint_eq(model->weights.count, 10);
    ck_assert_int_eq(model_weight_bytes(model), 9 * 4 + 8 + 16);
    ck_assert_str_eq(layout_of(model, "b"), "float32[10]");
    ASSERT_STR(graph_of(model, value_named(model, "fill.value")), "main");
    ASSERT_STR(graph_of(model, value_named(model, "deep")), "main/v/then_branch/u/body");
    ASSERT_STR(graph_of(model, value_named(model, "inner")), "my::F");
}

TEST(roles_follow_the_main_graphs_interface)
{
    const struct model *model =
        load_graph(21, "input 'x: float32' input 'w: float32[1]' initializer 'w: float32[1]' { zeros: 4 }"
                       "node 'h = Add(x, w)' output 'y' output 'x'"
                       "node 'y = Loop(h)' { attribute 'body' { g { input 'i: int64' output 'i' } } }");
    ck_assert_uint_eq(value_of(model, "x")->roles, ROLE_INPUT | ROLE_OUTPUT);
    ck_assert_uint_eq(value_of(model, "w")->roles, ROLE_WEIGHT);
    ck_assert_uint_eq(value_of(model, "h")->roles, ROLE_INTERMEDIATE);
    ck_assert_uint_eq(value_of(model, "y")->roles, ROLE_OUTPUT);
    ck_assert_uint_eq(value_of(model, "i")->roles, ROLE_INTERMEDIATE);
}

static uint32_t input_of(const struct model *model, const char *node, uint32_t slot)
{
    return model_operand(model, node_named(model, node)->inputs, slot);
}

TEST(a_name_means_the_nearest_definition_and_never_a_siblings)
{
    const struct model *model = load_graph(21, "node 'y = If(c)' {"
                                               "  attribute 'then_branch' { g { node 'a = Add(x, late)' input 'x' } }"
                                               "  attribute 'else_branch' { g { node 'b = Add(x, a)' } } }"
                                               "input 'x: float32' input 'late: float32'");
    ASSERT_STR(graph_of(model, input_of(model, "a", 0)), "main/y/then_branch");
    ASSERT_STR(graph_of(model, input_of(model, "a", 1)), "main");
    ASSERT_STR(graph_of(model, input_of(model, "b", 0)), "main");
    ck_assert(model->values.items[input_of(model, "b", 1)].flags & VALUE_UNDEFINED);
}

TEST(a_function_cannot_see_the_main_graph_and_calls_find_their_overload)
{
    const struct model *model = load_model("ir_version: 10 opset_import '21' opset_import 'my 1'"
                                           "graph { input 'x: float32' node 'a = my.F(x)' { overload: 'fast' }"
                                           "  node 'b = my.F(x)' node 'c = other.F(x)' }"
                                           "functions { domain: 'my' name: 'F' node 'd = Abs(x)' opset_import '13' }"
                                           "functions { domain: 'my' name: 'F' overload: 'fast' }");
    ck_assert(model->values.items[input_of(model, "d", 0)].flags & VALUE_UNDEFINED);
    ck_assert_uint_eq(node_named(model, "a")->callee, 2);
    ck_assert_uint_eq(node_named(model, "b")->callee, 1);
    ck_assert_uint_eq(node_named(model, "c")->callee, NO_INDEX);
    ck_assert_int_eq(model_opset(model, 1, model->default_domain), 13);
    ck_assert_int_eq(model_opset(model, 2, model->default_domain), 21);
}

TEST(readers_are_in_node_order_and_omitted_operands_are_marked)
{
    const struct model *model = load_graph(21, "input 'x: float32' node 'a = Clip(x, , x)' node 'b = Abs(x)'");
    struct range readers = value_of(model, "x")->readers;
    const struct reader expected[] = {{0, 0}, {0, 2}, {1, 0}};
    ck_assert_uint_eq(readers.count, COUNT_OF(expected));
    ck_assert_mem_eq(&model->readers.items[readers.first], expected, sizeof expected);
    ck_assert(input_of(model, "a", 1) == NO_INDEX && input_of(model, "a", 3) == NO_INDEX);
}

TEST(readers_of_a_name_defined_twice_get_the_first)
{
    const struct model *model = load_graph(21, "node 'a = F()' node 'a = G()' { name: 'again' } node 'b = Abs(a)'");
    ck_assert_uint_eq(model->values.items[input_of(model, "b", 0)].producer, 0);
    ck_assert(model->values.items[model_operand(model, node_named(model, "again")->outputs, 0)].flags &
              VALUE_REDEFINED);
}

TEST(a_value_info_for_nothing_makes_no_value)
{
    const struct model *model = load_graph(21, "input 'x: float32' value_info 'gone: float64' value_info 'x: int8'");
    ck_assert_uint_eq(model->values.count, 1);
    ck_assert_uint_eq(model->declarations.count, 2);
    ck_assert_uint_eq(value_of(model, "x")->type, OXA_FLOAT32);
}

TEST(both_spellings_of_the_default_domain_are_one)
{
    const struct model *model =
        load_model("ir_version: 10 opset_import 'ai.onnx 18' graph { node 'a = Abs()' node 'b = ai.onnx.Abs()' }");
    ck_assert(node_named(model, "a")->domain == model->default_domain &&
              node_named(model, "b")->domain == model->default_domain);
    ck_assert_int_eq(model_opset(model, MAIN_FUNCTION, model->default_domain), 18);
}

TEST(attributes_give_their_value_or_the_fallback)
{
    const struct model *model =
        load_graph(21, "node 'y = Op()' { attribute 'i = -5' attribute 'f = 0.25' attribute 's = text'"
                       "  attribute 'ints = [4, -1]' attribute 'floats = [0.5]' attribute { name: 'zero' type: INT }"
                       "  attribute { name: 'passed' ref_attr_name: 'outer' type: INT } }");
#define FOUND(name) model_find_attribute(model, model->nodes.items[0].attributes, name)
    ck_assert_int_eq(attribute_int(model, FOUND("i"), 9), -5);
    ck_assert_int_eq(attribute_int(model, FOUND("zero"), 9), 0);
    ck_assert_float_eq(attribute_float(model, FOUND("f"), 9), 0.25F);
    ASSERT_STR(attribute_string(model, FOUND("s")), "text");
    struct range ints = FOUND("ints")->entries;
    struct range floats = FOUND("floats")->entries;
    ck_assert(ints.count == 2 && model->ints.items[ints.first + 1] == -1);
    ck_assert(floats.count == 1 && model->floats.items[floats.first] == 0.5F);
    ck_assert_int_eq(attribute_int(model, FOUND("f"), 9), 9);
    ck_assert_int_eq(attribute_int(model, FOUND("passed"), 9), 9);
    ck_assert_int_eq(attribute_int(model, FOUND("absent"), 9), 9);
}

TEST_ROWS(a_long_list_stays_in_the_file_but_keeps_its_count, 2)
{
    size_t length = ATTRIBUTE_KEPT_ENTRIES + (size_t)row;
    struct str list = piece_bytes(8, (struct str){scratch_bytes(length), length});
    const struct model *model = load_graph(21, "node 'y = Op()' { attribute { name: 'a' type: INTS wire: %s } }",
                                           quoted_bytes(list.data, list.size));
    ck_assert_uint_eq(model->attributes.items[0].entries.count, length);
    ck_assert_int_eq(model->attributes.items[0].entries.first == NO_INDEX, row);
}

static const char *const FILES[] = {"models/bert-script.onnx",           "models/llama-bfloat16-external.onnx",
                                    "models/sklearn-forest.onnx",        "cases/ok-nested-weights/model.onnx",
                                    "cases/ok-wire-unpacked/model.onnx", "cases/wire-split-type/model.onnx"};

TEST_ROWS(the_parts_of_a_file_add_up_to_its_size, COUNT_OF(FILES))
{
    const struct model *model = load_testdata(FILES[row]);
    int64_t sum = 0;
    for (int part = 0; part < PART_COUNT; part++) {
        ck_assert_int_ge(model->file_parts[part], 0);
        sum += model->file_parts[part];
    }
    ck_assert_int_eq(sum, (int64_t)scratch_read(testdata_path(FILES[row])).size);
    ck_assert_int_eq(sum, model->file_bytes);
}

TEST_ROWS(graphs_and_functions_hold_consecutive_rows, COUNT_OF(FILES))
{
    const struct model *model = load_testdata(FILES[row]);
    uint32_t nodes = 0;
    uint32_t values = 0;
    for (uint32_t function = 0; function < model->functions.count; function++) {
        FOR_RANGE (index, model->functions.items[function].graphs) {
            const struct graph *graph = &model->graphs.items[index];
            ck_assert(graph->function == function && (graph->parent == NO_INDEX || graph->parent < index));
            FOR_RANGE (node, graph->nodes)
                REQUIRE(model->nodes.items[node].graph == index, "node %u strays", node);
            FOR_RANGE (value, graph->values)
                REQUIRE(model->values.items[value].graph == index, "value %u strays", value);
            nodes += graph->nodes.count;
            values += graph->values.count;
        }
    }
    ck_assert(nodes == model->nodes.count && values == model->values.count);
}

TEST(a_long_string_attribute_stays_in_the_file)
{
    const char *text = scratch_printf("%*s", ATTRIBUTE_KEPT_BYTES + 1, "");
    const struct model *model =
        load_graph(21, "node 'y = com.example.Op()' { attribute { name: 'blob' s: '%s' } }", text);
    const struct attribute *blob = model_find_attribute(model, node_named(model, "y")->attributes, "blob");
    ck_assert_int_eq(blob->kind, ATTRIBUTE_STRING);
    ck_assert_ptr_null(attribute_string(model, blob).data);
    ck_assert_int_eq(model->file_parts[PART_ATTRIBUTE_LISTS], ATTRIBUTE_KEPT_BYTES + 1);
}

TEST(of_a_constant_with_two_values_the_first_is_its_output)
{
    const struct model *model = load_graph(21, "node 'c = Constant()' { attribute 'value_int = 1'"
                                               "  attribute 'value' { t 'float64[]' { double_data: 1 } } }");
    ck_assert_int_eq(stored_named(model, "c")->dtype, OXA_INT64);
    ck_assert_int_eq(stored_named(model, "c.value")->dtype, OXA_FLOAT64);
}
