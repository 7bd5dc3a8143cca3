/* The options that say how folded text is to be read. */
#ifndef COMMON_CLI_READ_OPTIONS_H
#define COMMON_CLI_READ_OPTIONS_H

#include "common/cli/options.h"

/* -u; -d and --swap; --no-diff, without which two counts are then refused; --strict. */
extern const struct option_group unit_option, diff_options, no_diff_option, strict_option;

#endif
