/* Loading what the command line names. */
#pragma once

#include "load/load.h"

/* A path, or "-" for standard input, which may be loaded more than once but by one thread at a time. */
struct model *load_operand(const char *path, oxa_error *error);
