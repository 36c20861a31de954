/* Products of matrices. The variant is the slot of the second factor. */
#include "analysis/shapes/table.h"

static void multiply(struct step *step, struct shape a, struct shape b)
{
    if (a.rank < 1 || b.rank < 1)
        return;
    struct dims output;
    dims_set(&output, shape_part(a, 0, -2));
    if (dim_differs(shape_dim(a, -1), shape_dim(b, b.rank == 1 ? 0 : -2)) ||
        !dims_broadcast(&output, shape_part(b, 0, -2))) {
        step_fail_shapes(step, "its factors do not fit together", a, b);
        return;
    }
    if (a.rank > 1)
        dims_push(&output, shape_dim(a, -2));
    if (b.rank > 1)
        dims_push(&output, shape_dim(b, -1));
    step_set(step, 0, dims_shape(&output));
}

void shape_matmul(struct step *step)
{
    multiply(step, step_shape(step, 0), step_shape(step, step->rule->variant));
}

/* `batch_first` moves the first axis behind the other batch axes. */
static void arrange_factor(struct dims *factor, struct shape shape, bool transposed, bool batch_first)
{
    dims_set(factor, shape);
    if (factor->rank < 2)
        return;
    int32_t last = factor->rank - 1;
    if (batch_first) {
        memcpy(factor->at, shape.dims + 1, (size_t)(last - 1) * sizeof(struct dim));
        factor->at[last - 1] = shape.dims[0];
    }
    if (transposed) {
        factor->at[last] = factor->at[last - 1];
        factor->at[last - 1] = shape.dims[last];
    }
}

static void multiply_arranged(struct step *step, struct shape a, struct shape b)
{
    struct dims left;
    struct dims right;
    arrange_factor(&left, a, step_int(step, "transA", 0) != 0, step_int(step, "transBatchA", 0) != 0);
    arrange_factor(&right, b, step_int(step, "transB", 0) != 0, step_int(step, "transBatchB", 0) != 0);
    multiply(step, dims_shape(&left), dims_shape(&right));
}

void shape_fused_matmul(struct step *step)
{
    multiply_arranged(step, step_shape(step, 0), step_shape(step, step->rule->variant));
}

void shape_gemm(struct step *step)
{
    struct shape matrix = SHAPE_OF(DIM_UNKNOWN, DIM_UNKNOWN);
    struct shape a = step_shape(step, 0);
    struct shape b = step_shape(step, step->rule->variant);
    step->declined = (a.rank >= 0 && a.rank != 2) || (b.rank >= 0 && b.rank != 2);
    if (!step->declined)
        multiply_arranged(step, a.rank < 0 ? matrix : a, b.rank < 0 ? matrix : b);
}

/* The second factor is a packed matrix, of N rows and K columns. */
void shape_bnb_matmul(struct step *step)
{
    struct dim rows = dim_of(step_int(step, "N", -1));
    struct dim columns = dim_of(step_int(step, "K", -1));
    bool transposed = step_int(step, "transB", 1) != 0;
    multiply(step, step_shape(step, 0), transposed ? SHAPE_OF(columns, rows) : SHAPE_OF(rows, columns));
}

enum {
    EINSUM_LABELS = 128,
    MAX_EQUATION_BYTES = 512
};

struct einsum {
    struct dim sizes[EINSUM_LABELS]; /* by letter */
    uint32_t uses[EINSUM_LABELS];
    struct dims ellipsis;
};

static bool is_label(char letter)
{
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

/* Learns the sizes of a term's labels from its operand. False if that cannot be done. */
static bool read_term(struct einsum *einsum, struct str term, struct shape shape)
{
    int64_t labels = 0;
    for (size_t at = 0; at < term.size; at++)
        labels += is_label(term.data[at]);
    bool has_ellipsis = str_contains(term, "...");
    if (shape.rank >= 0 && (has_ellipsis ? shape.rank < labels : shape.rank != labels))
        return false;
    int64_t axis = 0;
    for (size_t at = 0; at < term.size; at++) {
        if (term.data[at] == '.' && has_ellipsis) {
            if (!dims_broadcast(&einsum->ellipsis, shape_part(shape, axis, axis + shape.rank - labels)))
                return false;
            axis += shape.rank - labels;
            has_ellipsis = false;
        } else if (is_label(term.data[at])) {
            size_t label = (unsigned char)term.data[at];
            struct dims size;
            dims_fill(&size, 1, einsum->uses[label]++ > 0 ? einsum->sizes[label] : dim_of(1));
            if (!dims_broadcast(&size, SHAPE_OF(shape_dim(shape, axis))))
                return false;
            einsum->sizes[label] = size.at[0];
            axis++;
        }
    }
    return true;
}

/* Without a term for it, the result has the ellipsis, then the labels that are used once, in the order of ASCII. */
static void write_result(const struct einsum *einsum, struct str term, struct dims *output)
{
    dims_set(output, term.data ? SHAPE_SCALAR : dims_shape(&einsum->ellipsis));
    for (size_t label = 0; !term.data && label < EINSUM_LABELS; label++)
        if (einsum->uses[label] == 1)
            dims_push(output, einsum->sizes[label]);
    bool has_ellipsis = true;
    for (size_t at = 0; term.data && at < term.size; at++) {
        size_t label = (unsigned char)term.data[at];
        if (label == '.' && has_ellipsis) {
            dims_append(output, dims_shape(&einsum->ellipsis));
            has_ellipsis = false;
        } else if (is_label(term.data[at])) {
            dims_push(output, einsum->uses[label] > 0 ? einsum->sizes[label] : DIM_UNKNOWN);
        }
    }
}

void shape_einsum(struct step *step)
{
    struct str equation = attribute_string(step->engine->model, step_attribute(step, "equation"));
    step->declined = !equation.data || equation.size > MAX_EQUATION_BYTES;
    if (step->declined)
        return;
    const char *arrow = memchr(equation.data, '-', equation.size);
    struct str terms = {equation.data, arrow ? (size_t)(arrow - equation.data) : equation.size};
    struct str result = arrow ? str_after(equation, terms.size) : (struct str){NULL, 0};
    struct einsum einsum = {0};
    struct str term;
    for (uint32_t slot = 0; !step->declined && str_split(&terms, ',', &term); slot++)
        step->declined = !read_term(&einsum, term, step_shape(step, slot));
    if (step->declined)
        return;
    struct dims output;
    write_result(&einsum, result, &output);
    step_set(step, 0, dims_shape(&output));
}
