/* --bucket and --buckets, for the tools that sum by keys. */
#ifndef COMMON_CLI_GROUPING_OPTIONS_H
#define COMMON_CLI_GROUPING_OPTIONS_H

#include "common/cli/options.h"
#include "common/profile/grouping.h"

/* A tool that takes grouping_options has its own long options from GROUPING_KEY_END. */
enum { GROUPING_KEY_BUCKETS = KEY_LONG, GROUPING_KEY_END };

extern const struct tool_option grouping_options[];

/* Applies one of them. */
void grouping_option(struct grouping *k, const struct options *o, int key);

#endif
