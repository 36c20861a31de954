#include "ops/rule/arithmetic.h"

#include <math.h>

#define SOME_SIZE ((struct element){.kind = ELEMENT_SIZE})

static struct element real_unary(enum operation operation, double a)
{
    switch (operation) {
    case OPERATION_FLOOR:
        return element_real(floor(a));
    case OPERATION_CEIL:
        return element_real(ceil(a));
    case OPERATION_ROUND:
        return element_real(a - remainder(a, 1));
    case OPERATION_SQRT:
        return element_real(sqrt(a));
    default:
        return ELEMENT_NOT_KNOWN;
    }
}

struct element element_unary(enum operation operation, struct element a)
{
    struct element zero = element_integer(0);
    switch (operation) {
    case OPERATION_CAST:
        return a;
    case OPERATION_NEG:
        return element_binary(OPERATION_SUB, zero, a);
    case OPERATION_ABS:
        return a.kind == ELEMENT_SIZE ? a : element_binary(OPERATION_MAX, a, element_binary(OPERATION_SUB, zero, a));
    case OPERATION_SIGN:
        return element_binary(OPERATION_SUB, element_binary(OPERATION_GREATER, a, zero),
                              element_binary(OPERATION_LESS, a, zero));
    case OPERATION_NOT:
        return element_binary(OPERATION_EQUAL, a, zero);
    case OPERATION_RELU:
        return element_binary(OPERATION_MAX, a, zero);
    case OPERATION_RECIPROCAL:
        return element_binary(OPERATION_DIV, element_real(1), a);
    default:
        return a.kind == ELEMENT_REAL ? real_unary(operation, a.real) : ELEMENT_NOT_KNOWN;
    }
}

/* `order` is negative, zero or positive as the first operand is less, equal or greater. */
static struct element by_order(enum operation operation, int order, struct element a, struct element b)
{
    switch (operation) {
    case OPERATION_MIN:
        return order < 0 ? a : b;
    case OPERATION_MAX:
        return order < 0 ? b : a;
    case OPERATION_EQUAL:
        return element_integer(order == 0);
    case OPERATION_LESS:
        return element_integer(order < 0);
    case OPERATION_LESS_OR_EQUAL:
        return element_integer(order <= 0);
    case OPERATION_GREATER:
        return element_integer(order > 0);
    case OPERATION_GREATER_OR_EQUAL:
        return element_integer(order >= 0);
    default:
        return ELEMENT_NOT_KNOWN;
    }
}

static struct element integer_division(enum operation operation, int64_t a, int64_t b)
{
    if (b == 0 || (a == INT64_MIN && b == -1))
        return ELEMENT_NOT_KNOWN;
    if (operation == OPERATION_DIV)
        return element_integer(a / b);
    int64_t rest = a % b;
    return element_integer(operation == OPERATION_MOD && rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest);
}

static struct element real_binary(enum operation operation, double a, double b)
{
    if (isnan(a) || isnan(b))
        return ELEMENT_NOT_KNOWN;
    switch (operation) {
    case OPERATION_ADD:
        return element_real(a + b);
    case OPERATION_SUB:
        return element_real(a - b);
    case OPERATION_MUL:
        return element_real(a * b);
    case OPERATION_DIV:
        return b == 0 ? ELEMENT_NOT_KNOWN : element_real(a / b);
    case OPERATION_FMOD:
        return element_real(fmod(a, b));
    case OPERATION_POW:
        return element_real(pow(a, b));
    default:
        return by_order(operation, (a > b) - (a < b), element_real(a), element_real(b));
    }
}

static struct element integer_binary(enum operation operation, int64_t a, int64_t b)
{
    int64_t result = 0;
    switch (operation) {
    case OPERATION_ADD:
        return __builtin_add_overflow(a, b, &result) ? ELEMENT_NOT_KNOWN : element_integer(result);
    case OPERATION_SUB:
        return __builtin_sub_overflow(a, b, &result) ? ELEMENT_NOT_KNOWN : element_integer(result);
    case OPERATION_MUL:
        return __builtin_mul_overflow(a, b, &result) ? ELEMENT_NOT_KNOWN : element_integer(result);
    case OPERATION_DIV:
    case OPERATION_MOD:
    case OPERATION_FMOD:
        return integer_division(operation, a, b);
    case OPERATION_POW:
        return fabs(pow((double)a, (double)b)) < 0x1p53 ? real_binary(operation, (double)a, (double)b)
                                                        : ELEMENT_NOT_KNOWN;
    case OPERATION_AND:
        return element_integer(a & b);
    case OPERATION_OR:
        return element_integer(a | b);
    case OPERATION_XOR:
        return element_integer(a ^ b);
    default:
        return by_order(operation, (a > b) - (a < b), element_integer(a), element_integer(b));
    }
}

/* A dynamic size is not negative, which settles the test for -1 that exporters put before Expand. */
static struct element size_with_integer(enum operation operation, struct element size, int64_t integer, bool size_first)
{
    bool subtracts = size_first && operation == OPERATION_SUB;
    bool divides = size_first && operation == OPERATION_DIV;
    if ((integer == 0 && (operation == OPERATION_ADD || operation == OPERATION_MAX || subtracts)) ||
        (integer == 1 && (operation == OPERATION_MUL || divides)))
        return size;
    if (integer >= 0)
        return operation == OPERATION_ADD || operation == OPERATION_MUL || divides ? SOME_SIZE : ELEMENT_NOT_KNOWN;
    struct element other = element_integer(integer);
    return size_first ? by_order(operation, 1, size, other) : by_order(operation, -1, other, size);
}

struct element element_binary(enum operation operation, struct element a, struct element b)
{
    if (a.kind == ELEMENT_INTEGER && b.kind == ELEMENT_INTEGER)
        return integer_binary(operation, a.integer, b.integer);
    if (element_is_known(a) && element_is_known(b))
        return real_binary(operation, element_to_real(a), element_to_real(b));
    if (operation == OPERATION_AND && (element_is(a, 0) || element_is(b, 0)))
        return element_integer(0);
    if (a.kind == ELEMENT_SIZE && b.kind == ELEMENT_INTEGER)
        return size_with_integer(operation, a, b.integer, true);
    if (a.kind == ELEMENT_INTEGER && b.kind == ELEMENT_SIZE)
        return size_with_integer(operation, b, a.integer, false);
    bool grows = operation == OPERATION_ADD || operation == OPERATION_MUL;
    return a.kind == ELEMENT_SIZE && b.kind == ELEMENT_SIZE && grows ? SOME_SIZE : ELEMENT_NOT_KNOWN;
}
