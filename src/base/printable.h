/* Untrusted bytes as one line of valid UTF-8. Control characters, invalid bytes and characters that reorder or break
 * text become \n, \t, \r, \xNN or \uNNNN. So does what a CI runner would take for a command: see is_command_bracket,
 * and the first colon of a leading `::`. Escaping twice changes nothing. */
#pragma once

#include "base/sink.h"

enum {
    LONG_NAME = 1024 /* bytes, from which a name must not be read again for each row that has it */
};

void printable_write(struct sink *sink, struct str text);

/* For messages: cut with "..." to fit `space`. */
const char *printable_short(struct str text, char *space, size_t size);

/* A C string for a printf argument, valid to the end of the enclosing block. */
#define SHOWN(text) printable_short(text, (char[256]){0}, 256)

/* Whether the byte at `position` is the last `[` of `##[`, `##vso[`, `##teamcity[` or `[[ATTACHMENT|`, with any word.
 */
bool is_command_bracket(struct str text, size_t position);

/* The size of the valid UTF-8 character that starts `text`, or 0. */
size_t utf8_decode(struct str text, uint32_t *out_code_point);

/* Terminal columns that valid UTF-8 takes. */
size_t utf8_width(struct str text);
