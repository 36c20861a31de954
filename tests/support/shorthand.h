/* The shorthands of builder.h. */
#pragma once

/* The text format that `shorthand` stands for in a message such as "NodeProto". */
const char *shorthand_expand(const char *message, const char *shorthand);
