/*
 * Lends the terminal to a run's process group, as a shell does to a job. Ctrl-C then ends the
 * program, but neither foldrun nor the tools after it in a pipeline, which wait for the profile.
 */
#ifndef FOLDRUN_TERMINAL_H
#define FOLDRUN_TERMINAL_H

#include <sys/types.h>

/* Returns when the descriptor can be read. Until then, SIGINT is passed on to the group too. */
void terminal_lend(pid_t group, int until_readable);
/* Takes it back, if it is lent. A signal handler may call this. */
void terminal_reclaim(void);

#endif
