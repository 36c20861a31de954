/* What a policy does with a dtype or a container, for the rules that must agree with check_dtypes. */
#pragma once

#include "rules/target/kernels.h"

enum dtype_support {
    SUPPORT_TAKEN,
    SUPPORT_FALLBACK, /* refused by the target, and taken by its fallback */
    SUPPORT_REFUSED
};

/* The worst support of any part of an operand's type. `has_kernel` gives it the role `kernel`. */
enum dtype_support operand_support(const struct candidate *candidate, uint32_t value, bool has_kernel);

/* Sets ctx->quantized. */
bool find_quantized_values(struct rule_context *ctx);

/* What to do about a value for which none of the dtypes that are `taken` is legal. */
void write_pinned(struct sink *sink, const struct rule_context *ctx, uint32_t value, oxa_dtype dtype, dtype_set taken);

/* "use float32, which holds every bfloat16 value", or that it does not. */
void write_suggestion(struct sink *sink, oxa_dtype dtype, oxa_dtype suggestion);
