/* The one list of rules, which feeds policies, `explain`, SARIF and the docs. */
#pragma once

#include "base/error.h"

enum severity {
    SEVERITY_OFF,
    SEVERITY_NOTE,
    SEVERITY_WARNING,
    SEVERITY_ERROR,
    SEVERITY_COUNT
};

enum rule_id {
    RULE_UNREADABLE_MODEL,
    RULE_PROTOBUF_LIMIT,
    RULE_UNKNOWN_DTYPE,
    RULE_SIZE_OVERFLOW,
    RULE_INVALID_SHAPE,
    RULE_PAYLOAD_MISMATCH,
    RULE_EXTERNAL_DATA,
    RULE_EXTERNAL_PORTABILITY,
    RULE_UNSUPPORTED_DTYPE,
    RULE_UNSUPPORTED_CONTAINER,
    RULE_CONVERTED_DTYPE,
    RULE_IR_VERSION,
    RULE_OPSET_VERSION,
    RULE_DTYPE_NEWER_THAN_IR,
    RULE_RANK_LIMIT,
    RULE_SIZE_LIMIT,
    RULE_DYNAMIC_SHAPE,
    RULE_ALIGNMENT,
    RULE_UNJUDGED_LIMIT,
    RULE_INVALID_NODE,
    RULE_TYPE_CONFLICT,
    RULE_SHAPE_CONFLICT,
    RULE_INVALID_ATTRIBUTE,
    RULE_RUNTIME_FAULT,
    RULE_UNSUPPORTED_OPERATOR,
    RULE_UNSUPPORTED_OPERAND,
    RULE_CPU_FALLBACK,
    RULE_UNRESOLVED_TYPE,
    RULE_VALUE_OVERFLOW,
    RULE_VALUE_UNDERFLOW,
    RULE_NAN_VALUE,
    RULE_QUANTIZATION,
    RULE_UNUSED_WAIVER,
    RULE_EXPIRED_WAIVER,
    RULE_COUNT
};

typedef uint64_t rule_set;
#define RULE_BIT(rule) (UINT64_C(1) << (rule))
_Static_assert(RULE_COUNT < 64, "a rule_set has a bit for each rule");

struct rule_info {
    const char *id;
    enum severity severity;
    const char *summary;     /* one sentence */
    const char *explanation; /* when it fires and why that matters */
    const char *remedy;
};

const struct rule_info *rule_info(enum rule_id rule);

/* The error (OXA_INVALID_ARGUMENT) gives the nearest id. */
bool rule_parse(struct str text, enum rule_id *out_rule, oxa_error *error);

/* "off", "note", "warning", "error" */
const char *severity_name(enum severity severity);
