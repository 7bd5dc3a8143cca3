/* -g, which sets the level. */
#ifndef COMMON_CLI_LEVEL_OPTION_H
#define COMMON_CLI_LEVEL_OPTION_H

#include "common/cli/options.h"

extern const struct option_group level_option;

#endif
