/* The options of the tools that sort and write folded text. */
#ifndef COMMON_CLI_WRITE_OPTIONS_H
#define COMMON_CLI_WRITE_OPTIONS_H

#include "common/cli/options.h"
#include "common/folded/writer.h"

/* -S and -T. */
extern const struct option_group spill_options;
/* With the first, a header is written only under -H; with the second, also if an input had one. */
extern const struct option_group header_option, header_options;

/* Ask once reading has begun. */
bool options_want_header(const struct options *o);
/* Writes the inputs' header, if it is wanted. */
void options_write_header(const struct options *o, size_t columns);

#endif
