/* --base PATH, by which a tool compares its operands with other runs. */
#ifndef COMMON_CLI_BASE_OPTION_H
#define COMMON_CLI_BASE_OPTION_H

#include "common/cli/options.h"

extern const struct option_group base_option;

#endif
