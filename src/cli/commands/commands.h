/* The commands, one file each. Each returns its exit code. */
#pragma once

#include "cli/args/options.h"

int command_check(const struct options *options);
int command_size(const struct options *options);
int command_list(const struct options *options);
int command_values(const struct options *options);
int command_diff(const struct options *options);
int command_targets(const struct options *options);
int command_dtypes(const struct options *options);
int command_explain(const struct options *options);
