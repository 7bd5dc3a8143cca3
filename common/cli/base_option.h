/* --base PATH, by which a tool compares its operands with other runs. */
#ifndef COMMON_CLI_BASE_OPTION_H
#define COMMON_CLI_BASE_OPTION_H

#include "common/cli/options.h"
#include "common/compare/comparison.h"

extern const struct option_group base_option;

/*
 * Loads the operands. If they have two sides, as they do with --base or if they are a diff, it
 * also makes their comparison, and returns true.
 */
bool options_load(struct options *o, struct profile *p, struct comparison *c);

#endif
