/* --app RE, which says which code is the application's. A tool need only list one of the groups. */
#ifndef COMMON_CLI_APP_OPTION_H
#define COMMON_CLI_APP_OPTION_H

#include "common/cli/options.h"

/* The first is for a tool that always uses owners; the second insists on -g owner. */
extern const struct option_group app_option, app_level_option;

/* Appends the options to a command, as they were given. */
void app_option_add_words(struct buf *command);

#endif
