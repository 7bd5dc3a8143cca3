/* -S and -T, for the tools that sort. */
#ifndef COMMON_CLI_SPILL_OPTIONS_H
#define COMMON_CLI_SPILL_OPTIONS_H

#include "common/cli/options.h"

extern const struct option_group spill_options;

#endif
