/* Writes commands that a user can paste into a shell. */
#ifndef COMMON_CLI_SHELL_WORD_H
#define COMMON_CLI_SHELL_WORD_H

#include "common/base/text.h"

/* Appends a word to a command, after a space unless it is the first, and quoted if need be. */
void shell_word_add(struct buf *command, const char *word);

#endif
