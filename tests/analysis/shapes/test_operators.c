/* Expected shapes follow the operators' specifications. tools/conformance compares the rules with a runtime. */
#include "analysis/analysis.h"
#include "support/test.h"

#define X(shape) "input 'x: float32" shape "' "
#define Z(shape) "input 'z: float32" shape "' "
#define INTS(name, count, values) "initializer '" name ": int64[" count "]' { int64_data: [" values "] } "
#define FLOATS(name, count, values) "initializer '" name ": float32[" count "]' { float_data: [" values "] } "
#define CAST(output, input, to) "node '" output " = Cast(" input ")' { attribute 'to = " #to "' } "

/* Makes the numbers of `v` the shape of y. */
#define SHOW_V CAST("sizes", "v", 7) "node 'y = ConstantOfShape(sizes)'"

static const struct {
    int opset;
    const char *graph;
    const char *shape; /* of y, or else words of the problem */
} CASES[] = {
    {21, X("[n,1,3]") Z("[4,1]") "node 'y = Add(x, z)'", "[n, 4, 3]"},
    {21, X("[2,3]") "node 'y = Flatten(x)' { attribute 'axis = 2' }", "[6, 1]"},
    {21, X("[2,3]") "node 'y = Flatten(x)' { attribute 'axis = -2' }", "[1, 6]"},
    {21, X("[2,3]") "node 'y = Flatten(x)' { attribute 'axis = 7' }", "no axis 7 at rank 2"},
    {21, X("[2,3]") "node 'y = Flatten(x)' { attribute 'axis = -3' }", "no axis -3 at rank 2"},
    {21, X("[n,m]") Z("[5,k]") "node 'y = Add(x, z)'", "[5, ?]"},
    {6, X("[2,3,4]") Z("[3]") "node 'y = Add(x, z)' { attribute 'broadcast = 1' attribute 'axis = 1' }", "[2, 3, 4]"},
    {21, X("[2,3]") Z("[4]") "node 'y = Add(x, z)'", "do not broadcast: [2, 3] and [4]"},
    {21, X("[n,6,4]") INTS("s", "3", "0, -1, 8") "node 'y = Reshape(x, s)'", "[n, 3, 8]"},
    {21, X("[n,6,4]") INTS("s", "2", "-1, 24") "node 'y = Reshape(x, s)'", "[n, 24]"},
    {21, X("[2,3]") "input 's: int64[3]' node 'y = Reshape(x, s)'", "[?, ?, ?]"},
    {21, X("[2,3]") INTS("s", "2", "4, -1") "node 'y = Reshape(x, s)'", "differ in size"},
    {21, X("[1,3,1]") "node 'y = Squeeze(x)'", "[3]"},
    {21, X("[n,3,1]") "node 'y = Squeeze(x)'", "?"},
    {11, X("[n,3]") "node 'y = Unsqueeze(x)' { attribute 'axes = [-1, 0]' }", "[1, n, 3, 1]"},
    {21, X("[n,3,4]") "node 'y = Transpose(x)'", "[4, 3, n]"},
    {9, X("[n,9]") "node 'y = Slice(x)' { attribute 'starts = [0, -4]' attribute 'ends = [2147483647, 99]' }",
     "[n, 4]"},
    {18, X("[7]") "node 'a, b, y = Split(x)' { attribute 'num_outputs = 3' }", "[1]"},
    {21, X("[n,2]") Z("[5,3]") "node 'y = Concat(x, z)' { attribute 'axis = -1' }", "[5, 5]"},
    {21, X("[n,2]") Z("[5,3]") "node 'y = Concat(x, z)' { attribute 'axis = 2' }", "no axis 2 at rank 2"},
    {21, X("[9,4]") "input 'i: int64[n,m]' node 'y = Gather(x, i)'", "[n, m, 4]"},
    {13, X("[n,3,4]") "node 'y = ReduceMean(x)' { attribute 'axes = [-1]' }", "[n, 3, 1]"},
    {21, X("") "node 'y = ReduceSum(x)' { attribute 'keepdims = 0' }", "[]"},
    {21, X("[n,1,5,6]") Z("[3,6,7]") "node 'y = MatMul(x, z)'", "[n, 3, 5, 7]"},
    {21, X("") Z("[7,6]") "node 'y = Gemm(x, z)' { attribute 'transB = 1' }", "[?, 7]"},
    {21, X("[n,2,3]") Z("[n,3,4]") "node 'y = Einsum(x, z)' { attribute { name: 'equation' s: '...ij,...jk' } }",
     "[n, 2, 4]"},
    {21, X("[n,3,h,9]") Z("[8,3,3,3]") "node 'y = Conv(x, z)' { attribute 'pads = [1, 0, 1, 0]' }", "[n, 8, h, 7]"},
    {21, X("[1,3,2,9]") Z("[8,3,5,5]") "node 'y = Conv(x, z)'", "window of 5 is larger"},
    {21, X("[1,4,5]") Z("[4,2,3]") "node 'y = ConvTranspose(x, z)' { attribute 'strides = [2]' }", "[1, 2, 11]"},
    {21, X("[n,5,10]") FLOATS("s", "3", "1, 1.5, 0.7") "node 'y = Resize(x, , s)'", "[n, 7, 7]"},
    {21, X("[n,5]") INTS("p", "4", "0, 1, 0, -3") "node 'y = Pad(x, p)'", "[n, 3]"},
    {21, X("[n,8,2,3]") "node 'y = DepthToSpace(x)' { attribute 'blocksize = 2' }", "[n, 2, 4, 6]"},
    {21, X("[t,n,3]") Z("[1,20,5]") "input 'w: float32[1,20,3]' node 'y = LSTM(x, w, z)'", "[t, 1, n, 5]"},
    {21, X("[2,3]") "node 'y = NonZero(x)'", "[2, ?]"},
    {21, X("[n,t,32]") "node 'y = com.microsoft.MatMulNBits(x)' { attribute 'N = 96' }", "[n, t, 96]"},
    {21, X("[2,3]") "node 'y = com.example.Relu(x)'", "?"},
    {21,
     X("[1,3,7]") Z("[8,3,3]") "node 'y = Conv(x, z)' { attribute 'strides = [2]' attribute 'auto_pad = SAME_UPPER' }",
     "[1, 8, 4]"},
    {21, X("[1,3,7]") Z("[8,3,3]") "node 'y = Conv(x, z)' { attribute 'auto_pad = VALID' }", "[1, 8, 5]"},
    {21,
     X("[1,4,5]")
         Z("[4,2,3]") "node 'y = ConvTranspose(x, z)' { attribute 'strides = [2]' attribute 'auto_pad = SAME_LOWER' }",
     "[1, 2, 10]"},
    {21, X("") "node 'y = MaxPool(x)' { attribute 'kernel_shape = [2, 2]' }", "[?, ?, ?, ?]"},
    {22,
     X("[1,1,2]") "node 'y = MaxPool(x)' { attribute 'kernel_shape = [1]' attribute 'strides = [2]' attribute "
                  "'ceil_mode = 1' }",
     "[1, 1, 1]"},
    {21, X("[n,32,5,6]") "node 'y = com.microsoft.nchwc.ReorderInput(x)'", "[n, 32, 5, 6]"},
    {21, X("[n,24,5,6]") "node 'y = com.microsoft.nchwc.ReorderInput(x)'", "[n, ?, 5, 6]"},
    {21, X("[n,32,5,6]") "node 'y = com.microsoft.nchwc.ReorderOutput(x)' { attribute 'channels = 24' }",
     "[n, 24, 5, 6]"},
    {21,
     X("[10,20]")
         INTS("s", "2", "5, 5") "node 'y = Resize(x, , , s)' { attribute 'keep_aspect_ratio_policy = not_larger' }",
     "[3, 5]"},
    {21,
     X("[10,20]")
         INTS("s", "2", "5, 5") "node 'y = Resize(x, , , s)' { attribute 'keep_aspect_ratio_policy = not_smaller' }",
     "[5, 10]"},
    {21, X("[2,3]") "node 'y = Transpose(x)' { attribute 'perm = [0, 0]' }", "each of its input's axes once"},
    {21, X("[2,3]") "input 'i: int64[4,3]' node 'y = GatherND(x, i)'", "more axes than its data"},
    {21, "input 'x: uint8[9,16]' input 'i: int64[n]' node 'y = com.microsoft.GatherBlockQuantized(x, i)'", "[n, 32]"},

    /* Sizes that are computed. */
    {21, FLOATS("a", "3", "0.5, 1.5, 2.5") "node 'v = Round(a)'" SHOW_V, "[0, 2, 2]"},
    {21, FLOATS("a", "1", "17") "node 'v = Sqrt(a)'" SHOW_V, "[4]"},
    {21, FLOATS("a", "1", "7.5") FLOATS("b", "1", "2") "node 'v = Pow(a, b)'" SHOW_V, "[56]"},
    {21, FLOATS("a", "1", "7.5") FLOATS("b", "1", "2") "node 'v = Mod(a, b)' { attribute 'fmod = 1' }" SHOW_V, "[1]"},
    {21, INTS("a", "2", "2048, 2049") CAST("v", "a", 10) SHOW_V, "[2048, ?]"},
    {21, INTS("a", "2", "3, 4") INTS("p", "2", "1, 2") "node 'v = Pad(a, p)'" SHOW_V, "[0, 3, 4, 0, 0]"},
    {21, INTS("a", "2", "3, 4") INTS("r", "1", "2") "node 'v = Tile(a, r)'" SHOW_V, "[3, 4, 3, 4]"},
    {21, INTS("a", "3", "3, 4, 5") INTS("i", "1,1", "-2") INTS("u", "1", "9") "node 'v = ScatterND(a, i, u)'" SHOW_V,
     "[3, 9, 5]"},
    {21, INTS("a", "3", "3, 4, 5") INTS("i", "2,1", "2, 0") "node 'v = GatherND(a, i)'" SHOW_V, "[5, 3]"},
    {21, FLOATS("a", "", "1") FLOATS("b", "", "4.5") FLOATS("d", "", "1.5") "node 'v = Range(a, b, d)'" SHOW_V,
     "[1, 2, 4]"},
    {21, INTS("a", "", "5") INTS("b", "", "1") "node 'y = Range(a, b, b)'", "[0]"},

    /* What exporters write for view, expand, arange and interpolate. */
    {21,
     X("[n,t,32]") INTS("tail", "2", "-1, 8") "node 'head = Shape(x)' { attribute 'end = 2' }"
                                              "node 's = Concat(head, tail)' { attribute 'axis = 0' }"
                                              "node 'y = Reshape(x, s)'",
     "[n, t, 4, 8]"},
    {21,
     X("[1,4]") Z("[n]") INTS("keep", "1", "-1")
         INTS("one", "1", "1") "node 'n = Shape(z)'"
                               "node 's = Concat(n, keep)' { attribute 'axis = 0' }"
                               "node 'c = Equal(s, keep)' node 'e = Where(c, one, s)'"
                               "node 'y = Expand(x, e)'",
     "[n, 4]"},
    {21, X("[5,2]") INTS("a", "", "1") INTS("d", "", "4") "node 'n = Size(x)' node 'y = Range(a, n, d)'", "[3]"},
    {21,
     X("[5,9]") FLOATS("f", "", "0.5") "node 's = Shape(x)' node 'r = Cast(s)' { attribute 'to = 1' }"
                                       "node 'h = Mul(r, f)' node 'c = Ceil(h)'"
                                       "node 'i = Cast(c)' { attribute 'to = 7' } node 'y = ConstantOfShape(i)'",
     "[3, 5]"},
    {21, INTS("a", "1", "4611686018427387904") "node 's = Mul(a, a)' node 'y = ConstantOfShape(s)'", "[?]"},
    {21, INTS("a", "1", "4") INTS("b", "1", "0") "node 's = Div(a, b)' node 'y = ConstantOfShape(s)'", "[?]"},
    {21, X("[3,4]") INTS("i", "", "-1") "node 's = SplitToSequence(x)' node 'y = SequenceAt(s, i)'", "[1, 4]"},
    {21, X("[n,3]") "node 'y = Relu(later)' node 'later = Transpose(x)'", "[3, n]"},
};

TEST_ROWS(an_operator_gives_its_shape_or_says_why_it_cannot_run, COUNT_OF(CASES))
{
    const struct model *model = load_graph(CASES[row].opset, "%s", CASES[row].graph);
    oxa_error error;
    struct analysis *analysis = analysis_new(model, (struct analysis_options){0}, &error);
    struct shapes *shapes = analysis_shapes(analysis);
    ck_assert_ptr_nonnull(shapes);
    struct sink text = {0};
    shape_write(&text, &model->names, shapes_of(shapes, value_named(model, "y")));
    if (analysis->shape_conflict) {
        ASSERT_CONTAINS(analysis->shape_conflict, CASES[row].shape);
        ck_assert_int_eq(shapes_elements(shapes, value_named(model, "y")), SIZE_UNKNOWN);
    } else {
        ASSERT_STR(sink_contents(&text), CASES[row].shape);
    }
    sink_free(&text);
    analysis_free(analysis);
}
