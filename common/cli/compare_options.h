/* The options of the tools that compare, and the loading of their operands. */
#ifndef COMMON_CLI_COMPARE_OPTIONS_H
#define COMMON_CLI_COMPARE_OPTIONS_H

#include "common/cli/options.h"
#include "common/compare/changes.h"

/* --base PATH; and --threshold, --alpha, --exact and --ignore. */
extern const struct option_group base_option, verdict_options;

/* What the verdict's options came to, with the defaults. */
struct criteria options_criteria(void);
/* Those options as they were given, each after a space and quoted for sh. */
struct text options_criteria_words(void);
/*
 * Loads the operands. If they have two sides, as they do with --base or if they are a diff, it
 * also makes their comparison, and returns true.
 */
bool options_load(struct options *o, struct profile *p, struct comparison *c);

#endif
