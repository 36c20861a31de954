/* What one `operators` key says. The rows hold no pointers, so those of built-in targets need no relocation. */
#pragma once

#include "model/type_set.h"

/* These bound the time that one node takes. */
enum {
    OPERATOR_MAX_KERNELS = 1024,
    KERNEL_MAX_CONDITIONS = 64,
    KERNEL_HOST_INPUTS = 16
};

enum condition_kind {
    CONDITION_DATA, /* the data operand, wherever the operator has it */
    CONDITION_INPUT,
    CONDITION_OUTPUT,
    CONDITION_ATTRIBUTE,
    CONDITION_INPUTS, /* each of them */
    CONDITION_OUTPUTS
};

enum condition_test {
    TEST_TYPES,    /* an operand has one of `types` */
    TEST_VALUES,   /* an attribute, or a constant operand, holds only `literals` */
    TEST_HOLDS,    /* some stored element of an operand is one of `literals`; negated, is none of them */
    TEST_RANK,     /* an operand's rank is one of `literals` */
    TEST_ELEMENTS, /* the number of an operand's elements is one of `literals` */
    TEST_DIMS,     /* each fixed dimension of an operand is one of `literals` */
    /* The rest ask yes or no, and have no literals. */
    TEST_CONSTANT,         /* an operand is a weight, or is computed from weights alone */
    TEST_STORED,           /* it is itself a weight */
    TEST_FROM_DATA,        /* its contents depend on those of an input */
    TEST_STATIC,           /* all its dimensions are fixed */
    TEST_STATIC_BUT_BATCH, /* all but the first are; or that is so of every input of the model */
    TEST_RANKED,           /* its rank is fixed */
    TEST_UNIFORM,          /* all its stored elements are equal */
    TEST_EQUAL_HALVES,     /* the second half of an attribute's list repeats the first */
    TEST_COUNT
};

enum literal_kind {
    LITERAL_WORD,
    LITERAL_GLOB,
    LITERAL_INTEGER,
    LITERAL_RANGE, /* a real number is a range of one */
    LITERAL_LIST,  /* a whole list: the `integer` literals that follow are its entries */
};

struct literal {
    uint32_t kind; /* enum literal_kind */
    uint32_t text; /* in `texts`, as written; empty for a list, and for a range of more than one number */
    int64_t integer;
    double low, high; /* inclusive */
};

/* A test of one operand or attribute. One that is omitted passes, unless it is `required`. */
struct condition {
    uint8_t kind; /* enum condition_kind */
    uint8_t test; /* enum condition_test */
    bool required;
    bool negated; /* it holds none of `literals`; or the answer must be no */
    uint16_t slot;
    uint32_t types; /* of `types` */
    uint32_t name;  /* an attribute's, in `texts` */
    struct range literals;
};

/* One way for a target to run an operator. It takes a node that meets all its conditions. */
struct kernel {
    uint32_t first_opset, last_opset;
    struct range conditions;
    /* If not 0, this is no kernel but an exception: a node that meets its conditions is refused, whatever the kernels
     * say. It is the offset in `texts`, plus 1, of what to do then. */
    uint32_t refusal;
    bool widens;    /* it also serves the dtypes of `runtime.widens` */
    bool known;     /* if not, a node that only such kernels take, or that meets such an exception, goes unjudged */
    bool warns;     /* the exception lets the node load, and it then computes wrongly */
    uint16_t host;  /* a bit for each input that is read before anything goes to the device */
    uint8_t recipe; /* enum recipe_id, of an exception */
};

enum entry_kind {
    ENTRY_KERNELS, /* these and no others; perhaps none */
    ENTRY_ANY,
    ENTRY_UNKNOWN, /* the target's support is not known */
    ENTRY_REMOVED  /* `null`: as if no layer had listed it */
};

struct operator_entry {
    uint32_t name; /* in `texts`: "Conv", "com.example.MyPlugin", "com.example.*" or "*" */
    enum entry_kind kind;
    struct range kernels;
};

struct operator_table {
    const struct operator_entry *entries; /* sorted by name, bytewise */
    uint32_t entry_count;
    const struct kernel *kernels;
    const struct condition *conditions;
    const struct type_set *types;
    const struct literal *literals;
    const char *texts; /* each ends with a NUL */
};
