#include "support/test.h"

static bool same_graph(const char *shorthand, const char *longhand)
{
    return str_equal(encode_message("GraphProto", "%s", shorthand), encode_message("GraphProto", "%s", longhand));
}

TEST(text_becomes_the_bytes_that_the_wire_format_gives)
{
    struct str bytes = encode_message("TensorProto", "dims: [2, 150] float_data: [1] float_data: 2 name: 'a\\x00'");
    ck_assert(str_equal(bytes, STR("\x08\x02\x08\x96\x01\x22\x04\0\0\x80\x3f\x25\0\0\0\x40\x42\x02\x61\0")));
}

TEST(shorthands_stand_for_their_fields)
{
    ck_assert(same_graph("node 'y = a.b.Op(x, , z)' { attribute 'axes = [0, -1]' attribute 'alpha = 0.5' }",
                         "node { input: ['x', '', 'z'] output: 'y' op_type: 'Op' domain: 'a.b'"
                         "  attribute { name: 'axes' ints: [0, -1] type: INTS }"
                         "  attribute { name: 'alpha' f: 0.5 type: FLOAT } }"));
    ck_assert(same_graph("input 'x: sequence<map<int64,float16[n,3,?]>>'",
                         "input { name: 'x' type { sequence_type { elem_type { map_type { key_type: 7 value_type {"
                         "  tensor_type { elem_type: 10 shape { dim { dim_param: 'n' } dim { dim_value: 3 } dim {} } }"
                         "} } } } } }"));
    ck_assert(same_graph("initializer 'w: int2[1,2]' { zeros: 1 }",
                         "initializer { dims: [1, 2] data_type: 26 name: 'w' raw_data: '\\x00' }"));
}
