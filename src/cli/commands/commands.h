/* The commands, one file each. Each reads its own flags, hands its steps to run_command, and returns the exit code. */
#pragma once

#include "analysis/diff/gate.h"
#include "cli/run/run.h"

int command_check(const struct options *options);
int command_size(const struct options *options);
int command_list(const struct options *options);
int command_values(const struct options *options);
int command_diff(const struct options *options);
int command_targets(const struct options *options);
int command_dtypes(const struct options *options);
int command_explain(const struct options *options);

/* `diff`, once its arguments are known to be folders. */
int diff_folders(const struct options *options, const struct diff_gate *gate);
