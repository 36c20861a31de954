/* What a policy does with a dtype or a container, for the rules that must agree with check_dtypes. */
#pragma once

#include "rules/context.h"

enum reception {
    RECEPTION_TAKEN,
    RECEPTION_FALLBACK, /* refused by the target, and taken by its fallback */
    RECEPTION_REFUSED
};

/* The worst reception of any part of a value's type in a typing. */
enum reception value_reception(const struct policy *policy, const struct types *types, const struct typing *typing,
                               uint32_t value);

/* "use float32, which holds every bfloat16 value", or that it does not. */
void write_suggestion(struct sink *sink, oxa_dtype dtype, oxa_dtype suggestion);
