/* Text files as editors and shells save them. */
#pragma once

#include "base/arena.h"
#include "base/error.h"

/* UTF-8, UTF-16 or UTF-32, with or without a byte order mark, as valid UTF-8 without one. The result is a part of
 * `bytes` or lives in `arena`. The error (OXA_INVALID_POLICY) has `file`, line and column. */
bool text_decode(struct arena *arena, struct str bytes, const char *file, struct str *out_text, oxa_error *error);

/* Puts "FILE:LINE:COLUMN: " before the error's message, for a byte of UTF-8 text. Always false. */
bool text_locate_error(struct str text, size_t offset, const char *file, oxa_error *error);
