/* An abstract value is what shape inference knows of a tensor in one run of its graph: its shape, as far as that is
 * known, and for a small one perhaps its elements. Whatever it points to never changes. */
#pragma once

#include "dtype/coding.h"
#include "graph/dims.h"

enum element_kind {
    ELEMENT_UNKNOWN,
    ELEMENT_SIZE, /* some dynamic dimension, so at least not negative */
    ELEMENT_INTEGER,
    ELEMENT_REAL,
};

/* One element of a folded tensor. A bool is the integer 0 or 1. A zeroed one is unknown. */
struct element {
    union {
        int64_t integer;
        double real;
    };
    name_id name; /* of a ELEMENT_SIZE, or 0 */
    enum element_kind kind;
};

#define ELEMENT_NOT_KNOWN ((struct element){.kind = ELEMENT_UNKNOWN})

static inline struct element element_integer(int64_t integer)
{
    return (struct element){.integer = integer, .kind = ELEMENT_INTEGER};
}

static inline struct element element_real(double real)
{
    return (struct element){.real = real, .kind = ELEMENT_REAL};
}

static inline bool element_is_known(struct element element)
{
    return element.kind >= ELEMENT_INTEGER;
}

static inline bool element_is(struct element element, int64_t integer)
{
    return element.kind == ELEMENT_INTEGER && element.integer == integer;
}

/* Of a known element. */
static inline double element_to_real(struct element element)
{
    return element.kind == ELEMENT_REAL ? element.real : (double)element.integer;
}

struct element element_from_number(struct number number);
struct element element_from_dim(struct dim dim);

/* Unknown if negative. A real is cut to an integer. */
struct dim element_to_dim(struct element element);

/* As Cast would; unknown wherever runtimes could disagree. */
struct element element_cast(struct element element, oxa_dtype dtype);

enum presence {
    PRESENCE_UNKNOWN,
    PRESENCE_FULL,
    PRESENCE_EMPTY
};

struct abstract_value {
    struct shape shape;              /* of a sequence, what its tensors have in common */
    const struct element *contents;  /* NULL, or every element of a static shape, in row-major order */
    const struct sequence *sequence; /* NULL unless it is a sequence of known length */
    uint32_t unknown_origin;         /* the value at which knowledge ends, or NO_INDEX */
    uint8_t rank_below;              /* where the rank is unknown, a number that it is less than; else 0 */
    uint8_t presence;                /* of an optional */
    /* These pass to whatever is computed from it. */
    bool from_data : 1; /* its contents depend on those of an input */
    bool may_vary : 1;  /* they depend on a shape, a loop's turn, an overridable weight or an unknown operator */
    bool is_bound : 1;  /* its shape depends on a size that the user gave */
    bool assumed : 1;   /* its shape is known only from a declaration */
    bool doubted : 1;   /* it follows a value whose declaration proved wrong */

    bool overridable : 1;      /* it follows a weight that the caller may replace */
    bool resizable : 1;        /* and with one of another shape */
    bool rank_overridable : 1; /* or of any rank */
};

struct sequence {
    uint32_t count;
    int64_t elements; /* of all its tensors, with the marks of checked.h */
    struct abstract_value items[];
};

#define ABSTRACT_UNKNOWN ((struct abstract_value){.shape = SHAPE_UNKNOWN, .unknown_origin = NO_INDEX})

/* Of a value that no run reached. */
extern const struct abstract_value UNKNOWN_VALUE;

static inline struct abstract_value abstract_of(struct shape shape)
{
    return (struct abstract_value){.shape = shape, .unknown_origin = NO_INDEX};
}

/* These give an unknown shape without memory, which the arena records. */
struct shape shape_keep(struct arena *arena, struct shape shape);

/* What holds of a value that has either shape. It is `a` itself if that says no more than `b`. */
struct shape shape_join(struct arena *arena, struct shape a, struct shape b);

/* Widens `abstract value` to hold of `other` too. True if that lost something of its shape or contents. */
bool abstract_join(struct arena *arena, struct abstract_value *abstract, const struct abstract_value *other);

/* Takes over the unknown origin and the marks of an abstract value that this one is computed from. */
static inline void abstract_inherit(struct abstract_value *abstract, const struct abstract_value *source)
{
    if (abstract->unknown_origin == NO_INDEX)
        abstract->unknown_origin = source->unknown_origin;
    abstract->from_data |= source->from_data;
    abstract->may_vary |= source->may_vary;
    abstract->overridable |= source->overridable;
    abstract->resizable |= source->resizable;
    abstract->rank_overridable |= source->rank_overridable;
    abstract->is_bound |= source->is_bound;
    abstract->assumed |= source->assumed;
    abstract->doubted |= source->doubted;
}

/* A number that its rank, known or not, is less than; 0 if there is none. */
uint8_t abstract_rank_below(const struct abstract_value *abstract);

/* Whether it is a sequence without tensors or an empty optional, whose `shape` therefore says nothing. */
bool abstract_is_empty(const struct abstract_value *abstract);

/* The only element; unknown if there are more. */
struct element abstract_scalar(const struct abstract_value *abstract);
