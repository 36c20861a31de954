/* What one `operators` key says. The rows hold no pointers, so those of built-in targets need no relocation. */
#pragma once

#include "base/vec.h"
#include "dtype/dtype.h"

/* These bound the time that one node takes. */
enum {
    OPERATOR_MAX_KERNELS = 1024,
    KERNEL_MAX_CONDITIONS = 64
};

/* How dtypes are wrapped. A sparse tensor counts as a tensor. */
enum operand_form {
    FORM_TENSOR,
    FORM_SEQUENCE,
    FORM_OPTIONAL,
    FORM_OPTIONAL_SEQUENCE,
    FORM_INT64_MAP,
    FORM_STRING_MAP,
    FORM_INT64_MAP_SEQUENCE,
    FORM_STRING_MAP_SEQUENCE,
    FORM_COUNT
};

struct operand_types {
    dtype_set of_form[FORM_COUNT];
};

enum condition_kind {
    CONDITION_DATA, /* the data operand, wherever the operator has it */
    CONDITION_INPUT,
    CONDITION_OUTPUT,
    CONDITION_ATTRIBUTE
};

/* An operand, unless omitted, has one of some types; or an attribute has one of some values. */
struct condition {
    uint8_t kind;  /* enum condition_kind */
    bool required; /* an omitted operand or attribute does not meet it */
    uint16_t slot;
    uint32_t types;  /* of `types` */
    uint32_t name;   /* an attribute's, in `texts` */
    uint32_t values; /* in `texts`: the values one after another, then an empty one */
};

/* One way for a target to run an operator. It takes a node that meets all its conditions. */
struct kernel {
    uint32_t first_opset, last_opset;
    struct range conditions;
    bool widens; /* it also serves the dtypes of `runtime.widens` */
    bool known;  /* if not, a node that only such kernels take goes unjudged */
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
    const struct operand_types *types;
    const char *texts; /* each ends with a NUL */
};
