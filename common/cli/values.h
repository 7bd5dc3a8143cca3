/* Reads the value of the last option as a number, or exits. */
#ifndef COMMON_CLI_VALUES_H
#define COMMON_CLI_VALUES_H

#include "common/cli/options.h"

uint64_t options_number(const struct options *o, uint64_t least, uint64_t most);
struct count options_decimal(const struct options *o, uint64_t most);
struct count options_percent(const struct options *o, uint64_t most);

#endif
