/* Reading string tensors. */
#pragma once

#include "base/error.h"
#include "model/model.h"

struct strings;

/* `stored` is a whole tensor of strings (see stored_fault). Every later call reports to `error` too. */
struct strings *strings_open(const struct model *model, const struct stored *stored, oxa_error *error);

/* Moves to the next string, of which there are stored_elements, and gives its length. */
bool strings_next(struct strings *strings, int64_t *out_size);

/* The next `size` bytes of the current string. */
bool strings_read(struct strings *strings, void *buffer, size_t size);

void strings_close(struct strings *strings);
