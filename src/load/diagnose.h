/* Says what a file is, once it has failed to load as a model. */
#pragma once

#include "load/wire.h"

/* Replaces the error's message if it can name a better cause: another format, or where the file was cut. */
void diagnose(struct wire *wire, oxa_error *error);
