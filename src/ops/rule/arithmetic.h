/* Operators on single elements of folded tensors. */
#pragma once

#include "graph/abstract_value.h"

enum operation {
    OPERATION_NONE,
    /* Of one operand. */
    OPERATION_CAST,
    OPERATION_ABS,
    OPERATION_NEG,
    OPERATION_SIGN,
    OPERATION_NOT,
    OPERATION_FLOOR,
    OPERATION_CEIL,
    OPERATION_ROUND,
    OPERATION_SQRT,
    OPERATION_RECIPROCAL,
    OPERATION_RELU,
    OPERATION_CLIP,
    /* Of two. */
    OPERATION_ADD,
    OPERATION_SUB,
    OPERATION_MUL,
    OPERATION_DIV,
    OPERATION_MOD,  /* with the sign of the divisor */
    OPERATION_FMOD, /* with the sign of the dividend */
    OPERATION_POW,
    OPERATION_MIN,
    OPERATION_MAX,
    OPERATION_AND,
    OPERATION_OR,
    OPERATION_XOR,
    OPERATION_EQUAL,
    OPERATION_LESS,
    OPERATION_LESS_OR_EQUAL,
    OPERATION_GREATER,
    OPERATION_GREATER_OR_EQUAL,
};

/* The result is unknown on overflow and on division by zero. It is yet to be cast to its dtype. */
struct element element_unary(enum operation operation, struct element a);
struct element element_binary(enum operation operation, struct element a, struct element b);
