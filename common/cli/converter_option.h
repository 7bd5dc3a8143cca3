/*
 * -X WORD, for a tool that runs converters by itself. The tool only has to list the group:
 * options_finish fails if no input needed a converter.
 */
#ifndef COMMON_CLI_CONVERTER_OPTION_H
#define COMMON_CLI_CONVERTER_OPTION_H

#include "common/cli/options.h"

extern const struct option_group converter_option;

/* Makes that check now, for a tool that has read its input and should go no further. */
void converter_option_check(void);
/* Appends the options to a command, as they were given. */
void converter_option_add_words(struct buf *command);

#endif
